// Steps an FMI 3 FMU with its first two real outputs monitored, beside a bare loop that steps it and reads them.
//
//   bench_fmu [FILE.fmu [STEP]]     By default, the chamber of examples/incubator, which ./build-plant makes.

#include <algorithm>
#include <filesystem>

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/resource.h>

#include <warrant/archive/zip.hpp>
#include <warrant/logic/parse.hpp>
#include <warrant/sim/run_campaign.hpp>
#include <warrant/support/files.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant;
using namespace warrant::bench;

constexpr std::size_t steps = 2'000'000;

struct BareFmu {
  std::vector<std::string> outputs;
  std::vector<std::uint32_t> references;
  std::string token;
  void* library = nullptr;

  explicit BareFmu(const std::string& path) {
    ZipArchive archive(path, read_file(path).value());
    const XmlDocument description = archive.read_xml("modelDescription.xml");
    token = description.root().attribute("instantiationToken");
    for (const XmlElement variable : description.root().child("ModelVariables").children("Float64")) {
      if (variable.attribute("causality") != "output" || outputs.size() == 2) continue;
      outputs.emplace_back(variable.attribute("name"));
      references.push_back(static_cast<std::uint32_t>(parse_number(variable.attribute("valueReference")).value()));
    }
    const auto binary =
        std::ranges::find_if(archive.members(), [](const std::string& name) { return name.ends_with(".so"); });
    if (outputs.size() != 2 || binary == archive.members().end())
      fail("usage", "this needs an FMI 3 FMU for Linux with two real outputs");
    const std::filesystem::path copy = std::filesystem::path(WARRANT_COMMAND).parent_path() / "bench_fmu.so";
    write_file(copy, archive.read(*binary)).value();
    library = ::dlopen(copy.c_str(), RTLD_NOW);
    std::filesystem::remove(copy);
  }

  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(::dlsym(library, name));
  }

  void run(double step) const {
    void* const instance = function<void*(const char*, const char*, const char*, bool, bool, bool, bool, void*,
                                          std::size_t, void*, void*, void*)>("fmi3InstantiateCoSimulation")(
        "bare", token.c_str(), "", false, false, false, false, nullptr, 0, nullptr, nullptr, nullptr);
    function<int(void*, bool, double, double, bool, double)>("fmi3EnterInitializationMode")(instance, false, 0, 0,
                                                                                            false, 0);
    function<int(void*)>("fmi3ExitInitializationMode")(instance);
    auto* const do_step = function<int(void*, double, double, bool, bool*, bool*, bool*, double*)>("fmi3DoStep");
    auto* const get = function<int(void*, const std::uint32_t*, std::size_t, double*, std::size_t)>("fmi3GetFloat64");
    std::array<bool, 3> flags{};
    std::array<double, 2> values{};
    double reached = 0;
    for (std::size_t i = 0; i < steps; ++i) {
      if (do_step(instance, static_cast<double>(i) * step, step, true, flags.data(), &flags[1], &flags[2], &reached) !=
          0)
        fail("fmu", "a step failed");
      get(instance, references.data(), 2, values.data(), 2);
    }
    function<void(void*)>("fmi3FreeInstance")(instance);
  }
};

double peak_mebibytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

void time_campaigns(const Model& model, const Obligations& obligations, double step) {
  const auto seconds = [&](std::uint64_t runs, unsigned threads) {
    const Campaign campaign{.experiment = {.step = step, .stop = 2000 * step}, .runs = runs};
    return best_seconds(2, [&] { run_campaign(model, campaign, obligations, {.execution = {threads}}).value(); });
  };
  seconds(1000, 2);
  const double memory = peak_mebibytes();
  const double one = seconds(10'000, 1);
  const double two = seconds(10'000, 2);
  fmt::print(
      "10,000 contained runs of 2,000 steps: {:.2f} s on one thread, {:.2f} s on two ({:.2f} times); peak memory "
      "{:.1f} MiB, after {:.1f} for 1,000 runs\n",
      one, two, one / two, peak_mebibytes(), memory);
}

void run(const std::string& path, std::optional<double> given_step) {
  const BareFmu bare(path);
  const double step = given_step.value_or(0.01);
  const Specification specification =
      parse_requirement(
          fmt::format("the plant shall always satisfy {} < 1000 & {} < 1000", bare.outputs[0], bare.outputs[1]))
          .value();
  const Obligations obligations = all_obligations(specification);
  time_campaigns(load_model(path, {.containment = {true}}).value(), obligations, step);

  const double floor = best_seconds(7, [&] { bare.run(step); });
  fmt::print("{:<22}{:6.1f} ns a step\n", "bare loop", 1e9 * floor / steps);
  for (const bool contained : {false, true}) {
    const double seconds = best_seconds(7, [&] {
      const Model model = load_model(path, {.containment = {contained}}).value();
      if (simulate(model, {.step = step, .stop = step * steps}, obligations)->verdict("R") != Verdict::passed)
        fail("fmu", "an output left its range");
    });
    fmt::print("{:<22}{:6.1f} ns a step, {:.2f} times the bare loop\n",
               contained ? "Warrant, in a worker" : "Warrant, in process", 1e9 * seconds / steps, seconds / floor);
  }
}

}  // namespace

int main(int count, char** words) {
  try {
    run(count > 1 ? words[1] : WARRANT_SOURCE_DIR "/examples/incubator/chamber.fmu",
        count > 2 ? parse_number(words[2]) : std::nullopt);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}
