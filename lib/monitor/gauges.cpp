#include "monitor/gauges.hpp"

#include <limits>
#include <set>
#include <tuple>

#include <warrant/expr/traverse.hpp>

namespace warrant::monitoring {
namespace {

/// The signed distance of a Boolean expression from being false: that of a comparison is the difference of its sides,
/// `and` takes the least and `or` the greatest. What is not a comparison is infinitely far either way.
class DistanceFinder {
 public:
  DistanceFinder(Translator& translator, Translator::Context& context)
      : translator_(&translator),
        context_(&context),
        source_(&translator.specification().graph),
        graph_(&translator.circuit().graph()) {}

  /// Nothing if there is no comparison to measure.
  Expr find(Expr root, bool wanted) {
    visit_operands_first(
        *source_, root, [&](Expr expr) { return is_number(source_->type(expr)) || found_.contains(expr.index); },
        [&](Expr expr) { found_.emplace(expr.index, of_node(expr)); });
    const Expr distance = found_.at(root.index);
    if (!distance || translator_->circuit().traits(distance).has_gate) return {};
    return wanted ? distance : graph_->apply(Op::negate, distance);
  }

 private:
  Expr of_node(Expr expr) {
    const Node& node = (*source_)[expr];
    const auto [a, b, unused] = node.slots;
    const auto is_measured = [&](Expr operand) { return static_cast<bool>(found_.at(operand.index)); };
    switch (node.op) {
      case Op::logical_not: return is_measured(a) ? graph_->apply(Op::negate, measured(a)) : Expr{};
      case Op::logical_and:
      case Op::logical_or:
        if (!is_measured(a) && !is_measured(b)) return {};
        return graph_->apply(node.op == Op::logical_and ? Op::minimum : Op::maximum, measured(a), measured(b));
      case Op::implies: return is_measured(b) ? graph_->select(holds(a), measured(b), infinite(1)) : Expr{};
      case Op::less:
      case Op::less_equal: return difference(b, a);
      case Op::greater:
      case Op::greater_equal: return difference(a, b);
      case Op::equal:
      case Op::not_equal: return translator_->compares_reals(expr) ? of_equality(node) : Expr{};
      default: return {};
    }
  }

  Expr of_equality(const Node& node) {
    const Expr apart = graph_->apply(Op::abs, difference(node.slots[0], node.slots[1]));
    const Expr tolerance = graph_->constant(translator_->options().tolerance);
    return node.op == Op::equal ? graph_->apply(Op::subtract, tolerance, apart)
                                : graph_->apply(Op::subtract, apart, tolerance);
  }

  Expr difference(Expr a, Expr b) {
    const Expr left = translator_->number(*context_, a);
    return graph_->apply(Op::subtract, left, translator_->number(*context_, b));
  }

  Expr measured(Expr expr) {
    const Expr distance = found_.at(expr.index);
    return distance ? distance : graph_->select(holds(expr), infinite(1), infinite(-1));
  }

  Expr holds(Expr expr) { return translator_->truth(*context_, expr).sure; }
  Expr infinite(double sign) { return graph_->constant(sign * std::numeric_limits<double>::infinity()); }

  Translator* translator_;
  Translator::Context* context_;
  const Graph* source_;
  Graph* graph_;
  std::unordered_map<std::uint32_t, Expr> found_;
};

}  // namespace

void append_gauges(std::vector<Gauge>& gauges, Translator& translator, Translator::Context& context, Expr response,
                   bool wanted, const Gauge& form) {
  // The worst of a conjunction is the worst of its parts, and a guard only narrows the steps that count.
  using Part = std::tuple<Expr, bool, Expr>;
  const Graph& source = translator.specification().graph;
  DistanceFinder distances(translator, context);
  std::vector<Part> pending{{response, wanted, form.due}};
  std::set<Part> seen;
  while (!pending.empty()) {
    const auto [expr, value, due] = pending.back();
    const bool is_new = seen.insert(pending.back()).second;
    pending.pop_back();
    if (!is_new) continue;
    const Node& node = source[expr];
    const bool splits = form.kind == Gauge::Kind::worst && seen.size() < source.size();
    if (node.op == Op::logical_not) {
      pending.emplace_back(node.slots[0], !value, due);
    } else if (splits && node.op == (value ? Op::logical_and : Op::logical_or)) {
      pending.insert(pending.end(), {{node.slots[1], value, due}, {node.slots[0], value, due}});
    } else if (splits && node.op == Op::implies && value) {
      const Expr guard = translator.truth(context, node.slots[0]).sure;
      pending.emplace_back(node.slots[1], true, translator.circuit().graph().both(due, guard));
    } else if (const Expr distance = distances.find(expr, value)) {
      Gauge& gauge = gauges.emplace_back(form);
      gauge.distance = distance;
      gauge.due = due;
    }
  }
}

}  // namespace warrant::monitoring
