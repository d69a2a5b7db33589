// Sentences parsed per second through C++, C and the command, beside the 400 a second that FRET's compiler takes.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <limits>
#include <random>
#include <stdexcept>
#include <string>

#include <fmt/core.h>
#include <unistd.h>

#include <warrant/c/logic.h>
#include <warrant/logic/parse.hpp>
#include <warrant/support/files.hpp>

namespace {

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

template <class Body>
double best_seconds(Body&& body) {
  double best = std::numeric_limits<double>::infinity();
  for (int round = 0; round < 3; ++round) {
    const auto start = std::chrono::steady_clock::now();
    body();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

void expect(bool truth) {
  if (!truth) throw std::logic_error("the parser gave another result than the input was made for");
}

void measure(std::size_t count, bool has_mistakes, const std::filesystem::path& path) {
  const std::string text = make_file(count, has_mistakes);
  warrant::write_file(path, text).flawless();
  const double library = best_seconds([&] {
    const warrant::Document document{warrant::Notation::fretish, {"bench.fretish", text}};
    const auto parsed = warrant::parse_specification({&document, 1});
    expect(parsed->requirements.size() == count && parsed.diagnostics().size() == (has_mistakes ? count : 0));
  });
  const double c_api = best_seconds([&] {
    const warrant_document document{text.data(), text.size(), "bench.fretish", nullptr, WARRANT_NOTATION_FRETISH};
    warrant_specification* specification = nullptr;
    expect(warrant_specification_parse(&document, 1, nullptr, &specification, nullptr) == WARRANT_OK);
    warrant_specification_free(specification);
  });
  const std::string call = fmt::format("'{}' parse '{}' --json > /dev/null", WARRANT_COMMAND, path.string());
  const double command = best_seconds([&] { expect((std::system(call.c_str()) != 0) == has_mistakes); });
  const auto rate = [&](double seconds) { return static_cast<double>(count) / seconds; };
  fmt::print("{:>9} {:>9} {:>10.0f} {:>10.0f} {:>10.0f} {:>15.0f}\n", count, has_mistakes ? "all" : "none",
             rate(library), rate(c_api), rate(command), rate(command) / fret_sentences_per_second);
}

}  // namespace

int main() try {
  const auto path = std::filesystem::temp_directory_path() / fmt::format("warrant-bench-{}.fretish", getpid());
  fmt::print("sentences  mistakes     C++ /s       C /s command /s  command / FRET\n");
  for (const bool has_mistakes : {false, true}) {
    for (const std::size_t count : {1'000, 10'000, 100'000}) measure(count, has_mistakes, path);
  }
  std::filesystem::remove(path);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
