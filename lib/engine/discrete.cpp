#include <algorithm>
#include <numeric>

#include "engine/dataflow.hpp"

// State machines, latches and observers are most of the instructions of a typical model, yet their values change in
// few steps. This file guesses which instructions those are. A wrong guess costs time and never changes a result.

namespace warrant::engine {
namespace {

constexpr Index max_group_size = 1024;

bool only_routes(Code code) {
  return code == Code::copy || code == Code::select || code == Code::bit_and || code == Code::and_not;
}

/// Whether each value is a number that is expected to change in most steps. A state is not if all it does is to keep
/// its value or take one that depends on Booleans alone.
std::vector<bool> find_continuous_values(const Dataflow& flow) {
  constexpr Index steady = no_index;
  constexpr Index varying = no_index - 1;
  std::vector<Index> origins(flow.values.size(), steady);  // Or the one state that the value passes on.
  for (Index index = 0; index < flow.values.size(); ++index) {
    const Value& value = flow.values[index];
    if (value.is_boolean) continue;
    Index& origin = origins[index];
    if (value.role == Role::state) origin = index;
    if (value.role == Role::fed) origin = varying;
    for (const Index operand : value.operands()) {
      const Index other = origins[operand];
      if (other != steady) origin = only_routes(value.code) && (origin == steady || origin == other) ? other : varying;
    }
  }

  std::vector<bool> continuous(flow.values.size());
  for (Index index = 0; index < flow.values.size(); ++index) {
    const Value& value = flow.values[index];
    if (value.is_boolean) continue;
    continuous[index] = value.role == Role::fed ||
                        (value.role == Role::state && origins[value.next] != steady && origins[value.next] != index) ||
                        std::ranges::any_of(value.operands(), [&](Index operand) { return continuous[operand]; });
  }
  return continuous;
}

/// Disjoint sets that refuse to grow past max_group_size.
class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count), sizes_(count, 1) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  Index find(Index member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(Index a, Index b) {
    a = find(a);
    b = find(b);
    if (a == b || sizes_[a] + sizes_[b] > max_group_size) return;
    if (sizes_[a] < sizes_[b]) std::swap(a, b);
    parents_[b] = a;
    sizes_[a] += sizes_[b];
  }

 private:
  std::vector<Index> parents_;
  std::vector<Index> sizes_;
};

/// Watching a value costs about as much as two instructions, and the branch as four.
void dissolve_small_groups(const Dataflow& flow, std::vector<Index>& groups) {
  std::vector<int> savings(groups.size(), -4);
  std::vector<std::pair<Index, Index>> watches;
  for (Index index = 0; index < groups.size(); ++index) {
    const Index group = groups[index];
    if (group == no_index) continue;
    ++savings[group];
    for (const Index operand : flow.values[index].operands()) {
      if (groups[operand] != group && flow.values[operand].role != Role::invariant)
        watches.emplace_back(group, operand);
    }
  }
  std::ranges::sort(watches);
  watches.erase(std::ranges::unique(watches).begin(), watches.end());
  for (const auto& [group, operand] : watches) savings[group] -= 3;
  for (Index index = 0; index < groups.size(); ++index) {
    Index& group = groups[index];
    if (group != no_index && (savings[group] <= 0 || flow.values[index].role != Role::computed)) group = no_index;
  }
}

}  // namespace

std::vector<Index> find_discrete_groups(const Dataflow& flow) {
  const std::vector<bool> continuous = find_continuous_values(flow);
  const auto is_logic = [&](const Value& value) {
    return value.role == Role::computed && value.uses != 0 &&
           std::ranges::none_of(value.operands(), [&](Index operand) { return continuous[operand]; });
  };
  std::vector<bool> discrete(flow.values.size());
  for (Index index = 0; index < discrete.size(); ++index) {
    const Value& value = flow.values[index];
    discrete[index] =
        value.role == Role::state ? !continuous[index] && is_logic(flow.values[value.next]) : is_logic(value);
  }

  Groups sets(discrete.size());
  for (const Index state : flow.states) {
    if (discrete[state]) sets.join(state, flow.values[state].next);
  }
  for (Index index = 0; index < discrete.size(); ++index) {
    for (const Index operand : flow.values[index].operands()) {
      if (discrete[index] && discrete[operand]) sets.join(index, operand);
    }
  }

  std::vector<Index> groups(discrete.size(), no_index);
  for (Index index = 0; index < discrete.size(); ++index) {
    if (discrete[index]) groups[index] = sets.find(index);
  }
  dissolve_small_groups(flow, groups);
  return groups;
}

}  // namespace warrant::engine
