#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/report/document.hpp>

// What a report says, in words and tables, apart from how HTML or Markdown spells it. All text here is plain.

namespace warrant::reporting {

/// A cell of a table.
struct Entry {
  std::string text;
  std::optional<Status> mark;  ///< Its symbol and colour. The text must say as much without them.
  std::string remark;          ///< Smaller, under the text.
  bool is_item = false;        ///< The text is an id of the graph.
  bool is_number = false;
  std::optional<double> share;  ///< From 0 to 1, drawn as a bar.
};

[[nodiscard]] Entry status_entry(Status status);
[[nodiscard]] Entry item_entry(std::string_view id);
[[nodiscard]] Entry number_entry(std::string text);

/// The first cell of each row names it.
struct Sheet {
  std::string caption;
  std::vector<std::string> headings;
  std::vector<std::vector<Entry>> rows;  ///< The worst first, if there can be too many.
  std::size_t left_out = 0;              ///< Rows beyond those.
  bool is_chart = false;                 ///< Each row is a group of bars, one for each further column.

  /// Keeps max_report_table_rows, and counts the rest.
  void add(std::vector<Entry> row);
};

struct Passage {
  std::string heading;
  std::optional<Status> status;
  std::vector<std::string> paragraphs;
  std::vector<Sheet> sheets;
  std::vector<std::string> notes;  ///< A list after the sheets.
  std::string plotted_item;        ///< The id of an item under which there are plots to go with it.
};

struct Section {
  std::string anchor;
  std::string heading;
  std::vector<Passage> passages;  ///< A section with none is not shown.
};

struct VariantSummary {
  std::string name;
  bool is_judged = true;
  StatusCounts verification;
  StatusCounts implementation;
  std::string standing;  ///< In the gate and the trade study.
};

/// Something that is wrong in itself, and not because something else is.
struct RootCause {
  Status status = Status::failed;
  std::string source;  ///< The id of the item at fault, if there is one.
  std::string headline;
  std::string detail;
  std::vector<std::string> variants;
  std::vector<std::string> requirements;  ///< Those that it bears on directly.
  bool blocks = false;                    ///< Whether it keeps the project from being satisfied.
};

/// What a report opens with.
struct Answer {
  Status mark = Status::failed;
  std::string headline;
  std::string explanation;
  std::vector<std::string> problems;  ///< Errors first.
  std::vector<VariantSummary> variants;
  std::vector<RootCause> causes;  ///< The most pressing first.
};

[[nodiscard]] Answer answer_of(const ReportDocument& document);
[[nodiscard]] std::vector<RootCause> find_root_causes(const ReportDocument& document);

[[nodiscard]] Section gate_section(const ReportDocument& document);
[[nodiscard]] Section trade_section(const ReportDocument& document);
[[nodiscard]] Section coverage_section(const ReportDocument& document);
[[nodiscard]] Section cases_section(const ReportDocument& document);
[[nodiscard]] Section campaigns_section(const ReportDocument& document);

/// Such as "Passes 8 of 8 gate checks and wins 4 of 4 scenarios". Empty if there is neither a gate nor a study.
[[nodiscard]] std::string describe_standing(const ReportDocument& document, std::string_view variant);

/// Those that follow the requirements, without the empty ones.
[[nodiscard]] std::vector<Section> later_sections(const ReportDocument& document);

[[nodiscard]] bool is_judged(const CoveragePolicy& policy, std::string_view variant);

/// The ground that a row's status comes from, if that is the row's own.
[[nodiscard]] const StatusGround* own_cause(const ReportDocument& document, std::size_t row);

/// Its detail, approver and changed inputs, in words.
[[nodiscard]] std::string describe_ground(const StatusGround& ground);

/// A file as the report names it: never by an absolute path.
[[nodiscard]] std::string shown_path(const ReportDocument& document, const std::string& file);

[[nodiscard]] std::string title_of(const ReportDocument& document);

/// Such as "1 failed, 12 passed".
[[nodiscard]] std::string describe_counts(const StatusCounts& counts);

/// "12,345".
[[nodiscard]] std::string with_separators(std::uint64_t number);

/// "1 case", "12,345 cases".
[[nodiscard]] std::string count_of(std::uint64_t number, std::string_view noun);

}  // namespace warrant::reporting
