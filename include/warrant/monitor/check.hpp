#pragma once
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <warrant/logic/specification.hpp>
#include <warrant/signals/trace.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/text.hpp>
#include <warrant/support/verdict.hpp>

namespace warrant {

struct MonitorOptions {
  /// Seconds from one step to the next, if the steps are uniform. A time column must agree with it.
  std::optional<double> period;
  double tolerance = 0;          ///< Reals that differ by no more than this are equal.
  NameMap<double> constants;     ///< Variables that have one value throughout, such as measures. NaN is undefined.
  NameMap<std::string> columns;  ///< For a variable or vector whose column has another name, that name.

  /// Whether a NaN makes what depends on it unknown. Without this an observer is about half the size, but it may
  /// give `passed` on a NaN: it is for a solver, or for a caller that rules NaN out.
  bool track_missing = true;

  bool margins = true;  ///< Whether Finding::margin is measured.

  /// About how many steps a Monitor will take in all, or 0 for a great many. For few it is not worth compiling.
  std::size_t expected_steps = 0;

  /// The most seconds between two time stamps that are no gap in the trace. A requirement does not pass on a duration
  /// that a gap cuts into. By default it is found from the stamps; infinity suits a log that records only changes.
  std::optional<double> max_gap;
};

/// Refuses a period, a tolerance or a gap that is out of range. Each call that takes the options does this itself.
[[nodiscard]] Result<> validate(const MonitorOptions& options);

/// What one trace shows about one requirement.
struct Finding {
  std::size_t requirement = 0;  ///< Its index in the Specification.
  Verdict verdict = Verdict::untested;
  std::optional<std::size_t> step;  ///< Of a failure: the first step, from 0, at which it is certain.
  std::string explanation;          ///< Why it failed or is untested, in the requirement's words.

  std::optional<double> time;               ///< Of `step`, in seconds, if the trace has a time column or a period.
  std::optional<std::size_t> trigger_step;  ///< Of a failure: the step whose obligation was broken.

  /// By how much the comparisons of the response passed (zero or more) or failed (zero or less), in their own unit.
  std::optional<double> margin;

  /// False if the requirement is not formal, or the trace lacks what it needs. It is then `untested`.
  bool is_checked = true;
};

/// The names of the variables that a trace or `constants` must supply to check the `selection` of requirements,
/// those of the assumptions that bear on them included.
[[nodiscard]] std::vector<std::string> signals_needed(const Specification& specification,
                                                      std::span<const std::size_t> selection);

/// One finding for each of the `selection`, in its order. A requirement that the trace does not suit gives an error
/// and is not checked, but the others are. The columns are read in place.
[[nodiscard]] Result<std::vector<Finding>> check(const Specification& specification,
                                                 std::span<const std::size_t> selection, const TraceView& trace,
                                                 const MonitorOptions& options = {});

/// Checks a trace that comes in chunks of any size, and keeps none of them.
class Checker {
 public:
  /// `columns` are the names that the trace has. The specification must outlive the checker.
  [[nodiscard]] static Result<Checker> create(const Specification& specification,
                                              std::span<const std::size_t> selection,
                                              std::span<const std::string> columns, const MonitorOptions& options = {});

  Checker(Checker&& other) noexcept;
  Checker& operator=(Checker&& other) noexcept;
  ~Checker();

  /// The columns that each chunk must have.
  [[nodiscard]] std::span<const std::string> columns() const;

  /// Takes the next steps. After an error the checker is as it was.
  Result<> feed(const TraceView& chunk);

  /// The findings if the trace ends here, as check() gives them. More chunks may follow.
  [[nodiscard]] Result<std::vector<Finding>> findings();

 private:
  class State;
  explicit Checker(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace warrant
