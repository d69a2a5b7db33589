#pragma once
#include <algorithm>
#include <cstddef>
#include <deque>

namespace warrant {

/// The line of the file that each step came from. It stores only the steps that do not follow on the line before.
class StepLines {
 public:
  /// Steps from `step` on come from consecutive lines, starting at `line`.
  void note(std::size_t step, std::size_t line) {
    if (runs_.empty() || line - runs_.back().line != step - runs_.back().step) runs_.push_back({step, line});
  }

  /// Keeps memory flat in a file that has a gap after every row.
  void forget_oldest() {
    constexpr std::size_t most_runs = 65'536;
    while (runs_.size() > most_runs) runs_.pop_front();
  }

  /// 0 if it is forgotten.
  [[nodiscard]] std::size_t line_of(std::size_t step) const {
    const auto later = std::ranges::upper_bound(runs_, step, {}, &Run::step);
    return later == runs_.begin() ? 0 : std::prev(later)->line + step - std::prev(later)->step;
  }

 private:
  struct Run {
    std::size_t step;
    std::size_t line;
  };

  std::deque<Run> runs_;
};

}  // namespace warrant
