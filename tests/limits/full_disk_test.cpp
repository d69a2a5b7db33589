#include <map>
#include <sstream>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "limits/command.hpp"

namespace warrant::test::full_disk {

namespace fs = std::filesystem;

using Contents = std::map<std::string, std::string>;

/// Evidence is stored case by case, in a file whose name changes. So it is listed by case: a line starts with the name.
void add_evidence(Contents& contents, const std::string& text) {
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) contents["evidence of " + line.substr(0, line.find(','))] = line;
}

/// What a user or a later run relies on.
Contents contents_of(const Workspace& folder) {
  Contents contents;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    const std::string name = entry.path().lexically_relative(folder.path()).string();
    const bool is_scratch = name.ends_with(".lock") || name.ends_with(".partial") || name.ends_with(".tmp") ||
                            name.ends_with(".checkpoint");
    if (!entry.is_regular_file() || is_scratch) continue;
    const std::string text = folder.read(name);
    if (name.starts_with("artifacts/evidence/")) {
      add_evidence(contents, text);
    } else {
      // JUnit XML says how long each case took, so only its end can be compared.
      contents[name] = name.ends_with("junit.xml") ? text.substr(text.rfind('<')) : text;
    }
  }
  return contents;
}

/// A project with a file of each kind from earlier runs, and since then an edit that changes them all.
struct UsedProject : TankProject {
  UsedProject() {
    edit("warrant.json", R"("requirements": ["SAFE"])", R"("verifies": ["SAFE"])");
    write("unit.xml", R"(<testsuite name="Valve"><testcase name="Closes" time="1" req="CALM"/></testsuite>)");
    add(R"("results": ["unit.xml"],)");
    const Exit exit = run_shell(*this, R"($WARRANT verify . && $WARRANT record . &&
        $WARRANT render formal.fretish --to english,c --out rendered)");
    EXPECT_EQ(exit.code, 0) << exit.err;
    write("out.csv", "earlier\n");
    edit("formal.fretish", "top = 50", "top = 60");
    edit("unit.xml", "time=\"1\"", "time=\"2\"");
    edit("reqs.csv", "shall work.,,first draft\n", "shall work well.,,\nNEW,The tank shall drain.,SYS,\n");
  }
};

/// Each is as it was or as the command means to leave it.
void expect_whole_files(const Contents& now, const Contents& before, const Contents& after) {
  const auto holds = [](const Contents& contents, const auto& file) {
    return contents.contains(file.first) && contents.at(file.first) == file.second;
  };
  for (const auto& file : now) EXPECT_TRUE(holds(before, file) || holds(after, file)) << file.first;
  for (const auto& [name, text] : before) EXPECT_TRUE(now.contains(name) || !after.contains(name)) << name;
}

struct Writer {
  std::string name;
  std::string arguments;
};

void PrintTo(const Writer& writer, std::ostream* out) { *out << writer.name; }

class DiskFailure : public testing::TestWithParam<Writer> {
 protected:
  void SetUp() override {
    const Workspace undisturbed;
    undisturbed.copy_from(project_.path());
    const Exit exit = run_shell(undisturbed, command_);
    ASSERT_LE(exit.code, 1) << exit.err;
    before_ = contents_of(project_);
    after_ = contents_of(undisturbed);
    ASSERT_NE(before_, after_);
  }

  /// Spoils each change to the disk in turn, each time in a new copy of the project.
  template <class Check>
  void spoil_each_call(std::string_view failure, Check check) const {
    for (int call = 1;; ++call) {
      SCOPED_TRACE(fmt::format("{} {}", failure, call));
      const Workspace copy;
      copy.copy_from(project_.path());
      const Exit exit = run_shell(
          copy, fmt::format("DISK_FAILURE='{} {}' LD_PRELOAD='{}' {}", failure, call, FAILING_DISK_LIBRARY, command_));
      if (exit.err.find("[disk failure]") == std::string::npos) {
        EXPECT_GT(call, 2) << exit.err;
        return;
      }
      expect_whole_files(contents_of(copy), before_, after_);
      check(copy, exit);
    }
  }

  const UsedProject project_;
  const std::string command_ = "$WARRANT " + GetParam().arguments;
  Contents before_;
  Contents after_;
};

TEST_P(DiskFailure, AFullDiskIsAnErrorAndLeavesEachFileWhole) {
  for (const std::string_view failure : {"full", "once"}) {
    spoil_each_call(failure, [&](const Workspace& copy, const Exit& exit) {
      EXPECT_EQ(exit.code, 2) << exit.err;
      EXPECT_THAT(exit.err, testing::HasSubstr("No space left on device"));
      for (const auto& entry : fs::recursive_directory_iterator(copy.path())) {
        EXPECT_NE(entry.path().extension(), ".tmp");
      }
    });
  }
}

TEST_P(DiskFailure, AKillLeavesEachFileWholeAndTheNextRunMakesItGood) {
  spoil_each_call("kill", [&](const Workspace& copy, const Exit&) {
    const Exit again = run_shell(copy, command_);
    // Once a clearance is stored, there is nothing to clear. What else `clear` stores is left to `record`.
    const bool was_cleared = again.err.find("not-suspect") != std::string::npos;
    EXPECT_LE(was_cleared ? run_shell(copy, "$WARRANT record .").code : again.code, 1) << again.err;
    EXPECT_EQ(contents_of(copy), after_);
  });
}

TEST_P(DiskFailure, AFullStandardOutputIsAnError) {
  const Exit exit = run_shell(project_, command_ + " --json >/dev/full");
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, testing::HasSubstr("cannot write the output: No space left on device"));
  EXPECT_EQ(contents_of(project_), after_);
}

INSTANTIATE_TEST_SUITE_P(Commands, DiskFailure,
                         testing::Values(Writer{"verify", "verify ."},
                                         Writer{"campaign", "campaign . rates --out out.csv"},
                                         Writer{"shard", "campaign . rates --shard 1/2"}, Writer{"record", "record ."},
                                         Writer{"clear", "clear . --from '*' --to SYS --by board --reason wording"},
                                         Writer{"report", "report . --out out.csv"},
                                         Writer{"export", "export . --out out.csv"},
                                         Writer{"render", "render formal.fretish --to english,c --out rendered"},
                                         Writer{"simulate", "simulate . --case fill --stop 20000 --out out.csv"}),
                         testing::PrintToStringParamName());

TEST(FileSizeLimit, IsAnErrorLikeAFullDisk) {
  const TankProject project;
  project.write("out.csv", "earlier\n");
  const Exit exit = run_shell(project, "ulimit -f 8 && $WARRANT simulate . --case fill --stop 20000 --out out.csv");
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, testing::HasSubstr("File too large"));
  EXPECT_EQ(project.read("out.csv"), "earlier\n");
}

}  // namespace warrant::test::full_disk
