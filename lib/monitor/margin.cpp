#include "monitor/margin.hpp"

namespace warrant::monitoring {
namespace {

constexpr double no_margin = std::numeric_limits<double>::infinity();

/// The lesser, where a NaN `candidate` is ignored.
double lesser(double least, double candidate) { return candidate < least ? candidate : least; }

double least_of_word(const double* distances) {
  constexpr std::size_t lanes = 8;
  std::array<double, lanes> least{};
  least.fill(no_margin);
  for (std::size_t i = 0; i < word_bits; i += lanes) {
#pragma GCC unroll 8
    for (std::size_t k = 0; k < lanes; ++k) least[k] = lesser(least[k], distances[i + k]);
  }
  return std::ranges::min(least);
}

}  // namespace

void MarginMeter::absorb(const Columns& columns, const Stretch& stretch) {
  if (gauge_.kind == Gauge::Kind::worst) {
    absorb_worst(columns, stretch.steps);
    return;
  }
  for (std::size_t step = 0; step < stretch.steps; ++step) {
    if (gauge_.kind == Gauge::Kind::best && !is_searching()) {
      const Word triggers = columns.trigger[step / word_bits] >> (step % word_bits);
      step += triggers == 0 ? word_bits - 1 - step % word_bits : static_cast<std::size_t>(std::countr_zero(triggers));
      if (step >= stretch.steps) break;
    }
    const bool is_stopped = columns.stop != nullptr && bit_at(columns.stop, step);
    if (!bit_at(columns.due, step)) {
      if (is_searching()) end_searches(is_stopped || !excuses_the_end());
    } else if (gauge_.kind == Gauge::Kind::last) {
      searches_.assign(1, {0, columns.distance[step]});
    } else if (const bool is_trigger = bit_at(columns.trigger, step); is_trigger || is_searching()) {
      const double now = gauge_.is_timed ? stretch.times[step] : static_cast<double>(stretch.start + step);
      search(now, columns.distance[step], is_trigger);
    }
  }
}

void MarginMeter::absorb_worst(const Columns& columns, std::size_t steps) {
  double least = least_;
  for (std::size_t start = 0; start < steps; start += word_bits) {
    Word due = columns.due[start / word_bits] & low_bits(steps - start);
    const double* distances = columns.distance + start;
    if (due == all_bits) {
      least = lesser(least, least_of_word(distances));
      continue;
    }
    for (; due != 0; due &= due - 1) least = lesser(least, distances[std::countr_zero(due)]);
  }
  least_ = least;
}

void MarginMeter::search(double now, double distance, bool is_trigger) {
  const double slack = gauge_.is_timed ? slack_at(now, gauge_.limit) : 0;
  expire_beyond(now, gauge_.limit + slack);

  // A missing sample might have been the best, so its searches tell nothing.
  Search merged{now, std::isnan(distance) ? no_margin : distance};
  bool is_wanted = is_trigger;
  for (; is_searching() && searches_.back().best <= merged.best; searches_.pop_back()) {
    merged.start = searches_.back().start;
    is_wanted = true;
  }
  // Without a limit all searches end together, so only the newest and the newest that succeeded can give the least.
  while (is_wanted && gauge_.limit == 0 && is_searching() && (searches_.back().best < 0 || merged.best >= 0)) {
    searches_.pop_back();
  }
  if (is_wanted) searches_.push_back(merged);
  expire_beyond(now, (gauge_.limit - slack) * (1 - std::numeric_limits<double>::epsilon()));
}

void MarginMeter::expire_beyond(double now, double age) {
  // A search only gets better, so one that has reached the least margin is over too.
  for (; is_searching(); ++expired_) {
    const auto [start, best] = searches_[expired_];
    if (best < least_ && (gauge_.limit == 0 || now - start <= age)) break;
    least_ = lesser(least_, best);
  }
  if (2 * expired_ <= searches_.size()) return;
  searches_.erase(searches_.begin(), searches_.begin() + static_cast<std::ptrdiff_t>(std::exchange(expired_, 0)));
}

void MarginMeter::restart() {
  end_searches(false);
  least_ = no_margin;
}

void MarginMeter::end_searches(bool are_due) {
  least_ = least_of_searches(are_due);
  searches_.clear();
  expired_ = 0;
}

/// A search that is not due counts only if it has succeeded.
double MarginMeter::least_of_searches(bool are_due) const {
  double least = least_;
  for (const Search& search : std::span(searches_).subspan(expired_)) {
    if (are_due || search.best >= 0) least = lesser(least, search.best);
  }
  return least;
}

double MarginMeter::margin() const { return least_of_searches(!excuses_the_end()); }

}  // namespace warrant::monitoring
