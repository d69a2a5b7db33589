// RowParser's quick way, which splits and converts in one pass. Each function returns null to give up on the row.
#include <cstring>

#include <warrant/support/text.hpp>

#include "signals/quick_number.hpp"
#include "signals/row_parser.hpp"

namespace warrant {

/// The next separator, line break or quote.
inline const char* RowParser::find_field_end(const char* at) const {
  using quick::in_each_byte;
  const std::uint64_t separators = in_each_byte(static_cast<unsigned char>(separator_));
  while (true) {
    const std::uint64_t word = quick::load_word(at);
    const std::uint64_t differences = word ^ separators;
    const std::uint64_t is_separator = (differences - in_each_byte(1)) & ~differences;
    const std::uint64_t is_quote_or_lower = (word - in_each_byte('"' + 1)) & ~word;
    const std::uint64_t found = (is_separator | is_quote_or_lower) & in_each_byte(0x80);
    if (found == 0) {
      at += 8;
      continue;
    }
    at += std::countr_zero(found) / 8;
    if (ends_field(*at) || *at == '"') return at;
    ++at;
  }
}

/// Moves `slot` over the unwanted fields that follow, sixteen bytes at a time, as far as that is simple.
/// Returns the end of the field that it stops in; if that is not its usual end, `at` is the start of the field.
inline const char* RowParser::pass_unwanted_fields(const char*& at, const Slot*& slot) const {
  using Bytes [[gnu::vector_size(16)]] = unsigned char;
  using Words = std::array<std::uint64_t, 2>;
  const char* block = at;
  std::size_t remaining = slot->unwanted_after;
  const Slot* const final_slot = slot + remaining;
  while (remaining > 0) {
    Bytes bytes;
    std::memcpy(&bytes, block, sizeof bytes);
    const auto stops = std::bit_cast<Words>((bytes == '\n') | (bytes == '\r') | (bytes == '"'));
    const auto separators = std::bit_cast<Words>((bytes == static_cast<unsigned char>(separator_)) & 1);
    const std::size_t count = (separators[0] + separators[1]) * quick::in_each_byte(1) >> 56U;
    if ((stops[0] | stops[1]) != 0 || count > remaining) break;
    remaining -= count;
    block += sizeof bytes;
  }
  slot = final_slot - remaining;
  const char* const end = find_field_end(block);
  if (*end != slot->end) {
    while (block != at && block[-1] != separator_) --block;
    at = block;
  }
  return end;
}

/// Whether a line is empty or may be a comment.
inline bool RowParser::may_hold_no_data(const char* line) const {
  if (*line == '#') return true;
  while (*line == separator_ || *line == ' ' || *line == '\t') ++line;
  return *line == '\n' || *line == '\r';
}

/// Any field on one line that needs no unescaping. Returns its end.
const char* RowParser::read_plain_field(const char* at, const Slot& slot, std::size_t step) {
  while (*at == ' ' && separator_ != ' ') ++at;
  const bool quoted = *at == '"';
  const char* const begin = quoted ? at + 1 : at;
  if (slot.is_number) {
    const char* end = quick::read_number(begin, trusted_mark_, slot.samples[step]);
    if (!end && !slot.is_time) end = quick::read_word(begin, slot.samples[step]);
    if (end && quoted) end = *end == '"' ? end + 1 : nullptr;
    if (end && ends_field(*end)) return end;
  }
  const char* end = find_field_end(begin);
  while (quoted && *end == separator_) end = find_field_end(end + 1);
  if ((*end == '"') != quoted) return nullptr;
  if (slot.samples) {
    const auto sample = read_cell(trim({begin, end}), slot);
    if (!sample) return nullptr;
    slot.samples[step] = *sample;
  }
  return quoted ? end + 1 : end;
}

/// Returns the start of the next row.
[[gnu::always_inline]] inline const char* RowParser::read_plain_row(const char* at, std::size_t step) {
  const Slot* const last = &slots_.back();
  for (const Slot* slot = slots_.data();; ++slot, ++at) {
    const char* end = nullptr;
    if (!slot->is_number) {
      if (!slot->samples) end = pass_unwanted_fields(at, slot);
    } else if (at[1] == slot->end && quick::digit_at(at) <= 9) {
      slot->samples[step] = static_cast<int>(quick::digit_at(at));
      end = at + 1;
    } else {
      if (*at == ' ' && separator_ != ' ') [[unlikely]] {
        ++at;
      }
      end = quick::read_number(at, trusted_mark_, slot->samples[step]);
    }
    if (!end || *end != slot->end) {
      end = read_plain_field(at, *slot, step);
      if (!end || (slot != last && *end != separator_)) return nullptr;
    }
    at = end;
    if (slot == last) break;
  }
  if (*at == '\n') return at + 1;
  while (*at == separator_) ++at;
  if (*at == '\r') return at + (at[1] == '\n' ? 2 : 1);
  return *at == '\n' ? at + 1 : nullptr;
}

RowParser::Progress RowParser::read_plain_rows(std::string_view lines, std::size_t step, std::size_t end_step) {
  const std::size_t first_step = step;
  const char* at = lines.data();
  for (const char* const end = at + lines.size(); at != end && step != end_step; ++step) {
    if (quick::digit_at(at) > 9 && may_hold_no_data(at)) break;
    const char* const next = read_plain_row(at, step);
    if (!next) break;
    at = next;
  }
  return {static_cast<std::size_t>(at - lines.data()), step - first_step};
}

}  // namespace warrant
