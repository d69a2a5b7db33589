#pragma once

#include <vector>

#include <warrant/logic/selection.hpp>

#include "command.hpp"

namespace warrant::cli {

/// The parameters of a command that reads requirements: the files, then `others`, then the filter.
inline std::vector<Parameter> with_requirement_parameters(std::vector<Parameter> others = {}) {
  using enum Parameter::Count;
  others.insert(others.begin(), {"REQS", "", "FRET exports, .fretish files and .mtl files, read as one whole", some});
  others.insert(others.end(), {{"--id", "ID", "Only requirements with this id; * stands for any characters", any},
                               {"--component", "NAME", "Only requirements of this component", any},
                               {"--project", "NAME", "Only requirements of this FRET project", any},
                               {"--status", "WORD", "Only requirements with this FRET status", any}});
  return others;
}

/// Loads and filters what those parameters name.
inline Result<SelectedRequirements> load_requirements(const Arguments& arguments) {
  return warrant::load_requirements(arguments.paths("REQS"), {arguments.all("--id"), arguments.all("--component"),
                                                              arguments.all("--project"), arguments.all("--status")});
}

}  // namespace warrant::cli
