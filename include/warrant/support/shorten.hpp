#pragma once
#include <cstddef>
#include <string>
#include <string_view>

namespace warrant {

/// UTF-8 `text` if it has at most `longest` bytes; else the whole characters among those, and "...".
[[nodiscard]] inline std::string shortened(std::string_view text, std::size_t longest) {
  if (text.size() <= longest) return std::string(text);
  while (longest > 0 && (static_cast<unsigned char>(text[longest]) & 0xC0U) == 0x80U) --longest;
  return std::string(text.substr(0, longest)) + "...";
}

}  // namespace warrant
