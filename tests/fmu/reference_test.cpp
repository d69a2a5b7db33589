#include <sstream>

#include <warrant/support/files.hpp>

#include "sim/helpers.hpp"

namespace warrant::test {
namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) parts.emplace_back(trim(part));
  return parts;
}

/// An array is one field of the published file. Returns how many values were compared.
std::size_t compare_with_published(const Trace& trace, const std::string& published) {
  const std::vector<std::string> lines = split(published, '\n');
  const std::vector<std::string> names = split(lines[0], ',');
  EXPECT_EQ(trace.steps(), lines.size() - 1);
  std::size_t compared = 0;
  for (std::size_t row = 0; row < std::min(trace.steps(), lines.size() - 1); ++row) {
    const std::vector<std::string> fields = split(lines[row + 1], ',');
    for (std::size_t field = 0; field < fields.size(); ++field) {
      const std::vector<std::string> words = split(fields[field], ' ');
      for (std::size_t i = 0; i < words.size(); ++i) {
        const Trace::Column* column =
            trace.find(words.size() == 1 ? names[field] : names[field] + "[" + std::to_string(i + 1) + "]");
        if (column == nullptr) continue;  // Text, or a type that FMI 2 lacks.
        const double expected = words[i] == "false" ? 0 : parse_number(words[i]).value();
        EXPECT_NEAR(column->values[row], expected, field == 0 ? 1e-12 : 0) << column->name << " in row " << row;
        ++compared;
      }
    }
  }
  return compared;
}

}  // namespace

TEST(ReferenceFmus, ReproduceTheirPublishedResults) {
  SKIP_WITHOUT_CONFORMANCE_FILES();
  const std::filesystem::path folder = REFERENCE_FMUS_DIR;
  if (folder.empty()) GTEST_SKIP() << "WARRANT_REFERENCE_FMUS_DIR is not set";
  for (const std::string version : {"2.0", "3.0"}) {
    for (const std::string name :
         {"BouncingBall", "Dahlquist", "Feedthrough", "Resource", "Stair", "StateSpace", "VanDerPol"}) {
      if (name == "StateSpace" && version == "2.0") continue;
      const std::filesystem::path fmu = folder / version / (name + ".fmu");
      SCOPED_TRACE(fmu.string());
      // The FMI 2 descriptions of two of them name no step; the published results have these.
      Experiment experiment;
      if (version == "2.0" && name == "Feedthrough") experiment.step = 0.1;
      if (version == "2.0" && name == "Resource") experiment.step = 1;
      const Trace trace =
          simulate(load_model(fmu, {.containment = {true}}).value(), experiment, {}, {.record_interface = true})
              .value()
              .trace;
      const std::string published =
          read_file(conformance_dir() / "fmi/reference-results" / (name + "_out.csv")).value();
      EXPECT_GT(trace.columns.size(), 1U);
      EXPECT_EQ(compare_with_published(trace, published), trace.steps() * trace.columns.size());
    }
  }
}

}  // namespace warrant::test
