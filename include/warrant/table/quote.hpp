#pragma once
#include <algorithm>
#include <string>
#include <string_view>

#include <warrant/support/shorten.hpp>

namespace warrant {

/// A cell's text as a message shows it: in quotes, on one line, and short.
inline std::string quote_cell(std::string_view text) {
  constexpr std::size_t longest = 60;
  return "'" + shortened(text, std::min(text.find_first_of("\r\n"), longest)) + "'";
}

}  // namespace warrant
