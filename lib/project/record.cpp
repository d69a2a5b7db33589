#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <warrant/project/record.hpp>
#include <warrant/support/files.hpp>

#include "project/known_links.hpp"
#include "project/paths.hpp"
#include "project/ties.hpp"

namespace warrant {
namespace {

/// Writes both records after `amend(ledger, ties, present, report)`. A project with errors is not recorded.
template <class Amend>
Result<RecordReport> write_records(const Project& project, Amend amend) {
  return attempt<RecordReport>([&] {
    Diagnostics diagnostics = project.diagnostics;
    if (has_errors(diagnostics)) throw Failure(std::move(diagnostics));
    const FileLock lock(project.artifacts / ".lock");
    detail::Fingerprints present(project);
    detail::KnownLinks links = detail::find_known_links(project, diagnostics);
    std::vector<detail::Tie> ties = find_ties(present, diagnostics);
    RecordReport report{links.not_in_project,
                        static_cast<std::size_t>(std::ranges::count(ties, false, &detail::Tie::is_in_project))};
    amend(links.ledger, ties, present, report);
    if (!links.ledger.empty()) detail::update_file(project.folder / link_record_name, links.ledger.text());
    record_ties(project, ties);
    return Result<RecordReport>(std::move(report), std::move(diagnostics));
  });
}

bool renew(detail::Tie& tie, const detail::Tie& now) {
  bool was_stale = false;
  for (const auto& [input, hash] : now.inputs) was_stale |= std::exchange(tie.inputs[input], hash) != hash;
  return was_stale;
}

}  // namespace

Result<RecordReport> record(const Project& project) {
  return write_records(project, [](auto&...) {});
}

Result<RecordReport> clear_links(const Project& project, const Clearance& clearance) {
  return write_records(project, [&](LinkLedger& ledger, auto&, auto&, RecordReport& report) {
    report.cleared = ledger.clear(*project.graph, clearance, project.suspect_policy).flawless().cleared;
  });
}

Result<RecordReport> renew_results(const Project& project, const Renewal& renewal) {
  return write_records(
      project, [&](LinkLedger&, std::vector<detail::Tie>& ties, detail::Fingerprints& present, RecordReport& report) {
        if (trim(renewal.by).empty() || trim(renewal.reason).empty()) {
          fail("usage", "renewing results takes a name and a reason");
        }
        for (std::size_t i = 0; i < ties.size(); ++i) {
          const OutsideResults& results = project.outside[i];
          if (!matches_wildcard(renewal.name, results.name) || !renew(ties[i], tie_now(results, present))) continue;
          ties[i].by = renewal.by;
          ties[i].reason = renewal.reason;
          report.renewed.push_back(results.name);
        }
        if (!report.renewed.empty()) return;
        const bool is_known = std::ranges::count(project.outside, renewal.name, &OutsideResults::name) > 0;
        fail("nothing-stale", fmt::format("no stale results or reviews match '{}'", renewal.name), {},
             is_known ? "" : did_you_mean(renewal.name, project.outside, &OutsideResults::name));
      });
}

void write_fields(JsonWriter& json, const RecordReport& report) {
  json.field("new_links", report.new_links).field("new_results", report.new_results);
  write_fields(json, ClearReport{report.cleared});
  json.field("renewed", report.renewed);
}

std::string describe(const RecordReport& report) {
  std::string text = report.cleared.empty() ? "" : describe(ClearReport{report.cleared});
  for (const std::string& name : report.renewed) text += fmt::format("Renewed {}\n", name);
  return text + fmt::format("Recorded {} in {} and {} in {}.\n", counted(report.new_links, "new link"),
                            link_record_name, counted(report.new_results, "new result"), result_record_name);
}

}  // namespace warrant
