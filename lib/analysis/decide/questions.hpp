#pragma once
#include <vector>

#include "analysis/decide/subject.hpp"

// The questions about a subject. Each starts its own time limit, and reports what it cannot decide.
namespace warrant::analysis {

/// Fills `realizable`, `conflicts` and `has_all_conflicts`.
void decide_realizability(Subject& subject, ComponentAnalysis& report);

/// Fills `satisfiable`, `consistent` and `inconsistency`. @pre Realizability has been asked.
void decide_consistency(Subject& subject, ComponentAnalysis& report);

/// Fills `complete` and `gaps`.
void decide_completeness(Subject& subject, ComponentAnalysis& report);

/// Fills `never_triggered` and `implied`. @pre Consistency has been asked.
void find_needless_requirements(Subject& subject, ComponentAnalysis& report);

/// One for each guarantee.
[[nodiscard]] std::vector<GeneratedTest> generate_tests(Subject& subject);

}  // namespace warrant::analysis
