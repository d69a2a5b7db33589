#pragma once
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>

#include <warrant/expr/system.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// How a program is executed. All give the same bits.
enum class Backend {
  automatic,  ///< The quickest for the stated amount of work, compilation included.
  scalar,     ///< The interpreter, one run at a time.
  vector,     ///< The interpreter, over a block of runs.
  compiled,   ///< Machine code from the LLVM module, over a block of runs. An error if the module is missing.
};

[[nodiscard]] std::string_view name_of(Backend backend);

struct ProgramOptions {
  Backend backend = Backend::automatic;
  std::size_t runs = 1;   ///< How many runs the caller means to make,
  std::size_t steps = 1;  ///< and of about how many steps each.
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
