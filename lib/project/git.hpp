#pragma once
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/folders.hpp>

namespace warrant::detail {

/// What `git` prints when it is run in a folder, with no shell; empty if it fails or cannot be started.
/// If `index` is set, git uses that index file in place of the checkout's.
[[nodiscard]] std::optional<std::string> run_git(const std::filesystem::path& folder,
                                                 std::vector<std::string> arguments,
                                                 const std::filesystem::path& index = {});

/// A project's files as a git revision has them, in a temporary folder. The checkout is not touched.
class RevisionCopy {
 public:
  /// It copies the project's folder, or the whole repository if `whole` is set or warrant.json reaches out of the
  /// folder. Throws Failure outside a checkout, for an unknown revision, and if that has no such project.
  RevisionCopy(const std::filesystem::path& project, std::string_view revision, bool whole = false);

  /// The copy of the project's folder.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

 private:
  TemporaryFolder temporary_;
  std::filesystem::path folder_;
};

}  // namespace warrant::detail
