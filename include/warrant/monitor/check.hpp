#pragma once
#include <cstddef>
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
  std::optional<double> period;  ///< Seconds from one step to the next, if the steps are uniform.
  double tolerance = 0;          ///< Reals that differ by no more than this are equal.
  NameMap<double> constants;     ///< Variables that have one value throughout, such as measures. NaN is undefined.
  NameMap<std::string> columns;  ///< For a variable whose column has another name, that name.
};

/// What one trace shows about one requirement.
struct Finding {
  std::size_t requirement = 0;  ///< Its index in the Specification.
  Verdict verdict = Verdict::untested;
  std::optional<std::size_t> step;  ///< Of a failure: the first step, from 0, at which it is certain.
  std::string explanation;          ///< Why it failed or is untested, in the requirement's words.
};

/// The names of the variables that a trace or `constants` must supply to check the `selection` of requirements,
/// those of the assumptions that bear on them included.
[[nodiscard]] std::vector<std::string> signals_needed(const Specification& specification,
                                                      std::span<const std::size_t> selection);

/// One finding for each of the `selection`, in its order. @pre They are formal.
[[nodiscard]] Result<std::vector<Finding>> check(const Specification& specification,
                                                 std::span<const std::size_t> selection, const TraceView& trace,
                                                 const MonitorOptions& options = {});

}  // namespace warrant
