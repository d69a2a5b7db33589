#include "monitor/flag_columns.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace warrant::monitoring {
namespace {

void split_word(const double* values, std::size_t steps, Word& ones, Word& zeros) {
  ones = zeros = 0;
  for (std::size_t step = 0; step < steps; ++step) {
    const auto bits = std::bit_cast<Word>(values[step]);
    ones |= static_cast<Word>(bits == std::bit_cast<Word>(1.0)) << step;
    zeros |= static_cast<Word>((bits << 1U) == 0) << step;
  }
}

#if defined(__x86_64__)

/// The steps of a word that are 1, unless any is neither 1 nor +0.
[[gnu::target("avx2")]] inline bool find_ones(const double* values, Word& ones) {
  constexpr std::size_t lanes = 4;
  constexpr std::size_t prefetch_distance = 4 * word_bits;
  const __m256d one = _mm256_set1_pd(1);
  __m256d others = _mm256_setzero_pd();
  Word found = 0;
#pragma GCC unroll 8
  for (std::size_t step = 0; step < word_bits; step += 2 * lanes) {
    __builtin_prefetch(values + step + prefetch_distance);
    const __m256d low = _mm256_loadu_pd(values + step);
    const __m256d high = _mm256_loadu_pd(values + step + lanes);
    const __m256d low_ones = _mm256_cmp_pd(low, one, _CMP_EQ_OQ);
    const __m256d high_ones = _mm256_cmp_pd(high, one, _CMP_EQ_OQ);
    others = _mm256_or_pd(others, _mm256_or_pd(_mm256_andnot_pd(low_ones, low), _mm256_andnot_pd(high_ones, high)));
    found |= static_cast<Word>(_mm256_movemask_pd(low_ones) | (_mm256_movemask_pd(high_ones) << lanes)) << step;
  }
  ones = found;
  return _mm256_testz_si256(_mm256_castpd_si256(others), _mm256_castpd_si256(others)) != 0;
}

[[gnu::target("avx2")]] void split_whole_words(const double* values, std::size_t words, Word* ones, Word* zeros) {
  for (std::size_t i = 0; i < words; ++i) {
    if (find_ones(values + i * word_bits, ones[i])) {
      zeros[i] = ~ones[i];
    } else {
      split_word(values + i * word_bits, word_bits, ones[i], zeros[i]);
    }
  }
}

#endif

}  // namespace

bool can_split_flags_quickly() {
#if defined(__x86_64__)
  return __builtin_cpu_supports("avx2");
#else
  return false;
#endif
}

void split_flags(const double* values, std::size_t steps, Word* ones, Word* zeros) {
  std::size_t done = 0;
#if defined(__x86_64__)
  done = steps / word_bits;
  split_whole_words(values, done, ones, zeros);
#endif
  for (; done < words_for(steps); ++done) {
    split_word(values + done * word_bits, std::min(word_bits, steps - done * word_bits), ones[done], zeros[done]);
  }
}

}  // namespace warrant::monitoring
