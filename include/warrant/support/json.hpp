#pragma once
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

inline constexpr std::size_t max_json_depth = 256;

/// A JSON value that knows its place. Asking it for what it is not throws a Failure that points there.
/// A value is valid as long as the root that parse_json returned.
class Json {
 public:
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  [[nodiscard]] Kind kind() const noexcept { return kind_; }
  [[nodiscard]] bool is(Kind wanted) const noexcept { return kind_ == wanted; }

  /// The name under which the enclosing object holds this value.
  [[nodiscard]] const std::string& key() const noexcept { return key_; }

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  [[nodiscard]] std::uint64_t whole_number() const;  ///< From 0 to 2^53.
  [[nodiscard]] const std::string& string() const;
  [[nodiscard]] std::span<const Json> elements() const;
  [[nodiscard]] std::span<const Json> members() const;  ///< In the order of the text.

  /// An array of strings, or one string.
  [[nodiscard]] std::vector<std::string> strings() const;

  /// A string, number or Boolean as text with its place, for parsing as an expression.
  [[nodiscard]] SourceText source_text() const;

  [[nodiscard]] const Json* find(std::string_view name) const;
  [[nodiscard]] const Json& at(std::string_view name) const;

  /// The elements or members of an optional field; none if it is absent.
  [[nodiscard]] std::span<const Json> elements_of(std::string_view name) const;
  [[nodiscard]] std::span<const Json> members_of(std::string_view name) const;

  /// Refuses any key but these, with a suggestion.
  void allow_only(std::initializer_list<std::string_view> keys, std::span<const std::string_view> more = {}) const;

  /// The index in `words` of this string. Refuses any other, and lists them.
  [[nodiscard]] std::size_t one_of(std::span<const std::string_view> words) const;

  /// The text of the value as it stands in the file.
  [[nodiscard]] std::string_view raw_text() const { return source_->text(span_); }
  [[nodiscard]] Location where() const { return source_->locate(span_.begin); }
  [[nodiscard]] Location key_where() const { return source_->locate(key_span_.begin); }
  [[noreturn]] void fail(std::string code, std::string message, std::string hint = {}) const;

 private:
  friend class JsonBuilder;

  void require(Kind wanted) const;

  Kind kind_ = Kind::null;
  double number_ = 0;
  std::string key_;
  std::string string_;
  std::vector<Json> children_;
  Span span_;
  Span key_span_;
  const Source* source_ = nullptr;
  std::shared_ptr<const Source> owned_source_;  ///< In the root only.
};

/// Parses JSON, in which `//` and `/* */` comments are allowed. A key given twice in one object is an error.
[[nodiscard]] Result<Json> parse_json(Source source);

}  // namespace warrant
