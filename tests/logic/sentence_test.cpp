#include <algorithm>
#include <random>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "reading.hpp"

namespace warrant::test {
namespace {

struct Spelling {
  std::string_view text, key;
};

const Pattern& pattern_in(const Result<Specification>& parsed) {
  return std::get<Pattern>(parsed->requirements.front().meaning);
}

// clang-format off
constexpr Spelling scope_spellings[] = {
    {"", "null"}, {"in m", "in"}, {"During m mode,", "in"}, {"when in mode m", "in"}, {"if in m", "in"},
    {"while m & n", "in"}, {"while readonly", "in"}, {"in thereafter mode", "in"}, {"when not in m", "notin"},
    {"if not in m mode", "notin"}, {"unless in m", "notin"}, {"except in m", "notin"}, {"except during m", "notin"},
    {"except when in m", "notin"}, {"except if in m", "notin"}, {"except while if m then n", "notin"},
    {"after m", "after"}, {"after m mode", "after"}, {"after x > 1,", "after"}, {"before mode m", "before"},
    {"before (m | n)", "before"}, {"only in m", "onlyIn"}, {"only during m", "onlyIn"}, {"only when in m", "onlyIn"},
    {"ONLY IF IN m", "onlyIn"}, {"only while !m", "onlyIn"}, {"only after m", "onlyAfter"},
    {"only before \"m 1\" mode", "onlyBefore"}};
constexpr Spelling condition_spellings[] = {
    {"", "null"}, {"when c", "regular"}, {"and upon c,", "regular"}, {"if c is TRUE", "regular"},
    {"where c whenever d", "regular"}, {"whenever d, or unless c", "regular"}, {"whenever c or whenever d", "holding"}};
constexpr Spelling timing_spellings[] = {
    {"", "null"}, {"eventually", "eventually"}, {"immediately", "immediately"}, {", initially,", "immediately"},
    {"at the first timepoint", "immediately"}, {"at the same timepoint", "immediately"},
    {"At The Next Timepoint", "next"}, {"finally", "finally"}, {"at the last timepoint", "finally"},
    {"always", "always"}, {"with probability > 0.5, never", "never"}, {"within 3 ticks", "within"},
    {"for 1 SEC", "for"}, {"after 2hours", "after"}, {"until if s then t", "until"},
    {"before at the next occurrence of s, t,", "before"}};
// clang-format on

}  // namespace

TEST(Sentence, EverySpellingOfEveryFieldGivesItsKey) {
  for (const Spelling& scope : scope_spellings) {
    for (const Spelling& condition : condition_spellings) {
      for (const Spelling& timing : timing_spellings) {
        const char* const subject = timing.text.size() % 2 == 0 ? "the pump shall" : "shall pump";
        const std::string text =
            fmt::format("{} {} {} {} satisfy r.", scope.text, condition.text, subject, timing.text);
        const auto parsed = parse_requirement(text);
        ASSERT_TRUE(parsed.ok()) << to_string(parsed.diagnostics());
        const Pattern& pattern = pattern_in(parsed);
        ASSERT_EQ(key_of(pattern.scope), scope.key) << text;
        ASSERT_EQ(key_of(pattern.condition), condition.key) << text;
        ASSERT_EQ(key_of(pattern.timing), timing.key) << text;
        ASSERT_EQ(parsed->requirements[0].component, "pump") << text;
        ASSERT_TRUE(validate(parsed->graph, pattern).ok()) << text;
      }
    }
  }
}

TEST(Sentence, ClausesFoldFromTheLeft) {
  constexpr Spelling rows[] = {
      {"when a, or if b and unless c", "(and (or a b) (not c))"},
      {"when a when b or when c", "(or (and a b) c)"},
      {"unless a | b", "(not (or a b))"},
      {"if a & b is false or if c is true", "(or (not (and a b)) c)"},
      {"unless a is False", "(not (not a))"},
  };
  for (const auto& [condition, trigger] : rows) {
    const auto parsed = parse_requirement(fmt::format("{} the rig shall satisfy r", condition));
    EXPECT_EQ(to_prefix(parsed->graph, pattern_in(parsed).trigger), trigger);
  }
}

TEST(Sentence, KeepsTheWordsOfEachField) {
  const auto parsed =
      parse_requirement("in idle mode unless a  |\n b, or if c is false pump shall until (x>2) satisfy !on.");
  const Wording& words = parsed->requirements[0].words;
  EXPECT_EQ(words.mode, "idle");
  EXPECT_EQ(words.trigger, "!(a | b), or if c is false");
  EXPECT_EQ(words.stop, "(x>2)");
  EXPECT_EQ(words.response, "!on");
}

TEST(Sentence, DurationsKeepTheirUnitAndMayBeNamed) {
  struct Row {
    std::string_view text;
    double amount;
    TimeUnit unit;
  };
  constexpr Row rows[] = {
      {"0 ticks", 0, TimeUnit::ticks},           {"1e2 tick", 100, TimeUnit::ticks},
      {"2.5 seconds", 2.5, TimeUnit::seconds},   {"3 microsecs", 3, TimeUnit::microseconds},
      {"3 Millisec", 3, TimeUnit::milliseconds}, {"1 minute", 1, TimeUnit::minutes},
      {"warmup ticks", 5, TimeUnit::ticks},      {"2 * warmup + 1 hours", 11, TimeUnit::hours},
      {"timeout", 20, TimeUnit::milliseconds},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.text);
    const auto parsed = read_all({fretish_file(fmt::format(
        "A: in idle the pump shall for {} satisfy !flow\nconstant warmup = 5\nconstant timeout = 20 milliseconds",
        row.text))});
    EXPECT_EQ(pattern_in(parsed).duration.amount, row.amount);
    EXPECT_EQ(pattern_in(parsed).duration.unit, row.unit);
    EXPECT_EQ(parsed->requirements[0].words.duration, row.text);
  }
}

TEST(Sentence, KeepsItsProbabilityBound) {
  const auto parsed = parse_requirement("the pump shall, with probability <= 1e-3, eventually satisfy leak");
  EXPECT_EQ(pattern_in(parsed).probability->comparison, Op::less_equal);
  EXPECT_EQ(pattern_in(parsed).probability->value, 0.001);
}

TEST(Sentence, WordProcessorsChangeNothing) {
  for (const char* text : {"\uFEFFthe\u00A0pump shall al\u200Bways\u202Fsatisfy \u200Blev\u00ADel\u2009>= -2.\u200B",
                           "the\u200Bpump\u200Bshall\u200Balways\u200Bsatisfy\u200Blevel >= -2",
                           "the pump shall always satisfy \u201Clevel\u201D \u2265 \u22122\u00A0"}) {
    EXPECT_EQ(shape_of(parse_requirement(text)), "(>= level -2)") << text;
  }
  EXPECT_EQ(first_problem(parse_requirement("the\u00A0pump\u200B shall satisfy a b")), "leftover-text@1:27");
  EXPECT_EQ(first_problem(parse_requirement("pump sh\u200Ball satisfy a b")), "leftover-text@1:23");
}

TEST(Sentence, OnlyAWhollyQuotedTextIsProse) {
  const auto kind = [](const char* text) { return kinds_of(read_all({fretish_file(std::string("A: ") + text)})); };
  EXPECT_EQ(kind(R"("The pump shall be quiet.")"), "A=prose");
  EXPECT_EQ(kind(R"("The lamp shows "ready" at once".)"), "A=prose");
  EXPECT_EQ(kind(R"("fuel pump" shall satisfy "is open")"), "A=formal");
  EXPECT_EQ(kind(R"("fuel pump" must satisfy "is open")"), "A=mistaken");
  EXPECT_EQ(kind("The pump shall be quiet."), "A=mistaken");
  EXPECT_EQ(kind(""), "A=mistaken");
}

TEST(Sentence, NamesTheMistakeAndPointsAtIt) {
  struct Row {
    std::string_view text, problem, hint;
  };
  constexpr Row rows[] = {
      {"", "missing-component@1:1", "such as"},
      {"the fuel pump shall satisfy a", "missing-shall@1:10", "double quotes"},
      {"pump shal satisfy a", "missing-shall@1:6", "did you mean 'shall'"},
      {"pump shall alwys satisfy a", "missing-satisfy@1:12", "did you mean 'always'"},
      {"pump shall not satisfy a", "missing-satisfy@1:12", "never"},
      {"when a in m pump shall satisfy a", "missing-component@1:8", "before the condition"},
      {"when a and b pump shall satisfy a", "missing-component@1:8", "'&'"},
      {"in a & b pump shall satisfy a", "missing-component@1:6", "while"},
      {"only pump shall satisfy a", "missing-scope@1:6", "only in"},
      {"pump shall within 3 satisfy a", "missing-unit@1:19", "ticks"},
      {"pump shall within 3 ms satisfy a", "unknown-unit@1:21", "milliseconds"},
      {"pump shall for n ticks satisfy a", "not-constant@1:16", "constant"},
      {"pump shall for 2.5 ticks satisfy a", "bad-duration@1:16", "seconds"},
      {"pump shall for -2 ticks satisfy a", "bad-duration@1:16", "0 or more"},
      {"pump shall before 3 ticks satisfy a", "misplaced-duration@1:19", "within"},
      {"pump shall with probability > 1 satisfy a", "probability-range@1:29", "0 to 1"},
      {"pump shall satisfy (a & b", "unclosed-bracket@1:20", "')'"},
      {"pump shall satisfy a)", "leftover-text@1:21", "closes nothing"},
      {"pump shall satisfy a && b", "invalid-token@1:22", "single '&'"},
      {"pump shall satisfy x == 1", "invalid-token@1:22", "'='"},
      {"pump shall satisfy x > .5", "invalid-token@1:24", "0.5"},
      {"pump shall satisfy 0 < x < 5", "chained-comparison@1:26", "&"},
      {"pump shall satisfy if a then b else c", "leftover-text@1:32", "ite"},
      {"pump shall satisfy mode = 1", "missing-operand@1:20", "\"mode\""},
      {"pump shall satisfy \"a", "unclosed-quote@1:20", "closing"},
      {"pump shall satisfy a # b", "invalid-token@1:22", "quotes"},
      {"pump shall satisfy x > 1e999", "number-range@1:24", ""},
      {"pump shall satisfy v[0] > 1", "index-range@1:22", "from 1"},
      {"pump shall satisfy dist(x, y) < 5.0", "unknown-function@1:20", "function dist(a, b) ="},
      {"pump shall satisfy prebool(true, a)", "unknown-function@1:20", "preBool"},
  };
  for (const Row& row : rows) {
    SCOPED_TRACE(row.text);
    const auto parsed = parse_requirement(row.text);
    EXPECT_FALSE(parsed.has_value());
    ASSERT_EQ(first_problem(parsed), row.problem);
    EXPECT_THAT(parsed.diagnostics()[0].hint, testing::HasSubstr(std::string(row.hint)));
  }
}

TEST(Sentence, MutatedFilesGiveValidPatternsOrPlacedErrors) {
  const std::string seed =
      "component rig\ninput v, w: real[3]\nconstant n = 2\nfunction f ( a , b ) = a * b\ninternal s = preReal ( 0 , s "
      ") + v [ 1 ]\n"
      "A [parent B]: only after m mode when a is false or if f ( v , w ) > s the rig shall with probability > 0.5 "
      "within n ticks satisfy if persisted ( 1 , n , b ) then at the next occurrence of c , mag ( [ x , -1 ] ) ^ 2 = v "
      "( 2 )\n"
      "B [last]: H [ 0 , 2 s ] ( a S [ 1 , inf ] ! b ) -> X \"q\" V LAST # note\n";
  std::vector<std::string> words;
  for (std::size_t at = 0; at < seed.size();) {
    const std::size_t end = seed.find_first_of(" \n", at) + 1;
    words.push_back(seed.substr(at, end - at));
    at = end;
  }
  std::mt19937 random(7);
  for (int round = 0; round < 2000; ++round) {
    std::vector<std::string> mutant = words;
    for (int change = 0; change <= round % 3; ++change) {
      const std::string& other = words[random() % words.size()];
      mutant[random() % words.size()] = other.substr(0, random() % (other.size() + 2));
    }
    const std::string text = join(mutant, "");
    const auto parsed = read_all({round % 2 == 0 ? fretish_file(text) : mtl_file(text)});
    for (const Diagnostic& diagnostic : parsed.diagnostics()) ASSERT_GT(diagnostic.where.line, 0U) << text;
    for (const Requirement& requirement : parsed->requirements) {
      if (const auto* pattern = std::get_if<Pattern>(&requirement.meaning)) {
        ASSERT_TRUE(validate(parsed->graph, *pattern).ok()) << text;
      } else if (const auto* formula = std::get_if<Formula>(&requirement.meaning)) {
        ASSERT_TRUE(validate(parsed->graph, *formula).ok()) << text;
      }
    }
  }
}

}  // namespace warrant::test
