#include "project/paths.hpp"

#include <algorithm>
#include <set>

#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>

namespace warrant::detail {

namespace fs = std::filesystem;

std::string path_from(const fs::path& folder, const fs::path& path) {
  const auto plain = [](const fs::path& each) { return fs::absolute(each).lexically_normal(); };
  return plain(path).lexically_relative(plain(folder / "")).generic_string();
}

std::vector<fs::path> files_under(const fs::path& folder, const fs::path& left_out, HiddenFiles hidden) {
  std::vector<fs::path> files;
  std::error_code error;
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored)) return files;
  std::set<fs::path> link_targets{fs::canonical(folder, ignored)};
  const auto is_entered = [&](const fs::directory_entry& entry) {
    if (fs::equivalent(entry.path(), left_out, ignored)) return false;
    return !entry.is_symlink(ignored) || link_targets.insert(fs::canonical(entry.path(), ignored)).second;
  };
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink, error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    const bool is_passed_over = hidden == HiddenFiles::included ? name == ".git" : name.starts_with('.');
    if (is_passed_over || (entry->is_directory(ignored) && !is_entered(*entry))) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored)) {
      files.push_back(entry->path());
    }
  }
  if (error) fail("file", "cannot list this folder: " + error.message(), {folder.string()});
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> files_matching(const fs::path& folder, const std::string& pattern, const fs::path& left_out) {
  const std::size_t fixed = pattern.rfind('/', pattern.find('*')) + 1;
  const fs::path start = folder / pattern.substr(0, fixed);
  const std::string wanted = lower_case(pattern.substr(fixed));
  std::vector<fs::path> files = files_under(start, left_out, HiddenFiles::left_out);
  std::erase_if(files,
                [&](const fs::path& file) { return !matches_wildcard(wanted, lower_case(path_from(start, file))); });
  return files;
}

bool path_exists(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

void update_file(const fs::path& path, std::string_view bytes) {
  std::error_code absent;
  if (fs::file_size(path, absent) == bytes.size()) {
    if (const auto present = read_file(path); present.has_value() && present.value() == bytes) return;
  }
  write_file(path, bytes).value();
}

void discard(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace warrant::detail
