#pragma once
#include <cstddef>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include <warrant/signals/trace.hpp>
#include <warrant/table/csv.hpp>

#include "signals/layout.hpp"
#include "signals/row_parser.hpp"
#include "signals/step_lines.hpp"

namespace warrant {

/// Fills chunks with the chosen columns of the rows below a header, and checks their time.
class ChunkReader {
 public:
  struct Choice {
    std::string name;
    std::size_t heading;
  };

  /// Borrows `csv` and `layout`. `chunk_steps` is as in TraceOptions. @pre The time, if any, is among `choices`.
  ChunkReader(CsvReader& csv, const TraceLayout& layout, std::vector<Choice> choices, std::size_t chunk_steps);

  /// Throws Failure.
  TraceView next(Diagnostics& warnings);

  [[nodiscard]] Location where(std::size_t step) const {
    return {csv_.name(), step < earlier_steps_ + steps_ ? lines_.line_of(step) : 0};
  }

 private:
  /// Empty rows that are missing steps if more data follows them.
  struct Gap {
    std::size_t rows = 0;
    std::size_t line = 0;
  };

  std::vector<double*> share_out_samples();
  bool pass_over_line();
  void fill_gap(Diagnostics& warnings);
  void drop_final_gap(Diagnostics& warnings);
  void accept(std::size_t rows, std::size_t first_line);

  CsvReader& csv_;
  const TraceLayout& layout_;
  std::vector<Choice> choices_;
  std::size_t capacity_;
  std::unique_ptr<double[]> samples_;
  std::vector<double*> destinations_;  ///< For each heading.
  RowParser parser_;

  std::size_t earlier_steps_ = 0;
  std::size_t steps_ = 0;
  double latest_time_ = std::numeric_limits<double>::lowest();
  StepLines lines_;
  Gap gap_;
  bool has_warned_of_gap_ = false;
};

}  // namespace warrant
