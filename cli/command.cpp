#include "command.hpp"

#include <charconv>
#include <cstdio>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant::cli {

std::vector<std::string> Arguments::all(std::string_view name) const {
  const auto found = given.find(name);
  return found == given.end() ? std::vector<std::string>{} : found->second;
}

std::vector<std::filesystem::path> Arguments::paths(std::string_view name) const {
  const std::vector<std::string> texts = all(name);
  return {texts.begin(), texts.end()};
}

std::string Arguments::text(std::string_view name) const {
  const auto values = all(name);
  return values.empty() ? std::string() : values.back();
}

std::optional<double> Arguments::number(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const auto value = parse_number(text(name));
  if (!value) fail("usage", fmt::format("{} takes a number, not '{}'", name, text(name)));
  return value;
}

std::optional<std::uint64_t> Arguments::whole_number(std::string_view name) const {
  if (!has(name)) return std::nullopt;
  const std::string digits = text(name);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || *end != '\0')
    fail("usage", fmt::format("{} takes a whole number, not '{}'", name, digits));
  return value;
}

Shard Arguments::shard() const { return has("--shard") ? parse_shard(text("--shard")).value() : Shard{}; }

std::vector<Command>& registered_commands() {
  static std::vector<Command> commands;
  return commands;
}

Registration::Registration(Command command) { registered_commands().push_back(std::move(command)); }

void print(std::string_view text) {
  clear_progress();
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_diagnostics(const Diagnostics& diagnostics) {
  clear_progress();
  std::fflush(stdout);
  const std::string text = to_string(diagnostics);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

}  // namespace warrant::cli
