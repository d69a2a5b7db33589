#pragma once
#include <array>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/expr/op.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

enum class Target {
  requirements_table,  ///< A MATLAB script that builds a Requirements Table block.
  test_assessment,     ///< A MATLAB script that builds a Test Assessment block.
  english,
  ltl_past,    ///< Formulas that are true at the last step of a run that meets them.
  ltl_future,  ///< Formulas that are true at its first step.
  lustre,      ///< A contract for Kind 2.
  c            ///< A C99 monitor.
};

inline constexpr std::array all_targets{
    Target::requirements_table, Target::test_assessment, Target::english, Target::ltl_past,
    Target::ltl_future,         Target::lustre,          Target::c};

/// "rt", "ta", "english", "ltl-past", "ltl-future", "lustre" or "c".
[[nodiscard]] std::string_view name_of(Target target);

/// The targets with these names, each once. A name may be a list with commas, or "all".
[[nodiscard]] Result<std::vector<Target>> find_targets(std::span<const std::string> names);

/// What became of one requirement in one target.
struct RenderedRequirement {
  Target target = Target::english;
  std::string id;
  std::string component;
  bool is_assumption = false;

  bool is_rendered = false;
  bool is_direct = false;  ///< The target says it with no helper signal, library function or extra input.
  std::string reason;      ///< Why it is not rendered or not direct, or what a direct row cannot show.

  std::string model;  ///< The RenderedModel that holds it.
  std::string name;   ///< The id as an identifier of the target.

  /// The English, the formula, or the statements that compute its signals at one step. Empty for a direct row.
  std::string text;

  /// Of a table row; of an assessment, the guard and the argument of `verify`. No precondition means every step.
  std::string precondition;
  std::string postcondition;

  bool needs_last_step = false;  ///< The rendering must be told when the run ends.

  /// False for a direct row whose precondition also holds at steps at which the requirement is met only vacuously.
  bool shows_untested = true;
};

/// A signal that a model reads, or a variable that it keeps.
struct RenderedSymbol {
  enum class Role { input, output, helper, local };

  std::string name;
  Role role = Role::input;  ///< `output` is an output of the design, which the model reads like an input.
  Type type = Type::real;
  std::size_t size = 0;  ///< The elements of a vector; 0 for a scalar.
  std::string initial;   ///< As the target spells it, if it has an initial value.
  std::string variable;  ///< Of an input or output: its name in the requirements,
  std::string component;
};

/// The requirements of one component, or all if they are merged, in one target.
struct RenderedModel {
  Target target = Target::english;
  std::string name;
  std::vector<RenderedSymbol> symbols;
};

struct RenderedFile {
  std::string name;  ///< Letters, digits and `_`, then an extension.
  std::string content;
};

struct Rendering {
  std::vector<RenderedRequirement> results;  ///< Target by target, in the order of the specification.
  std::vector<RenderedModel> models;
  std::vector<RenderedFile> files;
};

struct RenderCount {
  Target target = Target::english;
  std::size_t direct = 0;
  std::size_t through_helpers = 0;
  std::size_t not_rendered = 0;
};

/// One for each target of the rendering.
[[nodiscard]] std::vector<RenderCount> count_results(const Rendering& rendering);

/// Writes each file whole into `folder`, which is created if need be. If one of them would replace a file that
/// Warrant did not generate, that is an error and nothing is written. A file that is up to date is left alone.
[[nodiscard]] Result<> write_files(const Rendering& rendering, const std::filesystem::path& folder);

/// The report of `warrant render`: the fields "results", "counts", "models" and "files".
void write_fields(JsonWriter& json, const Rendering& rendering);

/// The same for people: a line for each result, then the counts.
[[nodiscard]] std::string describe(const Rendering& rendering);

}  // namespace warrant
