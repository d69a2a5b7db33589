#include "interchange/own_format.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

namespace warrant::interchange {
namespace {

constexpr std::size_t escape_length = std::string_view("_x0000_").size();
constexpr std::string_view noncharacter_fffe = "\xEF\xBF\xBE";
constexpr std::string_view noncharacter_ffff = "\xEF\xBF\xBF";

template <class Enum>
std::optional<Enum> named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, lower_case(trim(name)));
  return found == names.end() ? std::nullopt : std::optional(static_cast<Enum>(found - names.begin()));
}

/// The number after `_x` at the start of `text`, if it has four digits.
std::optional<unsigned> escaped_point(std::string_view text) {
  if (text.size() + 1 < escape_length || !text.starts_with("_x")) return std::nullopt;
  const char* const end = text.data() + escape_length - 1;
  unsigned point = 0;
  return std::from_chars(text.data() + 2, end, point, 16).ptr == end ? std::optional(point) : std::nullopt;
}

}  // namespace

void require_own_version(std::string_view version, const Location& where) {
  if (trim(version) == own_format_version) return;
  fail("unknown-version", fmt::format("this file is in version {} of Warrant's format", version), where,
       "read it with the release of Warrant that wrote it");
}

std::optional<ItemKind> own_kind(std::string_view name) { return named<ItemKind>(item_kind_names, name); }

std::optional<LinkType> own_link_type(std::string_view name) {
  const auto type = named<LinkType>(link_type_names, name);
  return type == LinkType::nest ? std::nullopt : type;
}

std::string escape_controls(std::string_view text, std::string_view kept) {
  const auto may_need_escape = [](unsigned char byte) { return byte < ' ' || byte == '_' || byte == 0xEF; };
  if (std::ranges::none_of(text, may_need_escape)) return std::string(text);
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) {
    const auto byte = static_cast<unsigned char>(text.front());
    const bool control = byte < ' ' && !has_part(kept, text.substr(0, 1));
    if (control || (byte == '_' && escaped_point(text))) {
      escaped += fmt::format("_x{:04X}_", byte);
    } else if (byte == 0xEF && (text.starts_with(noncharacter_fffe) || text.starts_with(noncharacter_ffff))) {
      escaped += text.starts_with(noncharacter_fffe) ? "_xFFFE_" : "_xFFFF_";
      text.remove_prefix(2);
    } else {
      escaped += text.front();
    }
  }
  return escaped;
}

std::string restore_controls(std::string text) {
  if (!has_part(text, "_x")) return text;
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const unsigned point = escaped_point(rest).value_or(0);
    const bool closed = rest.size() >= escape_length && rest[escape_length - 1] == '_';
    if (!closed || point == 0 || (point >= ' ' && point != '_' && point < 0xFFFE)) {
      plain += rest.front();
      rest.remove_prefix(1);
      continue;
    }
    if (point >= 0xFFFE) {
      plain += point == 0xFFFE ? noncharacter_fffe : noncharacter_ffff;
    } else {
      plain += static_cast<char>(point);
    }
    rest.remove_prefix(escape_length);
  }
  return plain;
}

}  // namespace warrant::interchange
