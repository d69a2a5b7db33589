#pragma once
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <warrant/signals/trace_file.hpp>
#include <warrant/table/csv.hpp>
#include <warrant/table/number.hpp>

#include "signals/time_format.hpp"

namespace warrant {

/// What the top of a trace file says about the rows below.
struct TraceLayout {
  struct Column {
    std::size_t field = 0;    ///< Its place in a row, from 0.
    bool holds_text = false;  ///< Judged by the first rows.
  };

  std::vector<TraceHeading> headings;
  std::vector<Column> columns;  ///< One for each heading.
  std::size_t width = 0;        ///< The fields that a row must have.
  Location header;

  std::optional<std::size_t> time;  ///< The index of its heading.
  TimeFormat time_format;
  DecimalStyle decimals;
};

/// Reads up to the first row of data. `time_title` is TraceOptions::time_column. Throws Failure.
[[nodiscard]] TraceLayout read_layout(CsvReader& csv, std::string_view time_title);

}  // namespace warrant
