#include <warrant/logic/sentence.hpp>
#include <warrant/trade/limit.hpp>

#include "common/environment.hpp"

namespace warrant::test {
namespace {

/// The limit in words, or the code of the error.
std::string spoken(const Result<GateLimit>& limit) {
  return limit.ok() ? to_string(limit.value()) : limit.diagnostics().front().code;
}

std::string from_prose(const std::string& text, const ProseOptions& options = {"kg"}) {
  return spoken(limit_from_prose({text, {"reqs.csv", 1, 1}}, options));
}

std::string from_formal(const std::string& text) {
  const Specification parsed = parse_specification({}, std::array{to_sentence("R", {text})}).value();
  return spoken(limit_from_formal(parsed, parsed.requirements.front(), std::array<std::string, 1>{"mass"}));
}

using Readings = std::vector<std::pair<std::string, std::string>>;

}  // namespace

TEST(ProseLimit, TakesTheDirectionAndTheStrictnessFromTheWords) {
  const Readings rows{
      {"shall be at most 5 kg", "at most 5"},
      {"shall not exceed 5 kg", "at most 5"},
      {"SHALL NOT EXCEED 5 kg", "at most 5"},
      {"must never weigh more than 5 kg", "at most 5"},
      {"shall not have a mass of more than 5 kg", "at most 5"},
      {"shall have a mass not exceeding 5 kg", "at most 5"},
      {"shall have a mass not to exceed 5 kg", "at most 5"},
      {"shall weigh no more than five kg in total", "at most 5"},
      {"shall weigh 5 kg or less", "at most 5"},
      {"shall be less than or equal to 5 kg", "at most 5"},
      {"shall be ≤ 5kg", "at most 5"},
      {"shall be limited to 5 kg", "at most 5"},
      {"shall be less than 5 kg", "less than 5"},
      {"shall always stay below 5 kg", "less than 5"},
      {"shall exceed 5 kg", "more than 5"},
      {"shall be no less than 5 kg", "at least 5"},
      {"shall not fall below 5 kg", "at least 5"},
      {"shall carry a minimum of 5 kg of water", "at least 5"},
      {"shall be at least -5 kg", "at least -5"},
      {"shall be at least –5 kg", "at least -5"},
      {"shall **not** exceed 5 kg", "at most 5"},
      {"shall be no heavier than 5 kg", "at most 5"},
      {"shall weigh 5 kg max", "at most 5"},
      {"shall have a dry mass less than 5 kg", "less than 5"},
      {"shall carry more than 5 kg", "more than 5"},
      {"shall be able to lift a payload of at least 5 kg", "at least 5"},
      {"shall be capable of storing a load of at least 5 kg", "at least 5"},
      {"shall be rated for at least 5 kg", "at least 5"},
      {"is less than 5 kg", "less than 5"},
      {"shall be equal to 5 kg", "exactly 5"},
      {"shall be exactly 5 kg", "exactly 5"},
      {"shall be between 2 and 5 kg", "at least 2 and at most 5"},
      {"shall be between 500 g and 5 kg, inclusive", "at least 0.5 and at most 5"},
      {"shall be more than 2 kg but at most 5 kg", "more than 2 and at most 5"},
  };
  for (const auto& [text, reading] : rows) EXPECT_EQ(from_prose("The load " + text + "."), reading) << text;
  EXPECT_EQ(from_prose("Mass: at most 5 kg"), "at most 5");
  EXPECT_EQ(from_prose("mass <= 5 kg"), "at most 5");
  EXPECT_EQ(from_prose("It shall have a range of at least 5 km.", {"m"}), "at least 5000");
  EXPECT_EQ(from_prose("It shall run for at least 2 hrs.", {"min"}), "at least 120");
}

TEST(ProseLimit, RefusesWhatItCannotAccountFor) {
  const Readings rows{
      {"It shall be light.", "no-limit"},
      {"It shall weigh 5 kg.", "no-direction"},
      {"It shall carry up to 5 kg.", "no-direction"},
      {"It shall sound an alarm above 5 kg.", "no-direction"},
      {"It shall be stopped above 5 kg.", "no-direction"},
      {"It shall operate between 1 and 5 kg.", "no-direction"},
      {"It shall trip at a load of at least 5 kg.", "no-direction"},
      {"It shall drop loads at a mass of no less than 5 kg.", "no-direction"},
      {"It shall have an alarm for loads of more than 5 kg.", "no-direction"},
      {"It shall have an alarm below 5 kg.", "no-direction"},
      {"It shall initially weigh at most 5 kg.", "no-direction"},
      {"It shall float weighing at most 5 kg.", "no-direction"},
      {"It shall weigh negative 5 kg maximum.", "no-direction"},
      {"Stop the hoist for load > 5 kg", "no-direction"},
      {"mass -> 5 kg", "no-direction"},
      {"It shall refuse loads of at least 5 kg.", "negation"},
      {"It shouldn’t weigh at least 5 kg.", "negation"},
      {"It can’t be > 5 kg.", "negation"},
      {"It shall “not” weigh at least 5 kg.", "negation"},
      {"It shall not be equal to 5 kg.", "negation"},
      {"It shall be blue & weigh at most 5 kg.", "qualified-limit"},
      {"It shall be blue—and weigh at most 5 kg.", "qualified-limit"},
      {"All parts shall weigh at least 5 kg.", "qualified-limit"},
      {"It shall weigh a hundred five kg minimum.", "qualified-limit"},
      {"Its range shall be between 1 and 5 kg.", "qualified-limit"},
      {"It shall work from 1 to 5 kg.", "several-numbers"},
      {"It shall weigh at most 5 kg or 6 kg.", "several-numbers"},
      {"It shall weigh at most 5 kg ± 1 kg.", "several-numbers"},
      {"It shall weigh at most 5-6 kg.", "wrong-unit"},
      {"Stage 2 shall weigh at most 5 kg.", "several-numbers"},
      {"It shall avoid weighing more than 5 kg.", "negation"},
      {"No part shall exceed 5 kg.", "negation"},
      {"It shall not weigh at least 5 kg.", "negation"},
      {"It shall not be between 1 and 5 kg.", "negation"},
      {"It shall not weigh no more than 5 kg.", "negation"},
      {"It need not weigh more than 5 kg.", "negation"},
      {"It shall weigh at most 5 kg without fuel.", "negation"},
      {"It may exceed 5 kg.", "qualified-limit"},
      {"It shall weigh at most 5 kg unless it is wet.", "qualified-limit"},
      {"It shall weigh at most 5 kg and be blue.", "qualified-limit"},
      {"It shall weigh at most 5 kg. It shall be blue.", "qualified-limit"},
      {"It shall be blue. It shall weigh at most 5 kg.", "qualified-limit"},
      {"It shall be blue and weigh at most 5 kg.", "qualified-limit"},
      {"It shall weigh at most 5 kg per axle.", "qualified-limit"},
      {"It shall weigh at least 5 kg less than before.", "qualified-limit"},
      {"It shall cut the mass by at least 5 kg.", "qualified-limit"},
      {"Each part shall weigh at least 5 kg.", "qualified-limit"},
      {"At launch it shall weigh at most 5 kg.", "qualified-limit"},
      {"When dry, it shall weigh at most 5 kg.", "qualified-limit"},
      {"It shall weigh at most 5 kg (TBC).", "qualified-limit"},
      {"It shall be between 5 and 1 kg.", "empty-limit"},
      {std::string(max_limit_prose_bytes + 1, 'a'), "too-long"},
  };
  for (const auto& [text, code] : rows) EXPECT_EQ(from_prose(text), code) << text;
  EXPECT_EQ(first_problem(limit_from_prose({"It shall be at most 5 kg if dry.", {"r", 3, 1}}, {"kg"})),
            "qualified-limit@3:26");
}

TEST(ProseLimit, APhraseCanBeAccountedForButNeverTurnsTheLimitRound) {
  const auto with = [](const std::string& text, const std::string& phrase) {
    return from_prose(text, {"kg", {}, {phrase}});
  };
  EXPECT_EQ(with("It shall weigh at most 5 kg, without fuel.", "Without fuel"), "at most 5");
  EXPECT_EQ(with("At 20 °C, it shall weigh less than 5 kg.", "at 20 °C"), "less than 5");
  EXPECT_EQ(with("It shall weigh at most 5 kg, without oil.", "without fuel"), "negation");
  EXPECT_EQ(with("No part shall exceed 5 kg.", "no part"), "negation");
  EXPECT_EQ(with("It shall not weigh more than 5 kg.", "not weigh"), "at most 5");
  EXPECT_EQ(with("It shall weigh no more than 5 kg.", "weigh no"), "negation");
  EXPECT_EQ(with("It shall weigh at most 5 kg and shall fly.", "and shall fly"), "bad-phrase");
}

TEST(ProseLimit, ReadsNumbersOnlyWhereTheyHaveOneMeaning) {
  const Readings rows{
      {"15,000", "at most 15000"},     {"15 000", "at most 15000"},      {"15\u202F000", "at most 15000"},
      {"15'000", "at most 15000"},     {"1.500.000", "at most 1500000"}, {"1,500.25", "at most 1500.25"},
      {"1.500,25", "at most 1500.25"}, {"0,125", "at most 0.125"},       {"0.125", "at most 0.125"},
      {".5", "at most 0.5"},           {"1.5E3", "at most 1500"},        {"1.1 thousand", "at most 1100"},
      {"15.000", "ambiguous-number"},  {"1,50,000", "bad-number"},       {"1.2.3", "bad-number"},
      {"1e999", "bad-number"},         {"15 00", "several-numbers"},     {"2 billion", "wrong-unit"}};
  for (const auto& [number, reading] : rows)
    EXPECT_EQ(from_prose("It shall be at most " + number + " kg."), reading) << number;
  EXPECT_EQ(from_prose("at most 15.000 kg", {.unit = "kg", .decimal_mark = ','}), "at most 15000");
  EXPECT_EQ(from_prose("at most 15.000 kg", {.unit = "kg", .decimal_mark = '.'}), "at most 15");
  EXPECT_EQ(from_prose("at most 15,000 kg", {.unit = "kg", .has_decimal_commas = true}), "ambiguous-number");
  EXPECT_EQ(from_prose("It shall cost between $2 and $5 million.", {"$"}), "ambiguous-number");
  EXPECT_EQ(from_prose("It shall cost between $500 and $2 thousand.", {"$"}), "at least 500 and at most 2000");
}

TEST(ProseLimit, ConvertsOnlyWhatIsCertain) {
  struct Row {
    std::string amount, unit, reading;
  };
  const Row rows[] = {
      {"15 t", "kg", "at most 15000"},
      {"1.1 kilograms", "g", "at most 1100"},
      {"0.5 MW", "kW", "at most 500"},
      {"500 mW", "W", "at most 0.5"},
      {"400 m³", "m3", "at most 400"},
      {"400 cubic metres", "L", "at most 400000"},
      {"2 cm2", "mm^2", "at most 200"},
      {"36 km/h", "m/s", "at most 10"},
      {"80%", "fraction", "at most 0.8"},
      {"2,000,000 credits", "kCr", "at most 2000"},
      {"$2 million", "$", "at most 2000000"},
      {"3 bowls a minute", "bph", "at most 180"},
      {"1 operator", "operators", "at most 1"},
      {"USD 5,000", "USD", "at most 5000"},
      {"1500 Watts", "kW", "at most 1.5"},
      {"5 mPas", "mPa", "wrong-unit"},
      {"5 lb", "kg", "wrong-unit"},
      {"5 tons", "kg", "wrong-unit"},
      {"5 kWh", "kW", "wrong-unit"},
      {"5 kg/h", "kg", "wrong-unit"},
      {"5", "kg", "wrong-unit"},
      {"5 kg", "", "wrong-unit"},
      {"80%", "", "wrong-unit"},
      {"0.8", "%", "wrong-unit"},
      {"300 K", "°C", "wrong-unit"},
      {"5 loop", "kg", "bad-unit"},
  };
  const std::vector<UnitDefinition> units{{"kCr", 1000, "credits"}, {"bph", 1, "bowls/h"}, {"loop", 2, "loop"}};
  for (const Row& row : rows) {
    EXPECT_EQ(from_prose("It shall be at most " + row.amount + ".", {row.unit, units}), row.reading) << row.amount;
  }
  EXPECT_EQ(from_prose("The number of operators shall be at most 5.", {"operators"}), "at most 5");
}

TEST(FormalLimit, IsReadOnlyFromTextThatSaysNothingElse) {
  const Readings rows{
      {"the plant shall always satisfy mass <= 5", "at most 5"},
      {"the plant shall satisfy 5 > mass", "less than 5"},
      {"the plant shall never satisfy mass > 5 | mass <= -1", "more than -1 and at most 5"},
      {"mass < 2 * 3 & mass <= 6 & !(mass < 1)", "at least 1 and less than 6"},
      {"G (mass = 5)", "exactly 5"},
      {"mass <= 5 & power <= 3", "not-a-limit"},
      {"mass <= 5 | mass >= 9", "not-a-limit"},
      {"mass != 5", "not-a-limit"},
      {"mass <= budget", "not-a-limit"},
      {"2 * mass <= 5", "not-a-limit"},
      {"weight <= 5", "not-a-limit"},
      {"mass <= 5 & ready", "not-a-limit"},
      {"mass < 5 & mass >= 5", "not-a-limit"},
      {"the plant shall never satisfy mass > 5 & mass < 9", "not-a-limit"},
      {"in flight the plant shall always satisfy mass <= 5", "not-a-limit"},
      {"when armed the plant shall always satisfy mass <= 5", "not-a-limit"},
      {"the plant shall after 3 ticks satisfy mass <= 5", "not-a-limit"},
      {"the plant shall always satisfy mass <=", "not-a-limit"},
  };
  for (const auto& [text, reading] : rows) EXPECT_EQ(from_formal(text), reading) << text;
}

}  // namespace warrant::test
