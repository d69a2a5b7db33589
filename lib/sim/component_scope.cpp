#include "sim/component_scope.hpp"

#include <cmath>

#include <fmt/core.h>

namespace warrant {

void ComponentScope::reserve(std::string_view name, Span span) {
  if (name == "time" || name == "dt") source->fail(span, "duplicate-name", fmt::format("'{}' is built in", name));
  const auto [first, is_new] = reserved_.emplace(name, source->locate(span.begin));
  if (!is_new) {
    source->fail(span, "duplicate-name", fmt::format("'{}' is declared twice", name),
                 "it is also at " + to_string(first->second));
  }
}

Symbolic ComponentScope::declare(std::string_view name, Span span, Signal::Kind kind, SignalInfo::Role role,
                                 Type type) {
  reserve(name, span);
  return equations.add({std::string(name), kind, role, source->locate(span.begin)}, type);
}

Symbolic ComponentScope::expression(const Postfix& syntax, Type type, const NameMap<Expr>& local) {
  Vocabulary vocabulary = equations.vocabulary();
  vocabulary.find = [&](std::string_view name) {
    const auto found = local.find(name);
    return found != local.end() ? found->second : equations.find(name);
  };
  vocabulary.call = [&](Span name, std::span<const Phrase> arguments) {
    const auto table = tables_.find(text(name));
    if (table == tables_.end()) return Expr{};
    if (arguments.size() != 1) source->fail(name, "arguments", "a table takes one argument");
    require_type(equations.graph, *source, arguments[0], Type::real);
    return look_up(table->second, equations.wrap(arguments[0].expr)).expr;
  };
  const Phrase phrase = elaborate(equations.graph, *source, syntax, vocabulary);
  require_type(equations.graph, *source, phrase, type);
  return equations.wrap(phrase.expr);
}

Symbolic ComponentScope::constant_expression(const Postfix& syntax, Type type, std::string_view what) {
  const Symbolic value = expression(syntax, type);
  equations.require_constant(*source, {value, syntax.span}, what);
  return value;
}

void ComponentScope::define_table(const syntax::Table& table) {
  if (table.points.size() < 2) source->fail(table.name, "bad-table", "a table needs at least two points");
  std::vector<Point> points;
  for (const syntax::Table::Point& point : table.points) {
    const auto x = equations.graph.constant_value(expression(point.x, Type::real));
    if (!x || !std::isfinite(*x) || (!points.empty() && *x <= points.back().x)) {
      source->fail(point.x.span, "bad-table", "a breakpoint must be a number that is greater than the one before");
    }
    points.push_back({*x, expression(point.y, Type::real)});
  }
  tables_.emplace(text(table.name), std::move(points));
}

Symbolic ComponentScope::look_up(const std::vector<Point>& table, Symbolic x) {
  // Clamping keeps a NaN, which then reaches the result through `inside - start`.
  const Symbolic inside =
      equations.number(table.back().x).apply(Op::minimum, equations.number(table.front().x).apply(Op::maximum, x));
  Symbolic start = equations.number(table.back().x);
  Symbolic base = equations.wrap(table.back().y);
  Symbolic slope = equations.number(0);
  for (std::size_t i = table.size() - 1; i-- > 0;) {
    const Symbolic before_end = inside < equations.number(table[i + 1].x);
    const Symbolic rise = equations.wrap(table[i + 1].y) - table[i].y;
    start = before_end.choose(equations.number(table[i].x), start);
    base = before_end.choose(table[i].y, base);
    slope = before_end.choose(rise / equations.number(table[i + 1].x - table[i].x), slope);
  }
  return base + (inside - start) * slope;
}

}  // namespace warrant
