#pragma once
#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>

namespace warrant {

inline constexpr std::size_t max_csv_row_bytes = std::size_t{64} << 20U;
inline constexpr std::size_t max_csv_columns = std::size_t{1} << 20U;

/// The separators that are found from the content.
inline constexpr std::string_view csv_separators = "\t;,|";

struct CsvDialect {
  char separator = ',';
  std::string_view line_break = "\n";  ///< That of the first line. Within quotes it is read as LF.
};

/// One row of a CSV file, split as RFC 4180 says. It borrows the text, and reuses its memory from row to row.
/// Spaces around a field are dropped, and a quote that does not enclose its field is an ordinary character.
class CsvRecord {
 public:
  struct Field {
    std::string_view text;
    std::size_t offset;  ///< In raw().
    bool quoted;
  };

  enum class Outcome {
    complete,
    open_quote,   ///< The text ended within the quotes of the last field.
    stray_quote,  ///< The quotes of the last field span lines and end in the middle of some text.
    too_wide,
  };

  /// Splits the first row of `lines`. @pre They end with a line break.
  Outcome split(std::string_view lines, CsvDialect dialect);

  [[nodiscard]] std::span<const Field> fields() const { return fields_; }
  [[nodiscard]] std::string_view raw() const { return raw_; }  ///< With its line break.
  [[nodiscard]] std::size_t line_count() const { return line_count_; }

 private:
  Outcome take_field(std::size_t& at, char separator);
  void unescape(std::string_view line_break);

  std::vector<Field> fields_;
  std::string_view raw_;
  std::string unescaped_;
  std::size_t line_count_ = 0;
};

/// The first line of `lines`, with its LF, CRLF or CR.
[[nodiscard]] std::string_view first_line(std::string_view lines);

/// Moves `place` over `text`.
void advance(Location& place, std::string_view text);

/// Which of csv_separators splits `lines` most like a table.
[[nodiscard]] char find_separator(std::string_view lines);

/// Streams the rows of a CSV file through one buffer. It drops a byte-order mark and obeys a first line such as
/// `sep=;`. Its members throw Failure.
class CsvReader {
 public:
  /// Fills the start of its argument and returns how much; 0 at the end.
  using Input = std::function<std::size_t(std::span<char>)>;

  /// This many bytes after the end of lines() may be read, though they mean nothing.
  static constexpr std::size_t padding = 32;

  /// A `separator` of 0 is found from the content.
  CsvReader(Input input, std::string name, char separator = 0);

  /// A file or a pipe; `-` is standard input.
  [[nodiscard]] static CsvReader open(const std::filesystem::path& path, char separator = 0);

  /// Borrows `text`.
  [[nodiscard]] static CsvReader from_text(std::string_view text, std::string name, char separator = 0);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] CsvDialect dialect() const { return dialect_; }

  /// The next row, valid until the reader is used again; null at the end.
  const CsvRecord* next();

  /// The place of a field of the row that next() gave last.
  [[nodiscard]] Location where(std::size_t field) const;

  /// Some whole lines that come next, for a caller that looks ahead or has a quicker way with them. Empty at the end.
  [[nodiscard]] std::string_view lines();

  /// The number of the first of lines().
  [[nodiscard]] std::size_t line() const { return line_; }

  /// Passes over the start of lines().
  void skip(std::size_t bytes, std::size_t line_count) {
    begin_ += bytes;
    line_ += line_count;
  }

 private:
  [[nodiscard]] std::string_view buffered_lines() const { return {buffer_.data() + begin_, lines_end_ - begin_}; }
  void fill();
  void take_separator_line();

  Input input_;
  std::string name_;
  CsvDialect dialect_;
  CsvRecord record_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t lines_end_ = 0;
  std::size_t end_ = 0;
  std::size_t line_ = 1;
  std::size_t record_line_ = 0;
  bool exhausted_ = false;
};

}  // namespace warrant
