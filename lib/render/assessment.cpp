#include <algorithm>

#include <fmt/core.h>

#include "render/matlab.hpp"
#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

constexpr const char* assessment_block = "Test Assessment";

constexpr const char* assessment_creation = R"(%% The block, with one plain step
new_system(model);
block = [model '/Test Assessment'];
add_block('sltestlib/Test Assessment', block);
steps = sltest.testsequence.findStep(block);
is_child = ~cellfun(@isempty, strfind(steps, '.'));
for k = numel(steps):-1:1
    if is_child(k)
        sltest.testsequence.deleteStep(block, steps{k});
    end
end
step = steps{find(~is_child, 1)};
sltest.testsequence.editStep(block, step, 'IsWhenStep', false);
)";

std::string assessment_symbol(const RenderedSymbol& symbol, const char* scope, const std::string& initial) {
  return fmt::format(
      "sltest.testsequence.addSymbol(block, '{0}', 'Data', '{1}');\n"
      "sltest.testsequence.editSymbol(block, '{0}', 'DataType', '{2}', 'Size', '{3}'{4}{5});\n",
      symbol.name, scope, simulink_type(symbol.type), std::max<std::size_t>(symbol.size, 1),
      initial.empty() ? "" : ", 'InitialValue', ", initial);
}

/// One step whose action holds the observers of all requirements side by side.
class AssessmentWriter : public Writer {
 public:
  AssessmentWriter(Job& job, const Unit& unit)
      : job_(&job), unit_(&unit), ports_(job.specification, unit, names_), validity_(unit.group_count) {}

  void add(const Member& member, RenderedRequirement& result) override {
    const bool is_assumption = member.requirement->is_assumption;
    result.name = labels_.claim(member.requirement->id);
    const MatlabSection section = make_section(*job_, member, ports_, names_,
                                               {.language = &action_language(),
                                                .prefix = result.name,
                                                .assumed = is_assumption ? "" : validity_[member.group],
                                                .wants_intact = is_assumption});
    result.precondition = section.due;
    result.postcondition = section.holds;
    result.needs_last_step = section.reads_last_step;
    result.text = section.compute + verification(section, result) + section.update;
    if (is_assumption) result.text += assume(validity_[member.group], section.intact);

    action_ += '\n';
    append_comment(action_, caption_of(*job_, member), "% ");
    action_ += result.text;
    locals_.insert(locals_.end(), section.memories.begin(), section.memories.end());
    locals_.insert(locals_.end(), section.variables.begin(), section.variables.end());
    signals_.insert(signals_.end(), section.signals.begin(), section.signals.end());
    reads_last_step_ |= section.reads_last_step;
  }

  std::vector<RenderedFile> finish(RenderedModel& model) override {
    model.name = unit_->name + "_ta";
    model.symbols = ports_.symbols_of(signals_);
    std::string script = script_opening(*job_, model, "a script that builds a Test Assessment block");
    script += assessment_creation;

    script += "\n%% Signals\n" + script_inports(model.symbols);
    for (const RenderedSymbol& symbol : model.symbols) script += assessment_symbol(symbol, "Input", "");
    for (std::size_t i = 0; i < model.symbols.size(); ++i) {
      script += script_line(model.symbols[i].name, assessment_block, i + 1);
    }

    script += "\n%% Flags, counters and intermediate values\n";
    std::string opening;
    if (reads_last_step_) {
      script += assessment_symbol({"stop_time"}, "Constant", "stop_time");
      locals_.push_back({"last_step", RenderedSymbol::Role::local, Type::boolean});
      opening = fmt::format("last_step = {};\n", is_last_step(*job_, "t"));
    }
    for (const RenderedSymbol& local : locals_) {
      script += assessment_symbol(local, "Local", local.initial.empty() ? "" : matlab_string(local.initial));
    }
    std::ranges::move(locals_, std::back_inserter(model.symbols));

    script += "\n%% The checks. A requirement whose guard is never true stays untested.\n";
    script += matlab_lines("action", opening.empty() ? action_.substr(1) : opening + action_);
    script +=
        "sltest.testsequence.editStep(block, step, 'Name', 'Requirements', 'Action', strjoin(action.', newline));\n";
    return {{"build_" + model.name + ".m", script + script_closing()}};
  }

 private:
  [[nodiscard]] std::string verification(const MatlabSection& section, const RenderedRequirement& result) const {
    // The message is a format for sprintf.
    const std::string message = replaced(replaced(one_line(result.id), "\\", "\\\\"), "%", "%%") + " is not met";
    return fmt::format("if {}\n    verify({}, '{}:{}', {});\nend\n", section.due, section.holds, unit_->name,
                       result.name, matlab_string(message));
  }

  std::string assume(std::string& validity, const std::string& intact) {
    if (!validity.empty()) return fmt::format("{0} = {0} & {1};\n", validity, intact);
    validity = names_.claim("assumptions_hold");
    locals_.push_back({validity, RenderedSymbol::Role::local, Type::boolean});
    return fmt::format("{} = {};\n", validity, intact);
  }

  Job* job_;
  const Unit* unit_;
  Names names_{matlab_names()};
  Names labels_{label_names()};
  PortNames ports_;
  std::vector<std::string> validity_;  ///< For each group that has assumptions, the flag that says they are intact.
  std::vector<Expr> signals_;
  std::vector<RenderedSymbol> locals_;
  std::string action_;
  bool reads_last_step_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_assessment_writer(Job& job, const Unit& unit) {
  return std::make_unique<AssessmentWriter>(job, unit);
}

}  // namespace warrant::rendering
