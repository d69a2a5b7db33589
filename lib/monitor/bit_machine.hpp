#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "monitor/gate_kernels.hpp"

namespace warrant::monitoring {

/// What a gate that looks ahead assumes about the steps after the last one.
struct Edge {
  enum class Kind {
    ended,    ///< There are none.
    open,     ///< They are unknown.
    later,    ///< They are unknown, and none has the time stamp of the last.
    guessed,  ///< Each endless latch has a given value at the last step for which its inputs are decided.
  };

  Kind kind = Kind::open;
  std::uint32_t guess = 0;  ///< Bit i is for the endless latch i.
};

/// Evaluates the Boolean part of a circuit over columns of bits, one pass for each node.
class BitMachine {
 public:
  using Memory = std::vector<GateMemory>;

  /// The caller fills the columns of the nodes that `is_leaf` accepts, constants aside. It must accept all that are
  /// neither gates nor connectives.
  BitMachine(const Circuit& circuit, std::span<const Expr> roots, const std::function<bool(Expr)>& is_leaf);

  [[nodiscard]] std::span<const Expr> leaves() const { return leaves_; }
  [[nodiscard]] std::size_t column_count() const { return slots_.size(); }

  /// Makes room for this many steps. The leaves keep their bits, but move.
  void reserve(std::size_t steps);
  [[nodiscard]] std::size_t capacity() const { return stride_ * word_bits; }

  /// The column of a leaf. The others come after them.
  [[nodiscard]] Word* column(std::size_t slot) { return words_.data() + slot * stride_; }
  [[nodiscard]] const Word* column(std::size_t slot) const { return words_.data() + slot * stride_; }
  [[nodiscard]] std::size_t slot_of(Expr expr) const { return slots_.at(expr.index); }

  /// What the gates remember before step 0. If `preallocated`, running them never allocates, unless one has a queue.
  [[nodiscard]] Memory initial_memory(bool preallocated = false) const;
  void forget(Memory& memory) const;

  /// Computes all columns, and advances `memory` by `steps`, which is at least one.
  void run(Memory& memory, std::size_t steps, const double* times, Edge edge = {});

  /// Advances `memory` over the first `steps` of the last run.
  void replay(Memory& memory, std::size_t steps, const double* times);

  /// For how many steps of the last run no later step can change any column.
  [[nodiscard]] std::size_t decided_steps() const { return least_decided_; }

  /// The most steps by which a column lags behind the leaves, if endless latches are guessed. @pre None is timed.
  [[nodiscard]] double horizon() const;

  /// The columns of the latches that look ahead without bound.
  [[nodiscard]] std::span<const std::size_t> endless_latches() const { return endless_latches_; }
  [[nodiscard]] std::size_t decided_steps(std::size_t slot) const { return decided_[slot]; }

 private:
  struct Instruction {
    Op op;
    const Gate* gate;
    std::size_t result;
    std::size_t a;
    std::size_t b;
    std::size_t memory;  ///< Of a gate that looks back, or the number of an endless latch.
  };

  [[nodiscard]] GateColumns columns_of(const Instruction& instruction, std::size_t steps, const double* times);
  void run_backwards(const Instruction& instruction, std::size_t steps, const double* times, Edge edge);
  [[nodiscard]] std::size_t decided_ahead(const Instruction& instruction, std::size_t decided, const double* times,
                                          Edge edge) const;

  std::vector<Expr> leaves_;
  std::unordered_map<std::uint32_t, std::size_t> slots_;
  std::vector<std::size_t> true_slots_;
  std::vector<Instruction> instructions_;
  std::vector<const Gate*> past_gates_;
  std::vector<std::size_t> endless_latches_;
  bool looks_ahead_ = false;
  bool is_timed_ahead_ = false;

  std::size_t stride_ = 0;
  std::vector<Word> words_;  ///< The columns, then three for running a gate backwards.
  std::vector<double> reversed_times_;
  GateMemory backward_memory_;
  std::vector<std::size_t> decided_;
  std::size_t least_decided_ = 0;
};

}  // namespace warrant::monitoring
