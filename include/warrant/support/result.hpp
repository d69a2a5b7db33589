#pragma once
#include <optional>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include <warrant/support/diagnostic.hpp>

namespace warrant {

/// Diagnostics on their way up the stack. A function that returns a Result never lets one out.
class Failure : public std::runtime_error {
 public:
  explicit Failure(Diagnostics diagnostics)
      : std::runtime_error(to_string(diagnostics)), diagnostics_(std::move(diagnostics)) {}
  explicit Failure(Diagnostic diagnostic) : Failure(Diagnostics{std::move(diagnostic)}) {}

  [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return diagnostics_; }

 private:
  Diagnostics diagnostics_;
};

/// Throws a Failure with one error.
[[noreturn]] void fail(std::string code, std::string message, Location where = {}, std::string hint = {});

/// The value of a call that has nothing to return but its success.
struct Done {};

/// A value, or the diagnostics that say why there is none. A value may come with diagnostics too: warnings, or
/// errors in parts of the input that did not stop the rest from being processed.
template <class T = Done>
class [[nodiscard]] Result {
 public:
  Result(T value, Diagnostics diagnostics = {}) : value_(std::move(value)), diagnostics_(std::move(diagnostics)) {}
  Result(const Failure& failure) : diagnostics_(failure.diagnostics()) {}

  [[nodiscard]] bool has_value() const noexcept { return value_.has_value(); }

  /// True if there is a value and no error came with it.
  [[nodiscard]] bool ok() const { return has_value() && !has_errors(diagnostics_); }

  [[nodiscard]] const Diagnostics& diagnostics() const noexcept { return diagnostics_; }

  /// The value. Throws Failure, with the diagnostics, if there is none.
  const T& value() const& {
    if (!value_) throw Failure(diagnostics_);
    return *value_;
  }
  T& value() & {
    if (!value_) throw Failure(diagnostics_);
    return *value_;
  }
  T value() && { return std::move(value()); }
  const T* operator->() const { return &value(); }
  T* operator->() { return &value(); }

  /// The value, with its diagnostics appended to `collected`. Throws Failure if there is none.
  T collect(Diagnostics& collected) && {
    if (value_) collected.insert(collected.end(), diagnostics_.begin(), diagnostics_.end());
    return std::move(value());
  }

  /// The value. Throws Failure unless ok().
  T flawless() && {
    if (!ok()) throw Failure(diagnostics_);
    return std::move(value());
  }

 private:
  std::optional<T> value_;
  Diagnostics diagnostics_;
};

/// Runs `body`, which returns a T, a Result<T> or nothing, and turns a Failure that it throws into a Result.
template <class T = Done, class Body>
Result<T> attempt(Body&& body) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
      std::forward<Body>(body)();
      return Done{};
    } else {
      return std::forward<Body>(body)();
    }
  } catch (const Failure& failure) {
    return failure;
  }
}

}  // namespace warrant
