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

void set_attribute(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = xml_characters(value).c_str();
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
  pugi::xml_node node = suite.append_child("testcase");
  set_attribute(node, "name", result.name);
  set_attribute(node, "classname", result.suite.empty() ? "cases" : result.suite);
  set_attribute(node, "time", fmt::format("{:.6f}", result.seconds));
  if (const std::string element(shortfall_element(result.outcome)); !element.empty()) {
    const pugi::xml_node shortfall = node.append_child(element.c_str());
    set_attribute(shortfall, "message", result.details.empty() ? name_of(result.outcome) : result.details.front());
    shortfall.text() = xml_characters(join(result.details, "\n")).c_str();
  }
  if (const std::string output = case_output(result); !output.empty()) {
    node.append_child("system-out").text() = xml_characters(output).c_str();
  }
}

}  // namespace

std::string to_junit(const ProjectReport& report) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  set_attribute(suite, "name", "warrant");
  suite.append_attribute("tests") = report.cases.size();
  for (const auto& [total, element] : {std::pair{"failures", "failure"}, {"errors", "error"}, {"skipped", "skipped"}}) {
    suite.append_attribute(total) = std::ranges::count(
        report.cases, element, [](const CaseResult& result) { return shortfall_element(result.outcome); });
  }
  for (const CaseResult& result : report.cases) add_test_case(suite, result);
  std::ostringstream text;
  document.save(text, "  ");
  return std::move(text).str();
}

}  // namespace warrant
