#pragma once
#include <vector>

#include <warrant/c/monitor.h>
#include <warrant/monitor/report.hpp>

#include "logic.hpp"

struct warrant_findings {
  /// Throws Failure if the report has no value.
  warrant_findings(const warrant_specification& specification, warrant::Result<warrant::CheckReport> checked);
  warrant_findings(const warrant_specification& specification, warrant::Result<std::vector<warrant::Finding>> findings)
      : warrant_findings(specification, warrant::report_on(specification.specification(), "", std::move(findings))) {}
  warrant_findings(const warrant_findings&) = delete;
  warrant_findings& operator=(const warrant_findings&) = delete;

  warrant::Result<warrant::CheckReport> report;
  std::vector<warrant_finding> rows;  ///< They point into the report.
};
