#include <functional>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <warrant/archive/zip.hpp>

#include "limits/command.hpp"

// The numbers here are those of docs/limits.md, not the constants of the headers, so that the two cannot drift apart.

namespace warrant::test::limits {

/// `pattern` for each number below `count`, in which {0} is that number and {1} the next.
std::string numbered(std::string_view pattern, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += fmt::format(fmt::runtime(pattern), i, i + 1);
  return text;
}

std::string nested(std::string_view open, std::string_view core, std::string_view close, std::size_t depth) {
  return numbered(open, depth) + std::string(core) + numbered(close, depth);
}

/// An input whose size along one axis is given, and the command that reads it.
struct Limit {
  std::string name;
  std::uint64_t most;
  std::function<std::string(const Workspace&, std::uint64_t size)> prepare;  ///< Returns the arguments.
  std::string refusal;

  /// Whether an input of just the greatest size is tried too. For some that takes too long, or the size only
  /// stands for what is counted.
  bool is_tried_at_most = true;
};

void PrintTo(const Limit& limit, std::ostream* out) { *out << limit.name; }

using Text = std::function<std::string(std::uint64_t size)>;

/// The command gets one file.
auto file(const std::string& name, const std::string& arguments, const Text& text) {
  return [=](const Workspace& folder, std::uint64_t size) {
    folder.write(name, text(size));
    return arguments;
  };
}

auto sentence(const Text& text) { return file("r.fretish", "parse r.fretish", text); }
auto model(const Text& text) { return file("m.model", "simulate m.model --step 1 --stop 2", text); }
auto rendering(const std::string& target, const Text& text) {
  return file("r.fretish", "render r.fretish --out out --to " + target, text);
}

auto trace(const Text& text) {
  return [=](const Workspace& folder, std::uint64_t size) {
    folder.write("r.mtl", "R: x > 0\n");
    return file("t.csv", "check r.mtl --trace t.csv", text)(folder, size);
  };
}

auto campaign(const Text& keys) {
  return [=](const Workspace& folder, std::uint64_t size) {
    folder.write("m.model", "component M(a = 1, b = 1, c = 1) { output y = a + b + c\n" +
                                numbered("let s{0} = a * {0}\n", 1500) + "}");
    folder.project(R"("campaigns": [{"name": "c", "model": "m.model", "step": 1, "stop": 1, "criteria": "y > 0", )" +
                   keys(size) + "}]");
    return "campaign . c";
  };
}

auto run_of(const std::string& body, const std::function<std::string(std::uint64_t)>& options) {
  return [=](const Workspace& folder, std::uint64_t size) {
    folder.write("m.model", "component M(n = 1) {" + body + "}");
    return "simulate m.model --step 1 " + options(size);
  };
}

/// A file that takes no room, since it is one hole.
auto hollow_file(const std::string& name, const std::string& arguments) {
  return [=](const Workspace& folder, std::uint64_t size) {
    folder.write(name, "");
    std::filesystem::resize_file(folder.path(name), size);
    return arguments;
  };
}

template <class Number>
std::string little_endian(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string zip_that_states(std::uint64_t unpacked_size) {
  const ZipMember member{"a.reqif", "<REQ-IF/>"};
  std::string bytes = pack_zip({&member, 1});
  const std::string size = little_endian(static_cast<std::uint32_t>(unpacked_size));
  return bytes.replace(22, 4, size).replace(bytes.find("PK\1\2") + 24, 4, size);
}

/// A Zip64 directory of empty members.
std::string zip_of(std::uint64_t members) {
  const std::string first = "PK\3\4" + std::string(26, '\0');
  const std::string entry = "PK\1\2" + std::string(24, '\0') + '\2' + std::string(17, '\0') + "a/";
  std::string bytes = first;
  for (std::uint64_t i = 0; i < members; ++i) bytes += entry;
  const std::uint64_t end = bytes.size();
  bytes += "PK\6\6" + little_endian(std::uint64_t{44}) + std::string(12, '\0') + little_endian(members) +
           little_endian(members) + little_endian(end - first.size()) + little_endian(first.size());
  bytes += "PK\6\7" + std::string(4, '\0') + little_endian(end) + little_endian(std::uint32_t{1});
  return bytes + "PK\5\6" + std::string(4, '\0') + std::string(12, '\xFF') + std::string(2, '\0');
}

std::string fmu_with(std::uint64_t variables) {
  const ZipMember member{"modelDescription.xml", fmt::format(R"(
      <fmiModelDescription fmiVersion="3.0" modelName="m" instantiationToken="t"><CoSimulation modelIdentifier="M"/>
      <ModelVariables><Float64 name="x" valueReference="1" causality="output"><Dimension start="{}"/></Float64>
      </ModelVariables></fmiModelDescription>)",
                                                             variables)};
  return pack_zip({&member, 1});
}

std::string junit_with(const std::string& attributes, const std::string& content) {
  return "<testsuite" + attributes + "><testcase name='t' time='1'/>" + content + "</testsuite>";
}

constexpr bool only_past = false;

std::vector<Limit> limits_of_files() {
  return {
      {"FileSize", 1U << 30U, hollow_file("r.fretish", "parse r.fretish"), "limit of 1 GiB", only_past},
      {"TableSize", 1U << 30U, hollow_file("r.csv", "import r.csv"), "limit of 1 GiB", only_past},
      {"FmuSize", 1U << 30U, hollow_file("m.fmu", "simulate m.fmu"), "limit of 1 GiB", only_past},
      {"JsonNesting", 256,
       file("r.json", "parse r.json",
            [](auto n) {
              return R"([{"reqid": "R", "fulltext": "", "semantics": )" + nested("[", "", "]", n - 2) + "}]";
            }),
       "256 levels"},
      {"XmlNesting", 1024,
       file("r.xml", "import r.xml",
            [](auto n) { return junit_with("", nested("<testsuite>", "", "</testsuite>", n - 1)); }),
       "limit of 1024"},
      {"XmlAttributes", 1024,
       file("r.xml", "import r.xml", [](auto n) { return junit_with(numbered(" a{0}=''", n), ""); }),
       "1024 attributes"},
      {"UnpackedSize", 1U << 30U, file("r.reqifz", "import r.reqifz", zip_that_states), "limit of 1073741824",
       only_past},
      {"ZipMembers", 1'000'000, file("r.reqifz", "import r.reqifz", zip_of), "1000000 members", only_past},
      {"CsvRowSize", 64U << 20U, trace([](auto n) { return "x,y\n1," + std::string(n - 3, '1') + "\n"; }),
       "limit of 64 MiB", only_past},
      {"TraceColumns", 1U << 20U,
       trace([](auto n) { return "x" + std::string(n - 1, ',') + "\n1" + std::string(n - 1, ',') + "\n"; }),
       "1048576 cells"},
      {"TableColumns", 1U << 20U,
       file("r.csv", "import r.csv", [](auto n) { return "id,text" + std::string(n - 2, ',') + "\nR1,a\n"; }),
       "1048576 cells"},
      {"TableHeaderRow", 1000,
       file("r.csv", "import r.csv", [](auto n) { return numbered("note {0}\n", n - 1) + "id,text\nR1,a\n"; }), "1000"},
  };
}

std::vector<Limit> limits_of_requirements() {
  static const std::string start = "R: the c shall always satisfy ";
  const auto doubling = [](std::uint64_t levels) {
    return "function f0(x) = x + 1\n" + numbered("function f{1}(x) = f{0}(f{0}(x))\n", levels) +
           fmt::format("{}f{}(y) > 0\n", start, levels);
  };
  const auto delay = [](auto n) { return fmt::format("{}persisted({}, {}, p)", start, n, n + 1); };
  return {
      {"Brackets", 10'000, sentence([](auto n) { return start + nested("(", "p", " & q)", n); }), "10000 deep"},
      {"DeclaredVector", 10'000,
       sentence([](auto n) { return fmt::format("input v: real[{}]\n{}sum(v) > 0", n, start); }), "10000 elements"},
      {"WrittenVector", 10'000, sentence([](auto n) { return start + "sum([x" + numbered(", {0}", n - 1) + "]) > 0"; }),
       "10000 elements"},
      {"VectorIndex", 10'000, sentence([](auto n) { return fmt::format("{}v[{}] > 0", start, n); }), "10000"},
      {"Parameters", 256,
       sentence([](auto n) { return "function f(x" + numbered(", x{0}", n - 1) + ") = x\n" + start + "p"; }),
       "256 parameters"},
      {"Duration", 1ULL << 53U,
       sentence([](auto n) { return fmt::format("R: the c shall within {} ticks satisfy p", n + n % 2); }), "2^53"},
      {"Expansion", 22, sentence(doubling), "1000000 operations", only_past},
      {"Median", 1100, sentence([](auto n) { return fmt::format("input v: real[{}]\n{}median(v) > 0", n, start); }),
       "1000000 operations", only_past},
      {"ExpansionOfAllTexts", 125, sentence([](auto n) {
         return "input v: real[10000]\n" + numbered("R{0}: the c shall always satisfy sum(v) > {0}\n", n);
       }),
       "1000000 operations", only_past},
      {"SharedDefinitions", 110, sentence([](auto n) {
         return "internal shared = p" + numbered(" | true", 5000) + numbered("\nR{0}: c{0} shall satisfy shared", n);
       }),
       "1000000 operations", only_past},
      {"Bound", 1ULL << 53U,
       file("r.mtl", "parse r.mtl", [](auto n) { return fmt::format("R: O[0,{}] p", n + n % 2); }), "2^53"},
      {"LustreBrackets", 10'000,
       file("r.json", "parse r.json",
            [](auto n) {
              return R"([{"reqid": "R", "fulltext": "c shall satisfy p"}, {"variable_name": "p", "component_name": "c",
             "idType": "Internal", "dataType": "boolean", "assignment": ")" +
                     nested("(", "q", " and q)", n) + "\"}]";
            }),
       "10000 deep"},
      {"LookAhead", 1024, rendering("c", [](auto n) { return fmt::format("{}persists({}, p)", start, n); }),
       "limit is 1024"},
      {"ObserverDelay", 1U << 24U, rendering("c", delay), "limit is 16777216"},
      {"LustreDelay", 10'000, rendering("lustre", delay), "limit is 10000"},
      {"LtlFormula", 20,
       rendering(
           "ltl-past",
           [](auto n) { return "function f(x) = x xor preBool(false, x)\n" + start + nested("f(", "p", ")", n); }),
       "1048576 bytes", only_past},
  };
}

std::vector<Limit> limits_of_models() {
  const auto imports = [](const Workspace& folder, std::uint64_t depth) {
    for (std::uint64_t i = 0; i < depth; ++i) {
      folder.write(fmt::format("{}.model", i), fmt::format("import \"{}.model\" component C{} {{}}", i + 1, i));
    }
    folder.write(fmt::format("{}.model", depth), "component Last {}");
    return "simulate 0.model --step 1 --stop 2";
  };
  const auto stop = [](auto n) { return fmt::format("--stop {}", n); };
  return {
      {"ModelBrackets", 256,
       model([](auto n) { return "component M { let y = " + nested("(", "1", ")", n - 1) + "}"; }), "256 deep"},
      {"Parts", 200,
       model([](auto n) { return "component C0 {}\n" + numbered("component C{1} {{ part p = C{0}() }}\n", n); }),
       "200 levels"},
      {"Extends", 200,
       model([](auto n) { return "component C0 {}\n" + numbered("component C{1} extends C{0} {{}}\n", n); }),
       "200 levels"},
      {"Imports", 200, imports, "200 levels"},
      {"Signals", 20, model([](auto n) {
         return "component C0 { let y = 1 }\n" + numbered("component C{1} {{ part a = C{0}() part b = C{0}() }}\n", n);
       }),
       "2000000 signals", only_past},
      {"Steps", 100'000'000'000, run_of("output y = time", stop), "100000000000 steps", only_past},
      {"DelayedValues", 1U << 27U,
       run_of("delay late = time by n  output y = late",
              [](auto n) { return fmt::format("--set n={} --stop {} --measure 'm=final(y)'", n, 2 * n); }),
       "134217728 values", only_past},
      {"RecordedValues", 1U << 29U,
       [](const Workspace& folder, std::uint64_t steps) {
         folder.write("m.model", "component M { output y = time }");
         folder.project(fmt::format(R"json("cases": [{{"name": "c", "model": "m.model", "step": 1, "stop": {},
             "measures": {{"last": "final(y)"}}, "criteria": "y <= last"}}])json",
                                    steps - 1));
         return "verify .";
       },
       "536870912 values", only_past},
      {"FmuVariables", 1'000'000, file("m.fmu", "simulate m.fmu --signals", fmu_with), "1000000 variables", only_past},
      {"Scenarios", 1'000'000'000'000, campaign([](auto n) { return fmt::format(R"("runs": {})", n); }),
       "1000000000000 runs", only_past},
      {"GridPoints", 10'000, campaign([](auto n) {
         return fmt::format(R"("vary": {{"a": {0}, "b": {0}, "c": {0}}})",
                            fmt::format(R"({{"steps": [0, 1, {}]}})", n));
       }),
       "1000000000000 points", only_past},
      {"AxisValues", 10'000'000,
       campaign([](auto n) { return fmt::format(R"("vary": {{"a": {{"steps": [0, 1, {}]}}}})", n); }), "10000000",
       only_past},
      {"FaultCombinations", 1, campaign([](auto n) {
         return fmt::format(R"("candidates": [{{"on": "s*", "kind": "stuck"}}], "order": {})", n);
       }),
       "1000000 combinations", only_past},
  };
}

/// A study whose one total is 5 kg.
auto study(const std::function<std::string(std::uint64_t)>& prose, const Text& keys) {
  return [=](const Workspace& folder, std::uint64_t size) {
    folder.write("parts.csv", "id,mass\nframe,5\n");
    folder.project(R"("requirements": [{"id": "R", "text": ")" + prose(size) + R"json("}],
        "trade": {"components": "parts.csv", "totals": {"m": "sum(mass)"}, "criteria": {"light": "-m"},
                  "gate": {"Mass": {"metric": "m", "unit": "kg", "requirement": "R"}})json" +
                   keys(size) + "}");
    return "trade .";
  };
}

std::vector<Limit> limits_of_studies() {
  const auto in_units = [](auto) { return "It shall weigh at most 9 ua."; };
  const auto chain = [](std::uint64_t length) {
    std::string units;
    for (char letter = 'a'; letter + 1U < 'a' + length; ++letter) {
      units += fmt::format(R"("u{}": "1 u{:c}", )", letter, letter + 1);
    }
    return fmt::format(R"(, "units": {{{}"u{:c}": "1 kg"}})", units, 'a' + length - 1);
  };
  return {
      {"Prose", 10'000,
       study([](auto n) { return fmt::format("{:<{}}kg", "It shall weigh at most 9", n - 2); },
             [](auto) { return ""; }),
       "10000 bytes"},
      {"UnitChain", 25, study(in_units, chain), "more than 16", only_past},
      {"WeightSamples", 10'000'000'000,
       study([](auto) { return "It shall weigh at most 9 kg."; },
             [](auto n) { return fmt::format(R"(, "samples": {})", n); }),
       "10000000000 samples", only_past},
  };
}

class StatedLimit : public testing::TestWithParam<Limit> {
 protected:
  static Exit run_with(std::uint64_t size) {
#ifdef IS_SANITIZED
    const std::string memory_limit;  // A sanitizer reserves terabytes.
#else
    const std::string memory_limit = "ulimit -v 2097152 && ";
#endif
    const Workspace folder;
    return run_shell(folder, memory_limit + "$WARRANT " + GetParam().prepare(folder, size));
  }
};

TEST_P(StatedLimit, IsNamedToInputJustPastItWithin2GiB) {
  const Limit& limit = GetParam();
  const Exit past = run_with(limit.most + 1);
  EXPECT_THAT(past.out + past.err, testing::HasSubstr(limit.refusal));
  // That a target cannot express a requirement is a result, and no error.
  EXPECT_EQ(past.code, past.out.find("not rendered") != std::string::npos ? 0 : 2);
  if (!limit.is_tried_at_most) return;
  const Exit within = run_with(limit.most);
  EXPECT_EQ(within.code, 0) << within.err.substr(0, 1000);
  EXPECT_THAT(within.out + within.err, testing::Not(testing::HasSubstr(limit.refusal)));
}

INSTANTIATE_TEST_SUITE_P(Files, StatedLimit, testing::ValuesIn(limits_of_files()), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Requirements, StatedLimit, testing::ValuesIn(limits_of_requirements()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Models, StatedLimit, testing::ValuesIn(limits_of_models()), testing::PrintToStringParamName());

INSTANTIATE_TEST_SUITE_P(Studies, StatedLimit, testing::ValuesIn(limits_of_studies()),
                         testing::PrintToStringParamName());

}  // namespace warrant::test::limits
