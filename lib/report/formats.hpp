#pragma once
#include <string>

#include <warrant/report/document.hpp>

namespace warrant::reporting {

// Each takes a document whose parts fit together, and throws Failure.

[[nodiscard]] std::string to_html(const ReportDocument& document);
[[nodiscard]] std::string to_markdown(const ReportDocument& document);
[[nodiscard]] std::string to_csv(const ReportDocument& document);

/// The JSON that the page's script reads. See page/data.js.
[[nodiscard]] std::string page_data(const ReportDocument& document);

}  // namespace warrant::reporting
