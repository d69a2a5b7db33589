#pragma once
#include <array>
#include <optional>
#include <string>
#include <string_view>

#include <warrant/support/source.hpp>

namespace warrant {

/// A change to what the readers of a signal or parameter see. All texts are expressions; see docs/faults.md.
struct Fault {
  enum class Kind {
    stuck,       ///< At `value`; 0 or false by default.
    freeze,      ///< At the last value before the fault.
    offset,      ///< Plus `value`.
    gain,        ///< Times `value`.
    drift,       ///< Plus `value` for each second that the fault has been active.
    noise,       ///< Plus white Gaussian noise with the standard deviation `value`.
    spike,       ///< Plus `value`, for one step unless `duration` says otherwise.
    dropout,     ///< 0 or false, at each step with the probability `value`; 1 by default.
    delay,       ///< Late by `value` seconds.
    bit_flip,    ///< With bit number `value` inverted.
    expression,  ///< `value`, in which `original` is the sound signal.
  };

  SourceText site;  ///< A path, in which `*` matches anything.
  Kind kind = Kind::stuck;
  std::optional<SourceText> value;
  std::optional<SourceText> at;        ///< It starts no sooner than this; 0 by default.
  std::optional<SourceText> rate;      ///< Failures per second: it waits a further, exponentially distributed time.
  std::optional<SourceText> when;      ///< It then waits for this condition, and starts in the step after.
  std::optional<SourceText> duration;  ///< Seconds; permanent by default.
  std::optional<SourceText> period;    ///< It recurs at this interval, for `duration` each time.
  std::string name;                    ///< For reports; by default, made from the site and the kind.

  /// Whether it is left to chance that it becomes active.
  [[nodiscard]] bool starts_by_chance() const { return rate || (kind == Kind::dropout && value); }
};

/// In the order of Fault::Kind.
inline constexpr std::array<std::string_view, 11> fault_kind_names{
    "stuck", "freeze", "offset", "gain", "drift", "noise", "spike", "dropout", "delay", "bit_flip", "expression"};

/// What became of a fault in one run.
struct FaultActivity {
  std::string name;
  std::optional<double> start;  ///< In seconds; empty if it never became active.
};

}  // namespace warrant
