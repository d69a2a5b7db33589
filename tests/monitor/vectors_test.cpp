#include <sstream>

#include <warrant/support/files.hpp>

#include "monitor/by_definition.hpp"

namespace warrant::test {
namespace {

Trace trace_of_vector(const Json& vector) {
  Trace trace;
  for (const Json& signal : vector.at("signals").members()) {
    Trace::Column& column = trace.columns.emplace_back(signal.key());
    for (const Json& value : signal.elements()) column.values.push_back(value.number());
  }
  return trace;
}

/// A pending `eventually` or `finally` is false on a prefix, but can still be made good.
bool can_be_made_good(const Pattern& pattern) {
  const bool is_only =
      pattern.scope == Scope::only_in || pattern.scope == Scope::only_after || pattern.scope == Scope::only_before;
  if (pattern.timing == Timing::finally) return true;
  if (is_only) return pattern.timing == Timing::always || pattern.timing == Timing::never;
  return pattern.timing == Timing::eventually || pattern.timing == Timing::none;
}

/// Calls `judge(specification, trace)` for each of FRET's vectors, and compares the answer unless there is none.
template <class Judge>
std::size_t compare_with_vectors(Judge judge) {
  std::istringstream lines(read_file(conformance_dir() / "fret/verdicts.jsonl").value());
  std::size_t compared = 0;
  for (std::string line; std::getline(lines, line) && !::testing::Test::HasFailure();) {
    const Json sentence = parse_json(Source("verdicts.jsonl", line)).value();
    const Specification specification = parse_requirement(sentence.at("text").string()).value();
    for (const Json& vector : sentence.at("traces").elements()) {
      const std::optional<Answer> answer = judge(specification, trace_of_vector(vector));
      if (!answer) continue;
      ++compared;
      const std::string context = sentence.at("text").string() + "\n" + std::string(vector.raw_text());
      EXPECT_EQ(answer->verdict != Verdict::failed, vector.at("holds").boolean()) << context;
      const Json& step = vector.at("first_false_step");
      if (step.is(Json::Kind::null) || can_be_made_good(std::get<Pattern>(specification.requirements[0].meaning)))
        continue;
      EXPECT_EQ(answer->step, step.whole_number()) << context;
    }
  }
  return compared;
}

}  // namespace

TEST(FretVectors, AgreeWithTheCheckOfAWholeTrace) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  EXPECT_EQ(
      compare_with_vectors([](const auto& specification, const auto& trace) { return by_check(specification, trace); }),
      12204U);
}

TEST(FretVectors, AgreeWithTheStepByStepMonitor) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  EXPECT_EQ(
      compare_with_vectors([](const auto& specification, const auto& trace) { return by_steps(specification, trace); }),
      12204U);
}

TEST(FretVectors, AgreeWithTheDefinitionThatOtherTestsRelyOn) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  EXPECT_EQ(compare_with_vectors(by_definition), 12204U);
}

TEST(FretVectors, AgreeWithTheObserverUnlessItLooksAheadWithoutBound) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  EXPECT_GT(compare_with_vectors(
                [](const auto& specification, const auto& trace) { return by_observer(specification, trace); }),
            11800U);
}

}  // namespace warrant::test
