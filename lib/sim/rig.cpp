#include "sim/rig.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warrant {
namespace {

bool is_settable(const Signal& signal) {
  return signal.role == SignalInfo::Role::parameter || signal.role == SignalInfo::Role::input ||
         (signal.role && signal.is_state()) || (signal.kind == Signal::Kind::external && signal.has_start);
}

/// What a setting's name stands for; nothing if the model has no such name.
std::vector<Expr> targets_of(const Equations& equations, const SourceText& name) {
  if (name.text.find('*') != std::string::npos) return equations.match(name.text, is_settable);
  const Expr found = equations.find(name.text);
  if (!found) return {};
  if (!is_settable(equations[found])) {
    fail("not-settable",
         fmt::format("'{}' is worked out by the model; only parameters, inputs and initial values can be set",
                     name.text),
         name.origin, "to force it to a value, use a fault");
  }
  return {found};
}

bool looks_like_time(const Equations& equations, const Trace::Column& column) {
  const Expr signal = equations.find(column.name);
  if ((signal && equations[signal].role == SignalInfo::Role::input) || equal_ignoring_case(column.name, "step"))
    return false;
  return std::ranges::is_sorted(column.values) && column.values.front() < column.values.back();
}

/// With a mere warning, the input would keep its default, and a case could pass on a stimulus that was never given.
void refuse_input_in_other_case(const Equations& equations, const Trace& table, std::string_view column,
                                const Location& where) {
  for (const Signal& signal : equations.signals) {
    if (signal.role != SignalInfo::Role::input || !equal_ignoring_case(signal.path, column)) continue;
    if (table.find(signal.path) != nullptr) continue;
    fail("bad-table",
         fmt::format("the column '{}' differs from the input '{}' only in letter case", column, signal.path), where,
         "spell it as the input, or give it another name");
  }
}

[[noreturn]] void fail_on_unknown_target(const Equations& equations, const SourceText& name) {
  fail("unknown-name", fmt::format("{} has no parameter, input or state '{}'", equations.name, name.text), name.origin,
       equations.suggest(name.text));
}

}  // namespace

Rig::Rig(const Model& model, const Experiment& experiment, bool varied)
    : equations(model.equations()),
      is_varied(varied),
      may_end_early(experiment.may_end_early),
      step(experiment.step.value_or(equations.default_step.value_or(NAN))),
      stop(experiment.stop.value_or(equations.default_stop.value_or(NAN))) {
  set_clock(experiment);
  // Not a constant, which would be folded before a measure could find that it divides by zero.
  stop_parameter_ = equations.add({.kind = Signal::Kind::parameter, .value = equations.number(stop)}, Type::real);
  scenario = add_choice(Type::integer, static_cast<double>(experiment.scenario));
  for (const Variable& variable : experiment.variables) add_knob(variable);
  for (const InputTable& table : experiment.tables) drive_inputs(table);
  for (const Assignment& setting : experiment.settings) set(setting);
  for (std::size_t i = 0; i < knobs.size(); ++i) {
    const SourceText& name = experiment.variables[i].name;
    for (const Expr target : targets_of(model.equations(), name)) {
      if (equations[target].kind == Signal::Kind::column) {
        fail("driven-twice", fmt::format("a table already drives '{}'", equations[target].path), name.origin);
      }
      const Symbolic value = equations.wrap(knobs[i].variable);
      const Type type = equations.graph.type(target);
      const Symbolic is_one = value.equals(equations.number(1));
      if (type != Type::real) {
        require(
            type == Type::boolean ? is_one || value.equals(equations.number(0)) : value.equals(value.apply(Op::round)),
            "type", fmt::format("'{}' must be {}", name.text, describe(type)), name.origin);
      }
      equations[target].value = type == Type::boolean ? is_one : value;
      knobs[i].is_used = knobs[i].shapes_history = true;
    }
  }
  require_values();
  // Before the measures are added: a fault that only they read has not touched the model.
  const auto influence = experiment.faults.empty() ? std::nullopt : std::optional<Influence>(equations);
  add_measures(*this, experiment.measures);
  if (influence) add_faults(*this, expand_faults(model.equations(), experiment.faults), experiment.seed, *influence);
}

void Rig::set_clock(const Experiment& experiment) {
  if (!(step > 0) || !std::isfinite(step)) {
    fail("bad-time", "a run needs a \"step\" of more than 0 seconds", experiment.where);
  }
  if (!(stop >= 0)) fail("bad-time", "a run needs a \"stop\" of 0 seconds or more", experiment.where);
  if (stop > 0 && step > stop)
    fail("bad-time", fmt::format("the step of {} s is longer than the run", format_number(step)), experiment.where);
  if (stop / step > static_cast<double>(max_run_steps)) {
    fail("too-large", fmt::format("this run has more than {} steps", max_run_steps), experiment.where);
  }
  // Short binary fractions, such as 0.25, have exact multiples already, and are spared the division.
  double denominator = 1;
  if (std::round(step * 1024) != step * 1024) {
    while (denominator < 1e12 && std::round(step * denominator) / denominator != step) denominator *= 10;
    if (denominator >= 1e12) denominator = 1;
  }
  equations.signals[Equations::step_numerator].value =
      equations.number(denominator == 1 ? step : std::round(step * denominator));
  equations.signals[Equations::step_denominator].value = equations.number(denominator);
}

Symbolic Rig::add_choice(Type type, double value) {
  if (is_varied) return equations.add({.kind = Signal::Kind::varied}, type);
  return equations.add({.kind = Signal::Kind::parameter, .value = equations.graph.constant(value, type)}, type);
}

void Rig::require(Expr holds, std::string code, std::string message, Location where) {
  preconditions.push_back({holds, {std::move(code), std::move(message), std::move(where)}});
}

void Rig::add_knob(const Variable& variable) {
  if (variable.name.text == "stop" && !equations.find("stop")) {
    fail("not-settable", "all scenarios have one stop, so it cannot be varied", variable.name.origin);
  }
  if (!knobs_by_name_.emplace(variable.name.text, knobs.size()).second) {
    fail("duplicate-name", fmt::format("'{}' is varied twice", variable.name.text), variable.name.origin);
  }
  knobs.push_back({add_choice(Type::real, variable.value)});
}

Expr Rig::find(std::string_view name, bool in_fault) {
  if (const Expr signal = equations.find(name)) return signal;
  const auto found = knobs_by_name_.find(name);
  if (found == knobs_by_name_.end()) return name == "stop" ? stop_parameter_ : Expr{};
  Knob& knob = knobs[found->second];
  knob.is_used = true;
  knob.shapes_history |= !in_fault;
  return knob.variable;
}

Vocabulary Rig::vocabulary(bool in_fault) {
  Vocabulary names = equations.vocabulary();
  names.find = [this, in_fault](std::string_view name) { return find(name, in_fault); };
  return names;
}

Phrase Rig::expression(const Source& source, Type type, const Vocabulary& names) {
  const Phrase phrase = elaborate(equations.graph, source, parse_expression(source), names);
  require_type(equations.graph, source, phrase, type);
  return phrase;
}

Symbolic Rig::constant_expression(const SourceText& text, Type type, std::string_view what, bool in_fault) {
  const Source source(text);
  const Phrase phrase = expression(source, type, vocabulary(in_fault));
  equations.require_constant(source, phrase, what);
  return equations.wrap(phrase.expr);
}

void Rig::set(const Assignment& setting) {
  const std::vector<Expr> targets = targets_of(equations, setting.name);
  if (targets.empty()) fail_on_unknown_target(equations, setting.name);
  for (const Expr target : targets) {
    const Type type = equations.graph.type(target);
    const Signal::Kind kind = equations[target].kind;
    if (kind == Signal::Kind::column) {
      fail("driven-twice", fmt::format("a table already drives '{}'", equations[target].path), setting.name.origin);
    }
    equations[target].value = kind == Signal::Kind::parameter
                                  ? constant_expression(setting.value, type, "a parameter")
                                  : expression(Source(setting.value), type, vocabulary()).expr;
    if (kind == Signal::Kind::parameter) equations[target].where = setting.value.origin;
  }
}

void Rig::drive_inputs(const InputTable& table) {
  const Location where{table.name};
  const Trace::Column* const time = table.trace ? table.trace->find("time") : nullptr;
  if (!table.trace || table.trace->steps() == 0) fail("bad-table", "this table has no rows", where);
  if (time != nullptr && (!(time->values.front() <= 0) || !std::ranges::is_sorted(time->values))) {
    fail("bad-table", "the times of this table must start at 0 or before, and never decrease", where);
  }
  if (const Trace::Column& first = table.trace->columns.front(); time == nullptr && looks_like_time(equations, first)) {
    fail("bad-table", fmt::format("this table has no column 'time', but '{}' rises like one", first.name), where,
         "call it 'time' if it is in seconds; without it, the table gives one row for each step");
  }
  const std::size_t earlier_feeds = feeds.size();
  for (const Trace::Column& column : table.trace->columns) {
    if (column.values.size() != table.trace->steps())
      fail("bad-table", "the columns of this table differ in length", where);
    const Expr input = equations.find(column.name);
    if (&column != time && input && equations[input].role == SignalInfo::Role::output) continue;
    if (&column != time && (!input || equations[input].role != SignalInfo::Role::input)) {
      if (!input) refuse_input_in_other_case(equations, *table.trace, column.name, where);
      warnings.push_back({"unused-column",
                          fmt::format("the column '{}' names no input of {}", column.name, equations.name), where,
                          input ? "" : equations.suggest(column.name), Severity::warning});
      continue;
    }
    const Type type = equations.graph.type(input);
    const auto wrong = std::ranges::find_if(column.values, [&](double x) {
      return !std::isfinite(x) || (type == Type::integer && x != std::round(x)) ||
             (type == Type::boolean && x != 0 && x != 1);
    });
    if (wrong != column.values.end()) {
      fail("bad-table",
           fmt::format("'{}' must be {}, but is {} in data row {}", column.name, describe(type),
                       std::isnan(*wrong) ? "missing" : format_number(*wrong), wrong - column.values.begin() + 1),
           where);
    }
    if (&column == time) continue;
    if (equations[input].kind == Signal::Kind::column) {
      fail("driven-twice", fmt::format("another table already drives '{}'", column.name), where);
    }
    equations[input].kind = Signal::Kind::column;
    equations[input].value = {};
    feeds.push_back({input, table.trace, &column, table.interpolate && type == Type::real});
  }
  if (feeds.size() == earlier_feeds) {
    warnings.push_back(
        {"bad-table", fmt::format("no column of this table names an input of {}", equations.name), where});
    throw Failure(warnings);
  }
}

void Rig::require_values() const {
  Diagnostics missing;
  for (const Signal& signal : equations.signals) {
    if (signal.value || !signal.role || signal.kind == Signal::Kind::column || signal.kind == Signal::Kind::external)
      continue;
    if (signal.kind == Signal::Kind::input) {
      missing.push_back({"unconnected-input", fmt::format("nothing drives the input '{}'", signal.path), signal.where,
                         "give it a constant, an expression of time or a column of a table"});
    } else {
      missing.push_back({"unset-parameter", fmt::format("nothing sets the parameter '{}'", signal.path), signal.where,
                         "set it for the run, or give it a default"});
    }
  }
  if (!missing.empty()) throw Failure(missing);
}

}  // namespace warrant
