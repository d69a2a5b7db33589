#include <algorithm>

#include <fmt/core.h>

#include "render/direct_row.hpp"
#include "render/matlab.hpp"
#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

constexpr const char* table_block = "Requirements Table";
constexpr const char* helper_block = "Helper Signals";

constexpr const char* table_creation = R"(%% The block
requirements = slreq.modeling.create(model);
blocks = find_system(model, 'SearchDepth', 1, 'Type', 'Block');
set_param(blocks{1}, 'Name', 'Requirements Table');
)";

constexpr const char* helper_creation =
    R"(add_block('simulink/User-Defined Functions/MATLAB Function', [model '/Helper Signals']);
configuration = get_param([model '/Helper Signals'], 'MATLABFunctionConfiguration');
configuration.FunctionScript = strjoin(code.', newline);
)";

constexpr const char* clock_creation =
    R"(add_block('simulink/Sources/Digital Clock', [model '/Run Time'], 'SampleTime', step_size);
add_block('simulink/Sources/Constant', [model '/Stop Time'], 'Value', stop_time);
)";

std::string table_symbol(const RenderedSymbol& symbol, bool is_design_output) {
  std::string text = fmt::format(
      "symbol = addSymbol(requirements, 'Name', '{}', 'Scope', 'Input', 'Type', '{}');\nsymbol.Size = '{}';\n",
      symbol.name, simulink_type(symbol.type), std::max<std::size_t>(symbol.size, 1));
  if (is_design_output) text += "symbol.IsDesignOutput = true;\n";
  if (!symbol.initial.empty()) text += fmt::format("symbol.InitialValue = '{}';\n", symbol.initial);
  return text;
}

/// Names in a list that goes on over lines.
std::string continued_list(std::span<const std::string> names) {
  constexpr std::size_t names_in_a_line = 4;
  std::string text;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i % names_in_a_line == 0 ? ", ...\n    " : ", ";
    text += names[i];
  }
  return text;
}

class TableWriter : public Writer {
 public:
  TableWriter(Job& job, const Unit& unit) : job_(&job), unit_(&unit), ports_(job.specification, unit, names_) {}

  void add(const Member& member, RenderedRequirement& result) override {
    result.name = labels_.claim(member.requirement->id);
    Result<DirectRow> row = attempt<DirectRow>([&] { return make_direct_row(*job_, member, ports_); });
    if (row.has_value()) {
      result.precondition = std::move(row->precondition);
      result.postcondition = std::move(row->postcondition);
      result.shows_untested = row->shows_untested;
      if (!row->shows_untested) result.reason = "its precondition also holds where the row is met only vacuously";
      table_signals_.insert(table_signals_.end(), row->signals.begin(), row->signals.end());
    } else {
      result.is_direct = false;
      result.reason = row.diagnostics().front().message;
      add_helpers(member, result);
    }
    add_row(member, result);
  }

  std::vector<RenderedFile> finish(RenderedModel& model) override {
    if (!has_requirement_) fail("no-requirement", "a table cannot hold assumptions alone");
    const std::vector<RenderedSymbol> columns = ports_.symbols_of(table_signals_);
    const std::vector<RenderedSymbol> arguments = ports_.symbols_of(helper_signals_);
    table_signals_.insert(table_signals_.end(), helper_signals_.begin(), helper_signals_.end());
    model.name = unit_->name + "_rt";
    model.symbols = ports_.symbols_of(table_signals_);

    std::string script = script_opening(*job_, model, "a script that builds a Requirements Table block");
    script += table_creation;
    script += "\n%% Symbols\n";
    for (const RenderedSymbol& symbol : columns) {
      script += table_symbol(symbol, symbol.role == RenderedSymbol::Role::output);
    }
    for (const Helper& helper : helpers_) script += table_symbol(helper.symbol, helper.is_design_output);
    script += "\n%% Rows" + rows_;
    if (!helpers_.empty()) script += "\n%% What a row cannot say\n" + helper_function(arguments) + helper_creation;
    script += "\n%% Signals\n" + script_inports(model.symbols) + lines(columns, arguments);
    for (const Helper& helper : helpers_) model.symbols.push_back(helper.symbol);
    return {{"build_" + model.name + ".m", script + script_closing()}};
  }

 private:
  struct Helper {
    RenderedSymbol symbol;
    bool is_design_output;
  };

  void add_helpers(const Member& member, RenderedRequirement& result) {
    const MatlabSection section =
        make_section(*job_, member, ports_, names_, {.language = &matlab_language(), .prefix = result.name});
    for (const RenderedSymbol& memory : section.memories) {
      const std::string initial =
          memory.size == 0 ? memory.initial : fmt::format("repmat({}, {}, 1)", memory.initial, memory.size);
      result.text += fmt::format("persistent {0}\nif isempty({0}), {0} = {1}; end\n", memory.name, initial);
    }
    result.text += section.compute + section.update;
    result.precondition = section.due + " == true";
    result.postcondition = section.holds + " == true";
    result.needs_last_step = section.reads_last_step;

    helper_code_ += '\n';
    append_comment(helper_code_, caption_of(*job_, member), "% ");
    helper_code_ += result.text;
    helpers_.push_back({{section.due, RenderedSymbol::Role::helper, Type::boolean}, false});
    helpers_.push_back({{section.holds, RenderedSymbol::Role::helper, Type::boolean}, !result.is_assumption});
    helper_signals_.insert(helper_signals_.end(), section.signals.begin(), section.signals.end());
    reads_last_step_ |= section.reads_last_step;
  }

  void add_row(const Member& member, const RenderedRequirement& result) {
    const Requirement& requirement = *member.requirement;
    rows_ += '\n';
    append_comment(rows_, caption_of(*job_, member), "% ");
    if (requirement.is_assumption) {
      rows_ += "row = addAssumptionRow(requirements);\n";
    } else if (std::exchange(has_requirement_, true)) {
      rows_ += "row = addRequirementRow(requirements);\n";
    } else {
      rows_ += "row = getRequirementRows(requirements);  % A new table has one row already.\n";
    }
    const std::string summary = requirement.id + (requirement.text.empty() ? "" : ": ") + requirement.text;
    rows_ += fmt::format("row.Summary = {};\n", matlab_string(one_line(summary)));
    if (!result.precondition.empty()) rows_ += fmt::format("row.Preconditions = {{'{}'}};\n", result.precondition);
    rows_ += fmt::format("row.Postconditions = {{'{}'}};\n", result.postcondition);
  }

  [[nodiscard]] std::string helper_function(std::span<const RenderedSymbol> arguments) const {
    std::vector<std::string> inputs(arguments.size());
    std::ranges::transform(arguments, inputs.begin(), &RenderedSymbol::name);
    if (reads_last_step_) inputs.insert(inputs.end(), {"run_time", "stop_time"});
    std::vector<std::string> outputs(helpers_.size());
    std::ranges::transform(helpers_, outputs.begin(), [](const Helper& helper) { return helper.symbol.name; });
    std::string code =
        fmt::format("function [{}] = helper_signals({})\n", continued_list(outputs), continued_list(inputs));
    if (reads_last_step_) code += fmt::format("last_step = {};\n", is_last_step(*job_, "run_time"));
    return matlab_lines("code", code + helper_code_ + "end\n");
  }

  [[nodiscard]] std::string lines(std::span<const RenderedSymbol> columns,
                                  std::span<const RenderedSymbol> arguments) const {
    std::string text;
    for (std::size_t i = 0; i < columns.size(); ++i) text += script_line(columns[i].name, table_block, i + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) text += script_line(arguments[i].name, helper_block, i + 1);
    if (reads_last_step_) {
      text += clock_creation;
      text += script_line("Run Time", helper_block, arguments.size() + 1);
      text += script_line("Stop Time", helper_block, arguments.size() + 2);
    }
    for (std::size_t i = 0; i < helpers_.size(); ++i) {
      text += script_line(helper_block, table_block, columns.size() + i + 1, i + 1);
    }
    return text;
  }

  Job* job_;
  const Unit* unit_;
  Names names_{matlab_names()};
  Names labels_{label_names()};
  PortNames ports_;
  std::vector<Expr> table_signals_;
  std::vector<Expr> helper_signals_;
  std::vector<Helper> helpers_;
  std::string rows_;
  std::string helper_code_;
  bool has_requirement_ = false;
  bool reads_last_step_ = false;
};

}  // namespace

std::unique_ptr<Writer> make_table_writer(Job& job, const Unit& unit) {
  return std::make_unique<TableWriter>(job, unit);
}

}  // namespace warrant::rendering
