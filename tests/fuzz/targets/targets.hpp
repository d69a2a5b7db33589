#pragma once
#include <span>
#include <string_view>

#include <warrant/archive/zip.hpp>

namespace warrant::fuzz {

/// An input is text in which a line `--- NAME` starts another file. A file that a target has no use for is passed over.
using File = ZipMember;
using Files = std::span<const File>;

/// Gives files to a reader and uses what it read. It throws if a property does not hold.
/// It tells whether the reader took the files without an error.
struct Target {
  std::string_view name;
  std::string_view first_file;  ///< The name of the file that an input starts with.
  bool (*read)(Files files);

  bool run(std::string_view input) const;
};

[[nodiscard]] std::span<const Target> fuzz_targets();

bool read_requirements(Files files);
bool read_model(Files files);
bool read_fmu_description(Files files);
bool read_trace_file(Files files);
bool read_sheet(Files files);
bool read_workbook(Files files);
bool read_other_tools_file(Files files);
bool read_simulink_files(Files files);
bool read_trade(Files files);
bool read_project(Files files);
bool read_records(Files files);

}  // namespace warrant::fuzz
