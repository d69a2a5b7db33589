#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <warrant/project/project.hpp>
#include <warrant/project/report.hpp>
#include <warrant/support/execution.hpp>

namespace warrant {

/// Chooses the cases that meet every field given. A tag or a name that chooses nothing is an error, and so are tags and
/// names that have no case in common. A shard or a change may well leave no case.
struct Selection {
  std::vector<std::string> tags;   ///< Any of these.
  std::vector<std::string> names;  ///< Any of these. In one that no case has, `*` matches anything.
  Shard shard;                     ///< Every N-th of the cases that the tags and names choose.

  /// A git revision. Only the cases that rest on something that differs from it, or from their stored evidence.
  std::optional<std::string> changed_since;
};

struct VerifyOptions {
  Selection selection;
  Execution execution;          ///< Progress counts cases. Those that finish before a cancellation are stored.
  std::filesystem::path junit;  ///< By default `junit.xml`, or `junit-I-of-N.xml`, among the artifacts.
};

/// Runs cases side by side, stores their evidence and rolls up the status. Other processes may do so at once.
[[nodiscard]] Result<ProjectReport> verify(const Project& project, const VerifyOptions& options = {});

/// The cases that verify() would run.
[[nodiscard]] Result<CaseList> list_cases(const Project& project, const Selection& selection = {});

}  // namespace warrant
