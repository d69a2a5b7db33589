#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <warrant/analysis/report.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::array<std::pair<const char*, const Answer*>, 4> answers_of(const ComponentAnalysis& component) {
  return {{{"satisfiable", &component.satisfiable},
           {"consistent", &component.consistent},
           {"realizable", &component.realizable},
           {"complete", &component.complete}}};
}

void write_steps(JsonWriter& json, const Trace& trace) {
  json.field("steps", trace.steps()).key("signals").object([&] {
    for (const Trace::Column& column : trace.columns) json.field(column.name, column.values);
  });
}

void write_witness(JsonWriter& json, const Witness& witness) {
  json.field("explanation", witness.explanation).field("step", witness.trace.steps() - 1);
  write_steps(json, witness.trace);
}

void write_component(JsonWriter& json, const ComponentAnalysis& component) {
  json.field("name", component.name).field("component", component.component).field("project", component.project);
  json.field("requirements", component.requirements).field("assumptions", component.assumptions);
  for (const auto& [question, answer] : answers_of(component)) json.field(question, answer->holds);
  json.key("undecided").object([&] {
    for (const auto& [question, answer] : answers_of(component)) {
      if (!answer->holds) json.field(question, answer->reason);
    }
  });
  json.key("conflicts").array(component.conflicts, [&](const Conflict& conflict) {
    json.value(conflict.requirements);
  });
  json.field("all_conflicts", component.has_all_conflicts);
  json.key("witnesses").objects(component.conflicts, [&](const Conflict& conflict) {
    json.field("requirements", conflict.requirements).field("minimal", conflict.is_minimal);
    write_witness(json, conflict.witness);
  });
  json.key("inconsistency");
  if (component.inconsistency) {
    json.object([&] { write_witness(json, *component.inconsistency); });
  } else {
    json.null();
  }
  json.key("gaps").objects(component.gaps, [&](const Gap& gap) {
    json.field("output", gap.output);
    write_witness(json, gap.witness);
  });
  json.field("never_triggered", component.never_triggered).field("implied", component.implied);
  json.field("notes", component.notes);
}

/// A row for each step, but one for a stretch of steps that differ only in their time.
std::string tabulate(const Trace& trace) {
  const auto repeats = [&](std::size_t step) {
    return std::ranges::all_of(trace.columns, [&](const Trace::Column& column) {
      return column.name == "time" || column.values[step] == column.values[step - 1];
    });
  };
  Rows rows{{"  ", "step"}};
  for (const Trace::Column& column : trace.columns) rows.front().push_back(column.name);
  for (std::size_t first = 0; first < trace.steps();) {
    std::size_t last = first;
    while (last + 2 < trace.steps() && repeats(last + 1)) ++last;
    if (last == first + 1) last = first;
    rows.push_back({"", last == first ? std::to_string(first) : fmt::format("{}-{}", first, last)});
    for (const Trace::Column& column : trace.columns) rows.back().push_back(format_number(column.values[first]));
    first = last + 1;
  }
  return align_columns(rows);
}

std::string describe_witness(const std::string& title, const Witness& witness) {
  return fmt::format("  {}\n    {}\n{}", title, witness.explanation, tabulate(witness.trace));
}

std::string describe_findings(const ComponentAnalysis& component) {
  std::string text;
  std::string said;
  for (const auto& [question, answer] : answers_of(component)) {
    if (answer->holds || answer->reason == said) continue;
    said = answer->reason;
    text += fmt::format("  Undecided: {}.\n", said);
  }
  for (const Conflict& conflict : component.conflicts) {
    const char* kind = conflict.is_minimal ? "Conflict: " : "Conflict, perhaps not minimal: ";
    text += describe_witness(kind + join(conflict.requirements), conflict.witness);
  }
  for (const Gap& gap : component.gaps) text += describe_witness("Gap: " + gap.output, gap.witness);
  if (!component.never_triggered.empty()) text += "  Never triggered: " + join(component.never_triggered) + "\n";
  if (!component.implied.empty()) text += "  Implied by the others: " + join(component.implied) + "\n";
  for (const std::string& note : component.notes) text += "  " + note + "\n";
  return text;
}

std::string summarise(std::span<const ComponentAnalysis> components) {
  const auto word = [](const Answer& answer) {
    if (!answer.holds) return "undecided";
    return *answer.holds ? "yes" : "no";
  };
  Rows rows{{"COMPONENT", "REQUIREMENTS", "CONSISTENT", "REALIZABLE", "COMPLETE", "OUTPUTS"}};
  for (const ComponentAnalysis& own : components) {
    rows.push_back({own.component, std::to_string(own.requirements.size()), word(own.consistent), word(own.realizable),
                    word(own.complete), own.name});
  }
  return align_columns(rows);
}

std::string describe_tests(std::span<const GeneratedTest> tests) {
  Rows rows{{"REQUIREMENT", "STEPS", "TEST"}};
  for (const GeneratedTest& test : tests) {
    rows.push_back({test.requirement, test.trace ? std::to_string(test.trace->steps()) : "-",
                    test.trace ? test.file : "none: " + test.reason});
  }
  return align_columns(rows);
}

}  // namespace

void write_fields(JsonWriter& json, const Analysis& analysis) {
  json.key("components").objects(analysis.components, [&](const auto& component) { write_component(json, component); });
  json.key("tests").objects(analysis.tests, [&](const GeneratedTest& test) {
    json.field("requirement", test.requirement);
    if (!test.file.empty()) json.field("file", test.file);
    if (test.trace) {
      write_steps(json, *test.trace);
    } else {
      json.field("reason", test.reason);
    }
  });
  json.key("skipped").objects(analysis.skipped, [&](const SkippedRequirement& skipped) {
    json.field("requirement", skipped.requirement).field("reason", skipped.reason);
  });
}

std::string describe(const Analysis& analysis) {
  std::string text;
  for (const ComponentAnalysis& component : analysis.components) {
    const std::string findings = describe_findings(component);
    if (findings.empty()) continue;
    text += fmt::format("{}{}{}\n{}\n", component.component, component.component.empty() ? "" : ": ", component.name,
                        findings);
  }
  for (const SkippedRequirement& skipped : analysis.skipped) {
    text += fmt::format("{} is not analysed: {}.\n", skipped.requirement, skipped.reason);
  }
  if (!analysis.skipped.empty()) text += "\n";
  if (!analysis.tests.empty()) text += describe_tests(analysis.tests) + "\n";
  return text + summarise(analysis.components);
}

Judgement judge(const Analysis& analysis) {
  const auto is_realizable = [](const ComponentAnalysis& component) { return component.realizable.holds == true; };
  return std::ranges::all_of(analysis.components, is_realizable) ? Judgement::satisfied : Judgement::unsatisfied;
}

}  // namespace warrant
