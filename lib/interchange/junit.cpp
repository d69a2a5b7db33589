#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

#include <fmt/core.h>

#include "interchange/id_pattern.hpp"
#include "interchange/junit_attempt.hpp"
#include "interchange/readers.hpp"

namespace warrant::interchange {
namespace {

bool is_suite(XmlElement element) { return element.name() == "testsuite" || element.name() == "testsuites"; }

/// Some runners group tests in an element of their own, or put tests inside a test.
bool holds_tests(XmlElement element) {
  return is_suite(element) || element.child("testcase") || element.child("testsuite");
}

void lower_result(TestResult& result, TestOutcome worse, std::string_view reason) {
  if (worse >= result.outcome) return;
  result.outcome = worse;
  result.detail = reason;
}

void count_attempt(TestAttempts& attempts, const Attempt& attempt) {
  switch (attempt.outcome) {
    case TestOutcome::passed: ++attempts.passed; break;
    case TestOutcome::skipped: ++attempts.skipped; break;
    case TestOutcome::failed: ++(attempt.errored ? attempts.errored : attempts.failed); break;
  }
}

void drop_repeats(std::vector<std::string>& ids) {
  std::unordered_set<std::string> seen;
  std::erase_if(ids, [&](const std::string& id) { return !seen.insert(id).second; });
}

class JunitReader {
 public:
  JunitReader(const XmlDocument& document, Collector& collector) : document_(document), collector_(collector) {
    for (const std::string& name : collector.mapping().properties) id_properties_ += name_key(name) + " ";
    if (id_properties_.empty()) {
      id_properties_ = "requirement requirements requirementid requirementids req reqs reqid reqids verifies covers ";
    }
  }

  void read() {
    const XmlElement root = document_.root();
    if (!is_suite(root)) {
      document_.fail(root, "wrong-format", fmt::format("<{}> is not the root of a JUnit report", root.name()));
    }
    read_suite(root, {});
    if (results_.empty()) collector_.warn("no-tests", "this report has no test", document_.where(root));
    carry_sections_up();
    tell_namesakes_apart();
    for (TestResult& result : results_) {
      drop_repeats(result.requirements);
      result.flaky = result.outcome == TestOutcome::passed && (result.flaky || result.attempts.passed > 1);
      collector_.add(std::move(result));
    }
  }

 private:
  struct Suite {
    std::string path;
    std::string_view name;
    std::vector<std::string> requirements;
  };

  /// The path of the suite, the class and the name.
  using TestKey = std::tuple<std::string_view, std::string_view, std::string_view>;

  void read_suite(XmlElement element, Suite suite) {
    if (element.name() == "testsuite") {
      suite.name = element.attribute("name");
      suite.path.append(suite.path.empty() ? "" : "/").append(suite.name);
    }
    read_ids(element, suite.requirements);
    const std::string_view path = *suite_paths_.insert(suite.path).first;
    const std::size_t first_attempt = attempted_.size();
    const std::size_t failures_before = failures_;
    std::vector<std::pair<XmlElement, Attempt>> cases;
    std::optional<std::string> breakdown;
    for (const XmlElement child : element.children()) {
      if (child.name() == "testcase") cases.emplace_back(child, read_attempt(child));
      if (child.name() == "failure" || child.name() == "error") breakdown = message_of(child);
    }
    const bool ran = collector_.mapping().untimed_tests_ran ||
                     std::ranges::any_of(cases, [](const auto& each) { return each.second.shows_a_run; });
    if (!ran && !cases.empty()) {
      collector_.warn("tests-only-listed", "no test of this suite has a time or a status, so none counts as run",
                      document_.where(element), "if they did run, set \"untimed_tests_ran\" in the mapping");
    }
    auto next_case = cases.begin();
    for (const XmlElement child : element.children()) {
      if (holds_tests(child)) read_suite(child, suite);
      if (child.name() != "testcase") continue;
      Attempt& attempt = (next_case++)->second;
      if (!ran) attempt.lower_to(TestOutcome::skipped, "it is only listed");
      // GoogleTest reports a failure in the set-up or tear-down of a suite as a test with no name.
      if (child.attribute("name").empty() && attempt.outcome == TestOutcome::failed) breakdown = attempt.detail;
      add_attempt(child, attempt, suite, path);
    }
    if (breakdown) fail_passes_since(first_attempt, element, *breakdown);
    if (!breakdown && failures_ == failures_before) check_stated_failures(element);
  }

  void add_attempt(XmlElement element, const Attempt& attempt, const Suite& suite, std::string_view path) {
    const std::string_view name = element.attribute("name");
    const std::string_view owner = element.attribute("classname");
    const auto [known, is_new] = positions_.try_emplace({path, owner, name}, results_.size());
    if (is_new) {
      TestResult& result = results_.emplace_back();
      result.name = qualified_name(owner.empty() ? suite.name : owner, name);
      result.outcome = TestOutcome::passed;
      result.requirements = suite.requirements;
      result.where = document_.where(element);
      for (const std::string& pattern : collector_.mapping().id_patterns) {
        find_ids(pattern, result.name, result.requirements);
      }
    }
    TestResult& result = results_[known->second];
    read_ids(element, result.requirements);
    lower_result(result, attempt.outcome, attempt.detail);
    count_attempt(result.attempts, attempt);
    result.flaky = result.flaky || attempt.flaky;
    attempted_.push_back(known->second);
    if (attempt.outcome == TestOutcome::failed) ++failures_;
  }

  static std::string qualified_name(std::string_view owner, std::string_view name) {
    if (name.empty()) return std::string(owner.empty() ? "(unnamed)" : owner);
    return owner.empty() || owner == name ? std::string(name) : fmt::format("{}.{}", owner, name);
  }

  void read_ids(XmlElement element, std::vector<std::string>& ids) const {
    const auto read_property = [&](std::string_view name, std::string value) {
      const std::string key = name_key(name);
      if (rank_in("cmakelabels labels tags tag ", key)) {
        for (const std::string& pattern : collector_.mapping().id_patterns) find_ids(pattern, value, ids);
      }
      if (!rank_in(id_properties_, key)) return;
      // pytest writes a list as Python prints it.
      std::ranges::replace_if(value, [](char letter) { return has_part("[]()'\"", {&letter, 1}); }, ',');
      std::vector<std::string_view> listed;
      split_ids(value, listed);
      ids.insert(ids.end(), listed.begin(), listed.end());
    };
    for (const auto& [name, value] : element.attributes()) {
      if (name != "name" && name != "classname" && name != "time") read_property(name, std::string(value));
    }
    const auto read_properties_in = [&](XmlElement owner) {
      for (const XmlElement property : owner.children("property")) {
        const auto value = property.find_attribute("value");
        read_property(property.attribute("name"), value ? std::string(*value) : property.text());
      }
    };
    read_properties_in(element);
    for (const XmlElement properties : element.children("properties")) read_properties_in(properties);
  }

  void fail_passes_since(std::size_t first_attempt, XmlElement suite, std::string_view reason) {
    ++failures_;
    collector_.warn("suite-failed", "this suite failed outside its tests, so none of them counts as passed",
                    document_.where(suite));
    for (const std::size_t position : std::span(attempted_).subspan(first_attempt)) {
      TestResult& result = results_[position];
      if (result.outcome != TestOutcome::passed) continue;
      lower_result(result, TestOutcome::failed, fmt::format("its suite failed: {}", reason));
    }
  }

  void check_stated_failures(XmlElement suite) {
    const auto stated = [&](std::string_view name) { return parse_number(suite.attribute(name)).value_or(0) > 0; };
    if (!stated("failures") && !stated("errors")) return;
    collector_.warn("totals-disagree", "this suite's totals count a failure that none of its tests shows",
                    document_.where(suite));
  }

  /// Catch2 and Go report `test/section` apart from `test`, which may pass although the section does not.
  void carry_sections_up() {
    // In the order of the keys, the tests whose names begin another's are those on this stack.
    std::vector<const std::pair<const TestKey, std::size_t>*> beginnings;
    for (const auto& entry : positions_) {
      const auto& [path, owner, name] = entry.first;
      while (!beginnings.empty()) {
        const auto& [other_path, other_owner, other_name] = beginnings.back()->first;
        if (other_path == path && other_owner == owner && name.starts_with(other_name)) break;
        beginnings.pop_back();
      }
      const TestResult& section = results_[entry.second];
      for (const auto* whole : beginnings) {
        if (name[std::get<2>(whole->first).size()] != '/') continue;
        lower_result(results_[whole->second], section.outcome,
                     fmt::format("its section '{}' {}", name, name_of(section.outcome)));
      }
      beginnings.push_back(&entry);
    }
  }

  void tell_namesakes_apart() {
    NameMap<std::size_t> uses;
    for (const TestResult& result : results_) ++uses[result.name];
    for (const auto& [key, position] : positions_) {
      std::string& name = results_[position].name;
      if (uses[name] == 1) continue;
      const std::string placed = fmt::format("{}/{}", std::get<0>(key), name);
      const std::size_t use = ++uses[placed];
      name = use == 1 ? placed : fmt::format("{} ({})", placed, use);
    }
  }

  const XmlDocument& document_;
  Collector& collector_;
  std::string id_properties_;
  std::unordered_set<std::string> suite_paths_;
  std::map<TestKey, std::size_t> positions_;
  std::vector<TestResult> results_;
  std::vector<std::size_t> attempted_;  ///< For each `testcase` so far, its position in results_.
  std::size_t failures_ = 0;
};

}  // namespace

void read_junit(const XmlDocument& document, Collector& collector) { JunitReader(document, collector).read(); }

}  // namespace warrant::interchange
