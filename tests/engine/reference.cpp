#include "reference.hpp"

#include <fmt/core.h>

namespace warrant::test {

const std::vector<double>& awkward_numbers() {
  using Limits = std::numeric_limits<double>;
  static const std::vector<double> numbers = {0.0,
                                              -0.0,
                                              1,
                                              -1,
                                              2,
                                              0.5,
                                              -0.5,
                                              0.7,
                                              -2.5,
                                              63,
                                              1e22,
                                              -1e300,
                                              0x1p53,
                                              710,
                                              Limits::quiet_NaN(),
                                              -Limits::quiet_NaN(),
                                              Limits::infinity(),
                                              -Limits::infinity(),
                                              Limits::denorm_min(),
                                              -1e-310,
                                              Limits::min(),
                                              Limits::max()};
  return numbers;
}

std::vector<ProgramOptions> every_engine() {
  std::vector<ProgramOptions> engines;
  for (const InstructionSet set : supported_instruction_sets()) {
    engines.push_back({.backend = Backend::scalar, .instructions = set});
    engines.push_back({.backend = Backend::vector, .instructions = set});
    if (!can_compile()) continue;
    engines.push_back({.backend = Backend::compiled, .runs = 64, .instructions = set});
    for (const std::size_t lanes : {1, 2, 4, 8, 16}) {
      engines.push_back(
          {.backend = Backend::compiled, .runs = 1'000'000, .steps = 1'000'000, .instructions = set, .lanes = lanes});
    }
  }
  return engines;
}

std::string describe(const ProgramOptions& options) {
  return fmt::format("{}, {}, {} lanes, {} runs", name_of(options.backend), name_of(options.instructions),
                     options.lanes, options.runs);
}

ReferenceRun::ReferenceRun(const System& system, const std::vector<double>& parameters)
    : system_(&system), values_(system.graph.size()), histories_(system.delay_lines.size()) {
  set_parameters(parameters);
  for (const System::State& state : system.states) states.push_back(value(state.initial));
  for (const System::DelayLine& line : system.delay_lines) initial_delayed_.push_back(value(line.initial));
}

void ReferenceRun::set_parameters(const std::vector<double>& parameters) {
  for (std::size_t i = 0; i < parameters.size(); ++i) values_[system_->parameters[i].index] = parameters[i];
  evaluate();
}

void ReferenceRun::evaluate() {
  double* values = values_.data();
  for (std::uint32_t index = 0; index < values_.size(); ++index) {
    const Node& node = system_->graph[Expr{index}];
    const Expr* slots = node.slots.data();
    const auto operand = [&](int i) { return slots[i].index == Expr::none ? 0 : values[slots[i].index]; };
    if (node.op == Op::variable) continue;
    values[index] = node.op == Op::constant ? node.value : compute(node.op, operand(0), operand(1), operand(2));
  }
}

void ReferenceRun::step(const std::vector<double>& inputs) {
  for (std::size_t i = 0; i < inputs.size(); ++i) values_[system_->inputs[i].index] = inputs[i];
  for (std::size_t i = 0; i < states.size(); ++i) values_[system_->states[i].variable.index] = states[i];
  for (std::size_t i = 0; i < histories_.size(); ++i) {
    const System::DelayLine& line = system_->delay_lines[i];
    const auto length = static_cast<std::size_t>(value(line.length));
    const std::vector<double>& history = histories_[i];
    values_[line.variable.index] = length <= history.size() ? history[history.size() - length] : initial_delayed_[i];
  }
  evaluate();
  for (std::size_t i = 0; i < states.size(); ++i) states[i] = value(system_->states[i].next);
  for (std::size_t i = 0; i < histories_.size(); ++i) histories_[i].push_back(value(system_->delay_lines[i].input));
}

double Dice::value(Type type, std::size_t rarity) {
  if (type == Type::boolean) return static_cast<double>(below(2));
  return below(rarity) == 0 ? among(awkward_numbers()) : (static_cast<double>(below(81)) - 40) / 7;
}

Expr Dice::grow(Graph& graph, std::vector<Expr>& numbers, std::vector<Expr>& booleans, bool mostly_logic) {
  const auto between = [&](Op first, Op last) {
    const auto low = static_cast<std::size_t>(first);
    return static_cast<Op>(low + below(static_cast<std::size_t>(last) - low + 1));
  };
  const auto pick = [&](const std::vector<Expr>& pool) {
    return pool[pool.size() - 1 - below(below(2) == 0 ? std::min<std::size_t>(pool.size(), 3) : pool.size())];
  };
  Op op = below(2) == 0 ? between(Op::logical_not, Op::flip_bit) : between(Op::select, Op::maximum);
  if (mostly_logic && below(8) != 0) op = below(5) == 0 ? Op::select : between(Op::logical_not, Op::iff);
  const Signature signature = info(op).signature;
  const bool either_type = signature == Signature::equality || signature == Signature::choice;
  const auto& pool = signature == Signature::logical || (either_type && below(3) == 0) ? booleans : numbers;
  std::array<Expr, 3> operands{};
  for (std::size_t i = 0; i < info(op).arity; ++i) operands[i] = pick(op == Op::select && i == 0 ? booleans : pool);
  const Expr result = graph.apply(op, operands[0], operands[1], operands[2]);
  return (is_number(graph.type(result)) ? numbers : booleans).emplace_back(result);
}

namespace {

struct Pools {
  std::vector<Expr> numbers;
  std::vector<Expr> booleans;

  std::vector<Expr>& of(Type type) { return is_number(type) ? numbers : booleans; }
};

void add_channel(RandomSystem& made, Dice dice, std::size_t size, Pools fixed, Pools pools, Expr length) {
  System& system = made.system;
  const bool mostly_logic = dice.below(3) != 0;
  const auto any_type = [&] { return dice.below(mostly_logic ? 4 : 2) == 0 ? Type::real : Type::boolean; };
  const std::size_t first_state = system.states.size();
  const std::size_t first_line = system.delay_lines.size();
  for (std::size_t i = 0; i < 2 + size / 6; ++i) {
    const Type type = any_type();
    pools.of(type).push_back(system.states[system.add_state("state", type, dice.among(fixed.of(type)))].variable);
  }
  for (std::size_t i = dice.below(3); i > 0; --i) {
    const Type type = any_type();
    const Expr variable = pools.of(type).emplace_back(system.graph.variable("line", type));
    system.delay_lines.push_back({variable, dice.among(fixed.of(type)), {}, length, 5});
  }
  for (std::size_t i = 0; i < size; ++i) {
    const Expr expr = dice.grow(system.graph, pools.numbers, pools.booleans, mostly_logic);
    if (dice.below(8) == 0) made.outputs.push_back(expr);
  }
  for (System::State& state : std::span(system.states).subspan(first_state)) {
    const Expr other = dice.among(pools.of(system.graph.type(state.variable)));
    const Expr held = system.graph.select(dice.among(pools.booleans), other, state.variable);
    state.next = dice.among<Expr>({other, other, other, held, held, held, held, state.variable, state.initial});
    if (dice.below(4) == 0) made.outputs.push_back(state.variable);
  }
  for (System::DelayLine& line : std::span(system.delay_lines).subspan(first_line)) {
    line.input = dice.among(pools.of(system.graph.type(line.variable)));
  }
}

void add_machine(RandomSystem& made, Dice& dice, Expr time, std::vector<Expr>& guards) {
  constexpr std::size_t size = 6;
  System& system = made.system;
  Graph& graph = system.graph;
  const std::size_t first = system.states.size();
  for (std::size_t i = 0; i < size; ++i) system.add_state("mode", Type::boolean, graph.boolean(i == 0));
  const auto was_in = [&](std::size_t i) { return system.states[first + i].variable; };
  const std::size_t entered = system.add_state("entered", Type::real, graph.constant(0));
  const Expr age = graph.apply(Op::subtract, time, system.states[entered].variable);
  guards.push_back(graph.apply(Op::less, graph.constant(static_cast<double>(2 + dice.below(5))), age));

  std::vector is_in(size, graph.boolean(false));
  Expr changed = graph.boolean(false);
  for (std::size_t from = 0; from < size; ++from) {
    Expr stays = was_in(from);
    for (const std::size_t to : {dice.below(size), (from + 1) % size}) {
      const Expr guard = dice.below(3) == 0 ? graph.both(dice.among(guards), guards.back()) : dice.among(guards);
      is_in[to] = graph.either(is_in[to], graph.both(stays, guard));
      changed = graph.either(changed, graph.both(stays, guard));
      stays = graph.both(stays, graph.negation(guard));
    }
    is_in[from] = graph.either(is_in[from], stays);
  }
  for (std::size_t i = 0; i < size; ++i) system.states[first + i].next = is_in[i];
  system.states[entered].next = graph.select(changed, time, system.states[entered].variable);
  const Expr written = graph.select(was_in(dice.below(size)), dice.among(guards), was_in(dice.below(size)));
  const Expr held = system.accumulate("held", Type::boolean, graph.boolean(false),
                                      [&](Expr before) { return graph.select(changed, before, written); });
  made.outputs.insert(made.outputs.end(), {held, graph.select(was_in(0), age, time)});
  guards.push_back(dice.among<Expr>({held, is_in[1], was_in(2)}));
}

}  // namespace

RandomSystem make_random_machines(unsigned seed) {
  Dice dice(seed);
  RandomSystem made;
  Graph& graph = made.system.graph;
  const Expr time = made.system.accumulate("time", Type::real, graph.constant(0),
                                           [&](Expr now) { return graph.apply(Op::add, now, graph.constant(0.7)); });
  std::vector<Expr> guards;
  for (int machine = 0; machine < 3; ++machine) {
    for (int i = 0; i < 2; ++i) {
      const Expr rate = graph.apply(Op::divide, made.system.add_parameter("rate"), graph.constant(20));
      guards.push_back(
          graph.apply(Op::less, graph.constant(0.6), graph.apply(Op::sin, graph.apply(Op::multiply, rate, time))));
    }
    add_machine(made, dice, time, guards);
    guards.erase(guards.begin(), guards.end() - 2);
  }
  return made;
}

RandomSystem make_random_system(unsigned seed, std::size_t channel_size) {
  Dice dice(seed);
  RandomSystem made;
  System& system = made.system;
  Graph& graph = system.graph;
  Pools fixed{{graph.constant(0), graph.constant(dice.value(Type::real, 2))},
              {graph.boolean(false), graph.boolean(true)}};
  for (const Type type : {Type::real, Type::real, Type::boolean})
    fixed.of(type).push_back(system.add_parameter("p", type));
  const Expr length = graph.select(system.parameters[2], graph.constant(5), graph.constant(1 + seed % 4));
  for (int i = 0; i < 4; ++i) dice.grow(graph, fixed.numbers, fixed.booleans, false);

  Pools shared = fixed;
  const Expr clock =
      shared.numbers.emplace_back(system.accumulate("clock", Type::real, graph.constant(-6), [&](Expr time) {
        return graph.apply(Op::add, time, graph.constant(0.7));
      }));
  shared.booleans.push_back(graph.apply(Op::less, clock, system.parameters[0]));
  if (seed % 2 == 0) {
    for (const Type type : {Type::real, Type::boolean}) shared.of(type).push_back(system.add_input("input", type));
  }
  add_channel(made, Dice(~seed), channel_size, fixed, shared, length);
  add_channel(made, Dice(~seed), channel_size, fixed, shared, length);
  // The third channel differs from the others in one signal, so only some of its states are equal to theirs.
  shared.booleans.back() = graph.apply(Op::less, clock, system.parameters[1]);
  add_channel(made, Dice(~seed), channel_size, fixed, shared, length);
  return made;
}

}  // namespace warrant::test
