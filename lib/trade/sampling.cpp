#include <algorithm>
#include <array>
#include <cmath>

#include <boost/random/mersenne_twister.hpp>
#include <fmt/core.h>

#include <warrant/engine/columns.hpp>
#include <warrant/trade/scoring.hpp>

namespace warrant {
namespace {

constexpr std::size_t samples_per_block = 512;
using SampleBlock = std::array<double, samples_per_block>;

/// One stream of doubles fills the table of weights column by column. Each column has its own place in that stream,
/// so that the rows can be taken in blocks.
class WeightColumns {
 public:
  WeightColumns(std::size_t count, WeightSampling sampling) : exponential_(exponential_program()) {
    generators_.reserve(count);
    generators_.emplace_back(sampling.seed);
    while (generators_.size() < count) generators_.emplace_back(generators_.back()).discard(2 * sampling.samples);
  }

  /// The next weights of a column. Over their sum in a row, exponential draws are uniform on the simplex.
  void draw(std::size_t column, SampleBlock& weights) {
    boost::random::mt19937& generator = generators_[column];
    for (double& uniform : uniforms_) {
      const std::int64_t high = generator() >> 5U;
      const std::int64_t low = generator() >> 6U;
      uniform = static_cast<double>(std::max<std::int64_t>(high * 0x4000000 + low, 1)) * 0x1p-53;
    }
    const std::array<const double*, 1> columns{uniforms_.data()};
    std::array results{ColumnResult{weights.data()}};
    exponential_.evaluate(samples_per_block, columns, results);
  }

 private:
  /// The engine's logarithm has the same bits everywhere, which the C library's has not.
  static ColumnProgram exponential_program() {
    Graph graph;
    const std::array uniform{graph.variable("u", Type::real)};
    const std::array result{graph.apply(Op::negate, graph.apply(Op::log, uniform[0]))};
    return ColumnProgram::build(graph, uniform, result).value();
  }

  std::vector<boost::random::mt19937> generators_;
  SampleBlock uniforms_{};
  ColumnEvaluator exponential_;
};

/// The blocks do not overlap, which lets the compiler use vectors.
void add_weighted(SampleBlock& __restrict scores, const SampleBlock& __restrict weights, double value) {
  for (std::size_t sample = 0; sample < samples_per_block; ++sample) scores[sample] += value * weights[sample];
}

/// Who wins a sample cannot be foreseen, so this has no branch on it.
void add_block_wins(std::span<const SampleBlock> scores, std::size_t samples, std::vector<std::uint64_t>& wins) {
  for (std::size_t sample = 0; sample < samples; ++sample) {
    std::size_t winner = 0;
    double best = scores[0][sample];
    for (std::size_t variant = 1; variant < scores.size(); ++variant) {
      winner += (variant - winner) * static_cast<std::size_t>(scores[variant][sample] > best);
      best = std::max(best, scores[variant][sample]);
    }
    ++wins[winner];
  }
}

void check_sampling(std::span<const std::vector<double>> normalised, WeightSampling sampling) {
  if (sampling.samples > max_weight_samples) {
    fail("too-many", fmt::format("at most {} samples of the weights can be drawn", max_weight_samples));
  }
  const auto is_sound = [&](const std::vector<double>& values) {
    return !values.empty() && values.size() == normalised.front().size() &&
           std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
  };
  if (normalised.empty() || !std::ranges::all_of(normalised, is_sound)) {
    fail("usage", "there must be variants and criteria, and a finite value for each pair");
  }
}

}  // namespace

Result<std::vector<std::uint64_t>> count_wins(std::span<const std::vector<double>> normalised, WeightSampling sampling,
                                              const Execution& execution) {
  return attempt<std::vector<std::uint64_t>>([&] {
    check_sampling(normalised, sampling);
    execution.report(0, sampling.samples);
    const std::size_t criteria = normalised.front().size();
    WeightColumns columns(criteria, sampling);
    std::vector<std::uint64_t> wins(normalised.size());
    std::vector<SampleBlock> scores(normalised.size());
    SampleBlock weights{};
    for (std::uint64_t done = 0; done < sampling.samples;) {
      std::ranges::fill(scores, SampleBlock{});
      for (std::size_t criterion = 0; criterion < criteria; ++criterion) {
        columns.draw(criterion, weights);
        for (std::size_t variant = 0; variant < scores.size(); ++variant) {
          add_weighted(scores[variant], weights, normalised[variant][criterion]);
        }
      }
      const std::size_t count = std::min<std::uint64_t>(samples_per_block, sampling.samples - done);
      add_block_wins(scores, count, wins);
      done += count;
      execution.report(done, sampling.samples);
    }
    return wins;
  });
}

}  // namespace warrant
