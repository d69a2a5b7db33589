#include <algorithm>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/logic/localize.hpp>

namespace warrant {
namespace localizing {
namespace {

/// Restates assumptions in the variables of one component.
class Adopter {
 public:
  /// `copy` starts with the graph and the declarations of `original`.
  Adopter(const Specification& original, Specification& copy, ComponentKey owner)
      : original_(&original), copy_(&copy), owner_(std::move(owner)), substitution_(original.graph, copy.graph) {}

  /// Makes one of the component's variables known.
  void add_own(const Declaration& declaration) {
    substitution_.bind(declaration.variable, declaration.variable);
    if (!declaration.definition) by_column_.try_emplace(column_of(*original_, declaration), declaration.variable);
  }

  Requirement adopt(Requirement assumption) {
    assumption.project = owner_.first;
    assumption.component = owner_.second;
    for_each_expression(assumption, [&](Expr& expr) { expr = restated(expr); });
    while (!to_define_.empty()) {
      const std::size_t variable = to_define_.back();
      to_define_.pop_back();
      const Expr definition = restated(copy_->declarations[variable].definition);
      copy_->declarations[variable].definition = definition;
    }
    return assumption;
  }

 private:
  Expr restated(Expr expr) {
    return substitution_.copy(expr, [this](Expr variable) { return counterpart_of(variable); });
  }

  Expr counterpart_of(Expr variable) {
    const std::size_t number = original_->graph[variable].reference;
    const Declaration& declaration = original_->declarations[number];
    if (declaration.definition) {
      to_define_.push_back(copy_->declarations.size());
      return declare(declaration);
    }
    const Expr signal = signal_for(declaration);
    // The later elements give a vector its size.
    for (std::size_t next = number + 1; declaration.element > 0 && next < original_->declarations.size(); ++next) {
      const Declaration& element = original_->declarations[next];
      if (element.element != declaration.element + (next - number) || element.vector != declaration.vector) break;
      if (by_column_.contains(column_of(*original_, element))) break;
      signal_for(element);
    }
    return converted(signal, original_->graph.type(variable));
  }

  /// No requirement of the component speaks of a new signal, so the component does not control it.
  Expr signal_for(const Declaration& declaration) {
    Expr& signal = by_column_[column_of(*original_, declaration)];
    if (signal) return signal;
    signal = declare(declaration);
    copy_->declarations.back().role = Declaration::Role::input;
    return signal;
  }

  Expr declare(Declaration declaration) {
    const Graph& graph = original_->graph;
    declaration.variable = copy_->graph.variable(graph.name(declaration.variable), graph.type(declaration.variable));
    declaration.project = owner_.first;
    declaration.component = owner_.second;
    return copy_->declarations.emplace_back(std::move(declaration)).variable;
  }

  /// One component may use a column of 0 and 1 as a Boolean, and another as a number.
  Expr converted(Expr signal, Type type) {
    Graph& graph = copy_->graph;
    if (is_number(graph.type(signal)) == is_number(type)) return signal;
    if (!is_number(type)) return graph.apply(Op::not_equal, signal, graph.constant(0, Type::integer));
    const Expr one = graph.constant(1, type);
    return graph.select(signal, one, graph.constant(0, type));
  }

  const Specification* original_;
  Specification* copy_;
  ComponentKey owner_;
  Substitution substitution_;
  std::map<std::string_view, Expr> by_column_;
  std::vector<std::size_t> to_define_;  ///< New variables whose definitions are still those of the original.
};

/// For each general assumption, by its index, the components that it bears on.
std::map<std::size_t, std::vector<ComponentKey>> find_general_assumptions(const Specification& specification) {
  const Assumptions assumptions(specification);
  std::set<ComponentKey> seen;
  std::map<std::size_t, std::vector<ComponentKey>> general;
  for (const Requirement& requirement : specification.requirements) {
    const std::span<const std::size_t> assumed = assumptions.on(requirement);
    if (assumed.empty() || !seen.insert(component_of(requirement)).second) continue;
    for (const std::size_t index : assumed) general[index].push_back(component_of(requirement));
  }
  std::erase_if(general, [&](const auto& entry) {
    return entry.second.size() == 1 && entry.second.front() == component_of(specification.requirements[entry.first]);
  });
  return general;
}

std::map<ComponentKey, Adopter> make_adopters(const Specification& original, Specification& copy) {
  std::map<ComponentKey, Adopter> adopters;
  const auto adopter_for = [&](const ComponentKey& owner) -> Adopter& {
    return adopters.try_emplace(owner, original, copy, owner).first->second;
  };
  for (const Requirement& requirement : original.requirements) adopter_for(component_of(requirement));
  for (const Declaration& declaration : original.declarations)
    adopter_for(component_of(declaration)).add_own(declaration);
  return adopters;
}

}  // namespace
}  // namespace localizing

std::optional<SelectedRequirements> localize_assumptions(const Specification& specification,
                                                         std::span<const std::size_t> selection) {
  const std::vector<Requirement>& requirements = specification.requirements;
  if (std::ranges::any_of(selection, [&](std::size_t index) { return index >= requirements.size(); })) return {};
  const auto general = localizing::find_general_assumptions(specification);
  if (general.empty()) return {};

  SelectedRequirements local{.specification = {specification.graph, specification.declarations}};
  std::vector<Requirement>& copies = local.specification.requirements;
  auto adopters = localizing::make_adopters(specification, local.specification);
  std::vector<std::size_t> first_copies(requirements.size());
  for (std::size_t index = 0; index < requirements.size(); ++index) {
    first_copies[index] = copies.size();
    if (const auto owners = general.find(index); owners != general.end()) {
      for (const ComponentKey& owner : owners->second) copies.push_back(adopters.at(owner).adopt(requirements[index]));
    } else {
      copies.push_back(requirements[index]);
    }
  }

  std::set<ComponentKey> chosen;
  for (const std::size_t index : selection) {
    if (!general.contains(index)) chosen.insert(component_of(requirements[index]));
  }
  const auto is_chosen = [&](const ComponentKey& owner) { return chosen.contains(owner); };
  for (const std::size_t index : selection) {
    const auto found = general.find(index);
    if (found == general.end()) {
      local.selection.push_back(first_copies[index]);
      continue;
    }
    // A general assumption is selected for the chosen components or, if it bears on none of them, for all.
    const std::vector<ComponentKey>& owners = found->second;
    const bool is_alone = std::ranges::none_of(owners, is_chosen);
    for (std::size_t i = 0; i < owners.size(); ++i) {
      if (is_alone || is_chosen(owners[i])) local.selection.push_back(first_copies[index] + i);
    }
  }
  return local;
}

}  // namespace warrant
