// The C++ and C columns of survey.py: survey_jobs FEATURE REPEATS prints the seconds that its job takes through each.
#include <cstdio>

#include <fmt/core.h>

#include "common/measure.hpp"
#include "jobs.hpp"

int main(int count, char** words) try {
  using namespace warrant::bench;
  if (count != 3) warrant::fail("usage", "survey_jobs FEATURE REPEATS; survey.py runs it");
  const Job through_cpp = cpp_jobs().at(words[1])();
  const Job through_c = c_jobs().at(words[1])();
  double cpp_seconds = std::numeric_limits<double>::infinity();
  double c_seconds = cpp_seconds;
  // In turns, so that a change in the machine's load reaches both.
  for (int repeat = std::stoi(words[2]); repeat > 0; --repeat) {
    cpp_seconds = std::min(cpp_seconds, best_seconds(1, through_cpp));
    c_seconds = std::min(c_seconds, best_seconds(1, through_c));
  }
  fmt::print("{} {}\n", cpp_seconds, c_seconds);
} catch (const std::exception& problem) {
  std::fputs(problem.what(), stderr);
  return 2;
}
