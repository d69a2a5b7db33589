#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include <gmock/gmock.h>

#include <warrant/report/plot.hpp>

namespace warrant {
namespace {

using testing::ElementsAre;

constexpr double no_sample = std::numeric_limits<double>::quiet_NaN();

/// The time of each value is its position.
Curve thinned(const std::vector<double>& values, std::size_t stretches) {
  CurveThinner thinner(stretches);
  for (std::size_t i = 0; i < values.size(); ++i) thinner.add(static_cast<double>(i), values[i]);
  return thinner.curve();
}

TEST(CurveThinner, KeepsEachCornerOfAShortSignal) {
  const Curve curve = thinned({0, 0, 0, 5, 2, 2, 2, 2}, 10);
  EXPECT_THAT(curve.times, ElementsAre(0, 2, 3, 4, 7));
  EXPECT_THAT(curve.values, ElementsAre(0, 0, 5, 2, 2));
  EXPECT_EQ(curve.samples, 8U);
  EXPECT_TRUE(thinned({}, 10).times.empty());
}

TEST(CurveThinner, KeepsAPulseOrAGapOfOneSampleWhereverItIs) {
  for (std::size_t at = 0; at < 300; ++at) {
    for (const double odd : {1.0, -1.0, no_sample, std::numeric_limits<double>::infinity()}) {
      std::vector<double> values(300);
      values[at] = odd;
      const Curve curve = thinned(values, 4);
      const auto kept = std::ranges::find_if(curve.values, [](double value) { return value != 0; });
      ASSERT_NE(kept, curve.values.end()) << odd << " at " << at;
      EXPECT_EQ(curve.times[static_cast<std::size_t>(kept - curve.values.begin())], static_cast<double>(at));
    }
  }
}

TEST(CurveThinner, GivesFewPointsThatAreRealAndBoundTheirNeighbours) {
  constexpr std::size_t stretches = 20;
  std::mt19937 random(7);
  for (int round = 0; round < 30; ++round) {
    std::vector<double> values(1 + (random() % 3000));
    for (double& value : values) value = static_cast<double>(random() % 100'000);
    const Curve curve = thinned(values, stretches);
    EXPECT_LE(curve.times.size(), stretches * 2 * 4);
    EXPECT_TRUE(std::ranges::is_sorted(curve.times));
    EXPECT_EQ(curve.times.front(), 0);
    EXPECT_EQ(curve.times.back(), static_cast<double>(values.size() - 1));
    for (std::size_t i = 0; i < curve.times.size(); ++i) {
      ASSERT_EQ(curve.values[i], values[static_cast<std::size_t>(curve.times[i])]);
    }

    // Within the length of a stretch of each sample, there is a point as high and one as low.
    const double reach = static_cast<double>(values.size()) / stretches;
    for (std::size_t sample = 0; sample < values.size(); ++sample) {
      bool has_higher = false;
      bool has_lower = false;
      for (std::size_t i = 0; i < curve.times.size(); ++i) {
        if (std::abs(curve.times[i] - static_cast<double>(sample)) > reach) continue;
        has_higher = has_higher || curve.values[i] >= values[sample];
        has_lower = has_lower || curve.values[i] <= values[sample];
      }
      ASSERT_TRUE(has_higher && has_lower) << "sample " << sample << " of " << values.size();
    }
  }
}

}  // namespace
}  // namespace warrant
