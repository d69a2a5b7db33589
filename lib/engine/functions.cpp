#include <utility>

#include "engine/kernels.hpp"
#include "expr/random.hpp"

#if defined(__x86_64__)
#include <immintrin.h>

// sleef.h declares these only in a file that is compiled for AVX as a whole.
extern "C" {
__m256d Sleef_cinz_expd4_u10avx(__m256d);
__m256d Sleef_cinz_logd4_u10avx(__m256d);
__m256d Sleef_cinz_sind4_u10avx(__m256d);
__m256d Sleef_cinz_cosd4_u10avx(__m256d);
__m256d Sleef_cinz_tand4_u10avx(__m256d);
__m256d Sleef_cinz_asind4_u10avx(__m256d);
__m256d Sleef_cinz_acosd4_u10avx(__m256d);
__m256d Sleef_cinz_atand4_u10avx(__m256d);
__m256d Sleef_cinz_atan2d4_u10avx(__m256d, __m256d);
__m256d Sleef_cinz_tanhd4_u10avx(__m256d);
}
#endif

namespace warrant::engine {
namespace {

template <Op op>
void compute_each(const double* a, const double* b, double* results, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i)
    results[i] = op == Op::random ? uniform_draw(a[i], b[i]) : compute(op, a[i], b[i]);
}

template <std::size_t... ops>
constexpr auto functions_by_lane(std::index_sequence<ops...>) {
  return std::array<ArrayFunction, sizeof...(ops)>{&compute_each<static_cast<Op>(ops)>...};
}

#if defined(__x86_64__)
template <Op op, auto function>
[[gnu::target("avx")]] void compute_by_fours(const double* a, const double* b, double* results, std::size_t count) {
  std::size_t i = 0;
  for (; i + 4 <= count; i += 4) {
    if constexpr (op == Op::atan2) {
      _mm256_storeu_pd(results + i, function(_mm256_loadu_pd(a + i), _mm256_loadu_pd(b + i)));
    } else {
      _mm256_storeu_pd(results + i, function(_mm256_loadu_pd(a + i)));
    }
  }
  _mm256_zeroupper();
  compute_each<op>(a + i, b + i, results + i, count - i);
}

ArrayFunction avx_function(Op op) {
  switch (op) {
    case Op::exp: return compute_by_fours<Op::exp, Sleef_cinz_expd4_u10avx>;
    case Op::log: return compute_by_fours<Op::log, Sleef_cinz_logd4_u10avx>;
    case Op::sin: return compute_by_fours<Op::sin, Sleef_cinz_sind4_u10avx>;
    case Op::cos: return compute_by_fours<Op::cos, Sleef_cinz_cosd4_u10avx>;
    case Op::tan: return compute_by_fours<Op::tan, Sleef_cinz_tand4_u10avx>;
    case Op::asin: return compute_by_fours<Op::asin, Sleef_cinz_asind4_u10avx>;
    case Op::acos: return compute_by_fours<Op::acos, Sleef_cinz_acosd4_u10avx>;
    case Op::atan: return compute_by_fours<Op::atan, Sleef_cinz_atand4_u10avx>;
    case Op::atan2: return compute_by_fours<Op::atan2, Sleef_cinz_atan2d4_u10avx>;
    case Op::tanh: return compute_by_fours<Op::tanh, Sleef_cinz_tanhd4_u10avx>;
    default: return nullptr;
  }
}
#else
ArrayFunction avx_function(Op) { return nullptr; }
#endif

}  // namespace

ArrayFunction function_for(Op op, InstructionSet instructions) {
  static constexpr auto by_lane = functions_by_lane(std::make_index_sequence<static_cast<std::size_t>(Op::previous)>{});
  const ArrayFunction function = instructions >= InstructionSet::avx2 ? avx_function(op) : nullptr;
  return function != nullptr ? function : by_lane.at(static_cast<std::size_t>(op));
}

}  // namespace warrant::engine
