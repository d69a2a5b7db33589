#pragma once
#include <span>
#include <vector>

#include "engine/code.hpp"
#include "engine/reduce.hpp"

// The form in which a step is ordered and tuned: instructions on values, which have no slots yet.

namespace warrant::engine {

enum class Role : std::uint8_t {
  invariant,  ///< Known before the first step. A state that keeps its value is one.
  state,
  fed,  ///< An input or the end of a delay line: written before each step.
  computed,
};

struct Value {
  Role role = Role::computed;
  bool is_boolean = false;
  Code code = Code::copy;
  Op function = Op::constant;
  std::array<Index, 3> sources{};
  Index next = no_index;  ///< Of a state. It is never itself a state.
  Index uses = 0;         ///< By instructions, as a next value and as a result. A value without any is dead.

  [[nodiscard]] std::span<const Index> operands() const {
    return {sources.data(), role == Role::computed ? arity(code) : 0};
  }
};

struct Dataflow {
  std::vector<Value> values;   ///< The nodes of the graph under their own indices, and then copies.
  std::vector<Index> states;   ///< Those with Role::state.
  std::vector<Index> results;  ///< What is read after a step: the outputs, then the input of each delay line.

  /// A new value, of one use, that is equal to `source`.
  Index add_copy(Index source) {
    values.push_back({.is_boolean = values[source].is_boolean, .sources = {source}, .uses = 1});
    return static_cast<Index>(values.size() - 1);
  }
};

/// What becomes a Segment.
struct Stage {
  std::vector<Index> body;
  bool is_guarded = false;
  std::vector<Index> watched;
  std::vector<Index> cares;   ///< For each watched value, its Update::care.
  std::vector<Index> states;  ///< Those that it commits. No later stage reads them.
};

/// Adds a few constants to the graph. With `hoist_states`, states that keep their value are invariants.
[[nodiscard]] Dataflow select_instructions(Reduced& reduced, bool hoist_states);

/// For each value, the group of discrete logic that it belongs to, or no_index. Such a group changes only when a
/// comparison does, and is large enough to repay being guarded.
[[nodiscard]] std::vector<Index> find_discrete_groups(const Dataflow& flow);

/// Orders the live values depth first, each group as a guarded stage. The other stages have at most `stage_size`
/// instructions, and one of them, perhaps empty, follows each guarded stage.
[[nodiscard]] std::vector<Stage> schedule(Dataflow& flow, std::span<const Index> groups, std::size_t stage_size);

/// Finds, for each watched value of a guarded stage, a state without which it has no effect: a machine's guard
/// matters only in the state that it leaves.
void find_cares(const Dataflow& flow, Stage& stage);

/// Tunes each stage for an interpreter: fuses pairs, and brings instructions of one code together.
void batch(Dataflow& flow, std::span<Stage> stages);

struct Allocation {
  StepCode code;
  std::vector<Index> slots;  ///< Of each value, or no_index.
};

[[nodiscard]] Allocation allocate_slots(Dataflow& flow, std::span<Stage> stages);

}  // namespace warrant::engine
