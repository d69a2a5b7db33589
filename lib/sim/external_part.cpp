#include <fmt/core.h>

#include "sim/equations.hpp"

namespace warrant {

Diagnostic ExternalPart::diagnostic(std::string code, std::string_view message, Severity severity) const {
  return {
      .code = std::move(code), .message = fmt::format("{}: {}", name(), message), .where = where, .severity = severity};
}

void ExternalPart::blame(const std::exception& error) const {
  const auto* const failure = dynamic_cast<const Failure*>(&error);
  if (failure == nullptr || failure->diagnostics().empty()) throw Failure(diagnostic("model-error", error.what()));
  const Diagnostic& cause = failure->diagnostics().front();
  Diagnostic blamed = diagnostic(cause.code, cause.message);
  blamed.hint = cause.hint;
  throw Failure(blamed);
}

Equations equations_of(std::shared_ptr<const ExternalModel> model, const Location& where) {
  using Kind = Signal::Kind;
  using Role = SignalInfo::Role;
  constexpr std::array kinds{Kind::parameter, Kind::parameter, Kind::input, Kind::external, Kind::external};
  constexpr std::array roles{Role::parameter, Role::parameter, Role::input, Role::output, Role::local};
  const ExternalModel::Description& description = model->description();
  Equations equations;
  equations.name = description.name;
  equations.default_step = description.step;
  equations.default_stop = description.stop;
  const auto add_name = [&](const std::string& name) {
    // The model's own `time` or `dt` is reached as a part's, where the name is not the clock's.
    const auto [known, is_new] = equations.by_path.emplace(name, equations.signals.size() - 1);
    if (!is_new && known->second >= Equations::clock_signals && known->second != equations.signals.size() - 1) {
      fail("duplicate-name", fmt::format("{} has two variables called '{}'", description.name, name), where);
    }
  };
  for (std::size_t index = 0; index < description.variables.size(); ++index) {
    const ExternalVariable& variable = description.variables[index];
    const auto role = static_cast<std::size_t>(variable.role);
    Signal signal{.path = variable.name,
                  .kind = kinds.at(role),
                  .role = roles.at(role),
                  .where = where,
                  .port = ExternalPort{0, index},
                  .has_start = variable.start.has_value()};
    if (variable.start && signal.kind != Kind::external)
      signal.value = equations.graph.constant(*variable.start, variable.type);
    equations.add(std::move(signal), variable.type);
    add_name(variable.name);
    for (const std::string& alias : variable.aliases) add_name(alias);
  }
  equations.externals.push_back({std::move(model), {}, where});
  return equations;
}

}  // namespace warrant
