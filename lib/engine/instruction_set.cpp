#include <fmt/core.h>

#include <warrant/support/result.hpp>

#include "engine/kernels.hpp"

namespace warrant {

std::string_view name_of(InstructionSet instructions) {
  constexpr std::array names{"best", "baseline", "sse4", "avx2", "avx512"};
  return names.at(static_cast<std::size_t>(instructions));
}

// The compiler's record of the processor serves here: Highway's own is in a shared library that calibrates a timer
// for milliseconds as it is loaded. Each line has what the Highway target of that name needs.
std::vector<InstructionSet> supported_instruction_sets() {
  std::vector<InstructionSet> sets{InstructionSet::baseline};
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("sse4.2") || !__builtin_cpu_supports("pclmul") || !__builtin_cpu_supports("aes"))
    return sets;
  sets.push_back(InstructionSet::sse4);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) return sets;
  sets.push_back(InstructionSet::avx2);
  if (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
    sets.push_back(InstructionSet::avx512);
  }
#endif
  return sets;
}

InstructionSet engine::resolve(InstructionSet instructions) {
  const InstructionSet best = supported_instruction_sets().back();
  if (instructions > best) {
    fail("unsupported-instructions", fmt::format("this processor has no {} instructions", name_of(instructions)));
  }
  return instructions == InstructionSet::best ? best : instructions;
}

}  // namespace warrant
