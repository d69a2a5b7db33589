#pragma once
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <warrant/engine/block.hpp>

#include "monitor/plan.hpp"

namespace warrant::monitoring {

/// An Alarm for a few Boolean signals. Each gate brings one bit to a step and takes one from it, so a step is a
/// function of a few bits. The engine works out each case when it first occurs, and a table keeps the answer.
class TabledAlarm {
 public:
  /// Nothing if the plan reads numbers, or there would be too many cases.
  [[nodiscard]] static std::optional<TabledAlarm> create(const Plan& plan, std::span<const Expr> signals);

  /// Takes a value for each column of the plan.
  bool step(const double* values) {
    Bits key = flags_;
    for (const Timer& timer : timers_) key |= steps_ < timer.end ? timer.bit : 0;
    for (const Line& line : lines_) key |= line.ring[line.oldest];
    std::uint64_t strays = 0;
    for (std::size_t i = 0; i < width_; ++i) {
      // One has this bit of the exponent, and zero has no bit at all.
      const auto bits = std::bit_cast<std::uint64_t>(values[i]);
      const std::uint64_t is_one = (bits >> 52U) & 1U;
      strays |= bits ^ ((0 - is_one) & std::bit_cast<std::uint64_t>(1.0));
      key = key + key + static_cast<Bits>(is_one);
    }
    Bits answer = table_[key];
    if (answer == 0 || strays != 0) [[unlikely]]
      answer = work_out(key, values, strays == 0);

    ++steps_;
    flags_ = answer & flag_mask_;
    for (Timer& timer : timers_) timer.end = (answer & timer.bit) != 0 ? steps_ + timer.reach : timer.end;
    for (Line& line : lines_) {
      line.ring[line.oldest] = static_cast<std::uint16_t>(answer & line.bit);
      line.oldest = line.oldest == line.last ? 0 : line.oldest + 1;
    }
    return (answer & alarm_bit) != 0;
  }

  void restart();

 private:
  /// Bit i is of gate i. In a key, the bits of the columns are below those.
  using Bits = std::uint32_t;

  static constexpr std::size_t most_key_bits = 16;
  static constexpr Bits alarm_bit = 1U << 30U;
  static constexpr Bits known_bit = 1U << 31U;

  /// A recent gate: it brings whether an earlier event still counts, and takes its event.
  struct Timer {
    Bits bit;
    std::uint64_t reach;
    std::uint64_t initial_end;
    std::uint64_t end;
  };

  /// A delay of more than one step.
  struct Line {
    Bits bit;
    std::size_t last;
    std::vector<std::uint16_t> ring;
    std::size_t oldest = 0;
  };

  TabledAlarm(const Plan& plan, std::span<const Expr> signals, std::span<const Expr> nodes);
  Program build(const Plan& plan, std::span<const Expr> signals, std::span<const Expr> nodes);
  void add_memory(const Gate& gate, Bits bit);
  Bits work_out(Bits key, const double* values, bool is_remembered);

  std::size_t width_;
  Bits flags_ = 0;  ///< Of the latches and the delays of one step.
  Bits flag_mask_ = 0;
  Bits initial_flags_ = 0;
  std::uint64_t steps_ = 0;
  std::vector<Timer> timers_;
  std::vector<Line> lines_;
  std::vector<Bits> table_;
  std::vector<double> inputs_;   ///< The columns, then what each gate brings.
  std::vector<double> outputs_;  ///< What each gate takes, then the alarm.
  Block block_;
};

}  // namespace warrant::monitoring
