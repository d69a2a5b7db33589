#include <algorithm>
#include <sstream>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/core.h>
#include <pugixml.hpp>

#include <warrant/project/report.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

/// XML has no way to hold some characters, not even escaped.
std::string xml_characters(std::string_view text) {
  constexpr std::string_view replacement = "\uFFFD";
  std::string held;
  for (const char letter : text) {
    const bool is_control =
        static_cast<unsigned char>(letter) < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
    held += is_control ? replacement : std::string_view(&letter, 1);
  }
  boost::replace_all(held, "\xEF\xBF\xBE", replacement);
  boost::replace_all(held, "\xEF\xBF\xBF", replacement);
  return held;
}

/// pugixml leaves out what it has no memory for, and a test case without its <failure> would read as passed.
void require_added(bool is_added) {
  if (!is_added) throw std::bad_alloc();
}

pugi::xml_node add_element(pugi::xml_node parent, const std::string& name, std::string_view text = {}) {
  const pugi::xml_node node = parent.append_child(name.c_str());
  require_added(node.name() == name && (text.empty() || node.text().set(xml_characters(text).c_str())));
  return node;
}

void set_attribute(pugi::xml_node node, std::string_view name, std::string_view value) {
  pugi::xml_attribute attribute = node.append_attribute(std::string(name).c_str());
  require_added(attribute.name() == name && attribute.set_value(xml_characters(value).c_str()));
}

/// Verdicts go here and not into properties, which a reader would take for links that have the case's outcome.
std::string case_output(const CaseResult& result) {
  std::string text;
  for (const Measure& measure : result.measures) {
    text += fmt::format("{} = {}\n", measure.name, measure.value ? format_number(*measure.value) : "undefined");
  }
  for (const Evidence& verdict : result.verdicts) {
    text += fmt::format("{} {}{}{}\n", verdict.requirement, name_of(verdict.outcome),
                        verdict.detail.empty() ? "" : ": ", verdict.detail);
  }
  return text;
}

/// The element that says why a case did not pass.
std::string_view shortfall_element(CaseOutcome outcome) {
  if (outcome == CaseOutcome::passed) return "";
  if (outcome == CaseOutcome::error) return "error";
  return outcome == CaseOutcome::failed ? "failure" : "skipped";
}

void add_test_case(pugi::xml_node suite, const CaseResult& result) {
  const pugi::xml_node node = add_element(suite, "testcase");
  set_attribute(node, "name", result.name);
  set_attribute(node, "classname", result.suite.empty() ? "cases" : result.suite);
  set_attribute(node, "time", fmt::format("{:.6f}", result.seconds));
  if (const std::string element(shortfall_element(result.outcome)); !element.empty()) {
    const pugi::xml_node shortfall = add_element(node, element, join(result.details, "\n"));
    set_attribute(shortfall, "message", result.details.empty() ? name_of(result.outcome) : result.details.front());
  }
  if (const std::string output = case_output(result); !output.empty()) add_element(node, "system-out", output);
}

}  // namespace

std::string to_junit(const ProjectReport& report) {
  pugi::xml_document document;
  const pugi::xml_node suite = add_element(add_element(document.root(), "testsuites"), "testsuite");
  set_attribute(suite, "name", "warrant");
  set_attribute(suite, "tests", std::to_string(report.cases.size()));
  for (const auto& [total, element] : {std::pair{"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}}) {
    const auto count = std::ranges::count(report.cases, element,
                                          [](const CaseResult& result) { return shortfall_element(result.outcome); });
    set_attribute(suite, total, std::to_string(count));
  }
  for (const CaseResult& result : report.cases) add_test_case(suite, result);
  std::ostringstream text;
  text.exceptions(std::ios::badbit);
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace warrant
