#include <algorithm>

#include "analysed.hpp"

namespace warrant::test {

using ::testing::ElementsAre;

class CaseStudies : public WithSolver {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_CONFORMANCE_FILES();
    WithSolver::SetUp();
  }

  static Result<SelectedRequirements> load(const char* file, const RequirementFilter& filter = {}) {
    const std::filesystem::path path = conformance_dir() / "fret/case-studies" / file;
    return load_requirements({&path, 1}, filter);
  }

  static const ComponentAnalysis& named(const Analysis& analysis, std::string_view name) {
    const auto found = std::ranges::find(analysis.components, name, &ComponentAnalysis::name);
    return analysis.components.at(static_cast<std::size_t>(found - analysis.components.begin()));
  }

  static const Witness& witness_of(const ComponentAnalysis& component, const std::string& id) {
    const auto found = std::ranges::find_if(component.conflicts, [&](const Conflict& conflict) {
      return std::ranges::count(conflict.requirements, id) == 1;
    });
    return component.conflicts.at(static_cast<std::size_t>(found - component.conflicts.begin())).witness;
  }

  /// The small Lift+Cruise set with one deadline for hovering, called HOVER.
  static ComponentAnalysis lift_and_cruise(double deadline) {
    auto loaded = load("LPC_mini_reqts_and_vars.json");
    auto& requirements = loaded->specification.requirements;
    std::erase_if(loaded->selection, [&](std::size_t i) { return requirements[i].id == "LPC_REACH_HOVER_12"; });
    Requirement& hover = *std::ranges::find(requirements, "LPC_REACH_HOVER_06", &Requirement::id);
    std::get<Pattern>(hover.meaning).duration.amount = deadline;
    hover.id = "HOVER";
    return replayed_analysis(loaded).components.at(0);
  }
};

TEST_F(CaseStudies, TheStateMachineHasFiveConflicts) {
  const Analysis analysis = replayed_analysis(load("fsm_reqts_and_vars.json"), {.generate_tests = true});
  EXPECT_EQ(analysis.components.size(), 3U);
  const ComponentAnalysis& state = named(analysis, "STATE");
  EXPECT_EQ(
      conflicts_of(state),
      (std::set<Ids>{{"FSM-002", "FSM-003"}, {"FSM-004", "FSM-005"}, {"FSM-006", "FSM-007"}, {"FSM-008", "FSM-009"}}));
  EXPECT_EQ(conflicts_of(named(analysis, "SENSTATE")), (std::set<Ids>{{"FSM-010", "FSM-011"}}));
  EXPECT_EQ(named(analysis, "pullup").realizable.holds, true);
  EXPECT_THAT(column_of(witness_of(state, "FSM-006"), "state"), ElementsAre(2, 2, 2, 2, 2, 2));
  EXPECT_THAT(column_of(witness_of(state, "FSM-008"), "state"), ElementsAre(3));
  EXPECT_EQ(std::ranges::count(analysis.tests, "", &GeneratedTest::reason), 13);
}

TEST_F(CaseStudies, TheLiquidMixerHasOne) {
  const Analysis analysis = replayed_analysis(load("LM_reqts_and_vars.json"), {.generate_tests = true});
  EXPECT_EQ(analysis.components.size(), 6U);
  for (const ComponentAnalysis& component : analysis.components) {
    EXPECT_EQ(component.realizable.holds, component.name != "valve_0") << component.name;
  }
  const ComponentAnalysis& valve = named(analysis, "valve_0");
  EXPECT_EQ(conflicts_of(valve), (std::set<Ids>{{"LM-001", "LM-009"}}));
  EXPECT_THAT(column_of(witness_of(valve, "LM-001"), "liquid_level_1"), ElementsAre(0));
  EXPECT_EQ(std::ranges::count(analysis.tests, "", &GeneratedTest::reason), 12);
}

TEST_F(CaseStudies, BothStateMachinesOfTheChallengeProblems) {
  const auto conflicts_in = [](const char* component) {
    const Analysis analysis = replayed_analysis(load("LM_requirements.json", {.components = {component}}));
    EXPECT_EQ(analysis.components.size(), 1U);
    return conflicts_of(analysis.components.at(0));
  };
  EXPECT_EQ(conflicts_in("FSM_Autopilot"),
            (std::set<Ids>{
                {"FSM-002", "FSM-003"}, {"FSM-004", "FSM-005"}, {"FSM-006", "FSM-007"}, {"FSM-008v1", "FSM-009"}}));
  EXPECT_EQ(conflicts_in("FSM_Sensor"), (std::set<Ids>{{"FSM-010", "FSM-011v1"}}));
}

TEST_F(CaseStudies, LiftAndCruiseNeedsElevenTicksToHover) {
  EXPECT_EQ(lift_and_cruise(12).realizable.holds, true);
  EXPECT_EQ(lift_and_cruise(11).realizable.holds, true);
  EXPECT_EQ(lift_and_cruise(10).realizable.holds, false);
}

TEST_F(CaseStudies, LiftAndCruiseCannotHoverInSix) {
  EXPECT_THAT(
      conflicts_of(lift_and_cruise(6)),
      ::testing::Contains(Ids{"HOVER", "LPC_INIT_KIAS", "LPC_INIT_LIFT_MODE", "LPC_KIAS_DERIVATIVE",
                              "LPC_WB_STAY_ON_NEXT", "LPC_WB_TO_SWB", "LPC_SWB_STAY_ON_NEXT", "LPC_SWB_TO_WB"}));
}

}  // namespace warrant::test
