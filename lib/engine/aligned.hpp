#pragma once
#include <memory>
#include <vector>

namespace warrant::engine {

/// Zeroed doubles on cache lines of their own.
class AlignedDoubles {
 public:
  explicit AlignedDoubles(std::size_t count) : storage_(count + 2 * line / sizeof(double)) {
    void* start = storage_.data();
    std::size_t space = storage_.size() * sizeof(double);
    data_ = static_cast<double*>(std::align(line, count * sizeof(double), start, space));
  }

  AlignedDoubles(const AlignedDoubles&) = delete;
  AlignedDoubles& operator=(const AlignedDoubles&) = delete;

  [[nodiscard]] double* data() const { return data_; }

 private:
  static constexpr std::size_t line = 64;

  std::vector<double> storage_;
  double* data_;
};

}  // namespace warrant::engine
