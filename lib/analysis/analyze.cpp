#include <unordered_set>

#include <fmt/core.h>

#include <warrant/analysis/analyze.hpp>
#include <warrant/logic/localize.hpp>
#include <warrant/monitor/check.hpp>
#include <warrant/signals/trace_file.hpp>
#include <warrant/support/ascii.hpp>
#include <warrant/support/combine.hpp>
#include <warrant/support/text.hpp>

#include "analysis/decide/decide.hpp"

namespace warrant {
namespace {

void require_valid(const AnalysisOptions& options) {
  validate(MonitorOptions{.period = options.period}).flawless();
  if (!(options.time_limit > 0)) {
    fail("bad-time-limit",
         fmt::format("the time limit must be a positive number of seconds, not {}", options.time_limit));
  }
  if (options.max_conflicts == 0) fail("bad-conflict-limit", "the limit on conflicts must be at least 1");
}

/// The id, cut short and with `_` for each character that may mean something to a file system or a shell.
std::string file_stem(std::string_view id) {
  constexpr std::size_t longest = 100;
  std::string stem(id.substr(0, longest));
  for (char& character : stem) {
    if (!is_alphanumeric(character) && character != '-' && character != '.') character = '_';
  }
  return stem.empty() || stem.front() == '.' || stem.front() == '-' ? "_" + stem : stem;
}

void write_tests(std::vector<GeneratedTest>& tests, const std::filesystem::path& folder) {
  std::unordered_set<std::string> taken;
  for (GeneratedTest& test : tests) {
    const std::string stem = file_stem(test.requirement);
    std::string name = stem;
    for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy) name = fmt::format("{}_{}", stem, copy);
    if (!test.trace) continue;
    test.file = (folder / (name + ".csv")).string();
    write_trace(test.file, test.trace->view(), Durability::cached).flawless();
  }
}

}  // namespace

#ifdef WARRANT_WITH_Z3
bool can_analyze() { return true; }
#else
bool can_analyze() { return false; }

Analysis analysis::decide(const Specification&, const Grouping&, const AnalysisOptions&, Diagnostics&) {
  fail("no-solver", "this build of Warrant has no solver, so it cannot analyse requirements", {},
       "install Z3 (libz3-dev) and build with -DWARRANT_WITH_Z3=ON");
}
#endif

Result<Analysis> analyze(const Specification& specification, std::span<const std::size_t> selection,
                         const AnalysisOptions& options) {
  return attempt<Analysis>([&] {
    require_valid(options);
    Diagnostics diagnostics;
    const std::optional<SelectedRequirements> local = localize_assumptions(specification, selection);
    const Specification& subject = local ? local->specification : specification;
    if (local) selection = local->selection;
    analysis::Grouping grouping = analysis::group_requirements(subject, selection, diagnostics);
    if (grouping.connected.empty()) {
      fail("nothing-to-analyze", "there is no formal requirement to analyse", {},
           "prose, assumptions and probabilistic requirements are not analysed by themselves");
    }
    Analysis result = analysis::decide(subject, grouping, options, diagnostics);
    result.skipped = std::move(grouping.skipped);
    if (!options.test_folder.empty()) write_tests(result.tests, options.test_folder);
    return Result(std::move(result), std::move(diagnostics));
  });
}

Result<Analysis> analyze(const Result<SelectedRequirements>& loaded, const AnalysisOptions& options) {
  if (!loaded.has_value()) return Failure(loaded.diagnostics());
  return preceded_by(loaded.diagnostics(), analyze(loaded->specification, loaded->selection, options));
}

}  // namespace warrant
