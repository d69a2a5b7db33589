#pragma once
#include <cstddef>
#include <string>
#include <vector>

#include <warrant/archive/xml.hpp>
#include <warrant/table/table.hpp>

namespace warrant {

/// The number formats of a workbook, as far as they change what a number says: a date is stored as a count of days,
/// and the id 007 as 7.
class NumberFormats {
 public:
  NumberFormats() = default;
  NumberFormats(XmlElement style_sheet, bool counts_from_1904);

  /// Sets the text and the kind of a cell that holds `value` and has the style with the index `style`.
  void show(double value, std::size_t style, Cell& cell) const;

 private:
  struct Format {
    bool is_date = false;
    std::size_t width = 0;  ///< Of a format of only zeros and a point.
    std::size_t decimals = 0;
  };

  static Format interpret(std::string_view code);

  std::vector<Format> styles_;
  bool counts_from_1904_ = false;
};

}  // namespace warrant
