#include <array>

#include <fmt/core.h>

#include <warrant/expr/print.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/logic/selection.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {
namespace listing {

std::string_view kind_of(const Requirement& requirement) {
  constexpr std::array kinds{"prose", "mistaken", "fretish", "mtl"};
  return kinds.at(requirement.meaning.index());
}

std::string_view anchor_of(const Formula& formula) {
  constexpr std::array names{"every", "first", "last"};
  return names.at(static_cast<std::size_t>(formula.anchor));
}

void write_if_given(JsonWriter& json, std::string_view name, const std::string& text) {
  if (!text.empty()) json.field(name, text);
}

void write_pattern(JsonWriter& json, const Pattern& pattern, const Wording& words) {
  json.field("scope", key_of(pattern.scope)).field("condition", key_of(pattern.condition));
  json.field("timing", key_of(pattern.timing));
  write_if_given(json, "mode", words.mode);
  write_if_given(json, "trigger", words.trigger);
  write_if_given(json, "stop", words.stop);
  write_if_given(json, "response", words.response);
  if (has_duration(pattern.timing)) {
    json.field("duration", pattern.duration.amount).field("unit", spelling_of(pattern.duration.unit));
  }
  if (!pattern.probability) return;
  json.key("probability").object([&] {
    json.field("comparison", comparison_of(*pattern.probability)).field("value", pattern.probability->value);
  });
}

void write_requirement(JsonWriter& json, const Requirement& requirement) {
  json.field("id", requirement.id).field("formal", requirement.is_formal()).field("kind", kind_of(requirement));
  json.field("component", requirement.component.empty() ? std::string_view("null") : requirement.component);
  const auto* const pattern = std::get_if<Pattern>(&requirement.meaning);
  write_pattern(json, pattern != nullptr ? *pattern : Pattern{}, requirement.words);
  if (const auto* const formula = std::get_if<Formula>(&requirement.meaning)) json.field("step", anchor_of(*formula));
  json.field("assumption", requirement.is_assumption).field("text", requirement.text);
  write_if_given(json, "project", requirement.project);
  write_if_given(json, "parent", requirement.parent);
  write_if_given(json, "status", requirement.status);
  json.field("file", requirement.where.file).field("line", requirement.where.line);
}

void write_variable(JsonWriter& json, const Graph& graph, const Declaration& declaration) {
  constexpr std::array roles{"unknown", "input", "output", "internal"};
  json.field("name", graph.name(declaration.variable)).field("component", declaration.component);
  json.field("type", keyword_of(graph.type(declaration.variable)));
  json.field("inferred", !declaration.type_is_declared)
      .field("role", roles.at(static_cast<std::size_t>(declaration.role)));
  write_if_given(json, "project", declaration.project);
  write_if_given(json, "column", declaration.column);
}

std::vector<std::string> table_row(const Requirement& requirement) {
  std::string kind(kind_of(requirement));
  if (requirement.is_assumption) kind += " assumption";
  std::vector<std::string> row{requirement.id, requirement.component, std::move(kind)};
  if (const auto* const pattern = std::get_if<Pattern>(&requirement.meaning)) {
    for (const std::string_view key : {key_of(pattern->scope), key_of(pattern->condition), key_of(pattern->timing)}) {
      row.emplace_back(key == "null" ? "-" : key);
    }
  } else if (const auto* const formula = std::get_if<Formula>(&requirement.meaning)) {
    row.insert(row.end(), {"-", "-", fmt::format("{} step", anchor_of(*formula))});
  }
  return row;
}

}  // namespace listing
}  // namespace

void write_fields(JsonWriter& json, const SelectedRequirements& selected) {
  const Specification& specification = selected.specification;
  json.key("requirements").objects(selected.selection, [&](std::size_t index) {
    listing::write_requirement(json, specification.requirements[index]);
  });
  json.key("variables").objects(specification.declarations, [&](const Declaration& declaration) {
    listing::write_variable(json, specification.graph, declaration);
  });
}

std::string describe(const SelectedRequirements& selected) {
  std::vector<std::vector<std::string>> rows{{"ID", "COMPONENT", "KIND", "SCOPE", "CONDITION", "TIMING"}};
  std::size_t formal = 0;
  std::size_t prose = 0;
  for (const std::size_t index : selected.selection) {
    const Requirement& requirement = selected.specification.requirements[index];
    rows.push_back(listing::table_row(requirement));
    formal += requirement.is_formal() ? 1 : 0;
    prose += std::holds_alternative<Prose>(requirement.meaning) ? 1 : 0;
  }
  const std::size_t count = selected.selection.size();
  return fmt::format("{}\n{}: {} formal, {} in prose, {} with a mistake\n", align_columns(rows),
                     counted(count, "requirement"), formal, prose, count - formal - prose);
}

}  // namespace warrant
