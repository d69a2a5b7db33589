#pragma once
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <warrant/sim/experiment.hpp>

#include "sim/equations.hpp"
#include "sim/influence.hpp"

namespace warrant {

/// A model's equations, rigged for one experiment: with its settings, faults and measures. All that works on a rig
/// throws Failure.
struct Rig {
  /// Something about parameters that must hold for a run to make sense.
  struct Precondition {
    Expr holds;
    Diagnostic otherwise;
    Expr applies;  ///< Empty if it always does.
  };

  /// One of Experiment::variables.
  struct Knob {
    Expr variable;
    bool is_used = false;
    bool shapes_history = false;  ///< It may act before any fault has started.
  };

  /// An input that a column of a table drives.
  struct Feed {
    Expr variable;
    std::shared_ptr<const Trace> table;
    const Trace::Column* column;
    bool interpolates;
  };

  struct RiggedFault {
    std::string name;
    Expr armed;
    Expr earliest_start;  ///< As a step. Of parameters only.
    Expr start;           ///< As a step; infinite until it is known, and if it comes too late to matter.
  };

  /// With `varied`, the variables, the scenario's number and whether each fault is armed are left to each run.
  Rig(const Model& model, const Experiment& experiment, bool varied);

  Equations equations;
  bool is_varied;
  bool may_end_early;
  double step;
  double stop;
  std::vector<Precondition> preconditions;
  std::vector<std::pair<Expr, Location>> fixed_values;  ///< Those that no fault on a parameter may change.
  std::vector<Knob> knobs;
  std::vector<Feed> feeds;
  std::vector<RiggedFault> faults;
  std::vector<Expr> measures;
  Expr scenario;
  Diagnostics warnings;

  [[nodiscard]] bool has_knob(std::string_view name) const { return knobs_by_name_.contains(name); }

  /// A signal, a variable or `stop`; empty if there is none of that name. It notes which knobs are used for what.
  Expr find(std::string_view name, bool in_fault = false);
  Vocabulary vocabulary(bool in_fault = false);

  Phrase expression(const Source& source, Type type, const Vocabulary& names);
  Symbolic constant_expression(const SourceText& text, Type type, std::string_view what, bool in_fault = false);

  /// A parameter that is `value`, or left to each run.
  Symbolic add_choice(Type type, double value);
  void require(Expr holds, std::string code, std::string message, Location where);

 private:
  NameMap<std::size_t> knobs_by_name_;
  Expr stop_parameter_;

  void set_clock(const Experiment& experiment);
  void add_knob(const Variable& variable);
  void set(const Assignment& setting);
  void drive_inputs(const InputTable& table);
  void require_values() const;
};

/// One fault for each site that the given ones match, each with a name of its own.
[[nodiscard]] std::vector<Fault> expand_faults(const Equations& equations, std::span<const Fault> faults);
void add_faults(Rig& rig, std::span<const Fault> faults, std::uint64_t seed, const Influence& influence);

/// Each measure is an expression of parameters and of hidden states. What those states hold after the last step
/// gives its value.
void add_measures(Rig& rig, std::span<const Assignment> measures);

}  // namespace warrant
