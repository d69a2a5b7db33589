#pragma once
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <warrant/support/folders.hpp>
#include <warrant/support/result.hpp>

namespace warrant::bench {

/// The least wall time of `work`.
template <class Work>
double best_seconds(int repeats, Work&& work) {
  double best = std::numeric_limits<double>::infinity();
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto start = std::chrono::steady_clock::now();
    work();
    best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

/// Runs `work`, which gives an exit code, in a process of its own with its output discarded, and returns its peak
/// memory in MiB. Throws Failure if the code is above `worst_code`.
template <class Work>
long run_apart(Work&& work, int worst_code = 0) {
  constexpr int broke_down = 126;
  const pid_t child = ::fork();
  if (child == 0) {
    const int nowhere = ::open("/dev/null", O_WRONLY);
    ::_exit(::dup2(nowhere, STDOUT_FILENO) >= 0 && ::dup2(nowhere, STDERR_FILENO) >= 0 ? work() : broke_down);
  }
  int status = -1;
  rusage usage{};
  if (child > 0) ::wait4(child, &status, 0, &usage);
  if (!WIFEXITED(status) || WEXITSTATUS(status) > worst_code) fail("benchmark", "a timed process failed");
  return usage.ru_maxrss / 1024;
}

/// The same for a program. Warrant's exit code 1 only says that a requirement is not met.
inline long run_program(std::vector<std::string> words, int worst_code = 1) {
  constexpr int not_found = 127;
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  return run_apart([&] { return ::execvp(pointers[0], pointers.data()) == 0 ? 0 : not_found; }, worst_code);
}

}  // namespace warrant::bench
