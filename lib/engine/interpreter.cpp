#include "engine/executor.hpp"
#include "engine/kernels.hpp"

namespace warrant::engine {
namespace {

/// Dispatches once for each run of instructions that have the same code.
class Interpreter final : public Executor {
 public:
  Interpreter(const StepCode& code, Index lanes, const StepKernels& kernels) : lanes_(lanes), kernels_(kernels) {
    offsets_.reserve(code.instruction_count());  // Runs point into it.
    for (const Segment& segment : code.segments) {
      if (parts_.empty() || segment.is_guarded() || parts_.back().unsettled != no_index) parts_.emplace_back();
      Part& part = parts_.back();
      for (const Instruction& instruction : segment.body) append(part.runs, instruction);
      if (!segment.is_guarded()) continue;
      part.unsettled = segment.unsettled * lanes;
      part.watches = as_offsets(segment.watches);
      part.commits = as_offsets(segment.commits);
    }
  }

  [[nodiscard]] Stepper stepper_for(const double*) const override { return {take_steps, this}; }

 private:
  struct Run {
    StepKernels::Run kernel;
    const Offsets* begin;
    const Offsets* end;
  };

  struct Part {
    std::vector<Run> runs;
    Index unsettled = no_index;
    std::vector<Update> watches;
    std::vector<Update> commits;
  };

  void append(std::vector<Run>& runs, const Instruction& instruction) {
    const auto [a, b, c] = instruction.operands;
    const Index last = instruction.code == Code::call ? static_cast<Index>(instruction.function) : c * lanes_;
    const Offsets& offsets = offsets_.emplace_back(Offsets{a * lanes_, b * lanes_, last, instruction.result * lanes_});
    const StepKernels::Run kernel = kernels_.runs[static_cast<std::size_t>(instruction.code)];
    if (runs.empty() || runs.back().kernel != kernel) runs.push_back({kernel, &offsets, &offsets});
    ++runs.back().end;
  }

  [[nodiscard]] std::vector<Update> as_offsets(std::vector<Update> updates) const {
    for (Update& update : updates) {
      update = {update.target * lanes_, update.source * lanes_,
                update.care == no_index ? no_index : update.care * lanes_};
    }
    return updates;
  }

  bool update(double* slots, const std::vector<Update>& updates) const {
    return kernels_.update(slots, updates.data(), updates.data() + updates.size());
  }

  static void take_steps(const void* context, double* slots, std::size_t steps) {
    const auto& self = *static_cast<const Interpreter*>(context);
    for (; steps != 0; --steps) {
      for (const Part& part : self.parts_) {
        const bool is_guarded = part.unsettled != no_index;
        if (is_guarded && !self.update(slots, part.watches) && slots[part.unsettled] == 0) continue;
        for (const Run& run : part.runs) run.kernel(slots, run.begin, run.end);
        if (is_guarded) slots[part.unsettled] = self.update(slots, part.commits) ? 1 : 0;
      }
    }
  }

  Index lanes_;
  const StepKernels& kernels_;
  std::vector<Offsets> offsets_;
  std::vector<Part> parts_;
};

}  // namespace

std::unique_ptr<Executor> make_interpreter(const StepCode& code, std::size_t lanes, InstructionSet instructions) {
  const Kernels& kernels = kernels_for(instructions);
  return std::make_unique<Interpreter>(code, static_cast<Index>(lanes), lanes == 1 ? kernels.one_lane : kernels.block);
}

}  // namespace warrant::engine
