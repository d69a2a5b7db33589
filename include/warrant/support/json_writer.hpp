#pragma once
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>

namespace warrant {

/// Builds compact JSON text as it goes, with no tree in between. The caller keeps the calls well nested.
class JsonWriter {
 public:
  /// Writes `{`, whatever `write_fields()` writes, and `}`.
  template <class Fields>
  JsonWriter& object(Fields&& write_fields) {
    open('{');
    write_fields();
    return close('}');
  }

  /// Writes an array with `write_element(element)` for each element.
  template <class Range, class Element>
  JsonWriter& array(const Range& elements, Element&& write_element) {
    open('[');
    for (const auto& element : elements) write_element(element);
    return close(']');
  }

  /// Writes an array with one object for each element, whose fields `write_fields(element)` writes.
  template <class Range, class Fields>
  JsonWriter& objects(const Range& elements, Fields&& write_fields) {
    return array(elements, [&](const auto& element) { object([&] { write_fields(element); }); });
  }

  JsonWriter& key(std::string_view name);

  template <class Value>
  JsonWriter& field(std::string_view name, const Value& content) {
    return key(name).value(content);
  }

  JsonWriter& null() { return literal("null"); }
  JsonWriter& value(std::string_view text);  ///< Bytes that are not UTF-8 become U+FFFD.
  JsonWriter& value(const char* text) { return value(std::string_view(text)); }
  JsonWriter& value(double number);  ///< NaN and the infinities become null.
  JsonWriter& value(bool truth) { return literal(truth ? "true" : "false"); }
  JsonWriter& value(std::integral auto number) { return literal(std::to_string(number)); }

  template <class Value>
  JsonWriter& value(const std::optional<Value>& content) {
    return content ? value(*content) : null();
  }

  template <class Value>
  JsonWriter& value(const std::vector<Value>& elements) {
    return array(elements, [&](const Value& element) { value(element); });
  }

  [[nodiscard]] std::string text() && { return std::move(text_); }

 private:
  void separate();
  void open(char bracket);
  JsonWriter& close(char bracket);
  JsonWriter& literal(std::string_view token);

  std::string text_;
  bool after_value_ = false;
};

/// Writes the field "diagnostics".
void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics);

inline void write_fields(JsonWriter&, Done) {}

/// The object that the command prints and the C API returns: what `write_fields(JsonWriter&, const T&)` writes for
/// the value, if there is one, then the diagnostics.
template <class T>
[[nodiscard]] std::string to_json(const Result<T>& result) {
  JsonWriter json;
  json.object([&] {
    if (result.has_value()) write_fields(json, result.value());
    write_diagnostics(json, result.diagnostics());
  });
  return std::move(json).text();
}

}  // namespace warrant
