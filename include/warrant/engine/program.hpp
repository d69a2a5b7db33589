#pragma once
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include <warrant/engine/instruction_set.hpp>
#include <warrant/expr/system.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// The most values that the delay lines of a Block may hold, all lanes together: 1 GiB.
inline constexpr std::size_t max_delayed_values = std::size_t{1} << 27U;

/// How a program is executed. All give the same bits.
enum class Backend {
  automatic,  ///< The quickest for the stated amount of work, compilation included.
  scalar,     ///< The interpreter, one run at a time.
  vector,     ///< The interpreter, over a block of runs.
  compiled,   ///< Machine code from the LLVM module, over a block of runs. An error if the module is missing.
};

[[nodiscard]] std::string_view name_of(Backend backend);

/// Whether the LLVM module is there to be loaded.
[[nodiscard]] bool can_compile();

struct ProgramOptions {
  Backend backend = Backend::automatic;
  std::size_t runs = 1;   ///< How many runs the caller means to make,
  std::size_t steps = 1;  ///< and of about how many steps each.

  /// Allows Block::set_state. Otherwise states that are provably equal are kept once, and constant ones not at all.
  bool settable_states = false;

  // For tests and benchmarks.
  InstructionSet instructions = InstructionSet::best;
  std::size_t lanes = 0;  ///< Of the compiled back end: 1, 2, 4, 8 or 16. With 0, the quickest.
};

/// A System made ready to run. Immutable: copies share it, and threads may use it at once.
class Program {
 public:
  /// Keeps only what `outputs` depend on.
  [[nodiscard]] static Result<Program> build(const System& system, std::span<const Expr> outputs,
                                             const ProgramOptions& options = {});

  /// Never `automatic`.
  [[nodiscard]] Backend backend() const;

  /// How many runs a Block holds.
  [[nodiscard]] std::size_t lanes() const;

  /// Whether an output depends on `system.states[state]`.
  [[nodiscard]] bool keeps_state(std::size_t state) const;

  struct Implementation;

 private:
  friend class Block;

  std::shared_ptr<const Implementation> implementation_;
};

}  // namespace warrant
