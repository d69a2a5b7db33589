#include <algorithm>
#include <cmath>
#include <numeric>

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <warrant/support/ascii.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

char lower_letter(char letter) { return is_upper(letter) ? static_cast<char>(letter - 'A' + 'a') : letter; }

/// Insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> older(right.size() + 1);
  std::vector<std::size_t> old(right.size() + 1);
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const auto same = [&](std::size_t i, std::size_t j) {
    return lower_letter(left[i - 1]) == lower_letter(right[j - 1]);
  };
  for (std::size_t i = 1; i <= left.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return text.substr(0, 0);
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_letter);
  return lower;
}

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, {}, lower_letter, lower_letter);
}

std::size_t character_count(std::string_view text) {
  const auto starts_character = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  std::size_t count = 0;
  // A loop of fixed length is one that compilers vectorise.
  for (constexpr std::size_t block = 64; text.size() >= block; text.remove_prefix(block)) {
    unsigned char in_block = 0;
    for (std::size_t i = 0; i < block; ++i) in_block += starts_character(text[i]) ? 1 : 0;
    count += in_block;
  }
  return count + static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

bool matches_wildcard(std::string_view pattern, std::string_view text) {
  std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == text;
  if (!text.starts_with(pattern.substr(0, star))) return false;
  text.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  while ((star = pattern.find('*')) != std::string_view::npos) {
    const std::size_t found = text.find(pattern.substr(0, star));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + star);
    pattern.remove_prefix(star + 1);
  }
  return text.ends_with(pattern);
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string format_number(double value) { return std::isnan(value) ? "nan" : fmt::format("{}", value); }

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

Suggestion::Suggestion(std::string_view misspelt)
    : misspelt_(misspelt), distance_(std::clamp<std::size_t>(misspelt.size() / 3, 1, 4) + 1) {}

void Suggestion::consider(std::string_view known) {
  constexpr std::size_t longest_name = 200;
  const std::size_t longer = std::max(known.size(), misspelt_.size());
  if (longer > longest_name || longer - std::min(known.size(), misspelt_.size()) > distance_) return;
  const std::size_t distance = edit_distance(misspelt_, known);
  // Ties go to the first in the alphabet, so that the hint does not depend on the order of a hash table.
  if (distance < distance_ || (distance == distance_ && !best_.empty() && known < best_)) {
    distance_ = distance;
    best_ = known;
  }
}

std::string Suggestion::hint() const { return best_.empty() ? "" : fmt::format("did you mean '{}'?", best_); }

std::string align_columns(std::span<const std::vector<std::string>> rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], character_count(row[i]));
  }
  std::string text;
  for (const auto& row : rows) {
    const std::size_t start = text.size();
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += row[i];
      if (i + 1 < row.size()) text.append(widths[i] - character_count(row[i]) + 2, ' ');
    }
    std::ranges::replace_if(std::span(text).subspan(start), [](unsigned char byte) { return byte < ' '; }, ' ');
    while (text.size() > start && text.back() == ' ') text.pop_back();
    text += '\n';
  }
  return text;
}

}  // namespace warrant
