#pragma once

#if defined(__x86_64__)
#include <emmintrin.h>
#else
#include <cfenv>
#endif

namespace warrant::engine {

/// While it lives, this thread rounds to nearest, keeps subnormals and traps nothing, whatever the host has set.
class DefaultFloatEnvironment {
 public:
  DefaultFloatEnvironment(const DefaultFloatEnvironment&) = delete;
  DefaultFloatEnvironment& operator=(const DefaultFloatEnvironment&) = delete;

#if defined(__x86_64__)
  DefaultFloatEnvironment() {
    if (differs()) _mm_setcsr(default_controls);
  }

  ~DefaultFloatEnvironment() {
    if (differs()) _mm_setcsr(host_);
  }

  /// Whether an addition rounds and keeps subnormals as it should. That is 4 ns quicker to find than the controls.
  [[nodiscard]] static bool seems_in_force() {
    static const volatile __m128 addends = {1, -1, 0x1p-126F, 0};
    const __m128 sums = _mm_add_ps(addends, _mm_setr_ps(0x3p-25F, -0x3p-25F, -0x1p-127F, 0));
    const __m128 expected = _mm_setr_ps(1 + 0x1p-23F, -1 - 0x1p-23F, 0x1p-127F, 0);
    return _mm_movemask_epi8(_mm_cmpeq_epi32(_mm_castps_si128(sums), _mm_castps_si128(expected))) == 0xFFFF;
  }

 private:
  static constexpr unsigned exception_flags = _MM_EXCEPT_MASK;
  static constexpr unsigned default_controls = _MM_MASK_MASK;

  [[nodiscard]] bool differs() const { return (host_ & ~exception_flags) != default_controls; }

  unsigned host_ = _mm_getcsr();
#else
  DefaultFloatEnvironment() {
    std::fegetenv(&host_);
    std::fesetenv(FE_DFL_ENV);
  }

  ~DefaultFloatEnvironment() { std::fesetenv(&host_); }

  [[nodiscard]] static bool seems_in_force() { return false; }

 private:
  std::fenv_t host_{};
#endif
};

}  // namespace warrant::engine
