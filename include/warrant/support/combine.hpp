#pragma once
#include <utility>

#include <warrant/support/result.hpp>

namespace warrant {

/// `result`, with or without a value, and with the diagnostics of an earlier stage before its own.
template <class T>
[[nodiscard]] Result<T> preceded_by(Diagnostics earlier, Result<T> result) {
  earlier.insert(earlier.end(), result.diagnostics().begin(), result.diagnostics().end());
  if (!result.has_value()) return Failure(std::move(earlier));
  return {std::move(result).value(), std::move(earlier)};
}

}  // namespace warrant
