#pragma once
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/report/plot.hpp>
#include <warrant/sim/campaign_report.hpp>
#include <warrant/status/engine.hpp>
#include <warrant/support/judgement.hpp>
#include <warrant/support/text.hpp>
#include <warrant/trade/report.hpp>

namespace warrant {

/// A case and its stored result.
struct ReportCase {
  std::string name;
  std::string suite;
  std::string kind;  ///< Such as "simulation".
  std::string variant;
  Status status = Status::unexecuted;
  std::vector<std::string> details;  ///< Why it did not pass.
  std::vector<PlotMeasure> measures;
};

/// One stored run of a campaign, or the lack of one.
struct ReportCampaign {
  std::string name;
  Status status = Status::unexecuted;
  bool is_evidence = false;              ///< Whether any requirement's status rests on it.
  std::string remark;                    ///< What a reader must know of it, such as why it is stale.
  std::optional<CampaignReport> result;  ///< Absent unless it is up to date.
};

/// The roll-ups, the gate and the trade study, as they come out now.
struct ReportTrade {
  TradeReport result;

  /// By requirement and variant, the checks whose evidence is `stale` or `unexecuted`. Those are not shown as passed,
  /// and while there are any, no scores are shown.
  std::map<std::pair<std::string, std::string>, Status> unsupported;
};

/// All that a report shows. The writers work nothing out from evidence: they show the statuses that they are given.
struct ReportDocument {
  std::string title;
  std::shared_ptr<const LinkGraph> graph;
  std::vector<std::string> variants;  ///< One empty name if there are none.

  Judgement judgement = Judgement::unsatisfied;  ///< Of the project as a whole.
  StatusReport status;

  /// For each of StatusReport::requirements, what bears on it directly, its children aside.
  std::vector<std::vector<StatusGround>> grounds;

  NameMap<std::string> english;  ///< What formal requirements mean, by id, as Target::english renders them.
  std::vector<ReportCase> cases;
  std::vector<ReportPlot> plots;
  std::map<std::string, std::string> plot_remarks;  ///< By the name of a case, why plots of it are missing.
  std::vector<ReportCampaign> campaigns;
  std::optional<ReportTrade> trade;

  Diagnostics problems;          ///< Errors and warnings, which are shown right under the verdict.
  std::filesystem::path folder;  ///< Files are named from here. Without it, an absolute path shows its last part only.
};

/// The statuses and evidence of an engine, with a copy of its graph. Its errors and warnings are in the document too.
[[nodiscard]] Result<ReportDocument> make_document(const StatusEngine& engine, const CoveragePolicy& policy = {},
                                                   std::string title = {});

/// ReportDocument::grounds, for a report that the engine made. Throws Failure.
[[nodiscard]] std::vector<std::vector<StatusGround>> grounds_of(const StatusEngine& engine, const StatusReport& status);

}  // namespace warrant
