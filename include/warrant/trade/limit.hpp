#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

inline constexpr std::size_t max_limit_prose_bytes = 10'000;
inline constexpr std::size_t max_unit_chain = 16;  ///< Of declared units that are defined by each other.

/// The values that a requirement allows. It has at least one bound.
struct GateLimit {
  struct Bound {
    double value = 0;
    bool is_strict = false;  ///< The value itself is not allowed.

    friend bool operator==(const Bound&, const Bound&) = default;
  };

  std::optional<Bound> lower;
  std::optional<Bound> upper;

  /// With no tolerance. False for NaN.
  [[nodiscard]] bool admits(double value) const;

  friend bool operator==(const GateLimit&, const GateLimit&) = default;
};

/// Such as "at most 500 kW", or "more than 1 and at most 2".
[[nodiscard]] std::string to_string(const GateLimit& limit, std::string_view unit = {});

/// Such as "196.798 kg": six digits, or more if the whole part needs them or the limit would judge it otherwise.
[[nodiscard]] std::string rounded_amount(double value, const GateLimit& limit = {}, std::string_view unit = {});

/// One `name` is `factor` times `unit`.
struct UnitDefinition {
  std::string name;
  double factor = 1;
  std::string unit;
};

struct ProseOptions {
  std::string unit;  ///< Of the quantity that is checked. The limit is converted to it.
  std::vector<UnitDefinition> units;

  /// Phrases of the text that the quantity takes into account, such as "without consumables".
  std::vector<std::string> accounts_for;

  char decimal_mark = 0;  ///< '.' or ',' settles how 1.500 and 1,500 are read.

  /// Whether the author is known to write decimal commas elsewhere, which puts 1,500 in doubt.
  bool has_decimal_commas = false;
};

/// The limit that one English sentence states, such as "The mass shall not exceed 15,000 kg". Whatever else the text
/// says that could change its meaning is an error: a second number, a condition, another unit.
[[nodiscard]] Result<GateLimit> limit_from_prose(const SourceText& prose, const ProseOptions& options = {});

/// The limit that a formal requirement puts on a quantity that is constant and has one of `names`. It is an error if
/// the requirement says anything else.
[[nodiscard]] Result<GateLimit> limit_from_formal(const Specification& specification, const Requirement& requirement,
                                                  std::span<const std::string> names);

}  // namespace warrant
