#include "render/unit.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include <warrant/logic/definitions.hpp>
#include <warrant/monitor/obligation.hpp>

namespace warrant::rendering {
namespace {

using VectorKey = std::tuple<std::string_view, std::string_view, std::string_view>;

VectorKey vector_key(const Declaration& element) { return {element.project, element.component, element.vector}; }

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
  for (const Expr variable : variables_reached(specification, expressions_of(*member.requirement))) {
    (declaration_of(specification, variable).definition ? member.defined : member.signals).push_back(variable);
  }
  return member;
}

std::vector<bool> choose_with_assumptions(const Specification& specification, std::span<const std::size_t> selection) {
  std::vector<bool> is_chosen(specification.requirements.size());
  std::map<ComponentKey, bool> is_judged;
  for (const std::size_t index : selection) {
    const Requirement& chosen = requirement_at(specification, index);
    is_chosen[index] = true;
    is_judged[component_of(chosen)] |= !chosen.is_assumption;
  }
  for (std::size_t index = 0; index < is_chosen.size(); ++index) {
    const Requirement& candidate = specification.requirements[index];
    if (restricts_each_run(candidate) && is_judged[component_of(candidate)]) is_chosen[index] = true;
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
    const Expr response = expressions_of(requirement).back();
    const bool reads_guards = has_guarded_disjunctions(requirement);
    walk_definitions({&response, 1}, [&](Expr expr) -> std::span<const Expr> {
      const Node& node = specification_->graph[expr];
      if (node.op == Op::logical_and) return node.operands();
      if (node.op == Op::implies) return node.operands().last(1);
      if (const Expr denial = denial_of_guard(specification_->graph, expr); denial && reads_guards) {
        return node.operands().subspan(denial == node.slots[0] ? 1 : 0, 1);
      }
      consequents.push_back(expr);
      return {};
    });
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
      for (const Expr variable : variables_reached(*specification_, consequents_of(*member.requirement))) {
        assign(variable, RenderedSymbol::Role::output);
      }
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

std::vector<Unit> make_units(const Specification& specification, std::span<const std::size_t> selection,
                             const RenderOptions& options) {
  static const NameRules file_names{.max_length = 40, .ignores_case = true};
  Names names(file_names);
  std::vector<Unit> units;
  std::map<ComponentKey, std::pair<std::size_t, std::size_t>> places;  // A unit, and a group in it.
  const std::vector<bool> is_chosen = choose_with_assumptions(specification, selection);
  for (std::size_t index = 0; index < is_chosen.size(); ++index) {
    if (!is_chosen[index]) continue;
    const Requirement& requirement = specification.requirements[index];
    const auto [place, is_new] = places.try_emplace(component_of(requirement));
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
