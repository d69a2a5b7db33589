#include <warrant/logic/parse.hpp>
#include <warrant/sim/run_campaign.hpp>
#include <warrant/support/files.hpp>

#include "common/environment.hpp"
#include "fuzz/targets/properties.hpp"

namespace warrant::fuzz {
namespace {

/// What the file `run.json` asks for, or a plain run.
Result<Campaign> campaign_in(Files files) {
  static const test::ScratchDir folder;
  static const std::string table = folder.write("inputs.csv", "time,u\n0,1\n2,0.5\n3,4\n");
  return attempt<Campaign>([&]() -> Result<Campaign> {
    const Experiment defaults{.step = 1, .stop = 5, .where = {"run.json"}};
    const std::string* const text = find_file(files, "run.json");
    if (text == nullptr) return Campaign{.experiment = defaults};
    const Json json = parse_json(Source("run.json", decode_text(*text, "run.json").value())).value();
    if (const Json* const tables = json.find("tables"); tables != nullptr && leads_outside(*tables)) {
      tables->fail("outside", "a fuzzed run stays in its folder");
    }
    return read_campaign(json, folder.path(), defaults);
  });
}

void require_same_run_on_each_engine(const Model& model, const Experiment& experiment, const Obligations& obligations) {
  const auto run_on = [&](Backend backend) {
    return simulate(model, experiment, obligations, {.record_interface = true, .backend = backend});
  };
  const Result<Run> scalar = run_on(Backend::scalar);
  require_json_report(scalar);
  if (!is_usable(scalar)) return;
  const Result<Run> vector = run_on(Backend::vector);
  if (!is_usable(vector)) return;  // More lanes have less room for delays.
  require(std::ranges::equal(scalar->trace.columns, vector->trace.columns, have_same_samples),
          "each engine gives the same bits");
}

}  // namespace

bool read_model(Files files) {
  const auto read_import = [&](const std::filesystem::path& path) -> Result<std::string> {
    const std::string* const bytes = find_file(files, path.string());
    if (bytes != nullptr && !looks_like_zip(*bytes)) return *bytes;
    return Failure(Diagnostic{"file", "there is no such file", {"./" + path.string()}});
  };
  const auto model = load_model("input.model", {.read = read_import});
  if (!was_read(model)) return false;
  require_json_report(model);
  auto campaign = campaign_in(files);
  if (!was_read(campaign)) return false;
  shorten(campaign.value());

  static const Specification specification = parse_requirement("y < 3", Notation::mtl).value();
  const bool has_y = std::ranges::count(model->signals(), "y", &SignalInfo::path) > 0;
  const Obligations obligations = has_y ? all_obligations(specification) : Obligations{};
  if (campaign->factors.empty() && campaign->candidates.empty() && campaign->list.empty()) {
    require_same_run_on_each_engine(model.value(), campaign->experiment, obligations);
    return true;
  }
  const auto run = run_campaign(model.value(), campaign.value(), obligations,
                                {.execution = {.threads = 1}, .backend = Backend::vector});
  require_json_report(run);
  return is_usable(run);
}

/// The archive holds no code, and the model is never run.
bool read_fmu_description(Files files) {
  const File description{"modelDescription.xml", files.front().bytes};
  const auto fmu = parse_fmu("input.fmu", pack_zip({&description, 1}));
  if (!was_read(fmu)) return false;
  const auto model = make_model(fmu.value());
  require_json_report(model);
  return is_usable(model);
}

}  // namespace warrant::fuzz
