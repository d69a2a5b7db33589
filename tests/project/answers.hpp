#pragma once
#include <warrant/project/status.hpp>
#include <warrant/project/verify.hpp>

#include "common/sample_project.hpp"

namespace warrant::test {

/// What a call on a project says, in the words of its JSON.
struct Answer {
  int exit;
  std::string text;
  Words statuses;
  Words outcomes;
  std::string error;

  [[nodiscard]] bool says(std::string_view part) const { return text.find(part) != std::string::npos; }
};

template <class Call>
Answer ask(const Workspace& workspace, Call call, const std::string& artifacts = "") {
  const auto result = attempt<ProjectReport>(
      [&] { return call(load_project(workspace.path(), artifacts.empty() ? "" : workspace.path(artifacts)).value()); });
  Answer answer{static_cast<int>(judgement_of(result)), to_json(result)};
  const Json json = parse_json(Source("report", answer.text)).value();
  answer.error = first_error_in(json);
  if (result.has_value()) {
    answer.statuses = statuses_in(json);
    answer.outcomes = outcomes_in(json);
  }
  return answer;
}

inline Answer verified(const Workspace& workspace, const Selection& selection = {}, const std::string& artifacts = "") {
  return ask(workspace, [&](const Project& project) { return verify(project, {selection}); }, artifacts);
}

inline Answer stored(const Workspace& workspace, const std::string& artifacts = "") {
  return ask(workspace, status_of, artifacts);
}

inline const Words all_tanks_pass{{"SYS", "passed"}, {"FULL", "passed"}, {"SAFE", "passed"}, {"CALM", "passed"}};

}  // namespace warrant::test
