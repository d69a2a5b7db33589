#include "project/paths.hpp"

#include <algorithm>
#include <set>

#include <warrant/support/files.hpp>
#include <warrant/support/folders.hpp>
#include <warrant/support/text.hpp>

#include "support/file_error.hpp"

namespace warrant::detail {

namespace fs = std::filesystem;

std::string path_from(const fs::path& folder, const fs::path& path) {
  const auto plain = [](const fs::path& each) { return fs::absolute(each).lexically_normal(); };
  return plain(path).lexically_relative(plain(folder / "")).generic_string();
}

std::vector<fs::path> files_under(const fs::path& folder, const fs::path& left_out, HiddenFiles hidden) {
  std::vector<fs::path> files;
  std::error_code ignored;
  if (!fs::is_directory(folder, ignored)) return files;
  std::set<fs::path> link_targets{fs::canonical(folder, ignored)};
  walk_folder(folder, [&](const FolderEntry& entry) {
    const std::string name = entry.path.filename().string();
    if (hidden == HiddenFiles::included ? name == ".git" : name.starts_with('.')) return false;
    if (entry.is_file) files.push_back(entry.path);
    if (!entry.is_folder || fs::equivalent(entry.path, left_out, ignored)) return false;
    return !entry.is_link || link_targets.insert(fs::canonical(entry.path, ignored)).second;
  });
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

void warn_of(const Result<>& outcome, const char* hint, Diagnostics& diagnostics) {
  for (const Diagnostic& problem : outcome.diagnostics()) {
    const Severity severity = problem.code == disk_full_code ? Severity::error : Severity::warning;
    diagnostics.push_back({problem.code, problem.message, problem.where, hint, severity});
  }
}

void discard(const fs::path& path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

}  // namespace warrant::detail
