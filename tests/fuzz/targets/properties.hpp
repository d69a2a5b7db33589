#pragma once
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <warrant/signals/trace.hpp>
#include <warrant/sim/campaign.hpp>
#include <warrant/support/json.hpp>
#include <warrant/support/json_writer.hpp>

#include "fuzz/targets/targets.hpp"

namespace warrant::fuzz {

inline void require(bool holds, std::string_view property, std::string_view evidence = {}) {
  if (!holds) throw std::logic_error("it does not hold that " + std::string(property) + '\n' + std::string(evidence));
}

/// What every result owes its user. Tells whether it has a value.
template <class T>
bool is_usable(const Result<T>& result) {
  require(result.has_value() || has_errors(result.diagnostics()), "a refusal comes with an error");
  for (const Diagnostic& diagnostic : result.diagnostics()) {
    require(!diagnostic.code.empty() && !diagnostic.message.empty(), "a diagnostic says what is wrong");
  }
  return result.has_value();
}

/// The same for the result of a reader, whose errors also name a file.
template <class T>
bool was_read(const Result<T>& result) {
  for (const Diagnostic& diagnostic : result.diagnostics()) {
    if (diagnostic.severity == Severity::error && diagnostic.where.file.empty()) {
      require(false, "an error has a place", to_string(diagnostic));
    }
  }
  return is_usable(result);
}

template <class T>
void require_json_report(const Result<T>& result) {
  const auto parsed = parse_json(Source("report", to_json(result)));
  require(parsed.ok(), "the report is JSON", to_string(parsed.diagnostics()));
}

inline bool have_same_samples(const Trace::Column& left, const Trace::Column& right) {
  return std::ranges::equal(left.values, right.values, [](double one, double other) {
    return std::bit_cast<std::uint64_t>(one) == std::bit_cast<std::uint64_t>(other) ||
           (std::isnan(one) && std::isnan(other));
  });
}

/// Null if there is no file of this name.
inline const std::string* find_file(Files files, std::string_view name) {
  const auto file = std::ranges::find(files, name, &File::name);
  return file != files.end() ? &file->bytes : nullptr;
}

/// Whether any string in `json`, taken for a path, leaves its folder.
inline bool leads_outside(const Json& json) {
  if (json.is(Json::Kind::array)) return std::ranges::any_of(json.elements(), leads_outside);
  if (json.is(Json::Kind::object)) return std::ranges::any_of(json.members(), leads_outside);
  if (!json.is(Json::Kind::string)) return false;
  const std::string& path = json.string();
  return path.starts_with('/') || path.starts_with('\\') || path.find("..") != std::string::npos;
}

// A long run is no mistake of a reader, so runs are cut short.

inline void shorten(Experiment& experiment) {
  if (experiment.step && experiment.stop) experiment.stop = std::min(*experiment.stop, 12 * *experiment.step);
}

inline void shorten(Campaign& campaign) {
  shorten(campaign.experiment);
  campaign.runs = std::min<std::uint64_t>(campaign.runs.value_or(5), 9);
}

}  // namespace warrant::fuzz
