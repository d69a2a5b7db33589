#pragma once
#include <cfenv>
#include <string>

#include <warrant/c/core.h>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>
#include <warrant/support/result.hpp>

#include "arguments.hpp"

struct warrant_report {
  std::string json;
  warrant::Judgement judgement;
};

struct warrant_buffer {
  std::string bytes;
};

namespace warrant::capi {

/// Turns the exception being handled into a status and an error.
warrant_status report_current_exception(warrant_error** error) noexcept;

/// Runs the body of a C function. No exception gets past it.
template <class Body>
warrant_status barrier(warrant_error** error, Body&& body) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    body();
    return WARRANT_OK;
  } catch (...) {
    return report_current_exception(error);
  }
}

/// A host may trap on NaN, round another way or flush tiny numbers to zero. None of that may reach a verdict.
class DefaultArithmetic {
 public:
  DefaultArithmetic() {
    std::fegetenv(&hosts_);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultArithmetic(const DefaultArithmetic&) = delete;
  DefaultArithmetic& operator=(const DefaultArithmetic&) = delete;
  ~DefaultArithmetic() { std::fesetenv(&hosts_); }

 private:
  std::fenv_t hosts_{};
};

/// A barrier for a function that sets `*out` to what `find()` returns.
template <class Value, class Find>
warrant_status give(Value* out, warrant_error** error, Find&& find) noexcept {
  return barrier(error, [&] {
    *require(out, "out") = {};
    *out = find();
  });
}

/// A barrier for a function that hands out the handle which `make()` returns. Nothing can fail after `make()`.
template <class Handle, class Make>
warrant_status create(Handle** out, warrant_error** error, Make&& make) noexcept {
  const DefaultArithmetic arithmetic;
  // NOLINTNEXTLINE(bugprone-unhandled-exception-at-new): the barrier in give() handles it.
  return give(out, error, [&] { return new Handle{make()}; });
}

/// Throws Failure if the result has no value.
template <class T>
Result<T> with_value(Result<T> result) {
  result.value();
  return result;
}

/// Throws Failure if the result has no value.
template <class T>
warrant_report to_report(const Result<T>& result) {
  result.value();
  return {to_json(result), judgement_of(result)};
}

/// A barrier for a function whose answer is the Result that `call()` returns.
template <class Call>
warrant_status answer(warrant_report** out, warrant_error** error, Call&& call) noexcept {
  return create(out, error, [&] { return to_report(call()); });
}

}  // namespace warrant::capi
