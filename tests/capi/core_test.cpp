#include <fmt/core.h>
#include <gtest/gtest.h>

#include <warrant.h>

TEST(Core, TheHeadersHaveTheVersionOfTheLibrary) {
  EXPECT_EQ(warrant_version(),
            fmt::format("{}.{}.{}", WARRANT_VERSION_MAJOR, WARRANT_VERSION_MINOR, WARRANT_VERSION_PATCH));
}
