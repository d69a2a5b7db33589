#pragma once

#if defined(__x86_64__)
#include <xmmintrin.h>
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

 private:
  static constexpr unsigned default_controls = _MM_MASK_MASK;

  [[nodiscard]] bool differs() const { return (host_ & ~unsigned{_MM_EXCEPT_MASK}) != default_controls; }

  unsigned host_ = _mm_getcsr();
#else
  DefaultFloatEnvironment() {
    std::fegetenv(&host_);
    std::fesetenv(FE_DFL_ENV);
  }

  ~DefaultFloatEnvironment() { std::fesetenv(&host_); }

 private:
  std::fenv_t host_{};
#endif
};

}  // namespace warrant::engine
