#include <algorithm>
#include <csignal>
#include <cstdio>
#include <new>

#include <CLI/CLI.hpp>

#include <warrant/support/text.hpp>
#include <warrant/support/version.hpp>

#include "command.hpp"

namespace warrant::cli {
namespace {

using Count = Parameter::Count;

constexpr std::string_view first_examples =
    "warrant init my-project && warrant verify my-project\n"
    "warrant report my-project --out report.html\n"
    "warrant check pump.fretish --trace run.csv\n"
    "warrant campaign --help";

std::string examples_section(std::string_view lines) {
  std::string section = "Examples:\n  ";
  for (const char character : lines) section += character == '\n' ? std::string("\n  ") : std::string(1, character);
  return section;
}

void declare(CLI::App& app, const Parameter& parameter) {
  const bool positional = parameter.name[0] != '-';
  if (!positional && parameter.value[0] == '\0') {
    app.add_flag(parameter.name)->description(parameter.help);
    return;
  }
  CLI::Option* option = app.add_option(parameter.name, CLI::callback_t{}, parameter.help);
  option->type_name(parameter.value)->required(parameter.count == Count::one || parameter.count == Count::some);
  if (parameter.count == Count::optional_value) option->expected(0, 1);
  if (parameter.count == Count::any || parameter.count == Count::some) {
    option->expected(1, CLI::detail::expected_max_vector_size)->take_all();
    option->allow_extra_args(positional || parameter.count == Count::some);
  }
}

Judgement dispatch(std::span<char*> words) {
  CLI::App app("Warrant: from requirements to verified status.", "warrant");
  app.set_version_flag("--version", version());
  app.require_subcommand(1);
  app.footer(examples_section(first_examples) +
             "\n\nExit codes: 0 all is well; 1 something is not met; 2 the input or the call is wrong.");
  std::vector<Command>& commands = registered_commands();
  std::ranges::sort(commands, {}, [](const Command& command) { return std::string_view(command.name); });
  for (Command& command : commands) {
    command.parameters.push_back({"--json", "", "Write one JSON object to standard output"});
    CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
    subcommand->footer(examples_section(command.examples));
    for (const Parameter& parameter : command.parameters) declare(*subcommand, parameter);
  }
  try {
    app.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& help) {
    app.exit(help);
    return Judgement::satisfied;
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      fail("usage", error.what(), {}, "see warrant " + app.get_subcommands().front()->get_name() + " --help");
    }
    if (words.size() == 1) fail("usage", "name a command", {}, "see warrant --help");
    const std::string hint = did_you_mean(words[1], commands, &Command::name);
    fail("usage", "'" + std::string(words[1]) + "' is not a command", {}, hint.empty() ? "see warrant --help" : hint);
  }
  const CLI::App& chosen = *app.get_subcommands().front();
  const Command& command = *std::ranges::find(commands, chosen.get_name(), &Command::name);
  Arguments arguments;
  for (const Parameter& parameter : command.parameters) {
    if (const CLI::Option* option = chosen.get_option(parameter.name); option->count() > 0) {
      arguments.given[parameter.name] = option->results();
    }
  }
  return command.run(arguments);
}

Judgement run(std::span<char*> words) {
  const auto refuse = [&](const Failure& failure) {
    Arguments arguments;
    if (std::ranges::find(words, std::string_view("--json")) != words.end()) arguments.given["--json"];
    return present(arguments, Result<>(failure), [](Done) { return ""; });
  };
  try {
    return dispatch(words);
  } catch (const Failure& failure) {
    return refuse(failure);
  } catch (const std::bad_alloc&) {
    return refuse(Failure(Diagnostic{"out-of-memory", "out of memory"}));
  } catch (const std::exception& bug) {
    return refuse(Failure(Diagnostic{"internal", bug.what()}));
  }
}

}  // namespace
}  // namespace warrant::cli

int main(int count, char** words) {
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` then fails with a message, and leaves no temporary file.
  const warrant::Judgement judgement = warrant::cli::run({words, static_cast<std::size_t>(count)});
  if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return static_cast<int>(judgement);
  std::perror("warrant: cannot write the output");
  return static_cast<int>(warrant::Judgement::wrong_input);
}
