#include "render/direct_row.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/definitions.hpp>

#include "render/connectives.hpp"
#include "render/invariant.hpp"
#include "render/matlab.hpp"

namespace warrant::rendering {
namespace {

// Past these, helper signals are easier to review than a row.
constexpr std::size_t longest_cell = 8000;
constexpr std::size_t deepest_expression = 200;
constexpr std::size_t most_cases = 64;

/// MATLAB refuses brackets that nest deeper than 32.
constexpr int deepest_brackets = 30;

[[noreturn]] void refuse_row(const std::string& reason) { fail("not-direct", reason); }
[[noreturn]] void refuse_size() { refuse_row("it is too large to review as one row"); }

/// Whether a Boolean expression can be true for want of an antecedent, or of an earlier step.
bool can_be_vacuous(const Specification& specification, Expr root) {
  const Graph& graph = specification.graph;
  bool is_found = false;
  walk_definitions({&root, 1}, [&](Expr expr) {
    const Node& node = graph[expr];
    const bool looks_back = node.op == Op::previous && !graph.constant_value(node.slots[1]);
    is_found = is_found || node.op == Op::implies || denial_of_guard(graph, expr) ||
               (looks_back && node.type == Type::boolean);
    return is_number(node.type) ? std::span<const Expr>() : parts_of(specification, expr);
  });
  return is_found;
}

int bracket_depth(std::string_view text) {
  int depth = 0;
  int deepest = 0;
  for (const char c : text) deepest = std::max(deepest, depth += (c == '(' ? 1 : 0) - (c == ')' ? 1 : 0));
  return deepest;
}

/// Rewrites expressions by the block's rules: `prev` takes one symbol, and nothing is conditional.
class RowBuilder {
 public:
  RowBuilder(Job& job, const Member& member, PortNames& ports)
      : job_(&job), source_(&job.specification.graph), member_(&member), ports_(&ports) {}

  DirectRow build() && {
    const bool is_assumption = member_->requirement->is_assumption;
    const Invariant invariant = invariant_of(job_->specification.graph, *member_->requirement);
    Expr precondition = graph_.boolean(true);
    Expr kept = precondition;
    for (const Expr guard : invariant.guards) {
      const Expr lowered = lower(guard, false, 0);
      Expr& side = reads(lowered, outputs_) ? kept : precondition;
      side = logic_.both(side, lowered);
    }
    const Expr postcondition = logic_.either(logic_.negation(kept), lower(invariant.demand, false, 0));

    if (is_assumption && (reads(precondition, history_) || reads(postcondition, history_))) {
      refuse_row("an assumption row cannot look back");
    }
    if (reads(postcondition, outputs_) == is_assumption) {
      refuse_row(is_assumption ? "an assumption row cannot read a design output"
                               : "a postcondition must read a design output");
    }
    DirectRow row{logic_.is(precondition, true) ? "" : cell(precondition), cell(postcondition), member_->signals,
                  logic_.is(kept, true) && !can_be_vacuous(job_->specification, invariant.demand)};
    for (const auto& [symbol, initial] : initials_) {
      const char* const zero = symbol->type == Type::boolean ? "false" : "0";
      symbol->initial = initial.empty() ? zero : initial;
    }
    return row;
  }

 private:
  [[nodiscard]] bool reads(Expr root, const std::unordered_set<std::uint32_t>& variables) const {
    return std::ranges::any_of(variables_under(graph_, root),
                               [&](Expr expr) { return variables.contains(expr.index); });
  }

  std::string cell(Expr root) {
    for (const Expr expr : nodes_under(graph_, {&root, 1})) {
      if (std::isnan(graph_[expr].value)) refuse_row("it reads a value from before the first step");
    }
    if (graph_[root].operands().empty()) root = graph_.apply(Op::equal, root, graph_.boolean(true));
    std::string text = print(graph_, root, matlab_language().syntax, {.max_length = longest_cell});
    if (text.size() > longest_cell || bracket_depth(text) > deepest_brackets) refuse_size();
    return text;
  }

  Expr named(const std::string& text, Type type) {
    Expr& variable = variables_[text];
    if (!variable) variable = graph_.variable(text, type);
    return variable;
  }

  Expr startup() {
    const Expr flag = named("isStartup", Type::boolean);
    history_.insert(flag.index);
    return flag;
  }

  /// `expr` at this step, or at the one before.
  Expr lower(Expr expr, bool is_earlier, std::size_t depth) {
    if (depth > deepest_expression) refuse_size();
    const auto found = lowered_.find({expr, is_earlier});
    if (found != lowered_.end()) return found->second;
    return lowered_[{expr, is_earlier}] = lower_node(expr, is_earlier, depth + 1);
  }

  Expr lower_node(Expr expr, bool is_earlier, std::size_t depth) {
    const Node& node = (*source_)[expr];
    if (node.op == Op::constant) return graph_.constant(node.value, node.type);
    if (node.op == Op::variable) {
      const Expr definition = declaration_of(job_->specification, expr).definition;
      return definition ? lower(definition, is_earlier, depth) : lower_signal(expr, is_earlier);
    }
    if (node.op == Op::previous) {
      if (is_earlier) refuse_row("it looks back more than one step, and prev cannot be nested");
      const Expr initial = lower(node.slots[0], false, depth);
      return lower_previous(initial, lower(node.slots[1], true, depth));
    }
    if (is_temporal(node.op)) refuse_row(fmt::format("a row has no '{}'", info(node.op).name));
    std::array<Expr, 3> operands{};
    for (std::size_t i = 0; i < node.operands().size(); ++i) operands[i] = lower(node.slots[i], is_earlier, depth);
    return combine(node.op, operands);
  }

  Expr lower_signal(Expr variable, bool is_earlier) {
    RenderedSymbol& symbol = ports_->symbol(variable);
    if (is_earlier && symbol.size > 0) refuse_row("prev cannot take an element of a vector");
    std::string text = is_earlier ? "prev(" + symbol.name + ")" : ports_->text(variable, "()", 1);
    if (symbol.type == Type::integer) text = "double(" + text + ")";  // Arithmetic on int32 would round and saturate.
    const Expr signal = named(text, source_->type(variable));
    if (is_earlier) {
      history_.insert(signal.index);
      earlier_symbols_[signal] = &symbol;
      initials_.try_emplace(&symbol, symbol.initial);
    } else if (symbol.role == RenderedSymbol::Role::output) {
      outputs_.insert(signal.index);
    }
    return signal;
  }

  /// A symbol has one initial value, which the first use chooses. Other uses ask whether the run has just begun.
  Expr lower_previous(Expr initial, Expr earlier) {
    const auto symbol = earlier_symbols_.find(earlier);
    const auto value = graph_.constant_value(initial);
    if (symbol != earlier_symbols_.end() && value && fits(*value, symbol->second->type)) {
      const std::string wanted = matlab_language().syntax.constant(*value, graph_.type(initial));
      std::string& chosen = initials_[symbol->second];
      if (chosen.empty()) chosen = wanted;
      if (chosen == wanted) return earlier;
    }
    return combine(Op::select, {startup(), initial, earlier});
  }

  static bool fits(double value, Type type) {
    return type == Type::integer ? value == std::floor(value) && std::abs(value) < 0x1p31 : std::isfinite(value);
  }

  Expr combine(Op op, std::array<Expr, 3> operands) {
    const auto [a, b, c] = operands;
    switch (op) {
      case Op::logical_not: return logic_.negation(a);
      case Op::logical_and: return logic_.both(a, b);
      case Op::logical_or: return logic_.either(a, b);
      case Op::implies: return logic_.either(logic_.negation(a), b);
      case Op::select: return is_number(graph_.type(b)) ? graph_.select(a, b, c) : logic_.choose(a, b, c);
      case Op::equal:
      case Op::not_equal: return by_cases(compare_for_equality(graph_, op, a, b, job_->options->tolerance));
      default: break;
    }
    const Expr expr = graph_.apply(op, a, b);
    return info(op).signature == Signature::ordering ? by_cases(expr) : expr;
  }

  /// A comparison with conditional numbers, as one comparison for each way in which their conditions can go.
  Expr by_cases(Expr comparison) {
    const std::vector<Expr> nodes = nodes_under(graph_, {&comparison, 1});
    const auto choice =
        std::ranges::find(nodes.rbegin(), nodes.rend(), Op::select, [&](Expr x) { return graph_[x].op; });
    if (choice == nodes.rend()) return folded(comparison);
    if (++cases_ > most_cases) refuse_size();
    const Expr condition = graph_[*choice].slots[0];
    const Expr if_true = by_cases(given(nodes, condition, true));
    return logic_.choose(condition, if_true, by_cases(given(nodes, condition, false)));
  }

  /// The last of `nodes`, with the branch that `truth` takes in place of each choice on `condition`.
  Expr given(std::span<const Expr> nodes, Expr condition, bool truth) {
    std::map<Expr, Expr> copies{{Expr{}, Expr{}}};
    for (const Expr expr : nodes) {
      const Node node = graph_[expr];
      const auto [a, b, c] = node.slots;
      if (node.op == Op::select && a == condition) {
        copies[expr] = copies.at(truth ? b : c);
      } else {
        copies[expr] = a ? graph_.apply(node.op, copies.at(a), copies.at(b), copies.at(c)) : expr;
      }
    }
    return copies.at(nodes.back());
  }

  Expr folded(Expr comparison) {
    const Node node = graph_[comparison];
    const auto a = graph_.constant_value(node.slots[0]);
    const auto b = graph_.constant_value(node.slots[1]);
    return a && b && !std::isnan(*a) && !std::isnan(*b) ? graph_.boolean(compute(node.op, *a, *b) != 0) : comparison;
  }

  Job* job_;
  const Graph* source_;
  const Member* member_;
  PortNames* ports_;

  Graph graph_;  ///< The name of each variable is its text.
  Connectives logic_{graph_};
  NameMap<Expr> variables_;
  std::map<std::pair<Expr, bool>, Expr> lowered_;
  std::unordered_set<std::uint32_t> outputs_;  ///< Design outputs outside `prev`.
  std::unordered_set<std::uint32_t> history_;  ///< Uses of `prev`, and `isStartup`.
  std::map<Expr, RenderedSymbol*> earlier_symbols_;
  std::map<RenderedSymbol*, std::string> initials_;  ///< Empty while no use has chosen.
  std::size_t cases_ = 0;
};

}  // namespace

DirectRow make_direct_row(Job& job, const Member& member, PortNames& ports) {
  return RowBuilder(job, member, ports).build();
}

}  // namespace warrant::rendering
