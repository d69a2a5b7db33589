#pragma once
#include <algorithm>
#include <string>
#include <string_view>

namespace warrant {

/// A cell's text as a message shows it: in quotes, on one line, and short.
inline std::string quote_cell(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t length = std::min({text.size(), text.find_first_of("\r\n"), longest});
  while (length > 0 && length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U) --length;
  return "'" + std::string(text.substr(0, length)) + (length < text.size() ? "...'" : "'");
}

}  // namespace warrant
