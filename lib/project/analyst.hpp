#pragma once
#include <optional>
#include <string>
#include <vector>

#include <warrant/project/trade.hpp>

#include "project/evidence_store.hpp"
#include "project/selection.hpp"

// All of these need a project that has Project::trade.

namespace warrant::detail {

/// The simulations whose measures an analysis rests on.
[[nodiscard]] std::vector<const Case*> cases_behind(const Case& analysis, const Fingerprints& present);

/// blank_record() for an analysis. A verdict of the gate rests on a simulation only if its own rows use it.
[[nodiscard]] CaseRecord blank_analysis(const Case& analysis, ModelCache& models, Fingerprints& present);

/// Works out a project's study from its tables and from the measures in some records.
class Analyst {
 public:
  /// Borrows both, and reads nothing yet.
  Analyst(const CaseRecords& records, Fingerprints& present) : records_(records), present_(present) {}

  [[nodiscard]] Result<TradeReport> whole_study(const TradeOptions& options);

  /// Like run_case().
  [[nodiscard]] CaseRecord run(const Case& analysis, ModelCache& models, const Execution& execution,
                               Diagnostics& diagnostics);

 private:
  [[nodiscard]] const ProjectTrade& trade() const { return *present_.project().trade; }
  [[nodiscard]] Result<TradeReport> one_variant(const Case& analysis);
  [[nodiscard]] std::string table_bytes(const SourceText& path);
  [[nodiscard]] const ComponentTable& components();
  [[nodiscard]] TradeCandidate candidate(const std::string& variant);
  [[nodiscard]] VariantFigure figure(const MeasureSource& source, const std::string& variant);
  [[nodiscard]] std::string unchecked_assumptions(const MeasureSource& source, const std::string& variant,
                                                  const CaseResult& result) const;

  const CaseRecords& records_;
  Fingerprints& present_;
  std::optional<ComponentTable> components_;
};

}  // namespace warrant::detail
