#include <fmt/core.h>

#include <warrant/monitor/check.hpp>

#include "monitor/ledger.hpp"

namespace warrant {

class Checker::State {
 public:
  State(const Specification& specification, std::span<const std::size_t> selection,
        std::span<const std::string> columns, const MonitorOptions& options)
      : plan(specification, selection, options, columns), ledger(plan) {}

  /// The columns of the plan.
  [[nodiscard]] std::vector<const double*> find_columns(const TraceView& chunk) const {
    std::unordered_map<std::string_view, const double*> given;
    std::unordered_set<std::string_view> repeated;
    for (const auto& [name, values] : chunk.columns) {
      if (!given.emplace(name, values).second) repeated.insert(name);
    }
    std::vector<const double*> columns;
    columns.reserve(plan.columns().size());
    for (const std::string& name : plan.columns()) {
      if (given[name] == nullptr) fail("missing-column", fmt::format("the chunk has no column '{}'", name));
      if (repeated.contains(name)) fail("duplicate-column", fmt::format("the trace has two columns named '{}'", name));
      columns.push_back(given[name]);
    }
    return columns;
  }

  monitoring::Plan plan;
  monitoring::Ledger ledger;
};

Checker::Checker(std::unique_ptr<State> state) : state_(std::move(state)) {}
Checker::Checker(Checker&& other) noexcept = default;
Checker& Checker::operator=(Checker&& other) noexcept = default;
Checker::~Checker() = default;

Result<Checker> Checker::create(const Specification& specification, std::span<const std::size_t> selection,
                                std::span<const std::string> columns, const MonitorOptions& options) {
  return attempt<Checker>([&] { return Checker(std::make_unique<State>(specification, selection, columns, options)); });
}

std::span<const std::string> Checker::columns() const { return state_->plan.columns(); }

Result<> Checker::feed(const TraceView& chunk) {
  return attempt([&] {
    if (chunk.steps != 0) state_->ledger.append(state_->find_columns(chunk), chunk.steps);
  });
}

Result<std::vector<Finding>> Checker::findings() {
  return attempt<std::vector<Finding>>([&] { return state_->ledger.findings(); });
}

Result<std::vector<Finding>> check(const Specification& specification, std::span<const std::size_t> selection,
                                   const TraceView& trace, const MonitorOptions& options) {
  return attempt<std::vector<Finding>>([&] {
    std::vector<std::string> names;
    names.reserve(trace.columns.size());
    for (const TraceView::Column& column : trace.columns) names.emplace_back(column.name);
    Checker checker = Checker::create(specification, selection, names, options).value();
    checker.feed(trace).value();
    return checker.findings();
  });
}

}  // namespace warrant
