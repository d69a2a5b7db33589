#pragma once
#include <map>
#include <string>
#include <vector>

#include <warrant/logic/parse.hpp>
#include <warrant/monitor/check.hpp>
#include <warrant/render/render.hpp>

#include "common/environment.hpp"

namespace warrant::test {

/// A requirement's id, and the number of a trace of its component.
using RunKey = std::pair<std::string, std::size_t>;
using Verdicts = std::map<RunKey, Verdict>;

/// Many specifications as one, with traces for each component, so that one process can execute them all.
struct Suite {
  Specification specification;
  RenderOptions options{.period = 1};
  std::map<std::string, std::vector<Trace>> traces;  ///< By component.
  std::map<RunKey, bool> holds;                      ///< What FRET says, where that is known.

  /// Adds the requirements, with `prefix` before their ids and components.
  void add(const Specification& part, const std::string& prefix);

  /// Gives each component that has no traces `count` seeded ones. `with_nan` makes some real samples NaN.
  void add_random_traces(std::size_t count, bool with_nan = false);

  [[nodiscard]] Rendering render_to(Target target, bool merge = false) const;
};

[[nodiscard]] Specification parse_text(const std::string& text, Notation notation = Notation::fretish);
[[nodiscard]] Result<Rendering> render_all(const Specification& specification, Target target,
                                           const RenderOptions& options = {});

/// FRET's verdict vectors. A sample has one sentence of each template, all others, and a few traces of each outcome;
/// the environment variable WARRANT_ALL_VECTORS turns a sample into the whole.
enum class Extent { whole, sample };
[[nodiscard]] Suite vector_suite(Extent extent);

/// The three files of the case studies, which hold 122 requirements.
[[nodiscard]] std::vector<Specification> case_studies(bool with_supplement);

/// What the vectors lack: assumptions, vectors, internals, odd names, MTL, and durations that end between steps.
[[nodiscard]] Suite feature_suite();

/// How much of our monitor's verdict an executed rendering must share.
enum class Agreement {
  exact,
  doubt_may_fail,  ///< It may fail where a NaN leaves our monitor undecided.
  on_failure       ///< It only tells failure from the rest, and knows no NaN.
};

/// Compares the verdicts of every rendered requirement with FRET's and our monitor's, and returns their number.
std::size_t expect_agreement(const Suite& suite, const Rendering& rendering, const Verdicts& verdicts,
                             Agreement agreement);

[[nodiscard]] std::string template_of(const Pattern& pattern);

/// The number of templates with a rendered requirement.
[[nodiscard]] std::size_t count_templates(const Suite& suite, const Rendering& rendering);

/// The column of a symbol's element, counted from 0.
[[nodiscard]] const std::vector<double>& column_of(const Trace& trace, const RenderedSymbol& symbol,
                                                   std::size_t element);

[[nodiscard]] bool is_installed(const std::string& program);

}  // namespace warrant::test
