#include <cmath>
#include <map>
#include <random>

#include <fmt/core.h>

#include "monitor/by_definition.hpp"

namespace warrant::test {
namespace {

struct Shape {
  int cases;
  int most_steps;
  int greatest_bound;
  bool is_mtl = false;
  bool looks_ahead = false;
  bool is_timed = false;
};

class Generator {
 public:
  explicit Generator(Shape shape) : shape_(shape) {}

  int draw(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }

  /// Small and large values are about as common.
  int magnitude(int most) { return draw(0, 3) == 0 ? draw(0, most) : draw(0, draw(0, draw(0, most))); }

  std::pair<std::string, Specification> requirement() {
    if (!shape_.is_mtl) {
      const std::string text = sentence();
      return {text, parse_requirement(text).value()};
    }
    const std::string text = formula(draw(1, 3));
    Specification specification = parse_requirement(text, Notation::mtl).value();
    const int anchor = draw(0, 2);
    std::get<Formula>(specification.requirements[0].meaning).anchor = static_cast<Formula::Anchor>(anchor);
    return {fmt::format("{} (anchor {})", text, anchor), std::move(specification)};
  }

  /// Runs of true and of false, whose typical lengths differ from signal to signal.
  Trace trace() {
    const auto steps = static_cast<std::size_t>(draw(1, shape_.most_steps));
    Trace trace{{{"a"}, {"b"}, {"c"}, {"x"}}};
    for (Trace::Column& column : trace.columns) {
      const int longest[] = {1 + magnitude(draw(0, 1) == 0 ? 4 : shape_.most_steps),
                             1 + magnitude(2 * shape_.greatest_bound)};
      const int long_value = draw(0, 1);
      for (int value = draw(0, 1); column.values.size() < steps; value = 1 - value) {
        const auto length = static_cast<std::size_t>(draw(1, longest[value == long_value ? 0 : 1]));
        column.values.resize(std::min(steps, column.values.size() + length), value);
      }
    }
    if (!shape_.is_timed) return trace;
    Trace::Column& time = trace.columns.emplace_back("time");
    for (int quarters = draw(-9, 9); time.values.size() < steps; quarters += draw(1, 7))
      time.values.push_back(quarters / 4.0);
    return trace;
  }

 private:
  std::string one_of(std::initializer_list<const char*> texts) {
    return texts.begin()[draw(0, static_cast<int>(texts.size()) - 1)];
  }

  [[nodiscard]] std::string amount(int value) const {
    return fmt::format("{}{}", value, shape_.is_timed ? " seconds" : "");
  }

  std::string bounds() {
    const int upper = magnitude(shape_.greatest_bound);
    const int lower = draw(0, 1) * draw(0, upper);
    return amount(lower) + ", " + amount(upper);
  }

  std::string atom() { return one_of({"a", "b", "c", "(!a)", "(!b)", "(x > 0.5)", "(x != preReal(0.0, x))"}); }

  std::string connected(const std::string& left, const std::string& right) {
    return fmt::format("({} {} {})", left, one_of({"&", "|", "->", "->", "xor"}), right);
  }

  std::string expression(int depth) {
    if (depth == 0) return atom();
    const bool is_ahead = shape_.looks_ahead && draw(0, 2) != 0;
    const std::string first = expression(depth - 1);
    switch (draw(0, 5)) {
      case 0: return fmt::format("{}({}, {})", is_ahead ? "persists" : "persisted", bounds(), first);
      case 1: return fmt::format("{}({}, {})", is_ahead ? "occurs" : "occurred", bounds(), first);
      case 2: return fmt::format("{}({}, {})", is_ahead ? "nextOcc" : "prevOcc", first, atom());
      case 3: return fmt::format("preBool({}, {})", one_of({"true", "false", "b"}), atom());
      default: return connected(first, expression(depth - 1));
    }
  }

  std::string sentence() {
    std::string text =
        one_of({"", "", "while", "except while", "after", "before", "only while", "only after", "only before"});
    if (!text.empty()) text += fmt::format(" ({}), ", expression(draw(0, 3) / 3));
    if (draw(0, 2) != 0) text += fmt::format("{} ({}), ", one_of({"upon", "whenever"}), expression(draw(0, 2) / 2));
    const std::string timing = one_of({"immediately", "at the next timepoint", "always", "never", "eventually",
                                       "finally", "within", "within", "for", "after", "until", "before"});
    text += "the unit shall " + timing;
    if (timing == "within" || timing == "for" || timing == "after") {
      text += fmt::format(" {} {}", magnitude(shape_.greatest_bound), shape_.is_timed ? "seconds" : "ticks");
    }
    if (timing == "until" || timing == "before") text += fmt::format(" ({})", expression(draw(0, 3) / 3));
    return text + " satisfy " + expression(draw(0, 2));
  }

  std::string formula(int depth) {
    if (depth == 0) return atom();
    const bool is_ahead = shape_.looks_ahead && draw(0, 2) != 0;
    const std::string first = formula(depth - 1);
    const std::string forms[] = {"", "[" + bounds() + "]", "[" + bounds() + "]",
                                 "[" + amount(magnitude(shape_.greatest_bound)) + ", inf]"};
    const std::string& interval = forms[draw(0, 3)];
    switch (draw(0, 6)) {
      case 0: return fmt::format("({}{} {})", is_ahead ? "F" : "O", interval, first);
      case 1: return fmt::format("({}{} {})", is_ahead ? "G" : "H", interval, first);
      case 2: return fmt::format("({} {}{} {})", first, is_ahead ? "U" : "S", interval, formula(depth - 1));
      case 3: return fmt::format("({} {})", is_ahead ? "X" : one_of({"Y", "Z"}), first);
      default: return connected(first, formula(depth - 1));
    }
  }

  Shape shape_;
  std::mt19937 random_{2027};
};

std::string written(const Trace& trace) {
  std::string text;
  for (const Trace::Column& column : trace.columns) {
    text += " " + column.name + "=";
    for (std::size_t t = 0; t < std::min<std::size_t>(trace.steps(), 40); ++t)
      text += format_number(column.values[t]) + ",";
  }
  return fmt::format("{} steps:{}", trace.steps(), text);
}

Trace cut_to(Trace trace, std::size_t steps) {
  for (Trace::Column& column : trace.columns) column.values.resize(steps);
  return trace;
}

/// The answer of check(), after seeing that the other monitors give the same.
Answer agreed_answer(const Specification& specification, const Trace& trace, Generator& generator, const Shape& shape) {
  const Answer answer = by_check(specification, trace);
  const int longest_chunk = std::max(3, shape.most_steps / 10);
  EXPECT_EQ(by_chunks(specification, trace, static_cast<std::size_t>(generator.draw(1, longest_chunk))), answer);
  const std::optional<Answer> stepped = by_steps(specification, trace);
  EXPECT_TRUE(stepped || shape.is_timed || shape.looks_ahead);
  EXPECT_EQ(stepped.value_or(answer), answer);
  if (!shape.looks_ahead || shape.greatest_bound < 20) {
    EXPECT_EQ(by_observer(specification, trace).value_or(answer), answer);
  }
  return answer;
}

void expect_the_definition(const Shape& shape) {
  Generator generator(shape);
  std::map<Verdict, int> counts;
  for (int i = 0; i < shape.cases && !::testing::Test::HasFailure(); ++i) {
    const auto [text, specification] = generator.requirement();
    const Trace trace = generator.trace();
    SCOPED_TRACE(text + "\n" + written(trace));
    const Answer answer = agreed_answer(specification, trace, generator, shape);
    const Answer expected = by_definition(specification, trace);
    ++counts[answer.verdict];
    EXPECT_EQ(answer.verdict, expected.verdict);
    if (answer.verdict != Verdict::failed || answer == expected) continue;
    // A failure that is certain at some step cannot depend on later ones.
    EXPECT_TRUE(looks_ahead(specification) || shape.is_mtl) << answer << " for " << expected;
    EXPECT_EQ(by_definition(specification, cut_to(trace, *answer.step + 1)).verdict, Verdict::failed);
    const bool is_at_every_step = shape.is_mtl && text.ends_with("(anchor 0)");
    if (is_at_every_step && !shape.looks_ahead) {
      EXPECT_EQ(answer, expected);
    }
  }
  for (const Verdict verdict : {Verdict::failed, Verdict::passed}) EXPECT_GE(counts[verdict], shape.cases / 10);
}

/// Whatever the missing samples really were, `passed` and `failed` must be right.
void expect_caution_with_missing_samples(const Shape& shape) {
  Generator generator(shape);
  int decided = 0;
  for (int i = 0; i < shape.cases && !::testing::Test::HasFailure(); ++i) {
    const auto [text, specification] = generator.requirement();
    Trace trace = generator.trace();
    std::vector<double*> gaps(3);
    for (double*& gap : gaps) {
      std::vector<double>& values = trace.columns[static_cast<std::size_t>(generator.draw(0, 3))].values;
      gap = &values[static_cast<std::size_t>(generator.draw(0, static_cast<int>(values.size()) - 1))];
      *gap = NAN;
    }
    SCOPED_TRACE(text + "\n" + written(trace));
    const Verdict verdict = agreed_answer(specification, trace, generator, shape).verdict;
    if (verdict == Verdict::untested) continue;
    ++decided;
    for (unsigned filling = 0; filling < 1U << gaps.size(); ++filling) {
      for (std::size_t k = 0; k < gaps.size(); ++k) *gaps[k] = (filling >> k) & 1U;
      EXPECT_EQ(by_definition(specification, trace).verdict, verdict) << written(trace);
    }
  }
  EXPECT_GT(decided, shape.cases / 3);
}

}  // namespace

TEST(Properties, SentencesOnShortTraces) { expect_the_definition({3000, 12, 4}); }
TEST(Properties, SentencesAcrossWords) { expect_the_definition({500, 700, 150}); }
TEST(Properties, SentencesWithLongBounds) { expect_the_definition({14, 25'000, 10'000}); }
TEST(Properties, SentencesOnIrregularTime) {
  expect_the_definition({.cases = 1200, .most_steps = 150, .greatest_bound = 12, .is_timed = true});
}

TEST(Properties, LookAheadOnShortTraces) {
  expect_the_definition({.cases = 2000, .most_steps = 14, .greatest_bound = 4, .looks_ahead = true});
}
TEST(Properties, LookAheadAcrossWords) {
  expect_the_definition({.cases = 120, .most_steps = 5000, .greatest_bound = 150, .looks_ahead = true});
}
TEST(Properties, LookAheadWithLongBounds) {
  expect_the_definition({.cases = 14, .most_steps = 25'000, .greatest_bound = 10'000, .looks_ahead = true});
}

TEST(Properties, PastFormulasOnShortTraces) { expect_the_definition({3000, 12, 4, true}); }
TEST(Properties, PastFormulasAcrossWords) { expect_the_definition({500, 700, 150, true}); }
TEST(Properties, PastFormulasWithLongBounds) { expect_the_definition({14, 25'000, 10'000, true}); }
TEST(Properties, FutureFormulasOnShortTraces) { expect_the_definition({2000, 14, 4, true, true}); }
TEST(Properties, FutureFormulasThatStayUndecided) { expect_the_definition({90, 5000, 30, true, true}); }
TEST(Properties, FutureFormulasWithLongBounds) { expect_the_definition({14, 25'000, 10'000, true, true}); }
TEST(Properties, FormulasOnIrregularTime) { expect_the_definition({1500, 40, 6, true, true, true}); }
TEST(Properties, FormulasOnLongIrregularTime) { expect_the_definition({120, 5000, 100, true, true, true}); }

TEST(Properties, MissingSamplesInSentences) { expect_caution_with_missing_samples({1500, 12, 4, false, true}); }
TEST(Properties, MissingSamplesInFormulas) { expect_caution_with_missing_samples({1500, 12, 4, true, true}); }

}  // namespace warrant::test
