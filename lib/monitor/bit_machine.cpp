#include "monitor/bit_machine.hpp"

namespace warrant::monitoring {
namespace {

/// Columns are a whole number of blocks long, which lets the compiler vectorise their loops with no remainder.
constexpr std::size_t block_words = 4;
constexpr std::size_t backward_columns = 3;

template <class Combine>
void combine_columns(Word* __restrict result, const Word* __restrict a, const Word* __restrict b, std::size_t words,
                     Combine combine) {
  for (std::size_t i = 0; i < words; i += block_words) {
    for (std::size_t k = 0; k < block_words; ++k) result[i + k] = combine(a[i + k], b[i + k]);
  }
}

void run_connective(Op op, Word* result, const Word* a, const Word* b, std::size_t words) {
  switch (op) {
    case Op::logical_not: combine_columns(result, a, b, words, [](Word x, Word) { return ~x; }); break;
    case Op::logical_and: combine_columns(result, a, b, words, std::bit_and{}); break;
    case Op::logical_or: combine_columns(result, a, b, words, std::bit_or{}); break;
    default: combine_columns(result, a, b, words, std::bit_xor{}); break;
  }
}

bool is_endless(const Gate& gate) { return gate.direction == Direction::future && std::isinf(gate.farthest); }

}  // namespace

BitMachine::BitMachine(const Circuit& circuit, std::span<const Expr> roots, const std::function<bool(Expr)>& is_leaf) {
  const Graph& graph = circuit.graph();
  const std::vector<Expr> nodes = circuit.cone(roots, is_leaf);
  for (const Expr expr : nodes) {
    if (graph.constant_value(expr) || !is_leaf(expr)) continue;
    slots_.emplace(expr.index, leaves_.size());
    leaves_.push_back(expr);
  }
  for (const Expr expr : nodes) {
    const std::size_t slot = slots_.size();
    if (!slots_.try_emplace(expr.index, slot).second) continue;
    if (const std::optional<double> value = graph.constant_value(expr)) {
      if (*value != 0) true_slots_.push_back(slot);
      continue;
    }
    const auto [a, b, unused] = circuit.sources(expr);
    const Gate* gate = circuit.gate(expr);
    Instruction& added = instructions_.emplace_back(graph[expr].op, gate, slot, slot_of(a), slot_of(b ? b : a), 0);
    if (gate == nullptr) continue;
    if (gate->direction == Direction::past) {
      added.memory = past_gates_.size();
      past_gates_.push_back(gate);
      continue;
    }
    looks_ahead_ = true;
    is_timed_ahead_ |= gate->is_timed;
    added.memory = endless_latches_.size();
    if (is_endless(*gate)) endless_latches_.push_back(slot);
  }
  decided_.resize(slots_.size());
}

void BitMachine::reserve(std::size_t steps) {
  const std::size_t stride = (words_for(steps) + block_words - 1) / block_words * block_words;
  if (stride <= stride_) return;
  std::vector<Word> words((slots_.size() + backward_columns) * stride);
  for (std::size_t leaf = 0; leaf < leaves_.size(); ++leaf) std::copy_n(column(leaf), stride_, &words[leaf * stride]);
  words_ = std::move(words);
  stride_ = stride;
  for (const std::size_t slot : true_slots_) std::fill_n(column(slot), stride_, all_bits);
  if (is_timed_ahead_) reversed_times_.resize(capacity());
  if (looks_ahead_) backward_memory_.history.reserve(stride_);
}

BitMachine::Memory BitMachine::initial_memory(bool preallocated) const {
  Memory memory(past_gates_.size());
  for (std::size_t i = 0; i < memory.size(); ++i) {
    const Gate& gate = *past_gates_[i];
    if (preallocated && gate.kind == Gate::Kind::delay && gate.farthest > 1) {
      memory[i].history.reserve(2 * words_for(static_cast<std::size_t>(gate.farthest)) + stride_ + 2);
    }
  }
  forget(memory);
  return memory;
}

void BitMachine::forget(Memory& memory) const {
  for (std::size_t i = 0; i < memory.size(); ++i) memory[i].reset(*past_gates_[i], past_gates_[i]->outside);
}

double BitMachine::horizon() const {
  std::vector<double> lags(slots_.size());
  for (const auto& [op, gate, result, a, b, index] : instructions_) {
    lags[result] = std::max(lags[a], lags[b]);
    if (gate != nullptr && gate->direction == Direction::future) lags[result] += is_endless(*gate) ? 1 : gate->farthest;
  }
  return std::ranges::max(lags);
}

GateColumns BitMachine::columns_of(const Instruction& instruction, std::size_t steps, const double* times) {
  return {column(instruction.a), column(instruction.b), times, column(instruction.result), steps};
}

void BitMachine::run(Memory& memory, std::size_t steps, const double* times, Edge edge) {
  std::ranges::fill(decided_, steps);
  least_decided_ = steps;
  if (is_timed_ahead_)
    std::transform(times, times + steps, reversed_times_.rend() - static_cast<std::ptrdiff_t>(steps), std::negate{});
  for (const Instruction& instruction : instructions_) {
    const auto [op, gate, result, a, b, index] = instruction;
    decided_[result] = std::min(decided_[a], decided_[b]);
    if (gate == nullptr) {
      run_connective(op, column(result), column(a), column(b), words_for(steps));
    } else if (gate->direction == Direction::past) {
      run_gate(*gate, memory[index], columns_of(instruction, steps, times));
    } else {
      const bool is_guessed = edge.kind == Edge::Kind::guessed && is_endless(*gate);
      decided_[result] = decided_ahead(instruction, decided_[result], times, edge);
      run_backwards(instruction, is_guessed ? decided_[result] : steps, times, edge);
      least_decided_ = std::min(least_decided_, decided_[result]);
    }
  }
}

void BitMachine::replay(Memory& memory, std::size_t steps, const double* times) {
  for (const Instruction& instruction : instructions_) {
    if (instruction.gate != nullptr && instruction.gate->direction == Direction::past) {
      run_gate(*instruction.gate, memory[instruction.memory], columns_of(instruction, steps, times));
    }
  }
}

void BitMachine::run_backwards(const Instruction& instruction, std::size_t steps, const double* times, Edge edge) {
  if (steps == 0) return;
  const Gate& gate = *instruction.gate;
  bool beyond = edge.kind == Edge::Kind::ended ? gate.outside : gate.unseen;
  if (edge.kind == Edge::Kind::guessed && is_endless(gate)) beyond = ((edge.guess >> instruction.memory) & 1U) != 0;
  backward_memory_.reset(gate, beyond);
  if (beyond && gate.is_timed) {
    const double last = times[steps - 1];
    backward_memory_.newest = -last - (edge.kind == Edge::Kind::later ? 2 * slack_at(last, gate.farthest) : 0);
  }
  Word* event = column(slots_.size());
  Word* hold = event + stride_;
  Word* output = hold + stride_;
  reverse_bits(event, column(instruction.a), steps);
  if (gate.hold) reverse_bits(hold, column(instruction.b), steps);
  run_gate(gate, backward_memory_, {event, hold, reversed_times_.data(), output, steps});
  reverse_bits(column(instruction.result), output, steps);
}

/// For how many steps a gate that looks ahead is decided, if its inputs are for `decided`.
std::size_t BitMachine::decided_ahead(const Instruction& instruction, std::size_t decided, const double* times,
                                      Edge edge) const {
  const Gate& gate = *instruction.gate;
  if (decided == 0) return 0;
  if (is_endless(gate)) {
    if (edge.kind == Edge::Kind::guessed) return decided - 1;
    const Word* event = column(instruction.a);
    const Word* hold = column(instruction.b);
    const auto last = last_where(decided, [&](std::size_t i) { return event[i] | ~hold[i]; });
    return last ? *last + 1 : 0;
  }
  if (!gate.is_timed) return decided - std::min(decided, static_cast<std::size_t>(gate.farthest));
  const double last = times[decided - 1];
  const double earliest = last - gate.farthest - 4 * slack_at(std::abs(last) + gate.farthest, gate.farthest);
  return static_cast<std::size_t>(std::lower_bound(times, times + decided, earliest) - times);
}

}  // namespace warrant::monitoring
