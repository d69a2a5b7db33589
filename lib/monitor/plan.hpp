#pragma once
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/definitions.hpp>

#include "monitor/column_names.hpp"
#include "monitor/evidence.hpp"

namespace warrant::monitoring {

/// A variable that a requirement reads.
struct Reading {
  Expr variable;
  std::optional<std::size_t> column;  ///< Otherwise it is one of the constants.
};

/// A requirement that is watched: one of the selection, or an assumption on one.
struct Subject {
  Watch watch;
  std::vector<Reading> readings;
};

/// What a run has shown about a subject.
struct Outcome {
  Evidence evidence;
  std::vector<double> values;  ///< Of its readings, at the step that explains the verdict; or empty.
  std::optional<double> margin;
};

/// The selected requirements and their assumptions, in one circuit.
class Plan {
 public:
  /// May take gauges from a watch, or throw Failure to refuse it.
  using Admission = std::function<void(const Circuit& circuit, Watch& watch)>;

  /// `available` is as for ColumnNames. A requirement that cannot be watched adds to diagnostics().
  Plan(const Specification& specification, std::span<const std::size_t> selection, MonitorOptions options,
       std::optional<std::span<const std::string>> available, const Admission& admit = {});

  [[nodiscard]] const Specification& specification() const { return *specification_; }
  [[nodiscard]] const MonitorOptions& options() const { return options_; }
  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
  [[nodiscard]] std::span<const std::size_t> selection() const { return selection_; }
  [[nodiscard]] std::span<const Subject> subjects() const { return subjects_; }

  [[nodiscard]] std::span<const std::size_t> assumptions_on(std::size_t requirement) const {
    return assumptions_.on(specification_->requirements[requirement]);
  }

  /// The index of the subject that watches a requirement.
  [[nodiscard]] std::optional<std::size_t> subject_of(std::size_t requirement) const;

  /// The columns that the subjects read.
  [[nodiscard]] std::span<const std::string> columns() const { return columns_; }
  [[nodiscard]] std::optional<std::size_t> time_index() const { return time_index_; }

  /// The input of the circuit for each column.
  [[nodiscard]] std::span<const Expr> inputs() const { return inputs_; }

  /// A column whose values must be whole numbers or Booleans, and the signal that is true where one may not be.
  struct TypedColumn {
    std::size_t column;
    Expr variable;
    Expr suspect;
    Expr is_one;  ///< These two are of a Boolean only.
    Expr is_zero;
  };
  [[nodiscard]] std::span<const TypedColumn> typed_columns() const { return typed_columns_; }

  /// The warning for a value of a typed column that is not of its type.
  [[nodiscard]] Diagnostic misfit_warning(const TypedColumn& typed, double value, std::size_t step) const;

  /// The values of the readings of a subject, where `value_of(column)` gives those of the columns.
  template <class ValueOf>
  void read_values(const Subject& subject, std::vector<double>& values, ValueOf value_of) const {
    values.clear();
    for (const Reading& reading : subject.readings) {
      values.push_back(reading.column ? value_of(*reading.column)
                                      : options_.constants.at(specification_->graph.name(reading.variable)));
    }
  }

  /// The findings of a run that ends at `last`, from the outcome for each subject.
  [[nodiscard]] std::vector<Finding> conclude(std::span<const Outcome> outcomes, Moment last) const;

 private:
  void watch(std::size_t requirement, Translator& translator, const ColumnNames& names, const Admission& admit);
  Expr input_for(const std::string& column);
  std::size_t read_column(const std::string& column);
  void note_type(std::size_t column, Expr variable);
  [[nodiscard]] std::string objection_to(std::span<const std::size_t> assumptions, std::span<const Outcome> outcomes,
                                         Moment last) const;

  const Specification* specification_;
  MonitorOptions options_;
  std::vector<std::size_t> selection_;
  Assumptions assumptions_;
  SignalFinder signal_finder_;
  Circuit circuit_;
  Diagnostics diagnostics_;
  std::vector<Subject> subjects_;
  std::unordered_map<std::size_t, std::size_t> subject_indices_;
  std::unordered_map<std::size_t, std::string> refusals_;  ///< Why a requirement has no subject.

  NameMap<Expr> input_by_column_;
  NameMap<std::size_t> column_indices_;
  std::vector<std::string> columns_;
  std::vector<Expr> inputs_;
  std::optional<std::size_t> time_index_;
  std::vector<TypedColumn> typed_columns_;
  std::unordered_set<std::uint32_t> suspects_;
};

}  // namespace warrant::monitoring
