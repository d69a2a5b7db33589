#include <gtest/gtest.h>

#include <warrant.h>

TEST(Core, GettersAndFreeAcceptNull) {
  EXPECT_EQ(warrant_error_status(nullptr), WARRANT_OK);
  EXPECT_STREQ(warrant_error_message(nullptr), "");
  EXPECT_EQ(warrant_report_exit_code(nullptr), 2);
  warrant_error_free(nullptr);
  warrant_report_free(nullptr);
}
