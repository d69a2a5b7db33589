#include <warrant/logic/parse.hpp>
#include <warrant/project/record.hpp>
#include <warrant/project/status.hpp>
#include <warrant/project/verify.hpp>
#include <warrant/sim/run_campaign.hpp>

#include "common/sample_project.hpp"
#include "fuzz/targets/properties.hpp"

namespace warrant::fuzz {
namespace {

/// The files that a fuzzed warrant.json can name.
struct ProjectFiles : test::TankProject {
  ProjectFiles() {
    write("inputs.csv", "time,u\n0,1\n2,0.5\n");
    write("src/valve.cpp", "// @implements SAFE-1\n");
    write("results.xml",
          R"(<testsuite name="Valve"><testcase name="Closes" time="1" requirement="CALM"/></testsuite>)");
    add(R"("results": ["results.xml"],)");
  }
};

/// Replaces each `placeholder`.
void fill_in(std::string& text, std::string_view placeholder, std::string_view value) {
  for (auto at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder, at + value.size())) {
    text.replace(at, placeholder.size(), value);
  }
}

/// A fuzzer cannot guess hashes. So `@inputs` and `@checksum` in a tally stand for the right ones.
std::string with_right_hashes(std::string tally, const std::string& inputs) {
  fill_in(tally, "@inputs", inputs);
  (void)attempt([&] {
    const Json json = parse_json(Source("tally.json", tally)).value();
    Hasher hasher;
    hasher.add(parse_hash(inputs).value());
    for (const char* key : {"shard", "shards"}) hasher.add(static_cast<std::uint32_t>(json.at(key).whole_number()));
    for (const Json& number : json.at("tally").elements()) hasher.add(number.number());
    fill_in(tally, "@checksum", to_string(hasher.hash()));
  });
  return tally;
}

bool read_tally(const std::string& text) {
  static const Model model = parse_model(Source("m", "component M(k = 1) { output y = k * time }")).value();
  static const Specification specification = parse_requirement("y < 3", Notation::mtl).value();
  static const Json declared = parse_json(Source("campaign", R"json({"step": 1, "stop": 2, "vary": {"k": [1, 2]},
      "candidates": [{"on": "y", "kind": "stuck", "value": 4}], "measures": {"last": "final(y)"},
      "worst": [{"lowest": "last"}]})json"))
                                   .value();
  static const Campaign campaign = read_campaign(declared, {}).value();
  static const Obligations obligations = all_obligations(specification);
  static const std::string inputs =
      parse_json(Source("tally", run_campaign(model, campaign, obligations)->tally))->at("inputs").string();

  if (find_invalid_text(text)) return false;
  const Source tally("tally.json", with_right_hashes(text, inputs));
  const auto report = merge_campaign(model, campaign, obligations, {&tally, 1});
  require_json_report(report);
  return is_usable(report);
}

bool use_report(const Result<ProjectReport>& report) {
  require_json_report(report);
  if (is_usable(report)) require(!describe(report.value()).empty(), "a report can be printed");
  return report.ok();
}

}  // namespace

bool read_project(Files files) {
  static const ProjectFiles folder;
  const std::string& text = files.front().bytes;
  if (const auto decoded = decode_text(text, "warrant.json"); decoded.has_value()) {
    const auto json = parse_json(Source("warrant.json", decoded.value()));
    if (!was_read(json) || leads_outside(json.value())) return false;
  }
  folder.remove("artifacts");
  folder.write("warrant.json", text);
  auto project = load_project(folder.path());
  if (!was_read(project)) return false;
  for (Case& each : project->cases) {
    if (auto* const experiment = std::get_if<Experiment>(&each.work)) shorten(*experiment);
    if (auto* const campaign = std::get_if<Campaign>(&each.work)) shorten(*campaign);
  }
  return use_report(verify(project.value(), {.execution = {.threads = 1}}));
}

bool read_records(Files files) {
  if (const std::string* const tally = find_file(files, "tally.json")) return read_tally(*tally);
  if (const std::string* const text = find_file(files, "warrant.links")) {
    if (const auto ledger = LinkLedger::parse(*text); was_read(ledger) && ledger.ok()) {
      const auto again = LinkLedger::parse(ledger->text());
      require(again.ok() && again->text() == ledger->text(), "a ledger reads back", ledger->text());
    }
  }

  static const ProjectFiles folder;
  static const Project project = load_project(folder.path()).value();
  folder.remove("artifacts");
  for (const std::string path : {"warrant.links", "warrant.results", "artifacts/evidence/evidence.jsonl"}) {
    folder.remove(path);
    const std::string* const text = find_file(files, path.substr(path.rfind('/') + 1));
    if (text == nullptr) continue;
    // Records name files whose hashes are checked, and these are to stay in the folder.
    if (text->find("..") != std::string::npos || text->find(":/") != std::string::npos) return false;
    if (text->find("\\u") != std::string::npos || text->find("\\/") != std::string::npos) return false;
    folder.write(path, *text);
  }
  return use_report(status_of(project));
}

}  // namespace warrant::fuzz
