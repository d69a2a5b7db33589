#pragma once
#include <cstddef>
#include <iterator>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>

namespace warrant {

/// Elements nest no deeper than this, so a reader may recurse over them.
inline constexpr std::size_t max_xml_depth = 1024;
inline constexpr std::size_t max_xml_attributes = 1024;  ///< Of one element.

class XmlChildren;

/// An element of an XmlDocument, or no element. It is cheap to copy, and valid, like the views that it returns, as
/// long as the document. No element has empty answers to everything, so calls can be chained.
class XmlElement {
 public:
  XmlElement() = default;

  explicit operator bool() const noexcept { return node_ != nullptr; }
  friend bool operator==(const XmlElement&, const XmlElement&) = default;

  [[nodiscard]] std::string_view name() const;  ///< Without any prefix.
  [[nodiscard]] std::string_view namespace_uri() const;

  /// An attribute that has no prefix.
  [[nodiscard]] std::optional<std::string_view> find_attribute(std::string_view name) const;
  [[nodiscard]] std::string_view attribute(std::string_view name) const { return find_attribute(name).value_or(""); }

  /// An attribute in a namespace, whatever its prefix; empty if absent.
  [[nodiscard]] std::string_view attribute(std::string_view uri, std::string_view name) const;

  /// All names, as written, with their values.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> attributes() const;

  /// With a `name`, these three see only elements of that name in the same namespace as this one. Without, they
  /// see every element. The name must outlive the range.
  [[nodiscard]] XmlElement child(std::string_view name = {}) const;
  [[nodiscard]] XmlElement next_sibling(std::string_view name = {}) const;
  [[nodiscard]] XmlChildren children(std::string_view name = {}) const;

  /// The text before the first child element, so all the text of an element that has none. White space is kept,
  /// references and CDATA sections are resolved.
  [[nodiscard]] std::string text() const;

  /// The text between this element's end and the next element or the parent's end.
  [[nodiscard]] std::string tail() const;

  /// Of the `<` in the document's source.
  [[nodiscard]] std::size_t offset() const;

 private:
  friend class XmlDocument;
  explicit XmlElement(void* node) : node_(node) {}

  void* node_ = nullptr;
};

/// What XmlElement::children returns, for a range-based `for`.
class XmlChildren {
 public:
  XmlChildren(XmlElement first, std::string_view name) : current_(first), name_(name) {}

  [[nodiscard]] XmlChildren begin() const { return *this; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
  XmlElement operator*() const { return current_; }
  void operator++() { current_ = current_.next_sibling(name_); }
  bool operator==(std::default_sentinel_t) const { return !current_; }

 private:
  XmlElement current_;
  std::string_view name_;
};

inline XmlChildren XmlElement::children(std::string_view name) const { return {child(name), name}; }

/// A well-formed XML document. It stands alone: no DTD is read, and a document that declares entities is refused.
/// Immutable.
class XmlDocument {
 public:
  /// Parses `bytes`, in the encoding that they declare. `name` is the file name that diagnostics show. Throws Failure.
  XmlDocument(std::string name, std::string bytes);
  XmlDocument(XmlDocument&&) noexcept;
  XmlDocument& operator=(XmlDocument&&) noexcept;
  ~XmlDocument();

  [[nodiscard]] XmlElement root() const;
  [[nodiscard]] const Source& source() const;
  [[nodiscard]] Location where(XmlElement element) const { return source().locate(element.offset()); }

  /// Throws an error that points at `element`.
  [[noreturn]] void fail(XmlElement element, std::string code, std::string message, std::string hint = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warrant
