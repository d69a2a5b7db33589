#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/name_table.hpp>
#include <warrant/support/diagnostic.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

/// Worst first. A test that broke down has failed.
enum class TestOutcome : std::uint8_t { failed, skipped, passed };

[[nodiscard]] constexpr std::string_view name_of(TestOutcome outcome) {
  constexpr std::array<std::string_view, 3> names = {"failed", "skipped", "passed"};
  return names[static_cast<std::size_t>(outcome)];
}

/// How many of a test's `testcase` elements say what. Runners repeat a test for retries and for tear-down errors.
struct TestAttempts {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t errored = 0;
  std::size_t skipped = 0;
};

/// What a runner's report shows of one distinct test.
struct TestResult {
  std::string name;                            ///< Such as `Suite.Test`. No other test in its file has it.
  TestOutcome outcome = TestOutcome::skipped;  ///< The worst of its attempts and its sections.
  std::string detail;                          ///< Why it did not pass, if the runner says.
  std::vector<std::string> requirements;       ///< The ids that it names.
  TestAttempts attempts;
  bool flaky = false;  ///< It passed only when it was run again.
  Location where;
};

/// Finds the results that a link means when it names a test as the test's source does.
class TestIndex {
 public:
  explicit TestIndex(std::span<const TestResult> results);

  /// Positions in the results. `test` matches a whole name or an end of one that follows `.`, `::` or `/`, with or
  /// without parameters and sections: `Speed.Limit` finds `Range/Speed.Limit/0`. The worst of them is its outcome.
  [[nodiscard]] std::span<const std::size_t> find(std::string_view test) const;

 private:
  NameTable names_;
  std::vector<std::size_t> starts_;  ///< Where those of each name begin in positions_, and then the end.
  std::vector<std::size_t> positions_;
};

}  // namespace warrant
