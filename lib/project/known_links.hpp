#pragma once
#include <cstddef>
#include <functional>

#include <warrant/project/project.hpp>
#include <warrant/status/engine.hpp>

namespace warrant::detail {

/// The project's record of links, with those that only the artifacts know and those seen now for the first time.
struct KnownLinks {
  LinkLedger ledger;
  std::size_t not_in_project = 0;
  bool all_are_new = false;  ///< Neither the project nor the artifacts had a record.
};

/// Keeps the new ones among the artifacts. Throws Failure.
[[nodiscard]] KnownLinks find_known_links(const Project& project, Diagnostics& diagnostics);

/// Makes the engine know which links are suspect, and returns KnownLinks::not_in_project. Throws Failure.
std::size_t watch_links(StatusEngine& engine, const Project& project, Diagnostics& diagnostics);

/// Calls `write`. A first sight that cannot be kept does not change today's status, so a Failure is only a warning.
void keep_first_sight(Diagnostics& diagnostics, const std::function<void()>& write);

}  // namespace warrant::detail
