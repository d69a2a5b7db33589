#include <fmt/core.h>

#include "sim/component_scope.hpp"

namespace warrant {
namespace {

std::string readout_path(const ComponentScope& scope, const syntax::Machine& machine, std::string_view member) {
  return fmt::format("{}.{}", scope.text(machine.name), member);
}

/// Lowers a state machine to one Boolean for each state, which costs lanes no comparison and no branch.
class MachineBuilder {
 public:
  MachineBuilder(ComponentScope& scope, const syntax::Machine& machine)
      : scope_(scope), equations_(scope.equations), machine_(machine), self_(scope.variable(machine.name)) {}

  void build() {
    const Symbolic tick = ticks();
    const Symbolic count = equations_.clock(Equations::step_count);
    const Symbolic entered = memory(equations_.integer(0));
    const Symbolic age = equations_.seconds_in(count - entered);
    local_["age"] = age;
    for (const syntax::Binding& output : machine_.outputs) {
      const Type type = scope_.variable(output.name).type();
      const Symbolic initial = scope_.constant_expression(output.value, type, "the default of a machine's output");
      local_[std::string(scope_.text(output.name))] =
          equations_.add_hidden(self_, Signal::Kind::discrete, type, initial);
    }

    const Symbolic moves = tick && equations_.clock(Equations::started);
    const Symbolic changed = take_exits(tick);
    equations_[entered].update = changed.choose(count, entered);
    const Symbolic new_age = changed.choose(equations_.number(0), age);
    show_state(new_age);
    if (machine_.holding) {
      write_outputs(moves && !changed, was_in_);
    } else {
      local_["age"] = new_age;
      write_outputs(tick, is_in_);
    }
  }

 private:
  Symbolic memory(Symbolic initial) {
    return equations_.add_hidden(self_, Signal::Kind::discrete, initial.type(), initial);
  }

  /// True in the first step at or after each multiple of the period.
  Symbolic ticks() {
    if (!machine_.period) return equations_.truth(true);
    const Symbolic seconds = scope_.constant_expression(*machine_.period, Type::real, "a machine's period");
    const Symbolic done = memory(equations_.integer(0));
    const Symbolic due = equations_.clock(Equations::step_count) >= equations_.steps_in(done * seconds);
    equations_[done].update = due.choose(done + equations_.integer(1), done);
    return (equations_.steps_in(seconds) <= equations_.number(1)) || due;
  }

  /// Returns whether an exit is taken.
  Symbolic take_exits(Symbolic tick) {
    NameMap<std::size_t> numbers;
    for (const syntax::Machine::State& state : machine_.states) {
      numbers.emplace(scope_.text(state.name), was_in_.size());
      was_in_.push_back(memory(equations_.truth(was_in_.empty())));
    }
    is_in_.assign(was_in_.size(), equations_.truth(false));
    Symbolic changed = equations_.truth(false);
    for (std::size_t from = 0; from < was_in_.size(); ++from) {
      // The first step only enters the first state.
      const Symbolic may_leave = from == 0 ? tick && equations_.clock(Equations::started) : tick;
      Symbolic stays = was_in_[from];
      for (const syntax::Machine::Exit& exit : machine_.states[from].exits) {
        const auto target = numbers.find(scope_.text(exit.target));
        if (target == numbers.end()) fail_on_unknown(exit.target, "a state", machine_.states);
        const Symbolic guard = may_leave && scope_.expression(exit.guard, Type::boolean, local_);
        const Symbolic taken = stays && guard;
        is_in_[target->second] = is_in_[target->second] || taken;
        changed = changed || taken;
        stays = stays && !guard;
      }
      is_in_[from] = is_in_[from] || stays;
    }
    for (std::size_t i = 0; i < was_in_.size(); ++i) equations_[was_in_[i]].update = is_in_[i];
    return changed;
  }

  void show_state(Symbolic age) {
    Symbolic number = equations_.integer(0);
    for (std::size_t i = 0; i < is_in_.size(); ++i) {
      number = is_in_[i].choose(equations_.integer(static_cast<double>(i)), number);
      equations_[equations_.find(readout_path(scope_, machine_, scope_.text(machine_.states[i].name)))].value =
          is_in_[i];
    }
    equations_[self_].value = number;
    equations_[equations_.find(readout_path(scope_, machine_, "age"))].value = age;
  }

  void write_outputs(Symbolic writes, const std::vector<Symbolic>& active) {
    NameMap<Expr> written;
    for (const syntax::Binding& output : machine_.outputs) {
      const std::string name(scope_.text(output.name));
      written[name] = equations_[local_[name]].value;
    }
    for (std::size_t i = 0; i < active.size(); ++i) {
      NameMap<bool> seen;
      for (const syntax::Binding& write : machine_.states[i].writes) {
        const auto output = written.find(scope_.text(write.name));
        if (output == written.end()) fail_on_unknown(write.name, "an output", machine_.outputs);
        if (!seen.emplace(output->first, true).second) {
          scope_.source->fail(write.name, "duplicate-name", fmt::format("this state writes '{}' twice", output->first));
        }
        const Symbolic value = scope_.expression(write.value, scope_.variable(write.name).type(), local_);
        output->second = active[i].choose(value, output->second);
      }
    }
    for (const syntax::Binding& output : machine_.outputs) {
      const std::string name(scope_.text(output.name));
      const Expr held = local_[name];
      equations_[held].update = equations_[equations_.find(name)].value = writes.choose(written[name], held);
    }
  }

  template <class Named>
  [[noreturn]] void fail_on_unknown(Span name, std::string_view what, const std::vector<Named>& known) const {
    scope_.source->fail(
        name, "unknown-name", fmt::format("'{}' is not {} of this machine", scope_.text(name), what),
        did_you_mean(scope_.text(name), known, [&](const Named& each) { return scope_.text(each.name); }));
  }

  ComponentScope& scope_;
  Equations& equations_;
  const syntax::Machine& machine_;
  Symbolic self_;
  NameMap<Expr> local_;  ///< `age`, and the outputs as they were in the step before.
  std::vector<Symbolic> was_in_;
  std::vector<Symbolic> is_in_;
};

}  // namespace

void declare_machine(ComponentScope& scope, const syntax::Machine& machine) {
  if (machine.states.empty()) scope.source->fail(machine.name, "syntax", "a machine needs at least one state");
  const auto declare = [&](std::string_view path, Span span, SignalInfo::Role role, Type type) {
    scope.equations[scope.declare(path, span, Signal::Kind::sampled, role, type)].is_readout = true;
  };
  declare(scope.text(machine.name), machine.name, SignalInfo::Role::state, Type::integer);
  declare(readout_path(scope, machine, "age"), machine.name, SignalInfo::Role::local, Type::real);
  for (const syntax::Machine::State& state : machine.states) {
    declare(readout_path(scope, machine, scope.text(state.name)), state.name, SignalInfo::Role::local, Type::boolean);
  }
}

void define_machine(ComponentScope& scope, const syntax::Machine& machine) { MachineBuilder(scope, machine).build(); }

}  // namespace warrant
