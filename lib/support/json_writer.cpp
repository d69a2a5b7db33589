#include <algorithm>
#include <array>
#include <cmath>

#include <boost/locale/utf.hpp>
#include <fmt/core.h>

#include <warrant/support/json_writer.hpp>
#include <warrant/support/text.hpp>

namespace warrant {

namespace {

constexpr auto is_plain_in_json = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = ' '; byte < 0x80; ++byte) table.at(byte) = byte != '"' && byte != '\\';
  return table;
}();

}  // namespace

void JsonWriter::separate() {
  if (after_value_) text_ += ',';
  after_value_ = true;
}

void JsonWriter::open(char bracket) {
  separate();
  text_ += bracket;
  after_value_ = false;
}

JsonWriter& JsonWriter::close(char bracket) {
  text_ += bracket;
  after_value_ = true;
  return *this;
}

JsonWriter& JsonWriter::literal(std::string_view token) {
  separate();
  text_ += token;
  return *this;
}

JsonWriter& JsonWriter::key(std::string_view name) {
  value(name);
  text_ += ':';
  after_value_ = false;
  return *this;
}

JsonWriter& JsonWriter::value(double number) { return std::isfinite(number) ? literal(format_number(number)) : null(); }

JsonWriter& JsonWriter::value(std::string_view text) {
  namespace utf = boost::locale::utf;

  separate();
  text_ += '"';
  for (const char *at = text.data(), *end = at + text.size(); at != end;) {
    const char* const special = std::find_if_not(at, end, [](unsigned char byte) { return is_plain_in_json[byte]; });
    text_.append(at, static_cast<std::size_t>(special - at));
    at = special;
    if (at == end) break;
    const utf::code_point point = utf::utf_traits<char>::decode(at, end);
    if (point == utf::illegal || point == utf::incomplete) {
      text_ += "\\ufffd";
      at = special + 1;
    } else if (point == '\n') {
      text_ += "\\n";
    } else if (point < ' ') {
      text_ += fmt::format("\\u{:04x}", point);
    } else {
      if (point < 0x80) text_ += '\\';
      text_.append(special, at);
    }
  }
  text_ += '"';
  return *this;
}

void write_diagnostics(JsonWriter& json, std::span<const Diagnostic> diagnostics) {
  json.key("diagnostics").objects(diagnostics, [&](const Diagnostic& diagnostic) {
    json.field("severity", name_of(diagnostic.severity)).field("code", diagnostic.code);
    json.field("file", diagnostic.where.file).field("line", diagnostic.where.line);
    json.field("column", diagnostic.where.column).field("message", diagnostic.message).field("hint", diagnostic.hint);
  });
}

}  // namespace warrant
