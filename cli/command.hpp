#pragma once
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/execution.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>
#include <warrant/support/result.hpp>

namespace warrant::cli {

/// An option such as "--tag", or a positional argument such as "PROJECT".
struct Parameter {
  const char* name;
  const char* value;  ///< What help calls the value of an option; empty for a flag or a positional argument.
  const char* help;
  enum class Count { optional, one, any, some, optional_value } count = Count::optional;
};

inline constexpr Parameter threads_parameter{"--threads", "N", "How many threads to use; all cores by default"};

/// What the user gave, by the names of the parameters. A malformed value throws Failure.
class Arguments {
 public:
  std::map<std::string, std::vector<std::string>, std::less<>> given;

  [[nodiscard]] bool has(std::string_view name) const { return given.contains(name); }
  [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
  [[nodiscard]] std::vector<std::filesystem::path> paths(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name) const;  ///< Empty if absent.
  [[nodiscard]] std::optional<double> number(std::string_view name) const;
  [[nodiscard]] std::optional<std::uint64_t> whole_number(std::string_view name) const;

  /// From "--shard".
  [[nodiscard]] Shard shard() const;

  /// From "--threads". It draws a progress bar on a terminal, and Ctrl-C cancels it.
  [[nodiscard]] Execution execution() const;
};

struct Command {
  const char* name;
  const char* summary;
  const char* examples;                ///< A command on each line.
  std::vector<Parameter> parameters;   ///< Every command also takes "--json".
  Judgement (*run)(const Arguments&);  ///< May throw Failure.
};

/// Each file in commands/ adds its command with a constant of this type.
struct Registration {
  explicit Registration(Command command);
};

[[nodiscard]] std::vector<Command>& registered_commands();

void print(std::string_view text);
void print_diagnostics(const Diagnostics& diagnostics);

/// Prints a result as JSON, or else as `describe(value)` with the diagnostics on standard error.
template <class T, class Describe>
Judgement present(const Arguments& arguments, const Result<T>& result, Describe&& describe) {
  if (arguments.has("--json")) {
    print(to_json(result));
    print("\n");
  } else {
    if (result.has_value()) print(describe(result.value()));
    print_diagnostics(result.diagnostics());
  }
  return judgement_of(result);
}

/// The same, with the value's own describe().
template <class T>
Judgement present(const Arguments& arguments, const Result<T>& result) {
  return present(arguments, result, [](const T& value) { return describe(value); });
}

/// Takes away the progress bar, if one was drawn.
void clear_progress();

}  // namespace warrant::cli
