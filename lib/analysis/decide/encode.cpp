#include "analysis/decide/encode.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <warrant/expr/traverse.hpp>

#include "analysis/decide/counter.hpp"
#include "analysis/decide/numbers.hpp"

namespace warrant::analysis {
namespace {

/// The bits of long counters are interleaved below all else, which makes their differences cheap. But the cost grows
/// exponentially with their number, so if there are many they stay with their requirements, as short ones do.
constexpr std::uint64_t longest_short_counter = 31;
constexpr std::ptrdiff_t most_interleaved_counters = 7;
constexpr std::uint32_t position_of_lowest_bits = (1U << 24U) - 1;

Term truth_term(bool truth) { return truth ? Term::one : Term::zero; }

bool may_be_undefined(const Graph& graph) {
  for (std::uint32_t index = 0; index < graph.size(); ++index) {
    const Node& node = graph[Expr{index}];
    const bool is_division = node.op == Op::divide || node.op == Op::modulo;
    const bool is_partial = node.op == Op::power || node.op == Op::sqrt || node.op == Op::log || node.op == Op::asin ||
                            node.op == Op::acos || node.op == Op::flip_bit;
    if (is_partial || !std::isfinite(node.value)) return true;
    if (is_division && graph.constant_value(node.slots[1]).value_or(0) == 0) return true;
  }
  return false;
}

/// Symbols are ordered as the requirements first need them, which keeps those of one requirement together.
class Encoder {
 public:
  Encoder(const Specification& specification, const Model& model, Arena& arena)
      : specification_(&specification),
        model_(&model),
        graph_(&model.system.graph),
        arena_(&arena),
        theory_(&arena.theory),
        numbers_(arena),
        counters_(find_counters(model.system)),
        may_be_undefined_(may_be_undefined(model.system.graph)) {
    for (const System::State& state : model.system.states)
      memories_[state.variable.index] = {state.initial, state.next, 1};
    for (const System::DelayLine& line : model.system.delay_lines) {
      memories_[line.variable.index] = {line.initial, line.input, line.capacity};
    }
    for (const Expr flag : model.violation_flags) values_[flag.index].truth = theory_->constant(false);
    for (const auto& [next, counter] : counters_) values_[counter.older.index] = {};
  }

  void encode() {
    arena_->assumed = theory_->constant(true);
    arena_->excused = theory_->constant(false);
    for (const Model::Watched& assumption : model_->assumptions) {
      const Duty duty = duty_of(assumption);
      arena_->assumed &= duty.kept;
      arena_->excused |= duty.pending;
    }
    for (const Model::Watched& guarantee : model_->guarantees) arena_->guarantees.push_back(duty_of(guarantee));
    for (const Expr input : model_->system.inputs) value_of(input);
  }

 private:
  struct Value {
    Predicate truth;
    Cases number;
    std::vector<Predicate> bits;  ///< Of a counter.
  };

  /// A state or a delay line.
  struct Memory {
    Expr initial;
    Expr input;
    std::size_t length;
  };

  /// One value that is kept for one step. A number that may be undefined has both symbols.
  struct Cell {
    std::optional<Symbol> flag;
    std::optional<Symbol> number;
  };

  Duty duty_of(const Model::Watched& watched) {
    const Symbol selector = arena_->add_symbol(Type::boolean, Owner::selector, numbers_.next_position());
    const Predicate never = theory_->constant(false);
    const Predicate kept = ~truth_of(watched.violated);
    const Predicate failed = truth_of(watched.failed);
    return {.requirement = watched.requirement,
            .selector = selector,
            .kept = kept,
            .pending = watched.can_stay_pending ? failed & kept : never,
            .failed = failed,
            .passed = truth_of(watched.passed),
            .triggered = watched.triggered ? truth_of(watched.triggered) : never};
  }

  /// Also encodes all that the states under `root` will hold.
  Predicate truth_of(Expr root) {
    const Predicate truth = value_of(root).truth;
    while (!unfilled_.empty()) {
      const auto [cell, input] = unfilled_.back();
      unfilled_.pop_back();
      fill(cell, value_of(input));
    }
    return truth;
  }

  const Value& value_of(Expr root) {
    visit_operands_first(
        *graph_, root, [&](Expr expr) { return values_.contains(expr.index); },
        [&](Expr expr) { values_.emplace(expr.index, encode_node(expr)); });
    return values_.at(root.index);
  }

  Value encode_node(Expr expr) {
    const Node& node = (*graph_)[expr];
    if (node.op == Op::constant) return constant(expr);
    if (node.op == Op::variable) return memories_.contains(expr.index) ? remember(expr) : add_signal(expr);
    if (const auto counter = counters_.find(expr.index); counter != counters_.end()) return count(counter->second);
    const auto operand = [&](std::size_t i) -> const Value& {
      return values_.at(node.slots[std::min(i, node.operands().size() - 1)].index);
    };
    const Value& a = operand(0);
    const Value& b = operand(1);
    switch (node.op) {
      case Op::logical_not: return {~a.truth};
      case Op::logical_and: return {a.truth & b.truth};
      case Op::logical_or: return {a.truth | b.truth};
      case Op::implies: return {~a.truth | b.truth};
      case Op::select:
        if (node.type == Type::boolean) return {a.truth.choose(b.truth, operand(2).truth)};
        return {.number = Numbers::select(a.truth, b.number, operand(2).number)};
      default: break;
    }
    if (is_number(node.type)) return {.number = numbers_.apply(node.op, a.number, b.number)};
    if (!a.bits.empty()) return {is_at_most(a.bits, *graph_->constant_value(node.slots[1]))};
    if (is_number(graph_->type(node.slots[0]))) return {numbers_.compare(node.op, a.number, b.number)};
    const Predicate differ = a.truth ^ b.truth;
    return {node.op == Op::iff || node.op == Op::equal ? ~differ : differ};
  }

  [[nodiscard]] Value constant(Expr expr) const {
    const double value = graph_->constant_value(expr).value();
    if (graph_->type(expr) == Type::boolean) return {theory_->constant(value != 0)};
    return {.number = numbers_.constant(value)};
  }

  Value add_signal(Expr input) {
    const std::size_t variable = model_->variables.at(input.index);
    const bool is_input = specification_->declarations[variable].role == Declaration::Role::input;
    const Type type = graph_->type(input);
    const Symbol symbol = arena_->add_symbol(type, is_input ? Owner::input : Owner::output, numbers_.next_position());
    arena_->signals[variable] = symbol;
    return read(type == Type::boolean ? Cell{.flag = symbol} : Cell{.number = symbol});
  }

  Symbol add_state(Type type, Term initial, std::uint32_t position) {
    const Symbol symbol = arena_->add_symbol(type, Owner::state, position);
    arena_->initial[symbol] = initial;
    return symbol;
  }

  Cell add_cell(Type type, const Value& initial) {
    const std::uint32_t position = numbers_.next_position();
    if (type == Type::boolean) return {.flag = add_state(type, truth_term(initial.truth.is_true()), position)};
    const bool is_defined = !initial.number.empty();
    Cell cell;
    if (may_be_undefined_) cell.flag = add_state(Type::boolean, truth_term(is_defined), position);
    cell.number = add_state(type, is_defined ? initial.number.begin()->first : Term::zero, position);
    return cell;
  }

  Value remember(Expr variable) {
    const Memory memory = memories_.at(variable.index);
    const Value initial = constant(memory.initial);
    Cell cell = add_cell(graph_->type(variable), initial);
    unfilled_.emplace_back(cell, memory.input);
    for (std::size_t age = 1; age < memory.length; ++age) {
      const Cell older = add_cell(graph_->type(variable), initial);
      fill(older, read(cell));
      cell = older;
    }
    return read(cell);
  }

  [[nodiscard]] Value read(const Cell& cell) const {
    const Predicate flag = cell.flag ? theory_->flag(*cell.flag) : theory_->constant(true);
    if (!cell.number) return {flag};
    return {.number = {{theory_->term(*cell.number), flag}}};
  }

  void fill(const Cell& cell, const Value& next) {
    if (!cell.number) {
      arena_->next_flags[*cell.flag] = next.truth;
      return;
    }
    const Predicate is_defined = numbers_.is_defined(next.number);
    const auto stays_whole = [&](const auto& branch) { return theory_->is_integer(branch.first); };
    if (theory_->is_integer(theory_->term(*cell.number)) && !std::ranges::all_of(next.number, stays_whole)) {
      throw Undecided("it remembers an integer that may have a fraction");
    }
    if (cell.flag) arena_->next_flags[*cell.flag] = is_defined;
    arena_->next_numbers[*cell.number] = Numbers::select(is_defined, next.number, numbers_.of(Term::zero));
  }

  Value count(const Counter& counter) {
    const auto width = static_cast<std::uint32_t>(std::bit_width(counter.limit));
    std::vector<Symbol> symbols(width);
    std::vector<Predicate> bits(width);
    for (std::uint32_t i = width; i-- > 0;) {
      const std::uint32_t position = interleaves_ && counter.limit > longest_short_counter ? position_of_lowest_bits - i
                                                                                           : numbers_.next_position();
      symbols[i] = add_state(Type::boolean, truth_term(((counter.initial >> i) & 1U) != 0), position);
      bits[i] = theory_->flag(symbols[i]);
    }
    const Predicate condition = values_.at(counter.condition.index).truth;
    Value next{.bits = count_on(bits, counter.limit, counter.restarts_if ? condition : ~condition)};
    for (std::uint32_t i = 0; i < width; ++i) arena_->next_flags[symbols[i]] = next.bits[i];
    return next;
  }

  const Specification* specification_;
  const Model* model_;
  const Graph* graph_;
  Arena* arena_;
  Theory* theory_;
  Numbers numbers_;
  std::unordered_map<std::uint32_t, Counter> counters_;
  bool interleaves_ = std::ranges::count_if(counters_, [](const auto& entry) {
                        return entry.second.limit > longest_short_counter;
                      }) <= most_interleaved_counters;
  bool may_be_undefined_;
  std::unordered_map<std::uint32_t, Memory> memories_;
  std::unordered_map<std::uint32_t, Value> values_;
  std::vector<std::pair<Cell, Expr>> unfilled_;
};

}  // namespace

std::unique_ptr<Arena> encode(const Specification& specification, const Model& model, const Budget& budget) {
  auto arena = std::make_unique<Arena>(budget);
  Encoder(specification, model, *arena).encode();
  return arena;
}

}  // namespace warrant::analysis
