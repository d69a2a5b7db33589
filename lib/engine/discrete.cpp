#include <algorithm>
#include <numeric>
#include <set>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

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

/// What a value is computed from; for a state, in the step before.
std::span<const Index> sources_of(const Value& value) {
  return value.role == Role::state ? std::span(&value.next, 1) : value.operands();
}

/// The strongly connected components of the discrete values, each after those that it reads.
std::vector<std::vector<Index>> find_components(const Dataflow& flow, const std::vector<bool>& discrete) {
  std::vector<std::pair<Index, Index>> edges;
  for (Index index = 0; index < discrete.size(); ++index) {
    for (const Index source : sources_of(flow.values[index])) {
      if (discrete[index] && discrete[source]) edges.emplace_back(index, source);
    }
  }
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, edges.begin(), edges.end(),
                                                   discrete.size());
  std::vector<Index> numbers(discrete.size());
  const auto number_map = boost::make_iterator_property_map(numbers.begin(), get(boost::vertex_index, graph));
  std::vector<std::vector<Index>> components(boost::strong_components(graph, number_map));
  for (Index index = 0; index < discrete.size(); ++index) {
    if (discrete[index]) components[numbers[index]].push_back(index);
  }
  std::erase_if(components, [](const auto& members) { return members.empty(); });
  return components;
}

/// A cycle through several states is a machine, and starts a group. The group takes in the logic that only it reads,
/// and then what can be computed from it without watching anything more. The rest is grouped by connection.
class Grouper {
 public:
  Grouper(const Dataflow& flow, const std::vector<bool>& discrete)
      : flow_(flow),
        discrete_(discrete),
        components_(find_components(flow, discrete)),
        groups_(discrete.size(), no_index),
        sizes_(discrete.size()) {}

  std::vector<Index> run() && {
    const auto is_state = [&](Index index) { return flow_.values[index].role == Role::state; };
    for (const auto& members : components_) {
      if (std::ranges::count_if(members, is_state) >= 2) join(members, members.front());
    }
    take_in_sources();
    for (const auto& members : components_) {
      if (groups_[members.front()] == no_index) take_in_reader(members);
    }
    group_the_rest();
    return std::move(groups_);
  }

 private:
  void join(std::span<const Index> members, Index group) {
    if (sizes_[group] + members.size() > max_group_size) return;
    sizes_[group] += static_cast<Index>(members.size());
    for (const Index member : members) {
      groups_[member] = group;
      for (const Index source : sources_of(flow_.values[member])) read_by_.emplace(group, source);
    }
  }

  void take_in_sources() {
    constexpr Index several = no_index - 1;
    std::vector<Index> readers(groups_.size(), no_index);
    const auto add_reader = [](Index& reader, Index group) {
      reader = reader == no_index || reader == group ? group : several;
    };
    for (Index index = 0; index < groups_.size(); ++index) {
      if (discrete_[index] || flow_.values[index].uses == 0) continue;
      for (const Index source : sources_of(flow_.values[index])) readers[source] = several;
    }
    for (std::size_t i = components_.size(); i-- > 0;) {
      const std::vector<Index>& members = components_[i];
      Index reader = no_index;
      for (const Index member : members) {
        if (readers[member] != no_index) add_reader(reader, readers[member]);
        if (!flow_.values[member].is_boolean) reader = several;
      }
      if (groups_[members.front()] == no_index && reader < several) join(members, reader);
      const Index group = std::min(groups_[members.front()], several);
      for (const Index member : members) {
        for (const Index source : sources_of(flow_.values[member])) add_reader(readers[source], group);
      }
    }
  }

  void take_in_reader(std::span<const Index> members) {
    Index group = no_index;
    std::vector<Index> outside;
    for (const Index member : members) {
      for (const Index source : sources_of(flow_.values[member])) {
        if (flow_.values[source].role == Role::invariant || std::ranges::binary_search(members, source)) continue;
        outside.push_back(source);
        group = std::min(group, groups_[source]);
      }
    }
    const auto is_at_hand = [&](Index source) {
      return groups_[source] == group || read_by_.contains({group, source});
    };
    if (group != no_index && std::ranges::all_of(outside, is_at_hand)) join(members, group);
  }

  void group_the_rest() {
    const auto is_left = [&](Index index) { return discrete_[index] && groups_[index] == no_index; };
    std::vector<Index> parents(groups_.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root_of = [&](Index member) {
      for (; parents[member] != member; member = parents[member]) parents[member] = parents[parents[member]];
      return member;
    };
    std::vector<Index> sizes(groups_.size(), 1);
    for (Index index = 0; index < groups_.size(); ++index) {
      for (const Index source : sources_of(flow_.values[index])) {
        if (!is_left(index) || !is_left(source)) continue;
        const Index a = root_of(index);
        const Index b = root_of(source);
        if (a == b || sizes[a] + sizes[b] > max_group_size) continue;
        parents[a] = b;
        sizes[b] += sizes[a];
      }
    }
    for (Index index = 0; index < groups_.size(); ++index) {
      if (is_left(index)) groups_[index] = root_of(index);
    }
  }

  const Dataflow& flow_;
  const std::vector<bool>& discrete_;
  std::vector<std::vector<Index>> components_;
  std::vector<Index> groups_;  ///< A group has the number of one of its members.
  std::vector<Index> sizes_;
  std::set<std::pair<Index, Index>> read_by_;  ///< Each group with each value that it reads.
};

/// Watching a value costs as much as three instructions at most, and the branch as four.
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

  std::vector<Index> groups = Grouper(flow, discrete).run();
  dissolve_small_groups(flow, groups);
  return groups;
}

}  // namespace warrant::engine
