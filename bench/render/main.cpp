// Times the renderer on generated requirements of growing number, or on the files that are given:
//   bench_render [FILE[,FILE]...]...
// Files with commas between are read as one whole.
#include <cstdio>
#include <sstream>

#include <fmt/core.h>

#include <warrant/logic/parse.hpp>
#include <warrant/render/render.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant;
using namespace warrant::bench;

/// All templates in turn, on signals of their own, in one component with an assumption among every hundred.
std::string generate(std::size_t count) {
  constexpr std::array scopes{"",         "in m",      "unless in m",  "after m",
                              "before m", "only in m", "only after m", "only before m"};
  constexpr std::array conditions{"", "upon go", "whenever go"};
  constexpr std::array timings{"",           "immediately", "at the next timepoint", "always",      "never",
                               "eventually", "finally",     "within 5 ticks",        "for 5 ticks", "after 5 ticks",
                               "until halt", "before halt"};
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    text +=
        fmt::format("R{0}{1}: {2} {3} the plant shall {4} satisfy on{0} -> x{0} < {0}.5\n", i,
                    i % 100 == 99 ? " [assumption]" : "", scopes[i % 8], conditions[i / 8 % 3], timings[i / 24 % 12]);
  }
  return text;
}

void time_growth() {
  fmt::print("{:>14}", "us for each of");
  for (const Target target : all_targets) fmt::print("{:>11}", name_of(target));
  fmt::print("\n");
  for (const std::size_t count : {100U, 1'000U, 10'000U}) {
    const std::string text = generate(count);
    const Document document{Notation::fretish, Source("generated", text)};
    const Result<SelectedRequirements> requirements = narrow(parse_specification({&document, 1}));
    const int repeats = count < 10'000 ? 3 : 1;
    const double scale = 1e6 / static_cast<double>(count);
    fmt::print("{:>14}", count);
    for (const Target target : all_targets) {
      fmt::print("{:>11.1f}", scale * best_seconds(repeats, [&] { render(requirements, {&target, 1}).flawless(); }));
    }
    fmt::print("\n");
  }
}

void time_files(std::span<char*> arguments) {
  std::vector<std::vector<std::filesystem::path>> sets;
  for (const char* argument : arguments) {
    std::istringstream names(argument);
    sets.emplace_back();
    for (std::string name; std::getline(names, name, ',');) sets.back().emplace_back(name);
  }
  std::vector<Result<SelectedRequirements>> loaded;
  const double loading = 1000 * best_seconds(5, [&] {
                           loaded.clear();
                           for (const auto& paths : sets) loaded.push_back(load_requirements(paths));
                         });
  std::size_t results = 0;
  const double rendering = 1000 * best_seconds(5, [&] {
                             results = 0;
                             for (const auto& requirements : loaded)
                               results += render(requirements, all_targets, {.period = 1})->results.size();
                           });
  fmt::print("{} requirements: {:.1f} ms to load, {:.1f} ms to render to all targets\n", results / all_targets.size(),
             loading, rendering);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count > 1) {
    time_files(std::span(arguments, static_cast<std::size_t>(count)).subspan(1));
  } else {
    time_growth();
  }
  return 0;
} catch (const std::exception& problem) {
  std::fputs(problem.what(), stderr);
  return 2;
}
