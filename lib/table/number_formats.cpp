#include "table/number_formats.hpp"

#include <chrono>
#include <cmath>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant {
namespace {

/// A format that stands for the built-in one with this id (ECMA-376 part 1, 18.8.30).
std::string_view built_in_format(std::string_view id) {
  const double number = parse_number(id).value_or(0);
  if (number == 2) return "0.00";
  return (number >= 14 && number <= 22) || (number >= 45 && number <= 47) ? "yyyy" : "";
}

/// Whether a format has a part of a date or a time outside its literal text and its [colours].
bool shows_date(std::string_view code) {
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char letter = code[at];
    if (std::string_view("ymdhsYMDHS").find(letter) != std::string_view::npos) return true;
    if (letter == '\\' || letter == '_' || letter == '*') ++at;
    if (letter == '"' || letter == '[') at = std::min(code.find(letter == '[' ? ']' : '"', at + 1), code.size());
  }
  return false;
}

/// ISO 8601, without a date or a time that is zero.
std::string date_text(double serial, bool counts_from_1904) {
  namespace chrono = std::chrono;
  const chrono::milliseconds elapsed(std::llround(serial * 86'400'000));
  const auto days = chrono::floor<chrono::days>(elapsed);
  const chrono::hh_mm_ss clock(elapsed - days);
  std::string time =
      fmt::format("{:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(), clock.seconds().count());
  if (clock.subseconds().count() != 0) time += fmt::format(".{:03}", clock.subseconds().count());
  if (days.count() == 0) return time;
  // Day 60 of the 1900 system is 29 February 1900, which never was.
  const chrono::sys_days day_zero_1900 = chrono::year(1899) / 12 / (days.count() < 60 ? 31 : 30);
  const chrono::year_month_day date((counts_from_1904 ? chrono::sys_days(chrono::year(1904) / 1 / 1) : day_zero_1900) +
                                    days);
  const std::string day = fmt::format("{}-{:02}-{:02}", static_cast<int>(date.year()),
                                      static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()));
  return elapsed == days ? day : day + "T" + time;
}

}  // namespace

NumberFormats::NumberFormats(XmlElement style_sheet, bool counts_from_1904) : counts_from_1904_(counts_from_1904) {
  NameMap<Format> custom;
  for (const XmlElement format : style_sheet.child("numFmts").children("numFmt")) {
    custom.emplace(format.attribute("numFmtId"), interpret(format.attribute("formatCode")));
  }
  for (const XmlElement style : style_sheet.child("cellXfs").children("xf")) {
    const std::string_view id = style.attribute("numFmtId");
    const auto found = custom.find(id);
    styles_.push_back(found == custom.end() ? interpret(built_in_format(id)) : found->second);
  }
}

NumberFormats::Format NumberFormats::interpret(std::string_view code) {
  constexpr std::size_t widest = 32;
  if (code.size() > widest || code.find_first_not_of("0.") != std::string_view::npos) return {shows_date(code)};
  const std::size_t point = code.find('.');
  return {.width = code.size(), .decimals = point == std::string_view::npos ? 0 : code.size() - point - 1};
}

void NumberFormats::show(double value, std::size_t style, Cell& cell) const {
  constexpr double days_until_year_10000 = 2'958'466;
  const Format format = style < styles_.size() ? styles_[style] : Format{};
  if (format.is_date && value >= 0 && value < days_until_year_10000) {
    cell.text = date_text(value, counts_from_1904_);
    return;
  }
  cell.kind = Cell::Kind::number;
  if (format.width > 0) cell.text = fmt::format("{:0{}.{}f}", value, format.width, format.decimals);
  if (parse_number(cell.text) != value) cell.text = format_number(value);
}

}  // namespace warrant
