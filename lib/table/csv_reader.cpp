#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <warrant/support/files.hpp>
#include <warrant/support/text.hpp>
#include <warrant/table/csv.hpp>

namespace warrant {
namespace {

constexpr std::size_t first_buffer_bytes = std::size_t{8} << 10U;
constexpr std::size_t usual_buffer_bytes = std::size_t{256} << 10U;  // Stays in the second-level cache.

/// Whether the start of a file is enough to tell its separator and its header.
bool is_fair_sample(std::string_view lines, std::size_t buffer_bytes) {
  constexpr int enough_lines = 64;
  if (buffer_bytes < usual_buffer_bytes) return false;
  for (int line = 0; line < enough_lines; ++line) lines.remove_prefix(first_line(lines).size());
  return !lines.empty() || buffer_bytes >= max_csv_row_bytes / 4;
}

class InputFile {
 public:
  InputFile(const std::filesystem::path& path, std::string name)
      : name_(std::move(name)),
        descriptor_(path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                : ::open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    if (descriptor_ < 0) fail_to_read();
  }
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile() { ::close(descriptor_); }

  [[nodiscard]] std::size_t read(std::span<char> room) const {
    while (true) {
      const ssize_t count = ::read(descriptor_, room.data(), room.size());
      if (count >= 0) return static_cast<std::size_t>(count);
      if (errno != EINTR) fail_to_read();
    }
  }

 private:
  [[noreturn]] void fail_to_read(int error = errno) const {
    fail("file", "cannot read this file: " + std::generic_category().message(error), {name_});
  }

  std::string name_;
  int descriptor_;
};

}  // namespace

CsvReader::CsvReader(Input input, std::string name, char separator)
    : input_(std::move(input)), name_(std::move(name)), buffer_(first_buffer_bytes + padding) {
  while (!exhausted_ && !is_fair_sample(buffered_lines(), buffer_.size())) fill();
  const std::string_view start = lines();
  begin_ = start.size() - decode_text(std::string(start), name_).value().size();  // Past a byte-order mark.
  if (first_line(start).ends_with('\r')) dialect_.line_break = "\r";
  if (first_line(start).ends_with("\r\n")) dialect_.line_break = "\r\n";
  dialect_.separator = 0;
  take_separator_line();
  if (separator != 0) dialect_.separator = separator;
  if (dialect_.separator == 0) dialect_.separator = find_separator(lines());
  if (std::string_view(",;	|: ^~").find(dialect_.separator) == std::string_view::npos) {
    fail("bad-separator", "cells can be separated only by a tab, a space or one of , ; | : ^ ~", {name_});
  }
}

CsvReader CsvReader::open(const std::filesystem::path& path, char separator) {
  std::string name = path == "-" ? "<stdin>" : path.string();
  auto file = std::make_shared<const InputFile>(path, name);
  return {[file](std::span<char> room) { return file->read(room); }, std::move(name), separator};
}

CsvReader CsvReader::from_text(std::string_view text, std::string name, char separator) {
  const auto take = [text](std::span<char> room) mutable {
    const std::size_t count = text.copy(room.data(), room.size());
    text.remove_prefix(count);
    return count;
  };
  return {take, std::move(name), separator};
}

void CsvReader::take_separator_line() {
  const std::string_view line = first_line(lines());
  const std::string_view unquoted = line.substr(line.starts_with('"') ? 1 : 0);
  constexpr std::string_view keyword = "sep=";
  if (!equal_ignoring_case(unquoted.substr(0, keyword.size()), keyword)) return;
  const char separator = unquoted[keyword.size()];
  const std::string trailing = {separator, '"', '\r', '\n'};
  if (unquoted.find_first_not_of(trailing, keyword.size()) != std::string_view::npos) return;
  dialect_.separator = separator;
  skip(line.size(), 1);
}

/// Moves what is left to the start of the buffer, doubles the buffer if that fills it, and reads until it is full.
void CsvReader::fill() {
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= std::exchange(begin_, 0);
  std::size_t capacity = buffer_.size() - padding;
  if (end_ == capacity) {
    if (capacity >= max_csv_row_bytes) {
      fail("too-large", fmt::format("this row is longer than the limit of {} MiB", max_csv_row_bytes >> 20U),
           {name_, line_}, "look for a quote that is never closed");
    }
    capacity *= 2;
    buffer_.resize(capacity + padding);
  }
  while (end_ < capacity && !exhausted_) {
    const std::size_t count = input_({buffer_.data() + end_, capacity - end_});
    end_ += count;
    exhausted_ = count == 0;
  }
  if (exhausted_ && end_ > 0 && buffer_[end_ - 1] != '\n') buffer_[end_++] = '\n';
  std::string_view filled(buffer_.data(), end_);
  if (filled.ends_with('\r')) filled.remove_suffix(1);  // It may be half of a CRLF.
  const auto last_break =
      std::find_if(filled.rbegin(), filled.rend(), [](char at) { return at == '\n' || at == '\r'; });
  lines_end_ = static_cast<std::size_t>(filled.rend() - last_break);
}

std::string_view CsvReader::lines() {
  while (begin_ == lines_end_ && !exhausted_) fill();
  return buffered_lines();
}

const CsvRecord* CsvReader::next() {
  using Outcome = CsvRecord::Outcome;
  if (lines().empty()) return nullptr;
  record_line_ = line_;
  Outcome outcome = record_.split(buffered_lines(), dialect_);
  while (outcome == Outcome::open_quote && !exhausted_) {
    fill();
    outcome = record_.split(buffered_lines(), dialect_);
  }
  if (outcome == Outcome::too_wide) {
    fail("too-large", fmt::format("this row has more than the limit of {} cells", max_csv_columns), {name_, line_});
  }
  if (outcome != Outcome::complete) {
    fail("unclosed-quote", "the quote that opens this cell is not closed at its end",
         where(record_.fields().size() - 1), "end the cell with a quote, and write each quote within it twice");
  }
  skip(record_.raw().size(), record_.line_count());
  return &record_;
}

Location CsvReader::where(std::size_t field) const {
  Location place{name_, record_line_, 1};
  advance(place, record_.raw().substr(0, record_.fields()[field].offset));
  return place;
}

}  // namespace warrant
