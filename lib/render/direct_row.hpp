#pragma once
#include <string>
#include <vector>

#include "render/job.hpp"

namespace warrant::rendering {

/// A row of a Requirements Table that reads only the signals, `prev` of them and `isStartup`.
struct DirectRow {
  std::string precondition;  ///< Empty for every step.
  std::string postcondition;
  std::vector<Expr> signals;
  bool shows_untested = true;
};

/// Gives the symbols that are read with `prev` their initial values.
/// Throws Failure with the reason if a row cannot say the requirement by the block's rules.
[[nodiscard]] DirectRow make_direct_row(Job& job, const Member& member, PortNames& ports);

}  // namespace warrant::rendering
