#include "project/plot_layout.hpp"

#include <algorithm>
#include <cmath>

#include <warrant/expr/syntax.hpp>
#include <warrant/expr/traverse.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/monitor/obligation.hpp>
#include <warrant/project/document.hpp>

namespace warrant::detail {
namespace {

/// How each comparison, from Op::less on, is spelt as it stands and with its sides swapped.
constexpr std::array<std::array<const char*, 2>, 6> comparison_signs{
    {{"<", ">"}, {"≤", "≥"}, {">", "<"}, {"≥", "≤"}, {"=", "="}, {"≠", "≠"}}};

std::optional<double> signed_constant(const Graph& graph, Expr expr) {
  if (graph[expr].op != Op::negate) return graph.constant_value(expr);
  const std::optional<double> size = graph.constant_value(graph[expr].slots[0]);
  return size ? std::optional(-*size) : std::nullopt;
}

NameMap<std::vector<PlotLimit>> find_limits(const Graph& graph, const Requirement& statement) {
  const std::vector<Expr> roots = expressions_of(statement);
  NameMap<std::vector<PlotLimit>> limits;
  for (const Expr expr : nodes_under(graph, roots)) {
    const Node& node = graph[expr];
    if (node.op < Op::less || node.op > Op::not_equal) continue;
    const auto& signs = comparison_signs.at(static_cast<std::size_t>(node.op) - static_cast<std::size_t>(Op::less));
    for (const std::size_t side : {0U, 1U}) {
      const Expr subject = node.slots.at(side);
      const std::optional<double> bound = signed_constant(graph, node.slots.at(1 - side));
      if (graph[subject].op != Op::variable || !is_number(graph.type(subject)) || !bound) continue;
      limits[graph.name(subject)].push_back({signs.at(side), *bound});
    }
  }
  return limits;
}

const Assignment* find_measure(const Experiment& experiment, std::string_view name) {
  const auto found =
      std::ranges::find_if(experiment.measures, [&](const Assignment& each) { return each.name.text == name; });
  return found != experiment.measures.end() ? &*found : nullptr;
}

/// Adds the names in a measure's definition that `names` lacks.
void add_names_in(const Assignment& measure, std::vector<std::string>& names) {
  const Source source(measure.value);
  for (const Postfix::Term& term : parse_expression(source).terms) {
    const std::string_view name = source.text(term.span);
    if (term.kind == Postfix::Term::Kind::name && std::ranges::find(names, name) == names.end())
      names.emplace_back(name);
  }
}

PlotSignal::Kind plot_kind_of(Type type) {
  if (type == Type::boolean) return PlotSignal::Kind::boolean;
  return type == Type::integer ? PlotSignal::Kind::integer : PlotSignal::Kind::real;
}

/// Adds the measures and signals among `names`, and then those that the measures read.
void add_what_is_read(ReportPlot& plot, std::vector<std::string> names, NameMap<std::vector<PlotLimit>> limits,
                      const Experiment& experiment, const SignalTypes& signals) {
  for (std::size_t next = 0; next < names.size(); ++next) {
    const std::string name = names[next];
    if (const Assignment* const measure = find_measure(experiment, name)) {
      plot.measures.push_back({.name = name, .definition = measure->value.text, .limits = limits[name]});
      add_names_in(*measure, names);
    } else if (const auto signal = signals.find(name); signal != signals.end() && name != "time") {
      if (plot.signals.size() < max_plot_signals) {
        plot.signals.push_back({name, plot_kind_of(signal->second), limits[name]});
      } else {
        plot.signals_left_out.push_back(name);
      }
    }
  }
}

}  // namespace

SignalTypes changing_signals(const Model& model) {
  SignalTypes types;
  for (SignalInfo& signal : model.signals()) {
    if (signal.role != SignalInfo::Role::parameter) types.emplace(std::move(signal.path), signal.type);
  }
  return types;
}

ReportPlot lay_out_plot(const Specification& specification, std::size_t statement, const Experiment& experiment,
                        const SignalTypes& signals) {
  const Requirement& requirement = specification.requirements[statement];
  ReportPlot plot{.subject = requirement.id, .statement = requirement.text};
  add_what_is_read(plot, signals_needed(specification, {&statement, 1}), find_limits(specification.graph, requirement),
                   experiment, signals);
  return plot;
}

ReportPlot lay_out_plot(ReportPlot plot, const Experiment& experiment, const SignalTypes& signals) {
  const PlotMeasure measure = std::exchange(plot.measures, {}).at(0);
  add_what_is_read(plot, {measure.name}, {{measure.name, measure.limits}}, experiment, signals);
  return plot;
}

bool reads_signals(const Specification& specification, std::size_t statement, const SignalTypes& signals) {
  return std::ranges::any_of(signals_needed(specification, {&statement, 1}),
                             [&](const std::string& name) { return name == "time" || signals.contains(name); });
}

std::optional<Requirement> trigger_probe(const Requirement& statement, Graph& graph) {
  const auto* const pattern = std::get_if<Pattern>(&statement.meaning);
  if (pattern == nullptr || (pattern->scope == Scope::none && pattern->condition == Condition::none))
    return std::nullopt;
  Pattern at_once{pattern->scope, pattern->mode, pattern->condition, pattern->trigger, Timing::immediately};
  at_once.response = graph.boolean(!obligation_of(at_once).wanted);
  Requirement probe = statement;
  probe.meaning = at_once;
  probe.is_assumption = false;
  return probe;
}

std::optional<PlotMark> deadline_mark(const Requirement& statement, std::size_t trigger, double period) {
  const auto* const pattern = std::get_if<Pattern>(&statement.meaning);
  if (pattern == nullptr) return std::nullopt;
  const auto mark = [&](double steps, const char* remark) {
    return PlotMark{PlotMark::Kind::deadline, (static_cast<double>(trigger) + steps) * period, remark};
  };
  const double window = steps_in(pattern->duration, period);
  switch (obligation_of(*pattern).kind) {
    case Obligation::Kind::next: return mark(1, "");
    case Obligation::Kind::within: return mark(window, "");
    case Obligation::Kind::during: return mark(window, "end of the window");
    case Obligation::Kind::after:
    case Obligation::Kind::not_after: return mark(std::floor(window) + 1, "the step after the window");
    default: return std::nullopt;
  }
}

}  // namespace warrant::detail
