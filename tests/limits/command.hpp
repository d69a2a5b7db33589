#pragma once
#include <string>

#include "common/sample_project.hpp"

namespace warrant::test {

/// Runs a line of shell in a folder. `$WARRANT` is the command.
inline Exit run_shell(const Workspace& folder, const std::string& line) {
  return run_program({"sh", "-c", R"(cd "$0" && WARRANT=$1 && )" + line, folder.path(), command_path().string()});
}

}  // namespace warrant::test
