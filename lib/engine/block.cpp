#include <algorithm>
#include <utility>

#include <warrant/engine/block.hpp>

#include "engine/aligned.hpp"
#include "engine/delay_ring.hpp"
#include "engine/executor.hpp"
#include "engine/float_environment.hpp"

namespace warrant {

using engine::Layout;
using engine::Port;

struct Block::Implementation {
  explicit Implementation(std::shared_ptr<const Program::Implementation> shared)
      : program(std::move(shared)),
        layout(program->layout),
        lanes(program->lanes),
        slots(layout.slots * lanes),
        parameters(layout.parameters.size() * lanes),
        registers(layout.registers) {
    rings.reserve(layout.lines.size());
    for (const Layout::Line& line : layout.lines) rings.emplace_back(line.capacity, lanes);
  }

  [[nodiscard]] double* at(Port port) const { return slots.data() + port.slot * lanes; }
  [[nodiscard]] double read(Port port, std::size_t lane) const { return port.decode(at(port)[lane]); }

  void write_registers(std::span<const Layout::Link> links, std::size_t lane) const {
    for (const auto& [port, number] : links) at(port)[lane] = port.encode(registers[number]);
  }

  void work_out_invariants(std::size_t lane) {
    for (std::size_t i = 0; i < layout.parameters.size(); ++i)
      registers[layout.parameters[i]] = parameters[i * lanes + lane];
    for (const auto& [port, number] : layout.held_states) registers[number] = read(port, lane);
    for (const auto& [op, result, operands] : layout.operations) {
      registers[result] = compute(op, registers[operands[0]], registers[operands[1]], registers[operands[2]]);
    }
  }

  void initialise_states(std::size_t lane) {
    write_registers(layout.states, lane);
    for (std::size_t i = 0; i < rings.size(); ++i) {
      rings[i].set_initial(lane, layout.lines[i].variable.encode(registers[layout.lines[i].initial]));
    }
    if (!layout.held_states.empty()) work_out_invariants(lane);
  }

  void set_up(bool from_start) {
    const engine::DefaultFloatEnvironment environment;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      work_out_invariants(lane);
      if (from_start) initialise_states(lane);
      write_registers(layout.invariants, lane);
      for (std::size_t i = 0; i < rings.size(); ++i) rings[i].set_length(lane, registers[layout.lines[i].length]);
    }
    unsettle();
    stepper = {take_first_steps, this};
  }

  /// The executor is asked only now, since it may compile, and many a setup is replaced before it takes a step.
  static void take_first_steps(const void* context, double* data, std::size_t steps) {
    const auto& self = *static_cast<const Implementation*>(context);
    self.stepper = self.program->executor->stepper_for(data);
    self.stepper(data, steps);
  }

  /// Makes each guarded segment run in the next step.
  void unsettle() const {
    for (const engine::Index slot : layout.unsettled_slots) *at({slot}) = 1;
  }

  void feed(Port port, double value) const {
    if (lanes == 1) {
      slots.data()[port.slot] = port.encode(value);
    } else {
      std::fill_n(at(port), lanes, port.encode(value));
    }
  }

  void take_snapshots() const {
    for (const engine::Update& snapshot : layout.snapshots) {
      for (std::size_t lane = 0; lane < lanes; ++lane) at({snapshot.target})[lane] = at({snapshot.source})[lane];
    }
  }

  void take_step() {
    auto line = layout.lines.begin();
    for (const engine::DelayRing& ring : rings) ring.read(at(line++->variable));
    stepper(slots.data(), 1);
    line = layout.lines.begin();
    for (engine::DelayRing& ring : rings) ring.push(at(line++->input));
  }

  [[gnu::noinline]] void step(const double* inputs, double* outputs) {
    const engine::DefaultFloatEnvironment environment;
    for (const auto& [port, number] : layout.inputs) feed(port, inputs[number]);
    take_snapshots();
    take_step();
    for (const Port& port : layout.outputs) *outputs++ = read(port, 0);
  }

  std::shared_ptr<const Program::Implementation> program;
  const Layout& layout;
  std::size_t lanes;
  bool is_simple = lanes == 1 && layout.lines.empty();
  engine::AlignedDoubles slots;
  mutable engine::Stepper stepper;
  std::vector<engine::DelayRing> rings;
  std::vector<double> parameters;
  std::vector<double> registers;
};

Block::Block(Program program) : implementation_(std::make_unique<Implementation>(std::move(program.implementation_))) {
  restart();
}

Block::Block(Block&&) noexcept = default;
Block& Block::operator=(Block&&) noexcept = default;
Block::~Block() = default;

void Block::set_parameter(std::size_t parameter, std::size_t lane, double value) {
  implementation_->parameters[parameter * implementation_->lanes + lane] = value;
}

void Block::restart() {
  for (engine::DelayRing& ring : implementation_->rings) ring.clear();
  implementation_->set_up(true);
}

void Block::continue_from(const Block& other) {
  Implementation& self = *implementation_;
  if (&other != this) {
    const Implementation& source = *other.implementation_;
    for (const Layout::Link& state : self.layout.states)
      std::copy_n(source.at(state.port), self.lanes, self.at(state.port));
    for (std::size_t i = 0; i < self.rings.size(); ++i) self.rings[i].continue_from(source.rings[i]);
  }
  self.set_up(false);
}

void Block::advance(std::size_t steps, std::span<const double* const> inputs, std::span<double* const> records) {
  Implementation& self = *implementation_;
  const engine::DefaultFloatEnvironment environment;
  if (self.layout.inputs.empty() && self.rings.empty() && records.empty()) {
    if (steps > 1 && !self.layout.snapshots.empty()) self.stepper(self.slots.data(), std::exchange(steps, 1) - 1);
    if (steps == 0) return;
    self.take_snapshots();
    self.stepper(self.slots.data(), steps);
    return;
  }
  for (std::size_t step = 0; step < steps; ++step) {
    for (const auto& [port, number] : self.layout.inputs) self.feed(port, inputs[number][step]);
    if (!records.empty() || step + 1 == steps) self.take_snapshots();
    self.take_step();
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (records[i] != nullptr) records[i][step] = self.read(self.layout.outputs[i], 0);
    }
  }
}

void Block::step(const double* inputs, double* outputs) {
  const Implementation& self = *implementation_;
  if (!self.is_simple || !engine::DefaultFloatEnvironment::seems_in_force()) {
    implementation_->step(inputs, outputs);
    return;
  }
  double* const slots = self.slots.data();
  for (const auto& [port, number] : self.layout.inputs) slots[port.slot] = port.encode(inputs[number]);
  for (const engine::Update& snapshot : self.layout.snapshots) slots[snapshot.target] = slots[snapshot.source];
  self.stepper(slots, 1);
  for (const Port& port : self.layout.outputs) *outputs++ = port.decode(slots[port.slot]);
}

double Block::output(std::size_t output, std::size_t lane) const {
  return implementation_->read(implementation_->layout.outputs[output], lane);
}

double Block::state(std::size_t state, std::size_t lane) const {
  const auto& [port, constant] = implementation_->layout.original_states[state];
  return constant ? *constant : implementation_->read(port, lane);
}

void Block::set_state(std::size_t state, std::size_t lane, double value) {
  const Port port = implementation_->layout.original_states[state].port;
  implementation_->at(port)[lane] = port.encode(value);
  implementation_->unsettle();
}

}  // namespace warrant
