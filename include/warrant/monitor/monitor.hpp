#pragma once
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/monitor/check.hpp>

namespace warrant {

/// Where a requirement stands while a run goes on.
enum class Standing {
  idle,    ///< No obligation is pending, and a run that ended here would not pass.
  open,    ///< An obligation is pending.
  met,     ///< None is pending, and a run that ended here would pass.
  failed,  ///< One is broken, and nothing later can make it good.
};

[[nodiscard]] std::string_view name_of(Standing standing);

/// Watches a run one step at a time. Its memory is fixed when it is created: step(), standing(), verdict() and
/// restart() never allocate. Requirements are numbered by their place in the selection.
class Monitor {
 public:
  /// A requirement that cannot be watched gives an error and stays `idle`, but the others are watched.
  /// The specification must outlive the monitor.
  [[nodiscard]] static Result<Monitor> create(const Specification& specification,
                                              std::span<const std::size_t> selection,
                                              const MonitorOptions& options = {});

  Monitor(Monitor&& other) noexcept;
  Monitor& operator=(Monitor&& other) noexcept;
  ~Monitor();

  /// The columns of a step, in order. "time" is among them if real time is needed and there is no period.
  [[nodiscard]] std::span<const std::string> signals() const;

  /// Takes a value for each of signals(), and tells whether any of the selection has failed so far. For one that
  /// looks ahead this may come after standing() shows it, by 64 steps or a fraction of its look-ahead.
  /// Throws Failure, and changes nothing, if time runs backwards or is not finite.
  bool step(const double* values);

  [[nodiscard]] std::size_t steps() const;

  /// This and verdict() cost some tens of times as much as a step. @pre `index` is a place in the selection.
  [[nodiscard]] Standing standing(std::size_t index);

  /// The verdict if the run ends here.
  [[nodiscard]] Verdict verdict(std::size_t index);

  /// The findings if the run ends here, as check() gives them. More steps may follow.
  [[nodiscard]] Result<std::vector<Finding>> findings();

  /// Begins a new run.
  void restart();

 private:
  class State;
  explicit Monitor(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace warrant
