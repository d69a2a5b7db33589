#include "monitor/runs.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include <warrant/engine/block.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/monitor/monitor.hpp>
#include <warrant/monitor/observer.hpp>

namespace warrant::test {
namespace {

Answer answer_of(const Finding& finding) { return {finding.verdict, finding.step}; }

std::size_t sum_of_bounds(const Graph& graph) {
  double sum = 0;
  for (Expr expr{0}; expr.index < graph.size(); ++expr.index) {
    const Interval bounds = is_temporal(graph[expr].op) ? graph.interval(expr) : Interval{};
    sum += bounds.lower + (std::isinf(bounds.upper) ? 0 : bounds.upper);
  }
  return static_cast<std::size_t>(sum);
}

}  // namespace

bool looks_ahead(const Specification& specification) {
  for (std::uint32_t index = 0; index < specification.graph.size(); ++index) {
    if (warrant::looks_ahead(specification.graph[Expr{index}].op)) return true;
  }
  return false;
}

Specification specification_of(const std::string& text) {
  const bool is_fretish = text.find("shall") != std::string::npos;
  const std::string entries = text.find(':') == std::string::npos ? "R: " + text : text;
  const Document document{is_fretish ? Notation::fretish : Notation::mtl, Source("requirements", entries)};
  return parse_specification({&document, 1}).flawless();
}

Trace trace_of(const std::string& text) {
  Trace trace;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    Trace::Column& column = trace.columns.emplace_back(word.substr(0, word.find('=')));
    const std::string values = word.substr(word.find('=') + 1);
    const auto add = [&](const std::string& value) { column.values.push_back(parse_number(value).value_or(NAN)); };
    if (values.find(',') == std::string::npos) {
      for (const char digit : values) add({digit});
      continue;
    }
    std::istringstream cells(values);
    for (std::string cell; std::getline(cells, cell, ',');) add(cell);
  }
  return trace;
}

Finding finding_of(const Specification& specification, const Trace& trace, const MonitorOptions& options) {
  return check(specification, first_requirement, trace.view(), options).flawless().front();
}

Answer by_check(const Specification& specification, const Trace& trace, const MonitorOptions& options) {
  return answer_of(finding_of(specification, trace, options));
}

Answer by_chunks(const Specification& specification, const Trace& trace, std::size_t chunk_steps,
                 const MonitorOptions& options) {
  std::vector<std::string> names;
  names.reserve(trace.columns.size());
  for (const Trace::Column& column : trace.columns) names.push_back(column.name);
  Checker checker = Checker::create(specification, first_requirement, names, options).flawless();
  TraceView chunk = trace.view();
  for (std::size_t done = 0; done < trace.steps(); done += chunk.steps) {
    chunk.steps = std::min(chunk_steps, trace.steps() - done);
    for (std::size_t i = 0; i < names.size(); ++i) chunk.columns[i].values = &trace.columns[i].values[done];
    checker.feed(chunk).flawless();
  }
  return answer_of(checker.findings().flawless().front());
}

std::optional<Answer> by_steps(const Specification& specification, const Trace& trace, MonitorOptions options) {
  options.expected_steps = 1;
  Result<Monitor> monitor = Monitor::create(specification, first_requirement, options);
  if (!monitor.ok()) return std::nullopt;
  std::vector<const double*> columns;
  for (const std::string& name : monitor->signals()) columns.push_back(trace.find(name)->values.data());
  std::vector<double> row(columns.size());
  std::optional<std::size_t> alarm;
  for (std::size_t step = 0; step < trace.steps(); ++step) {
    for (std::size_t i = 0; i < row.size(); ++i) row[i] = columns[i][step];
    if (monitor->step(row.data()) && !alarm) alarm = step;
  }
  const Answer answer = answer_of(monitor->findings().flawless().front());
  EXPECT_EQ(monitor->verdict(0), answer.verdict);
  if (looks_ahead(specification)) {
    const std::size_t lateness = 64 + sum_of_bounds(specification.graph) / 2;
    EXPECT_TRUE(alarm ? *alarm >= answer.step && *alarm - answer.step.value() <= lateness
                      : answer.step.value_or(trace.steps()) + lateness >= trace.steps());
  } else if (monitor->standing(0) == Standing::failed) {
    EXPECT_EQ(alarm, answer.step);
  } else {
    EXPECT_FALSE(alarm);
    EXPECT_EQ(answer.step.value_or(trace.steps() - 1), trace.steps() - 1);
  }
  return answer;
}

std::optional<Answer> by_observer(const Specification& specification, const Trace& trace,
                                  const MonitorOptions& options) {
  System system;
  NameMap<Expr> inputs;
  std::vector<const double*> columns;
  for (const Trace::Column& column : trace.columns) {
    inputs[column.name] = system.add_input(column.name);
    columns.push_back(column.values.data());
  }
  const auto bind = [&](Expr variable) { return inputs.at(specification.graph.name(variable)); };
  const Result<Observer> observer = observe(system, specification, 0, bind, options, inputs["time"]);
  if (!observer.has_value()) return std::nullopt;

  const Expr outputs[] = {observer->violated, observer->failed, observer->passed};
  Block block(Program::build(system, outputs, {.backend = Backend::scalar}).value());
  std::vector<double> violated(trace.steps());
  double* const records[] = {violated.data(), nullptr, nullptr};
  block.advance(trace.steps(), columns, records);
  if (block.output(1, 0) == 0) return block.output(2, 0) != 0 ? passed : untested;
  const auto first = static_cast<std::size_t>(std::ranges::find(violated, 1.0) - violated.begin());
  return failed_at(std::min(first, trace.steps() - 1));
}

}  // namespace warrant::test
