#include "engine/kernels.hpp"

#include <cmath>
#include <utility>

// Highway includes this file again for each target. These would add build time and nothing else.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/kernels.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warrant::engine::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_AVX3
constexpr InstructionSet this_set = InstructionSet::avx512;
#elif HWY_TARGET == HWY_AVX2
constexpr InstructionSet this_set = InstructionSet::avx2;
#elif HWY_TARGET == HWY_SSE4
constexpr InstructionSet this_set = InstructionSet::sse4;
#else
constexpr InstructionSet this_set = InstructionSet::baseline;
#endif

template <Code code, class V>
HWY_INLINE auto compare(V a, V b) {
  if constexpr (code == Code::less) return hn::Lt(a, b);
  if constexpr (code == Code::less_equal) return hn::Le(a, b);
  if constexpr (code == Code::equal) return hn::Eq(a, b);
  if constexpr (code == Code::not_equal) return hn::Not(hn::Eq(a, b));  // Ne is false for NaN on some targets.
}

template <Code code, class D, class V>
HWY_INLINE V apply_unary([[maybe_unused]] D d, V a) {
  if constexpr (code == Code::copy) return a;
  if constexpr (code == Code::sqrt) return hn::Sqrt(a);
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128  // There, Highway's rounding loses the sign of a zero.
  if constexpr (code == Code::floor || code == Code::ceil) {
    HWY_ALIGN double lanes[hn::MaxLanes(D{})];
    hn::Store(a, d, lanes);
    for (double& lane : lanes) lane = code == Code::floor ? std::floor(lane) : std::ceil(lane);
    return hn::Load(d, lanes);
  }
#else
  if constexpr (code == Code::floor) return hn::Floor(a);
  if constexpr (code == Code::ceil) return hn::Ceil(a);
#endif
}

template <Code code, class D, class V>
HWY_INLINE V apply_binary([[maybe_unused]] D d, V a, V b) {
  if constexpr (code == Code::bit_and) return hn::And(a, b);
  if constexpr (code == Code::bit_or) return hn::Or(a, b);
  if constexpr (code == Code::bit_xor) return hn::Xor(a, b);
  if constexpr (code == Code::and_not) return hn::AndNot(a, b);
  if constexpr (code >= Code::less && code <= Code::not_equal) return hn::VecFromMask(d, compare<code>(a, b));
  if constexpr (code == Code::add) return hn::Add(a, b);
  if constexpr (code == Code::subtract) return hn::Sub(a, b);
  if constexpr (code == Code::multiply) return hn::Mul(a, b);
  if constexpr (code == Code::divide) return hn::Div(a, b);
#if HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3  // That is how x86 defines them.
  if constexpr (code == Code::lesser) return hn::Min(a, b);
  if constexpr (code == Code::greater) return hn::Max(a, b);
#else
  if constexpr (code == Code::lesser) return hn::IfThenElse(hn::Lt(a, b), a, b);
  if constexpr (code == Code::greater) return hn::IfThenElse(hn::Lt(b, a), a, b);
#endif
  if constexpr (code == Code::minimum || code == Code::maximum) {
    constexpr Code choice = code == Code::minimum ? Code::lesser : Code::greater;
    return hn::Or(apply_binary<choice>(d, a, b), hn::VecFromMask(d, hn::IsNaN(a)));  // All bits set is a NaN.
  }
}

template <Code code, class D>
HWY_INLINE hn::Vec<D> apply(D d, const double* a, [[maybe_unused]] const double* b, [[maybe_unused]] const double* c) {
  if constexpr (arity(code) == 1) {
    return apply_unary<code>(d, hn::LoadU(d, a));
  } else if constexpr (arity(code) == 2) {
    return apply_binary<code>(d, hn::LoadU(d, a), hn::LoadU(d, b));
  } else if constexpr (code == Code::select) {
    return hn::IfThenElse(hn::MaskFromVec(hn::LoadU(d, a)), hn::LoadU(d, b), hn::LoadU(d, c));
  } else {
    constexpr Fusion fusion = fusions[static_cast<std::size_t>(code) - first_fusion];
    const auto inner = apply_binary<fusion.inner>(d, hn::LoadU(d, a), hn::LoadU(d, b));
    const auto other = hn::LoadU(d, c);
    return fusion.position == 0 ? apply_binary<fusion.outer>(d, inner, other)
                                : apply_binary<fusion.outer>(d, other, inner);
  }
}

template <Code code, std::size_t lanes>
void run_instructions(double* slots, const Offsets* next, const Offsets* end) {
  do {
    const auto [a, b, c, result] = *next;
    if constexpr (code != Code::call) {
      const hn::CappedTag<double, lanes> d;
      HWY_UNROLL(8)
      for (std::size_t lane = 0; lane < lanes; lane += hn::MaxLanes(d)) {
        double* first = slots + lane;
        hn::StoreU(apply<code>(d, first + a, first + b, first + c), d, first + result);
      }
    } else if constexpr (lanes == 1) {
      slots[result] = compute(static_cast<Op>(c), slots[a], slots[b]);
    } else {
      function_for(static_cast<Op>(c), this_set)(slots + a, slots + b, slots + result, lanes);
    }
  } while (++next != end);
}

template <std::size_t lanes>
bool run_updates(double* slots, const Update* next, const Update* end) {
  const hn::CappedTag<double, lanes> d;
  const hn::RebindToUnsigned<decltype(d)> words;
  auto changes = hn::Zero(d);
  for (; next != end; ++next) {
    const auto [target, source, care, is_boolean] = *next;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < lanes; lane += hn::MaxLanes(d)) {
      const auto value = hn::LoadU(d, slots + lane + source);
      const auto difference = hn::Xor(value, hn::LoadU(d, slots + lane + target));
      changes = hn::Or(changes, care == no_index ? difference : hn::And(difference, hn::LoadU(d, slots + lane + care)));
      hn::StoreU(value, d, slots + lane + target);
    }
  }
  return !hn::AllTrue(words, hn::Eq(hn::BitCast(words, changes), hn::Zero(words)));
}

using ColumnTag = hn::CappedTag<double, 8>;

template <Code code>
void apply_to_columns(const double* a, const double* b, double* results, std::size_t count) {
  if constexpr (code < Code::call) {
    const ColumnTag d;
    for (std::size_t i = 0; i < count; i += hn::MaxLanes(d))
      hn::StoreU(apply<code>(d, a + i, b + i, a), d, results + i);
  }
}

/// The bits of 32 steps, from the masks that `mask_at(step)` gives for each vector of them.
template <class MaskAt>
HWY_INLINE std::uint64_t gather_bits(MaskAt mask_at) {
#if HWY_TARGET == HWY_AVX2  // Narrowing the masks to bytes takes a third of the instructions.
  const auto words = [&](std::size_t step) HWY_ATTR { return _mm256_castpd_si256(mask_at(step).raw); };
  const auto of_eight = [&](std::size_t step) HWY_ATTR { return _mm256_packs_epi32(words(step), words(step + 4)); };
  const auto of_sixteen = [&](std::size_t step)
                              HWY_ATTR { return _mm256_packs_epi32(of_eight(step), of_eight(step + 8)); };
  // Each half of a register is packed alone, so pairs of steps alternate between the halves.
  const __m256i bytes = _mm256_permute4x64_epi64(_mm256_packs_epi16(of_sixteen(0), of_sixteen(16)), 0xD8);
  const __m128i order = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
  return static_cast<std::uint32_t>(
      _mm256_movemask_epi8(_mm256_shuffle_epi8(bytes, _mm256_broadcastsi128_si256(order))));
#else
  std::uint64_t bits = 0;
  HWY_UNROLL(16)
  for (std::size_t step = 0; step < 32; step += hn::MaxLanes(ColumnTag{})) {
    std::uint8_t bytes[8];
    hn::StoreMaskBits(ColumnTag{}, mask_at(step), bytes);
    bits |= std::uint64_t{bytes[0]} << step;
  }
  return bits;
#endif
}

template <Code code, ColumnKernels::Constant constant>
HWY_FLATTEN bool compare_columns(const double* a, const double* b, std::uint64_t* holds, std::uint64_t* unordered,
                                 std::size_t words) {
  const ColumnTag d;
  const auto fixed = hn::LoadU(d, constant == ColumnKernels::first ? a : b);
  auto sum = fixed;  // Of all operands: NaN if any is, and seldom otherwise.
  const auto compare_from = [&](std::size_t first) HWY_ATTR {
    auto part = fixed;
    const std::uint64_t bits = gather_bits([&](std::size_t step) HWY_ATTR {
      const auto x = constant == ColumnKernels::first ? fixed : hn::LoadU(d, a + first + step);
      const auto y = constant == ColumnKernels::second ? fixed : hn::LoadU(d, b + first + step);
      if constexpr (constant != ColumnKernels::first) part = hn::Add(part, x);
      if constexpr (constant != ColumnKernels::second) part = hn::Add(part, y);
      return compare<code>(x, y);
    });
    sum = hn::Add(sum, part);
    return bits;
  };
  for (std::size_t word = 0; word < words; ++word) {
    holds[word] = compare_from(64 * word) | compare_from(64 * word + 32) << 32U;
    unordered[word] = 0;
  }
  if (hn::AllFalse(d, hn::IsNaN(sum))) return false;
  for (std::size_t first = 0; first < 64 * words; first += 32) {
    const std::uint64_t bits = gather_bits([&](std::size_t step) HWY_ATTR {
      return hn::Or(hn::IsNaN(hn::LoadU(d, a + first + step)), hn::IsNaN(hn::LoadU(d, b + first + step)));
    });
    unordered[first / 64] |= bits << (first % 64);
  }
  return true;
}

void select_columns(const std::uint64_t* conditions, const double* a, const double* b, double* results,
                    std::size_t words) {
  const ColumnTag d;
  for (std::size_t i = 0; i < 64 * words; i += hn::MaxLanes(d)) {
    const std::uint8_t bytes[8] = {static_cast<std::uint8_t>(conditions[i / 64] >> (i % 64))};
    hn::StoreU(hn::IfThenElse(hn::LoadMaskBits(d, bytes), hn::LoadU(d, a + i), hn::LoadU(d, b + i)), d, results + i);
  }
}

template <std::size_t lanes, std::size_t... codes>
constexpr StepKernels step_kernels(std::index_sequence<codes...>) {
  return {{&run_instructions<static_cast<Code>(codes), lanes>...}, &run_updates<lanes>};
}

template <Code code>
constexpr std::array<ColumnKernels::Compare, 3> comparisons = {&compare_columns<code, ColumnKernels::neither>,
                                                               &compare_columns<code, ColumnKernels::first>,
                                                               &compare_columns<code, ColumnKernels::second>};

template <std::size_t... codes>
constexpr ColumnKernels column_kernels(std::index_sequence<codes...>) {
  return {
      {&apply_to_columns<static_cast<Code>(codes)>...},
      {comparisons<Code::less>, comparisons<Code::less_equal>, comparisons<Code::equal>, comparisons<Code::not_equal>},
      &select_columns};
}

constexpr Kernels kernels = {step_kernels<1>(std::make_index_sequence<code_count>{}),
                             step_kernels<interpreter_lanes>(std::make_index_sequence<code_count>{}),
                             column_kernels(std::make_index_sequence<first_fusion>{})};

}  // namespace
}  // namespace warrant::engine::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warrant::engine {

const Kernels& kernels_for(InstructionSet instructions) {
  const std::array<const Kernels*, 5> by_set = {nullptr, nullptr, HWY_CHOOSE_SSE4(kernels), HWY_CHOOSE_AVX2(kernels),
                                                HWY_CHOOSE_AVX3(kernels)};
  const Kernels* found = by_set.at(static_cast<std::size_t>(instructions));
  return found != nullptr ? *found : HWY_STATIC_DISPATCH(kernels);
}

}  // namespace warrant::engine
#endif
