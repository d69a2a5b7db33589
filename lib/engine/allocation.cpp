#include <algorithm>

#include "engine/dataflow.hpp"

namespace warrant::engine {
namespace {

class SlotAllocator {
 public:
  SlotAllocator(Dataflow& flow, std::span<Stage> stages) : flow_(flow), stages_(stages) {}

  Allocation run() && {
    measure_lifetimes();
    slots_.assign(flow_.values.size(), no_index);
    for (const Index state : flow_.states) keep(state);
    update_states();
    measure_lifetimes();
    for (Index index = 0; index < flow_.values.size(); ++index) {
      if (must_last(index)) keep(index);
    }
    for (const Index result : flow_.results) keep(result);
    code_.segments.resize(stages_.size());
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      if (!stages_[i].is_guarded) continue;
      code_.segments[i].unsettled = code_.slots++;
      auto care = stages_[i].cares.begin();
      for (const Index value : stages_[i].watched) {
        const Index state = *care++;
        code_.segments[i].watches.push_back(
            {code_.slots++, value, state == no_index ? no_index : slots_[state], flow_.values[value].is_boolean});
      }
    }
    code_.lasting_slots = code_.slots;
    for (Index stage = 0; stage < stages_.size(); ++stage) fill_segment(stage);
    std::erase_if(code_.segments, [](const Segment& segment) { return segment.body.empty(); });
    return {std::move(code_), std::move(slots_)};
  }

 private:
  struct Place {
    Index stage = 0;
    Index position = 0;

    friend auto operator<=>(Place, Place) = default;
  };

  struct Lifetime {
    Place written;
    Place last_read;
  };

  void measure_lifetimes() {
    lifetimes_.assign(flow_.values.size(), {});
    for (Index stage = 0; stage < stages_.size(); ++stage) {
      Place place{stage, 0};
      for (const Index index : stages_[stage].body) {
        lifetimes_[index].written = place;
        for (const Index operand : flow_.values[index].operands()) lifetimes_[operand].last_read = place;
        ++place.position;
      }
      for (const Index state : stages_[stage].states) lifetimes_[flow_.values[state].next].last_read = place;
    }
  }

  void keep(Index value) {
    if (slots_[value] == no_index) slots_[value] = code_.slots++;
  }

  /// A next value goes straight to its state's slot if the present one is no longer needed, and else by a later copy.
  void update_states() {
    std::vector<bool> is_committed(flow_.values.size());
    for (const Stage& stage : stages_) {
      for (const Index state : stage.states) is_committed[state] = true;
    }
    for (const Index state : flow_.states) {
      if (is_committed[state]) continue;
      const Index next = flow_.values[state].next;
      const Place written = lifetimes_[next].written;
      const Place last_read = lifetimes_[state].last_read;
      if (flow_.values[next].role == Role::computed && slots_[next] == no_index && last_read <= written) {
        slots_[next] = slots_[state];
        continue;
      }
      const Index stage = std::max(written, last_read).stage;
      stages_[stages_[stage].is_guarded ? stage + 1 : stage].body.push_back(flow_.add_copy(next));
      slots_.push_back(slots_[state]);
    }
  }

  [[nodiscard]] bool must_last(Index index) const {
    if (flow_.values[index].role != Role::computed) return flow_.values[index].uses != 0;
    const auto [written, last_read] = lifetimes_[index];
    return stages_[written.stage].is_guarded && last_read.stage > written.stage;
  }

  Index take_temporary() {
    if (free_.empty()) return code_.slots++;
    const Index slot = free_.back();
    free_.pop_back();
    return slot;
  }

  /// The slot of a value, which is free for others if this is its last reader.
  Index read(Index value, Place place) {
    if (slots_[value] >= code_.lasting_slots && lifetimes_[value].last_read == place) {
      free_.push_back(slots_[value]);
      lifetimes_[value].last_read.stage = no_index;
    }
    return slots_[value];
  }

  void fill_segment(Index stage) {
    Segment& segment = code_.segments[stage];
    for (Update& watch : segment.watches) watch.source = slots_[watch.source];
    Place place{stage, 0};
    for (const Index index : stages_[stage].body) {
      const Value& value = flow_.values[index];
      Instruction& instruction = segment.body.emplace_back(Instruction{value.code, value.function});
      for (std::size_t i = 0; i < arity(value.code); ++i) instruction.operands[i] = read(value.sources[i], place);
      if (slots_[index] == no_index) slots_[index] = take_temporary();
      instruction.result = slots_[index];
      ++place.position;
    }
    for (const Index state : stages_[stage].states) {
      segment.commits.push_back({slots_[state], read(flow_.values[state].next, place)});
    }
  }

  Dataflow& flow_;
  std::span<Stage> stages_;
  std::vector<Lifetime> lifetimes_;
  std::vector<Index> slots_;
  std::vector<Index> free_;
  StepCode code_;
};

}  // namespace

Allocation allocate_slots(Dataflow& flow, std::span<Stage> stages) { return SlotAllocator(flow, stages).run(); }

}  // namespace warrant::engine
