#pragma once
#include <filesystem>
#include <span>
#include <string_view>

#include <warrant/project/project.hpp>
#include <warrant/project/report.hpp>
#include <warrant/status/engine.hpp>

namespace warrant {

// None of these runs a case. Each notes among the artifacts which links and outside results it sees for the first
// time, and with what requirement text, so that a later edit makes them suspect or stale.

/// The status from the stored evidence, the outside results and the integrity checks.
[[nodiscard]] Result<ProjectReport> status_of(const Project& project);

/// Why one requirement has its status, in one variant or, if `variant` is empty, in each.
[[nodiscard]] Result<Explanation> explain(const Project& project, std::string_view requirement,
                                          std::string_view variant = {});

/// An engine that holds all of the project's evidence, for a caller with results or questions of its own.
[[nodiscard]] Result<StatusEngine> status_engine(const Project& project);

/// Adds the evidence in other artifact folders, such as those of shards, to the project's, and gives the status.
[[nodiscard]] Result<ProjectReport> merge_evidence(const Project& project,
                                                   std::span<const std::filesystem::path> artifact_folders);

}  // namespace warrant
