#include "analysis/groups.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/logic/definitions.hpp>
#include <warrant/support/text.hpp>

namespace warrant::analysis {
namespace {

using Role = Declaration::Role;

/// Empty if the requirement takes part.
std::string reason_to_skip(const Requirement& requirement) {
  return is_probabilistic(requirement) ? "it is probabilistic" : why_not_formal(requirement);
}

class Grouper {
 public:
  Grouper(const Specification& specification, Diagnostics& diagnostics)
      : specification_(&specification), diagnostics_(&diagnostics), finder_(specification) {}

  /// Why a group cannot be analysed if two of its variables are one signal of a trace, and else empty.
  std::string find_shared_column(const Group& group) {
    std::map<std::string_view, std::size_t> readers;
    for (const auto* indices : {&group.guarantees, &group.assumptions}) {
      for (const std::size_t index : *indices) {
        for (const std::size_t variable : variables_read(index)) {
          const std::string& column = column_of(*specification_, specification_->declarations[variable]);
          const std::size_t first = readers.try_emplace(column, variable).first->second;
          if (first != variable)
            return fmt::format("'{}' and '{}' are read from one column", name_of(first), name_of(variable));
        }
      }
    }
    return "";
  }

  /// The connected parts of one component.
  std::vector<Group> split(const Group& whole) {
    const std::size_t count = whole.guarantees.size();
    leaders_.resize(count);
    std::iota(leaders_.begin(), leaders_.end(), 0);
    // Through an assumption on an output, any guarantee can change what the inputs of any other may do.
    const bool is_one_part = !outputs_of(whole.assumptions).empty();
    std::map<std::size_t, std::size_t> first_users;
    for (std::size_t i = 0; i < count; ++i) {
      if (is_one_part) unite(0, i);
      for (const std::size_t output : outputs_of({&whole.guarantees[i], 1})) {
        unite(first_users.try_emplace(output, i).first->second, i);
      }
    }
    std::map<std::size_t, Group> by_leader;
    for (std::size_t i = 0; i < count; ++i) by_leader[leader_of(i)].guarantees.push_back(whole.guarantees[i]);
    std::vector<Group> parts;
    parts.reserve(by_leader.size());
    for (auto& [leader, part] : by_leader) {
      part.assumptions = whole.assumptions;
      part.name = name_of(part);
      part.obstacle = whole.obstacle;
      require_roles(part);
      parts.push_back(std::move(part));
    }
    return parts;
  }

  void require_roles(Group& group) {
    for (const auto* indices : {&group.guarantees, &group.assumptions}) {
      for (const std::size_t index : *indices) {
        const Requirement& requirement = specification_->requirements[index];
        for (const std::size_t variable : variables_read(index)) {
          const Declaration& declaration = specification_->declarations[variable];
          if (declaration.role == Role::input || declaration.role == Role::output) continue;
          if (group.obstacle.empty()) group.obstacle = fmt::format("'{}' has no role", name_of(variable));
          if (reported_.insert(variable).second) diagnostics_->push_back(missing_role(requirement, variable));
        }
      }
    }
  }

 private:
  /// The numbers of the signals that a requirement reads, in order.
  std::vector<std::size_t> variables_read(std::size_t requirement) {
    const std::vector<Expr> signals = finder_.signals_of(specification_->requirements[requirement]);
    std::vector<std::size_t> variables(signals.size());
    std::ranges::transform(signals, variables.begin(),
                           [&](Expr signal) { return specification_->graph[signal].reference; });
    std::ranges::sort(variables);
    return variables;
  }

  [[nodiscard]] const std::string& name_of(std::size_t variable) const {
    return specification_->graph.name(specification_->declarations[variable].variable);
  }

  [[nodiscard]] std::string name_of(const Group& group) {
    std::vector<std::string> names;
    for (const std::size_t output : outputs_of(group.guarantees)) names.push_back(name_of(output));
    return names.empty() ? specification_->requirements[group.guarantees.front()].id : join(names);
  }

  [[nodiscard]] Diagnostic missing_role(const Requirement& requirement, std::size_t variable) const {
    const std::string& vector = specification_->declarations[variable].vector;
    return {.code = "no-role",
            .message = fmt::format("{}: it is not declared whether '{}' is an input or an output", requirement.id,
                                   name_of(variable)),
            .where = requirement.where,
            .hint = fmt::format("write 'input {0}' or 'output {0}' in a .fretish file, which may be given beside an "
                                "export, or set its variable type in FRET",
                                vector.empty() ? name_of(variable) : vector)};
  }

  /// Variables with no role count too.
  [[nodiscard]] std::set<std::size_t> outputs_of(std::span<const std::size_t> requirements) {
    std::set<std::size_t> outputs;
    for (const std::size_t index : requirements) {
      for (const std::size_t variable : variables_read(index)) {
        if (specification_->declarations[variable].role != Role::input) outputs.insert(variable);
      }
    }
    return outputs;
  }

  std::size_t leader_of(std::size_t member) {
    while (leaders_[member] != member) member = leaders_[member] = leaders_[leaders_[member]];
    return member;
  }

  void unite(std::size_t a, std::size_t b) {
    const std::size_t first = leader_of(a);
    const std::size_t second = leader_of(b);
    leaders_[std::max(first, second)] = std::min(first, second);
  }

  const Specification* specification_;
  Diagnostics* diagnostics_;
  SignalFinder finder_;
  std::vector<std::size_t> leaders_;
  std::unordered_set<std::size_t> reported_;
};

}  // namespace

std::vector<std::size_t> variables_demanded(const Specification& specification, const Requirement& requirement) {
  const Expr response = expressions_of(requirement).back();
  std::vector<std::size_t> variables;
  walk_definitions({&response, 1}, [&](Expr expr) {
    const Node& node = specification.graph[expr];
    const std::span<const Expr> parts = parts_of(specification, expr);
    if (node.op == Op::variable && parts.empty()) variables.push_back(node.reference);
    return parts.subspan(node.op == Op::implies || node.op == Op::select ? 1 : 0);
  });
  return variables;
}

Grouping group_requirements(const Specification& specification, std::span<const std::size_t> selection,
                            Diagnostics& diagnostics) {
  Grouping grouping;
  std::map<ComponentKey, std::size_t> components;
  for (const std::size_t index : selection) {
    const Requirement& requirement = requirement_at(specification, index);
    if (std::string reason = reason_to_skip(requirement); !reason.empty()) {
      grouping.skipped.push_back({requirement.id, std::move(reason)});
    } else if (!requirement.is_assumption) {
      const auto [entry, is_new] = components.try_emplace(component_of(requirement), components.size());
      if (is_new) grouping.whole.emplace_back();
      grouping.whole[entry->second].guarantees.push_back(index);
    }
  }
  for (std::size_t index = 0; index < specification.requirements.size(); ++index) {
    const Requirement& requirement = specification.requirements[index];
    const auto entry = components.find(component_of(requirement));
    if (!requirement.is_assumption || entry == components.end()) continue;
    Group& whole = grouping.whole[entry->second];
    if (reason_to_skip(requirement).empty()) whole.assumptions.push_back(index);
    if (std::holds_alternative<Mistaken>(requirement.meaning)) {
      whole.obstacle = fmt::format("the assumption {} has a mistake", requirement.id);
    }
  }
  Grouper grouper(specification, diagnostics);
  for (Group& whole : grouping.whole) {
    if (whole.obstacle.empty()) whole.obstacle = grouper.find_shared_column(whole);
    std::ranges::move(grouper.split(whole), std::back_inserter(grouping.connected));
    grouper.require_roles(whole);
  }
  return grouping;
}

}  // namespace warrant::analysis
