#include "signals/layout.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "signals/headings.hpp"
#include "signals/top_rows.hpp"

namespace warrant {
namespace {

bool is_text_column(std::span<const TopRow> data, std::size_t field) {
  const auto has = [&](CellContent content) {
    return std::ranges::any_of(data, [&](const TopRow& row) { return row.at(field).content == content; });
  };
  return (has(CellContent::text) || has(CellContent::stamp)) && !has(CellContent::value);
}

void add_headings(TraceLayout& layout, const TopRow& header, const TopRow& units, std::span<const TopRow> data) {
  layout.width = header.extent();
  NameMap<std::size_t> uses;
  for (std::size_t field = 0; field < layout.width; ++field) {
    if (header.at(field).text.empty()) continue;
    TraceHeading& heading = layout.headings.emplace_back(parse_heading(header.at(field).text));
    if (heading.unit.empty()) heading.unit = without_brackets(units.at(field).text);
    layout.columns.push_back({field, is_text_column(data, field)});
    ++uses[heading.name];
  }
  // `depth [m]` and `depth [ft]` differ only in their units.
  for (TraceHeading& heading : layout.headings) {
    if (uses[heading.name] > 1) heading.name = heading.title;
  }
}

std::optional<std::size_t> choose_time_column(const TraceLayout& layout, const TopRow& first_row) {
  std::vector<std::size_t> candidates;
  TimeClaim strongest = TimeClaim::needs_unit;
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    TimeClaim claim = parse_time_title(layout.headings[i].title).claim;
    if (claim == TimeClaim::needs_unit) {
      const auto form = TimeFormat(first_row.at(layout.columns[i].field).text, {}).form();
      const bool is_stamp = form == TimeFormat::Form::clock || form == TimeFormat::Form::date;
      claim = is_stamp || find_time_unit(layout.headings[i].unit) ? TimeClaim::likely : TimeClaim::none;
    }
    if (claim < strongest) continue;
    if (claim > strongest) candidates.clear();
    strongest = claim;
    candidates.push_back(i);
  }
  if (candidates.empty()) return std::nullopt;
  if (candidates.size() > 1) {
    fail("duplicate-column",
         fmt::format("both '{}' and '{}' could be the time", layout.headings[candidates[0]].title,
                     layout.headings[candidates[1]].title),
         layout.header, "call one of them 'time', and the other something else");
  }
  return candidates.front();
}

/// The column that the caller has named as the time. Any other called `time` gives way to it.
std::size_t take_time_column(TraceLayout& layout, std::string_view title) {
  std::vector<TraceHeading>& headings = layout.headings;
  const auto is_named = [&](const TraceHeading& heading) { return heading.name == title || heading.title == title; };
  for (std::size_t i = headings.size(); i-- > 0;) {
    if (headings[i].name != "time" || is_named(headings[i])) continue;
    headings.erase(headings.begin() + static_cast<std::ptrdiff_t>(i));
    layout.columns.erase(layout.columns.begin() + static_cast<std::ptrdiff_t>(i));
  }
  const auto count = std::ranges::count_if(headings, is_named);
  if (count == 0) {
    fail("missing-column", fmt::format("this trace has no column '{}' to give the time", title), layout.header,
         did_you_mean(title, headings, &TraceHeading::name));
  }
  if (count > 1) {
    fail("duplicate-column", fmt::format("several columns are called '{}'", title), layout.header,
         "rename or remove all but the one that gives the time");
  }
  return static_cast<std::size_t>(std::ranges::find_if(headings, is_named) - headings.begin());
}

/// The unit of a time column of numbers, from its title and from the units row.
TimeScale agreed_time_unit(const TraceHeading& heading, const TopRow::Cell& below, const Location& where) {
  const std::string in_title = time_unit_in(heading.title);
  const std::string_view in_row = below.content == CellContent::missing ? "" : without_brackets(below.text);
  std::optional<TimeScale> agreed;
  for (const std::string_view name : {std::string_view(in_title), in_row}) {
    if (name.empty() || name == "-") continue;
    const auto unit = find_time_unit(name);
    if (!unit) {
      fail("unknown-time-unit", fmt::format("the time is in '{}', which is not a known unit of time", name), where,
           "use ns, us, ms, s, min, h or d; if the column is not the time, rename it");
    }
    if (agreed && agreed != unit) {
      fail("conflicting-time-units",
           fmt::format("the time is in '{}' by its title, but in '{}' by the units row", in_title, in_row), where);
    }
    agreed = unit;
  }
  return agreed.value_or(TimeScale{});
}

void add_time(TraceLayout& layout, const TopRow& units, const TopRow& first_row) {
  TraceHeading& heading = layout.headings[*layout.time];
  const std::size_t field = layout.columns[*layout.time].field;
  const TopRow::Cell& first = first_row.at(field);
  const bool is_stamp = first.content == CellContent::stamp;
  layout.time_format =
      TimeFormat(first.text, is_stamp ? TimeScale{} : agreed_time_unit(heading, units.at(field), layout.header));
  layout.columns[*layout.time].holds_text = false;
  heading.name = "time";
  heading.unit = "s";
}

/// Looks ahead in `lines` for numbers that show their decimal mark.
DecimalStyle find_decimal_style(std::string_view lines, CsvDialect dialect) {
  constexpr std::size_t rows_to_compare = 32;
  DecimalStyle style(dialect.separator);
  CsvRecord record;
  for (std::size_t row = 0; !lines.empty(); ++row) {
    if (row >= rows_to_compare && (style.is_settled() || dialect.separator == ',')) break;
    const bool is_data = !lines.starts_with('#') && record.split(lines, dialect) == CsvRecord::Outcome::complete;
    lines.remove_prefix(is_data ? record.raw().size() : first_line(lines).size());
    if (!is_data) continue;
    for (const CsvRecord::Field& field : record.fields()) style.learn(trim(field.text));
  }
  return style;
}

[[noreturn]] void fail_for_lack_of_header(CsvReader& csv) {
  const Location start{csv.name(), csv.line()};
  if (trim(csv.lines()).empty()) fail("no-header", "this trace is empty", {csv.name()});
  csv.next();  // A quote that is never closed says more.
  fail("no-header", "this trace has no header", start, "add a first row that names the columns, such as time,speed");
}

}  // namespace

TraceLayout read_layout(CsvReader& csv, std::string_view time_title) {
  const std::vector<TopRow> rows = rows_from_header(csv.lines(), csv.line(), csv.dialect());
  if (rows.empty()) fail_for_lack_of_header(csv);
  const TopRow nothing;
  const bool has_units = rows.size() > 1 && rows[1].is_units;
  const TopRow& units = has_units ? rows[1] : nothing;
  const std::span<const TopRow> data = std::span(rows).subspan(has_units ? 2 : 1);

  TraceLayout layout{.header = {csv.name(), rows.front().line}};
  add_headings(layout, rows.front(), units, data);
  const TopRow& first_row = data.empty() ? nothing : data.front();
  layout.time = time_title.empty() ? choose_time_column(layout, first_row) : take_time_column(layout, time_title);
  if (layout.time) add_time(layout, units, first_row);

  const TopRow& last_above_data = has_units ? units : rows.front();
  csv.skip(last_above_data.end, last_above_data.next_line - csv.line());
  layout.decimals = find_decimal_style(csv.lines(), csv.dialect());
  return layout;
}

}  // namespace warrant
