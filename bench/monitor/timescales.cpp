#include <array>
#include <cmath>
#include <random>
#include <vector>

#include <fmt/core.h>

#include <warrant/c/monitor.h>
#include <warrant/support/files.hpp>

#include "benchmarks.hpp"

// The properties and traces of the Timescales benchmark (Ulus, 2019). Each trace fails at its last step only.

namespace warrant::bench {
namespace {

constexpr std::size_t timescales_steps = 1'000'000;

enum Letter : char { idle = 0, p = 1, q = 2, r = 4, s = 8 };

class TraceMaker {
 public:
  explicit TraceMaker(int bound) : b(bound), a(3 * bound / 10) {}

  TraceMaker& put(int letters, int count = 1) {
    steps.append(static_cast<std::size_t>(count), static_cast<char>(letters));
    return *this;
  }
  TraceMaker& coins(int count) {
    for (int i = 0; i < count; ++i) put(draw(0, 1));
    return *this;
  }
  int draw(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }

  int b;
  int a;
  std::string steps;

 private:
  std::mt19937 random_{7};
};

struct Property {
  const char* name;
  const char* body;  ///< With {a} and {b} for the bounds, and {G} and {R} for the two abbreviations.
  void (*cycle)(TraceMaker&);
  void (*bad_end)(TraceMaker&);
};

void respond(TraceMaker& t) { t.put(p).put(idle, t.draw(t.a + 1, t.b) - 1).put(s); }

void recur_between(TraceMaker& t) {
  int gap = 1;
  t.put(q);
  for (int i = t.draw(1, 7); i > 0; --i) t.put(idle, (gap = t.draw(1, t.b)) - 1).put(p);
  t.put(idle, gap - 1).put(r).put(idle, gap - 1);
}

void respond_between(TraceMaker& t) {
  t.put(q).put(idle);
  for (int i = t.draw(1, 7); i > 0; --i) {
    respond(t);
    t.put(idle);
  }
  t.put(r);
}

constexpr Property properties[] = {
    {"AbsentAQ", "(O[0,{b}] q) -> ((!p) S q)", [](TraceMaker& t) { t.put(q).put(idle, t.b).coins(t.b); },
     [](TraceMaker& t) { t.put(q).put(p); }},
    {"AbsentBR", "r -> H[0,{b}] (!p)", [](TraceMaker& t) { t.coins(t.b).put(idle, t.b).put(r); },
     [](TraceMaker& t) { t.put(p).put(r); }},
    {"AbsentBQR", "{G} -> ((!p) S[{a},{b}] q)",
     [](TraceMaker& t) { t.put(q).put(idle, t.draw(t.a, t.b - 1)).put(r).coins(1); },
     [](TraceMaker& t) { t.put(q).put(p, t.a).put(r); }},
    {"AlwaysAQ", "(O[0,{b}] q) -> (p S q)", [](TraceMaker& t) { t.put(q | p).put(p, t.b).coins(t.b); },
     [](TraceMaker& t) { t.put(q | p).put(idle); }},
    {"AlwaysBR", "r -> H[0,{b}] p", [](TraceMaker& t) { t.coins(t.b).put(p, t.b).put(r | p); },
     [](TraceMaker& t) { t.put(idle).put(r | p); }},
    {"AlwaysBQR", "{G} -> (p S[{a},{b}] q)",
     [](TraceMaker& t) { t.put(q | p).put(p, t.draw(t.a, t.b - 1)).put(r | p).put(idle); },
     [](TraceMaker& t) { t.put(q | p).put(idle, t.a).put(r | p); }},
    {"RecurGLB", "O[0,{b}] p", [](TraceMaker& t) { t.put(p).put(idle, t.draw(1, t.b) - 1); },
     [](TraceMaker& t) { t.put(p).put(idle, t.b + 1); }},
    {"RecurBQR", "{G} -> ((O[0,{b}] (p | q)) S q)", recur_between,
     [](TraceMaker& t) { t.put(q).put(idle, t.b + 1).put(r); }},
    {"RespondGLB", "{R}", respond, [](TraceMaker& t) { t.put(p).put(idle, t.b); }},
    {"RespondBQR", "{G} -> ({R} S q)", respond_between, [](TraceMaker& t) { t.put(q).put(p).put(idle, t.b).put(r); }},
};

std::string formula_of(const Property& property, int a, int b) {
  const std::string response = fmt::format("((s -> O[{0},{1}] p) & !((!s) S[{1},inf] p))", a, b);
  return fmt::format(fmt::runtime(property.body), fmt::arg("a", a), fmt::arg("b", b), fmt::arg("G", "(r & !q & O q)"),
                     fmt::arg("R", response));
}

void expect_failure_at_end(long long step, const std::string& steps) {
  if (step + 1 != std::ssize(steps))
    fail("wrong-step", fmt::format("a monitor failed at step {} of {}", step, steps.size()));
}

double value_of(char letters, char name) { return (letters >> (name - 'p')) & 1; }

/// Seconds for the whole call, from the specification to the findings.
double time_columns(const warrant_specification* specification, const std::string& steps) {
  constexpr std::array names{"p", "q", "r", "s"};
  std::array<std::vector<double>, names.size()> values;
  std::array<warrant_column, names.size()> columns{};
  for (std::size_t i = 0; i < names.size(); ++i) {
    for (const char letters : steps) values[i].push_back(value_of(letters, *names[i]));
    columns[i] = {names[i], values[i].data()};
  }
  return best_seconds(15, [&] {
    warrant_findings* findings = nullptr;
    warrant_specification_check_columns(specification, columns.data(), columns.size(), steps.size(), nullptr, &findings,
                                        nullptr);
    expect_failure_at_end(findings != nullptr ? warrant_findings_at(findings, 0)->step : -1, steps);
    warrant_findings_free(findings);
  });
}

/// Seconds for all steps, with the answer read after each.
double time_steps(const warrant_specification* specification, const std::string& steps) {
  warrant_monitor* monitor = nullptr;
  warrant_monitor_create(specification, nullptr, &monitor, nullptr);
  const std::size_t width = warrant_monitor_signal_count(monitor);
  std::vector<double> rows;
  for (const char letters : steps) {
    for (std::size_t i = 0; i < width; ++i) rows.push_back(value_of(letters, *warrant_monitor_signal_name(monitor, i)));
  }
  const double seconds = best_seconds(3, [&] {
    warrant_monitor_restart(monitor, nullptr);
    int failed = 0;
    std::size_t step = 0;
    for (; step < steps.size() && failed == 0; ++step)
      warrant_monitor_step(monitor, &rows[step * width], width, &failed, nullptr);
    expect_failure_at_end(failed != 0 ? static_cast<long long>(step) - 1 : -1, steps);
  });
  warrant_monitor_free(monitor);
  return seconds;
}

/// Nanoseconds per step.
double time_peer(const std::string& program, const Property& property, int bound, const std::string& steps) {
  const warrant::TemporaryFolder scratch;
  const std::string file = scratch.path() / "steps";
  write_file(file, steps).value();
  const std::string command = fmt::format("'{}' {} {} '{}'", program, property.name, bound, file);
  FILE* output = popen(command.c_str(), "r");
  double nanoseconds = 0;
  long long step = -1;
  const bool has_answered = output != nullptr && std::fscanf(output, "%lf %lld", &nanoseconds, &step) == 2;
  if (output != nullptr) pclose(output);
  expect_failure_at_end(has_answered ? step : -1, steps);
  return nanoseconds;
}

}  // namespace

void run_timescales(std::span<const std::string> peers) {
  fmt::print("Timescales, ns per step\n{:<16}{:>9}{:>9}", "property", "columns", "steps");
  for (const std::string& peer : peers) fmt::print("{:>14}", std::filesystem::path(peer).filename().string());
  double columns_log = 0;
  double steps_log = 0;
  double peer_log = 0;
  int cases = 0;
  for (const Property& property : properties) {
    for (const int bound : {10, 100, 1000}) {
      TraceMaker trace(bound);
      while (trace.steps.size() < timescales_steps) property.cycle(trace);
      property.bad_end(trace);
      warrant_specification* specification = nullptr;
      warrant_specification_from_text(formula_of(property, trace.a, bound).c_str(), WARRANT_NOTATION_MTL,
                                      &specification, nullptr);
      const double scale = 1e9 / static_cast<double>(trace.steps.size());
      const double columns = scale * time_columns(specification, trace.steps);
      const double steps = scale * time_steps(specification, trace.steps);
      warrant_specification_free(specification);
      fmt::print("\n{:<11}{:>5}{:>9.3f}{:>9.2f}", property.name, bound, columns, steps);
      double best_peer = std::numeric_limits<double>::infinity();
      for (const std::string& peer : peers) {
        const double nanoseconds = time_peer(peer, property, bound, trace.steps);
        fmt::print("{:>14.1f}", nanoseconds);
        best_peer = std::min(best_peer, nanoseconds);
      }
      columns_log += std::log(columns);
      steps_log += std::log(steps);
      peer_log += std::log(best_peer);
      ++cases;
    }
  }
  fmt::print("\n{:<16}{:>9.3f}{:>9.2f}\n", "geometric mean", std::exp(columns_log / cases),
             std::exp(steps_log / cases));
  if (peers.empty()) return;
  fmt::print(
      "the better peer of each case takes {:.1f}: {:.1f} times as long as columns, {:.2f} times as long as steps\n",
      std::exp(peer_log / cases), std::exp((peer_log - columns_log) / cases), std::exp((peer_log - steps_log) / cases));
}

}  // namespace warrant::bench
