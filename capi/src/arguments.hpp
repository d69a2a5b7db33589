#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <filesystem>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/c/core.h>
#include <warrant/support/execution.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/text.hpp>

// Checks of what a C caller passes, and its conversion. `name` is what an error calls the argument.

namespace warrant::capi {

/// The caller broke a rule of the C API.
struct Misuse : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

/// Throws Misuse.
[[noreturn]] void refuse(const char* name, const char* complaint);

template <class T>
T* require(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(name, "is NULL");
  return pointer;
}

/// An array, which may be NULL if it is empty.
template <class T>
std::span<T> require(T* elements, std::size_t count, const char* name) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the elements may be pointers.
  if (count > PTRDIFF_MAX / sizeof(T)) refuse(name, "is said to be larger than any array can be");
  return count == 0 ? std::span<T>{} : std::span<T>{require(elements, name), count};
}

std::string_view bytes_of(const void* bytes, std::size_t length, const char* name);

// These refuse what is not UTF-8.
std::string_view view_of(const char* text, const char* name);
inline std::string text_of(const char* text, const char* name) { return std::string(view_of(text, name)); }
std::string text_or_empty(const char* text, const char* name = "a string");
std::vector<std::string> to_strings(const char* const* texts, std::size_t count, const char* name);

inline std::filesystem::path path_of(const char* path, const char* name) { return require(path, name); }
inline std::filesystem::path path_or_empty(const char* path) { return path != nullptr ? path : ""; }
std::vector<std::filesystem::path> to_paths(const char* const* paths, std::size_t count, const char* name);

/// Diagnostics give the argument's name as the file.
Json parse_argument(const char* text, const char* name);

/// The first of `elements` that has the name `wanted`. Throws Failure, with a suggestion, if there is none.
template <class Range, class Name>
const auto& find_named(const Range& elements, Name name_of_element, const char* wanted, const char* noun) {
  const std::string_view name = view_of(wanted, "the name");
  const auto found = std::ranges::find(elements, name, name_of_element);
  if (found == std::ranges::end(elements)) {
    fail("unknown-name", std::string("there is no ") + noun + " '" + wanted + "'", {},
         did_you_mean(name, elements, name_of_element));
  }
  return *found;
}

/// The enumerator, up to `last`, that a C constant stands for. The constants count from `first_number`.
template <class Enum>
Enum to_enumerator(std::int64_t number, Enum last, const char* name, std::int64_t first_number = 0) {
  if (number < first_number || number - first_number > static_cast<std::int64_t>(last)) refuse(name, "is out of range");
  return static_cast<Enum>(number - first_number);
}

/// For an option whose 0 means that it is not given.
template <class Number>
std::optional<Number> unless_zero(Number number) {
  return number != 0 ? std::optional(number) : std::nullopt;
}

template <class Struct>
void require_unreserved(const Struct& given) {
  if constexpr (requires { given.reserved; }) {
    if (given.reserved != 0) refuse("reserved", "is not 0");
  }
}

/// The size that a struct had when it was first released. Specialise it before you add a field.
template <class Options>
inline constexpr std::size_t first_struct_size = sizeof(Options);

/// Reads options of any version: fields that the caller's struct lacks are zero, and unknown ones must be.
template <class Options>
Options read_options(const Options* given) {
  constexpr std::size_t largest_struct = 4096;
  Options options{};
  if (given == nullptr) return options;
  const std::size_t size = given->struct_size;
  if (size < first_struct_size<Options> || size > largest_struct || size % alignof(Options) != 0) {
    refuse("struct_size", "is not the size of the struct");
  }
  const std::span bytes(reinterpret_cast<const char*>(given), size);
  const std::size_t known = std::min(size, sizeof options);
  if (std::ranges::any_of(bytes.subspan(known), [](char byte) { return byte != 0; })) {
    throw Misuse("the options set a field that this version of Warrant does not have");
  }
  std::memcpy(&options, given, known);
  require_unreserved(options);
  return options;
}

/// Runs a host's callback that returns 0 to cancel. What it throws is not Warrant's to handle, and cancels too.
template <class Callback, class... Arguments>
bool lets_go_on(Callback callback, Arguments... arguments) noexcept {
  try {
    return callback(arguments...) != 0;
  } catch (...) {
    return false;
  }
}

Execution to_execution(std::size_t threads, warrant_progress progress, void* context);
Shard to_shard(std::uint32_t index, std::uint32_t count);

}  // namespace warrant::capi
