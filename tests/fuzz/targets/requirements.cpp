#include <random>

#include <warrant/logic/parse.hpp>
#include <warrant/logic/selection.hpp>
#include <warrant/monitor/monitor.hpp>
#include <warrant/render/render.hpp>
#include <warrant/support/files.hpp>

#include "fuzz/targets/properties.hpp"

namespace warrant::fuzz {
namespace {

constexpr std::size_t trace_steps = 20;
constexpr double trace_period = 0.5;

Notation notation_by_name(std::string_view name) {
  if (name.ends_with(".json")) return Notation::fret_export;
  return name.ends_with(".mtl") ? Notation::mtl : Notation::fretish;
}

/// Zeros and ones suit a variable of any type.
Trace random_trace(const std::vector<std::string>& names, std::minstd_rand& random) {
  Trace trace;
  for (const std::string& name : names) {
    std::vector<double> values(trace_steps);
    for (double& value : values) value = static_cast<double>(random() >> 8U & 1U);
    if (name == "time") std::ranges::sort(values);
    trace.columns.push_back({name, std::move(values)});
  }
  return trace;
}

void require_same_verdict_both_ways(const Specification& specification, std::size_t requirement,
                                    std::minstd_rand& random) {
  const MonitorOptions options{.period = trace_period, .expected_steps = trace_steps};
  const std::span selection(&requirement, 1);
  const Trace trace = random_trace(signals_needed(specification, selection), random);
  TraceView view = trace.view();
  view.steps = trace_steps;
  const auto whole = check(specification, selection, view, options);
  auto monitor = Monitor::create(specification, selection, options);
  if (!is_usable(whole) || !is_usable(monitor) || !whole.ok() || !monitor.ok()) return;

  std::vector<double> row;
  for (std::size_t step = 0; step < trace_steps; ++step) {
    row.clear();
    for (const std::string& name : monitor->signals()) {
      require(trace.find(name) != nullptr, "a monitor reads only the signals that are said to be needed", name);
      row.push_back(trace.find(name)->values[step]);
    }
    monitor->step(row.data());
  }
  require(monitor->verdict(0) == whole->at(0).verdict, "a monitor agrees with a check of the whole trace",
          specification.requirements[requirement].text);
}

}  // namespace

bool read_requirements(Files files) {
  std::vector<Document> documents;
  for (const File& file : files) {
    auto text = decode_text(file.bytes, file.name);
    if (!text.has_value() || file.name.empty()) return false;
    documents.push_back({notation_by_name(file.name), Source(file.name, std::move(text).value())});
  }
  auto parsed = parse_specification(documents);
  if (!was_read(parsed)) return false;
  const auto selected = narrow(std::move(parsed));
  require_json_report(selected);
  if (!is_usable(selected)) return false;

  // Reading is many times quicker than using, so each input tries one requirement and one target.
  std::minstd_rand random(std::hash<std::string>()(files.back().bytes));
  const Specification& specification = selected->specification;
  const std::size_t chosen = random() % specification.requirements.size();
  if (specification.requirements[chosen].is_formal()) {
    require_same_verdict_both_ways(specification, chosen, random);
    const warrant::Target target = warrant::all_targets[random() % warrant::all_targets.size()];
    is_usable(render(specification, {&chosen, 1}, {&target, 1}, {.period = trace_period}));
  }
  return selected.ok();
}

}  // namespace warrant::fuzz
