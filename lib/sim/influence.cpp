#include "sim/influence.hpp"

#include <array>

#include "sim/dependence.hpp"

namespace warrant {
namespace {

using SignalSources = std::array<Expr, 5>;

std::vector<bool> mark_signals_under(const Equations& equations, std::vector<Expr> roots,
                                     SignalSources (*sources_of)(const Signal&)) {
  return mark_under(equations.graph, std::move(roots), [&](Expr variable) { return sources_of(equations[variable]); });
}

SignalSources all_sources(const Signal& signal) {
  return {signal.value, signal.update, signal.lower, signal.upper, signal.length};
}

SignalSources sources_but_initial_value(const Signal& signal) {
  SignalSources sources = all_sources(signal);
  if (signal.is_state() || signal.kind == Signal::Kind::external) sources.front() = {};
  return sources;
}

std::vector<Expr> signals_that_matter(const Equations& equations) {
  std::vector<Expr> definitions;
  for (const Signal& signal : equations.signals) {
    for (const Expr source : all_sources(signal)) definitions.push_back(source);
  }
  const std::vector<bool> has_reader = mark_signals_under(equations, std::move(definitions), all_sources);
  std::vector<Expr> found;
  for (const Signal& signal : equations.signals) {
    const bool is_result = signal.is_state() || signal.role == SignalInfo::Role::state ||
                           (signal.role == SignalInfo::Role::output && !signal.is_nested);
    const bool is_only_watched = signal.kind != Signal::Kind::parameter && !has_reader[signal.variable.index];
    if (is_result || is_only_watched || signal.port) found.push_back(signal.variable);
  }
  return found;
}

}  // namespace

Influence::Influence(const Equations& equations) {
  const std::vector<Expr> roots = signals_that_matter(equations);
  read_throughout_ = mark_signals_under(equations, roots, sources_but_initial_value);
  read_at_all_ = mark_signals_under(equations, roots, all_sources);
}

}  // namespace warrant
