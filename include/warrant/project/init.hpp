#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

struct NewProject {
  std::filesystem::path folder;
  std::vector<std::string> files;
};

/// Writes a small project that verifies into a folder, which it makes if need be. It replaces nothing: if one of its
/// files is there already, that is an error and none is written.
[[nodiscard]] Result<NewProject> init_project(const std::filesystem::path& folder);

/// `folder` and `files`.
void write_fields(JsonWriter& json, const NewProject& project);
[[nodiscard]] std::string describe(const NewProject& project);

/// The JSON Schema of `warrant.json`, for editors.
[[nodiscard]] std::string_view project_schema();

}  // namespace warrant
