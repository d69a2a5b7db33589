#pragma once
#include <functional>
#include <string>
#include <string_view>

namespace warrant {

struct CsvFormat {
  char separator = ',';          ///< With `;`, numbers have decimal commas.
  bool byte_order_mark = false;  ///< Without one, Excel does not take the file for UTF-8.
};

/// Writes CSV row by row. What read_table reads back is what was written.
class CsvWriter {
 public:
  /// Is given each finished row, such as `[&](std::string_view row) { file.write(row); }`.
  using Output = std::function<void(std::string_view)>;

  explicit CsvWriter(Output output, CsvFormat format = {});

  /// Text that a spreadsheet would run as a formula gets an apostrophe in front, which read_table takes off.
  CsvWriter& text(std::string_view content);

  /// The shortest digits that read back as the same double, or `NaN`, `Inf` or `-Inf`.
  CsvWriter& number(double value);

  void end_row();

  /// Writes a whole row of texts.
  template <class Texts>
  void row(const Texts& texts) {
    for (const auto& each : texts) text(each);
    end_row();
  }

 private:
  void separate();

  Output output_;
  char separator_;
  std::string row_;
  bool row_has_cells_ = false;
};

/// `text` without the apostrophe that CsvWriter::text put in front of it, if it did.
[[nodiscard]] std::string_view without_formula_guard(std::string_view text);

}  // namespace warrant
