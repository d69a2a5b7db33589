// Times each stage of a status report on a generated hierarchy: three levels (10 %, 30 %, 60 %), one sentence an item,
// and three random parents for each lower item, which makes 2.7 links a requirement.
//
//   bench_status [REQUIREMENTS] [plain|tested|ledger|dangling|c|baseline]
//
// One scenario a process, so that the peak memory is its own.
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <string>
#include <unordered_map>
#include <vector>

#include <fmt/core.h>
#include <sys/resource.h>

#include <warrant/c/status.h>
#include <warrant/links/query.hpp>
#include <warrant/status/engine.hpp>
#include <warrant/support/text.hpp>

namespace {

using namespace warrant;

/// The input, with its ids as strings, made before the clock starts.
struct Workload {
  std::vector<std::string> ids;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> links;
  std::size_t first_leaf = 0;
};

constexpr const char* sentence = "The system shall report the state of each unit within 100 ms of a change.";
constexpr const char* file_name = "requirements/system-requirements.csv";

Workload make_workload(std::size_t count) {
  const std::size_t starts[] = {0, count / 10, count * 4 / 10, count};
  Workload work{.first_leaf = starts[2]};
  std::mt19937 random(1);
  for (std::size_t level = 0; level < 3; ++level) {
    for (std::size_t item = starts[level]; item < starts[level + 1]; ++item) {
      work.ids.push_back(fmt::format("L{}-{:07}", level, item));
      std::vector<std::size_t> parents;
      while (level > 0 && parents.size() < 3) {
        const std::size_t parent = starts[level - 1] + random() % (starts[level] - starts[level - 1]);
        if (std::ranges::find(parents, parent) != parents.end()) continue;
        parents.push_back(parent);
        work.links.emplace_back(item, parent);
      }
    }
  }
  return work;
}

class Stopwatch {
 public:
  /// Prints the time since the last lap, divided among `repeats`.
  void lap(std::string_view stage, std::size_t repeats = 1) {
    const std::chrono::duration<double, std::milli> elapsed = Clock::now() - last_;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    total_ += elapsed.count();
    fmt::print("{:<34}{:>11.4f} ms   total {:>8.1f} ms   peak {:>5} MiB\n", stage,
               elapsed.count() / static_cast<double>(repeats), total_, usage.ru_maxrss / 1024);
    last_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point last_ = Clock::now();
  double total_ = 0;
};

std::shared_ptr<LinkGraph> build_graph(const Workload& work, std::string_view scenario) {
  auto graph = std::make_shared<LinkGraph>();
  Item item{.text = sentence, .where = {file_name}};
  for (const std::string& id : work.ids) {
    item.id = id;
    item.set = id.substr(0, 2);
    ++item.where.line;
    graph->add(item).value();
  }
  Link link{.where = {file_name}};
  for (const auto& [child, parent] : work.links) {
    link.from = work.ids[child];
    link.to = work.ids[parent];
    link.where.line = child + 1;
    graph->add(link).value();
  }
  for (std::size_t leaf = work.first_leaf; scenario == "tested" && leaf < work.ids.size(); ++leaf) {
    graph->add(Item{.id = "t" + work.ids[leaf], .kind = ItemKind::test}).value();
    graph->add(Link{LinkType::verify, "t" + work.ids[leaf], work.ids[leaf]}).value();
  }
  for (std::size_t index = 0; scenario == "dangling" && index < work.ids.size(); ++index) {
    graph->add(Link{LinkType::derive, work.ids[index], work.ids[index] + "x"}).value();
  }
  return graph;
}

void record_result(StatusEngine& engine, const std::string& leaf, EvidenceOutcome outcome) {
  engine.record({.requirement = leaf, .source = "t" + leaf, .outcome = outcome}).value();
}

void time_updates(StatusEngine& engine, const Workload& work, Stopwatch& watch) {
  const std::size_t repeats = std::min<std::size_t>(10'000, work.ids.size() - work.first_leaf);
  for (const std::string& leaf : std::span(work.ids).last(repeats)) {
    for (const EvidenceOutcome outcome : {EvidenceOutcome::failed, EvidenceOutcome::passed}) {
      record_result(engine, leaf, outcome);
      engine.status(work.ids.front()).value();
    }
  }
  watch.lap("one new result and a status", 2 * repeats);
  for (const std::string& leaf : std::span(work.ids).last(repeats)) upstream(engine.graph(), leaf).value();
  watch.lap("one upstream query", repeats);
}

void run_library(const Workload& work, std::string_view scenario) {
  Stopwatch watch;
  const std::shared_ptr<LinkGraph> graph = build_graph(work, scenario);
  StatusEngine engine(graph);
  watch.lap("build the graph");
  if (scenario == "tested") {
    for (const std::string& leaf : std::span(work.ids).subspan(work.first_leaf)) {
      record_result(engine, leaf, EvidenceOutcome::passed);
    }
    watch.lap("record a result for each leaf");
  }
  if (scenario == "ledger") {
    LinkLedger ledger;
    ledger.record_new_links(*graph);
    watch.lap("record all links");
    const std::string text = std::exchange(ledger, {}).text();
    watch.lap("print the ledger");
    ledger = LinkLedger::parse(text).value();
    watch.lap("parse the ledger");
    ledger.record_new_links(*graph);
    watch.lap("look for new links");
    engine.set_ledger(std::move(ledger));
  }
  engine.status(work.ids.front()).value();
  watch.lap("roll up");
  const Result<StatusReport> report = engine.report();
  watch.lap("check and report");
  watch.lap(fmt::format("print JSON, {} kB", to_json(report).size() / 1000));
  watch.lap(fmt::format("print the table, {} kB", describe(report.value()).size() / 1000));
  if (scenario == "tested") time_updates(engine, work, watch);
}

void run_c_api(const Workload& work) {
  const auto check = [](warrant_status status) {
    if (status != WARRANT_OK) fail("benchmark", "a C call failed");
  };
  Stopwatch watch;
  warrant_link_graph* graph = nullptr;
  check(warrant_link_graph_create(&graph, nullptr));
  const warrant_item_fields item{.struct_size = sizeof item, .text = sentence, .file = file_name};
  for (const std::string& id : work.ids) {
    check(warrant_link_graph_add_item(graph, id.c_str(), WARRANT_ITEM_REQUIREMENT, &item, nullptr));
  }
  const warrant_link_fields link{.struct_size = sizeof link, .file = file_name};
  for (const auto& [child, parent] : work.links) {
    check(warrant_link_graph_add_link(graph, WARRANT_LINK_DERIVE, work.ids[child].c_str(), work.ids[parent].c_str(),
                                      &link, nullptr));
  }
  watch.lap("build the graph");
  warrant_status_engine* engine = nullptr;
  warrant_report* report = nullptr;
  check(warrant_status_engine_create(graph, nullptr, 0, &engine, nullptr));
  check(warrant_status_engine_report(engine, nullptr, nullptr, &report, nullptr));
  watch.lap("check, roll up and print JSON");
  warrant_report_free(report);
  warrant_status_engine_free(engine);
  warrant_link_graph_free(graph);
}

/// What a plain program would do: a hash map of structs and one recursive roll-up, with no checks and no causes.
void run_baseline(const Workload& work) {
  struct Node {
    Item item;
    std::vector<Link> children;
    std::optional<Status> status;
  };
  Stopwatch watch;
  std::unordered_map<std::string, Node> nodes;
  for (const std::string& id : work.ids) nodes[id].item = {.id = id, .text = sentence, .where = {file_name}};
  for (const auto& [child, parent] : work.links) {
    nodes[work.ids[parent]].children.push_back({.from = work.ids[child], .to = work.ids[parent], .where = {file_name}});
  }
  watch.lap("build the graph");
  const auto status_of = [&](const auto& self, Node& node) -> Status {
    if (node.status) return *node.status;
    Status status = node.children.empty() ? Status::uncovered : Status::passed;
    for (const Link& link : node.children) status = std::min(status, self(self, nodes.at(link.from)));
    return *(node.status = status);
  };
  std::string text;
  for (const std::string& id : work.ids)
    text += fmt::format("{} {}\n", id, name_of(status_of(status_of, nodes.at(id))));
  watch.lap(fmt::format("roll up and print, {} kB", text.size() / 1000));
}

}  // namespace

int main(int argc, char** argv) try {
  const double count = argc > 1 ? parse_number(argv[1]).value_or(0) : 100'000;
  const std::string_view scenario = argc > 2 ? argv[2] : "plain";
  constexpr std::string_view scenarios[] = {"plain", "tested", "ledger", "dangling", "c", "baseline"};
  if (count < 100 || count > 1e8 || std::ranges::find(scenarios, scenario) == std::end(scenarios)) {
    fail("usage", "bench_status [REQUIREMENTS, at least 100] [plain|tested|ledger|dangling|c|baseline]");
  }
  const Workload work = make_workload(static_cast<std::size_t>(count));
  fmt::print("{}: {} requirements, {} links\n", scenario, work.ids.size(), work.links.size());
  if (scenario == "c") {
    run_c_api(work);
  } else if (scenario == "baseline") {
    run_baseline(work);
  } else {
    run_library(work, scenario);
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
