#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/signals/trace.hpp>
#include <warrant/sim/fault.hpp>
#include <warrant/support/hash.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

inline constexpr std::uint64_t max_run_steps = 100'000'000'000;

enum class Solver { euler, rk4 };

/// A name and an expression.
struct Assignment {
  SourceText name;
  SourceText value;
};

/// Reads "NAME=VALUE". Diagnostics call the text `origin`, such as "--set".
[[nodiscard]] Result<Assignment> parse_assignment(std::string_view text, std::string origin);

/// Drives each of the model's inputs that has a column here. With a `time` column, a row holds from its time on;
/// without, row i holds at step i.
struct InputTable {
  std::string name;  ///< The path of its file, as it was opened.
  std::shared_ptr<const Trace> trace;
  bool interpolate = false;  ///< Linearly between rows, for real inputs.
};

/// A number that the experiment's expressions can use. If a parameter has its name, it sets that parameter.
struct Variable {
  SourceText name;
  double value = 0;
};

/// How to run a model once.
struct Experiment {
  Solver solver = Solver::euler;
  /// Seconds. Both are required, unless the model is an external one that has defaults.
  std::optional<double> step;
  std::optional<double> stop;

  /// An external part may end the run before `stop` in the normal course of things. Otherwise such a run passes
  /// nothing.
  bool may_end_early = false;

  /// Parameters at any depth, initial values of states, and inputs. `*` in a name matches anything. Later ones win.
  std::vector<Assignment> settings;
  std::vector<InputTable> tables;
  std::vector<Fault> faults;
  std::vector<Assignment> measures;  ///< Each may use those before it.
  std::vector<Variable> variables;

  /// Together they pick the random stream that faults draw from.
  std::uint64_t seed = 0;
  std::uint64_t scenario = 0;

  Location where;
};

/// Adds a setting that wins over all else, a variable of the same name included.
void override_setting(Experiment& experiment, Assignment setting);

/// Changes with anything that can change the run, the contents of the tables included, but not with places or paths.
[[nodiscard]] ContentHash hash_of(const Experiment& experiment);

/// The keys that read_experiment reads. The caller refuses unknown ones, since it may add its own.
inline constexpr std::array<std::string_view, 10> experiment_keys{
    "solver", "step", "stop", "may_end_early", "set", "inputs", "tables", "faults", "measures", "seed"};

/// `inherited`, changed by the keys of `object`: a number or a measure of the same name replaces, and the rest adds.
/// Tables are read from files relative to `folder`.
[[nodiscard]] Result<Experiment> read_experiment(const Json& object, const std::filesystem::path& folder,
                                                 Experiment inherited = {});

}  // namespace warrant
