#include <algorithm>
#include <filesystem>

#include <warrant/interchange/export.hpp>
#include <warrant/interchange/import.hpp>
#include <warrant/support/files.hpp>

#include "command.hpp"

namespace warrant::cli::import_command {
namespace {

using Count = Parameter::Count;

/// Applies the setting `key` of a mapping, whose value `write_value` writes. Mistakes are laid at `option`.
void apply_setting(Mapping& mapping, const char* option, std::string_view key, auto write_value) {
  JsonWriter json;
  json.object([&] { write_value(json.key(key)); });
  const Json settings = parse_json(Source(option, std::move(json).text())).value();
  const Result<> applied = attempt([&] { read_mapping_setting(settings.members().front(), mapping); });
  if (applied.ok()) return;
  const Diagnostic& problem = applied.diagnostics().front();
  fail(problem.code, problem.message, {option}, problem.hint);
}

Mapping mapping_from(const Arguments& arguments) {
  using Setting = std::pair<const char*, std::string_view>;
  constexpr Setting words[] = {{"--format", "format"}, {"--sheet", "sheet"}, {"--default-link", "default_link"}};
  constexpr Setting lists[] = {
      {"--id", "id"},     {"--text", "text"},       {"--title", "title"},         {"--formal", "formal"},
      {"--kind", "kind"}, {"--variant", "variant"}, {"--property", "properties"}, {"--id-pattern", "id_patterns"}};
  Mapping mapping;
  if (arguments.has("--mapping")) {
    const std::string file = arguments.text("--mapping");
    mapping = read_mapping(parse_json(Source(file, read_text_file(file).value())).value());
  }
  for (const Setting& word : words) {
    if (!arguments.has(word.first)) continue;
    apply_setting(mapping, word.first, word.second, [&](JsonWriter& json) { json.value(arguments.text(word.first)); });
  }
  for (const Setting& list : lists) {
    if (!arguments.has(list.first)) continue;
    apply_setting(mapping, list.first, list.second, [&](JsonWriter& json) { json.value(arguments.all(list.first)); });
  }
  for (const std::string& link : arguments.all("--link")) {
    const std::size_t equals = link.rfind('=');
    if (equals == std::string::npos) fail("usage", "'" + link + "' is not NAME=MEANING", {"--link"});
    apply_setting(mapping, "--link", "links", [&](JsonWriter& json) {
      json.object([&] { json.field(link.substr(0, equals), link.substr(equals + 1)); });
    });
  }
  return mapping;
}

Judgement run(const Arguments& arguments) {
  const std::vector<std::filesystem::path> paths = arguments.paths("FILE");
  const Mapping mapping = mapping_from(arguments);
  if (arguments.has("--out")) return present(arguments, convert_files(paths, mapping, arguments.text("--out")));
  return present(arguments, import_files(paths, mapping));
}

const Registration registration({
    .name = "import",
    .summary = "Read other tools' requirements, links and test results, or convert them",
    .examples = "warrant import module.reqifz\n"
                "warrant import requirements.xlsx --id Number --formal FRETish --link \"Comes from=derive\"\n"
                "warrant import results.xml --id-pattern SR-#\n"
                "warrant import System.slreqx Plant~mdl.slmx --out system.reqif",
    .parameters =
        {{"FILE", "", "ReqIF, CSV, xlsx, .slreqx, .slmx, JUnit XML, source files, or folders of them", Count::some},
         {"--out", "FILE", "Write the items and links to a .reqif, .reqifz or .csv file"},
         {"--mapping", "FILE", "A JSON file with any of the settings of a mapping; the options below override it"},
         {"--format", "NAME", "reqif, sheet, simulink, junit or source"},
         {"--sheet", "NAME", "The one worksheet to read"},
         {"--id", "NAME", "The column or attribute that holds the id", Count::any},
         {"--text", "NAME", "The one that holds the text", Count::any},
         {"--title", "NAME", "The one that holds the title", Count::any},
         {"--formal", "NAME", "The one that holds the formal text", Count::any},
         {"--kind", "NAME", "The one that holds the kind", Count::any},
         {"--variant", "NAME", "The one that holds the variant", Count::any},
         {"--link", "NAME=MEANING", "What a link type, column or tag means, such as \"Tests=verify reversed\"",
          Count::any},
         {"--default-link", "MEANING", "What links of an unknown type mean"},
         {"--property", "NAME", "A JUnit property that holds requirement ids", Count::any},
         {"--id-pattern", "PATTERN", "The ids in the names of tests; # is a number and @ a word", Count::any}},
    .run = run,
});

}  // namespace
}  // namespace warrant::cli::import_command
