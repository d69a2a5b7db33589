#include "interchange/junit_attempt.hpp"

#include <fmt/core.h>

#include "interchange/vocabulary.hpp"

namespace warrant::interchange {
namespace {

/// Only a word that is known to mean a pass lets the test pass.
void read_status_word(std::string_view word, Attempt& attempt) {
  const std::string key = name_key(word);
  if (key.empty() || rank_in("run completed pass passed success successful succeeded ok ", key)) return;
  const bool errored = rank_in("error errored broken crashed timeout timedout aborted ", key).has_value();
  const bool failed = errored || key.starts_with("fail");
  attempt.errored = attempt.errored || errored;
  attempt.lower_to(failed ? TestOutcome::failed : TestOutcome::skipped, fmt::format("its status is '{}'", word));
}

void read_outcome_element(XmlElement element, Attempt& attempt) {
  const std::string key = name_key(element.name());
  if (rank_in("failure error rerunfailure rerunerror failed ", key)) {
    attempt.errored = attempt.errored || key == "error";
    attempt.lower_to(TestOutcome::failed, message_of(element));
  } else if (rank_in("skipped skip disabled ignored pending notrun incomplete ", key)) {
    attempt.lower_to(TestOutcome::skipped, message_of(element));
  } else if (key == "testcase") {
    const Attempt part = read_attempt(element);
    attempt.lower_to(part.outcome, fmt::format("its part '{}' {}", element.attribute("name"), name_of(part.outcome)));
    if (!part.shows_a_run) return;
  } else if (rank_in("flakyfailure flakyerror ", key)) {
    attempt.flaky = true;
  } else {
    // CTest passes a GoogleTest program whose one test was skipped, disabled or filtered out.
    if (key == "systemout" && has_part(element.text(), "[  PASSED  ] 0 tests")) {
      attempt.lower_to(TestOutcome::skipped, "its program passed no test");
    }
    return;
  }
  attempt.shows_a_run = true;
}

}  // namespace

void Attempt::lower_to(TestOutcome worse, std::string reason) {
  if (worse >= outcome) return;
  outcome = worse;
  detail = std::move(reason);
}

std::string message_of(XmlElement outcome) {
  std::string message(trim(outcome.attribute("message")));
  if (message.empty()) message = trim(outcome.text());
  return message.substr(0, message.find('\n'));
}

Attempt read_attempt(XmlElement testcase) {
  Attempt attempt;
  for (const XmlElement child : testcase.children()) read_outcome_element(child, attempt);
  for (const auto& [name, value] : testcase.attributes()) {
    const bool is_status = name == "status" || name == "result";
    if (is_status) read_status_word(value, attempt);
    if ((is_status || name == "time") && !value.empty()) attempt.shows_a_run = true;
    const bool left_out = (rank_in("ignored skipped disabled incomplete ", name) && says_yes(value)) ||
                          (name == "executed" && says_no(value));
    if (left_out) attempt.lower_to(TestOutcome::skipped, fmt::format("it has {}=\"{}\"", name, value));
    if (rank_in("failures errors ", name) && parse_number(value).value_or(0) > 0) {
      attempt.lower_to(TestOutcome::failed, fmt::format("it has {}=\"{}\"", name, value));
    }
  }
  // pytest writes this for the test that was running when it was interrupted.
  if (testcase.attribute("name").empty()) attempt.lower_to(TestOutcome::skipped, "it has no name");
  return attempt;
}

}  // namespace warrant::interchange
