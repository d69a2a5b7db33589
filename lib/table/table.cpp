#include <algorithm>

#include <fmt/core.h>

#include <warrant/support/text.hpp>
#include <warrant/table/table.hpp>

namespace warrant {
namespace {

/// What is left of a heading when the ways in which people vary it are taken away.
std::string heading_key(std::string_view heading) {
  std::string key = lower_case(heading);
  std::erase_if(key, [](unsigned char letter) { return letter <= ' ' || letter == '_' || letter == '-'; });
  for (const std::string_view unseen : {"\u00A0", "\u200B"}) {
    for (std::size_t at = key.find(unseen); at != std::string::npos; at = key.find(unseen, at)) {
      key.erase(at, unseen.size());
    }
  }
  return key;
}

auto is_headed(std::string_view name) {
  return [key = heading_key(name)](const Cell& cell) {
    constexpr std::size_t longest_heading = 1000;
    return cell.text.size() <= longest_heading && heading_key(cell.text) == key;
  };
}

}  // namespace

const Cell* Row::find(std::size_t column) const {
  const auto cell = std::ranges::lower_bound(cells, column, {}, &Cell::column);
  return cell != cells.end() && cell->column == column ? &*cell : nullptr;
}

std::string_view Row::text(std::size_t column) const {
  const Cell* const cell = find(column);
  return cell ? trim(cell->text) : std::string_view();
}

std::optional<std::size_t> Row::column_of(std::string_view name) const {
  const auto cell = std::ranges::find_if(cells, is_headed(name));
  if (cell == cells.end()) return std::nullopt;
  return cell->column;
}

std::optional<std::size_t> Table::find_column(std::string_view name) const {
  const auto matches = is_headed(name);
  const auto first = std::ranges::find_if(header.cells, matches);
  if (first == header.cells.end()) return std::nullopt;
  if (const auto second = std::find_if(first + 1, header.cells.end(), matches); second != header.cells.end()) {
    fail("duplicate-column", fmt::format("there are two columns called '{}'", name), where(header, second->column),
         "rename or remove one of them");
  }
  return first->column;
}

std::size_t Table::column(std::string_view name) const {
  if (const auto found = find_column(name)) return *found;
  fail("missing-column", fmt::format("there is no column '{}'", name), where(header),
       did_you_mean(name, header.cells, &Cell::text));
}

std::optional<double> Table::number(const Row& row, std::size_t column) const {
  const std::string_view text = row.text(column);
  if (text.empty()) return std::nullopt;
  const auto [value, problem] = (row.find(column)->kind == Cell::Kind::number ? DecimalStyle() : decimals).read(text);
  if (problem != DecimalStyle::Problem::none) {
    DecimalStyle::refuse(problem, text, header.text(column), where(row, column));
  }
  return value;
}

Location Table::where(const Row& row, std::size_t column) const {
  const Cell* const cell = row.find(column);
  return cell ? Location{where(row).file, cell->line, cell->position} : where(row);
}

}  // namespace warrant
