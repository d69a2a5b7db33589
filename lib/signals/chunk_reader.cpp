#include "signals/chunk_reader.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "signals/words.hpp"

namespace warrant {
namespace {

std::size_t steps_that_suit_cache(std::size_t columns) {
  constexpr std::size_t samples_per_chunk = std::size_t{1} << 17U;
  constexpr std::size_t word = 64;
  return word * std::clamp<std::size_t>(samples_per_chunk / word / std::max<std::size_t>(columns, 1), 1, 128);
}

}  // namespace

ChunkReader::ChunkReader(CsvReader& csv, const TraceLayout& layout, std::vector<Choice> choices,
                         std::size_t chunk_steps)
    : csv_(csv),
      layout_(layout),
      choices_(std::move(choices)),
      capacity_(chunk_steps == 0 ? steps_that_suit_cache(choices_.size()) : std::min(chunk_steps, max_chunk_steps)),
      destinations_(share_out_samples()),
      parser_(layout, csv.dialect(), destinations_) {}

std::vector<double*> ChunkReader::share_out_samples() {
  const std::size_t stride = capacity_ + 8;  // Columns a power of two apart would compete for the same cache sets.
  samples_ = std::make_unique_for_overwrite<double[]>(stride * choices_.size());
  std::vector<double*> destinations(layout_.headings.size());
  for (std::size_t i = 0; i < choices_.size(); ++i) destinations[choices_[i].heading] = &samples_[i * stride];
  return destinations;
}

TraceView ChunkReader::next(Diagnostics& warnings) {
  earlier_steps_ += std::exchange(steps_, 0);
  lines_.forget_oldest();
  while (steps_ < capacity_ && !csv_.lines().empty()) {
    if (gap_.rows == 0) {
      const auto [bytes, rows] = parser_.read_plain_rows(csv_.lines(), steps_, capacity_);
      accept(rows, csv_.line());
      csv_.skip(bytes, rows);
      if (rows > 0) continue;
    }
    if (pass_over_line()) continue;
    if (gap_.rows > 0) {
      fill_gap(warnings);
    } else {
      const std::size_t line = csv_.line();
      parser_.read(*csv_.next(), csv_, steps_);
      accept(1, line);
    }
  }
  if (steps_ < capacity_ && gap_.rows > 0) drop_final_gap(warnings);
  TraceView chunk{steps_};
  chunk.columns.reserve(choices_.size());
  for (const Choice& choice : choices_) chunk.columns.push_back({choice.name, destinations_[choice.heading]});
  return chunk;
}

/// Passes over the next line if it is a comment or empty.
bool ChunkReader::pass_over_line() {
  const char separator = csv_.dialect().separator;
  const std::string_view line = first_line(csv_.lines());
  const auto cells = static_cast<std::size_t>(std::ranges::count(line, separator)) + 1;
  if (starts_as_comment(line, separator)) {
    if (cells == layout_.width && cells > 1 && line[1] != ' ') {
      fail("ambiguous-comment", "this line may be a comment, or a row whose first cell starts with #",
           {csv_.name(), csv_.line(), 1}, "put a space after the # of a comment, or quotes around the cell");
    }
  } else {
    const std::string nothing = {separator, ' ', '\t', '\r', '\n'};
    if (line.find_first_not_of(nothing) != std::string_view::npos) return false;
    // Without a time, a full row of empty cells is just what a step with no samples looks like.
    if (!layout_.time && cells >= layout_.width && gap_.rows++ == 0) gap_.line = csv_.line();
  }
  csv_.skip(line.size(), 1);
  return true;
}

void ChunkReader::fill_gap(Diagnostics& warnings) {
  if (!std::exchange(has_warned_of_gap_, true)) {
    warnings.push_back({.code = "empty-row",
                        .message = "this empty row, and any like it between steps, is a step with missing samples",
                        .where = {csv_.name(), gap_.line},
                        .hint = "remove the row if it is not a step, or write NaN in it if it is",
                        .severity = Severity::warning});
  }
  const std::size_t rows = std::min(gap_.rows, capacity_ - steps_);
  for (const Choice& choice : choices_) {
    std::fill_n(destinations_[choice.heading] + steps_, rows, std::numeric_limits<double>::quiet_NaN());
  }
  accept(rows, gap_.line);
  gap_ = {gap_.rows - rows, gap_.line + rows};
}

void ChunkReader::drop_final_gap(Diagnostics& warnings) {
  const Gap gap = std::exchange(gap_, {});
  if (layout_.width == 1) return;  // These are the empty lines with which many files end.
  warnings.push_back({.code = "empty-row",
                      .message = "the empty rows from here to the end are not taken for steps",
                      .where = {csv_.name(), gap.line},
                      .hint = "remove them, or write NaN in them if they are steps with missing samples",
                      .severity = Severity::warning});
}

/// Makes steps of the next `rows` of samples, which came from consecutive lines.
void ChunkReader::accept(std::size_t rows, std::size_t first_line) {
  if (rows == 0) return;
  lines_.note(earlier_steps_ + steps_, first_line);
  steps_ += rows;
  if (!layout_.time) return;
  const std::span<double> times(destinations_[*layout_.time] + steps_ - rows, rows);
  layout_.time_format.to_seconds(times);
  double latest = latest_time_;
  for (std::size_t row = 0; row < rows; ++row) {
    if (std::isinf(times[row])) fail("out-of-range", "this time is too large", {csv_.name(), first_line + row});
    if (times[row] < latest) {
      const bool is_clock = layout_.time_format.form() == TimeFormat::Form::clock;
      fail("time-runs-backwards",
           fmt::format("the time goes back from {} s to {} s", format_number(latest), format_number(times[row])),
           {csv_.name(), first_line + row},
           is_clock ? "a log that passes midnight needs dates, as in 2024-03-01 23:59:59"
                    : "sort the rows by time, or give each run a file of its own");
    }
    latest = times[row];
  }
  latest_time_ = latest;
}

}  // namespace warrant
