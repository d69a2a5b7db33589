#pragma once
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <warrant/logic/parse.hpp>
#include <warrant/sim/run_campaign.hpp>

#include "common/environment.hpp"

namespace warrant::test {

using Values = std::vector<double>;

inline Model model_of(const std::string& text) { return parse_model(Source("m.model", text)).value(); }

/// A component with these statements.
inline Model component(const std::string& body) { return model_of("component M {\n" + body + "\n}"); }

inline Model soup_model(const std::string& name) {
  return load_model(source_dir() / "examples/soup/models" / (name + ".model")).value();
}

/// From the fields of a JSON object. The step is 1 unless they say otherwise.
inline Experiment experiment_of(const std::string& fields) {
  return read_experiment(parse_json(Source("e.json", "{" + fields + "}")).value(), {}, {.step = 1}).value();
}

inline Campaign campaign_of(const std::string& fields) {
  return read_campaign(parse_json(Source("c.json", "{" + fields + "}")).value(), {}, {.step = 1}).value();
}

inline Specification requirements_of(const std::string& fretish) {
  const Document document{Notation::fretish, Source("r.fretish", fretish)};
  return parse_specification({&document, 1}).flawless();
}

/// The values of one signal at each step.
inline Values signal_of(const Model& model, const std::string& fields, const std::string& name = "y") {
  return simulate(model, experiment_of(fields), {}, {.record = {name}}).value().trace.find(name)->values;
}

inline std::vector<Backend> backends() {
  std::vector all{Backend::scalar, Backend::vector};
  if (can_compile()) all.push_back(Backend::compiled);
  return all;
}

}  // namespace warrant::test
