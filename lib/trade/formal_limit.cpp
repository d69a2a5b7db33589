#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/core.h>

#include <warrant/expr/evaluate.hpp>
#include <warrant/expr/traverse.hpp>
#include <warrant/support/text.hpp>
#include <warrant/trade/limit.hpp>

#include "trade/bounds.hpp"

namespace warrant {
namespace trade_detail {
namespace {

class FormalReader {
 public:
  FormalReader(const Specification& specification, const Requirement& requirement, std::span<const std::string> names)
      : specification_(specification), graph_(specification.graph), requirement_(requirement), names_(names) {}

  GateLimit read() const {
    GateLimit limit;
    std::vector<Claim> pending{whole_claim()};
    std::set<Claim> seen;
    while (!pending.empty()) {
      const auto [expr, holds] = pending.back();
      pending.pop_back();
      if (!seen.emplace(expr, holds).second) continue;
      const Node& node = graph_[expr];
      const bool is_throughout =
          holds && (node.op == Op::always || node.op == Op::historically) && graph_.interval(expr) == Interval{};
      if (is_throughout || node.op == (holds ? Op::logical_and : Op::logical_or)) {
        for (const Expr operand : node.operands()) pending.emplace_back(operand, holds);
      } else if (node.op == Op::logical_not) {
        pending.emplace_back(node.slots[0], !holds);
      } else {
        add_comparison(limit, node, holds);
      }
    }
    if (admits_nothing(limit)) refuse("no value lies within its bounds");
    return limit;
  }

 private:
  /// An expression, and whether it must be true or false.
  using Claim = std::pair<Expr, bool>;

  [[noreturn]] void refuse(std::string_view reason) const {
    fail("not-a-limit", fmt::format("the formal text of {} is not just a limit: {}", requirement_.id, reason),
         requirement_.where, "give the limit a requirement of its own, or verify this one with a case");
  }

  /// The quantity is constant, so at some step is the same as at each.
  [[nodiscard]] Claim whole_claim() const {
    if (!requirement_.is_formal()) refuse("it has a mistake");
    if (requirement_.is_assumption) refuse("it is an assumption");
    if (const auto* const formula = std::get_if<Formula>(&requirement_.meaning)) return {formula->body, true};
    const auto& pattern = std::get<Pattern>(requirement_.meaning);
    if (pattern.scope != Scope::none) refuse("it has a scope");
    if (pattern.condition != Condition::none) refuse("it has a condition");
    if (pattern.probability) refuse("it has a probability");
    constexpr std::array timeless{Timing::none,       Timing::always,      Timing::never,
                                  Timing::eventually, Timing::immediately, Timing::finally};
    if (std::ranges::count(timeless, pattern.timing) == 0) refuse("it has a timing");
    return {pattern.response, pattern.timing != Timing::never};
  }

  [[nodiscard]] bool is_quantity(Expr expr) const {
    if (graph_[expr].op != Op::variable) return false;
    const Declaration& declaration = specification_.declarations[graph_[expr].reference];
    const std::string& name = declaration.column.empty() ? graph_.name(expr) : declaration.column;
    return std::ranges::count(names_, name) > 0 && !declaration.definition;
  }

  [[nodiscard]] double constant(Expr expr) const {
    const std::array roots{expr};
    for (const Expr part : nodes_under(graph_, roots)) {
      if (is_temporal(graph_[part].op)) refuse("it speaks of other times");
      if (graph_[part].op != Op::variable) continue;
      if (is_quantity(part)) refuse(fmt::format("it must compare {} itself with a number", graph_.name(part)));
      refuse(fmt::format("it speaks of {}, and the row checks only {}", graph_.name(part), join(names_, " or ")));
    }
    const double value = Evaluator(graph_, roots, Evaluator::Arithmetic::strict).evaluate({})[0];
    if (std::isnan(value)) refuse("its bound is not a finite number");
    return value;
  }

  void add_comparison(GateLimit& limit, const Node& node, bool holds) const {
    const bool is_equation = node.op == (holds ? Op::equal : Op::not_equal) && is_number(graph_.type(node.slots[0]));
    if (!is_equation && info(node.op).signature != Signature::ordering) refuse("it says more than bounds joined by &");
    const bool is_on_left = is_quantity(node.slots[0]);
    if (!is_on_left && !is_quantity(node.slots[1])) {
      for (const Expr side : node.operands()) (void)constant(side);
      refuse("it compares two numbers");
    }
    Op op = Op::equal;
    if (!is_equation) op = holds ? node.op : opposite_ordering(node.op);
    tighten(limit, is_on_left ? op : mirrored(op), constant(node.slots[is_on_left ? 1 : 0]));
  }

  static Op mirrored(Op op) {
    switch (op) {
      case Op::less: return Op::greater;
      case Op::less_equal: return Op::greater_equal;
      case Op::greater: return Op::less;
      case Op::greater_equal: return Op::less_equal;
      default: return op;
    }
  }

  const Specification& specification_;
  const Graph& graph_;
  const Requirement& requirement_;
  std::span<const std::string> names_;
};

}  // namespace
}  // namespace trade_detail

Result<GateLimit> limit_from_formal(const Specification& specification, const Requirement& requirement,
                                    std::span<const std::string> names) {
  return attempt<GateLimit>([&] { return trade_detail::FormalReader(specification, requirement, names).read(); });
}

}  // namespace warrant
