#pragma once
#include <filesystem>
#include <functional>
#include <string_view>

// GCC's directory iterators and remove_all end the process if an allocation fails. These stand in for them.

namespace warrant {

struct FolderEntry {
  std::filesystem::path path;
  bool is_file = false;  ///< This and the next follow a symbolic link.
  bool is_folder = false;
  bool is_link = false;
};

/// Calls `visit` for each entry of the folder, in no set order, and does the same in each folder for which `visit`
/// returns true. Throws Failure if one cannot be listed.
void walk_folder(const std::filesystem::path& folder, const std::function<bool(const FolderEntry&)>& visit);

/// A new folder that only this user can enter, removed with all that it holds.
class TemporaryFolder {
 public:
  /// Throws Failure if it cannot be made.
  explicit TemporaryFolder(std::string_view prefix = "warrant-");
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace warrant
