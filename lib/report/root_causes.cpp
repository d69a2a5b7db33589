#include <algorithm>
#include <map>
#include <tuple>

#include <fmt/core.h>

#include "report/outline.hpp"

namespace warrant::reporting {
namespace {

/// Gathers the shortfalls of requirements, so that one test that fails many of them is one cause.
class CauseCollector {
 public:
  explicit CauseCollector(const ReportDocument& document) : document_(document), policy_(document.status.policy) {}

  void add_row(const RequirementStatus& row, const std::vector<StatusGround>& grounds) {
    for (const StatusGround& ground : grounds) {
      if (ground.reason && !is_met(ground.status) && ground.status >= row.status) add_ground(row, ground);
    }
    // A heading or a missing item has no row of its own, in which the cause would come up.
    if (!is_met(row.status) && !row.via.empty() && !has_row(row.cause.at)) {
      RootCause& cause =
          cause_for({row.status, row.cause.reason, row.cause.source.empty() ? row.cause.at : row.cause.source});
      cause.headline = to_string(row.cause);
      note(cause, row, is_blocking(row, row.status));
    }
    if (policy_.require_implementation && !is_met(row.implementation)) {
      note(unimplemented_, row, is_judged(policy_, row.variant));
    }
  }

  std::vector<RootCause> take() && {
    add_gaps();
    if (!unimplemented_.requirements.empty()) {
      unimplemented_.headline =
          "the implementation falls short for " + count_of(unimplemented_.requirements.size(), "requirement");
      causes_.push_back(std::move(unimplemented_));
    }
    return std::move(causes_);
  }

 private:
  using Key = std::tuple<Status, StatusReason, std::string_view>;

  void add_ground(const RequirementStatus& row, const StatusGround& ground) {
    const StatusReason reason = *ground.reason;
    if (reason == StatusReason::no_link) {
      note(gaps_[row.variant], row, is_blocking(row, ground.status));
      return;
    }
    RootCause& cause = cause_for({ground.status, reason, ground.source.empty() ? row.id : ground.source});
    if (cause.requirements.empty()) {
      cause.headline = to_string(StatusCause{reason, row.id, ground.source});
      cause.detail = describe_ground(ground);
    } else if (cause.requirements.size() == 1 && cause.requirements.front() != row.id && !cause.detail.empty()) {
      cause.detail.insert(0, cause.requirements.front() + ": ");  // It is of the first alone.
    }
    note(cause, row, is_blocking(row, ground.status));
  }

  /// Variants share a line only if they lack the same evidence, with the same consequence.
  void add_gaps() {
    const auto first = static_cast<std::ptrdiff_t>(causes_.size());
    for (const std::string& variant : document_.variants) {
      RootCause& gap = gaps_[variant];
      if (gap.requirements.empty()) continue;
      const auto same = std::find_if(causes_.begin() + first, causes_.end(), [&](const RootCause& other) {
        return other.blocks == gap.blocks && other.requirements == gap.requirements;
      });
      if (same != causes_.end()) {
        same->variants.push_back(variant);
        continue;
      }
      gap.status = Status::uncovered;
      gap.headline =
          "nothing verifies " + (gap.requirements.size() > 1 ? count_of(gap.requirements.size(), "requirement") : "it");
      causes_.push_back(std::move(gap));
    }
  }

  RootCause& cause_for(const Key& key) {
    const auto [slot, is_new] = positions_.try_emplace(key, causes_.size());
    if (is_new) causes_.push_back({.status = std::get<Status>(key), .source = std::string(std::get<2>(key))});
    return causes_[slot->second];
  }

  /// The rows of one requirement come one after another.
  static void note(RootCause& cause, const RequirementStatus& row, bool blocks) {
    if (cause.requirements.empty() || cause.requirements.back() != row.id) cause.requirements.push_back(row.id);
    if (!row.variant.empty() && std::ranges::count(cause.variants, row.variant) == 0) {
      cause.variants.push_back(row.variant);
    }
    cause.blocks = cause.blocks || blocks;
  }

  [[nodiscard]] bool is_blocking(const RequirementStatus& row, Status status) const {
    return is_judged(policy_, row.variant) && (status != Status::uncovered || !policy_.allow_uncovered);
  }

  [[nodiscard]] bool has_row(std::string_view id) const {
    const auto item = document_.graph->find(id);
    return item && has_status(document_.graph->kind(*item));
  }

  const ReportDocument& document_;
  const CoveragePolicy& policy_;
  std::map<Key, std::size_t> positions_;
  std::vector<RootCause> causes_;
  std::map<std::string_view, RootCause> gaps_;  ///< By variant.
  RootCause unimplemented_{.status = Status::uncovered};
};

/// A case can fail although no requirement does: its baseline drifts, or it checks the links.
void add_failed_cases(const ReportDocument& document, std::vector<RootCause>& causes) {
  std::map<std::pair<std::string, Status>, std::size_t> told;
  for (std::size_t i = 0; i < causes.size(); ++i) told.try_emplace({causes[i].source, causes[i].status}, i);
  for (const ReportCase& one : document.cases) {
    if (one.status != Status::failed && one.status != Status::untested) continue;
    if (const auto same = told.find({one.name, one.status}); same != told.end()) {
      causes[same->second].blocks = true;
      continue;
    }
    RootCause cause{.status = one.status,
                    .source = one.name,
                    .headline = one.name + (one.status == Status::failed ? " failed" : " showed nothing"),
                    .detail = one.details.empty() ? "" : one.details.front(),
                    .blocks = true};
    if (one.details.size() > 1) cause.detail += fmt::format(" (and {} more)", with_separators(one.details.size() - 1));
    if (!one.variant.empty() && one.variant != all_variants) cause.variants.push_back(one.variant);
    causes.push_back(std::move(cause));
  }
}

/// No status tells of a failure in a campaign that is not evidence.
void add_failed_campaigns(const ReportDocument& document, std::vector<RootCause>& causes) {
  for (const ReportCampaign& campaign : document.campaigns) {
    if (campaign.is_evidence || campaign.status != Status::failed) continue;
    RootCause cause{.source = campaign.name,
                    .headline = fmt::format("the campaign {} failed", campaign.name),
                    .detail = campaign.remark};
    for (std::size_t i = 0; campaign.result && i < campaign.result->requirements.size(); ++i) {
      const RequirementSummary& summary = campaign.result->requirements[i];
      if (summary.verdict == Verdict::failed && cause.detail == campaign.remark) {
        cause.detail = fmt::format("{}: {}. {}", summary.id, summary.explanation, campaign.remark);
      }
      if (summary.verdict == Verdict::failed && document.graph->find(summary.id))
        cause.requirements.push_back(summary.id);
    }
    causes.push_back(std::move(cause));
  }
}

}  // namespace

std::vector<RootCause> find_root_causes(const ReportDocument& document) {
  CauseCollector collector(document);
  for (std::size_t row = 0; row < document.grounds.size(); ++row) {
    collector.add_row(document.status.requirements[row], document.grounds[row]);
  }
  std::vector<RootCause> causes = std::move(collector).take();
  add_failed_cases(document, causes);
  add_failed_campaigns(document, causes);
  std::ranges::stable_sort(causes, [](const RootCause& left, const RootCause& right) {
    return std::tuple(!left.blocks, left.status, right.requirements.size()) <
           std::tuple(!right.blocks, right.status, left.requirements.size());
  });
  return causes;
}

}  // namespace warrant::reporting
