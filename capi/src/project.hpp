#pragma once
#include <warrant/c/project.h>
#include <warrant/project/project.hpp>

#include "arguments.hpp"

namespace warrant::capi {

/// Loads the project as any struct of options asks, by its fields `artifacts` and `in_process` if it has them.
template <class Options>
Project open_project(const char* path, const Options* options) {
  const Options given = read_options(options);
  std::filesystem::path artifacts;
  if constexpr (requires { given.artifacts; }) artifacts = path_or_empty(given.artifacts);
  Project project = load_project(path_of(path, "project"), artifacts).value();
  if constexpr (requires { given.in_process; }) project.containment.enabled = given.in_process == 0;
  return project;
}

}  // namespace warrant::capi
