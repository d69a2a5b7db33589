#pragma once
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include <warrant/monitor/check.hpp>

namespace warrant::monitoring {

inline constexpr std::string_view time_column = "time";

/// Finds the column of a trace that holds a variable.
class ColumnNames {
 public:
  /// Without `available`, every name is taken to exist. Throws Failure if the options map an unknown variable.
  ColumnNames(const Specification& specification, const MonitorOptions& options,
              std::optional<std::span<const std::string>> available);

  [[nodiscard]] bool has(std::string_view column) const { return !available_ || known_.contains(column); }

  /// Throws Failure if there is no such column.
  [[nodiscard]] std::string of(Expr variable) const;

 private:
  [[nodiscard]] std::optional<std::string> element_column(const std::string& vector, std::size_t element) const;

  const Specification* specification_;
  const MonitorOptions* options_;
  std::optional<std::span<const std::string>> available_;
  std::unordered_set<std::string_view> known_;
  mutable std::size_t misses_ = 0;
};

}  // namespace warrant::monitoring
