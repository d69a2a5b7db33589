#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <warrant/signals/trace.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// How a sample is stored, in the machine's byte order.
enum class ElementType {
  float64,
  float32,
  boolean,  ///< One byte, true unless it is 0.
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  ticks,  ///< An int64 that stands for (value - origin) * tick seconds. The lowest int64 is a missing sample.
};

/// Samples as a host keeps them: of any numeric type, any distance apart, and aligned or not.
struct TypedColumn {
  std::string_view name;
  const void* values = nullptr;  ///< The first sample.
  ElementType type = ElementType::float64;
  std::ptrdiff_t stride = 0;  ///< Bytes from one sample to the next, forwards or backwards. 0 for an array.

  const std::uint8_t* missing = nullptr;  ///< If set, a sample is missing where its byte here is not 0.
  std::ptrdiff_t missing_stride = 0;      ///< 0 for 1.

  double tick = 0;
  std::int64_t origin = 0;

  /// The samples if they are an array of doubles as it stands, else null.
  [[nodiscard]] const double* as_doubles() const;

  /// Fills `out` with the samples from `first` on, and NaN for those that are missing. Throws Failure for an integer
  /// that no double equals, since rounding could make unequal values equal.
  void read(std::size_t first, std::span<double> out) const;
};

/// Columns that somebody else owns, each with `steps` samples.
struct TypedTrace {
  std::size_t steps = 0;
  std::vector<TypedColumn> columns;
};

/// A copy, as doubles. Two columns of one name are an error.
[[nodiscard]] Result<Trace> to_trace(const TypedTrace& typed);

}  // namespace warrant
