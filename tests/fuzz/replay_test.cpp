#include <algorithm>

#include <warrant/support/files.hpp>

#include "common/environment.hpp"
#include "fuzz/targets/targets.hpp"

namespace warrant::test {

class Replay : public testing::TestWithParam<std::string_view> {};

// A seed that is refused would keep the fuzzer from all that lies behind its mistake.
TEST_P(Replay, SeedsAreReadAndFindingsStayFixed) {
  const fuzz::Target& target = *std::ranges::find(fuzz::fuzz_targets(), GetParam(), &fuzz::Target::name);
  int seeds = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_dir() / "tests/fuzz/inputs" / target.name)) {
    SCOPED_TRACE(entry.path().string());
    bool is_read = false;
    EXPECT_NO_THROW(is_read = target.run(read_file(entry.path()).value()));
    if (!entry.path().filename().string().starts_with("seed-")) continue;
    EXPECT_TRUE(is_read);
    ++seeds;
  }
  EXPECT_GT(seeds, 0);
}

std::vector<std::string_view> fuzz_target_names() {
  std::vector<std::string_view> names(fuzz::fuzz_targets().size());
  std::ranges::transform(fuzz::fuzz_targets(), names.begin(), &fuzz::Target::name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Replay, testing::ValuesIn(fuzz_target_names()),
                         [](const auto& each) { return std::string(each.param); });

}  // namespace warrant::test
