// Sentences parsed per second through C++ and the command, beside the 400 a second that FRET's compiler takes.

#include <random>
#include <string>

#include <fmt/core.h>

#include <warrant/logic/parse.hpp>
#include <warrant/support/files.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant::bench;

constexpr double fret_sentences_per_second = 400;

/// Distinct sentences of all templates, about 150 characters each. The number of names grows with the count.
std::string make_file(std::size_t count, bool has_mistakes) {
  constexpr const char* scopes[] = {"",
                                    "in cruise mode",
                                    "unless in idle",
                                    "after armed",
                                    "before landed",
                                    "only while armed & !idle",
                                    "only after armed",
                                    "only before landed"};
  constexpr const char* conditions[] = {"", "when request & speed > 2.5, or if override is true",
                                        "whenever !(ready | request)"};
  constexpr const char* timings[] = {
      "",        "immediately",     "at the next timepoint", "always",        "never",      "eventually",
      "finally", "within 20 ticks", "for 3 seconds",         "after 5 ticks", "until done", "before level < 0.5"};
  constexpr const char* mistakes[] = {" &", " & (open", " & speed + 1", " & undefined(speed)"};
  std::mt19937 random(1);
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  std::string text;
  for (std::size_t i = 0; i < count; ++i) {
    const char* const scope = pick(scopes);
    const char* const condition = pick(conditions);
    const char* const timing = pick(timings);
    text += fmt::format(
        "REQ-{0}: {1} {2} the unit{3} shall {4} satisfy valve{5} => absReal(level - preReal(0, level)) <= {0}.5{6}\n",
        i, scope, condition, i / 100, timing, i % 10, has_mistakes ? pick(mistakes) : "");
  }
  return text;
}

void measure(std::size_t count, bool has_mistakes, const std::string& path) {
  const std::string text = make_file(count, has_mistakes);
  warrant::write_file(path, text).flawless();
  const warrant::Document document{warrant::Notation::fretish, {path, text}};
  const double library = best_seconds(3, [&] {
    const auto parsed = warrant::parse_specification({&document, 1});
    if (parsed->requirements.size() != count || parsed.diagnostics().size() != (has_mistakes ? count : 0)) {
      warrant::fail("benchmark", "the parser gave another result than the input was made for");
    }
  });
  const double command =
      best_seconds(3, [&] { run_program({WARRANT_COMMAND, "parse", path, "--json"}, has_mistakes ? 2 : 0); });
  const auto rate = [&](double seconds) { return static_cast<double>(count) / seconds; };
  fmt::print("{:>9} {:>9} {:>10.0f} {:>10.0f} {:>15.0f}\n", count, has_mistakes ? "all" : "none", rate(library),
             rate(command), rate(command) / fret_sentences_per_second);
}

}  // namespace

int main() try {
  const warrant::TemporaryFolder scratch;
  fmt::print("sentences  mistakes     C++ /s command /s  command / FRET\n");
  for (const bool has_mistakes : {false, true}) {
    for (const std::size_t count : {1'000, 10'000, 100'000})
      measure(count, has_mistakes, scratch.path() / "bench.fretish");
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
