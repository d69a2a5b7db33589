#include <vector>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

#include "benchmarks.hpp"

int main(int argc, char** argv) try {
  using namespace warrant::bench;
  const std::vector<std::string> words(argv + 1, argv + argc);
  const std::string mode = words.empty() ? "all" : words.front();
  if (mode == "pipe" && words.size() == 2) {
    run_pipe(static_cast<std::uint64_t>(warrant::parse_number(words[1]).value_or(1) * 1e9));
  } else if (mode == "timescales") {
    run_timescales(std::span(words).subspan(1));
  } else if (mode == "features") {
    run_features();
  } else if (mode == "file") {
    run_log_file();
  } else if (mode == "all") {
    run_timescales({});
    run_features();
    run_log_file();
  } else {
    std::fputs("usage: bench_monitor [timescales [PEER...] | features | file | pipe GIGABYTES]\n", stderr);
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
