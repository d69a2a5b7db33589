#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include <warrant/engine/columns.hpp>
#include <warrant/expr/traverse.hpp>

#include "engine/column_piece.hpp"
#include "engine/float_environment.hpp"

namespace warrant {

struct ColumnProgram::Implementation : engine::ColumnCode {};

namespace engine {
namespace {

class ColumnLowering {
 public:
  ColumnLowering(const Graph& graph, std::span<const Expr> variables, ColumnCode& code) : graph_(graph), code_(code) {
    for (Index number = 0; number < variables.size(); ++number) columns_.emplace(variables[number].index, number);
  }

  void add_result(Expr root) {
    const auto is_leaf = [&](Expr expr) { return terms_.contains(expr.index) || columns_.contains(expr.index); };
    visit_operands_first(graph_, root, is_leaf, [&](Expr expr) { lower(expr); });
    code_.results.push_back(term_of(root));
  }

  /// Terms share a buffer where their lives do not overlap, so that the work stays in the first-level cache.
  void assign_buffers() {
    std::vector<ColumnTerm>& terms = code_.terms;
    std::vector<Index> last_reader(terms.size());
    for (Index index = 0; index < terms.size(); ++index) {
      for (const Index operand : terms[index].operands) last_reader[operand] = index;
    }
    for (const Index result : code_.results) last_reader[result] = no_index;
    std::vector<Index> free;
    for (Index index = 0; index < terms.size(); ++index) {
      ColumnTerm& term = terms[index];
      if (term.is_boolean) continue;
      if (term.op == Op::constant || free.empty()) {
        term.buffer = code_.buffers++;
      } else {
        term.buffer = free.back();
        free.pop_back();
      }
      for (const Index operand : term.operands) {
        const ColumnTerm& source = terms[operand];
        if (operand == index || source.is_boolean || source.op == Op::constant || last_reader[operand] != index)
          continue;
        free.push_back(source.buffer);
        last_reader[operand] = no_index;
      }
    }
  }

 private:
  /// Operands that are left out are the term itself.
  Index add(ColumnTerm term) {
    const auto index = static_cast<Index>(code_.terms.size());
    std::ranges::replace(term.operands, no_index, index);
    code_.terms.push_back(term);
    return index;
  }

  Index constant(double value) {
    const auto [found, is_new] = constants_.try_emplace(std::bit_cast<std::uint64_t>(value));
    if (is_new) found->second = add({.op = Op::constant, .value = value});
    return found->second;
  }

  Index term_of(Expr expr) {
    if (const auto found = terms_.find(expr.index); found != terms_.end()) return found->second;
    Index term = add({.op = Op::variable, .column = columns_.at(expr.index)});
    if (graph_.type(expr) == Type::boolean) {
      term = add({.op = Op::not_equal, .is_boolean = true, .operands = {term, constant(0), no_index}});
    }
    return terms_[expr.index] = term;
  }

  void lower(Expr expr) {
    const Node& node = graph_[expr];
    if (node.op == Op::variable) fail("invalid-expression", fmt::format("'{}' has no column", graph_.name(expr)));
    if (is_temporal(node.op)) {
      fail("invalid-expression", fmt::format("the temporal operator '{}' has no column", info(node.op).name));
    }
    ColumnTerm term{.op = node.op, .is_boolean = node.type == Type::boolean, .value = node.value};
    std::ranges::transform(node.operands(), term.operands.begin(), [&](Expr operand) { return term_of(operand); });
    if (node.op == Op::greater || node.op == Op::greater_equal) {
      term.op = node.op == Op::greater ? Op::less : Op::less_equal;
      std::swap(term.operands[0], term.operands[1]);
    } else if ((node.op == Op::equal || node.op == Op::not_equal) && !is_number(graph_.type(node.slots[0]))) {
      term.op = node.op == Op::equal ? Op::iff : Op::logical_xor;
    } else if (node.op == Op::negate || node.op == Op::abs) {
      term.operands[1] = std::exchange(term.operands[0], constant(-0.0));
    } else if (node.operands().size() == 1) {
      term.operands[1] = term.operands[0];
    }
    terms_[expr.index] = node.op == Op::constant && !term.is_boolean ? constant(node.value) : add(term);
  }

  const Graph& graph_;
  ColumnCode& code_;
  std::unordered_map<std::uint32_t, Index> columns_;
  std::unordered_map<std::uint32_t, Index> terms_;
  std::unordered_map<std::uint64_t, Index> constants_;
};

}  // namespace
}  // namespace engine

Result<ColumnProgram> ColumnProgram::build(const Graph& graph, std::span<const Expr> variables,
                                           std::span<const Expr> results, InstructionSet instructions) {
  return attempt<ColumnProgram>([&] {
    auto code = std::make_shared<Implementation>();
    code->instructions = engine::resolve(instructions);
    engine::ColumnLowering lowering(graph, variables, *code);
    for (const Expr result : results) lowering.add_result(result);
    lowering.assign_buffers();
    ColumnProgram program;
    program.implementation_ = std::move(code);
    return program;
  });
}

void ColumnProgram::evaluate(std::size_t steps, std::span<const double* const> columns,
                             std::span<ColumnResult> results) const {
  ColumnEvaluator(*this).evaluate(steps, columns, results);
}

struct ColumnEvaluator::Implementation {
  explicit Implementation(std::shared_ptr<const engine::ColumnCode> shared) : code(std::move(shared)), piece(*code) {}

  std::shared_ptr<const engine::ColumnCode> code;
  engine::ColumnPiece piece;
};

ColumnEvaluator::ColumnEvaluator(ColumnProgram program)
    : implementation_(std::make_unique<Implementation>(std::move(program.implementation_))) {}

ColumnEvaluator::ColumnEvaluator(ColumnEvaluator&&) noexcept = default;
ColumnEvaluator& ColumnEvaluator::operator=(ColumnEvaluator&&) noexcept = default;
ColumnEvaluator::~ColumnEvaluator() = default;

void ColumnEvaluator::evaluate(std::size_t steps, std::span<const double* const> columns,
                               std::span<ColumnResult> results) {
  const engine::DefaultFloatEnvironment environment;
  for (ColumnResult& result : results) result.has_unknown = false;
  engine::ColumnPiece& piece = implementation_->piece;
  for (std::size_t first = 0; first < steps;) {
    const std::size_t count = piece.evaluate(columns, first, steps - first);
    piece.deliver(results, first, count);
    first += count;
  }
}

}  // namespace warrant
