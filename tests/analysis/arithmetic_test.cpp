#include <random>

#include <fmt/core.h>

#include "analysed.hpp"

namespace warrant::test {

using Arithmetic = WithSolver;

TEST_F(Arithmetic, AnswersAreRightOrUndecided) {
  const struct {
    const char* response;
    std::optional<bool> realizable;
  } rows[] = {{"y > x & y < x + 0.5", true},
              {"m > n & m < n + 1", false},
              {"2 * m = n", false},
              {"2 * m = n | 2 * m = n + 1", true},
              {"3 * y = x", true},
              {"m > n & m mod 3 = 0 & m < n + 3", false},
              {"m > n & m mod 3 = 0 & m <= n + 3", true},
              {"y = n / 2", true},
              {"m >= x & m < x + 1", true},
              {"m > x & m <= 7", false},
              {"m > x & m < x + 1", std::nullopt},
              {"absReal(y - x) <= 1 & y >= 0", false},
              {"y = sin(x) * x", true},
              {"y = sin(x) & y <= 1", true},
              {"y * y = x", false},
              {"y * y <= 4", true},
              {"y * x >= 0 & y != 0", true},
              {"y * x > 0", false},
              {"y * y * y = x", std::nullopt},
              {"x != 0 -> y = 1 / x", true},
              {"y = 1 / x", std::nullopt},
              {"y = sqrt(x)", std::nullopt},
              {"x >= 0 -> y = sqrt(x)", true},
              {"y = preReal(0, y) + x", true},
              {"y = preReal(0, y) + 1 & y < 40", false}};
  for (const auto& [response, realizable] : rows) {
    const auto component = only_component(fmt::format(
        "input x: real\ninput n: integer\noutput y: real\noutput m: integer\nA: the unit shall always satisfy {}",
        response));
    EXPECT_EQ(component.realizable.holds, realizable) << response << ": " << component.realizable.reason;
  }
}

TEST_F(Arithmetic, ASearchThatDoesNotEndIsNoProof) {
  const auto component = only_component(
      "output y: real\nA: the unit shall always satisfy y = preReal(0, y) + 1 & y < 1e9", {.time_limit = 0.05});
  EXPECT_EQ(component.realizable.holds, std::nullopt);
  EXPECT_EQ(component.consistent.holds, std::nullopt);
  EXPECT_THAT(component.realizable.reason, ::testing::HasSubstr("time limit of 0.05 s"));
}

namespace {

/// `(a * m + b * n + c * k) [mod modulus] <= bound`.
struct IntegerBound {
  int a, b, c, modulus, bound;

  [[nodiscard]] bool holds(int m, int n, int k) const {
    const int sum = a * m + b * n + c * k;
    return (modulus != 0 ? (sum % modulus + modulus) % modulus : sum) <= bound;
  }

  [[nodiscard]] std::string text() const {
    return fmt::format("({} * m + {} * n + {} * k){} <= {}", a, b, c,
                       modulus != 0 ? fmt::format(" mod {}", modulus) : "", bound);
  }
};

}  // namespace

TEST_F(Arithmetic, IntegerGamesEqualAnEnumeration) {
  std::mt19937 random(7);
  const auto between = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
  int realizable = 0;
  constexpr int rounds = 60;
  for (int round = 0; round < rounds; ++round) {
    IntegerBound bounds[3];
    for (IntegerBound& bound : bounds) {
      const int modulus = between(0, 4) == 0 ? between(2, 3) : 0;
      bound = {between(-3, 3), between(-2, 2), between(-1, 1), modulus, modulus != 0 ? 0 : between(-2, 5)};
    }
    bool expected = true;
    for (int inputs = 0; inputs < 25; ++inputs) {
      bool is_served = false;
      for (int m = -6; m <= 6; ++m) {
        const auto holds = [&](int i) { return bounds[i].holds(m, inputs / 5 - 2, inputs % 5 - 2); };
        is_served |= holds(0) && (holds(1) || !holds(2));
      }
      expected &= is_served;
    }
    const std::string text = fmt::format(
        "input n, k: integer\noutput m: integer\n"
        "assumption: the unit shall always satisfy absInt(n) <= 2 & absInt(k) <= 2\n"
        "A: the unit shall always satisfy absInt(m) <= 6 & {} & ({} | !({}))",
        bounds[0].text(), bounds[1].text(), bounds[2].text());
    const Answer answer = only_component(text, {.time_limit = 600}).realizable;
    EXPECT_EQ(answer.holds, expected) << text << "\n" << answer.reason;
    realizable += expected ? 1 : 0;
  }
  EXPECT_GT(realizable, rounds / 10);
  EXPECT_LT(realizable, rounds - rounds / 10);
}

}  // namespace warrant::test
