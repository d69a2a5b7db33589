#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "analysis/decide/questions.hpp"

namespace warrant::analysis {
namespace {

/// The steps at which the assumptions and all guarantees are kept.
Predicate lawful_steps(Subject& subject, Arena& arena) { return arena.assumed & goal_of(arena, subject.all()).kept; }

/// The steps at which the assumptions are kept, and `holds(duty)` of each guarantee but one.
template <class Holds>
Predicate where_others(Arena& arena, std::size_t place, Holds holds) {
  return arena.assumed & arena.all(arena.guarantees.size(), [&](std::size_t i) {
    return i == place ? arena.theory.constant(true) : holds(arena.guarantees[i]);
  });
}

/// Whether some run gives it a verdict. Guarantees that conflict would rule out triggers by that alone, so the others
/// are taken into account only if they are realizable.
bool can_be_triggered(Subject& subject, std::size_t place, bool heeds_others) {
  Arena& arena = subject.arena();
  const Duty& duty = arena.guarantees[place];
  const Predicate has_verdict = duty.passed | duty.failed;
  if (!heeds_others) return is_reachable(arena, arena.assumed & duty.kept, arena.assumed & has_verdict);
  const Predicate others_kept = where_others(arena, place, [](const Duty& other) { return other.kept; });
  return is_reachable(arena, lawful_steps(subject, arena), others_kept & has_verdict);
}

/// Whether it holds on every finite run on which the assumptions and the other guarantees do.
bool is_implied(Subject& subject, std::size_t place) {
  Arena& arena = subject.arena();
  const Duty& duty = arena.guarantees[place];
  const Predicate others_kept = where_others(arena, place, [](const Duty& other) { return other.kept; });
  const Predicate others_hold =
      where_others(arena, place, [](const Duty& other) { return other.kept & ~other.pending; });
  const Predicate fails_alone = (others_kept & ~duty.kept) | (others_hold & ~arena.excused & duty.failed);
  return !is_reachable(arena, lawful_steps(subject, arena), fails_alone);
}

Trace make_test(Subject& subject, std::size_t place) {
  Arena& arena = subject.arena();
  const Predicate none_fails = where_others(arena, place, [](const Duty& other) { return ~other.failed; });
  const Predicate all_is_well = none_fails & ~arena.excused;
  const Predicate lawful = lawful_steps(subject, arena);
  const Duty& duty = arena.guarantees[place];
  std::optional<Run> run = guided_run(arena, duty.kept, duty.passed, lawful, all_is_well);
  if (!run) run = shortest_run(arena, lawful, all_is_well & duty.passed);
  if (!run) throw Undecided("no run exercises it and obeys the whole set");
  Trace trace = subject.trace_of(*run, subject.all());
  const std::vector<Finding> findings = subject.replay(trace, subject.all());
  const auto has_failed = [](const Finding& finding) { return finding.verdict == Verdict::failed; };
  if (findings[place].verdict != Verdict::passed || std::ranges::any_of(findings, has_failed)) subject.reject_replay();
  return trace;
}

}  // namespace

void find_needless_requirements(Subject& subject, ComponentAnalysis& report) {
  const auto obstacles = subject.ask_each(subject.all().size(), [&](std::size_t place) {
    if (!can_be_triggered(subject, place, report.realizable.holds == true)) {
      report.never_triggered.push_back(subject.guarantee(place).id);
    } else if (report.satisfiable.holds != false && is_implied(subject, place)) {
      report.implied.push_back(subject.guarantee(place).id);
    }
  });
  std::map<std::string, Subset> by_obstacle;
  for (const std::size_t place : subject.all()) {
    if (!obstacles[place].empty()) by_obstacle[obstacles[place]].push_back(place);
  }
  for (const auto& [obstacle, places] : by_obstacle) {
    report.notes.push_back(
        fmt::format("{} may be implied or never triggered: {}.", join(subject.ids(places)), obstacle));
  }
}

std::vector<GeneratedTest> generate_tests(Subject& subject) {
  std::vector<GeneratedTest> tests(subject.all().size());
  auto obstacles =
      subject.ask_each(tests.size(), [&](std::size_t place) { tests[place].trace = make_test(subject, place); });
  for (const std::size_t place : subject.all()) {
    tests[place].requirement = subject.guarantee(place).id;
    tests[place].reason = std::move(obstacles[place]);
  }
  return tests;
}

}  // namespace warrant::analysis
