#include <algorithm>
#include <random>

#include <fmt/core.h>

#include <warrant/logic/definitions.hpp>
#include <warrant/support/text.hpp>

#include "reading.hpp"

namespace warrant::test {
namespace {

std::string names_of_variables(const Specification& specification, const std::vector<Expr>& variables) {
  std::vector<std::string> names(variables.size());
  std::ranges::transform(variables, names.begin(), [&](Expr variable) { return specification.graph.name(variable); });
  return join(names, " ");
}

}  // namespace

TEST(Definitions, AreWalkedInTheOrderOfTheText) {
  const Specification specification =
      read_all({fretish_file("internal total = x + preReal(0, total) + rate\ninternal rate = y - x\n"
                             "R: in m upon go the u shall until stop satisfy total < z")})
          .flawless();
  const Requirement& requirement = specification.requirements.front();
  EXPECT_EQ(names_of_variables(specification, variables_reached(specification, expressions_of(requirement))),
            "m go stop total x rate y z");
  EXPECT_EQ(names_of_variables(specification, SignalFinder(specification).signals_of(requirement)), "m go stop x y z");
}

// Each link adds a signal, and some also read an earlier value of a later link, which closes a cycle.
TEST(Definitions, HaveTheSameSignalsWhicheverRequirementAsksFirst) {
  constexpr std::size_t links = 150;
  std::mt19937 random(3);
  std::string text = "internal d0 = x0\n";
  std::vector<std::size_t> farthest(links);
  for (std::size_t i = 1; i < links; ++i) {
    farthest[i] = std::min(links - 1, random() % 6 == 0 ? i + random() % 5 : i);
    text += fmt::format("internal d{0} = d{1} + x{0} + preReal(0, d{2})\n", i, i - 1, farthest[i]);
  }
  std::vector<std::size_t> asked(60);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    asked[i] = random() % links;
    text += fmt::format("R{}: the u shall always satisfy d{} > 0\n", i, asked[i]);
  }
  const Specification specification = read_all({fretish_file(text)}).flawless();
  SignalFinder finder(specification);
  for (std::size_t i = 0; i < asked.size(); ++i) {
    std::size_t last = asked[i];
    std::vector<std::string> expected;
    for (std::size_t link = 0; link <= last; ++link) {
      last = std::max(last, farthest[link]);
      expected.push_back(fmt::format("x{}", link));
    }
    std::vector<std::string> found;
    for (const Expr signal : finder.signals_of(specification.requirements[i]))
      found.push_back(specification.graph.name(signal));
    std::ranges::sort(expected);
    std::ranges::sort(found);
    EXPECT_EQ(found, expected) << i;
  }
}

}  // namespace warrant::test
