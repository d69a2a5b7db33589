#include "signals/time_format.hpp"

#include <charconv>
#include <chrono>

#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

struct Instant {
  std::int64_t seconds = 0;
  std::int64_t nanoseconds = 0;
};

/// Takes the parts of a date or a time off the front of a text, and remembers if one was not there.
class StampScanner {
 public:
  explicit StampScanner(std::string_view text) : rest_(text) {}

  [[nodiscard]] bool at_end() const { return rest_.empty(); }
  [[nodiscard]] std::optional<Instant> finish(Instant instant) const {
    return valid_ && at_end() ? std::optional(instant) : std::nullopt;
  }

  void require(bool condition) { valid_ = valid_ && condition; }

  bool take(char wanted) {
    if (!rest_.starts_with(wanted)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int number(int fewest_digits, int most_digits, int greatest) {
    int value = 0;
    int digits = 0;
    for (; digits < most_digits && at_digit(); ++digits) value = 10 * value + take_digit();
    require(digits >= fewest_digits && value <= greatest);
    return value;
  }

  /// The nanoseconds in an optional fraction of a second.
  std::int64_t fraction() {
    if (!take('.') && !take(',')) return 0;
    require(at_digit());
    std::int64_t nanoseconds = 0;
    for (std::int64_t weight = 100'000'000; at_digit(); weight /= 10) nanoseconds += weight * take_digit();
    return nanoseconds;
  }

 private:
  [[nodiscard]] bool at_digit() const { return !at_end() && is_digit(rest_.front()); }
  int take_digit() {
    const int digit = rest_.front() - '0';
    rest_.remove_prefix(1);
    return digit;
  }

  std::string_view rest_;
  bool valid_ = true;
};

/// `hh:mm:ss[.f]` or `mm:ss.f`. Without the fraction, `12:30` could be either hours or minutes.
std::optional<Instant> parse_clock(std::string_view text) {
  StampScanner scanner(text);
  std::int64_t seconds = scanner.number(1, 6, 999'999);
  scanner.require(scanner.take(':'));
  seconds = 60 * seconds + scanner.number(2, 2, 59);
  if (scanner.take(':')) {
    seconds = 60 * seconds + scanner.number(2, 2, 59);
  } else {
    scanner.require(!scanner.at_end());
  }
  const std::int64_t nanoseconds = scanner.fraction();
  return scanner.finish({seconds, nanoseconds});
}

/// The seconds by which an optional zone such as `Z` or `+01:00` is ahead of UTC.
std::int64_t take_zone(StampScanner& scanner) {
  scanner.take(' ');
  const bool behind = scanner.take('-');
  if (!behind && !scanner.take('+')) {
    scanner.take('Z');
    return 0;
  }
  std::int64_t minutes = std::int64_t{60} * scanner.number(2, 2, 23);
  if (scanner.take(':') || !scanner.at_end()) minutes += scanner.number(2, 2, 59);
  return (behind ? -60 : 60) * minutes;
}

/// `yyyy-mm-dd[ hh:mm[:ss[.f]][zone]]`, also with `T` and with `/`.
std::optional<Instant> parse_date(std::string_view text) {
  StampScanner scanner(text);
  const std::chrono::year year(scanner.number(4, 4, 9999));
  scanner.require(scanner.take('-') || scanner.take('/'));
  const int month = scanner.number(1, 2, 12);
  scanner.require(scanner.take('-') || scanner.take('/'));
  const std::chrono::year_month_day date = year / month / scanner.number(1, 2, 31);
  if (!date.ok()) return std::nullopt;
  Instant instant{std::chrono::sys_seconds(std::chrono::sys_days(date)).time_since_epoch().count()};
  if (scanner.take('T') || scanner.take(' ')) {
    instant.seconds += std::int64_t{3600} * scanner.number(1, 2, 23);
    scanner.require(scanner.take(':'));
    instant.seconds += std::int64_t{60} * scanner.number(2, 2, 59);
    if (scanner.take(':')) {
      instant.seconds += scanner.number(2, 2, 59);
      instant.nanoseconds = scanner.fraction();
    }
    instant.seconds -= take_zone(scanner);
  }
  return scanner.finish(instant);
}

std::optional<std::int64_t> parse_counter(std::string_view text) {
  std::int64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc{} || end != text.data() + text.size() || count < 0) return std::nullopt;
  return count;
}

}  // namespace

std::optional<TimeScale> find_time_unit(std::string_view name) {
  struct Spellings {
    std::string_view names;
    TimeScale unit;
  };
  constexpr Spellings units[] = {
      {" s sec secs second seconds ", {1, 1}},
      {" ms msec millis millisecond milliseconds ", {1, 1e3}},
      {" us \u00B5s \u03BCs usec micros microsecond microseconds ", {1, 1e6}},
      {" ns nsec nanos nanosecond nanoseconds ", {1, 1e9}},
      {" min mins minute minutes ", {60, 1}},
      {" h hr hrs hour hours ", {3600, 1}},
      {" d day days ", {86'400, 1}},
  };
  if (name.find(' ') != std::string_view::npos) return std::nullopt;
  const std::string key = std::string(" ").append(lower_case(name)).append(" ");
  for (const auto& [names, unit] : units) {
    if (names.find(key) != std::string_view::npos) return unit;
  }
  return std::nullopt;
}

TimeFormat::TimeFormat(std::string_view first_cell, TimeScale unit) {
  constexpr std::int64_t all_exact_below = std::int64_t{1} << 53U;
  if (const auto date = parse_date(first_cell)) {
    form_ = Form::date;
    origin_ = date->seconds;
    origin_nanoseconds_ = date->nanoseconds;
  } else if (parse_clock(first_cell)) {
    form_ = Form::clock;
  } else {
    unit_ = unit;
    if (const std::int64_t count = parse_counter(first_cell).value_or(0); count >= all_exact_below) {
      form_ = Form::counter;
      origin_ = count;
    }
  }
}

std::optional<double> TimeFormat::read(std::string_view text) const {
  if (form_ == Form::counter) {
    const auto count = parse_counter(text);
    return count ? std::optional(static_cast<double>(*count - origin_)) : std::nullopt;
  }
  const auto instant = form_ == Form::date ? parse_date(text) : parse_clock(text);
  if (!instant) return std::nullopt;
  const double nanoseconds = static_cast<double>(instant->seconds - origin_) * 1e9 +
                             static_cast<double>(instant->nanoseconds - origin_nanoseconds_);
  return nanoseconds / 1e9;
}

void TimeFormat::to_seconds(std::span<double> values) const {
  if (unit_ == TimeScale{}) return;
  for (double& value : values) value = value * unit_.seconds / unit_.count;
}

}  // namespace warrant
