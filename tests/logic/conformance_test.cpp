#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include <warrant/support/files.hpp>

#include "reading.hpp"

namespace warrant::test {
namespace {

template <class Visit>
std::size_t for_each_json_line(const char* name, Visit&& visit) {
  std::istringstream lines(read_text_file(conformance_dir() / "fret" / name).flawless());
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line); ++count) visit(parse_json(Source(name, line)).value());
  return count;
}

std::filesystem::path case_study_path(const char* name) { return conformance_dir() / "fret/case-studies" / name; }

std::vector<std::string> ids_with_mistakes(const Specification& specification) {
  std::vector<std::string> ids;
  for (const Requirement& requirement : specification.requirements) {
    if (!requirement.is_formal()) ids.push_back(requirement.id);
  }
  return ids;
}

}  // namespace

TEST(FretConformance, EverySentenceOfTheVectorsHasItsKey) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const std::size_t count = for_each_json_line("verdicts.jsonl", [](const Json& vector) {
    const auto parsed = parse_requirement(vector.at("text").string());
    ASSERT_TRUE(parsed.ok()) << to_string(parsed.diagnostics());
    const auto& pattern = std::get<Pattern>(parsed->requirements[0].meaning);
    EXPECT_EQ(fmt::format("{},{},{}", key_of(pattern.scope), key_of(pattern.condition), key_of(pattern.timing)),
              vector.at("key").string());
  });
  EXPECT_EQ(count, 814U);
}

TEST(FretConformance, RefusesWhatFretDoesUnlessOnlyItsBackEndsObject) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const std::size_t count = for_each_json_line("rejected.jsonl", [](const Json& row) {
    const auto parsed = parse_requirement(row.at("text").string());
    EXPECT_EQ(parsed.ok(), row.at("why").string().starts_with("FRET-specific")) << row.raw_text();
    for (const Diagnostic& diagnostic : parsed.diagnostics()) {
      EXPECT_TRUE(diagnostic.where.column > 0 && !diagnostic.hint.empty()) << to_string(diagnostic);
    }
  });
  EXPECT_EQ(count, 48U);
}

TEST(FretConformance, FourCaseStudiesAreFormalThroughout) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  for (const auto& [name, count] : {std::pair{"fsm_reqts_and_vars.json", 13U},
                                    {"LM_reqts_and_vars.json", 12U},
                                    {"LPC_mini_reqts_and_vars.json", 19U},
                                    {"LPC_full_reqts_and_vars.json", 57U}}) {
    const auto parsed = load_specification(std::vector{case_study_path(name)});
    EXPECT_THAT(parsed.diagnostics(), testing::IsEmpty());
    EXPECT_EQ(std::ranges::count_if(parsed->requirements, &Requirement::is_formal), count);
  }
}

TEST(FretConformance, TheChallengeProblemsNeedASupplementAndTwoCorrections) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  std::vector paths{case_study_path("LM_requirements.json")};
  const auto alone = load_specification(paths);
  EXPECT_EQ(alone->requirements.size(), 97U);
  EXPECT_THAT(ids_with_mistakes(alone.value()),
              testing::UnorderedElementsAre("EUL-004", "EUL-008", "NLG-001", "NLG-002&3", "NLG-004", "NLG-005a",
                                            "NLG-005b", "NLG-006", "NLG-007"));
  paths.push_back(source_dir() / "tests/logic/nonlinear_guidance.fretish");
  const auto supplemented = load_specification(paths);
  EXPECT_THAT(ids_with_mistakes(supplemented.value()), testing::ElementsAre("EUL-004", "EUL-008"));
  ASSERT_EQ(supplemented.diagnostics().size(), 2U);
  EXPECT_EQ(supplemented.diagnostics()[0].message, "in EUL-004, 'det_3x3' takes 9 arguments, but is given 8");
  EXPECT_THAT(supplemented.diagnostics()[1].message,
              testing::EndsWith("is a real number, but a Boolean is needed here"));
}

/// FRET brackets its formulas fully, so those of the plain invariants also show how it groups each sentence.
TEST(FretConformance, TheFormulasThatFretPrintedReadBackAsMtl) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  std::size_t invariants = 0;
  for (const char* name :
       {"fsm_reqts_and_vars.json", "LM_reqts_and_vars.json", "LPC_full_reqts_and_vars.json", "LM_requirements.json"}) {
    const Json root = parse_json(read_document(case_study_path(name))->source).value();
    for (const Json& record : root.at("requirements").elements()) {
      SCOPED_TRACE(record.at("reqid").string());
      const auto sentence = parse_requirement(record.at("fulltext").string());
      const bool has_markup = record.at("semantics").at("ptExpanded").string().find("<b>") != std::string::npos;
      if (!sentence.ok() || has_markup) continue;
      const auto past = parse_requirement(record.at("semantics").at("ptExpanded").string(), Notation::mtl);
      const auto future = parse_requirement(record.at("semantics").at("ftExpanded").string(), Notation::mtl);
      ASSERT_TRUE(past.ok() && future.ok()) << to_string(past.diagnostics()) << to_string(future.diagnostics());
      const auto& pattern = std::get<Pattern>(sentence->requirements[0].meaning);
      const bool is_invariant = pattern.timing == Timing::always && !pattern.mode && !pattern.trigger;
      if (!is_invariant || shape_of(sentence).find("(previous") != std::string::npos) continue;
      if (shape_of(past).starts_with("(and")) continue;  // FRET has distributed H over a conjunction.
      EXPECT_EQ(shape_of(past), "(historically " + shape_of(sentence) + ")");
      ++invariants;
    }
  }
  EXPECT_GT(invariants, 60U);
}

}  // namespace warrant::test
