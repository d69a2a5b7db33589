#include <fmt/core.h>

#include <warrant/project/init.hpp>
#include <warrant/project/record.hpp>
#include <warrant/support/files.hpp>

namespace warrant {
namespace {

struct StarterFile {
  std::string_view name;
  std::string_view text;
};

constexpr std::string_view schema_text =
#include "embedded/warrant.schema.json.inc"
    ;

/// The project file is last, so that a folder in which writing stopped half-way is no project.
constexpr StarterFile starter_files[] = {
    {
        "needs.csv",
#include "embedded/needs.csv.inc"
    },
    {
        "requirements.fretish",
#include "embedded/requirements.fretish.inc"
    },
    {
        "tank.model",
#include "embedded/tank.model.inc"
    },
    {"warrant.schema.json", schema_text},
    {
        project_file_name,
#include "embedded/warrant.json.inc"
    },
};

bool is_taken(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::exists(std::filesystem::symlink_status(path, absent));
}

}  // namespace

Result<NewProject> init_project(const std::filesystem::path& folder) {
  return attempt<NewProject>([&] {
    NewProject project{folder.empty() ? "." : folder};
    for (const StarterFile& file : starter_files) project.files.emplace_back(file.name);
    project.files.emplace_back(link_record_name);
    for (const std::string& name : project.files) {
      if (!is_taken(project.folder / name)) continue;
      fail("file-exists", "this file is there already, so no project was made", {(project.folder / name).string()},
           "name a new folder");
    }
    for (const StarterFile& file : starter_files) write_file(project.folder / file.name, file.text).value();
    record(load_project(project.folder).flawless()).flawless();
    if (const char* const ignore = ".gitignore"; !is_taken(project.folder / ignore)) {
      write_file(project.folder / ignore, "/artifacts/\n").value();
      project.files.emplace_back(ignore);
    }
    return project;
  });
}

void write_fields(JsonWriter& json, const NewProject& project) {
  json.field("folder", project.folder.string()).field("files", project.files);
}

std::string describe(const NewProject& project) {
  return fmt::format(
      "Made a project in {}: {}\n"
      "In that folder, try:\n"
      "  warrant verify .                     run its cases, and give each requirement a status\n"
      "  warrant campaign . sensor-faults     find the faults that break a requirement\n"
      "  warrant report . --out report.html   write it all up\n",
      project.folder.string(), join(project.files));
}

std::string_view project_schema() { return schema_text; }

}  // namespace warrant
