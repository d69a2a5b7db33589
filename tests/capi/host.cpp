#include "host.hpp"

#include <span>
#include <stdexcept>

#include <fmt/format.h>

#include <warrant/support/files.hpp>

namespace warrant::test {
namespace {

/// The contents of what a function such as warrant_run_report makes of a handle.
template <class Handle, class Answer>
std::string contents_by(warrant_status (*function)(Handle*, Answer**, warrant_error**), Handle* handle) {
  Answer* answer = nullptr;
  if (function(handle, &answer, nullptr) != WARRANT_OK) throw std::runtime_error("a handle cannot be read");
  return contents_of(Owned<Answer>(answer).get());
}

template <class Number>
std::string joined_numbers(const Number* numbers, std::size_t count) {
  return fmt::format("[{}]", fmt::join(std::span(numbers, count), " "));
}

}  // namespace

std::string contents_of(const warrant_report* report) {
  return fmt::format("{} exits with {}", warrant_report_json(report), warrant_report_exit_code(report));
}

std::string contents_of(const warrant_buffer* buffer) {
  return {static_cast<const char*>(warrant_buffer_bytes(buffer)), warrant_buffer_length(buffer)};
}

std::string contents_of(const warrant_findings* findings) { return contents_by(warrant_findings_report, findings); }
std::string contents_of(const warrant_link_graph* graph) { return contents_by(warrant_link_graph_contents, graph); }
std::string contents_of(const warrant_link_ledger* ledger) { return contents_by(warrant_link_ledger_text, ledger); }
std::string contents_of(const warrant_model* model) { return contents_by(warrant_model_report, model); }
std::string contents_of(const warrant_monitor* monitor) {
  return std::to_string(warrant_monitor_signal_count(monitor));
}

std::string contents_of(const warrant_specification* specification) {
  return contents_by(warrant_specification_report, specification);
}

std::string contents_of(const warrant_status_engine* engine) {
  return contents_by(warrant_status_engine_evidence, engine);
}

std::string contents_of(const warrant_trace* trace) {
  std::string text = contents_by(warrant_trace_report, trace);
  for (const warrant_column& column : std::span(warrant_trace_columns(trace), warrant_trace_column_count(trace))) {
    text += joined_numbers(static_cast<const double*>(column.values), warrant_trace_steps(trace));
  }
  return text;
}

std::string contents_of(const warrant_run* run) {
  return contents_by(warrant_run_report, run) + contents_of(warrant_run_trace(run));
}

std::string contents_of(const warrant_rendering* rendering) {
  std::string text = contents_by(warrant_rendering_report, rendering);
  for (std::size_t file = 0; file < warrant_rendering_file_count(rendering); ++file) {
    text += warrant_rendering_file_text(rendering, file);
  }
  return text;
}

std::string contents_of(const warrant_batch* batch) {
  warrant_report* report = nullptr;
  warrant_batch_report(batch, &report, nullptr);
  const Json outline = parse_json(Source("batch", warrant_report_json(Owned<warrant_report>(report).get()))).value();
  const std::size_t scenarios = warrant_batch_scenarios(batch);
  std::string text = joined_numbers(warrant_batch_errors(batch), scenarios);
  for (const Json& name : outline.at("measures").elements()) {
    const double* values = nullptr;
    warrant_batch_measure(batch, name.string().c_str(), &values, nullptr);
    text += joined_numbers(values, scenarios);
  }
  for (const Json& requirement : outline.at("requirements").elements()) {
    const warrant_verdict* verdicts = nullptr;
    warrant_batch_verdicts(batch, requirement.at("id").string().c_str(), &verdicts, nullptr);
    text += joined_numbers(verdicts, scenarios);
  }
  return text;
}

void Host::note_file(const std::string& path) { note(read_file(path).value()); }

std::string Host::watched_contents() const {
  if (watched_file_.empty()) return "";
  std::string text = read_file(watched_file_).value();
  constexpr std::string_view time = " time=\"";
  for (std::size_t at = text.find(time); at != std::string::npos; at = text.find(time, at)) {
    text.erase(at, text.find('"', at + time.size()) - at);
  }
  return text;
}

std::string Host::transcript() const {
  const std::string folder = scratch_.path();
  std::string text = transcript_;
  for (std::size_t at = text.find(folder); at != std::string::npos; at = text.find(folder, at)) {
    text.erase(at, folder.size());
  }
  return text;
}

void Host::expect(warrant_status expected, const Call& call) {
  warrant_error* error = nullptr;
  const warrant_status status = perform(call, &error);
  const std::string message = warrant_error_message(Owned<warrant_error>(error).get());
  if (status != expected) throw std::runtime_error(fmt::format("a call gave the status {}: {}", status, message));
  if (status != WARRANT_OK) note(message);
}

}  // namespace warrant::test
