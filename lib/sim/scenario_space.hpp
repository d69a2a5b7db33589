#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <warrant/sim/campaign.hpp>

namespace warrant {

/// What sets one run of a campaign apart.
struct Scenario {
  std::uint64_t number = 0;
  std::size_t combination = 0;
  std::vector<double> values;  ///< Of the shared experiment's variables.
};

/// Numbers the scenarios of a campaign, so that any one can be made without the others. Construction throws Failure.
class ScenarioSpace {
 public:
  using Combination = std::vector<std::uint32_t>;  ///< Indices of candidates, in rising order.

  ScenarioSpace(const Model& model, const Campaign& campaign);

  /// With one fault for each site, and a variable for all that is varied: at its median, or the first of its grid.
  Experiment shared;
  std::vector<Fault> candidates;

  /// By size, then in dictionary order; so combination i is candidate i alone. With no candidates, one that is empty.
  std::vector<Combination> combinations;

  std::uint64_t grid_size = 1;
  std::uint64_t runs = 0;

  void make(std::uint64_t number, Scenario& scenario) const;

  /// The shared experiment with the candidates of a combination.
  [[nodiscard]] Experiment experiment_with(std::span<const std::uint32_t> combination) const;
  [[nodiscard]] Experiment experiment_of(std::uint64_t number) const;

  /// @pre It is one of the combinations.
  [[nodiscard]] std::size_t index_of(const Combination& combination) const;

  /// Whether anything is drawn at random, so that a pass rate estimates a probability.
  [[nodiscard]] bool is_random() const;

 private:
  void add_combinations();
  void add_list();
  void add_factor(const Factor& factor);
  void widen_grid(std::size_t points);
  [[nodiscard]] double draw(std::size_t factor, std::uint64_t number) const;

  const Campaign* campaign_;
  std::vector<std::vector<double>> rows_;  ///< The list, in the order of the variables.
  std::vector<double> keys_;               ///< Of each factor's random stream.
};

}  // namespace warrant
