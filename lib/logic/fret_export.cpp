#include <warrant/support/json.hpp>
#include <warrant/support/text.hpp>

#include "logic/draft.hpp"

namespace warrant::logic {
namespace {

/// A field that is absent or null is as good as empty.
const Json* find_field(const Json& record, std::string_view name) {
  const Json* const field = record.find(name);
  return field == nullptr || field->is(Json::Kind::null) ? nullptr : field;
}

std::string text_field(const Json& record, std::string_view name) {
  const Json* const field = find_field(record, name);
  if (field == nullptr) return {};
  return std::string(trim(field->is(Json::Kind::number) ? field->raw_text() : std::string_view(field->string())));
}

/// A string's escaped line ends take two columns of one line in the file, and so they do here.
Passage keep_field(const Json& field, Draft& draft) {
  SourceText embedded = field.source_text();
  std::string text;
  text.reserve(embedded.text.size());
  for (const char byte : embedded.text) {
    const bool is_escaped_blank = byte == '\n' || byte == '\r' || byte == '\t';
    text.append(is_escaped_blank ? 2 : 1, is_escaped_blank ? ' ' : byte);
  }
  return draft.keep({std::move(text), std::move(embedded.origin)});
}

/// FRET stores a name as the sentence spells it, with its quotes.
std::string_view name_in(const Passage& spelling, Draft& draft) {
  const std::vector<Token> tokens = tokenize(spelling, Dialect::fretish, draft.strings);
  return tokens.size() == 2 && tokens.front().lexeme == Lexeme::quoted_name ? tokens.front().text : trim(spelling.text);
}

std::string component_field(const Json& record, Draft& draft) {
  const Json* const field = record.find("component_name");
  if (field == nullptr || !field->is(Json::Kind::string)) return {};
  return std::string(name_in({nullptr, 0, field->string()}, draft));
}

void read_requirement_fields(const Json& record, DraftRequirement& entry, Draft& draft) {
  Requirement& requirement = entry.requirement;
  requirement.id = text_field(record, "reqid");
  if (requirement.id.empty()) requirement.id = text_field(record, "_id");
  requirement.project = text_field(record, "project");
  requirement.parent = text_field(record, "parent_reqid");
  requirement.status = text_field(record, "status");
  requirement.rationale = text_field(record, "rationale");
  requirement.text = text_field(record, "fulltext");
  const Json& text = record.at("fulltext");
  entry.text = text.is(Json::Kind::null) ? draft.keep({"", text.where()}) : keep_field(text, draft);
  // The cache only files a sentence that does not parse as far as its component.
  if (const Json* cache = record.find("semantics"); cache != nullptr && cache->is(Json::Kind::object)) {
    requirement.component = component_field(*cache, draft);
  }
  if (requirement.id.empty()) record.fail("missing-id", "this requirement has no id", "give it a \"reqid\"");
}

void read_exported_requirement(const Json& record, Draft& draft) {
  DraftRequirement& entry = draft.requirements.emplace_back();
  const Json* const id = record.find("reqid");
  entry.requirement.where = (id != nullptr ? *id : record).where();
  entry.may_be_empty = true;
  entry.mistake = mistake_of([&] { read_requirement_fields(record, entry, draft); });
}

void read_variable_meaning(const Json& record, DeclarationSyntax& syntax, Draft& draft) {
  const std::string role = lower_case(text_field(record, "idType"));
  syntax.type = role == "mode" ? Type::boolean : find_type(text_field(record, "dataType"));
  if (role == "input" || role == "output") {
    syntax.role = role == "input" ? Declaration::Role::input : Declaration::Role::output;
  } else if (role == "internal" || role == "mode") {
    const std::string_view field = role == "mode" ? "modeRequirement" : "assignment";
    if (text_field(record, field).empty()) return;
    syntax.role = Declaration::Role::internal;
    syntax.definition = parse_whole_expression(keep_field(record.at(field), draft), Dialect::lustre, draft.strings);
  } else if (!role.empty()) {
    record.at("idType").fail("unknown-role", "this is not a role of a variable",
                             "the roles are Input, Output, Internal, Mode and Function");
  }
}

void read_exported_variable(const Json& record, Draft& draft) {
  const Json* const is_model_port = find_field(record, "modeldoc");
  if (is_model_port != nullptr && is_model_port->raw_text() == "true") return;
  const Json* const name = find_field(record, "variable_name");
  if (name == nullptr || equal_ignoring_case(text_field(record, "idType"), "function")) return;

  DraftDeclaration declaration{
      .project = text_field(record, "project"), .component = component_field(record, draft), .is_exported = true};
  const Passage spelling = keep_field(*name, draft);
  declaration.syntax.names = {{Lexeme::name, spelling.place(), name_in(spelling, draft)}};
  declaration.mistake = mistake_of([&] { read_variable_meaning(record, declaration.syntax, draft); });
  draft.declarations.push_back(std::move(declaration));
}

bool is_variable_record(const Json& record) {
  return record.find("variable_name") != nullptr || record.find("modeldoc") != nullptr;
}

void read_records(std::span<const Json> records, bool are_variables, Draft& draft) {
  for (const Json& record : records) {
    auto mistake = mistake_of([&] {
      if (are_variables || is_variable_record(record)) {
        read_exported_variable(record, draft);
      } else {
        read_exported_requirement(record, draft);
      }
    });
    if (mistake) draft.diagnostics.push_back(std::move(*mistake));
  }
}

void read_layout(const Json& root, Draft& draft) {
  if (root.is(Json::Kind::array)) {
    read_records(root.elements(), false, draft);
  } else if (root.find("fulltext") != nullptr) {
    read_records({&root, 1}, false, draft);
  } else if (root.find("requirements") != nullptr || root.find("variables") != nullptr) {
    if (const Json* records = find_field(root, "requirements")) read_records(records->elements(), false, draft);
    if (const Json* records = find_field(root, "variables")) read_records(records->elements(), true, draft);
  } else {
    root.fail("not-an-export", "this is not a FRET export",
              R"(an export is an array of requirements, or an object with "requirements" and "variables")");
  }
}

}  // namespace

void read_fret_export(const Source& source, Draft& draft) {
  auto mistake = mistake_of([&] { read_layout(parse_json(source).flawless(), draft); });
  if (mistake) draft.diagnostics.push_back(std::move(*mistake));
}

}  // namespace warrant::logic
