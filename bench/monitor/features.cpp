#include <numeric>
#include <random>

#include <fmt/core.h>

#include <warrant/logic/parse.hpp>
#include <warrant/monitor/monitor.hpp>

#include "benchmarks.hpp"

namespace warrant::bench {
namespace {

constexpr std::size_t feature_steps = 1'000'000;

/// None of them fails on feature_trace(), so each is followed to the end.
constexpr const char* feature_sentences[] = {
    "the rig shall always satisfy x < 2.0",
    "the rig shall always satisfy sqrt(x * x + y * y) < 3.0",
    "the rig shall always satisfy abs(x - preReal(0.0, x)) < 3.0",
    "the rig shall always satisfy preReal(0.0, x + y) < 3.0",
    "in on upon go the rig shall within 100 ticks satisfy done",
    "in on upon go the rig shall within 1000000 ticks satisfy done",
    "upon go the rig shall within 100 ticks satisfy x > 0.0",
    "upon go the rig shall within 2 seconds satisfy done",
    "go -> F[0,100] (done | LAST)",
    "go -> F[0,100000] (done | LAST)",
    "go -> F (done | LAST)",
    "go -> G (x < 2.0)",
};

Trace feature_trace() {
  std::mt19937 random(3);
  std::uniform_real_distribution unit(-1.0, 1.0);
  Trace trace{{{"time"}, {"x"}, {"y"}, {"on"}, {"go"}, {"done"}}};
  double time = 0;
  for (std::size_t step = 0; step < feature_steps; ++step) {
    const double row[] = {time += 0.01 + 0.005 * unit(random),
                          unit(random),
                          unit(random),
                          step % 1000 < 900 ? 1.0 : 0.0,
                          unit(random) > 0.9 ? 1.0 : 0.0,
                          step % 50 == 49 ? 1.0 : 0.0};
    for (std::size_t i = 0; i < trace.columns.size(); ++i) trace.columns[i].values.push_back(row[i]);
  }
  return trace;
}

double time_monitor(const Specification& specification, std::span<const std::size_t> selection, const Trace& trace) {
  Monitor monitor = Monitor::create(specification, selection).flawless();
  const std::size_t width = monitor.signals().size();
  std::vector<double> rows(trace.steps() * width);
  for (std::size_t i = 0; i < width; ++i) {
    const std::vector<double>& values = trace.find(monitor.signals()[i])->values;
    for (std::size_t step = 0; step < values.size(); ++step) rows[step * width + i] = values[step];
  }
  return best_seconds(2, [&] {
    monitor.restart();
    for (std::size_t step = 0; step < trace.steps(); ++step) monitor.step(&rows[step * width]);
  });
}

std::string separate_requirements(std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text +=
        fmt::format("R{0}: in on upon go the rig shall within {1} ticks satisfy done | x > {0}.5\n", i, 50 + i % 100);
  }
  return text;
}

/// All read the end of one chain, which has as many definitions as there are requirements.
std::string chained_requirements(std::size_t count) {
  std::string text = "internal d0 = go -> x < 2.0\n";
  for (std::size_t i = 1; i <= count; ++i) {
    text += fmt::format("internal d{0} = d{1} & y < {0}.5\n", i, i - 1);
    text += fmt::format("R{0}: the rig shall always satisfy d{1} & x < {0}.5\n", i, count);
  }
  return text;
}

void time_many(const Trace& trace, const char* kind, const std::string& text) {
  constexpr std::size_t steps = 10'000;
  const Document document{Notation::fretish, Source("many", text)};
  const Specification specification = parse_specification({&document, 1}).flawless();
  std::vector<std::size_t> selection(specification.requirements.size());
  std::iota(selection.begin(), selection.end(), 0);
  TraceView view = trace.view();
  view.steps = steps;
  const double seconds = best_seconds(2, [&] { check(specification, selection, view).flawless(); });
  fmt::print("{} {} requirements on {} steps: {:.1f} microseconds each\n", selection.size(), kind, steps,
             seconds * 1e6 / static_cast<double>(selection.size()));
}

}  // namespace

void run_features() {
  const Trace trace = feature_trace();
  const std::size_t selection[] = {0};
  constexpr double scale = 1e9 / feature_steps;
  fmt::print("{:<66}{:>9}{:>9}\n", "ns per step", "columns", "steps");
  for (const std::string_view sentence : feature_sentences) {
    const bool is_fretish = sentence.find("shall") != std::string_view::npos;
    const Specification specification =
        parse_requirement(sentence, is_fretish ? Notation::fretish : Notation::mtl).value();
    TraceView view = trace.view();
    if (sentence.find("seconds") == std::string_view::npos) view.columns.erase(view.columns.begin());
    const double columns = best_seconds(5, [&] {
      if (check(specification, selection, view).flawless().front().verdict != Verdict::passed)
        fail("not-passed", std::string(sentence));
    });
    fmt::print("{:<66}{:>9.2f}{:>9.1f}\n", sentence, scale * columns,
               scale * time_monitor(specification, selection, trace));
  }
  for (const std::size_t count : {100U, 1000U, 10'000U}) {
    time_many(trace, "separate", separate_requirements(count));
    time_many(trace, "chained", chained_requirements(count));
  }
}

}  // namespace warrant::bench
