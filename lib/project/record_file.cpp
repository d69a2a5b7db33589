#include "project/record_file.hpp"

#include <array>
#include <utility>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant::detail {
namespace {

constexpr std::uint64_t record_format_version = 1;

void check_format(const Json& header, std::string_view format) {
  (void)header.at("format").one_of(std::array{format});
  if (const Json& version = header.at("version"); version.whole_number() != record_format_version) {
    version.fail("unknown-version", fmt::format("this Warrant reads {} of version {}", format, record_format_version));
  }
}

}  // namespace

std::string format_line(std::string_view format) {
  return record_line([&](JsonWriter& json) { json.field("format", format).field("version", record_format_version); });
}

void read_record_lines(std::string_view text, const std::filesystem::path& file, std::string_view format,
                       const std::function<void(const Json&)>& read) {
  bool has_header = false;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (trim(line).empty()) continue;
    const Json object = parse_json(Source(SourceText{std::string(line), {file.string(), number, 1}})).value();
    if (std::exchange(has_header, true)) {
      read(object);
    } else {
      check_format(object, format);
    }
  }
  if (!has_header) fail("empty-file", fmt::format("this file should hold {}, but is empty", format), {file.string()});
}

ContentHash read_hash(const Json& digits) {
  const auto hash = parse_hash(digits.string());
  if (!hash) digits.fail("bad-hash", "this should be 32 hexadecimal digits");
  return *hash;
}

}  // namespace warrant::detail
