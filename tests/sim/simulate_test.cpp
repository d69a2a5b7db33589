#include <cmath>

#include "sim/helpers.hpp"

namespace warrant::test {
namespace {

std::optional<double> measure_of(const std::string& text, const std::string& fields = R"("stop": 4)") {
  const Model ramp = component("param k = 3 output x = time");
  return simulate(ramp, experiment_of(fields + R"(, "measures": {"m": ")" + text + "\"}")).value().measure("m");
}

Experiment driven_by(Trace trace, bool interpolate, const std::string& fields) {
  Experiment experiment = experiment_of(fields);
  experiment.tables.push_back({"t.csv", std::make_shared<const Trace>(std::move(trace)), interpolate});
  return experiment;
}

}  // namespace

TEST(Solvers, ConvergeAtTheirOrder) {
  struct Row {
    const char* body;
    double exact;
  };
  const Row rows[] = {
      {"state y = 1 der y = -y", std::exp(-2.0)},
      {"state y = 1, v = 0 der y = v der v = -y", std::cos(2.0)},
      {"state y = 1 let forcing = cos(time) der y = forcing * y", std::exp(std::sin(2.0))},
  };
  for (const Row& row : rows) {
    for (const auto& [solver, order] : {std::pair("euler", 1), std::pair("rk4", 4)}) {
      const auto error = [&, name = std::string(solver)](const char* step) {
        return signal_of(component(row.body), R"("stop": 2, "solver": ")" + name + R"(", "step": )" + step).back() -
               row.exact;
      };
      EXPECT_NEAR(std::log2(error("0.02") / error("0.01")), order, 0.1) << row.body << ' ' << solver;
    }
  }
}

TEST(Solvers, LimitsHoldAndDoNotWindUp) {
  const Model model = component("state y = 9 in [0, 2] der y = if time < 2 then 5 else -1");
  EXPECT_EQ(signal_of(model, R"("stop": 5)"), (Values{2, 2, 2, 1, 0, 0}));
  EXPECT_EQ(signal_of(component("state y = 0 in [0, 2] der y = 1"), R"("stop": 3, "solver": "rk4")"),
            (Values{0, 1, 2, 2}));
}

TEST(Simulate, TimeIsTheNearestDecimal) {
  EXPECT_EQ(signal_of(component("output y = time"), R"("stop": 0.3, "step": 0.1)"), (Values{0, 0.1, 0.2, 0.3}));
  EXPECT_EQ(signal_of(component("output y = time"), R"("stop": 2.5, "step": 0.7)"), (Values{0, 0.7, 1.4, 2.1}));
}

TEST(Simulate, RefusesWrongSetupsWithTheirPlace) {
  const Model model = component("param gain = 1\ninput u\noutput y = gain * u");
  const std::pair<const char*, const char*> rows[] = {
      {R"("stop": 1)", "unconnected-input@3:7"},
      {R"("stop": 1, "set": {"u": 1, "gian": 2})", "unknown-name@1:29"},
      {R"("stop": 1, "set": {"u": 1, "y": 2})", "not-settable@1:29"},
      {R"("stop": 1, "set": {"u": 1, "gain": "time"})", "not-constant@1:38"},
      {R"("stop": 1, "set": {"u": 1, "gain": "0 / 0"})", "not-a-number@1:38"},
      {R"("stop": 1, "set": {"u": "y"})", "algebraic-loop@3:7"},
      {R"("stop": 1, "set": {"u": true})", "type@1:26"},
      {R"("stop": 1, "set": {"u": 1}, "measures": {"m": "y"})", "not-a-measure@1:49"},
      {R"x("stop": 1, "set": {"u": 1}, "measures": {"y": "final(u)"})x", "duplicate-name@1:43"},
      {R"("stop": -1)", "bad-time@1:1"},
      {R"("stop": 10, "step": 100)", "bad-time@1:1"},
      {R"("stop": 1e30)", "too-large@1:1"},
  };
  for (const auto& [fields, problem] : rows)
    EXPECT_EQ(first_problem(simulate(model, experiment_of(fields))), problem) << fields;
}

TEST(Simulate, ADivergedStateIsNamedWithItsTimeEvenIfNothingReadsIt) {
  const std::pair<const char*, const char*> rows[] = {
      {"state x = 0 in [0, 1] der x = sqrt(2500 - time)", "'x' is NaN at 2502 s"},
      {"state x = 0 der x = 1 / (time - 7)", "'x' is infinite at 8 s"},
      {"discrete x = 0 next x = if time == 2999 then 0 / 0 else 1", "'x' is NaN at 3000 s"},
      {"discrete x = 0 next x = if time == 1023 then 1 / 0 else 1", "'x' is infinite at 1024 s"},
      {"state x = 0 der x = min(1, log(5 - time * 2))", "'x' is NaN at 4 s"},
  };
  for (const auto& [body, message] : rows) {
    const auto run = simulate(component(body), experiment_of(R"("stop": 3000)"));
    ASSERT_FALSE(run.has_value()) << body;
    EXPECT_THAT(run.diagnostics()[0].message, testing::HasSubstr(message));
    EXPECT_EQ(run.diagnostics()[0].where.line, 2U);
  }
  EXPECT_TRUE(simulate(component("state x = 0 der x = 1 / (time - 7)"), experiment_of(R"("stop": 7)")).ok());
}

TEST(Simulate, TablesHoldOrInterpolate) {
  const Model model = component("input u state area = 0 der area = u");
  const Trace timed{{{"time", {0, 2, 2, 3}}, {"u", {0, 4, 10, 12}}}};
  const auto values = [&](const Experiment& experiment, const char* name) {
    return simulate(model, experiment, {}, {.record = {name}}).value().trace.find(name)->values;
  };
  EXPECT_EQ(values(driven_by(timed, false, R"("stop": 4)"), "u"), (Values{0, 0, 10, 12, 12}));
  EXPECT_EQ(values(driven_by(timed, true, R"("stop": 4)"), "u"), (Values{0, 2, 10, 12, 12}));
  EXPECT_EQ(values(driven_by({{{"u", {5, 6}}}}, false, R"("stop": 1, "step": 0.5)"), "u"), (Values{5, 6, 6}));
  const Trace ramp{{{"time", {0, 3000}}, {"u", {0, 3000}}}};
  EXPECT_NEAR(values(driven_by(ramp, true, R"("stop": 3000, "solver": "rk4")"), "area").back(), 4.5e6, 1e-6);

  const Experiment recorded = driven_by({{{"u", {1}}, {"y", {7}}}}, false, R"("stop": 1)");
  EXPECT_EQ(first_problem(simulate(component("input u output y = u"), recorded)), "none");
  EXPECT_EQ(first_problem(simulate(model, recorded)), "unused-column@0:0");
  EXPECT_EQ(first_problem(simulate(component("input u, Y = 0 output z = u + Y"), recorded)), "bad-table@0:0");

  const char* const doubled =
      R"("stop": 2, "solver": "rk4", "faults": [{"on": "u", "kind": "gain", "value": 2}, {"on": "u", "kind": "offset", "value": 1}])";
  EXPECT_EQ(values(driven_by(ramp, true, doubled), "area"), (Values{0, 2, 6}));

  for (const Trace& wrong : {Trace{{{"t", {0, 5}}, {"u", {0, 1}}}}, Trace{{{"time", {1}}, {"u", {0}}}},
                             Trace{{{"u", {NAN}}}}, Trace{{{"u", {}}}}}) {
    EXPECT_EQ(first_problem(simulate(model, driven_by(wrong, false, R"("stop": 1)"))), "bad-table@0:0");
  }
  EXPECT_FALSE(simulate(model, driven_by(timed, false, R"("stop": 1, "inputs": {"u": 1})")).has_value());
}

TEST(Measures, MeetTheirDefinitions) {
  const std::pair<const char*, std::optional<double>> rows[] = {
      {"integral(x)", 6},
      {"integral(x, 1, 3)", 3},
      {"integral(x, 1.5, 2.25)", 1},
      {"mean(x, 2, stop)", 2.5},
      {"minimum(x, 0.5, 3)", 1},
      {"maximum(x, 0, 3)", 3},
      {"final(x) * k + stop", 16},
      {"first_time(x > 1)", 2},
      {"last_time(x < 3)", 2},
      {"final(x > 3)", 1},
      {"first_time(x > 1, 3, 4)", 3},
      {"first_time(x > 9)", {}},
      {"mean(x, 2, 2)", {}},
      {"clamp(1 / (stop - 4), 0, 1)", {}},
      {"integral(x, 0, 5)", {}},
      {"maximum(x, 1.2, 1.8)", {}},
      {"maximum(sqrt(2 - x))", {}},
      {"integral(sqrt(2 - x), 1, 3)", 1},
      {"clamp(final(x) / minimum(x), 0, 1)", {}},
      {"first_time(x > 9) > 1", {}},
      {"if final(x) > 0 then 1 else first_time(x > 9)", 1},
      {"min(1, first_time(x > 9))", {}},
      {"integral(count(sqrt(2 - x) > 9))", {}},
      {"final(sqrt(2 - x) > 9)", {}},
      {"first_time(sqrt(2 - x) < 1, 0, 2)", 2},
      {"last_time(sqrt(2 - x) > 0)", {}},
  };
  for (const auto& [text, value] : rows) EXPECT_EQ(measure_of(text), value) << text;
  EXPECT_NEAR(*measure_of("integral(x * x)", R"("stop": 3, "solver": "rk4")"), 9, 1e-12);
  EXPECT_NEAR(*measure_of("mean(k)", R"("stop": 10, "step": 0.7)"), 3, 1e-12);
}

TEST(Simulate, RequirementsSpeakOfSignalsParametersAndMeasures) {
  const Specification specification = requirements_of(R"(
    A: the rig shall always satisfy x <= top
    B: the rig shall always satisfy x < k
    C: upon x >= 1 the rig shall within 1 second satisfy x >= 2
    D: the rig shall always satisfy !(never_s < 1)
    E: upon x > 9 the rig shall immediately satisfy x > 0)");
  const auto run = simulate(
      component("param k = 3 output x = time"),
      experiment_of(R"x("stop": 4, "step": 0.5, "measures": {"top": "maximum(x)", "never_s": "first_time(x > 9)"})x"),
      all_obligations(specification));
  EXPECT_EQ(run->verdict("A"), Verdict::passed);
  EXPECT_EQ(run->verdict("B"), Verdict::failed);
  EXPECT_EQ(run->findings[1].step, 6U);
  EXPECT_EQ(run->verdict("C"), Verdict::passed);
  EXPECT_EQ(run->verdict("D"), Verdict::untested);
  EXPECT_EQ(run->verdict("E"), Verdict::untested);
  EXPECT_EQ(
      first_problem(simulate(component("output z = 1"), experiment_of(R"("stop": 1)"), all_obligations(specification))),
      "unknown-name@2:5");
}

TEST(Simulate, StreamsItsRecordingAndCanBeCancelled) {
  const Model model = component("output y = time");
  Values streamed;
  RunOptions options{.record_interface = true, .on_record = [&](const TraceView& piece) {
                       streamed.insert(streamed.end(), piece.columns[1].values, piece.columns[1].values + piece.steps);
                     }};
  ASSERT_TRUE(simulate(model, experiment_of(R"("stop": 2500)"), {}, options).ok());
  EXPECT_EQ(streamed, signal_of(model, R"("stop": 2500)"));
  options.execution.progress = [](std::uint64_t, std::uint64_t) { return false; };
  EXPECT_EQ(first_problem(simulate(model, experiment_of(R"("stop": 1e9)"), {}, options)), "cancelled@0:0");
}

}  // namespace warrant::test
