#pragma once
#include <algorithm>
#include <cstring>
#include <exception>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <warrant/c/core.h>
#include <warrant/support/execution.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>
#include <warrant/support/result.hpp>

struct warrant_report {
  std::string json;
  warrant::Judgement judgement;
};

namespace warrant::capi {

/// The caller broke a rule of the C API.
struct Misuse : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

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

template <class T>
T* require(T* pointer, const char* name) {
  if (pointer == nullptr) throw Misuse(std::string(name) + " is NULL");
  return pointer;
}

/// An array, which may be NULL if it is empty.
template <class T>
std::span<T> require(T* elements, std::size_t count, const char* name) {
  return count == 0 ? std::span<T>{} : std::span<T>{require(elements, name), count};
}

/// A barrier for a function that hands out the handle which `make()` returns.
template <class Handle, class Make>
warrant_status create(Handle** out, warrant_error** error, Make&& make) {
  return barrier(error, [&] {
    *require(out, "out") = nullptr;
    *out = new Handle{make()};
  });
}

/// Throws Failure if the result has no value.
template <class T>
warrant_report to_report(const Result<T>& result) {
  result.value();
  return {to_json(result), judgement_of(result)};
}

/// Reads options of any version: fields that the caller's struct lacks are zero, and unknown ones must be.
template <class Options>
Options read_options(const Options* given) {
  constexpr std::size_t largest_struct = 4096;
  Options options{};
  if (given == nullptr) return options;
  const std::size_t size = given->struct_size;
  if (size < sizeof size || size > largest_struct) throw Misuse("struct_size is not the size of the struct");
  const std::span bytes(reinterpret_cast<const char*>(given), size);
  const std::size_t known = std::min(size, sizeof options);
  if (std::ranges::any_of(bytes.subspan(known), [](char byte) { return byte != 0; })) {
    throw Misuse("the options set a field that this version of Warrant does not have");
  }
  std::memcpy(&options, given, known);
  return options;
}

inline std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

std::vector<std::string> to_strings(const char* const* texts, std::size_t count, const char* name);
Execution to_execution(std::size_t threads, warrant_progress progress, void* context);

}  // namespace warrant::capi
