#pragma once
#include <cstddef>
#include <map>
#include <vector>

#include <warrant/report/plot.hpp>
#include <warrant/sim/simulate.hpp>

namespace warrant::detail {

/// Copies of specifications, to which the probes that find triggers are added.
class ProbedSpecifications {
 public:
  /// The obligations, followed by a probe for some of the `plotted`.
  struct Probed {
    Obligations obligations;
    std::map<std::size_t, std::size_t> probe_of;  ///< From one position in the obligations to another.
  };

  /// `plotted` are positions in the obligations. No run may use what this gave while it is called again.
  [[nodiscard]] Probed add_probes(const Obligations& obligations, const std::vector<std::size_t>& plotted);

 private:
  std::map<const Specification*, Specification> copies_;
};

/// A run that is made again in order to be drawn.
struct Replay {
  const Model* model = nullptr;
  Experiment experiment;
  std::size_t statement_count = 0;   ///< The obligations without the probes.
  std::vector<std::size_t> plotted;  ///< Positions in the obligations.
  ProbedSpecifications::Probed probed;
  std::vector<ReportPlot> of_measures;  ///< Further plots, each of one measure, which have their verdicts already.
};

struct Replayed {
  Run run;                        ///< With the findings of the statements alone.
  std::vector<ReportPlot> plots;  ///< One for each of Replay::plotted, then Replay::of_measures.
};

/// Memory does not grow with the run, unless a statement reads a measure. Close-ups take a second run. Throws Failure.
[[nodiscard]] Replayed run_replay(const Replay& replay, const Execution& execution);

}  // namespace warrant::detail
