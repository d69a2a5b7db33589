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

/// Empty if the run has nothing of that name.
[[nodiscard]] std::optional<Subject> find_subject(Rig& rig, const Experiment& experiment, std::string_view name);
[[noreturn]] void fail_on_unknown_subject(const Rig& rig, const Experiment& experiment, const Requirement& requirement,
                                          std::string_view name);

/// The place of a measure among those of the experiment.
[[nodiscard]] std::optional<std::size_t> find_measure(const Experiment& experiment, std::string_view name);
[[nodiscard]] std::string suggest_measure(const Experiment& experiment, std::string_view name);

/// Throws Failure unless each obligation is a formal requirement.
void require_formal(const Obligations& obligations);

/// Throws Failure if nothing reads a variable, which is then most likely a misspelt parameter.
void require_used(const Rig& rig, const Experiment& experiment, std::size_t variable);

}  // namespace warrant
