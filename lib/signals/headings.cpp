#include "signals/headings.hpp"

#include <algorithm>

#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

#include "signals/time_format.hpp"

namespace warrant {
namespace {

struct BracketedTitle {
  std::string_view stem;
  std::string_view content;  ///< Empty if the title does not end in brackets, or they hold an index.
};

BracketedTitle split_brackets(std::string_view title) {
  if (!title.ends_with(']') && !title.ends_with(')')) return {title};
  const std::size_t opening = title.rfind(title.ends_with(']') ? '[' : '(');
  if (opening == std::string_view::npos || opening == 0) return {title};
  const std::string_view content = trim(title.substr(opening + 1, title.size() - opening - 2));
  if (content.find_first_not_of("0123456789,: ") == std::string_view::npos) return {title};
  return {trim(title.substr(0, opening)), content};
}

/// The unit of time after `stem` in a title such as `time_ms`, `Time/s`, `time in s` or `timeMs`; else empty.
std::string_view unit_after(std::string_view stem, std::string_view title) {
  if (title.size() <= stem.size() || !equal_ignoring_case(title.substr(0, stem.size()), stem)) return {};
  const std::string_view tail = title.substr(stem.size());
  std::string_view unit = tail.substr(std::min(tail.find_first_not_of(" _/.,"), tail.size()));
  if (unit.starts_with("in ") || unit.starts_with("in_")) unit.remove_prefix(3);
  const bool starts_a_word = unit.size() < tail.size() || (stem.size() > 1 && tail.size() > 1 && tail.front() <= 'Z');
  return starts_a_word && find_time_unit(unit) ? unit : std::string_view();
}

}  // namespace

std::string_view without_brackets(std::string_view text) {
  const bool enclosed =
      (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
  return enclosed ? trim(text.substr(1, text.size() - 2)) : text;
}

bool looks_like_unit(std::string_view text) {
  constexpr std::string_view common_units =
      " - % 1 A Ah B C F G Hz J K L MHz MPa MW N Nm Ohm Pa T V W Wh atm bar bool boolean cm count counts dB deg degC "
      "degF ft g hPa kHz kJ kN kPa kV kW kWh kg km kn knots kph kt kts l lb lbf m mA mV mW mbar mg ml mm mol mph nm "
      "ohm percent ppm psi rad rpm RPM ";
  if (text.empty()) return false;
  if (without_brackets(text) != text || find_time_unit(text)) return true;
  if (text.find(' ') != std::string_view::npos) return false;
  if (text.starts_with("\u00B0") || text.starts_with("\u00B5") || text.starts_with("\u03A9")) return true;
  // A product, quotient or power is known by its first factor.
  const std::string_view factor = text.substr(0, text.find_first_of("/*^\u00B2\u00B3\u00B7"));
  return common_units.find(std::string(" ").append(factor).append(" ")) != std::string_view::npos;
}

TraceHeading parse_heading(std::string_view title) {
  const auto [stem, content] = split_brackets(title);
  // `valve (left)` and `der(h)` are names.
  const bool is_call = content.size() == 1 && title[stem.size()] == '(';
  const bool has_unit = !content.empty() && (title.ends_with(']') || (looks_like_unit(content) && !is_call));
  return {std::string(has_unit ? stem : title), std::string(title), std::string(has_unit ? content : "")};
}

TimeTitle parse_time_title(std::string_view title) {
  const auto [stem, content] = split_brackets(title);
  const std::string unit(content);
  if (equal_ignoring_case(stem, "time")) return {stem == "time" ? TimeClaim::exact : TimeClaim::named, unit};
  if (stem == "tout" && (unit.empty() || find_time_unit(unit))) return {TimeClaim::likely, unit};
  // `T` and `Tout` are temperatures, and `t_min` is the least of something.
  if (stem == "t" || equal_ignoring_case(stem, "timestamp") || equal_ignoring_case(stem, "datetime")) {
    return {find_time_unit(unit) ? TimeClaim::likely : TimeClaim::needs_unit, unit};
  }
  for (const std::string_view name : {"time", "timestamp"}) {
    if (const auto suffix = unit_after(name, title); !suffix.empty()) return {TimeClaim::likely, std::string(suffix)};
  }
  const std::string_view suffix = title.starts_with('t') ? unit_after("t", title) : "";
  if (suffix.ends_with('s') || suffix == "sec") return {TimeClaim::likely, std::string(suffix)};
  return {};
}

std::string time_unit_in(std::string_view title) {
  if (TimeTitle known = parse_time_title(title); known.claim != TimeClaim::none) return std::move(known.unit);
  if (const std::string_view content = split_brackets(title).content; !content.empty()) return std::string(content);
  for (std::size_t stem = 1; stem < title.size(); ++stem) {
    if (is_upper(title[stem - 1]) && is_upper(title[stem])) continue;
    if (const auto unit = unit_after(title.substr(0, stem), title); !unit.empty()) return std::string(unit);
  }
  return {};
}

}  // namespace warrant
