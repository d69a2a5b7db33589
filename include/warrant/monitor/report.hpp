#pragma once
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <warrant/monitor/check.hpp>
#include <warrant/support/combine.hpp>
#include <warrant/support/execution.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// check() on a CSV or TSV file or a pipe, which is read in chunks; `-` is standard input.
/// A column to which `options` map `time` is the clock. Progress is counted in steps, with a total of 0.
[[nodiscard]] Result<std::vector<Finding>> check_file(const Specification& specification,
                                                      std::span<const std::size_t> selection,
                                                      const std::filesystem::path& path,
                                                      const MonitorOptions& options = {},
                                                      const Execution& execution = {});

/// The report of `warrant check`.
struct CheckReport {
  struct Row {
    std::string requirement;  ///< Its id.
    std::string component;
    std::string trace;
    Finding finding;
    bool is_assumption = false;
  };

  std::vector<Row> rows;  ///< Trace by trace.

  void add(const Specification& specification, const std::string& trace, std::vector<Finding> findings);
};

/// Checks each file. One that cannot be read gives an error, and the others are still checked.
[[nodiscard]] Result<CheckReport> check_files(const Specification& specification,
                                              std::span<const std::size_t> selection,
                                              std::span<const std::filesystem::path> paths,
                                              const MonitorOptions& options = {}, const Execution& execution = {});

/// The findings of one trace, called `trace`, as a report.
[[nodiscard]] Result<CheckReport> report_on(const Specification& specification, const std::string& trace,
                                            Result<std::vector<Finding>> findings);

/// Satisfied if no requirement fails and at least one passes. An assumption counts as that one only if there is
/// nothing but assumptions.
[[nodiscard]] Judgement judge(const CheckReport& report);

/// The fields "results", "unchecked" and "summary".
void write_fields(JsonWriter& json, const CheckReport& report);

/// The same for people.
[[nodiscard]] std::string describe(const CheckReport& report);

}  // namespace warrant
