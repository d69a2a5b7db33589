#pragma once
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <warrant/analysis/report.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>

namespace warrant::analysis {

/// Requirements that are analysed together, by their indices.
struct Group {
  std::vector<std::size_t> guarantees;
  std::vector<std::size_t> assumptions;
  std::string name;
  std::string obstacle;  ///< Why it cannot be analysed, if so.
};

struct Grouping {
  std::vector<Group> connected;  ///< Linked by their outputs.
  std::vector<Group> whole;      ///< One for each component that the sentences name.
  std::vector<SkippedRequirement> skipped;
};

/// Adds an error for each variable whose role is needed and unknown. @pre See localize_assumptions.
[[nodiscard]] Grouping group_requirements(const Specification& specification, std::span<const std::size_t> selection,
                                          Diagnostics& diagnostics);

/// The numbers of the signals that a response reads outside its guards, which are the left sides of implications and
/// the conditions of choices.
[[nodiscard]] std::vector<std::size_t> variables_demanded(const Specification& specification,
                                                          const Requirement& requirement);

}  // namespace warrant::analysis
