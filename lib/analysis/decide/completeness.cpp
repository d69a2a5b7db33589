#include <algorithm>

#include <fmt/core.h>

#include "analysis/decide/questions.hpp"

namespace warrant::analysis {
namespace {

/// The steps at which a guarantee constrains an output.
struct Constraint {
  Predicate surely;
  Predicate maybe;
};

/// It does where the output can decide whether the guarantee is violated, and where no output can avert that. The
/// other outputs of its response may be anything; those that are only in its preconditions have their values.
Constraint constraint_on(const Subject& subject, Arena& arena, std::size_t place, Symbol output) {
  Theory& theory = arena.theory;
  std::vector<Symbol> demanded;
  for (const std::size_t variable : subject.outputs_demanded({place})) {
    if (arena.signals.contains(variable)) demanded.push_back(arena.signals.at(variable));
  }
  const SymbolFilter is_demanded = [&](Symbol symbol) { return std::ranges::find(demanded, symbol) != demanded.end(); };
  if (!is_demanded(output)) return {theory.constant(false), theory.constant(false)};

  const Predicate kept = arena.guarantees[place].kept;
  const SymbolFilter is_output = [&](Symbol symbol) { return symbol == output; };
  const Predicate decides = theory.exists(kept, is_output) & theory.exists(~kept, is_output);
  const Predicate surely = theory.exists(decides, is_demanded) | ~theory.exists(kept, is_demanded);
  if (!theory.mentions(kept, arena.owned_by(0U | Owner::late_guess))) return {surely, surely};
  return {arena.for_all(surely, 0U | Owner::late_guess),
          theory.exists(arena.exists(~kept, 0U | Owner::late_guess), is_demanded)};
}

/// Throws Undecided unless the guesses of `run` are true and the monitor finds no violation before its last step.
Trace lawful_trace(const Subject& subject, Arena& arena, const Run& run) {
  if (!std::ranges::all_of(run, [&](const Valuation& step) { return arena.has_true_guesses(step); }))
    subject.reject_replay();
  Trace trace = subject.trace_of(run, subject.all());
  for (const Finding& finding : subject.replay(trace, subject.all())) {
    if (finding.verdict == Verdict::failed && finding.step < run.size() - 1) subject.reject_replay();
  }
  return trace;
}

std::optional<Gap> find_gap(Subject& subject, std::size_t variable) {
  Arena& arena = subject.arena();
  Constraint any{arena.theory.constant(false), arena.theory.constant(false)};
  for (const std::size_t place : subject.all()) {
    const Constraint own = constraint_on(subject, arena, place, arena.signals.at(variable));
    any = {any.surely | own.surely, any.maybe | own.maybe};
  }
  const Predicate kept = goal_of(arena, subject.all()).kept;
  const Predicate path = arena.assumed & kept;
  std::optional<Run> run;
  if (arena.theory.is_possible(arena.theory.given(path & ~any.maybe, arena.initial))) {
    run = shortest_run(arena, path, path & ~any.maybe);
  } else {
    // A conflict among other outputs must not hide a gap.
    const Predicate candidate = arena.assumed & (kept | ~arena.exists(kept, Owner::output | Owner::late_guess));
    run = shortest_run(arena, path, candidate & ~any.maybe);
    if (!run && any.surely != any.maybe && is_reachable(arena, path, candidate & ~any.surely)) {
      throw Undecided(depends_on_guesses);
    }
  }
  if (!run) return std::nullopt;
  const std::string& name = subject.name_of(variable);
  return Gap{name,
             {lawful_trace(subject, arena, *run),
              fmt::format("At step {}, no requirement constrains {}.", run->size() - 1, name)}};
}

}  // namespace

void decide_completeness(Subject& subject, ComponentAnalysis& report) {
  report.complete = subject.answer([&] {
    std::vector<std::size_t> outputs;
    const Arena& arena = subject.arena();
    for (const auto& [variable, symbol] : arena.signals) {
      if (arena.owner_of(symbol) == Owner::output) outputs.push_back(variable);
    }
    const auto obstacles = subject.ask_each(outputs.size(), [&](std::size_t i) {
      if (auto gap = find_gap(subject, outputs[i])) report.gaps.push_back(std::move(*gap));
    });
    const auto obstacle = std::ranges::find_if_not(obstacles, &std::string::empty);
    if (obstacle == obstacles.end()) return report.gaps.empty();
    if (report.gaps.empty()) throw Undecided(*obstacle);
    report.notes.push_back("There may be more gaps: " + *obstacle + ".");
    return false;
  });
}

}  // namespace warrant::analysis
