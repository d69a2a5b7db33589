#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/table/csv.hpp>

#include "signals/layout.hpp"

namespace warrant {

/// Turns the data rows of a trace file into samples.
class RowParser {
 public:
  /// Borrows `layout`. `destinations` has, for each heading, where its samples go; null to pass over them.
  RowParser(const TraceLayout& layout, CsvDialect dialect, std::span<double* const> destinations);

  struct Progress {
    std::size_t bytes = 0;
    std::size_t rows = 0;
  };

  /// The quick way: reads CsvReader::lines into the steps from `step` to `end_step`. It stops at a line that is not
  /// simply one right row, and leaves that to `read`.
  Progress read_plain_rows(std::string_view lines, std::size_t step, std::size_t end_step);

  /// Reads the row that `csv` gave last. Throws Failure.
  void read(const CsvRecord& record, const CsvReader& csv, std::size_t step);

 private:
  struct Slot {
    double* samples = nullptr;
    const TraceHeading* heading = nullptr;
    bool is_time = false;
    bool is_number = false;          ///< Wanted, and not a date or the like.
    std::size_t unwanted_after = 0;  ///< Of an unwanted field: how many more follow it directly.
    char end = 0;                    ///< The character that usually follows it.
  };

  [[nodiscard]] bool ends_field(char letter) const { return letter == separator_ || letter == '\n' || letter == '\r'; }
  [[nodiscard]] const char* find_field_end(const char* at) const;
  [[nodiscard]] const char* pass_unwanted_fields(const char*& at, const Slot*& slot) const;
  [[nodiscard]] bool may_hold_no_data(const char* line) const;
  const char* read_plain_row(const char* at, std::size_t step);
  const char* read_plain_field(const char* at, const Slot& slot, std::size_t step);
  std::optional<double> read_cell(std::string_view text, const Slot& slot);
  void check_width(const CsvRecord& record, const CsvReader& csv) const;
  [[noreturn]] void refuse(std::string_view text, const Slot& slot, Location where) const;

  std::vector<Slot> slots_;  ///< One for each field of a row.
  char separator_;
  char trusted_mark_;
  DecimalStyle decimals_;
  TimeFormat time_format_;
};

}  // namespace warrant
