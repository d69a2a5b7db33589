#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>

// A change of single bytes mostly breaks the XML, JSON or brackets around what a reader reads. So half of the
// mutations work on whole words and whole groups.

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* bytes, std::size_t size, std::size_t max_size);

namespace {

constexpr std::array<std::string_view, 20> awkward_numbers{"0",
                                                           "1",
                                                           "-1",
                                                           "2",
                                                           "0.5",
                                                           "-0",
                                                           "63",
                                                           "64",
                                                           "65",
                                                           "1025",
                                                           "65536",
                                                           "2147483648",
                                                           "4294967296",
                                                           "9007199254740992",
                                                           "18446744073709551616",
                                                           "1e19",
                                                           "1e308",
                                                           "1e-320",
                                                           "inf",
                                                           "NaN"};

struct Piece {
  std::size_t begin;
  std::size_t size;
};

bool is_in_word(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '.';
}

Piece word_from(std::string_view text, std::size_t at) {
  while (at < text.size() && !is_in_word(text[at])) ++at;
  std::size_t end = at;
  while (at > 0 && is_in_word(text[at - 1])) --at;
  while (end < text.size() && is_in_word(text[end])) ++end;
  return {at, end - at};
}

Piece line_around(std::string_view text, std::size_t at) {
  const std::size_t begin = text.substr(0, at).rfind('\n') + 1;
  return {begin, std::min(text.find('\n', at), text.size() - 1) + 1 - begin};
}

/// The next XML element or pair of brackets, or else a line.
Piece group_from(std::string_view text, std::size_t at) {
  const std::size_t begin = text.find_first_of("<([{", at);
  int depth = 0;
  for (std::size_t end = begin; end < text.size() && depth >= 0; ++end) {
    const std::string_view rest = text.substr(end);
    if (text[begin] != '<') {
      depth += static_cast<int>(std::string_view("([{").find(rest[0]) != std::string_view::npos);
      depth -= static_cast<int>(std::string_view(")]}").find(rest[0]) != std::string_view::npos);
    } else if (rest.starts_with("</") || rest.starts_with("/>")) {
      --depth;
      end = std::min(text.find('>', end), text.size() - 1);
    } else if (rest.starts_with('<')) {
      ++depth;
    }
    if (depth == 0) return {begin, end + 1 - begin};
  }
  return line_around(text, at);
}

void mutate_structure(std::string& text, std::minstd_rand& random) {
  const auto find = std::array{word_from, word_from, line_around, group_from}[random() % 4];
  const Piece changed = find(text, random() % text.size());
  const Piece copied = find(text, random() % text.size());
  std::string replacement = text.substr(copied.begin, copied.size);
  switch (random() % 4) {
    case 0: replacement.clear(); break;
    case 1: replacement += text.substr(changed.begin, changed.size); break;
    default: break;
  }
  const bool is_number = changed.size > 0 && std::isdigit(static_cast<unsigned char>(text[changed.begin])) != 0;
  if (find == word_from && is_number) replacement = awkward_numbers[random() % awkward_numbers.size()];
  text.replace(changed.begin, changed.size, replacement);
}

}  // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* bytes, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  std::minstd_rand random(seed);
  if (size == 0 || random() % 2 == 0) return LLVMFuzzerMutate(bytes, size, max_size);
  std::string text(bytes, bytes + size);
  mutate_structure(text, random);
  return text.copy(reinterpret_cast<char*>(bytes), max_size);
}
