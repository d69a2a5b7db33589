#include "trade/units.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "trade/decimal.hpp"

namespace warrant::trade_detail {
namespace {

struct KnownUnit {
  std::string_view name;
  double factor;
  std::string_view unit;
};

/// Only what has one meaning. A ton, a year, a kB and a nm each have two.
constexpr auto known_units = std::to_array<KnownUnit>({
    {"gram", 1, "g"},   {"tonne", 1000, "kg"}, {"t", 1000, "kg"},   {"Kg", 1, "kg"},       {"kgs", 1, "kg"},
    {"metre", 1, "m"},  {"meter", 1, "m"},     {"L", 0.001, "m3"},  {"l", 1, "L"},         {"litre", 1, "L"},
    {"liter", 1, "L"},  {"second", 1, "s"},    {"sec", 1, "s"},     {"min", 60, "s"},      {"minute", 1, "min"},
    {"h", 3600, "s"},   {"hour", 1, "h"},      {"day", 24, "h"},    {"watt", 1, "W"},      {"Wh", 3600, "J"},
    {"joule", 1, "J"},  {"newton", 1, "N"},    {"pascal", 1, "Pa"}, {"bar", 100000, "Pa"}, {"volt", 1, "V"},
    {"ampere", 1, "A"}, {"hertz", 1, "Hz"},    {"degC", 1, "°C"},   {"hr", 1, "h"},        {"hrs", 1, "h"},
    {"lbs", 1, "lb"},   {"Watt", 1, "W"},      {"Volt", 1, "V"},    {"percent", 1, "%"},   {"%", 0.01, fraction_unit},
});

constexpr auto unit_prefixes = std::to_array<KnownUnit>({{"n", 1e-9, "nano"},
                                                         {"u", 1e-6, "micro"},
                                                         {"m", 1e-3, "milli"},
                                                         {"c", 1e-2, "centi"},
                                                         {"k", 1e3, "kilo"},
                                                         {"M", 1e6, "mega"},
                                                         {"G", 1e9, "giga"}});
constexpr auto prefixed_symbols =
    std::to_array<std::string_view>({"g", "m", "s", "L", "l", "W", "Wh", "J", "N", "Pa", "bar", "V", "A", "Ah", "Hz"});
constexpr auto prefixed_words =
    std::to_array<std::string_view>({"gram", "metre", "meter", "second", "litre", "liter", "watt", "joule", "newton",
                                     "pascal", "volt", "ampere", "hertz"});

/// One spelling for the ways in which a unit is written. Letter case stays, since mW is not MW.
std::string unit_key(std::string_view unit) {
  constexpr auto replacements = std::to_array<std::pair<std::string_view, std::string_view>>({{"\u00A0", " "},
                                                                                              {"\n", " "},
                                                                                              {"²", "2"},
                                                                                              {"³", "3"},
                                                                                              {"^", ""},
                                                                                              {"\u00B5", "u"},
                                                                                              {"\u03BC", "u"},
                                                                                              {"per cent", "%"},
                                                                                              {" per ", "/"},
                                                                                              {" an ", "/"},
                                                                                              {" a ", "/"}});
  std::string key(trim(unit));
  for (const auto& [from, to] : replacements) boost::replace_all(key, from, to);
  // A symbol has no plural: mPas is no pressure.
  const bool is_plural = key.size() > 3 && key.ends_with('s') && key.find('/') == std::string::npos &&
                         key.substr(1, 1) == lower_case(key.substr(1, 1));
  if (is_plural) key.pop_back();
  return key;
}

/// A unit in terms of those that nothing defines.
struct UnitScale {
  std::map<std::string, int> dimensions;
  std::vector<double> factors;
  std::vector<double> divisors;
};

class UnitResolver {
 public:
  UnitResolver(std::span<const UnitDefinition> declared, UnitScale& scale) : declared_(declared), scale_(scale) {}

  /// Multiplies the scale by `unit` to the `power`.
  void add(std::string_view unit, int power, std::size_t depth = 0) {
    constexpr std::size_t most_steps = 16 * max_unit_chain;
    constexpr std::size_t built_in_depth = 8;
    if (depth > max_unit_chain + built_in_depth || ++steps_ > most_steps || std::abs(power) > 27) {
      fail("bad-unit",
           fmt::format("the definition of the unit '{}' is circular, or more than {} deep", unit, max_unit_chain));
    }
    const std::string key = unit_key(unit);
    if (!add_defined(key, power, depth + 1) && !add_compound(key, power, depth + 1) &&
        !add_prefixed(key, power, depth + 1)) {
      scale_.dimensions[key] += power;
    }
  }

 private:
  bool add_multiple(double factor, std::string_view unit, int power, std::size_t depth) {
    std::vector<double>& numbers = power > 0 ? scale_.factors : scale_.divisors;
    numbers.insert(numbers.end(), static_cast<std::size_t>(std::abs(power)), factor);
    add(unit, power, depth);
    return true;
  }

  bool add_defined(const std::string& key, int power, std::size_t depth) {
    for (const UnitDefinition& own : declared_) {
      if (unit_key(own.name) != key) continue;
      if (!std::isfinite(own.factor) || own.factor <= 0) {
        fail("bad-unit", fmt::format("the unit '{}' needs a factor above 0", own.name));
      }
      return add_multiple(own.factor, own.unit, power, depth);
    }
    const auto* const known = std::ranges::find(known_units, key, &KnownUnit::name);
    return known != known_units.end() && add_multiple(known->factor, known->unit, power, depth);
  }

  bool add_compound(std::string_view key, int power, std::size_t depth) {
    if (const std::size_t slash = key.find('/'); slash != std::string_view::npos) {
      if (slash != key.rfind('/')) return false;
      add(key.substr(0, slash), power, depth);
      add(key.substr(slash + 1), -power, depth);
      return true;
    }
    for (const auto& [word, exponent] : {std::pair<std::string_view, int>{"square ", 2}, {"cubic ", 3}}) {
      if (key.starts_with(word)) return add_multiple(1, key.substr(word.size()), power * exponent, depth);
    }
    const bool has_exponent = key.size() > 1 && (key.back() == '2' || key.back() == '3');
    return has_exponent && add_multiple(1, key.substr(0, key.size() - 1), power * (key.back() - '0'), depth);
  }

  bool add_prefixed(std::string_view key, int power, std::size_t depth) {
    const auto add_if = [&](std::string_view prefix, double factor, std::span<const std::string_view> units) {
      return key.starts_with(prefix) && std::ranges::count(units, key.substr(prefix.size())) > 0 &&
             add_multiple(factor, key.substr(prefix.size()), power, depth);
    };
    return key != "nm" && std::ranges::any_of(unit_prefixes, [&](const KnownUnit& prefix) {
             return add_if(prefix.name, prefix.factor, prefixed_symbols) ||
                    add_if(prefix.unit, prefix.factor, prefixed_words);
           });
  }

  std::span<const UnitDefinition> declared_;
  UnitScale& scale_;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<double> convert_unit(double value, std::string_view from, std::string_view to,
                                   std::span<const UnitDefinition> declared) {
  UnitScale scale{.factors = {value}};
  UnitResolver resolver(declared, scale);
  resolver.add(from, 1);
  resolver.add(to, -1);
  if (std::ranges::any_of(scale.dimensions, [](const auto& dimension) { return dimension.second != 0; })) {
    return std::nullopt;
  }
  const double converted = decimal_ratio(scale.factors, scale.divisors);
  return std::isfinite(converted) ? std::optional(converted) : std::nullopt;
}

std::string with_unit(double value, std::string_view unit) {
  return unit.empty() || unit == fraction_unit ? format_number(value)
                                               : fmt::format("{} {}", format_number(value), unit);
}

}  // namespace warrant::trade_detail
