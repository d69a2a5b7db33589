#pragma once
#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "host.hpp"

// Derives the wrong calls of a C function from one right call and the types of its parameters.

namespace warrant::test {

/// Marks an argument that may be NULL.
template <class T>
struct OrNull {
  T value;
};
template <class T>
OrNull(T) -> OrNull<T>;

/// Marks an argument that may be any bytes or any number, but not NULL.
template <class T>
struct AnyValue {
  T value;
};
template <class T>
AnyValue(T) -> AnyValue<T>;

/// Stands for the parameter `out`.
struct OutMark {};

template <class T>
class ProbedArgument {
 public:
  using Pointee = std::remove_pointer_t<T>;

  template <std::convertible_to<T> Value>
  ProbedArgument(Value value) : value_(static_cast<T>(value)) {}
  template <class Value>
  ProbedArgument(OrNull<Value> given) : value_(given.value), may_be_null_(true) {}
  template <class Value>
  ProbedArgument(AnyValue<Value> given) : value_(static_cast<T>(given.value)), may_be_anything_(true) {}
  ProbedArgument(OutMark) : value_(reinterpret_cast<T>(&room_)), is_out_(true) {}
  ProbedArgument(const ProbedArgument&) = delete;
  ProbedArgument& operator=(const ProbedArgument&) = delete;

  ~ProbedArgument() {
    if constexpr (requires { FreeHandle()(*value_); }) {
      if (is_out_) FreeHandle()(*value_);
    }
  }

  /// Calls `expect_refusal(what)` while the value is wrong in each way that its type allows.
  template <class Expect>
  void spoil(Expect expect_refusal) {
    const T right = value_;
    const auto with = [&](T wrong, const char* what) {
      value_ = wrong;
      expect_refusal(what);
      value_ = right;
    };
    if constexpr (std::is_pointer_v<T>) {
      if (!may_be_null_) with(nullptr, "NULL");
    }
    if (may_be_anything_) return;
    if constexpr (std::is_same_v<T, const char*>) {
      with("\xC3(", not_utf8);
    } else if constexpr (std::is_same_v<T, const char* const*>) {
      const char* const texts[] = {nullptr, "\xC3("};
      with(&texts[0], "an array with NULL");
      with(&texts[1], not_utf8);
    } else if constexpr (std::is_same_v<T, std::size_t>) {
      with(SIZE_MAX, "SIZE_MAX");
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      with(-1, "-1");
      with(1000, "1000");
    } else if constexpr (requires { value_->struct_size; }) {
      spoil_struct(with);
    }
  }

  [[nodiscard]] T value() const { return value_; }

  // A call that fails must clear `out`.
  void soil() { room_ = is_out_ ? 1 : 0; }
  [[nodiscard]] bool is_soiled() const { return room_ != 0 && value_ != T{}; }
  void clean() { room_ = 0; }

  static constexpr const char* not_utf8 = "not UTF-8";

 private:
  template <class With>
  void spoil_struct(With with) {
    struct {
      std::remove_const_t<Pointee> known;
      std::uint64_t newer_field;
    } given{value_ != nullptr ? *value_ : Pointee{}, 1};
    for (const std::size_t size : {std::size_t{0}, sizeof(Pointee) - 1, sizeof(std::size_t), sizeof given, SIZE_MAX}) {
      given.known.struct_size = size;
      with(&given.known, "a wrong struct_size, or a field from a later version");
    }
    if constexpr (requires { given.known.reserved; }) {
      given.known.struct_size = sizeof(Pointee);
      given.known.reserved = 1;
      with(&given.known, "a struct with `reserved` set");
    }
  }

  std::uint64_t room_ = 0;
  T value_;
  bool may_be_null_ = false;
  bool may_be_anything_ = false;
  bool is_out_ = false;
};

class Prober {
 public:
  /// Makes the wrong calls, each of which must be refused, and then the right one, which must give `right_status`.
  template <class... Parameters>
  void call(const char* name, warrant_status right_status, warrant_status (*function)(Parameters...),
            std::type_identity_t<ProbedArgument<Parameters>>... arguments) {
    probed_.insert(name);
    int position = 0;
    const auto expect_refusal = [&](const char* what) {
      (arguments.soil(), ...);
      const warrant_status status = function(arguments.value()...);
      judge(name, position, what, status, (arguments.is_soiled() || ...));
      (arguments.clean(), ...);
    };
    ((++position, arguments.spoil(expect_refusal)), ...);
    const warrant_status status = function(arguments.value()...);
    const Owned<warrant_error> owned(std::exchange(error, nullptr));
    EXPECT_EQ(status, right_status) << name << ": " << warrant_error_message(owned.get());
  }

  /// A getter gives nothing for NULL, and a function that returns nothing does not crash.
  template <class Value, class... Parameters>
  void with_null(const char* name, Value (*function)(Parameters...)) {
    probed_.insert(name);
    if constexpr (std::is_void_v<Value>) {
      function(Parameters{}...);
    } else {
      EXPECT_TRUE(is_nothing(function(Parameters{}...))) << name;
    }
  }

  /// The same for an index out of range.
  template <class Value, class Handle>
  void with_index(const char* name, Value (*function)(const Handle*, std::size_t), const Handle* handle,
                  std::size_t count) {
    with_null(name, function);
    EXPECT_TRUE(is_nothing(function(handle, count))) << name;
    EXPECT_TRUE(is_nothing(function(handle, SIZE_MAX))) << name;
  }

  [[nodiscard]] const std::set<std::string>& probed() const { return probed_; }

  warrant_error* error = nullptr;  ///< Pass its address as the last argument of call().

 private:
  template <class Value>
  static bool is_nothing(Value value) {
    if constexpr (std::is_same_v<Value, const char*>) return value == nullptr || *value == '\0';
    return value == Value{};
  }

  void judge(const char* name, int position, std::string_view what, warrant_status status, bool is_soiled) {
    SCOPED_TRACE(testing::Message() << name << " with argument " << position << " being " << what);
    const Owned<warrant_error> owned(std::exchange(error, nullptr));
    // The text of a document is input, and its error has the place of the bad byte.
    const bool is_bad_document = what == ProbedArgument<int>::not_utf8 && status == WARRANT_E_INPUT;
    EXPECT_TRUE(status == WARRANT_E_ARGUMENT || is_bad_document) << status << ' ' << warrant_error_message(owned.get());
    EXPECT_EQ(warrant_error_status(owned.get()), status);
    EXPECT_FALSE(is_soiled);
  }

  std::set<std::string> probed_;
};

}  // namespace warrant::test
