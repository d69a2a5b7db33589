#pragma once
#include <string>

#include <warrant/support/ascii.hpp>

namespace warrant {

/// The text of an integer or a fraction from Boost.Multiprecision or Z3, less the separators of thousands that both
/// take from the host's global locale.
[[nodiscard]] inline std::string plain_digits(std::string number) {
  std::erase_if(number, [](char letter) { return !is_digit(letter) && letter != '-' && letter != '/'; });
  return number;
}

}  // namespace warrant
