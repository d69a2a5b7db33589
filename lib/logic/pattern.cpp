#include <array>
#include <cmath>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/pattern.hpp>

namespace warrant {
namespace {

bool is_amount_of(double amount, TimeUnit unit) {
  return amount >= 0 && unit <= TimeUnit::hours && (unit != TimeUnit::ticks || amount == std::floor(amount));
}

void validate_node(const Graph& graph, Expr expr, std::string_view field) {
  const Node& node = graph[expr];
  const std::string_view name = info(node.op).name;
  if (node.operands().size() != info(node.op).arity) {
    fail("invalid-pattern", fmt::format("in the {}, '{}' has the wrong number of operands", field, name));
  }
  std::array<Type, 3> types{};
  for (std::size_t i = 0; i < node.operands().size(); ++i) types.at(i) = graph.type(node.operands()[i]);
  if (const auto wrong = find_mistyped_operand(node.op, std::span(types).first(node.operands().size()))) {
    fail("type-mismatch", fmt::format("in the {}, operand {} of '{}' cannot be {}", field, *wrong + 1, name,
                                      describe(types.at(*wrong))));
  }
  if (!is_temporal(node.op)) return;
  const auto [lower, upper, unit] = graph.interval(expr);
  if (!is_amount_of(lower, unit) || !is_amount_of(upper, unit) || lower > upper || std::isinf(lower)) {
    fail("bad-interval", fmt::format("in the {}, '{}' has the bounds [{}, {}] {}", field, name, lower, upper,
                                     unit == TimeUnit::ticks ? "in ticks" : "in real time"));
  }
}

void validate_field(const Graph& graph, Expr expr, bool is_needed, std::string_view field) {
  if (is_needed && !expr) fail("invalid-pattern", fmt::format("the {} is missing", field));
  if (!expr) return;
  if (!is_needed) fail("invalid-pattern", fmt::format("a {} is given, but this kind of pattern has none", field));
  if (expr.index >= graph.size()) fail("invalid-pattern", fmt::format("the {} is not a node of this graph", field));
  if (graph.type(expr) != Type::boolean) {
    fail("type-mismatch", fmt::format("the {} is {}, but a Boolean is needed", field, describe(graph.type(expr))));
  }
  for (const Expr node : nodes_under(graph, {&expr, 1})) validate_node(graph, node, field);
}

bool is_probability(const ProbabilityBound& bound) {
  return bound.comparison >= Op::less && bound.comparison <= Op::not_equal && bound.value >= 0 && bound.value <= 1;
}

}  // namespace

std::string_view key_of(Scope scope) {
  constexpr std::array keys{"null", "in", "notin", "after", "before", "onlyIn", "onlyAfter", "onlyBefore"};
  return keys.at(static_cast<std::size_t>(scope));
}

std::string_view key_of(Condition condition) {
  constexpr std::array keys{"null", "regular", "holding"};
  return keys.at(static_cast<std::size_t>(condition));
}

std::string_view key_of(Timing timing) {
  constexpr std::array keys{"null",    "immediately", "next", "always", "never", "eventually",
                            "finally", "within",      "for",  "after",  "until", "before"};
  return keys.at(static_cast<std::size_t>(timing));
}

std::string_view comparison_of(const ProbabilityBound& bound) {
  return bound.comparison == Op::equal ? "=" : info(bound.comparison).name;
}

Result<> validate(const Graph& graph, const Pattern& pattern) {
  return attempt([&] {
    if (pattern.scope > Scope::only_before || pattern.condition > Condition::holding ||
        pattern.timing > Timing::before) {
      fail("invalid-pattern", "the scope, condition or timing is none of those that FRETish has");
    }
    validate_field(graph, pattern.mode, pattern.scope != Scope::none, "mode");
    validate_field(graph, pattern.trigger, pattern.condition != Condition::none, "trigger");
    validate_field(graph, pattern.stop, pattern.timing == Timing::until || pattern.timing == Timing::before,
                   "stop condition");
    validate_field(graph, pattern.response, true, "response");
    const auto [amount, unit] = pattern.duration;
    if (!has_duration(pattern.timing) && amount != 0) {
      fail("invalid-pattern", "a duration is given, but this timing has none");
    }
    if (!is_amount_of(amount, unit) || amount > 0x1p53) {
      fail("bad-duration",
           fmt::format("the duration is {}, but must be from 0 to 2^53, and whole if in ticks", amount));
    }
    if (pattern.probability && !is_probability(*pattern.probability)) {
      fail("probability-range", "a probability bound is a comparison with a number from 0 to 1");
    }
  });
}

Result<> validate(const Graph& graph, const Formula& formula) {
  return attempt([&] { validate_field(graph, formula.body, true, "formula"); });
}

}  // namespace warrant
