#include <gmock/gmock.h>

#include <warrant/c/render.h>
#include <warrant/support/files.hpp>

#include "common/environment.hpp"

namespace warrant::test::render_c {

TEST(CRender, GivesWhatTheCommandDoes) {
  const ScratchDir scratch;
  const std::string path =
      scratch.write("a.fretish", "A: upon go the arm shall within 2 seconds satisfy x = 1\nB: \"Be quiet.\"");
  const char* const paths[] = {path.c_str()};
  warrant_specification* specification = nullptr;
  ASSERT_EQ(warrant_specification_load(paths, 1, nullptr, &specification, nullptr), WARRANT_OK);
  const warrant_render_options options{sizeof options, 0.5, 0.125, 30, "plant"};
  warrant_rendering* rendering = nullptr;
  ASSERT_EQ(warrant_specification_render(specification, "ta,c", &options, &rendering, nullptr), WARRANT_OK);
  warrant_specification_free(specification);

  warrant_report* report = nullptr;
  ASSERT_EQ(warrant_rendering_report(rendering, &report, nullptr), WARRANT_OK);
  const Exit exit =
      run_warrant({"render", path, "--to", "ta", "--to", "c", "--period", "0.5", "--tolerance", "0.125", "--stop", "30",
                   "--merge", "--name", "plant", "--out", scratch.path() / "command", "--json"});
  EXPECT_EQ(warrant_report_json(report) + std::string("\n"), exit.out);
  EXPECT_EQ(warrant_report_exit_code(report), 0);
  warrant_report_free(report);

  ASSERT_EQ(warrant_rendering_file_count(rendering), 3U);
  EXPECT_STREQ(warrant_rendering_file_name(rendering, 0), "build_plant_ta.m");
  EXPECT_EQ(warrant_rendering_file_text(rendering, 0), read_file(scratch.path() / "command/build_plant_ta.m").value());
  EXPECT_EQ(warrant_rendering_file_text(rendering, 3), nullptr);
  EXPECT_EQ(warrant_rendering_write(rendering, (scratch.path() / "host").c_str(), nullptr), WARRANT_OK);
  EXPECT_EQ(run_program({"diff", "-r", scratch.path() / "command", scratch.path() / "host"}).code, 0);
  warrant_rendering_free(rendering);
}

TEST(CRender, TakesAPatternWithNoSentence) {
  warrant_pattern pattern{.struct_size = sizeof pattern,
                          .declarations = "constant limit = 3",
                          .condition = WARRANT_CONDITION_WHENEVER,
                          .timing = WARRANT_TIMING_EVENTUALLY,
                          .trigger = "go",
                          .response = "x > limit"};
  warrant_specification* specification = nullptr;
  ASSERT_EQ(warrant_specification_from_pattern(&pattern, &specification, nullptr), WARRANT_OK);
  warrant_rendering* rendering = nullptr;
  ASSERT_EQ(warrant_specification_render(specification, "ltl-future", nullptr, &rendering, nullptr), WARRANT_OK);
  EXPECT_THAT(warrant_rendering_file_text(rendering, 0), ::testing::HasSubstr("R [first]: G (go -> F (x > 3))\n"));
  warrant_rendering_free(rendering);
  warrant_specification_free(specification);

  pattern.scope = WARRANT_SCOPE_IN;
  EXPECT_EQ(warrant_specification_from_pattern(&pattern, &specification, nullptr), WARRANT_E_INPUT);
  pattern.scope = 8;
  EXPECT_EQ(warrant_specification_from_pattern(&pattern, &specification, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(specification, nullptr);
}

TEST(CRender, SurvivesMisuse) {
  warrant_specification* specification = nullptr;
  ASSERT_EQ(warrant_specification_from_text("p shall satisfy a", WARRANT_NOTATION_FRETISH, &specification, nullptr),
            WARRANT_OK);
  warrant_rendering* rendering = nullptr;
  warrant_report* report = nullptr;
  EXPECT_EQ(warrant_specification_render(nullptr, "c", nullptr, &rendering, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_render(specification, nullptr, nullptr, &rendering, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_render(specification, "c", nullptr, nullptr, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_specification_render(specification, "ada", nullptr, &rendering, nullptr), WARRANT_E_INPUT);
  const warrant_render_options options{.struct_size = sizeof options, .period = -1};
  EXPECT_EQ(warrant_specification_render(specification, "c", &options, &rendering, nullptr), WARRANT_E_INPUT);
  EXPECT_EQ(rendering, nullptr);
  EXPECT_EQ(warrant_rendering_report(nullptr, &report, nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_rendering_write(nullptr, "folder", nullptr), WARRANT_E_ARGUMENT);
  EXPECT_EQ(warrant_rendering_file_count(nullptr), 0U);
  EXPECT_EQ(warrant_rendering_file_name(nullptr, 0), nullptr);
  warrant_specification_free(specification);
  EXPECT_EQ(warrant_specification_from_pattern(nullptr, &specification, nullptr), WARRANT_E_ARGUMENT);
  warrant_rendering_free(nullptr);
}

}  // namespace warrant::test::render_c
