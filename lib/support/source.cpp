#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

constexpr std::size_t block_bytes = 256;
constexpr std::size_t excerpt_reach = 100;  // Bytes quoted on each side of the place.

std::size_t character_start(std::string_view text, std::size_t offset) {
  while (offset > 0 && offset < text.size() && character_count(text.substr(offset, 1)) == 0) --offset;
  return offset;
}

}  // namespace

Source::Source(std::string name, std::string text) : Source(SourceText{std::move(text), {std::move(name), 1, 1}}) {}

Source::Source(SourceText embedded) : origin_(std::move(embedded.origin)), text_(std::move(embedded.text)) {
  line_starts_.push_back(0);
  const char line_end = text_.find('\n') == std::string::npos ? '\r' : '\n';
  for (auto at = text_.find(line_end); at != std::string::npos; at = text_.find(line_end, at + 1)) {
    line_starts_.push_back(at + 1);
  }
  std::size_t characters = 0;
  for (std::size_t at = 0; at <= text_.size(); at += block_bytes) {
    characters_before_block_.push_back(characters);
    characters += character_count(text().substr(at, block_bytes));
  }
}

std::size_t Source::line_index(std::size_t offset) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin()) - 1;
}

std::size_t Source::characters_before(std::size_t offset) const {
  const std::size_t block = offset / block_bytes;
  return characters_before_block_[block] + character_count(text({block * block_bytes, offset}));
}

Location Source::locate(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  const std::size_t line = line_index(offset);
  const std::size_t first_column = line == 0 ? std::max<std::size_t>(origin_.column, 1) : 1;
  return {origin_.file, std::max<std::size_t>(origin_.line, 1) + line,
          first_column + characters_before(offset) - characters_before(line_starts_[line])};
}

Diagnostic Source::error(Span span, std::string code, std::string message, std::string hint) const {
  const std::size_t at = std::min(span.begin, text_.size());
  Diagnostic diagnostic{std::move(code), std::move(message), locate(at), std::move(hint)};

  const std::size_t first =
      character_start(text_, std::max(line_starts_[line_index(at)], at - std::min(at, excerpt_reach)));
  const std::string_view ahead = text().substr(at, excerpt_reach);
  const std::size_t last =
      std::max(at, character_start(text_, at + std::min(ahead.find_first_of("\r\n"), ahead.size())));
  std::string line(text({first, last}));
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
  const std::size_t width = character_count(text({at, std::clamp(span.end, at, last)}));
  const std::string number = fmt::format("{:>4}", diagnostic.where.line);
  diagnostic.excerpt = fmt::format("{} | {}\n{} | {}^{}\n", number, line, std::string(number.size(), ' '),
                                   std::string(character_count(text({first, at})), ' '),
                                   std::string(std::max<std::size_t>(width, 1) - 1, '~'));
  return diagnostic;
}

void Source::fail(Span span, std::string code, std::string message, std::string hint) const {
  throw Failure(error(span, std::move(code), std::move(message), std::move(hint)));
}

}  // namespace warrant
