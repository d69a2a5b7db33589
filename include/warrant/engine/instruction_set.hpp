#pragma once
#include <string_view>
#include <vector>

namespace warrant {

/// The vector instructions that an engine uses. All give the same bits; only tests and benchmarks need to choose.
enum class InstructionSet {
  best,
  baseline,  ///< What every processor of the architecture has.
  sse4,
  avx2,
  avx512,
};

[[nodiscard]] std::string_view name_of(InstructionSet instructions);

/// Those that this processor has, from `baseline` up.
[[nodiscard]] std::vector<InstructionSet> supported_instruction_sets();

}  // namespace warrant
