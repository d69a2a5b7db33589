#include "fuzz/targets/targets.hpp"

#include <string>
#include <vector>

namespace warrant::fuzz {

std::span<const Target> fuzz_targets() {
  static constexpr Target targets[] = {
      {"requirements", "input.fretish", read_requirements},
      {"fret_export", "input.json", read_requirements},
      {"model", "input.model", read_model},
      {"fmu", "modelDescription.xml", read_fmu_description},
      {"trace", "input.csv", read_trace_file},
      {"sheet", "input.csv", read_sheet},
      {"workbook", "xl/sheet1.xml", read_workbook},
      {"reqif", "input.reqif", read_other_tools_file},
      {"simulink", "System.slreqx", read_simulink_files},
      {"junit", "input.xml", read_other_tools_file},
      {"source_tags", "input.cpp", read_other_tools_file},
      {"trade", "study.json", read_trade},
      {"project", "warrant.json", read_project},
      {"records", "evidence.jsonl", read_records},
  };
  return targets;
}

bool Target::run(std::string_view input) const {
  constexpr std::string_view marker = "--- ";
  std::vector<File> files;
  if (!input.starts_with(marker)) files.push_back({std::string(first_file)});
  while (!input.empty()) {
    const std::string_view line = input.substr(0, std::min(input.find('\n'), input.size() - 1) + 1);
    input.remove_prefix(line.size());
    if (line.starts_with(marker)) {
      files.push_back({std::string(line.substr(marker.size(), line.find('\n') - marker.size()))});
    } else {
      files.back().bytes += line;
    }
  }
  return read(files);
}

}  // namespace warrant::fuzz
