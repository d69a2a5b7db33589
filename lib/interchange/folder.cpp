#include "interchange/folder.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/folders.hpp>

#include "interchange/source_lines.hpp"

namespace warrant::interchange {
namespace {

namespace fs = std::filesystem;

/// Files that are likely to hold requirements, but that no importer reads.
bool is_unread_document(const fs::path& path) {
  return rank_in("fretish mtl xls xlsb ods ", name_key(path.extension().string())).has_value();
}

/// Without hidden files and folders and the lock files of office programs. Links to folders are not followed.
std::vector<fs::path> known_files_under(const fs::path& folder) {
  std::vector<fs::path> files;
  walk_folder(folder, [&](const FolderEntry& entry) {
    const std::string name = entry.path.filename().string();
    if (name.starts_with('.') || name.starts_with("~$")) return false;
    if (entry.is_file && (format_by_name(name) != ImportFormat::automatic || is_unread_document(name))) {
      files.push_back(entry.path);
    }
    return !entry.is_link;
  });
  std::ranges::sort(files);
  return files;
}

}  // namespace

ImportFormat format_by_name(const fs::path& path) {
  const std::string extension = name_key(path.extension().string());
  if (rank_in("reqif reqifz ", extension)) return ImportFormat::reqif;
  if (rank_in("csv tsv xlsx xlsm ", extension)) return ImportFormat::sheet;
  if (rank_in("slreqx slmx ", extension)) return ImportFormat::simulink;
  if (extension == "xml") return ImportFormat::junit;
  return comment_style_of(path) != nullptr ? ImportFormat::source : ImportFormat::automatic;
}

std::vector<fs::path> files_to_import(const fs::path& folder, Collector& collector) {
  std::vector<fs::path> files = known_files_under(folder);
  const ImportFormat stated = collector.mapping().format;
  for (const fs::path& file : files) {
    if (stated != ImportFormat::automatic || !is_unread_document(file)) continue;
    collector.warn("files-passed-over", "a folder does not stand for a file of this kind, so it is not read",
                   {file.string()}, "name a .fretish or .mtl file itself, and save a workbook as .xlsx");
  }
  std::erase_if(files, is_unread_document);
  const auto keep_only = [&](ImportFormat format) {
    return std::erase_if(files, [format](const fs::path& file) { return format_by_name(file) != format; });
  };
  if (stated != ImportFormat::automatic) {
    keep_only(stated);
  } else if (std::ranges::find(files, ImportFormat::source, format_by_name) != files.end()) {
    if (const std::size_t others = keep_only(ImportFormat::source); others > 0) {
      collector.warn(
          "files-passed-over",
          fmt::format("only the source files of this folder are read, and not {}", counted(others, "other file")),
          {folder.string()}, "state the \"format\" to choose which are read");
    }
  }
  if (files.empty()) fail("no-files", "this folder has no file to import", {folder.string()});
  return files;
}

}  // namespace warrant::interchange
