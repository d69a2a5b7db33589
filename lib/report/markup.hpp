#pragma once
#include <string>
#include <string_view>

#include "report/outline.hpp"

namespace warrant::reporting {

/// Builds HTML in which only what the program spells out is markup.
class Markup {
 public:
  /// Markup that is a constant of the program.
  struct Tags {
    consteval Tags(const char* constant) : text(constant) {}
    std::string_view text;
  };

  /// Each `{}` in `tags` stands for the next of the `texts`, escaped. It may be inside a quoted attribute.
  template <class... Texts>
  Markup& add(Tags tags, const Texts&... texts) {
    std::string_view rest = tags.text;
    (fill(rest, texts), ...);
    html_ += rest;
    return *this;
  }

  /// For the built-in styles and scripts, and for data that is safe by its own escapes.
  void add_unescaped(std::string_view html) { html_ += html; }

  /// A status with its symbol and colour.
  void badge(Status status, std::string_view text);

  /// A link that opens an item.
  void item_link(std::string_view id, std::string_view text);

  [[nodiscard]] std::string text() && { return std::move(html_); }

 private:
  void fill(std::string_view& rest, std::string_view text);

  std::string html_;
};

void write_answer(Markup& html, const Answer& answer, const LinkGraph& graph);
void write_section(Markup& html, const Section& section);

/// Text as a part of a URL.
[[nodiscard]] std::string percent_encoded(std::string_view text);

/// A share from 0 to 1 as a length in SVG.
[[nodiscard]] std::string as_percentage(double share);

}  // namespace warrant::reporting
