#include <cmath>

#include <warrant/support/files.hpp>

#include "sim/helpers.hpp"

namespace warrant::test {

TEST(Language, OperatorsBindAsDocumented) {
  const std::pair<const char*, double> rows[] = {
      {"1 + 2 * 3", 7},
      {"2 ^ 3 ^ 2", 512},
      {"-2 ^ 2", -4},
      {"2 ^ -1", 0.5},
      {"8 / 4 / 2", 1},
      {"7 - 2 - 1", 4},
      {"-7 mod 3", 2},
      {"1 / 2", 0.5},
      {"count(not 1 > 2 and true, false or 1 == 1, true xor true)", 2},
      {"min(3, 1, 2) + max(1, 5)", 6},
      {"if false then 1 else if true then 2 else 3", 2},
      {"1 + if false then 1 else 2 * 3", 7},
      {"clamp(9, 0, 4)", 4},
      {"median(9, 1, 4)", 4},
      {"round(-2.5) + .5e1", 2},
      {"floor(pi)", 3},
  };
  for (const auto& [text, value] : rows) {
    EXPECT_EQ(signal_of(component(std::string("output y = ") + text), R"("stop": 0)"), Values{value}) << text;
  }
}

TEST(Language, NamesEachMistakeAndPointsAtIt) {
  const std::pair<const char*, const char*> rows[] = {
      {"output y = 1 +", "syntax@3:1"},
      {"output y = (1 + 2", "unclosed-bracket@2:12"},
      {"output y = 1 < 2 < 3", "syntax@2:18"},
      {"outptu y = 1", "syntax@2:1"},
      {"input inflow output y = inflwo", "unknown-name@2:25"},
      {"output y = 1 + true", "type@2:16"},
      {"output y = if 1 then 2 else 3", "type@2:15"},
      {"output y = sine(1)", "unknown-function@2:12"},
      {"output y = sqrt(1, 2)", "arguments@2:12"},
      {"let y = 1 let y = 2", "duplicate-name@2:15"},
      {"state x = 0", "missing-equation@2:7"},
      {"let x = 0 der x = 1", "not-a-state@2:15"},
      {"state x = 0 der x = 1 der x = 2", "duplicate-name@2:27"},
      {"param k = time", "not-constant@2:11"},
      {"let n: int = 0.5", "type@2:14"},
      {"part lag = Lag(tau = 1)", "unconnected-input@2:6"},
      {"part lag = Lag(u = 1)", "unset-parameter@2:6"},
      {"part lag = Lag(u = 1, taux = 1)", "unknown-name@2:23"},
      {"part lag = Lagg()", "unknown-name@2:12"},
      {"part me = M()", "too-deep@1:11"},
      {"let a = b + 1\nlet b = a", "algebraic-loop@2:5"},
      {"table t = [1: 0, 1: 1]", "bad-table@2:18"},
      {"machine m { state A { when true goto B } }", "unknown-name@2:38"},
      {"machine m { state A { y = 1 } }", "unknown-name@2:23"},
  };
  for (const auto& [body, problem] : rows) {
    EXPECT_EQ(first_problem(parse_model(Source("m", std::string("component M {\n") + body + "\n}"))), problem) << body;
  }
}

TEST(Language, ALoopThroughPartsIsNamedInFull) {
  const auto parsed = parse_model(Source("m", "component M { part s = Saturation(u = s.y + 1) }"));
  EXPECT_THAT(parsed.diagnostics().at(0).message, testing::HasSubstr("s.u needs s.y needs s.u"));
}

TEST(Language, LengthIsFreeAndNestingIsLimited) {
  std::string sum = "output y = 0";
  std::string chain = "let x0 = true output y = x20000";
  for (int i = 0; i < 20000; ++i) {
    sum += " + time";
    chain += " let x" + std::to_string(i + 1) + " = x" + std::to_string(i);
  }
  EXPECT_EQ(signal_of(component(sum), R"("stop": 1)"), (Values{0, 20000}));
  EXPECT_EQ(signal_of(component(chain), R"("stop": 0)"), Values{1});
  EXPECT_EQ(first_problem(parse_model(Source("m", "component M { let y = " + std::string(100000, '(')))),
            "too-deep@1:279");

  std::string doubling = "component C0 { let y = 1 }\n";
  for (int i = 0; i < 60; ++i) {
    const std::string inner = "C" + std::to_string(i);
    doubling.append("component C")
        .append(std::to_string(i + 1))
        .append(" { part a = ")
        .append(inner)
        .append("() part b = ")
        .append(inner)
        .append("() }\n");
  }
  EXPECT_EQ(first_problem(parse_model(Source("m", doubling))), "too-large@61:11");
}

TEST(Language, ParametersAreInheritedOverriddenAndSetAtAnyDepth) {
  const Model model = model_of(R"(
    component Leaf(k, own = 1) { output y = k * own }
    component Middle { part a = Leaf(...) part b = Leaf(k = 100) output y = a.y + b.y }
    component Base(k = 2) { part middle = Middle() output y = middle.y }
    component Top extends Base { param k = 3 })");
  EXPECT_EQ(signal_of(model, R"("stop": 0)"), Values{103});
  EXPECT_EQ(signal_of(model, R"("stop": 0, "set": {"k": 5})"), Values{105});
  EXPECT_EQ(signal_of(model, R"("stop": 0, "set": {"middle.b.own": "k - 1"})"), Values{203});
  EXPECT_EQ(signal_of(model, R"("stop": 0, "set": {"*.own": 10})"), Values{1030});
}

TEST(Language, ImportsAreReadOnceAndCountInTheHash) {
  const ScratchDir folder;
  folder.write("parts/a.model", "import \"../top.model\" component A { output y = 4 }");
  const std::string top =
      folder.write("top.model", "\xEF\xBB\xBFimport \"parts/a.model\"\r\ncomponent T { part a = A() }\r\n");
  const Model model = load_model(top).value();
  EXPECT_EQ(signal_of(model, R"("stop": 0)", "a.y"), Values{4});
  folder.write("parts/a.model", "component A { output y = 5 }");
  EXPECT_NE(load_model(top)->hash(), model.hash());
  EXPECT_EQ(first_problem(load_model(folder.write("b.model", "import \"absent.model\""))), "bad-import@1:8");
}

TEST(Language, DiscreteStatesLatchesAndDelays) {
  EXPECT_EQ(signal_of(component("discrete y = 1 in [0, 10] next y = 2 * y"), R"("stop": 5)"),
            (Values{1, 2, 4, 8, 10, 10}));
  EXPECT_EQ(signal_of(component("latch y: set time == 1 or time >= 4, reset time == 3 or time == 4"), R"("stop": 5)"),
            (Values{0, 1, 1, 0, 0, 1}));
  const Model late = component("param lag = 2 delay y = time + 10 by lag initially -1");
  EXPECT_EQ(signal_of(late, R"("stop": 3)"), (Values{-1, -1, 10, 11}));
  EXPECT_EQ(signal_of(late, R"("stop": 3, "set": {"lag": 0.5})"), (Values{-1, 10, 11, 12}));
  EXPECT_EQ(signal_of(late, R"("stop": 1, "set": {"lag": 0})"), (Values{10, 11}));
  EXPECT_EQ(signal_of(late, R"("stop": 1, "set": {"lag": 1e300})"), (Values{-1, -1}));
  EXPECT_EQ(signal_of(late, R"("stop": 2.1, "step": 0.7, "set": {"lag": 2.1})"), (Values{-1, -1, -1, 10}));
  EXPECT_EQ(first_problem(simulate(late, experiment_of(R"("stop": 1, "set": {"lag": -1})"))), "bad-delay@2:21");
  EXPECT_EQ(signal_of(component("let u = time + 5 delay y = u by 2 initially u"), R"("stop": 3)"),
            (Values{5, 5, 5, 6}));
}

TEST(Language, TablesInterpolateAndHoldTheirEnds) {
  EXPECT_EQ(signal_of(component("table t = [1: 10, 3: 20, 4: 0] output y = t(time)"), R"("stop": 5)"),
            (Values{10, 10, 15, 20, 0, 0}));
  const Model plane = component(
      "table low = [0: 0, 2: 2] table high = [0: 10, 2: 30] table both = [0: low(time), 4: high(time)] output y = "
      "both(1)");
  EXPECT_EQ(signal_of(plane, R"("stop": 1)"), (Values{2.5, 5.75}));
}

TEST(Language, AMachineTakesItsFirstExitThatHoldsAndOnlyOneAStep) {
  const auto machine = [](const std::string& options) {
    return component("machine m " + options + R"( {
      output y = -1
      state A { y = 1  when age >= 2 goto B  when age >= 2 goto C }
      state B { y = 20 + age  when age >= 2 goto C }
      state C { when true goto A }
    })");
  };
  EXPECT_EQ(signal_of(machine(""), R"("stop": 6)", "m"), (Values{0, 0, 1, 1, 2, 0, 0}));
  EXPECT_EQ(signal_of(machine(""), R"("stop": 6)"), (Values{1, 1, 20, 21, -1, 1, 1}));
  EXPECT_EQ(signal_of(machine("holding"), R"("stop": 6)"), (Values{-1, 1, 1, 21, 21, 21, 1}));
  EXPECT_EQ(signal_of(machine("every 1.5"), R"("stop": 4.5, "step": 0.5)", "m.B"),
            (Values{0, 0, 0, 0, 0, 0, 1, 1, 1, 1}));
  EXPECT_EQ(signal_of(component("machine m { state A { when age >= 2.1 goto B } state B {} }"),
                      R"("stop": 2.1, "step": 0.7)", "m"),
            (Values{0, 0, 0, 1}));
}

TEST(Language, TheModelsInTheManualRun) {
  const std::string page = read_text_file(source_dir() / "docs/models.md").value();
  const std::string_view opener = "```model\n";
  int models = 0;
  for (auto at = page.find(opener); at != std::string::npos; at = page.find(opener, at), ++models) {
    at += opener.size();
    EXPECT_TRUE(simulate(model_of(page.substr(at, page.find("```", at) - at)), experiment_of(R"("stop": 60)")).ok());
  }
  EXPECT_GT(models, 0);
}

TEST(Library, ComponentsMeetTheirDefinitions) {
  const auto output = [](const std::string& part, const std::string& name = "p.y") {
    return signal_of(component("part p = " + part), R"("stop": 3)", name);
  };
  EXPECT_EQ(output("Integrator(u = 1, gain = 2, initial = 1, upper = 6)"), (Values{1, 3, 5, 6}));
  EXPECT_EQ(output("Lag(u = 8, tau = 2)"), (Values{0, 4, 6, 7}));
  EXPECT_EQ(output("Saturation(u = time, lower = 1, upper = 2)"), (Values{1, 1, 2, 2}));
  EXPECT_EQ(output("RateLimiter(u = if time == 1 then 50 else 5, rise = 3, fall = 2)"), (Values{5, 8, 6, 5}));
  EXPECT_EQ(output("Delay(u = time, seconds = 1, initial = 7)"), (Values{7, 0, 1, 2}));
  EXPECT_EQ(output("Voter(a = 1, b = 2, c = time)"), (Values{1, 1, 2, 2}));
  EXPECT_EQ(output("Voter(a = 1, b = 1, c = time, tolerance = 1)", "p.disagree"), (Values{0, 0, 0, 1}));
  EXPECT_EQ(output("Majority(a = true, b = time == 1, c = time == 3)"), (Values{0, 1, 0, 1}));
  EXPECT_EQ(output("PID(error = time + 1, kp = 2, ki = 10, kd = 100, filter_tau = 1)"), (Values{2, 114, 136, 168}));
  EXPECT_EQ(output("PID(error = 1, ki = 1, upper = 1.5)", "p.integral"), (Values{0, 1, 1, 1}));
}

}  // namespace warrant::test
