#pragma once
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/listing.hpp"

namespace warrant::rendering {

[[nodiscard]] const NameRules& matlab_names();

/// For ids, which are short enough to stand before the role of a variable.
[[nodiscard]] const NameRules& label_names();

/// MATLAB as table rows and MATLAB Function blocks have it.
[[nodiscard]] const Language& matlab_language();

/// The same with `&` and `|`, for the actions of a Test Assessment block.
[[nodiscard]] const Language& action_language();

/// A character vector that holds `line`. @pre It has no line break.
[[nodiscard]] std::string matlab_string(std::string_view line);

/// A statement that sets `variable` to a column of character vectors, one for each line of `text`.
[[nodiscard]] std::string matlab_lines(std::string_view variable, std::string_view text);

/// The name of a Simulink data type.
[[nodiscard]] const char* simulink_type(Type type);

/// An expression that is true at the last step of a fixed-step run.
[[nodiscard]] std::string is_last_step(const Job& job, std::string_view time);

/// The checks of one requirement as MATLAB statements. Run `compute`, read the outputs, then run `update`.
struct MatlabSection {
  std::string compute;
  std::string update;
  std::string due;
  std::string holds;
  std::string intact;                     ///< If it was asked for.
  std::vector<RenderedSymbol> memories;   ///< They keep their values from step to step.
  std::vector<RenderedSymbol> variables;  ///< These do not.
  std::vector<Expr> signals;
  bool reads_last_step = false;
};

struct SectionRequest {
  const Language* language = nullptr;
  std::string prefix;   ///< Of every new name.
  std::string assumed;  ///< If not empty, the flag without which the requirement cannot pass.
  bool wants_intact = false;
};

/// Throws Failure with the reason if the requirement has no observer.
[[nodiscard]] MatlabSection make_section(Job& job, const Member& member, PortNames& ports, Names& names,
                                         const SectionRequest& request);

/// The opening comment of a script, and the statements that name the model and refuse to replace a saved one.
[[nodiscard]] std::string script_opening(const Job& job, const RenderedModel& model, const std::string& subject);

/// Adds an Inport block with the name of each input and output among the symbols.
[[nodiscard]] std::string script_inports(std::span<const RenderedSymbol> symbols);

/// Joins the first output port of block `source`, or a later one, to an input port of another. Ports count from 1.
[[nodiscard]] std::string script_line(std::string_view source, std::string_view destination, std::size_t input,
                                      std::size_t output = 1);

/// Sets the solver, arranges the blocks and saves the model.
[[nodiscard]] std::string script_closing();

}  // namespace warrant::rendering
