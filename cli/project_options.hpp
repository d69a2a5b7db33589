#pragma once

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <warrant/project/project.hpp>

#include "command.hpp"

namespace warrant::cli {

inline constexpr Parameter project_parameter{"PROJECT", "", "A folder with a warrant.json", Parameter::Count::one};
inline constexpr Parameter artifacts_parameter{"--artifacts", "DIR",
                                               "Where runs keep what they write; PROJECT/artifacts by default"};

/// The arrays of a large project grow many times. Keeping what they free spares a third of the page faults.
inline void keep_freed_memory() {
#ifdef __GLIBC__
  constexpr int largest_from_heap = 32 << 20;
  ::mallopt(M_MMAP_THRESHOLD, largest_from_heap);
  ::mallopt(M_TRIM_THRESHOLD, 8 * largest_from_heap);
#endif
}

[[nodiscard]] inline Result<Project> load_project(const Arguments& arguments) {
  keep_freed_memory();
  return warrant::load_project(arguments.text("PROJECT"), arguments.text("--artifacts"));
}

}  // namespace warrant::cli
