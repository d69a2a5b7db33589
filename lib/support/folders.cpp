#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <vector>

#include <dirent.h>
#include <ftw.h>
#include <unistd.h>

#include <warrant/support/folders.hpp>
#include <warrant/support/result.hpp>

namespace warrant {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_on_folder(const char* complaint, const char* path, int error = errno) {
  if (error == ENOMEM) throw std::bad_alloc();
  fail("file", complaint + (": " + std::generic_category().message(error)), {path});
}

FolderEntry entry_at(fs::path path, unsigned char listed_type) {
  if (listed_type != DT_LNK && listed_type != DT_UNKNOWN) {
    return {std::move(path), listed_type == DT_REG, listed_type == DT_DIR};
  }
  std::error_code dangling;
  const fs::file_status target = fs::status(path, dangling);
  const bool is_link = fs::is_symlink(path, dangling);
  return {std::move(path), fs::is_regular_file(target), fs::is_directory(target), is_link};
}

std::vector<FolderEntry> entries_in(const fs::path& folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir(folder.c_str()), ::closedir);
  if (!listing) fail_on_folder("cannot list this folder", folder.c_str());
  // GCC's operator/ frees what it does not own if an allocation fails after a final slash.
  const std::string prefix = folder.has_filename() ? folder.string() + '/' : folder.string();
  std::vector<FolderEntry> entries;
  for (errno = 0; const dirent* const entry = ::readdir(listing.get()); errno = 0) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.push_back(entry_at(prefix + entry->d_name, entry->d_type));
  }
  if (errno != 0) fail_on_folder("cannot list this folder", folder.c_str());
  return entries;
}

}  // namespace

void walk_folder(const fs::path& folder, const std::function<bool(const FolderEntry&)>& visit) {
  std::vector<fs::path> pending{folder};
  while (!pending.empty()) {
    std::vector<FolderEntry> entries = entries_in(pending.back());
    pending.pop_back();
    for (FolderEntry& entry : entries) {
      if (visit(entry) && entry.is_folder) pending.push_back(std::move(entry.path));
    }
  }
}

TemporaryFolder::TemporaryFolder(std::string_view prefix) {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  if (error) fail_on_folder("cannot make a temporary folder", "", error.value());
  std::string name = fs::absolute(parent / prefix).string() + "XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) fail_on_folder("cannot make a temporary folder", name.c_str());
  try {
    path_ = name;
  } catch (const std::bad_alloc&) {
    ::rmdir(name.c_str());
    throw;
  }
}

TemporaryFolder::~TemporaryFolder() {
  constexpr int open_folders = 16;
  const auto remove_entry = [](const char* path, const struct stat*, int, FTW*) {
    std::remove(path);
    return 0;
  };
  ::nftw(path_.c_str(), remove_entry, open_folders, FTW_DEPTH | FTW_PHYS);
}

}  // namespace warrant
