// Times whole commands on projects.
//
//   bench_project status [REQUIREMENTS [KEEP_IN]]   `status` on generated CSV files that are used in place
//   bench_project tested [REQUIREMENTS [KEEP_IN]]   the same, with a JUnit result for each lowest requirement
//   bench_project soup                              `verify examples/soup --tag system`
//
// The hierarchy has three levels (10 %, 30 %, 60 %), one sentence an item, and three random parents for each lower
// item, which makes 2.7 links a requirement.
#include <algorithm>
#include <random>
#include <set>

#include <fmt/core.h>

#include <warrant/project/status.hpp>
#include <warrant/support/files.hpp>

#include "common/measure.hpp"

namespace {

using namespace warrant;
using namespace warrant::bench;
namespace fs = std::filesystem;

/// OpenFastTrace 4.5.0 on 100,000 such requirements: processor time as stated, not measured in this run.
constexpr double peer_seconds_per_requirement = 7.8 / 100'000;

void generate(const fs::path& folder, std::size_t count, bool tested) {
  const std::size_t starts[] = {0, count / 10, count * 4 / 10, count};
  AtomicFile items(folder / "requirements.csv");
  AtomicFile links(folder / "links.csv");
  AtomicFile results(folder / "results.xml");
  items.write("id,text\n");
  links.write("type,from,to\n");
  results.write("<testsuite name=\"unit\">\n");
  std::mt19937 random(1);
  for (std::size_t level = 0; level < 3; ++level) {
    for (std::size_t item = starts[level]; item < starts[level + 1]; ++item) {
      const std::string id = fmt::format("L{}-{:07}", level, item);
      items.write(
          fmt::format("{},The system shall report the state of unit {} within 100 ms of a change.\n", id, item));
      for (std::set<std::size_t> parents; level > 0 && parents.size() < 3;) {
        const std::size_t parent = starts[level - 1] + random() % (starts[level] - starts[level - 1]);
        if (parents.insert(parent).second) links.write(fmt::format("derive,{},L{}-{:07}\n", id, level - 1, parent));
      }
      if (!tested || level < 2) continue;
      links.write(fmt::format("verify,unit.t{},{}\n", item, id));
      results.write(fmt::format("<testcase classname=\"unit\" name=\"t{}\" time=\"0.01\"/>\n", item));
    }
  }
  results.write("</testsuite>\n");
  for (AtomicFile* const file : {&items, &links, &results}) file->commit();
  write_file(folder / project_file_name,
             fmt::format(R"({{"version": 1, "sources": ["requirements.csv", "links.csv"], "results": [{}]}})",
                         tested ? "\"results.xml\"" : ""))
      .value();
}

/// Returns the peak memory in MiB.
long run_command(std::vector<std::string> words) {
  words.insert(words.begin(), WARRANT_COMMAND);
  return run_program(std::move(words));
}

struct Table {
  int repeats;
  double peer_seconds = 0;

  /// Prints the best time of `work`, which returns its peak memory or 0, each time after `prepare`.
  void row(
      std::string_view label, const std::function<long()>& work, const std::function<void()>& prepare = [] {}) const {
    double best = std::numeric_limits<double>::infinity();
    long peak = 0;
    for (int repeat = 0; repeat < repeats; ++repeat) {
      prepare();
      best = std::min(best, best_seconds(1, [&] { peak = work(); }));
    }
    fmt::print("{:<34}{:>9.1f} ms{:>10}{}\n", label, 1000 * best, peak > 0 ? fmt::format("{} MiB", peak) : "",
               peer_seconds > 0 ? fmt::format("{:>7.1f} times the peer's speed", peer_seconds / best) : "");
  }
};

void time_status(const fs::path& folder, std::size_t count, bool tested) {
  generate(folder, count, tested);
  const Table table{count > 200'000 ? 1 : 3, tested ? 0 : peer_seconds_per_requirement * static_cast<double>(count)};
  const auto command = [&] { return run_command({"status", folder}); };
  table.row("command, no artifacts yet", command, [&] { fs::remove_all(folder / "artifacts"); });
  table.row("command, again", command);
  table.row("command, ledger parsed anew", command, [&] { fs::remove(folder / "artifacts/seen/links-sound"); });
  table.row("command, --json", [&] { return run_command({"status", folder, "--json"}); });
  table.row("C++, to the report", [&] {
    status_of(load_project(folder).value()).flawless();
    return 0;
  });
}

void time_soup(const fs::path& artifacts) {
  const std::string soup = WARRANT_SOURCE_DIR "/examples/soup";
  const Table table{15};
  const auto afresh = [&] { fs::remove_all(artifacts); };
  const auto system_tier = [&] { return run_command({"verify", soup, "--tag", "system", "--artifacts", artifacts}); };
  table.row("command, starting and no more", [] { return run_command({"--version"}); });
  table.row("command, system tier, first run", system_tier, afresh);
  table.row("command, system tier, again", system_tier);
  table.row(
      "command, all cases, first run", [&] { return run_command({"verify", soup, "--artifacts", artifacts}); }, afresh);
  table.row("command, status", [&] { return run_command({"status", soup, "--artifacts", artifacts}); });
}

}  // namespace

int main(int count, char** words) try {
  const std::vector<std::string> arguments(words + 1, words + count);
  const std::string what = count > 1 ? arguments[0] : "status";
  const warrant::TemporaryFolder folder;
  const fs::path scratch = folder.path() / "project";
  if (what == "soup") {
    time_soup(scratch);
  } else {
    time_status(count > 3 ? fs::path(arguments[2]) : scratch, count > 2 ? std::stoul(arguments[1]) : 100'000,
                what == "tested");
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
