#pragma once
#include <cstddef>
#include <optional>
#include <string_view>

#include <warrant/sim/simulate.hpp>

#include "sim/run_plan.hpp"

namespace warrant {

/// What a name in a requirement stands for in a run: one of the measures, or else an expression of the rig.
struct Subject {
  std::optional<std::size_t> measure;
  Expr signal;
};

/// Throws Failure, at `requirement`, if the run has nothing of that name.
[[nodiscard]] Subject find_subject(Rig& rig, const Experiment& experiment, const Requirement& requirement,
                                   std::string_view name);

/// Throws Failure unless each obligation is a formal requirement.
void require_formal(const Obligations& obligations);

/// Throws Failure if nothing reads a variable, which is then most likely a misspelt parameter.
void require_used(const Rig& rig, const Experiment& experiment, std::size_t variable);

}  // namespace warrant
