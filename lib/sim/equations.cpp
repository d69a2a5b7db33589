#include "sim/equations.hpp"

#include <algorithm>
#include <utility>

#include "sim/dependence.hpp"

namespace warrant {

Equations::Equations() {
  using Kind = Signal::Kind;
  const Symbolic numerator = add({"dt", Kind::parameter}, Type::real);
  const Symbolic denominator = add({"dt", Kind::parameter}, Type::real);
  add({.path = "dt", .kind = Kind::parameter, .value = numerator / denominator}, Type::real);
  const Symbolic count = add({.path = "time", .kind = Kind::discrete, .value = integer(0)}, Type::integer);
  (*this)[count].update = count + integer(1);
  add({.path = "time", .kind = Kind::discrete, .value = truth(false), .update = truth(true)}, Type::boolean);
  add({.path = "time", .value = seconds_in(count)}, Type::real);
  by_path = {{"dt", step_size}, {"time", time}};
}

Symbolic Equations::add(Signal signal, Type type) {
  signal.variable = graph.variable({}, type);
  if (signal.role) by_path.emplace(signal.path, signals.size());
  return wrap(signals.emplace_back(std::move(signal)).variable);
}

Symbolic Equations::add_hidden(Expr owner, Signal::Kind kind, Type type, Expr value) {
  return add({.path = (*this)[owner].path, .kind = kind, .where = (*this)[owner].where, .value = value}, type);
}

Symbolic Equations::detach(Expr variable) {
  static_cast<void>(reads_only_parameters(variable));  // Settles the answer, which must not depend on the edits.
  Signal definition = (*this)[variable];
  const auto role = std::exchange(definition.role, std::nullopt);
  // An external part is given the new value, but gives the old one.
  const auto port =
      definition.kind == Signal::Kind::external ? std::nullopt : std::exchange(definition.port, std::nullopt);
  const Symbolic hidden = add(definition, graph.type(variable));
  (*this)[variable] = {.path = definition.path,
                       .role = role,
                       .where = definition.where,
                       .value = hidden,
                       .variable = variable,
                       .port = port,
                       .is_nested = definition.is_nested};
  return hidden;
}

Expr Equations::find(std::string_view path) const {
  const auto found = by_path.find(path);
  return found == by_path.end() ? Expr{} : signals[found->second].variable;
}

std::string Equations::suggest(std::string_view path) const {
  // A right name at the wrong depth is likelier than a misspelling.
  const std::string ending = "." + std::string(path);
  const auto deeper =
      std::ranges::find_if(signals, [&](const Signal& each) { return each.role && each.path.ends_with(ending); });
  if (deeper != signals.end()) return "did you mean '" + deeper->path + "'?";
  return did_you_mean(path, by_path, [](const auto& entry) { return std::string_view(entry.first); });
}

std::vector<Expr> Equations::match(std::string_view pattern, bool (*accept)(const Signal&)) const {
  std::vector<Expr> found;
  for (const Signal& signal : signals) {
    if (signal.role && accept(signal) && matches_wildcard(pattern, signal.path)) found.push_back(signal.variable);
  }
  return found;
}

bool Equations::reads_only_parameters(Expr expr) {
  return depends_only_on(graph, expr, reads_only_parameters_, [&](const Node& variable) {
    const Signal::Kind kind = signals[variable.reference].kind;
    return kind == Signal::Kind::parameter || kind == Signal::Kind::varied;
  });
}

void Equations::require_constant(const Source& source, Phrase phrase, std::string_view what) {
  if (!reads_only_parameters(phrase.expr))
    source.fail(phrase.span, "not-constant", std::string(what) + " can depend on parameters only");
}

Vocabulary Equations::vocabulary() {
  return {.find = [this](std::string_view path) { return find(path); },
          .suggest = [this](std::string_view path) { return suggest(path); },
          .is_invariant = [this](Expr expr) { return reads_only_parameters(expr); }};
}

Symbolic Equations::seconds_in(Expr steps) { return wrap(steps) * clock(step_numerator) / clock(step_denominator); }

Symbolic Equations::steps_in(Expr seconds) {
  const Symbolic steps = wrap(seconds) * clock(step_denominator) / clock(step_numerator);
  const Symbolic whole = steps.apply(Op::round);
  return ((steps - whole).apply(Op::abs) <= number(1e-13) * whole.apply(Op::abs)).choose(whole, steps);
}

}  // namespace warrant
