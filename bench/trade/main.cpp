// Times the Monte Carlo over weights, and roll-ups of generated trees of growing size.
#include <algorithm>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <warrant/trade/study.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant;
using namespace warrant::bench;

void time_sampling(std::size_t variants, std::size_t criteria, std::uint64_t samples) {
  std::vector<std::vector<double>> values(variants, std::vector<double>(criteria));
  for (std::size_t i = 0; i < variants * criteria; ++i)
    values[i / criteria][i % criteria] = static_cast<double>(i * 7 % 11) / 10;
  fmt::print("{:>9} samples, {:>2} variants, {:>2} criteria  {:.4f} s\n", samples, variants, criteria,
             best_seconds(3, [&] { count_wins(values, {samples}).value(); }));
}

/// Each parent has `fan_out` children, so 1 gives a chain.
void time_roll_up(std::size_t size, std::size_t fan_out) {
  std::string table = "id,parent,mass\np0,,\n";
  for (std::size_t i = 1; i < size; ++i) {
    const bool is_leaf = i * fan_out + 1 >= size;
    table += fmt::format("p{},p{},{}\n", i, (i - 1) / fan_out, is_leaf ? fmt::format("{}.{}", i % 97, i % 89) : "");
  }
  const RollUpRules rules{
      .properties = {{"loaded", {"mass"}, SourceText{"sum(loaded) + 0.5"}}},
      .totals = {{"mass", {"sum(mass)"}}, {"mean", {"mean(mass)"}}, {"loaded", {"sum(top.loaded)"}}}};
  fmt::print("{:>9} components, {:>2} to a parent        {:.4f} s\n", size, fan_out,
             best_seconds(3, [&] { roll_up(parse_components(table, "parts.csv").value(), "", rules).flawless(); }));
}

}  // namespace

int main() {
  time_sampling(3, 7, 5000);
  time_sampling(3, 7, 1'000'000);
  time_sampling(10, 20, 1'000'000);
  for (const std::size_t size : {10'000, 100'000, 1'000'000}) {
    for (const std::size_t fan_out : {10, 1}) time_roll_up(size, fan_out);
  }
}
