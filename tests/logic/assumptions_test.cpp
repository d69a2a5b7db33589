#include <warrant/logic/assumptions.hpp>
#include <warrant/logic/selection.hpp>
#include <warrant/support/text.hpp>

#include "logic/reading.hpp"

namespace warrant::test {
namespace {

/// Each requirement that is under assumptions, as "R: A B".
std::string assumptions_in(const std::vector<Document>& documents) {
  const auto parsed = read_all(documents);
  const Assumptions assumptions(parsed.value());
  std::vector<std::string> parts;
  for (const Requirement& requirement : parsed->requirements) {
    std::string ids;
    for (const std::size_t index : assumptions.on(requirement)) ids += " " + parsed->requirements[index].id;
    if (!ids.empty()) parts.push_back(requirement.id + ":" + ids);
  }
  return join(parts, "; ");
}

}  // namespace

TEST(Assumptions, BearOnTheirComponentOrElseOnAll) {
  const Document both = fretish_file("P: pump shall satisfy p\nF: fan shall satisfy f");
  const std::pair<const char*, const char*> rows[] = {
      {"A [assumption]: pump shall satisfy a", "P: A"},
      {"A [assumption]: the environment shall satisfy a", "P: A; F: A"},
      {"A [assumption]: x > 0, we hope", "P: A; F: A"},
      {"A [assumption]: the weather shall satisfy a\nB [assumption]: fan shall satisfy b", "P: A; F: A B"},
      {"A [assumption]: \"It never rains.\"", ""},
      {"A [assumption]: pump shall with probability > 0.9 satisfy a", ""},
  };
  for (const auto& [text, expected] : rows) EXPECT_EQ(assumptions_in({both, fretish_file(text)}), expected) << text;
  EXPECT_EQ(assumptions_in({both, mtl_file("A [assumption]: a\nM: m")}), "P: A; F: A; M: A");
  EXPECT_EQ(assumptions_in({both, mtl_file("component fan\nA [assumption]: a")}), "F: A");
}

TEST(Assumptions, KeepTheirMistakesWhenWhatRestsOnThemIsChosen) {
  const Document file = fretish_file("P: pump shall satisfy p\nA [assumption]: the weather shall satisfy dry &");
  EXPECT_EQ(narrow(read_all({file}), {.ids = {"P"}}).diagnostics().size(), 1U);
}

TEST(Assumptions, StayInTheirProject) {
  const Document exported = export_file(R"([
    {"reqid": "R", "project": "one", "fulltext": "pump shall satisfy p"},
    {"reqid": "S", "project": "two", "fulltext": "pump shall satisfy p"},
    {"reqid": "assumption", "project": "two", "fulltext": "weather shall satisfy dry"}])");
  EXPECT_EQ(assumptions_in({exported}), "S: assumption");
}

TEST(Assumptions, OfASupplementJoinTheExportInAnyOrderOfFiles) {
  const Document exported = export_file(R"([
    {"reqid": "P", "project": "rig", "fulltext": "pump shall satisfy p"},
    {"reqid": "F", "project": "rig", "fulltext": "fan shall satisfy f"}])");
  const Document supplement = fretish_file("A [assumption]: pump shall satisfy a\nQ: pump shall satisfy q");
  EXPECT_EQ(assumptions_in({exported, supplement}), "P: A; Q: A");
  EXPECT_EQ(assumptions_in({supplement, exported}), "Q: A; P: A");
}

}  // namespace warrant::test
