// Times TraceReader and TraceWriter beside C loops, on files in the page cache. Usage: bench_signals [MEGABYTES]
#include <algorithm>
#include <cstdio>
#include <functional>
#include <random>

#include <fmt/core.h>

#include <warrant/signals/trace_file.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>

#include "common/measure.hpp"
#include "plain_monitor.h"

namespace {

using namespace warrant;
using namespace warrant::bench;
using Random = std::mt19937_64;

constexpr double limit = 0.5;

struct Shape {
  std::string_view name;
  int columns;       ///< Besides the time, which comes first.
  int columns_used;  ///< The first so many. The baseline does not look at the rest of a line.
  std::function<std::string(Random&)> cell;
};

double random_real(Random& random) { return std::normal_distribution(0.0, 100.0)(random); }

std::vector<Shape> shapes() {
  const auto bit = [](Random& random) { return std::to_string(random() % 2); };
  const auto digits = [](int count) {
    return [count](Random& random) { return fmt::format("{:.{}g}", random_real(random), count); };
  };
  return {
      {"0/1", 3, 3, bit},
      {"0/1", 16, 16, bit},
      {"integers to 999", 8, 8, [](Random& random) { return std::to_string(random() % 1000); }},
      {"4 digits", 8, 8, digits(4)},
      {"9 digits", 8, 8, digits(9)},
      {"17 digits", 8, 8, digits(17)},
      {"%.18e", 8, 8, [](Random& random) { return fmt::format("{:.18e}", random_real(random)); }},
      {"9 digits", 32, 4, digits(9)},
  };
}

std::vector<std::string> column_names(int count) {
  std::vector<std::string> names = {"time"};
  for (int column = 0; column < count; ++column) names.push_back(fmt::format("x{}", column));
  return names;
}

void generate(const std::filesystem::path& path, const Shape& shape, std::size_t bytes) {
  Random random(1);
  std::string text = join(column_names(shape.columns), ",") + "\n";
  for (std::size_t step = 0; text.size() < bytes; ++step) {
    text += std::to_string(step);
    for (int column = 0; column < shape.columns; ++column) text.append(",").append(shape.cell(random));
    text += '\n';
  }
  write_file(path, text).value();
}

long count_with_reader(const std::filesystem::path& path, int columns) {
  TraceReader reader = TraceReader::open(path).value();
  reader.select(column_names(columns)).value();
  long count = 0;
  for (TraceView chunk = reader.next().value(); chunk.steps > 0; chunk = reader.next().value()) {
    for (const TraceView::Column& column : chunk.columns) {
      for (std::size_t step = 0; step < chunk.steps; ++step) count += column.values[step] > limit ? 1 : 0;
    }
  }
  return count;
}

/// How many times faster TraceWriter formats the trace than snprintf with 17 digits.
double writing_ratio(const Trace& trace) {
  TraceView view = trace.view();
  view.steps = std::min<std::size_t>(view.steps, 20'000);
  std::size_t bytes = 0;
  const double ours =
      best_seconds(3, [&] { TraceWriter([&](std::string_view row) { bytes += row.size(); }).write(view); });
  const double baseline = best_seconds(3, [&] {
    char cell[32];
    for (std::size_t step = 0; step < view.steps; ++step) {
      for (const TraceView::Column& column : view.columns) {
        bytes += static_cast<std::size_t>(std::snprintf(cell, sizeof cell, "%.17g,", column.values[step]));
      }
    }
  });
  return bytes > 0 ? baseline / ours : 0;
}

std::vector<std::string> measure(const std::filesystem::path& path, const Shape& shape, double megabytes) {
  generate(path, shape, static_cast<std::size_t>(megabytes * 1e6));
  long expected = 0;
  long found = 0;
  const double baseline =
      best_seconds(3, [&] { expected = count_samples_above(path.c_str(), 1 + shape.columns_used, limit); });
  const double ours = best_seconds(3, [&] { found = count_with_reader(path, shape.columns_used); });
  if (found != expected) fail("mismatch", "the reader and the baseline disagree");
  return {std::string(shape.name),
          fmt::format("{} of {}", shape.columns_used, shape.columns),
          fmt::format("{:.0f}", megabytes / baseline),
          fmt::format("{:.0f}", megabytes / ours),
          fmt::format("{:.1f}", baseline / ours),
          fmt::format("{:.1f}", writing_ratio(read_trace(path).value()))};
}

}  // namespace

int main(int argc, char** argv) {
  const warrant::TemporaryFolder scratch;
  const std::filesystem::path path = scratch.path() / "trace.csv";
  const auto outcome = attempt([&] {
    const double megabytes = parse_number(argc > 1 ? argv[1] : "").value_or(20);
    std::vector<std::vector<std::string>> rows = {
        {"cells", "columns read", "fgets+strtod MB/s", "TraceReader MB/s", "ratio", "writing, ratio to snprintf"}};
    for (const Shape& shape : shapes()) rows.push_back(measure(path, shape, megabytes));
    std::fputs(align_columns(rows).c_str(), stdout);
  });
  std::fputs(to_string(outcome.diagnostics()).c_str(), stderr);
  return outcome.ok() ? 0 : 1;
}
