#include <map>
#include <sstream>

#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

namespace fs = std::filesystem;

/// The rows of the table in docs/architecture.md. A module may use those with a lower number.
const std::map<std::string, int> rows = {
    {"support", 0}, {"archive", 1}, {"expr", 2},    {"table", 2},       {"signals", 3}, {"engine", 3},
    {"logic", 4},   {"links", 4},   {"monitor", 5}, {"sim", 6},         {"render", 6},  {"analysis", 6},
    {"trade", 6},   {"status", 7},  {"report", 8},  {"interchange", 8}, {"project", 9}};

/// Calls `visit(module, included)` for each #include in the folders of the modules under `root`.
template <class Visit>
void for_each_include(const fs::path& root, Visit visit) {
  int includes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(root)) {
    if (!entry.is_regular_file()) continue;
    SCOPED_TRACE(entry.path().string());
    std::istringstream lines(read_file(entry.path()).value());
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include ")) continue;
      visit(fs::relative(entry.path(), root).begin()->string(), line.substr(10, line.find_first_of(">\"", 10) - 10));
      ++includes;
    }
  }
  EXPECT_GT(includes, 0);
}

}  // namespace

TEST(Includes, AModuleUsesOnlyTheRowsAboveItsOwn) {
  for (const char* root : {"include/warrant", "lib"}) {
    for_each_include(source_dir() / root, [](const std::string& module, std::string included) {
      if (included.starts_with("warrant/")) included.erase(0, 8);
      const std::string used = included.substr(0, included.find('/'));
      if (used == module || !rows.contains(used)) return;
      EXPECT_LT(rows.at(used), rows.at(module)) << included;
    });
  }
}

TEST(Includes, PublicHeadersNeedOnlyTheStandardLibrary) {
  for_each_include(source_dir() / "include/warrant", [](const std::string&, const std::string& included) {
    EXPECT_TRUE(included.starts_with("warrant/") || included.find_first_of("./") == std::string::npos) << included;
  });
}

}  // namespace warrant::test
