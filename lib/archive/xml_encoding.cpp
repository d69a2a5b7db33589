#include "archive/xml_encoding.hpp"

#include <cstdint>

#include <fmt/core.h>
#include <iconv.h>

#include <warrant/support/files.hpp>
#include <warrant/support/source.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

/// Empty for UTF-8.
std::string stated_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "UTF-16";
  if (!bytes.starts_with("<?xml")) return {};
  const std::string_view declaration = bytes.substr(0, bytes.find('>'));
  const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
  if (quote == std::string_view::npos) return {};
  const std::string_view rest = declaration.substr(quote + 1);
  const std::string encoding(rest.substr(0, rest.find_first_of("\"'/")));
  // A declaration that could be read byte by byte is not in UTF-16, whatever it says.
  return lower_case(encoding).starts_with("utf") ? std::string() : encoding;
}

std::string to_utf8(std::string bytes, const std::string& encoding, const std::string& name) {
  constexpr std::size_t most_growth = 4;
  std::string text(bytes.size() * most_growth, '\0');
  auto* const converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    fail("bad-xml", fmt::format("the encoding '{}' is not known", encoding), {name, 1, 1}, "save the file as UTF-8");
  }
  char* input = bytes.data();
  char* output = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &input, &unread, &output, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  if (unread > 0) {
    fail("bad-xml", fmt::format("this is not {} text", encoding), Source(name, text).locate(text.size()));
  }
  return text;
}

}  // namespace

std::string decode_xml(std::string bytes, const std::string& name) {
  if (const std::string encoding = stated_encoding(bytes); !encoding.empty()) {
    bytes = to_utf8(std::move(bytes), encoding, name);
  }
  return decode_text(std::move(bytes), name).value();
}

}  // namespace warrant
