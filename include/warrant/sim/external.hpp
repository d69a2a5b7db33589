#pragma once
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/expr/op.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

struct ExternalVariable {
  enum class Role {
    parameter,
    tunable_parameter,  ///< It may change between steps, so it can have a fault.
    input,
    output,
    local,
  };

  std::string name;
  Role role = Role::output;
  Type type = Type::real;

  /// The default of a parameter or input. An output or local that has one can be given another.
  std::optional<double> start;
  std::vector<std::string> aliases;
};

/// One instance of an ExternalModel, used by one thread at a time. Variables are known by their index.
/// A member that throws ends the run with an error.
///
/// The calls come in this order: watch; set; begin_initialisation; read and set; end_initialisation; then read, set
/// and step, again and again; finish, unless the run is given up. restore may follow finish.
class ExternalInstance {
 public:
  enum class Progress {
    goes_on,
    has_ended,     ///< It took the step, and ends the run there.
    ended_before,  ///< It ended the run before the end of the step.
  };

  virtual ~ExternalInstance() = default;

  /// Names the variables that read() gives.
  virtual void watch(std::span<const std::size_t> variables) = 0;
  virtual void read(double* values) = 0;
  virtual void set(std::size_t variable, double value) = 0;

  /// Advances from `time` by `seconds`, with the inputs held.
  virtual Progress step(double time, double seconds) = 0;

  virtual void begin_initialisation(double /*stop*/) {}
  virtual void end_initialisation() {}

  /// The run has reached its stop. Unlike the destructor, this can still make it an error.
  virtual void finish() {}

  /// Keeps the whole state, inputs and parameters included, in place of any that was kept before.
  /// Only called if the model says that it can.
  virtual void save() {}

  /// Goes back to the saved state, which stays saved.
  virtual void restore() {}

  struct Stretch {
    std::size_t steps;
    Progress progress;  ///< Of the last of them.
  };

  /// step() from each of `times` and read() into the next `width` of `rows`, for as long as the run goes on. To spare
  /// the virtual calls, a final class overrides it with `step_and_read_on(*this, ...)`.
  virtual Stretch step_and_read(std::span<const double> times, double seconds, double* rows, std::size_t width,
                                std::atomic<std::uint64_t>& pulse) {
    return step_and_read_on(*this, times, seconds, rows, width, pulse);
  }

  /// Shows a watchdog that the model has not hung.
  static void beat(std::atomic<std::uint64_t>& pulse) {
    pulse.store(pulse.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  }

 protected:
  template <class Instance>
  static Stretch step_and_read_on(Instance& instance, std::span<const double> times, double seconds, double* rows,
                                  std::size_t width, std::atomic<std::uint64_t>& pulse) {
    for (std::size_t i = 0; i < times.size(); ++i, rows += width) {
      const Progress progress = instance.step(times[i], seconds);
      instance.read(rows);
      beat(pulse);
      if (progress != Progress::goes_on) return {i + 1, progress};
    }
    return {times.size(), Progress::goes_on};
  }
};

/// A model that is native code: an FMU, or the host's own. Threads may use it at once.
class ExternalModel {
 public:
  struct Description {
    std::string name;
    std::vector<ExternalVariable> variables;
    std::string revision;  ///< Goes into the model's hash: change it when the behaviour changes.
    bool can_save = false;
    std::optional<double> step;  ///< For an experiment on this model alone that gives none.
    std::optional<double> stop;
  };

  /// Takes a warning for the user.
  using Log = std::function<void(std::string_view)>;

  explicit ExternalModel(Description description) : description_(std::move(description)) {}
  ExternalModel(const ExternalModel&) = delete;
  ExternalModel& operator=(const ExternalModel&) = delete;
  virtual ~ExternalModel() = default;

  [[nodiscard]] const Description& description() const noexcept { return description_; }

  /// Called in the host's process before any run, even one that a worker process makes.
  virtual void prepare() const {}

  [[nodiscard]] virtual std::unique_ptr<ExternalInstance> instantiate(const std::string& name, Log log) const = 0;

 private:
  Description description_;
};

/// Whether runs of a model with external parts take place in worker processes, where a crash or a hang costs only that
/// run. The workers are forked from the host, so a host model's callbacks then work on a copy of the host's memory.
struct Containment {
  bool enabled = false;
  double timeout = 30;  ///< Seconds that one step, or the initialisation, may take.
};

inline constexpr std::size_t max_fmu_variables = 1'000'000;  ///< Each element of an array counts.

/// Reads the description of an FMI 2.0 or 3.0 co-simulation FMU from the `bytes` of the file `name`. Its code is not
/// unpacked or loaded until it runs.
[[nodiscard]] Result<std::shared_ptr<const ExternalModel>> parse_fmu(std::string name, std::string bytes);

}  // namespace warrant
