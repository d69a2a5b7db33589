#include "sim/results_file.hpp"

#include <cmath>

#include "sim/tally.hpp"
#include "support/file_error.hpp"

namespace warrant {
namespace {

std::filesystem::path partial_path(const std::filesystem::path& path) { return path.string() + ".partial"; }

/// A name that is taken gets a number, so that readers which go by name lose no column.
std::vector<std::string> column_names(const ScenarioSpace& space, const Obligations& obligations) {
  std::vector<std::string> names{"scenario"};
  for (const Variable& variable : space.shared.variables) names.push_back(variable.name.text);
  if (!space.candidates.empty() || !space.shared.faults.empty()) names.insert(names.end(), {"faults", "fault_starts"});
  for (const Assignment& measure : space.shared.measures) names.push_back(measure.name.text);
  for (const std::size_t index : obligations.requirements)
    names.push_back(obligations.specification->requirements[index].id);
  names.emplace_back("error");
  NameMap<std::size_t> uses;
  for (std::string& name : names) {
    while (++uses[name] > 1) name += " #" + std::to_string(uses[name]);
  }
  return names;
}

}  // namespace

bool ResultsFile::can_resume(const std::filesystem::path& path, std::uint64_t kept_bytes) {
  std::error_code error;
  return std::filesystem::file_size(partial_path(path), error) >= kept_bytes && !error;
}

ResultsFile::ResultsFile(std::filesystem::path path, std::uint64_t kept_bytes, const ScenarioSpace& space,
                         const Obligations& obligations)
    : path_(std::move(path)),
      space_(space),
      requirements_(obligations.requirements.size()),
      csv_([this](std::string_view row) { stream_ << row; }) {
  std::error_code error;
  if (std::filesystem::exists(path_, error) && !std::filesystem::is_regular_file(path_, error)) {
    fail("file", "results go to a regular file, which this is not", {path_.string()});
  }
  if (path_.has_parent_path()) std::filesystem::create_directories(path_.parent_path(), error);
  if (kept_bytes > 0) std::filesystem::resize_file(partial_path(path_), kept_bytes, error);
  if (error) fail_on_file("write", path_, error.value());
  stream_.open(partial_path(path_),
               std::ios::binary | (kept_bytes > 0 ? std::ios::app | std::ios::ate : std::ios::trunc));
  if (kept_bytes == 0) csv_.row(column_names(space, obligations));
  flush();
}

void ResultsFile::add(const RunPlan& plan, const Scenario& scenario, const ScenarioResult& result) {
  csv_.text(std::to_string(scenario.number));
  for (const double value : scenario.values) csv_.number(value);
  std::vector<std::string> names;
  names.reserve(space_.shared.faults.size());
  for (const Fault& fault : space_.shared.faults) names.push_back(fault.name);
  for (const std::uint32_t candidate : space_.combinations[scenario.combination])
    names.push_back(space_.candidates[candidate].name);
  if (!names.empty()) {
    std::vector<std::string> starts;
    for (std::size_t i = 0; !result.is_error && i < names.size(); ++i) {
      starts.push_back(std::isinf(result.fault_starts[i]) ? "never"
                                                          : format_number(plan.seconds_at(result.fault_starts[i])));
    }
    csv_.text(join(names, "; ")).text(join(starts, "; "));
  }
  for (std::size_t i = 0; i < space_.shared.measures.size(); ++i)
    csv_.number(result.is_error ? NAN : result.measures[i]);
  for (std::size_t i = 0; i < requirements_; ++i)
    csv_.text(result.is_error ? "error" : name_of(credited_verdict(result, i)));
  csv_.number(result.is_error ? 1 : 0).end_row();
}

std::uint64_t ResultsFile::flush() {
  if (!stream_.flush()) fail_on_file("write", path_);
  return static_cast<std::uint64_t>(stream_.tellp());
}

void ResultsFile::finish() {
  flush();
  stream_.close();
  if (!stream_) fail_on_file("write", path_);
  std::error_code error;
  std::filesystem::rename(partial_path(path_), path_, error);
  if (error) fail_on_file("write", path_, error.value());
}

}  // namespace warrant
