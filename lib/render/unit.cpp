#include "render/unit.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>

namespace warrant::rendering {
namespace {

using Owner = std::pair<std::string_view, std::string_view>;
using VectorKey = std::tuple<std::string_view, std::string_view, std::string_view>;

Owner owner_of(const Requirement& requirement) { return {requirement.project, requirement.component}; }
VectorKey vector_key(const Declaration& element) { return {element.project, element.component, element.vector}; }

/// Calls `visit` once for each variable under the roots or their definitions, from left to right.
template <class Visit>
void for_each_variable(const Specification& specification, std::vector<Expr> roots, Visit visit) {
  std::ranges::reverse(roots);
  std::unordered_set<std::uint32_t> seen;
  while (!roots.empty()) {
    const Expr expr = roots.back();
    roots.pop_back();
    if (!expr || !seen.insert(expr.index).second) continue;
    const Node& node = specification.graph[expr];
    roots.insert(roots.end(), node.operands().rbegin(), node.operands().rend());
    if (node.op != Op::variable) continue;
    visit(expr);
    roots.push_back(declaration_of(specification, expr).definition);
  }
}

/// Throws Failure unless a requirement, which may have been built in code, is sound.
void require_valid(const Specification& specification, const Requirement& requirement) {
  if (const auto* pattern = std::get_if<Pattern>(&requirement.meaning)) {
    validate(specification.graph, *pattern).flawless();
  } else if (const auto* formula = std::get_if<Formula>(&requirement.meaning)) {
    validate(specification.graph, *formula).flawless();
  }
}

Member make_member(const Specification& specification, std::size_t index, std::size_t group) {
  Member member{index, &specification.requirements[index], group};
  require_valid(specification, *member.requirement);
  for_each_variable(specification, fields_of(*member.requirement), [&](Expr variable) {
    (declaration_of(specification, variable).definition ? member.defined : member.signals).push_back(variable);
  });
  return member;
}

std::vector<bool> choose_with_assumptions(const Specification& specification, std::span<const std::size_t> selection) {
  std::vector<bool> is_chosen(specification.requirements.size());
  std::map<Owner, bool> is_judged;
  for (const std::size_t index : selection) {
    if (index >= is_chosen.size()) fail("bad-selection", fmt::format("there is no requirement number {}", index));
    is_chosen[index] = true;
    is_judged[owner_of(specification.requirements[index])] |= !specification.requirements[index].is_assumption;
  }
  for (std::size_t index = 0; index < is_chosen.size(); ++index) {
    const Member candidate{index, &specification.requirements[index]};
    if (candidate.bears_on_others() && is_judged[owner_of(*candidate.requirement)]) is_chosen[index] = true;
  }
  return is_chosen;
}

class PortFinder {
 public:
  explicit PortFinder(const Specification& specification) : specification_(&specification) {
    for (const Declaration& declaration : specification.declarations) {
      if (declaration.element == 0) continue;
      std::size_t& size = sizes_[vector_key(declaration)];
      size = std::max(size, declaration.element);
    }
  }

  void add_ports(Unit& unit) const {
    std::map<VectorKey, std::size_t> vectors;
    for (const Member& member : unit.members) {
      for (const Expr variable : member.signals) {
        const Declaration& declaration = declaration_of(*specification_, variable);
        std::size_t port = unit.ports.size();
        if (declaration.element > 0) port = vectors.try_emplace(vector_key(declaration), port).first->second;
        if (unit.port_of.try_emplace(variable.index, port).second && port == unit.ports.size()) {
          unit.ports.push_back({symbol_of(variable), member.group});
        }
      }
    }
    infer_outputs(unit);
    if (unit.group_count > 1) qualify_clashes(unit);
  }

 private:
  [[nodiscard]] RenderedSymbol symbol_of(Expr variable) const {
    const Declaration& declaration = declaration_of(*specification_, variable);
    const std::string& name = declaration.element > 0 ? declaration.vector : specification_->graph.name(variable);
    const Type type = specification_->graph.type(variable);
    const bool is_output = declaration.role == Declaration::Role::output;
    return {.name = name,
            .role = is_output ? RenderedSymbol::Role::output : RenderedSymbol::Role::input,
            .type = type == Type::integer && !declaration.type_is_declared ? Type::real : type,
            .size = declaration.element > 0 ? sizes_.at(vector_key(declaration)) : 0,
            .variable = name,
            .component = declaration.component};
  }

  /// What a requirement asks for, as opposed to the circumstances in which it asks.
  [[nodiscard]] std::vector<Expr> consequents_of(const Requirement& requirement) const {
    std::vector<Expr> consequents;
    std::unordered_set<std::uint32_t> seen;
    for (std::vector<Expr> pending{fields_of(requirement).back()}; !pending.empty();) {
      const Expr expr = pending.back();
      pending.pop_back();
      if (!seen.insert(expr.index).second) continue;
      const Node& node = specification_->graph[expr];
      if (node.op == Op::logical_and) pending.push_back(node.slots[0]);
      if (node.op == Op::logical_and || node.op == Op::implies) {
        pending.push_back(node.slots[1]);
      } else {
        consequents.push_back(expr);
      }
    }
    return consequents;
  }

  /// A variable with no declared role is an output if a requirement asks something of it and no assumption does.
  void infer_outputs(Unit& unit) const {
    const auto assign = [&](Expr variable, RenderedSymbol::Role role) {
      const Declaration& declaration = declaration_of(*specification_, variable);
      if (declaration.definition || declaration.role != Declaration::Role::unknown) return;
      unit.ports[unit.port_of.at(variable.index)].symbol.role = role;
    };
    for (const Member& member : unit.members) {
      if (member.requirement->is_assumption || !member.requirement->is_formal()) continue;
      for_each_variable(*specification_, consequents_of(*member.requirement),
                        [&](Expr variable) { assign(variable, RenderedSymbol::Role::output); });
    }
    for (const Member& member : unit.members) {
      if (!member.requirement->is_assumption) continue;
      for (const Expr variable : member.signals) assign(variable, RenderedSymbol::Role::input);
    }
  }

  /// Each component has variables of its own, so a name that two of them use is two signals.
  static void qualify_clashes(Unit& unit) {
    NameMap<std::size_t> uses;
    for (const Port& port : unit.ports) ++uses[port.symbol.variable];
    for (Port& port : unit.ports) {
      RenderedSymbol& symbol = port.symbol;
      if (uses[symbol.variable] > 1 && !symbol.component.empty()) symbol.name = symbol.component + "_" + symbol.name;
    }
  }

  const Specification* specification_;
  std::map<VectorKey, std::size_t> sizes_;
};

}  // namespace

bool Member::bears_on_others() const {
  const auto* pattern = std::get_if<Pattern>(&requirement->meaning);
  return requirement->is_assumption && !std::holds_alternative<Prose>(requirement->meaning) &&
         (pattern == nullptr || !pattern->probability);
}

std::vector<Expr> fields_of(const Requirement& requirement) {
  if (const auto* formula = std::get_if<Formula>(&requirement.meaning)) return {formula->body};
  const auto* pattern = std::get_if<Pattern>(&requirement.meaning);
  if (pattern == nullptr) return {};
  std::vector<Expr> fields{pattern->mode, pattern->trigger, pattern->stop, pattern->response};
  std::erase(fields, Expr{});
  return fields;
}

std::vector<Unit> make_units(const Specification& specification, std::span<const std::size_t> selection,
                             const RenderOptions& options) {
  static const NameRules file_names{.max_length = 40, .ignores_case = true};
  Names names(file_names);
  std::vector<Unit> units;
  std::map<Owner, std::pair<std::size_t, std::size_t>> places;  // A unit, and a group in it.
  const std::vector<bool> is_chosen = choose_with_assumptions(specification, selection);
  for (std::size_t index = 0; index < is_chosen.size(); ++index) {
    if (!is_chosen[index]) continue;
    const Requirement& requirement = specification.requirements[index];
    const auto [place, is_new] = places.try_emplace(owner_of(requirement));
    if (is_new && (units.empty() || !options.merge)) {
      const bool is_named = !options.merge && !requirement.component.empty();
      units.push_back({.name = names.claim(is_named ? requirement.component : options.merged_name)});
    }
    if (is_new) place->second = {units.size() - 1, units.back().group_count++};
    units[place->second.first].members.push_back(make_member(specification, index, place->second.second));
  }

  const PortFinder finder(specification);
  for (Unit& unit : units) {
    std::ranges::stable_partition(unit.members, [](const Member& member) { return member.requirement->is_assumption; });
    finder.add_ports(unit);
  }
  return units;
}

PortNames::PortNames(const Specification& specification, const Unit& unit, Names& names)
    : specification_(&specification), unit_(&unit) {
  symbols_.reserve(unit.ports.size());
  std::vector<std::size_t> to_map;
  for (const Port& port : unit.ports) {
    if (port.symbol.name == port.symbol.variable && names.is_available(port.symbol.name)) {
      names.claim(port.symbol.name);
    } else {
      to_map.push_back(symbols_.size());
    }
    symbols_.push_back(port.symbol);
  }
  for (const std::size_t port : to_map) symbols_[port].name = names.claim(symbols_[port].name);
}

std::string PortNames::text(Expr variable, std::string_view brackets, std::size_t first) const {
  const std::string& name = symbols_[unit_->port_of.at(variable.index)].name;
  const std::size_t element = declaration_of(*specification_, variable).element;
  return element == 0 ? name : fmt::format("{}{}{}{}", name, brackets[0], element - 1 + first, brackets[1]);
}

std::vector<RenderedSymbol> PortNames::symbols_of(std::span<const Expr> variables) const {
  std::vector<std::size_t> ports(variables.size());
  std::ranges::transform(variables, ports.begin(), [&](Expr variable) { return unit_->port_of.at(variable.index); });
  std::ranges::sort(ports);
  ports.erase(std::unique(ports.begin(), ports.end()), ports.end());
  std::vector<RenderedSymbol> symbols(ports.size());
  std::ranges::transform(ports, symbols.begin(), [&](std::size_t port) { return symbols_[port]; });
  return symbols;
}

}  // namespace warrant::rendering
