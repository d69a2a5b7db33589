#include <algorithm>

#include <fmt/core.h>

#include <warrant/report/write.hpp>
#include <warrant/support/files.hpp>

#include "report/formats.hpp"

namespace warrant {
namespace {

namespace fs = std::filesystem;

void require_whole(const ReportDocument& document) {
  const auto require = [](bool holds, const char* part) {
    if (!holds)
      fail("invalid-document", fmt::format("a report's document needs {}", part), {}, "make_document makes one");
  };
  require(document.graph != nullptr, "a graph");
  require(!document.variants.empty(), "its variants, or one empty name");
  require(document.grounds.size() == document.status.requirements.size(), "the grounds of each status");
  for (const RequirementStatus& row : document.status.requirements) {
    require(std::ranges::count(document.variants, row.variant) == 1, "the variant of each status, once");
    require(document.graph->find(row.id).has_value(), "the item of each status");
  }
  for (const ReportPlot& plot : document.plots) {
    for (const PlotSignal& signal : plot.signals) {
      for (const Curve* curve : {&signal.whole, &signal.close_up}) {
        require(curve->times.size() == curve->values.size(), "a time for each value of a curve");
      }
    }
  }
}

}  // namespace

Result<ReportFormat> report_format_of(const fs::path& file) {
  const std::string extension = lower_case(file.extension().string());
  if (extension == ".html" || extension == ".htm") return ReportFormat::html;
  if (extension == ".md" || extension == ".markdown") return ReportFormat::markdown;
  if (extension == ".csv") return ReportFormat::csv;
  return Failure(Diagnostic{"usage",
                            "the name of this file does not say which format to write",
                            {file.string()},
                            "end it in .html, .md or .csv"});
}

Result<std::string> format_report(const ReportDocument& document, ReportFormat format) {
  return attempt<std::string>([&] {
    require_whole(document);
    if (format == ReportFormat::html) return reporting::to_html(document);
    return format == ReportFormat::markdown ? reporting::to_markdown(document) : reporting::to_csv(document);
  });
}

Result<WrittenReport> write_report(const ReportDocument& document, std::span<const fs::path> files) {
  return attempt<WrittenReport>([&] {
    if (files.empty()) fail("usage", "name a file to write the report to");
    std::vector<ReportFormat> formats;
    formats.reserve(files.size());
    for (const fs::path& file : files) formats.push_back(report_format_of(file).value());
    for (std::size_t i = 0; i < files.size(); ++i)
      write_file(files[i], format_report(document, formats[i]).value(), Durability::cached).value();
    return WrittenReport{{files.begin(), files.end()}, document.plots.size(), document.judgement};
  });
}

Result<WrittenReport> write_report(const StatusEngine& engine, std::span<const fs::path> files,
                                   const CoveragePolicy& policy, std::string title) {
  return attempt<WrittenReport>([&] {
    Diagnostics diagnostics;
    const ReportDocument document = make_document(engine, policy, std::move(title)).collect(diagnostics);
    return Result<WrittenReport>(write_report(document, files).value(), std::move(diagnostics));
  });
}

void write_fields(JsonWriter& json, const WrittenReport& report) {
  json.key("files").array(report.files, [&](const fs::path& file) { json.value(file.string()); });
  json.field("plots", report.plots).field("satisfied", report.shows == Judgement::satisfied);
}

std::string describe(const WrittenReport& report) {
  std::string text;
  for (const fs::path& file : report.files) text += file.string() + '\n';
  return text;
}

}  // namespace warrant
