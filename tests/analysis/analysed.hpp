#pragma once
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <warrant/analysis/analyze.hpp>

#include "common/environment.hpp"

namespace warrant::test {

using Ids = std::set<std::string>;

/// Skips its tests in a build without the solver.
class WithSolver : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!can_analyze()) GTEST_SKIP() << "WARRANT_WITH_Z3 is off";
  }
};

[[nodiscard]] Result<SelectedRequirements> read_requirements(std::string text, std::string_view name = "a.fretish");

/// The analysis, once the monitor has confirmed each of its witnesses and tests.
[[nodiscard]] Analysis replayed_analysis(const Result<SelectedRequirements>& loaded,
                                         const AnalysisOptions& options = {});

/// The same for a `.fretish` text with one connected component.
[[nodiscard]] ComponentAnalysis only_component(const std::string& text, const AnalysisOptions& options = {});

[[nodiscard]] std::set<Ids> conflicts_of(const ComponentAnalysis& component);
[[nodiscard]] std::vector<double> column_of(const Witness& witness, std::string_view name);

}  // namespace warrant::test
