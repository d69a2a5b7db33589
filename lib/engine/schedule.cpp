#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "engine/dataflow.hpp"

namespace warrant::engine {
namespace {

/// A depth-first walk in which a group counts as one vertex. A member that the group's own operands need, by way of
/// other values, is met while the group is waiting for them, and becomes an ordinary instruction.
class Scheduler {
 public:
  Scheduler(Dataflow& flow, std::span<const Index> groups, std::size_t stage_size)
      : flow_(flow), group_of_(groups), stage_size_(stage_size), progress_(flow.values.size()) {
    for (Index index = 0; index < group_of_.size(); ++index) {
      if (group_of_[index] != no_index) groups_[group_of_[index]].members.push_back(index);
      progress_[index] = {.is_done = flow.values[index].role != Role::computed, .uses_left = flow.values[index].uses};
    }
    for (const Index state : flow.states) {
      const Index group = group_of_[flow.values[state].next];
      if (group != no_index) groups_[group].states.push_back(state);
    }
  }

  std::vector<Stage> run() && {
    visit_groups_by_depth();
    std::vector<Index> roots = flow_.results;
    for (const Index state : flow_.states) roots.push_back(flow_.values[state].next);
    std::ranges::sort(roots);
    for (const Index root : roots) visit(root);
    return std::move(stages_);
  }

 private:
  struct Group {
    std::vector<Index> members;
    std::vector<Index> states;  ///< Those whose next value is a member.
    bool is_opened = false;
  };

  struct Progress {
    bool is_done = false;
    Index uses_left = 0;
    Index stand_in = no_index;  ///< For a state that is committed: the copy of its present value.
    Index known_to = no_index;  ///< The last guarded stage that computes, commits or watches the value.
  };

  struct Task {
    Index value;
    Group* group = nullptr;
  };

  /// Takes the groups that wait for no other, then those that wait only for these, and so on, each time with all their
  /// operands first. That leaves few and long stages between them.
  void visit_groups_by_depth() {
    std::vector<Index> depths(group_of_.size());  // How many groups a value waits for, one after another.
    std::vector<Index> group_depths(group_of_.size());
    std::map<Index, std::vector<Index>> by_depth;
    for (Index index = 0; index < depths.size(); ++index) {
      const Index group = group_of_[index];
      for (const Index operand : flow_.values[index].operands()) {
        const Index other = group_of_[operand];
        depths[index] =
            std::max(depths[index], other == no_index || other == group ? depths[operand] : group_depths[other] + 1);
      }
      if (group != no_index) group_depths[group] = std::max(group_depths[group], depths[index]);
    }
    for (Index index = 0; index < depths.size(); ++index) {
      if (group_of_[index] != no_index) by_depth[group_depths[group_of_[index]]].push_back(index);
    }
    for (const auto& [depth, members] : by_depth) {
      for (const Index member : members) {
        // A copy, since a visit adds values. Those are done, and belong to no group.
        const Value value = flow_.values[member];
        for (const Index operand : value.operands()) {
          if (!progress_[operand].is_done && group_of_[operand] == no_index) visit(operand);
        }
      }
      for (const Index member : members) visit(member);
    }
  }

  void visit(Index root) {
    pending_.push_back({root});
    while (!pending_.empty()) {
      const auto [value, waiting_group] = pending_.back();
      const std::size_t size = pending_.size();
      if (waiting_group != nullptr) {
        emit_guarded(*waiting_group);
      } else if (!progress_[value].is_done) {
        if (!open_group_of(value)) request_operands(value, no_index);
        if (pending_.size() != size) continue;
        if (stages_.back().body.size() >= stage_size_) stages_.emplace_back();
        emit(value);
      }
      pending_.pop_back();
    }
  }

  bool open_group_of(Index value) {
    const Index number = group_of_[value];
    if (number == no_index) return false;
    Group& group = groups_[number];
    if (std::exchange(group.is_opened, true)) return false;
    pending_.push_back({value, &group});
    for (std::size_t i = group.members.size(); i-- > 0;) request_operands(group.members[i], number);
    return true;
  }

  void request_operands(Index value, Index except_in_group) {
    const auto operands = flow_.values[value].operands();
    for (std::size_t i = operands.size(); i-- > 0;) {
      const Index operand = operands[i];
      if (progress_[operand].is_done || (except_in_group != no_index && group_of_[operand] == except_in_group))
        continue;
      pending_.push_back({operand});
    }
  }

  void emit(Index index) {
    Value& value = flow_.values[index];
    for (Index& operand : std::span(value.sources).first(arity(value.code))) {
      --progress_[operand].uses_left;
      if (progress_[operand].stand_in == no_index) continue;
      operand = progress_[operand].stand_in;
      ++flow_.values[operand].uses;
    }
    progress_[index].is_done = true;
    stages_.back().body.push_back(index);
  }

  void emit_guarded(const Group& group) {
    const auto number = static_cast<Index>(stages_.size());
    Stage& stage = stages_.emplace_back(Stage{.is_guarded = true});
    for (const Index member : group.members) {
      if (progress_[member].is_done) continue;
      emit(member);
      progress_[member].known_to = number;
    }
    for (const Index state : group.states) {
      if (progress_[flow_.values[state].next].known_to != number) continue;
      stage.states.push_back(state);
      progress_[state].known_to = number;
      if (progress_[state].uses_left == 0) continue;
      progress_[state].stand_in = stage.body.emplace_back(flow_.add_copy(state));
      progress_.push_back({.is_done = true, .known_to = number});
    }
    for (const Index member : stage.body) {
      for (const Index operand : flow_.values[member].operands()) {
        if (flow_.values[operand].role == Role::invariant) continue;
        if (std::exchange(progress_[operand].known_to, number) != number) stage.watched.push_back(operand);
      }
    }
    stages_.emplace_back();
  }

  Dataflow& flow_;
  std::span<const Index> group_of_;
  std::size_t stage_size_;
  std::unordered_map<Index, Group> groups_;
  std::vector<Progress> progress_;
  std::vector<Task> pending_;
  std::vector<Stage> stages_{1};
};

}  // namespace

std::vector<Stage> schedule(Dataflow& flow, std::span<const Index> groups, std::size_t stage_size) {
  std::vector<Stage> stages = Scheduler(flow, groups, stage_size).run();
  for (Stage& stage : stages) {
    if (stage.is_guarded) find_cares(flow, stage);
  }
  return stages;
}

}  // namespace warrant::engine
