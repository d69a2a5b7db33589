#pragma once
#include <algorithm>
#include <atomic>
#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>

#include <warrant/support/text.hpp>

namespace warrant::analysis {

/// A question cannot be answered. The message completes "undecided: ...".
struct Undecided : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Runs `body`, and returns the reason if it gives up.
template <class Body>
std::optional<std::string> obstacle_to(Body&& body) {
  try {
    body();
    return std::nullopt;
  } catch (const Undecided& undecided) {
    return undecided.what();
  }
}

/// The time that is left for the present question.
class Budget {
 public:
  Budget(double seconds, const std::atomic<bool>& is_cancelled) : seconds_(seconds), is_cancelled_(&is_cancelled) {}

  /// Starts a question that may take `share` of the time limit.
  void restart(double share = 1) {
    start_ = Clock::now();
    share_ = share;
  }

  /// Runs a part of the question that may give up by itself, and does so after `share` of the time limit.
  template <class Body>
  void try_for(double share, Body&& body) {
    const double whole_share = share_;
    share_ = std::min(share_, seconds_used() / seconds_ + share);
    obstacle_to(body);
    share_ = whole_share;
    check();
  }

  /// Shortens the time limit of all later questions.
  void cut_to(double share) { seconds_ *= share; }
  [[nodiscard]] double limit() const { return seconds_; }

  /// Throws Undecided if it is time to stop.
  void check() const {
    if (*is_cancelled_) throw Undecided("the run was cancelled");
    if (seconds_used() > seconds_ * share_) throw Undecided(limit_reached(seconds_ * share_));
  }

  [[nodiscard]] double seconds_used() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

  [[nodiscard]] static std::string limit_reached(double seconds) {
    return "the time limit of " + format_number(seconds) + " s was reached";
  }

 private:
  using Clock = std::chrono::steady_clock;

  double seconds_;
  double share_ = 1;
  const std::atomic<bool>* is_cancelled_;
  Clock::time_point start_ = Clock::now();
};

}  // namespace warrant::analysis
