#pragma once
#include <optional>
#include <string>
#include <vector>

#include <warrant/signals/trace.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// Proved, refuted or undecided.
struct Answer {
  std::optional<bool> holds;
  std::string reason;  ///< Why it is undecided.
};

/// Steps that show something, with the inputs in the first columns. The last step is the one that matters.
struct Witness {
  Trace trace;
  std::string explanation;
};

/// Requirements that no implementation can meet together.
struct Conflict {
  std::vector<std::string> requirements;
  bool is_minimal = true;  ///< It is proved that without any one of them the rest can be met.
  Witness witness;
};

/// A step at which no requirement constrains an output.
struct Gap {
  std::string output;
  Witness witness;
};

/// Requirements that are linked by their outputs.
struct ComponentAnalysis {
  std::string name;       ///< Its outputs, or the id of a requirement that has none.
  std::string component;  ///< The component that the sentences name.
  std::string project;
  std::vector<std::string> requirements;
  std::vector<std::string> assumptions;

  Answer satisfiable;  ///< Some endless run meets the assumptions and the requirements.
  Answer consistent;   ///< For all inputs some outputs do, even if they must foresee the inputs.
  Answer realizable;   ///< For all inputs some outputs do, chosen step by step.
  Answer complete;     ///< At every step some requirement constrains each output.

  std::vector<Conflict> conflicts;
  bool has_all_conflicts = false;
  std::optional<Witness> inconsistency;  ///< Inputs that no outputs can serve.
  std::vector<Gap> gaps;
  std::vector<std::string> never_triggered;
  std::vector<std::string> implied;  ///< Each by all the others, so only one at a time can be dropped.
  std::vector<std::string> notes;    ///< What the lists above may lack, and why.
};

/// A shortest run on which one requirement is `passed` and no other of its component fails.
struct GeneratedTest {
  std::string requirement;
  std::optional<Trace> trace;
  std::string reason;  ///< Why there is no trace.
  std::string file;    ///< Where it was written, if it was.
};

/// A requirement that takes no part in the analysis.
struct SkippedRequirement {
  std::string requirement;
  std::string reason;
};

struct Analysis {
  std::vector<ComponentAnalysis> components;
  std::vector<GeneratedTest> tests;
  std::vector<SkippedRequirement> skipped;
};

/// The report of `warrant analyze`: the fields "components", "tests" and "skipped".
void write_fields(JsonWriter& json, const Analysis& analysis);

/// The same for people.
[[nodiscard]] std::string describe(const Analysis& analysis);

/// Satisfied if every component is proved realizable.
[[nodiscard]] Judgement judge(const Analysis& analysis);

}  // namespace warrant
