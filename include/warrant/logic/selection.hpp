#pragma once
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <warrant/logic/specification.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// Chooses the requirements that match one entry of every list that is not empty. `*` stands for any characters.
struct RequirementFilter {
  std::vector<std::string> ids;
  std::vector<std::string> components;
  std::vector<std::string> projects;
  std::vector<std::string> statuses;  ///< In any letter case.
};

/// The indices of the chosen requirements, in order, whether formal or not. It is an error if there is none, or if
/// an entry of the filter matches no requirement at all.
[[nodiscard]] Result<std::vector<std::size_t>> select_requirements(const Specification& specification,
                                                                   const RequirementFilter& filter = {});

/// Some requirements of a specification. It keeps the others, because their assumptions still apply.
struct SelectedRequirements {
  Specification specification;
  std::vector<std::size_t> selection;
};

/// Applies a filter to what parse_specification returned. The errors of requirements that are left out go with them,
/// except those of assumptions on a chosen component.
[[nodiscard]] Result<SelectedRequirements> narrow(Result<Specification> parsed, const RequirementFilter& filter = {});

/// load_specification, then narrow.
[[nodiscard]] Result<SelectedRequirements> load_requirements(std::span<const std::filesystem::path> paths,
                                                             const RequirementFilter& filter = {});

/// The report of `warrant parse`: the fields "requirements" and "variables".
void write_fields(JsonWriter& json, const SelectedRequirements& selected);

/// The same for people: a table and a count.
[[nodiscard]] std::string describe(const SelectedRequirements& selected);

}  // namespace warrant
