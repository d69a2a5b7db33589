#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "engine/executor.hpp"
#include "engine/float_environment.hpp"
#include "engine/kernels.hpp"

namespace warrant {
namespace engine {
namespace {

constexpr std::size_t max_compiled_lanes = 16;

/// One way to run a program, with its costs in nanoseconds.
struct Plan {
  Backend backend;
  std::size_t lanes;
  bool optimise = false;
  double start_cost = 0;
  double step_cost = 0;  ///< For a whole block.
};

std::size_t lanes_to_compile(const ProgramOptions& options, InstructionSet instructions, double size) {
  if (options.lanes != 0) return options.lanes;
  std::size_t lanes = lanes_in_register(instructions);
  if (size < 250) lanes *= 2;  // A short step is one chain of latencies, and has registers to spare.
  return std::min(lanes, std::bit_ceil(std::clamp<std::size_t>(options.runs, 1, max_compiled_lanes)));
}

/// The ways that `options` allow, the quickest first. docs/engine.md states this cost model.
std::vector<Plan> rank_plans(const Dataflow& flow, const ProgramOptions& options, InstructionSet instructions) {
  const auto size = static_cast<double>(std::ranges::count_if(
      flow.values, [](const Value& value) { return value.role == Role::computed && value.uses != 0; }));
  const std::size_t lanes = lanes_to_compile(options, instructions, size);
  const double vectors = std::max(1.0, static_cast<double>(lanes) / 4);
  std::vector<Plan> plans = {
      {Backend::scalar, 1, false, 0, 5 + 0.8 * size},
      {Backend::vector, interpreter_lanes, false, 0, 10 + 1.7 * size},
      {Backend::compiled, lanes, false, 25e6 + 10e3 * size * vectors, 2 + 0.15 * size * vectors},
      {Backend::compiled, lanes, true, 25e6 + 80e3 * size * vectors, 2 + 0.11 * size * vectors},
  };
  if (options.backend != Backend::automatic) {
    std::erase_if(plans, [&](const Plan& plan) { return plan.backend != options.backend; });
  }
  std::ranges::stable_sort(plans, {}, [&](const Plan& plan) {
    const double blocks = std::ceil(static_cast<double>(options.runs) / static_cast<double>(plan.lanes));
    return plan.start_cost + plan.step_cost * blocks * static_cast<double>(options.steps);
  });
  return plans;
}

Plan choose_plan(const Reduced& reduced, const Dataflow& flow, const ProgramOptions& options,
                 InstructionSet instructions) {
  if (options.lanes > max_compiled_lanes || std::popcount(options.lanes) > 1) {
    fail("invalid-lanes", fmt::format("a compiled block has 1, 2, 4, 8 or 16 lanes, not {}", options.lanes));
  }
  std::size_t delayed = 0;
  for (const System::DelayLine& line : reduced.system.delay_lines)
    delayed += std::min(line.capacity, max_delayed_values + 1);
  for (const Plan& plan : rank_plans(flow, options, instructions)) {
    if (delayed * plan.lanes > max_delayed_values) continue;
    if (plan.backend != Backend::compiled || options.backend == Backend::compiled || can_compile()) return plan;
  }
  fail("delay-too-long", fmt::format("the delay lines would hold more than {} values", max_delayed_values), {},
       "use shorter delays or a longer step");
}

/// An interpreter gains from long runs of one code, but a block of lanes must also stay in the cache. Compiled code
/// wants each state written soon after it is computed.
std::size_t stage_size(Backend backend) {
  if (backend == Backend::scalar) return 1024;
  return backend == Backend::vector ? 128 : 8;
}

}  // namespace
}  // namespace engine

std::string_view name_of(Backend backend) {
  constexpr std::array names{"automatic", "scalar", "vector", "compiled"};
  return names.at(static_cast<std::size_t>(backend));
}

Result<Program> Program::build(const System& system, std::span<const Expr> outputs, const ProgramOptions& options) {
  using namespace engine;
  return attempt<Program>([&] {
    const DefaultFloatEnvironment environment;
    const InstructionSet instructions = resolve(options.instructions);
    Reduced reduced = reduce(system, outputs, !options.settable_states);
    Dataflow flow = select_instructions(reduced, !options.settable_states);
    const Plan plan = choose_plan(reduced, flow, options, instructions);
    std::vector<Stage> stages = schedule(flow, find_discrete_groups(flow), stage_size(plan.backend));
    if (plan.backend != Backend::compiled) batch(flow, stages);
    Allocation allocation = allocate_slots(flow, stages);
    Layout layout = lay_out(reduced, flow, allocation);
    auto executor = plan.backend == Backend::compiled
                        ? make_compiled(std::move(allocation.code), layout, {plan.lanes, instructions, plan.optimise})
                        : make_interpreter(allocation.code, plan.lanes, instructions);
    Program program;
    program.implementation_ = std::make_shared<Implementation>(
        Implementation{plan.backend, plan.lanes, std::move(layout), std::move(executor)});
    return program;
  });
}

Backend Program::backend() const { return implementation_->backend; }

std::size_t Program::lanes() const { return implementation_->lanes; }

bool Program::keeps_state(std::size_t state) const {
  const auto& [port, constant] = implementation_->layout.original_states[state];
  return constant || port.slot != engine::no_index;
}

}  // namespace warrant
