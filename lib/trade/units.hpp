#pragma once
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <warrant/trade/limit.hpp>

namespace warrant::trade_detail {

/// The unit of a ratio that is written as 0.8 or as 80%.
inline constexpr std::string_view fraction_unit = "fraction";

/// Empty unless it is certain that both units measure one thing. Throws Failure if `declared` goes in a circle.
[[nodiscard]] std::optional<double> convert_unit(double value, std::string_view from, std::string_view to,
                                                 std::span<const UnitDefinition> declared);

/// Such as "500 kW".
[[nodiscard]] std::string with_unit(double value, std::string_view unit);

}  // namespace warrant::trade_detail
