#include "report/markup.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace warrant::reporting {

void Markup::fill(std::string_view& rest, std::string_view text) {
  const std::size_t hole = rest.find("{}");
  html_ += rest.substr(0, hole);
  rest.remove_prefix(hole + 2);
  for (const char byte : text) {
    switch (byte) {
      case '&': html_ += "&amp;"; break;
      case '<': html_ += "&lt;"; break;
      case '>': html_ += "&gt;"; break;
      case '"': html_ += "&quot;"; break;
      case '\0': html_ += "&#xFFFD;"; break;
      default: html_ += byte;
    }
  }
}

void Markup::badge(Status status, std::string_view text) {
  add(R"(<span class="badge {}">{}</span>)", name_of(status), text);
}

void Markup::item_link(std::string_view id, std::string_view text) {
  add(R"(<a href="#{}">{}</a>)", percent_encoded(id), text);
}

std::string percent_encoded(std::string_view text) {
  constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.~";
  std::string fragment;
  for (const char byte : text) {
    if (unreserved.find(byte) != std::string_view::npos) {
      fragment += byte;
    } else {
      fragment += fmt::format("%{:02X}", static_cast<unsigned char>(byte));
    }
  }
  return fragment;
}

std::string as_percentage(double share) { return fmt::format("{:.2f}%", share > 0 ? 100 * std::min(share, 1.0) : 0.0); }

}  // namespace warrant::reporting
