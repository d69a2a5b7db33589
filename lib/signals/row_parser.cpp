#include "signals/row_parser.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/table/quote.hpp>

#include "signals/words.hpp"

namespace warrant {
namespace {

/// The mark that may be taken for a decimal mark without a second look; a digit, which matches nothing, if none may.
char trusted_mark(const DecimalStyle& decimals, char separator) {
  return decimals.is_settled() && decimals.mark() != separator ? decimals.mark() : '0';
}

}  // namespace

RowParser::RowParser(const TraceLayout& layout, CsvDialect dialect, std::span<double* const> destinations)
    : slots_(layout.width, Slot{.end = dialect.separator}),
      separator_(dialect.separator),
      trusted_mark_(trusted_mark(layout.decimals, dialect.separator)),
      decimals_(layout.decimals),
      time_format_(layout.time_format) {
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    Slot& slot = slots_[layout.columns[i].field];
    slot.samples = destinations[i];
    slot.heading = &layout.headings[i];
    slot.is_time = layout.time == i;
    slot.is_number = slot.samples && (!slot.is_time || time_format_.form() == TimeFormat::Form::number);
  }
  for (std::size_t field = slots_.size() - 1; field > 0; --field) {
    if (!slots_[field].samples) slots_[field - 1].unwanted_after = slots_[field].unwanted_after + 1;
  }
  slots_.back().end = dialect.line_break.front();
}

void RowParser::read(const CsvRecord& record, const CsvReader& csv, std::size_t step) {
  check_width(record, csv);
  for (std::size_t field = 0; field < slots_.size(); ++field) {
    const Slot& slot = slots_[field];
    if (!slot.samples) continue;
    const std::string_view text = trim(record.fields()[field].text);
    const auto sample = read_cell(text, slot);
    if (!sample) refuse(text, slot, csv.where(field));
    slot.samples[step] = *sample;
  }
}

std::optional<double> RowParser::read_cell(std::string_view text, const Slot& slot) {
  if (!slot.is_number) return time_format_.read(text);
  const auto [value, problem] = decimals_.read(text);
  if (problem != DecimalStyle::Problem::none) return slot.is_time ? std::nullopt : value_of_word(text);
  if (const std::size_t mark = text.find_first_of(".,"); mark != std::string_view::npos) {
    decimals_.settle(text[mark]);
    trusted_mark_ = trusted_mark(decimals_, separator_);
  }
  return value;
}

void RowParser::check_width(const CsvRecord& record, const CsvReader& csv) const {
  const auto fields = record.fields();
  const auto complain = [&](Location where, std::string hint) {
    fail("ragged-row",
         fmt::format("this row has {}, but the header has {}", counted(fields.size(), "cell"), slots_.size()),
         std::move(where), std::move(hint));
  };
  if (fields.size() < slots_.size()) {
    complain({csv.name(), csv.where(0).line},
             "write an empty cell for each missing sample; remove a row that was cut short, or start a remark with #");
  }
  for (std::size_t field = slots_.size(); field < fields.size(); ++field) {
    if (fields[field].text.empty()) continue;
    complain(csv.where(field), separator_ == ',' ? "name every column; if numbers have commas in them, use decimal "
                                                   "points, or separate the cells with ';' under a first line sep=;"
                                                 : "name every column, and put quotes around text");
  }
}

void RowParser::refuse(std::string_view text, const Slot& slot, Location where) const {
  const DecimalStyle::Problem problem = decimals_.read(text).problem;
  if (text == slot.heading->title) {
    fail("repeated-header", "the header is repeated here", std::move(where), "give each run a file of its own");
  }
  if (text == "-" && !slot.is_time) {
    fail("not-a-number",
         fmt::format("a dash in the column {} may be a unit, a zero or a missing sample",
                     quote_cell(slot.heading->title)),
         std::move(where), "write 0 or NaN, or remove a row of units that has only dashes");
  }
  if (slot.is_time && content_of(text) == CellContent::missing) {
    fail("missing-time", "this row has no time", std::move(where), "give it a time, or remove the row");
  }
  if (slot.is_time && (!slot.is_number || problem == DecimalStyle::Problem::not_a_number)) {
    fail("bad-time", quote_cell(text) + " cannot be read as the time of this row", std::move(where),
         "write all times in one way: as numbers, as hh:mm:ss, or as yyyy-mm-dd hh:mm:ss");
  }
  DecimalStyle::refuse(problem, text, slot.heading->title, std::move(where));
}

}  // namespace warrant
