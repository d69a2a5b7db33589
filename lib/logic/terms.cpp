#include "logic/terms.hpp"

#include <algorithm>
#include <utility>

namespace warrant::logic {

Sort Sorts::open() {
  const auto sort = static_cast<Sort>(entries_.size());
  entries_.push_back({sort});
  return sort;
}

Sort Sorts::resolve(Sort sort) const {
  while (entries_[sort].parent != sort) sort = entries_[sort].parent;
  return sort;
}

bool Sorts::join(Sort left, Sort right, const Place& place) {
  Sort kept = resolve(left);
  Sort merged = resolve(right);
  if (kept == merged) return true;
  if (kept <= number && merged <= number) return false;
  if (merged <= number || (kept > number && entries_[kept].size < entries_[merged].size)) std::swap(kept, merged);
  entries_[merged].parent = kept;
  entries_[merged].joined_at = place;
  entries_[kept].size += entries_[merged].size;
  joined_.push_back(merged);
  return true;
}

std::optional<Place> Sorts::settled_by(Sort sort) const {
  if (sort <= number || resolve(sort) > number) return std::nullopt;
  while (entries_[sort].parent > number) sort = entries_[sort].parent;
  return entries_[sort].joined_at;
}

void Sorts::undo_joins_after(std::size_t count) {
  for (; joined_.size() > count; joined_.pop_back()) {
    Entry& merged = entries_[joined_.back()];
    entries_[merged.parent].size -= merged.size;
    merged.parent = joined_.back();
  }
}

TermId Terms::add(const Term& term) {
  terms_.push_back(term);
  return size() - 1;
}

TermId Terms::constant(double value, Sort sort, bool is_whole) {
  return add({.is_whole = is_whole, .sort = sort, .value = value});
}

TermId Terms::variable(std::string name, Declaration declaration, std::optional<Type> type) {
  declaration.type_is_declared = type.has_value();
  variables_.push_back({std::move(name), std::move(declaration)});
  return add({.op = Op::variable,
              .is_whole = type == Type::integer,
              .sort = type ? Sorts::of(*type) : sorts.open(),
              .reference = static_cast<std::uint32_t>(variables_.size() - 1)});
}

void Terms::define(TermId variable, TermId definition) {
  variables_[terms_[variable].reference].definition = definition;
}

TermId Terms::apply(Op op, TermId a, TermId b, TermId c, const Interval& interval) {
  Term term{.op = op, .operands = {a, b, c}};
  const std::size_t arity = info(op).arity;
  std::array<Type, 3> types{};
  std::array<double, 3> values{};
  bool is_constant = !is_temporal(op);
  for (std::size_t i = 0; i < arity; ++i) {
    const Term& operand = terms_[term.operands[i]];
    types[i] = type(term.operands[i]);
    values[i] = operand.value.value_or(0);
    is_constant = is_constant && operand.value.has_value();
  }
  const Type result = result_type(op, std::span(types).first(arity));
  term.is_whole = result == Type::integer;
  term.sort = info(op).signature == Signature::choice ? terms_[term.operands[arity - 1]].sort : Sorts::of(result);
  if (is_constant) term.value = compute(op, values[0], values[1], values[2]);
  if (is_temporal(op)) {
    term.reference = static_cast<std::uint32_t>(intervals_.size());
    intervals_.push_back(interval);
  }
  return add(term);
}

Type Terms::type(TermId term) const {
  if (sorts.resolve(terms_[term].sort) == Sorts::boolean) return Type::boolean;
  return terms_[term].is_whole ? Type::integer : Type::real;
}

std::array<TermId, 3> Terms::dependencies(TermId term) const {
  const Term& entry = terms_[term];
  return entry.op == Op::variable ? std::array{variables_[entry.reference].definition, no_term, no_term}
                                  : entry.operands;
}

TermId Terms::next_element(TermId term) const {
  const auto element_of = [&](TermId id) -> std::size_t {
    if (id >= size() || terms_[id].op != Op::variable) return 0;
    const Variable& variable = variables_[terms_[id].reference];
    return variable.definition == no_term ? variable.declaration.element : 0;
  };
  const std::size_t element = element_of(term);
  return element > 0 && element_of(term + 1) == element + 1 ? term + 1 : no_term;
}

std::vector<TermId> Terms::find_circular_variables(TermId first) const {
  enum class Visit : std::uint8_t { not_yet, on_path, finished };
  struct Step {
    TermId term;
    TermId variable;  // The last one on the path to the term.
    std::size_t next_operand = 0;
  };
  std::vector<Visit> visits(size() - first);
  std::vector<Step> path;
  std::vector<TermId> circular;
  const auto enter = [&](TermId term, TermId variable) {
    if (term == no_term || term < first) return;
    if (visits[term - first] == Visit::on_path) circular.push_back(variable);
    if (visits[term - first] != Visit::not_yet) return;
    visits[term - first] = Visit::on_path;
    path.push_back({term, terms_[term].op == Op::variable ? term : variable});
  };
  for (TermId root = first; root < size(); ++root) {
    if (terms_[root].op == Op::variable) enter(root, root);
    while (!path.empty()) {
      Step& step = path.back();
      const std::size_t present_operands = terms_[step.term].op == Op::previous ? 1 : 3;
      if (step.next_operand < present_operands) {
        enter(dependencies(step.term)[step.next_operand++], step.variable);
      } else {
        visits[step.term - first] = Visit::finished;
        path.pop_back();
      }
    }
  }
  return circular;
}

std::vector<Expr> Terms::emit(std::vector<TermId> roots, Specification& specification) {
  std::vector<bool> is_used(size());
  while (!roots.empty()) {
    const TermId term = roots.back();
    roots.pop_back();
    if (term == no_term || is_used[term]) continue;
    is_used[term] = true;
    std::ranges::copy(dependencies(term), std::back_inserter(roots));
    roots.push_back(next_element(term));
  }

  Graph& graph = specification.graph;
  std::vector<Expr> nodes(size());
  const auto node_of = [&](TermId term) { return term == no_term ? Expr{} : nodes[term]; };
  std::vector<TermId> definitions;
  for (TermId id = 0; id < size(); ++id) {
    if (!is_used[id]) continue;
    const Term& term = terms_[id];
    const auto [a, b, c] = term.operands;
    if (term.op == Op::constant) {
      nodes[id] = graph.constant(*term.value, type(id));
    } else if (term.op == Op::variable) {
      Variable& variable = variables_[term.reference];
      nodes[id] = variable.declaration.variable = graph.variable(std::move(variable.name), type(id));
      specification.declarations.push_back(std::move(variable.declaration));
      definitions.push_back(variable.definition);
    } else if (is_temporal(term.op)) {
      nodes[id] = graph.apply(term.op, intervals_[term.reference], node_of(a), node_of(b));
    } else {
      nodes[id] = graph.apply(term.op, node_of(a), node_of(b), node_of(c));
    }
  }
  for (std::size_t i = 0; i < definitions.size(); ++i)
    specification.declarations[i].definition = node_of(definitions[i]);
  return nodes;
}

}  // namespace warrant::logic
