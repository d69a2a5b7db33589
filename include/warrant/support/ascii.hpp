#pragma once

// The classes of <cctype> for ASCII alone, whatever the locale.

namespace warrant {

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
[[nodiscard]] constexpr bool is_upper(char letter) { return letter >= 'A' && letter <= 'Z'; }
[[nodiscard]] constexpr bool is_lower(char letter) { return letter >= 'a' && letter <= 'z'; }
[[nodiscard]] constexpr bool is_letter(char letter) { return is_upper(letter) || is_lower(letter); }
[[nodiscard]] constexpr bool is_alphanumeric(char letter) { return is_letter(letter) || is_digit(letter); }
[[nodiscard]] constexpr bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

}  // namespace warrant
