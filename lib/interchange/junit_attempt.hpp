#pragma once
#include <string>

#include <warrant/archive/xml.hpp>
#include <warrant/interchange/test_results.hpp>

namespace warrant::interchange {

/// What one `testcase` element says by itself.
struct Attempt {
  TestOutcome outcome = TestOutcome::passed;
  bool errored = false;
  bool flaky = false;
  bool shows_a_run = false;  ///< It has a time, a status or an outcome, as the entry of a listing does not.
  std::string detail;

  /// Keeps the first detail of the worst outcome.
  void lower_to(TestOutcome worse, std::string reason);
};

[[nodiscard]] Attempt read_attempt(XmlElement testcase);

/// The first line of what a `failure`, `error` or `skipped` element says.
[[nodiscard]] std::string message_of(XmlElement outcome);

}  // namespace warrant::interchange
