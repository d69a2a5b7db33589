#include <cstdlib>

#include <warrant/signals/trace_file.hpp>
#include <warrant/sim/batch.hpp>

#include "fmu/probe.hpp"

namespace warrant::test {

using testing::HasSubstr;

INSTANTIATE_TEST_SUITE_P(Fmi, Probe, testing::Values(2, 3), testing::PrintToStringParamName());

TEST_P(Probe, RunsItsDefaultExperimentWithSettingsAliasesAndResources) {
  for (const bool contained : {false, true}) {
    const Model model = alone({contained});
    EXPECT_EQ(simulate(model, {})->steps, 4U);
    EXPECT_EQ(signal_of(model, R"("set": {"x": 10, "gain": 2, "u": 1})", "x"), (Values{10, 12, 14, 16}));
    EXPECT_EQ(signal_of(model, R"("set": {"tank.level": 1, "u": "time"})", "tank.level"), (Values{1, 1, 2, 4}));
    EXPECT_EQ(signal_of(model, R"("set": {"on": "time == 0 or time == 2"})", "off"), (Values{0, 0, 1, 0}));
    EXPECT_EQ(signal_of(model, R"("stop": 0)", "letter"), Values{'a'});
    EXPECT_EQ(
        simulate(model, experiment_of(R"x("set": {"u": 7}, "measures": {"m": "final('der(x)')"})x"))->measure("m"), 7);
    EXPECT_EQ(signal_of(model, R"("stop": 3000, "set": {"u": 1})", "x").back(), 3000);
  }
}

TEST_P(Probe, HasArraysAndNarrowTypesInFmi3) {
  if (GetParam() == 2) {
    EXPECT_EQ(first_problem(simulate(alone(), experiment_of(R"("set": {"mishap": 3000000000})"))), "fmu-error@0:0");
    return;
  }
  EXPECT_EQ(signal_of(alone(), R"("stop": 1, "set": {"m[2,1]": 10})", "sums[2]"), (Values{14, 14}));
  EXPECT_EQ(signal_of(around("part p = Plant(m[1,2] = 0.5) output y = p.sums[1]"), R"("stop": 0)"), Values{1.5});
  EXPECT_THAT(simulate(alone(), experiment_of(R"("set": {"mishap": 256})")).diagnostics().at(0).message,
              HasSubstr("'mishap' cannot hold 256"));
}

TEST_P(Probe, ClosesALoopAndTakesFaultsOnInputsOutputsAndTunables) {
  const Model loop = around("part p = Plant(u = (16 - p.x) / 2) output y = p.x");
  const auto with_fault = [&](const std::string& fault) {
    return signal_of(loop, R"("stop": 3, "faults": [{"at": 1, )" + fault + "}]");
  };
  EXPECT_EQ(signal_of(loop, R"("stop": 3)"), (Values{0, 8, 12, 14}));
  EXPECT_EQ(with_fault(R"("on": "p.u", "kind": "stuck", "value": 1)"), (Values{0, 8, 9, 10}));
  EXPECT_EQ(with_fault(R"("on": "p.gain", "kind": "gain", "value": 2)"), (Values{0, 8, 16, 16}));
  EXPECT_EQ(with_fault(R"("on": "p.tank.level", "kind": "freeze", "for": 1)"), (Values{0, 0, 16, 16}));
  EXPECT_EQ(first_problem(simulate(
                loop, experiment_of(
                          R"("stop": 3, "faults": [{"on": "p.mishap_time", "kind": "stuck", "value": 9, "at": 1}])"))),
            "not-tunable@1:8");
}

TEST_P(Probe, PassesValuesThroughAChainBeforeTimeStarts) {
  EXPECT_EQ(
      signal_of(around("part c = Plant(u = 'b.der(x)') part b = Plant(u = a.x) part a = Plant() output y = 'c.der(x)'"),
                R"("stop": 0, "set": {"a.x": 5})"),
      Values{5});
}

TEST_P(Probe, MayEndItsOwnRun) {
  for (const bool contained : {false, true}) {
    EXPECT_EQ(signal_of(alone({contained}), mishap(ends, 2), "x"), (Values{0, 1, 2, 3}));
    EXPECT_EQ(signal_of(alone({contained}), mishap(ends_within_a_step, 2), "x"), (Values{0, 1, 2}));
    const auto run =
        simulate(alone({contained}),
                 experiment_of(mishap(ends, 2) + R"x(, "measures": {"end": "stop", "late": "mean(x, 0, 5)"})x"));
    EXPECT_EQ(run->measure("end"), 3);
    EXPECT_FALSE(run->measure("late"));
    EXPECT_EQ(first_problem(run), "ended-early@1:1");
  }
  const Specification specification = requirements_of("R: the plant shall always satisfy x >= 0");
  for (const auto& [key, verdict] :
       {std::pair("", Verdict::untested), std::pair(R"(, "may_end_early": true)", Verdict::passed)}) {
    const std::string fields = mishap(ends, 2) + key;
    EXPECT_EQ(simulate(alone(), experiment_of(fields), all_obligations(specification))->verdict("R"), verdict);
    EXPECT_EQ(
        run_campaign(alone(), campaign_of(fields), all_obligations(specification))->report.requirements[0].verdict,
        verdict);
  }
  std::size_t streamed = 0;
  ASSERT_TRUE(simulate(alone(), experiment_of(R"("stop": 5000, "set": {"mishap": 4, "mishap_time": 1499})"), {},
                       {.record = {"x"}, .on_record = [&](const TraceView& piece) { streamed += piece.steps; }})
                  .ok());
  EXPECT_EQ(streamed, 1501U);
}

TEST_P(Probe, ItsLogItsErrorsACrashAndAHangAreReported) {
  const std::pair<Mishap, const char*> rows[] = {{fails, "DoStep failed at 2 s: valve jammed"},
                                                 {crashes, "crashed: Segmentation fault"},
                                                 {exits, "ended its process"},
                                                 {fails_to_terminate, "Terminate failed"},
                                                 {hangs, "did not return"}};
  for (const auto& [which, message] : rows) {
    const auto run = simulate(alone({true, which == hangs ? 0.2 : 30}), experiment_of(mishap(which, 2)));
    EXPECT_FALSE(run.has_value());
    EXPECT_THAT(run.diagnostics().at(0).message, HasSubstr(message));
    EXPECT_EQ(run.diagnostics().at(0).where.file, path);
  }
  const auto run = simulate(alone({true}), experiment_of(mishap(warns, 2)));
  EXPECT_TRUE(run.ok());
  EXPECT_THAT(run.diagnostics().at(0).message, HasSubstr(GetParam() == 2 ? "running hot 100%" : "running hot"));
}

TEST_P(Probe, AMishapCostsACampaignOnlyThatScenario) {
  const Specification specification = requirements_of("R: the plant shall always satisfy x >= 0");
  const auto run = run_campaign(
      alone({true, 1}), campaign_of(R"x("stop": 5, "set": {"u": 1, "mishap_time": 2}, "measures": {"end": "final(x)"},
      "vary": {"mishap": [0, 1, 2, 0, 3, 4, 6, 0]})x"),
      all_obligations(specification), {.results = folder.path() / "r.csv"});
  EXPECT_EQ(run->report.errors, 4U);
  EXPECT_EQ(run->report.requirements[0].verdict, Verdict::untested);
  const auto nan = testing::IsNan();
  EXPECT_THAT(read_trace(folder.path() / "r.csv")->find("end")->values,
              testing::ElementsAre(5, nan, nan, 5, nan, 3, nan, 5));
}

TEST_P(Probe, ACampaignHearsItsWarningsAndItsLastWordWithOrWithoutForking) {
  const Campaign campaign = campaign_of(fmt::format(
      R"x("stop": 5, "set": {{"u": 1, "mishap_time": 4}}, "measures": {{"end": "final(x)"}},
      "vary": {{"start": [2, 3, 4], "mishap": [0, {}, {}, {}]}},
      "faults": [{{"on": "gain", "kind": "stuck", "value": 0, "at": "start"}}])x",
      static_cast<int>(warns), static_cast<int>(fails_to_terminate), static_cast<int>(stays_terminated)));
  const auto nan = testing::IsNan();
  for (const bool fork : {false, true}) {
    const auto run =
        run_campaign(alone({true}), campaign, {}, {.execution = {1}, .fork = fork, .results = folder.path() / "r.csv"});
    EXPECT_THAT(read_trace(folder.path() / "r.csv")->find("end")->values,
                testing::ElementsAre(2, 3, 4, 2, 3, 4, nan, nan, nan, 2, 3, 4));
    ASSERT_EQ(run.diagnostics().size(), 1U);
    EXPECT_THAT(run.diagnostics()[0].message, testing::StartsWith("scenario 3: Probe: running hot"));
  }
}

TEST_P(Probe, ABatchHearsItsWarnings) {
  const Values mishaps{no_mishap, warns, warns};
  const auto batch = run_batch(alone({true}), experiment_of(R"x("measures": {"end": "final(x)"})x"),
                               {mishaps.size(), {{"mishap", mishaps.data()}}});
  ASSERT_EQ(batch.diagnostics().size(), 1U);
  EXPECT_THAT(batch.diagnostics()[0].message, testing::StartsWith("scenario 1: Probe: running hot"));
}

TEST_P(Probe, ACampaignSharesTheFaultFreeStartIfTheStateCanBeSaved) {
  const auto results = [&](bool fork, bool contained, const char* column) {
    const Campaign campaign = campaign_of(R"x("stop": 100, "runs": 20, "vary": {"start": {"even": [80, 99]}},
        "faults": [{"on": "p.gain", "kind": "stuck", "value": -1, "at": "start"}], "measures": {"end": "final(p.x)", "work": "final(p.process_steps)"})x");
    const std::filesystem::path file = folder.path() / "r.csv";
    EXPECT_EQ(run_campaign(around("part p = Plant(u = 1)", {contained}), campaign, {},
                           {.execution = {1}, .fork = fork, .results = file})
                  ->report.errors,
              0U);
    return read_trace(file)->find(column)->values;
  };
  Values expected;
  for (int start = 80; start < 100; ++start) expected.push_back(start - (100 - start));
  for (const bool contained : {false, true}) {
    EXPECT_EQ(results(true, contained, "end"), expected);
    EXPECT_EQ(results(false, contained, "end"), expected);
  }
  EXPECT_LT(results(true, true, "work").back(), 400);
  folder.write("probe.fmu", pack_zip(probe_members(GetParam(), "")));
  EXPECT_EQ(results(true, true, "work").back(), 2000);
}

TEST_P(Probe, OneThatCanBeInstantiatedOnlyOnceGetsGlobalsOfItsOwn) {
  const std::string twins = "part a = Plant() part b = Plant() output y = a.instances";
  EXPECT_EQ(signal_of(around(twins), R"("stop": 0)"), Values{2});
  folder.write("probe.fmu", pack_zip(probe_members(GetParam(), R"(canBeInstantiatedOnlyOncePerProcess="true")")));
  EXPECT_EQ(signal_of(around(twins), R"("stop": 0)"), Values{1});
}

TEST_P(Probe, IsUnpackedOnlyToRunAndThenRemoved) {
  const ScratchDir temporary;
  const char* const before = std::getenv("TMPDIR");
  const std::string restored = before != nullptr ? before : "/tmp";
  ::setenv("TMPDIR", temporary.path().c_str(), 1);
  {
    const Model model = alone({true});
    EXPECT_FALSE(model.signals().empty());
    EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
    EXPECT_FALSE(simulate(model, experiment_of(mishap(crashes, 1))).has_value());
    EXPECT_EQ(std::filesystem::directory_iterator(temporary.path())->status().permissions(),
              std::filesystem::perms::owner_all);
  }
  EXPECT_TRUE(std::filesystem::is_empty(temporary.path()));
  ::setenv("TMPDIR", restored.c_str(), 1);
}

TEST_P(Probe, OneOfAnotherKindOrPlatformSaysWhatItHolds) {
  const auto problem = [&](const auto& change) {
    std::vector<ZipMember> members = probe_members(GetParam());
    change(members);
    return to_string(attempt<warrant::Run>([&] {
                       return simulate(load_model(folder.write("other.fmu", pack_zip(members))).value(), {});
                     }).diagnostics());
  };
  const auto replacing = [](std::string_view old, const char* with) {
    return [=](auto& members) { members[0].bytes.replace(members[0].bytes.find(old), old.size(), with); };
  };
  EXPECT_THAT(problem(replacing("CoSimulation", "ModelExchange")),
              HasSubstr("holds model exchange, and no co-simulation"));
  EXPECT_THAT(problem(replacing("fmiVersion=\"", "fmiVersion=\"1.")), HasSubstr("FMI version '1."));
  EXPECT_THAT(problem([](auto& members) { members[1].name = "binaries/win64/Probe.dll"; }),
              HasSubstr("holds code for win64, but no binaries/"));
  EXPECT_THAT(problem([](auto& members) { members[1].bytes = "text"; }), HasSubstr("cannot be loaded"));
  EXPECT_THAT(problem([](auto& members) { members.pop_back(); }), HasSubstr("Instantiate failed"));
  EXPECT_THAT(problem([](auto& members) { members[2].name = "resources/../../letter.txt"; }),
              HasSubstr("points outside"));
  EXPECT_THAT(problem([](auto& members) { members[0].name = "inner/modelDescription.xml"; }),
              HasSubstr("no modelDescription.xml"));
}

}  // namespace warrant::test
