#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant::test {

TEST(Files, AnUncommittedFileLeavesTheOldOneAndNothingElse) {
  const ScratchDir folder;
  const std::string path = folder.write("deep/a.txt", "old");
  AtomicFile(path).write(std::string(1 << 20, 'x'));
  EXPECT_EQ(read_file(path).value(), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path() / "deep"), {}), 1);
}

TEST(Files, AFullDiskAndAMissingFileAreErrors) {
  EXPECT_EQ(first_problem(write_file("/dev/full", "x")), "disk-full@0:0");
  EXPECT_EQ(first_problem(read_file(ScratchDir().path() / "absent")), "file@0:0");
}

TEST(Files, TextIsUtf8WithOrWithoutAMark) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBFok", "f").value(), "ok");
  EXPECT_EQ(first_problem(decode_text("a\n20 \xB0", "f")), "not-utf8@2:4");
}

}  // namespace warrant::test
