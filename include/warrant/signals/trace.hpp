#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace warrant {

/// Columns that somebody else owns. Booleans are 0 and 1, and a missing sample is NaN.
/// A column named "time" holds the time of each step in seconds.
struct TraceView {
  struct Column {
    std::string_view name;
    const double* values;  ///< `steps` of them.
  };

  std::size_t steps = 0;
  std::vector<Column> columns;
};

/// Named columns of equal length.
struct Trace {
  struct Column {
    std::string name;
    std::vector<double> values;
  };

  std::vector<Column> columns;

  [[nodiscard]] std::size_t steps() const { return columns.empty() ? 0 : columns.front().values.size(); }

  [[nodiscard]] const Column* find(std::string_view name) const {
    for (const Column& column : columns) {
      if (column.name == name) return &column;
    }
    return nullptr;
  }

  [[nodiscard]] TraceView view() const {
    TraceView result{steps()};
    for (const Column& column : columns) result.columns.push_back({column.name, column.values.data()});
    return result;
  }
};

}  // namespace warrant
