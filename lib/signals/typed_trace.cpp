#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/signals/typed_trace.hpp>

namespace warrant {
namespace {

constexpr double missing_sample = std::numeric_limits<double>::quiet_NaN();

/// The samples of a column from one step on.
template <class Element>
class StridedSamples {
 public:
  StridedSamples(const void* values, std::ptrdiff_t stride, std::size_t first)
      : stride_(stride != 0 ? stride : std::ptrdiff_t{sizeof(Element)}),
        start_(static_cast<const std::byte*>(values) + stride_ * static_cast<std::ptrdiff_t>(first)) {}

  [[nodiscard]] Element operator[](std::size_t step) const {
    Element element;
    std::memcpy(&element, start_ + stride_ * static_cast<std::ptrdiff_t>(step), sizeof element);
    return element;
  }

  template <class Convert>
  void convert_into(std::span<double> out, Convert convert) const {
    // A local block of fixed size is what lets the compiler use vector instructions at -O2.
    constexpr std::size_t block_steps = 64;
    std::size_t step = 0;
    for (; stride_ == sizeof(Element) && step + block_steps <= out.size(); step += block_steps) {
      Element block[block_steps];
      std::memcpy(block, start_ + step * sizeof(Element), sizeof block);
      for (std::size_t i = 0; i < block_steps; ++i) out[step + i] = convert(block[i]);
    }
    for (; step < out.size(); ++step) out[step] = convert((*this)[step]);
  }

 private:
  std::ptrdiff_t stride_;
  const std::byte* start_;
};

template <class Element>
void widen_samples(const TypedColumn& column, std::size_t first, std::span<double> out) {
  StridedSamples<Element>(column.values, column.stride, first).convert_into(out, [](Element element) {
    return static_cast<double>(element);
  });
}

template <class Integer>
void require_exact_samples(const TypedColumn& column, std::size_t first, std::span<const double> rounded) {
  constexpr double always_exact_below = 0x1p53;
  constexpr auto out_of_range = static_cast<double>(std::numeric_limits<Integer>::max());
  const StridedSamples<Integer> samples(column.values, column.stride, first);
  for (std::size_t step = 0; step < rounded.size(); ++step) {
    const double value = rounded[step];
    if (std::abs(value) < always_exact_below || std::isnan(value)) continue;
    if (value < out_of_range && static_cast<Integer>(value) == samples[step]) continue;
    fail("inexact-sample",
         fmt::format("'{}' is {} at step {}, which is too large to be held exactly", column.name, samples[step],
                     first + step),
         {}, "subtract an offset from it; a time stamp can be given as ticks or as a datetime");
  }
}

void read_tick_samples(const TypedColumn& column, std::size_t first, std::span<double> out) {
  if (!(column.tick > 0) || std::isinf(column.tick)) {
    fail("bad-tick", fmt::format("'{}' counts ticks, and needs their length in seconds", column.name));
  }
  // No double is a thousandth, so only a division makes 700 ms the same number as 0.7 s.
  const double per_second = std::round(1 / column.tick);
  const bool divides = 1 / per_second == column.tick;
  StridedSamples<std::int64_t>(column.values, column.stride, first).convert_into(out, [&](std::int64_t ticks) {
    if (ticks == std::numeric_limits<std::int64_t>::min()) return missing_sample;
    const auto later = static_cast<std::uint64_t>(ticks) - static_cast<std::uint64_t>(column.origin);
    const double count = ticks >= column.origin ? static_cast<double>(later) : -static_cast<double>(0 - later);
    return divides ? count / per_second : count * column.tick;
  });
}

void convert_samples(const TypedColumn& column, std::size_t first, std::span<double> out) {
  switch (column.type) {
    case ElementType::float64: widen_samples<double>(column, first, out); break;
    case ElementType::float32: widen_samples<float>(column, first, out); break;
    case ElementType::int8: widen_samples<std::int8_t>(column, first, out); break;
    case ElementType::int16: widen_samples<std::int16_t>(column, first, out); break;
    case ElementType::int32: widen_samples<std::int32_t>(column, first, out); break;
    case ElementType::int64: widen_samples<std::int64_t>(column, first, out); break;
    case ElementType::uint8: widen_samples<std::uint8_t>(column, first, out); break;
    case ElementType::uint16: widen_samples<std::uint16_t>(column, first, out); break;
    case ElementType::uint32: widen_samples<std::uint32_t>(column, first, out); break;
    case ElementType::uint64: widen_samples<std::uint64_t>(column, first, out); break;
    case ElementType::ticks: read_tick_samples(column, first, out); break;
    case ElementType::boolean:
      StridedSamples<std::uint8_t>(column.values, column.stride, first).convert_into(out, [](std::uint8_t byte) {
        return static_cast<double>(std::min<std::uint8_t>(byte, 1));
      });
      break;
  }
}

}  // namespace

const double* TypedColumn::as_doubles() const {
  const bool is_array = type == ElementType::float64 && (stride == 0 || stride == sizeof(double)) &&
                        missing == nullptr && reinterpret_cast<std::uintptr_t>(values) % alignof(double) == 0;
  return is_array ? static_cast<const double*>(values) : nullptr;
}

void TypedColumn::read(std::size_t first, std::span<double> out) const {
  convert_samples(*this, first, out);
  if (missing != nullptr) {
    const StridedSamples<std::uint8_t> is_missing(missing, missing_stride, first);
    for (std::size_t step = 0; step < out.size(); ++step) {
      if (is_missing[step] != 0) out[step] = missing_sample;
    }
  }
  if (type == ElementType::int64) require_exact_samples<std::int64_t>(*this, first, out);
  if (type == ElementType::uint64) require_exact_samples<std::uint64_t>(*this, first, out);
}

Result<Trace> to_trace(const TypedTrace& typed) {
  return attempt<Trace>([&] {
    Trace trace;
    trace.columns.reserve(typed.columns.size());
    std::unordered_set<std::string_view> names;
    for (const TypedColumn& column : typed.columns) {
      if (!names.insert(column.name).second) {
        fail("duplicate-column", fmt::format("two columns are named '{}'", column.name));
      }
      trace.columns.push_back({std::string(column.name), std::vector<double>(typed.steps)});
      column.read(0, trace.columns.back().values);
    }
    return trace;
  });
}

}  // namespace warrant
