#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <warrant/project/project.hpp>
#include <warrant/support/execution.hpp>
#include <warrant/trade/study.hpp>

namespace warrant {

/// A measure of the study, and where each variant gets it.
struct MeasureSource {
  std::string name;
  std::string measure;             ///< What the cases call it.
  std::vector<std::string> cases;  ///< One for each variant, or one if there are no variants.
};

/// The key "trade" of warrant.json. Its tables are read by each call that needs them.
struct ProjectTrade {
  TradeStudy study;
  SourceText components;  ///< A path from the project's folder, or empty.
  ComponentLayout layout;
  SourceText scenarios;  ///< The same, for a table of weights.
  std::vector<MeasureSource> measures;
};

struct TradeOptions {
  std::optional<std::uint64_t> samples;  ///< In place of the project's, like the next.
  std::optional<std::uint64_t> seed;
  bool score_all = false;
  Execution execution;
};

/// Runs the cases whose measures are not among the evidence or are stale there, and then the study. It stores the
/// evidence of those cases and of the gate. A project with no study is the error "no-trade".
[[nodiscard]] Result<TradeReport> run_trade(const Project& project, const TradeOptions& options = {});

/// The same from the stored measures: it runs no case and stores nothing. A row whose measure is missing or stale is
/// `undecided`, and then nothing is scored.
[[nodiscard]] Result<TradeReport> stored_trade(const Project& project, const TradeOptions& options = {});

}  // namespace warrant
