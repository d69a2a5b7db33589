#pragma once
#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/signals/trace.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/result.hpp>
#include <warrant/table/csv_writer.hpp>

namespace warrant {

inline constexpr std::size_t max_chunk_steps = std::size_t{1} << 24U;

struct TraceOptions {
  char separator = 0;  ///< 0 finds it from the content.

  /// The steps in each chunk but the last. 0 chooses a multiple of 64 that suits the processor's cache.
  std::size_t chunk_steps = 0;

  /// The name or title of the column that gives the time. Empty finds it from the titles.
  std::string time_column;
};

/// A column of a trace file, as its header describes it.
struct TraceHeading {
  std::string name;   ///< Without its unit. The time column is "time", however it is spelt.
  std::string title;  ///< As written.
  std::string unit;   ///< From the title or the units row. Only time is converted.
};

/// Reads a CSV or TSV trace chunk by chunk, in memory that does not grow with its length.
///
///     TraceReader reader = TraceReader::open(path).value();
///     reader.select(names).value();
///     while (true) {
///       const TraceView chunk = reader.next().collect(warnings);
///       if (chunk.steps == 0) break;
///     }
class TraceReader {
 public:
  /// Reads the header of a file or a pipe; `-` is standard input.
  [[nodiscard]] static Result<TraceReader> open(const std::filesystem::path& path, const TraceOptions& options = {});

  /// Borrows `text`, which diagnostics call `name`.
  [[nodiscard]] static Result<TraceReader> from_text(std::string_view text, std::string name,
                                                     const TraceOptions& options = {});

  TraceReader(TraceReader&& other) noexcept;
  TraceReader& operator=(TraceReader&& other) noexcept;
  ~TraceReader();

  /// The columns that have a name, from left to right.
  [[nodiscard]] std::span<const TraceHeading> headings() const;

  /// Whether `name` is the name or the title of a column. A time that is converted is only "time".
  [[nodiscard]] bool has(std::string_view name) const;

  /// Chooses the columns to read, by name or title; the others are not parsed. Chunks have them in this order, once
  /// each and under these names, and then "time" if the file has it and `names` does not.
  /// Without this call, every column that does not hold text is read. @pre next() was not called yet.
  Result<> select(std::span<const std::string> names);

  /// The next steps, valid until the next call; none at the end. After an error, every call gives that error.
  Result<TraceView> next();

  /// All remaining steps.
  Result<Trace> read_all();

  /// The file and line of a step, counted from 0 in the whole trace. The line is known for the latest chunk, and for
  /// earlier steps unless 65,536 gaps between rows have followed them; otherwise it is 0.
  [[nodiscard]] Location where(std::size_t step) const;

 private:
  class State;
  explicit TraceReader(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// A whole trace from a file or a pipe. A column of text is left out, with a warning.
[[nodiscard]] Result<Trace> read_trace(const std::filesystem::path& path, const TraceOptions& options = {});

/// read_trace for the `text` of a file called `name`.
[[nodiscard]] Result<Trace> parse_trace(std::string_view text, std::string name, const TraceOptions& options = {});

/// Writes a trace chunk by chunk, with the shortest digits that read back as the same values.
class TraceWriter {
 public:
  explicit TraceWriter(CsvWriter::Output output, CsvFormat format = {}) : csv_(std::move(output), format) {}

  /// The first chunk gives the header. @pre All have the same columns.
  void write(const TraceView& chunk);

 private:
  CsvWriter csv_;
  bool has_header_ = false;
};

/// Writes a file that appears whole or not at all: TSV if its extension is `.tsv`, else CSV.
[[nodiscard]] Result<> write_trace(const std::filesystem::path& path, const TraceView& trace,
                                   Durability durability = Durability::synced);

}  // namespace warrant
