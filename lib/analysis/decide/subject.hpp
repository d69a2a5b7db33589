#pragma once
#include <memory>
#include <string>
#include <vector>

#include <warrant/analysis/analyze.hpp>
#include <warrant/monitor/check.hpp>

#include "analysis/decide/game.hpp"
#include "analysis/decide/model.hpp"

namespace warrant::analysis {

/// The share of the time limit for a question about one requirement or output of a component.
inline constexpr double share_of_one_item = 0.25;

/// The reason for what guesses leave open.
inline constexpr const char* depends_on_guesses = "it depends on arithmetic that is not linear or may be undefined";

/// A group under analysis. One thread uses it.
class Subject {
 public:
  /// Throws Failure if a requirement has no observer.
  Subject(const Specification& specification, const Group& group, const Modeller& modeller,
          const AnalysisOptions& options, const std::atomic<bool>& is_cancelled);

  [[nodiscard]] const Specification& specification() const { return *specification_; }
  [[nodiscard]] const AnalysisOptions& options() const { return *options_; }
  [[nodiscard]] const Requirement& guarantee(std::size_t place) const;
  [[nodiscard]] const Subset& all() const { return all_; }
  [[nodiscard]] Budget& budget() { return budget_; }

  /// The arena, which is made anew if it has grown large: predicates and runs from before the call may be void.
  [[nodiscard]] Arena& arena();

  /// An arena with shorter deadlines, if there are long ones: see Modeller::hastened.
  [[nodiscard]] std::unique_ptr<Arena> hastened_arena(double steps) const;

  [[nodiscard]] std::vector<std::string> ids(const Subset& subset) const;
  [[nodiscard]] const std::string& name_of(std::size_t variable) const;

  /// The variables that the guarantees of `subset` demand something of, and that are outputs.
  [[nodiscard]] std::vector<std::size_t> outputs_demanded(const Subset& subset) const;

  /// The columns that `subset` and the assumptions read, the inputs first; before them the time, if there is a period.
  [[nodiscard]] Trace trace_of(const Run& run, const Subset& subset) const;

  /// What the monitor finds for each of `subset`. Throws Undecided if the trace violates an assumption.
  [[nodiscard]] std::vector<Finding> replay(const Trace& trace, const Subset& subset) const;

  /// Throws Undecided to say that the monitor does not see in a trace what the analysis does.
  [[noreturn]] void reject_replay() const;

  /// What `decide()` returns within the time limit, or why it gives up.
  [[nodiscard]] Answer answer(const std::function<bool()>& decide);

  /// Calls `ask(i)` for each i below `count`, each with its share of the time. It returns, for each, why it is
  /// undecided, or nothing. Once those have used up the time limit, the rest are not asked.
  std::vector<std::string> ask_each(std::size_t count, const std::function<void(std::size_t)>& ask);

 private:
  const Specification* specification_;
  const Group* group_;
  const Modeller* modeller_;
  Model model_;
  const AnalysisOptions* options_;
  Budget budget_;
  Subset all_;
  std::unique_ptr<Arena> arena_;
};

}  // namespace warrant::analysis
