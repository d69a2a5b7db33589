#include <gmock/gmock.h>

#include <warrant/c/project.h>
#include <warrant/c/report.h>

#include "common/sample_project.hpp"

namespace warrant::test::c_report {

TEST(CReport, WritesWhatTheCommandWrites) {
  const TankProject tanks;
  const std::string folder = tanks.path();
  const std::string page = tanks.path("from-c.html");
  const char* const files[] = {page.c_str()};
  run_warrant({"verify", folder});
  run_warrant({"report", folder, "--out", tanks.path("from-command.html")});

  warrant_report* report = nullptr;
  ASSERT_EQ(warrant_project_write_report(folder.c_str(), files, 1, nullptr, &report, nullptr), WARRANT_OK);
  EXPECT_THAT(warrant_report_json(report), testing::HasSubstr(R"("plots":4,"satisfied":true)"));
  warrant_report_free(report);
  EXPECT_TRUE(tanks.read("from-c.html") == tanks.read("from-command.html"));

  const warrant_project_write_report_options options{.struct_size = sizeof options, .no_plots = 1};
  ASSERT_EQ(warrant_project_write_report(folder.c_str(), files, 1, &options, &report, nullptr), WARRANT_OK);
  EXPECT_THAT(warrant_report_json(report), testing::HasSubstr(R"("plots":0)"));
  warrant_report_free(report);
}

TEST(CReport, FormatsAnEngineInMemory) {
  const TankProject tanks;
  warrant_status_engine* engine = nullptr;
  ASSERT_EQ(warrant_project_status_engine(tanks.path().c_str(), nullptr, &engine, nullptr), WARRANT_OK);
  warrant_buffer* buffer = nullptr;
  ASSERT_EQ(warrant_status_engine_format_report(engine, WARRANT_REPORT_MARKDOWN, nullptr, "Tanks", &buffer, nullptr),
            WARRANT_OK);
  EXPECT_THAT(std::string(static_cast<const char*>(warrant_buffer_bytes(buffer)), warrant_buffer_length(buffer)),
              testing::AllOf(testing::StartsWith("# Tanks\n"), testing::HasSubstr("4 unexecuted")));
  warrant_buffer_free(buffer);
  EXPECT_EQ(warrant_status_engine_format_report(engine, 3, nullptr, nullptr, &buffer, nullptr), WARRANT_E_ARGUMENT);
  warrant_status_engine_free(engine);
}

}  // namespace warrant::test::c_report
