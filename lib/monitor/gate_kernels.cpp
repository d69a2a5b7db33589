#include "monitor/gate_kernels.hpp"

namespace warrant::monitoring {
namespace {

/// An event generates a carry and `hold` propagates it, so one addition does 64 steps.
void run_latch(GateMemory& memory, const GateColumns& columns) {
  const auto [event, hold, times, output, steps] = columns;
  Word carry = memory.flag ? 1 : 0;
  for (std::size_t i = 0; i < words_for(steps); ++i) {
    const Word either = hold[i] | event[i];
    const Word carried_in = (either + event[i] + carry) ^ either ^ event[i];
    const Word set = event[i] | (hold[i] & carried_in);
    output[i] = set;
    carry = set >> (word_bits - 1);
  }
  memory.flag = bit_at(output, steps - 1);
}

void run_single_delay(GateMemory& memory, const GateColumns& columns) {
  const auto [event, hold, times, output, steps] = columns;
  output[0] = (event[0] << 1U) | (memory.flag ? 1 : 0);
  for (std::size_t i = 1; i < words_for(steps); ++i) output[i] = (event[i] << 1U) | (event[i - 1] >> (word_bits - 1));
  memory.flag = bit_at(event, steps - 1);
}

void run_delay(std::size_t distance, GateMemory& memory, const GateColumns& columns) {
  const auto [event, hold, times, output, steps] = columns;
  const std::size_t before = memory.stored;
  memory.stored += steps;
  memory.history.resize(words_for(memory.stored));
  copy_bits(memory.history.data(), before, event, 0, steps);

  const std::size_t outside = std::min(steps, distance - std::min(distance, before));
  std::fill_n(output, words_for(outside), memory.flag ? all_bits : 0);
  if (outside < steps) copy_bits(output, outside, memory.history.data(), before + outside - distance, steps - outside);

  if (memory.stored / 2 < distance) return;
  const std::size_t spent = (memory.stored - distance) / word_bits;
  memory.history.erase(memory.history.begin(), memory.history.begin() + static_cast<std::ptrdiff_t>(spent));
  memory.stored -= spent * word_bits;
}

/// `smear(word)` sets the `reach` bits after each one that is set.
template <class Smear>
void run_recent(std::uint64_t reach, GateMemory& memory, const GateColumns& columns, Smear smear) {
  const auto [event, hold, times, output, steps] = columns;
  // Counted from step 0: the first step that the events so far do not cover.
  std::uint64_t uncovered = memory.remaining;
  const auto run_word = [&](std::size_t start, Word word) {
    const Word covered = low_bits(std::max<std::uint64_t>(uncovered, start) - start);
    const std::uint64_t extended = start + static_cast<std::uint64_t>(std::bit_width(word | 1U)) + reach;
    uncovered = word != 0 ? extended : uncovered;
    return covered | smear(word);
  };
  const std::size_t last = words_for(steps) - 1;
  for (std::size_t i = 0; i < last; ++i) output[i] = run_word(i * word_bits, event[i]);
  output[last] = run_word(last * word_bits, event[last] & low_bits(steps - last * word_bits));
  memory.remaining = std::max<std::uint64_t>(uncovered, steps) - steps;
}

void run_recent(std::uint64_t reach, GateMemory& memory, const GateColumns& columns) {
  if (reach >= word_bits - 1) {
    run_recent(reach, memory, columns, [](Word word) { return word | (0 - word); });
    return;
  }
  run_recent(reach, memory, columns, [reach](Word word) {
    std::uint64_t width = 1;
    for (; 2 * width <= reach + 1; width *= 2) word |= word << width;
    return word | (word << (reach + 1 - width));
  });
}

bool is_recent(const Gate& gate, double now, double then) {
  const double slack = slack_at(now, gate.farthest);
  return gate.excludes_farthest ? now - then < gate.farthest - slack : now - then <= gate.farthest + slack;
}

/// Only the gaps between events need a look at the clock, and most are covered wholly or not at all.
Word recent_in_word(const Gate& gate, double& newest, Word events, const double* stamps, std::size_t count) {
  Word covered = is_recent(gate, stamps[0], stamps[0]) ? events : 0;
  for (Word gaps = ~events & low_bits(count); gaps != 0;) {
    const auto from = static_cast<std::size_t>(std::countr_zero(gaps));
    const auto to = from + static_cast<std::size_t>(std::countr_one(gaps >> from));
    if (from != 0) newest = stamps[from - 1];
    const auto is_covered = [&](double now) { return is_recent(gate, now, newest); };
    std::size_t end = to;
    if (!is_covered(stamps[to - 1])) {
      end = static_cast<std::size_t>(std::find_if_not(stamps + from, stamps + to, is_covered) - stamps);
    }
    covered |= low_bits(end) & ~low_bits(from);
    gaps &= ~low_bits(to);
  }
  if (((events >> (count - 1)) & 1U) != 0) newest = stamps[count - 1];
  return covered;
}

void run_timed_recent(const Gate& gate, GateMemory& memory, const GateColumns& columns) {
  const auto [event, hold, times, output, steps] = columns;
  for (std::size_t i = 0; i < words_for(steps); ++i) {
    const std::size_t start = i * word_bits;
    output[i] = recent_in_word(gate, memory.newest, event[i], times + start, std::min(word_bits, steps - start));
  }
}

/// Events wait in the queue until they are old enough.
void run_queued(const Gate& gate, GateMemory& memory, const GateColumns& columns) {
  const auto [event, hold, times, output, steps] = columns;
  std::vector<double>& queue = memory.queue;
  const bool is_delay = gate.kind == Gate::Kind::delay;
  const auto is_old_enough = [&](double now, double then) {
    return is_delay ? !is_recent(gate, now, then) : now - then >= gate.nearest - slack_at(now, gate.nearest);
  };
  for (std::size_t step = 0; step < steps; ++step) {
    const double now = times[step];
    if (bit_at(event, step)) queue.push_back(now);
    const std::size_t left_before = memory.stored;
    while (memory.stored < queue.size() && is_old_enough(now, queue[memory.stored])) {
      memory.newest = queue[memory.stored++];
    }
    put_bit(output, step, is_delay ? memory.stored != left_before : is_recent(gate, now, memory.newest));
  }
  if (2 * memory.stored < queue.size()) return;
  queue.erase(queue.begin(), queue.begin() + static_cast<std::ptrdiff_t>(memory.stored));
  memory.stored = 0;
}

}  // namespace

void GateMemory::reset(const Gate& gate, bool outside) {
  flag = outside;
  remaining = outside && gate.kind == Gate::Kind::recent ? static_cast<std::uint64_t>(gate.farthest) : 0;
  history.clear();
  stored = 0;
  newest = -std::numeric_limits<double>::infinity();
  queue.clear();
}

void run_gate(const Gate& gate, GateMemory& memory, const GateColumns& columns) {
  if (gate.kind == Gate::Kind::latch) {
    run_latch(memory, columns);
  } else if (gate.needs_queue()) {
    run_queued(gate, memory, columns);
  } else if (gate.is_timed) {
    run_timed_recent(gate, memory, columns);
  } else if (gate.kind == Gate::Kind::recent) {
    run_recent(static_cast<std::uint64_t>(gate.farthest), memory, columns);
  } else if (gate.farthest == 1) {
    run_single_delay(memory, columns);
  } else {
    run_delay(static_cast<std::size_t>(gate.farthest), memory, columns);
  }
}

}  // namespace warrant::monitoring
