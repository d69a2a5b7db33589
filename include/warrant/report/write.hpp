#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <warrant/report/document.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// The longest Markdown summary. It fits a comment on a pull request.
inline constexpr std::size_t max_markdown_bytes = 60'000;

/// The most rows in a table of cases, failure modes or the like. The worst are kept, and the table counts the rest.
/// Requirements have no such limit.
inline constexpr std::size_t max_report_table_rows = 2'000;

enum class ReportFormat : std::uint8_t {
  html,      ///< One page that needs no other file.
  markdown,  ///< A summary, which says what it leaves out.
  csv,       ///< A row for each requirement in each variant.
};

/// From the extension: `.html` or `.htm`, `.md` or `.markdown`, or `.csv`, in any letter case.
[[nodiscard]] Result<ReportFormat> report_format_of(const std::filesystem::path& file);

/// The same document gives the same bytes. A status of an id that the graph lacks is an error.
[[nodiscard]] Result<std::string> format_report(const ReportDocument& document, ReportFormat format);

struct WrittenReport {
  std::vector<std::filesystem::path> files;
  std::size_t plots = 0;
  Judgement shows = Judgement::unsatisfied;  ///< ReportDocument::judgement. Writing a bad result is no failure.
};

/// Writes each file whole, in the format of its extension. If one has no known format, none is written.
[[nodiscard]] Result<WrittenReport> write_report(const ReportDocument& document,
                                                 std::span<const std::filesystem::path> files);

/// The same for make_document(engine, policy, title), whose diagnostics come with it.
[[nodiscard]] Result<WrittenReport> write_report(const StatusEngine& engine,
                                                 std::span<const std::filesystem::path> files,
                                                 const CoveragePolicy& policy = {}, std::string title = {});

/// `files`, `plots` and `satisfied`.
void write_fields(JsonWriter& json, const WrittenReport& report);

/// The path of each file, one a line.
[[nodiscard]] std::string describe(const WrittenReport& report);

}  // namespace warrant
