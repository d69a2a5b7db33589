#pragma once
#include <string>

#include <fmt/core.h>

#include <warrant/archive/zip.hpp>
#include <warrant/support/files.hpp>

#include "sim/helpers.hpp"

namespace warrant::test {

/// The values of the probe's parameter `mishap`.
enum Mishap {
  no_mishap,
  fails,
  crashes,
  hangs,
  ends,
  warns,
  exits,
  ends_within_a_step,
  fails_to_terminate,
  stays_terminated
};

inline std::string probe_description(int version, const std::string& capabilities) {
  const auto variable = [&](const char* type_2, const char* type_3, const char* name, int reference,
                            const char* attributes, const std::string& start = "") {
    const std::string common = fmt::format(R"(name="{}" valueReference="{}" {})", name, reference, attributes);
    const std::string value = start.empty() ? "" : fmt::format(R"( start="{}")", start);
    return version == 2 ? fmt::format("<ScalarVariable {}><{}{}/></ScalarVariable>", common, type_2, value)
                        : fmt::format("<{0} {1}{2}>{3}</{0}>", type_3, common, value,
                                      reference == 0 ? R"(<Alias name="tank.level"/>)" : "");
  };
  const auto real = [&](const char* name, int reference, const char* attributes, const std::string& start = "") {
    return variable("Real", "Float64", name, reference, attributes, start);
  };
  const char* const output = R"(causality="output")";
  const char* const fixed = R"(causality="parameter" variability="fixed")";
  const std::string only_in_3 = R"(<UInt64 name="rows" valueReference="30" causality="structuralParameter" start="2"/>
      <Float32 name="m" valueReference="20" causality="input" start="1 2 3 4"><Dimension valueReference="30"/><Dimension start="2"/></Float32>
      <Float32 name="sums" valueReference="21" causality="output"><Dimension valueReference="30"/></Float32>)";
  return fmt::format(
             R"(<fmiModelDescription fmiVersion="{}.0" modelName="p" guid="{{probe}}" instantiationToken="{{probe}}">
      <CoSimulation modelIdentifier="Probe" {}/><DefaultExperiment startTime="0" stopTime="3" stepSize="1"/><ModelVariables>)",
             version, capabilities) +
         (version == 2 ? real("tank.level", 0, "") : only_in_3) +
         real("x", 0, R"(causality="output" initial="exact")", "0") + real("u", 1, R"(causality="input")", "0") +
         real("gain", 2, R"(causality="parameter" variability="tunable")", "1") + real("mishap_time", 3, fixed, "0") +
         real("der(x)", 4, "") + real("letter", 5, "") + real("process_steps", 6, "") + real("instances", 7, "") +
         variable("Integer", "UInt8", "mishap", 10, fixed, "0") +
         variable("Boolean", "Boolean", "on", 11, R"(causality="input")", "false") +
         variable("Boolean", "Boolean", "off", 12, output) + "</ModelVariables></fmiModelDescription>";
}

inline std::vector<ZipMember> probe_members(
    int version, const std::string& capabilities = R"(canGetAndSetFMUstate="true" canGetAndSetFMUState="true")") {
#ifdef __aarch64__
  const char* const platform = "aarch64-linux";
#else
  const char* const platform = "x86_64-linux";
#endif
  return {{"modelDescription.xml", probe_description(version, capabilities)},
          {fmt::format("binaries/{}/Probe.so", version == 2 ? "linux64" : platform), read_file(PROBE_LIBRARY).value()},
          {"resources/letter.txt", "a"}};
}

/// Each test runs for FMI 2 and 3.
class Probe : public testing::TestWithParam<int> {
 protected:
  [[nodiscard]] Model alone(Containment containment = {}) const {
    return load_model(path, {.containment = containment}).value();
  }

  [[nodiscard]] Model around(const std::string& body, Containment containment = {}) const {
    return load_model(folder.write("m.model", "import \"probe.fmu\" as Plant\ncomponent M {\n" + body + "\n}"),
                      {.containment = containment})
        .value();
  }

  static std::string mishap(Mishap which, int time) {
    return fmt::format(R"("stop": 5, "set": {{"u": 1, "mishap": {}, "mishap_time": {}}})", static_cast<int>(which),
                       time);
  }

  const ScratchDir folder;
  const std::string path = folder.write("probe.fmu", pack_zip(probe_members(GetParam())));
};

}  // namespace warrant::test
