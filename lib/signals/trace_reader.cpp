#include <algorithm>
#include <optional>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/signals/trace_file.hpp>
#include <warrant/support/text.hpp>
#include <warrant/table/quote.hpp>

#include "signals/chunk_reader.hpp"
#include "signals/layout.hpp"

namespace warrant {

class TraceReader::State {
 public:
  State(CsvReader csv, const TraceOptions& options)
      : csv_(std::move(csv)), layout_(read_layout(csv_, options.time_column)), chunk_steps_(options.chunk_steps) {
    for (std::size_t i = 0; i < layout_.headings.size(); ++i) {
      const TraceHeading& heading = layout_.headings[i];
      headings_by_name_[heading.name].push_back(i);
      // Whoever asks for `time_ms` expects milliseconds, so a converted time goes by no other name.
      const bool is_converted = layout_.time == i && !layout_.time_format.keeps_numbers();
      if (heading.title != heading.name && !is_converted) headings_by_name_[heading.title].push_back(i);
    }
  }

  [[nodiscard]] const TraceLayout& layout() const { return layout_; }
  [[nodiscard]] bool has(std::string_view name) const { return headings_by_name_.contains(name); }
  [[nodiscard]] Location where(std::size_t step) const {
    return chunks_ ? chunks_->where(step) : Location{csv_.name()};
  }

  void select(std::span<const std::string> names) {
    if (has_started_) fail("selected-late", "columns must be chosen before the first steps are read", {csv_.name()});
    std::vector<ChunkReader::Choice> choices;
    std::unordered_set<std::string_view> chosen;
    for (const std::string& name : names) {
      if (chosen.insert(name).second) choices.push_back({name, find_heading(name)});
    }
    if (layout_.time && !chosen.contains("time")) choices.push_back({"time", *layout_.time});
    chunks_.emplace(csv_, layout_, std::move(choices), chunk_steps_);
  }

  Result<TraceView> next() {
    if (!errors_.empty()) return Failure(errors_);
    Result<TraceView> result = attempt<TraceView>([&]() -> Result<TraceView> {
      Diagnostics warnings;
      if (!chunks_) select(names_of_numeric_columns(warnings));
      has_started_ = true;
      TraceView chunk = chunks_->next(warnings);
      return {std::move(chunk), std::move(warnings)};
    });
    if (!result.has_value()) errors_ = result.diagnostics();
    return result;
  }

 private:
  [[nodiscard]] std::size_t find_heading(const std::string& name) const {
    const auto found = headings_by_name_.find(name);
    if (found == headings_by_name_.end()) {
      std::string hint = did_you_mean(name, layout_.headings, &TraceHeading::name);
      if (hint.empty())
        hint = "the header was taken to be the row that starts with " + quote_cell(layout_.headings.front().title);
      fail("missing-column", fmt::format("this trace has no column '{}'", name), layout_.header, std::move(hint));
    }
    const std::vector<std::size_t>& headings = found->second;
    if (headings.size() > 1) {
      fail("duplicate-column",
           fmt::format("columns {} and {} are both called '{}'", layout_.columns[headings[0]].field + 1,
                       layout_.columns[headings[1]].field + 1, name),
           layout_.header, "rename or remove one of them");
    }
    return headings.front();
  }

  std::vector<std::string> names_of_numeric_columns(Diagnostics& warnings) const {
    std::vector<std::string> numeric;
    std::vector<std::string> text;
    for (std::size_t i = 0; i < layout_.headings.size(); ++i) {
      (layout_.columns[i].holds_text ? text : numeric).push_back(layout_.headings[i].name);
    }
    if (numeric.empty()) return text;  // Reading them says what is wrong, and where.
    if (!text.empty()) {
      warnings.push_back({.code = "text-column",
                          .message = "columns of text are left out: " + join(text),
                          .where = layout_.header,
                          .severity = Severity::warning});
    }
    return numeric;
  }

  CsvReader csv_;
  TraceLayout layout_;
  std::size_t chunk_steps_;
  NameMap<std::vector<std::size_t>> headings_by_name_;
  std::optional<ChunkReader> chunks_;
  bool has_started_ = false;
  Diagnostics errors_;
};

TraceReader::TraceReader(std::unique_ptr<State> state) : state_(std::move(state)) {}
TraceReader::TraceReader(TraceReader&& other) noexcept = default;
TraceReader& TraceReader::operator=(TraceReader&& other) noexcept = default;
TraceReader::~TraceReader() = default;

Result<TraceReader> TraceReader::open(const std::filesystem::path& path, const TraceOptions& options) {
  return attempt<TraceReader>(
      [&] { return TraceReader(std::make_unique<State>(CsvReader::open(path, options.separator), options)); });
}

Result<TraceReader> TraceReader::from_text(std::string_view text, std::string name, const TraceOptions& options) {
  return attempt<TraceReader>([&] {
    return TraceReader(
        std::make_unique<State>(CsvReader::from_text(text, std::move(name), options.separator), options));
  });
}

std::span<const TraceHeading> TraceReader::headings() const { return state_->layout().headings; }
bool TraceReader::has(std::string_view name) const { return state_->has(name); }
Location TraceReader::where(std::size_t step) const { return state_->where(step); }
Result<TraceView> TraceReader::next() { return state_->next(); }

Result<> TraceReader::select(std::span<const std::string> names) {
  return attempt([&] { state_->select(names); });
}

Result<Trace> TraceReader::read_all() {
  return attempt<Trace>([&]() -> Result<Trace> {
    Diagnostics warnings;
    TraceView chunk = next().collect(warnings);
    Trace trace;
    trace.columns.reserve(chunk.columns.size());
    for (const TraceView::Column& column : chunk.columns) trace.columns.push_back({std::string(column.name)});
    for (; chunk.steps > 0; chunk = next().collect(warnings)) {
      for (std::size_t i = 0; i < chunk.columns.size(); ++i) {
        std::vector<double>& values = trace.columns[i].values;
        values.insert(values.end(), chunk.columns[i].values, chunk.columns[i].values + chunk.steps);
      }
    }
    return {std::move(trace), std::move(warnings)};
  });
}

Result<Trace> read_trace(const std::filesystem::path& path, const TraceOptions& options) {
  return attempt<Trace>([&] { return TraceReader::open(path, options).value().read_all(); });
}

Result<Trace> parse_trace(std::string_view text, std::string name, const TraceOptions& options) {
  return attempt<Trace>([&] { return TraceReader::from_text(text, std::move(name), options).value().read_all(); });
}

}  // namespace warrant
