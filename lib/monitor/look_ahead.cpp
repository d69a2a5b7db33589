#include "monitor/look_ahead.hpp"

#include <fmt/core.h>

namespace warrant::monitoring {
namespace {

constexpr std::size_t least_kept_steps = 1024;

}  // namespace

LookAhead::LookAhead(const Circuit& circuit, const Watch& watch, bool has_times)
    : machine_(circuit, watch.signals, [&](Expr expr) { return !circuit.traits(expr).looks_ahead; }),
      columns_(circuit, watch, machine_),
      has_times_(has_times),
      worlds_(1),
      pins_(machine_.endless_latches().size()) {
  resize(least_kept_steps);
  worlds_.front().memory = machine_.initial_memory();
}

void LookAhead::restart() {
  kept_.start = 0;
  kept_.steps = 0;
  world_count_ = 1;
  machine_.forget(worlds_.front().memory);
  worlds_.front().evidence = {};
  std::ranges::fill(pins_, std::nullopt);
  failure_.reset();
}

void LookAhead::resize(std::size_t steps) {
  machine_.reserve(steps);
  if (has_times_) times_.resize(machine_.capacity());
  kept_.times = has_times_ ? times_.data() : nullptr;
}

void LookAhead::require_bound() const {
  const char* hint = "split the requirement, or check the whole trace at once";
  if (pins_.size() > most_guesses) {
    fail("look-ahead", fmt::format("it has more than {} operators that look ahead without bound", most_guesses / 2), {},
         hint);
  }
  const double horizon = machine_.horizon();
  if (horizon > static_cast<double>(max_observer_delay)) {
    fail("look-ahead", fmt::format("it looks {} steps ahead, and the limit is {}", horizon, max_observer_delay), {},
         hint);
  }
}

void LookAhead::preallocate() {
  resize(2 * (static_cast<std::size_t>(machine_.horizon()) + word_bits));
  scratch_ = machine_.initial_memory(true);
  for (std::vector<World>* generation : {&worlds_, &next_worlds_}) {
    generation->resize(std::size_t{1} << pins_.size());
    for (World& world : *generation) world.memory = machine_.initial_memory(true);
  }
}

void LookAhead::grown_by(std::size_t steps) {
  kept_.steps += steps;
  unpolled_steps_ += steps;
  if (kept_.steps == machine_.capacity() && !has_failed()) make_room();
}

void LookAhead::evaluate(const World& world, std::size_t steps, Edge edge) {
  scratch_ = world.memory;
  machine_.run(scratch_, steps, kept_.times, edge);
}

/// Whether the last evaluation contradicts what the world has guessed.
bool LookAhead::is_refuted(const World& world, Edge edge) const {
  for (std::size_t i = 0; i < pins_.size(); ++i) {
    const std::size_t slot = machine_.endless_latches()[i];
    if (!pins_[i] || (edge.kind != Edge::Kind::ended && *pins_[i] >= machine_.decided_steps(slot))) continue;
    if (bit_at(machine_.column(slot), *pins_[i]) != (((world.guess >> i) & 1U) != 0)) return true;
  }
  return false;
}

/// One of the worlds that the first `steps` do not refute, if the requirement fails in all of them.
const LookAhead::World* LookAhead::failing_world(std::size_t steps, Edge edge) {
  const World* failing = nullptr;
  for (const World& world : worlds()) {
    evaluate(world, steps, edge);
    if (is_refuted(world, edge)) continue;
    if (!world.evidence.first(Signal::violated) && !first_set(columns_.of(Signal::violated, machine_), steps)) {
      return nullptr;
    }
    failing = &world;
  }
  return failing;
}

/// @pre The world was the last to be evaluated.
Evidence LookAhead::evidence_in(const World& world, std::size_t steps) const {
  Evidence evidence = world.evidence;
  columns_.absorb(evidence, machine_, {kept_.start, steps, kept_.times});
  return evidence;
}

bool LookAhead::has_failed() {
  if (!failure_ && kept_.steps != 0 && failing_world(kept_.steps, {Edge::Kind::open}) != nullptr) record_failure();
  return failure_.has_value();
}

bool LookAhead::poll() {
  constexpr std::size_t polls_per_filling = 16;
  if (unpolled_steps_ + word_bits <= machine_.capacity() / polls_per_filling) return failure_.has_value();
  unpolled_steps_ = 0;
  return has_failed();
}

/// Finds by bisection the first step at which the failure was certain. @pre It is certain now.
void LookAhead::record_failure() {
  const Edge edge{Edge::Kind::later};
  std::size_t too_few = 0;
  std::size_t enough = kept_.steps;
  while (enough - too_few > 1) {
    const std::size_t middle = too_few + (enough - too_few) / 2;
    (failing_world(middle, edge) != nullptr ? enough : too_few) = middle;
  }
  const World& world = *failing_world(enough, edge);
  evaluate(world, enough, edge);
  failure_ = evidence_in(world, enough);
  failure_->certain = kept_.moment(enough - 1);
}

Evidence LookAhead::evidence(bool has_ended) {
  if (has_failed()) return *failure_;
  if (has_ended && failing_world(kept_.steps, {Edge::Kind::later}) != nullptr) {
    record_failure();
    return *std::exchange(failure_, std::nullopt);
  }
  const Edge edge{has_ended ? Edge::Kind::ended : Edge::Kind::open};
  Evidence evidence;
  for (const World& world : worlds()) {
    evaluate(world, kept_.steps, edge);
    if (is_refuted(world, edge)) continue;
    evidence = evidence_in(world, kept_.steps);
    if (!evidence.first(Signal::violated)) break;
  }
  if (evidence.first(Signal::violated)) evidence.certain = kept_.moment(kept_.steps - 1);
  if (!has_ended && world_count_ > 1) evidence.latest(Signal::open) = true;
  return evidence;
}

void LookAhead::make_room() {
  // The last step is always kept, so that the end of the run has one to fall on.
  const auto whole_words = [&](std::size_t steps) { return std::min(steps, kept_.steps - 1) / word_bits * word_bits; };
  std::size_t decided = kept_.steps;
  for (std::size_t i = world_count_; i-- > 0;) {
    evaluate(worlds_[i], kept_.steps, {});
    if (is_refuted(worlds_[i], {})) {
      std::swap(worlds_[i], worlds_[--world_count_]);
    } else {
      decided = std::min(decided, machine_.decided_steps());
    }
  }
  if (const std::size_t steps = whole_words(decided); 2 * steps >= kept_.steps) {
    for (World& world : worlds()) {
      evaluate(world, kept_.steps, {});
      commit(world, steps);
    }
    drop(steps);
    return;
  }
  if (!pins_.empty() && pins_.size() <= most_guesses) {
    evaluate(worlds_.front(), kept_.steps, {Edge::Kind::guessed});
    if (const std::size_t steps = whole_words(machine_.decided_steps()); 2 * steps >= kept_.steps) {
      fork(steps);
      return;
    }
  }
  resize(2 * kept_.steps);
}

/// Each guess about the end of the kept steps agrees with exactly one of the present worlds.
void LookAhead::fork(std::size_t steps) {
  const std::uint32_t guesses = 1U << pins_.size();
  next_worlds_.resize(guesses);
  std::size_t count = 0;
  for (std::uint32_t guess = 0; guess < guesses; ++guess) {
    const Edge edge{Edge::Kind::guessed, guess};
    // While nothing is decided, a guess agrees with itself, so the search starts there.
    for (std::size_t tried = 0; tried < world_count_; ++tried) {
      const World& parent = worlds_[(guess + tried) % world_count_];
      evaluate(parent, kept_.steps, edge);
      if (is_refuted(parent, edge)) continue;
      World& child = next_worlds_[count++];
      child = parent;
      child.guess = guess;
      commit(child, steps);
      break;
    }
  }
  worlds_.swap(next_worlds_);
  world_count_ = count;
  for (std::size_t i = 0; i < pins_.size(); ++i) pins_[i] = machine_.decided_steps(machine_.endless_latches()[i]);
  drop(steps);
}

/// @pre The world was the last to be evaluated.
void LookAhead::commit(World& world, std::size_t steps) {
  world.evidence = evidence_in(world, steps);
  machine_.replay(world.memory, steps, kept_.times);
}

void LookAhead::drop(std::size_t steps) {
  for (std::size_t i = 0; i < feeds().size(); ++i) {
    Word* column = machine_.column(i);
    std::copy(column + steps / word_bits, column + words_for(kept_.steps), column);
  }
  if (has_times_) std::copy(times_.begin() + static_cast<std::ptrdiff_t>(steps), times_.end(), times_.begin());
  for (std::optional<std::size_t>& pin : pins_) pin = pin >= steps ? std::optional(*pin - steps) : std::nullopt;
  kept_.start += steps;
  kept_.steps -= steps;
}

}  // namespace warrant::monitoring
