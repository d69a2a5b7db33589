#include <gmock/gmock.h>

#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant::test::render_command {

using ::testing::HasSubstr;

constexpr const char* entries =
    "A: the fan shall always satisfy hot -> spin\n"
    "B: upon hot the fan shall within 2 seconds satisfy spin\n"
    "C: \"The fan is quiet.\"\n";

TEST(RenderCommand, SaysWhatBecameOfEachRequirement) {
  const ScratchDir scratch;
  const Exit exit = run_warrant({"render", "--to", "rt", scratch.write("a.fretish", entries), "--out",
                                 scratch.path() / "out", "--period", "0.5", "--stop", "60", "--json"});
  EXPECT_EQ(exit.code, 0) << exit.out;
  const Json report = exit.json();
  const auto results = report.at("results").elements();
  ASSERT_EQ(results.size(), 3U);
  EXPECT_EQ(results[0].at("requirement").string(), "A");
  EXPECT_TRUE(results[0].at("direct").boolean());
  EXPECT_EQ(results[0].at("precondition").string(), "hot == true");
  EXPECT_TRUE(results[1].at("rendered").boolean());
  EXPECT_FALSE(results[1].at("direct").boolean());
  EXPECT_FALSE(results[2].at("rendered").boolean());
  EXPECT_THAT(results[2].at("reason").string(), HasSubstr("prose"));
  EXPECT_EQ(report.at("counts").elements()[0].at("through_helpers").number(), 1);
  EXPECT_THAT(read_file(scratch.path() / "out/build_fan_rt.m").value(),
              HasSubstr("step_size = '0.5';\nstop_time = '60';"));
}

TEST(RenderCommand, WritesTheSameFilesOnEveryRun) {
  const ScratchDir scratch;
  const std::string requirements = source_dir() / "tests/render/features.fretish";
  for (const char* folder : {"first", "second"}) {
    const Exit exit = run_warrant(
        {"render", requirements, "--to", "all", "--period", "1", "--merge", "--out", scratch.path() / folder});
    EXPECT_THAT(exit.out, HasSubstr("Wrote 8 files"));
  }
  EXPECT_EQ(run_program({"diff", "-r", scratch.path() / "first", scratch.path() / "second"}).code, 0);
}

TEST(RenderCommand, RendersTheRestWhenAPeriodIsMissing) {
  const ScratchDir scratch;
  const std::string path = scratch.write("a.fretish", entries);
  const Exit exit = run_warrant({"render", path, "--to", "c"});
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.out, HasSubstr("c: 1 of 3 rendered"));
  EXPECT_THAT(exit.err, HasSubstr("--period"));
  EXPECT_EQ(run_warrant({"render", path, "--to", "c", "--id", "A"}).code, 0);
}

TEST(RenderCommand, RefusesAWrongCall) {
  const ScratchDir scratch;
  const std::string path = scratch.write("a.fretish", entries);
  EXPECT_THAT(run_warrant({"render", path}).err, HasSubstr("--to"));
  EXPECT_THAT(run_warrant({"render", path, "--to", "lustr"}).err, HasSubstr("did you mean 'lustre'?"));
  EXPECT_EQ(run_warrant({"render", path, "--to", "english", "--out", path}).code, 2);
  EXPECT_EQ(read_file(path).value(), entries);
}

}  // namespace warrant::test::render_command
