#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace warrant {

/// So many `seconds` are `count` of the unit. One of the two is 1, so that a conversion rounds once.
struct TimeScale {
  double seconds = 1;
  double count = 1;

  friend bool operator==(const TimeScale&, const TimeScale&) = default;
};

[[nodiscard]] std::optional<TimeScale> find_time_unit(std::string_view name);

/// How the cells of a time column become seconds. All have the form of the first.
class TimeFormat {
 public:
  enum class Form {
    number,
    counter,  ///< Integers too long for a double, counted from the first.
    clock,    ///< `hh:mm:ss`, counted from 00:00:00.
    date,     ///< ISO 8601, counted from the first.
  };

  TimeFormat() = default;
  TimeFormat(std::string_view first_cell, TimeScale unit);

  [[nodiscard]] Form form() const { return form_; }

  /// Whether the seconds are the very numbers that the file has.
  [[nodiscard]] bool keeps_numbers() const { return form_ == Form::number && unit_ == TimeScale{}; }

  /// The value of a cell, still to be passed through to_seconds. @pre The form is not `number`.
  [[nodiscard]] std::optional<double> read(std::string_view text) const;

  void to_seconds(std::span<double> values) const;

 private:
  Form form_ = Form::number;
  TimeScale unit_;
  std::int64_t origin_ = 0;
  std::int64_t origin_nanoseconds_ = 0;
};

}  // namespace warrant
