#pragma once
#include <string>
#include <utility>
#include <vector>

#include <warrant/monitor/observer.hpp>

#include "render/job.hpp"

namespace warrant::rendering {

/// The observer of one requirement, without its assumptions, in a System of its own.
struct Machine {
  enum class Missing : bool { ruled_out, tracked };

  /// Throws Failure with the reason if there is no observer.
  Machine(Job& job, const Member& member, Missing missing);

  /// At a step at which `due` holds, the requirement is checked, and `holds` is the outcome.
  struct Check {
    Expr due;
    Expr holds;
  };

  /// A run has failed, or may have, if one check fails. It has passed if there is a check and none fails.
  /// With `is_conditional`, it passes only at the last step, and only if `assumed` is true then.
  [[nodiscard]] Check check(bool is_conditional);

  /// If the run ends with this step, the requirement is certainly not violated.
  [[nodiscard]] Expr intact();

  System system;
  Observer observer;
  Expr last_step;  ///< An input: the run ends with this step.
  Expr assumed;    ///< An input: all assumptions on the requirement are intact.

  /// The end of the run can itself break or meet an obligation.
  bool needs_last_step = false;

  std::vector<std::pair<Expr, Expr>> signals;           ///< Inputs, and the specification's variables that they are.
  std::vector<std::pair<Expr, std::string>> internals;  ///< Nodes that compute a defined variable, and its name.
};

/// The name of a state without the id of its requirement.
[[nodiscard]] std::string role_of(const Graph& graph, Expr state);

}  // namespace warrant::rendering
