#include <algorithm>
#include <unordered_set>

#include <warrant/monitor/check_typed.hpp>

namespace warrant {
namespace {

std::vector<TypedColumn> typed_columns_needed(const Checker& checker, const TypedTrace& chunk) {
  const std::unordered_set<std::string_view> names(checker.columns().begin(), checker.columns().end());
  std::vector<TypedColumn> needed;
  std::ranges::copy_if(chunk.columns, std::back_inserter(needed),
                       [&](const TypedColumn& column) { return names.contains(column.name); });
  return needed;
}

/// Long enough to hide the cost of a call, and short enough for the cache and for a prompt cancellation.
std::size_t typed_piece_steps(std::size_t converted_columns) {
  constexpr std::size_t steps_in_place = std::size_t{1} << 20U;
  constexpr std::size_t buffered_values = std::size_t{1} << 15U;
  constexpr std::size_t least_steps = 2048;
  if (converted_columns == 0) return steps_in_place;
  return std::max(buffered_values / converted_columns / least_steps, std::size_t{1}) * least_steps;
}

}  // namespace

Result<> feed_typed(Checker& checker, const TypedTrace& chunk, const Execution& execution) {
  return attempt([&] {
    const std::vector<TypedColumn> columns = typed_columns_needed(checker, chunk);
    const auto converted = static_cast<std::size_t>(std::ranges::count(columns, nullptr, &TypedColumn::as_doubles));
    const std::size_t piece_steps = std::min(typed_piece_steps(converted), chunk.steps);
    std::vector<double> buffer(converted * piece_steps);
    TraceView piece;
    for (std::size_t first = 0; first < chunk.steps; first += piece.steps) {
      piece.steps = std::min(piece_steps, chunk.steps - first);
      piece.columns.clear();
      double* room = buffer.data();
      for (const TypedColumn& column : columns) {
        const double* const in_place = column.as_doubles();
        piece.columns.push_back({column.name, in_place != nullptr ? in_place + first : room});
        if (in_place != nullptr) continue;
        column.read(first, {room, piece.steps});
        room += piece_steps;
      }
      checker.feed(piece).value();
      execution.report(first + piece.steps, chunk.steps);
    }
  });
}

Result<std::vector<Finding>> check_typed(const Specification& specification, std::span<const std::size_t> selection,
                                         const TypedTrace& trace, const MonitorOptions& options,
                                         const Execution& execution) {
  return attempt<std::vector<Finding>>([&] {
    std::vector<std::string> names;
    names.reserve(trace.columns.size());
    for (const TypedColumn& column : trace.columns) names.emplace_back(column.name);
    Checker checker = Checker::create(specification, selection, names, options).value();
    feed_typed(checker, trace, execution).value();
    return checker.findings();
  });
}

}  // namespace warrant
