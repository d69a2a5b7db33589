#include "common/environment.hpp"

namespace warrant::test {

TEST(Usage, AnUnknownCommandIsAnErrorInJsonToo) {
  const Exit exit = run_warrant({"frobnicate", "--json"});
  EXPECT_EQ(exit.code, 2);
  EXPECT_EQ(exit.json().at("diagnostics").elements()[0].at("code").string(), "usage");
}

TEST(Usage, HelpSucceedsAndNoCommandDoesNot) {
  EXPECT_EQ(run_warrant({"--help"}).code, 0);
  EXPECT_EQ(run_warrant({}).code, 2);
}

}  // namespace warrant::test
