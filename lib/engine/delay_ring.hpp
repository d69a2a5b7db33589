#pragma once
#include <algorithm>
#include <memory>
#include <vector>

namespace warrant::engine {

/// The history of one delay line, for all lanes. Only the part that has been written is ever touched, so a short run
/// pays nothing for a long line.
class DelayRing {
 public:
  DelayRing(std::size_t capacity, std::size_t lanes)
      : capacity_(capacity),
        lengths_(lanes, 1),
        initial_(lanes),
        history_(std::make_unique_for_overwrite<double[]>(capacity * lanes)) {}

  /// A length outside its contract is taken as the nearest that is inside.
  void set_length(std::size_t lane, double length) {
    lengths_[lane] = length >= 1 ? static_cast<std::size_t>(std::min(length, static_cast<double>(capacity_))) : 1;
  }

  void set_initial(std::size_t lane, double value) { initial_[lane] = value; }

  void clear() { head_ = written_ = 0; }

  void continue_from(const DelayRing& other) {
    head_ = other.head_;
    written_ = other.written_;
    std::ranges::copy(other.initial_, initial_.begin());
    std::copy_n(other.history_.get(), written_ * lanes(), history_.get());
  }

  void read(double* values) const {
    for (std::size_t lane = 0; lane < lanes(); ++lane) {
      const std::size_t length = lengths_[lane];
      const std::size_t row = head_ >= length ? head_ - length : head_ + capacity_ - length;
      values[lane] = length <= written_ ? history_[row * lanes() + lane] : initial_[lane];
    }
  }

  void push(const double* values) {
    for (std::size_t lane = 0; lane < lanes(); ++lane) history_[head_ * lanes() + lane] = values[lane];
    written_ = std::max(written_, ++head_);
    if (head_ == capacity_) head_ = 0;
  }

 private:
  [[nodiscard]] std::size_t lanes() const { return lengths_.size(); }

  std::size_t capacity_;
  std::size_t head_ = 0;     ///< The row that is written next.
  std::size_t written_ = 0;  ///< How many rows hold values.
  std::vector<std::size_t> lengths_;
  std::vector<double> initial_;
  std::unique_ptr<double[]> history_;
};

}  // namespace warrant::engine
