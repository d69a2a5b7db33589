#include <algorithm>
#include <optional>
#include <set>

#include <fmt/core.h>

#include <warrant/links/integrity.hpp>

#include "status/roll_up.hpp"

namespace warrant::status_detail {
namespace {

/// Says so if a link names a test whose result it does not bring to any requirement.
std::optional<Diagnostic> doubt_about(const LinkGraph& graph, const LinkEdge& edge) {
  const ItemKind source = graph.kind(edge.from);
  const ItemKind target = graph.kind(edge.to);
  if (edge.type != LinkType::verify) {
    if (source != ItemKind::test || !has_status(target) ||
        !graph.links_between(edge.from, edge.to, LinkType::verify).empty()) {
      return std::nullopt;
    }
    return Diagnostic{"link-without-effect",
                      fmt::format("the test '{}' has a {} link to '{}', so its result does not count there",
                                  graph.id(edge.from), name_of(edge.type), graph.id(edge.to)),
                      graph.link(edge.index).where, "make it a Verify link", Severity::warning};
  }
  if (has_status(target)) return std::nullopt;
  if (has_status(source) && target == ItemKind::test) {
    return Diagnostic{"reversed-link",
                      fmt::format("this Verify link runs from the {} '{}' to the test '{}'", name_of(source),
                                  graph.id(edge.from), graph.id(edge.to)),
                      graph.link(edge.index).where, R"(swap its ends, or map its type to "verify reversed")"};
  }
  return Diagnostic{"link-without-effect",
                    fmt::format("'{}' verifies '{}', which is of the kind {} and has no status", graph.id(edge.from),
                                graph.id(edge.to), name_of(target)),
                    graph.link(edge.index).where, "link it to a need or a requirement", Severity::warning};
}

/// What the author of the graph most likely expects to count, and does not.
void add_doubts(const Facts& facts, Diagnostics& diagnostics) {
  const LinkGraph& graph = *facts.graph;
  std::set<std::string_view> variants_seen = {""};
  for (const ItemIndex item : graph.items()) {
    const std::string_view variant = graph.variant(item);
    if (variants_seen.insert(variant).second && !facts.find_variant(variant)) {
      diagnostics.push_back(facts.unknown_variant(variant, graph.where(item)));
      diagnostics.back().message += fmt::format(", to which '{}' belongs", graph.id(item));
    }
    if (graph.kind(item) == ItemKind::justification && !is_approved(graph, item)) {
      diagnostics.push_back({"incomplete-justification",
                             fmt::format("the justification '{}' waives nothing", graph.id(item)), graph.where(item),
                             "it needs a reason as its text, and an approver", Severity::warning});
    }
  }
  for (const LinkEdge& edge : graph.links({LinkType::verify, LinkType::derive, LinkType::refine})) {
    if (!graph.exists(edge.to)) continue;
    if (auto doubt = doubt_about(graph, edge)) diagnostics.push_back(*std::move(doubt));
  }
}

std::vector<bool> variants_that_count(const Facts& facts, const CoveragePolicy& policy) {
  std::vector<bool> counts(facts.variants.size(), policy.variants.empty());
  for (const std::string& name : policy.variants) counts[facts.variant_index(name)] = true;
  return counts;
}

/// Fills in the rows and the coverage of a report.
class ReportRows {
 public:
  ReportRows(const Evaluation& evaluation, StatusReport& report)
      : evaluation_(evaluation),
        graph_(evaluation.rules.graph()),
        variants_(evaluation.rules.facts().variants),
        counts_(variants_that_count(evaluation.rules.facts(), report.policy)),
        verified_(graph_.id_count()),
        report_(report) {
    trails_.reserve(variants_.size());
    for (const RollUp& roll_up : evaluation.verification) trails_.push_back(find_trails(roll_up));
    for (const LinkEdge& edge : graph_.links({LinkType::verify})) verified_[edge.to] = true;
  }

  void add(ItemIndex item) {
    const std::size_t set = sets_.intern(graph_.set(item));
    for (std::size_t variant = 0; variant < variants_.size(); ++variant) {
      const std::size_t slot = set * variants_.size() + variant;
      if (slot == report_.coverage.size()) {
        report_.coverage.push_back({std::string(graph_.set(item)), variants_[variant], counts_[variant]});
      }
      if (!evaluation_.rules.belongs(item, variant)) continue;
      RequirementStatus& row = report_.requirements.emplace_back(row_of(item, variant));
      add_findings(item, variant, row, report_.coverage[slot]);
      ++report_.coverage[slot].verification.by_status[static_cast<std::size_t>(row.status)];
      ++report_.coverage[slot].implementation.by_status[static_cast<std::size_t>(row.implementation)];
    }
  }

 private:
  RequirementStatus row_of(ItemIndex item, std::size_t variant) {
    const Trail& trail = trails_[variant][item];
    return {.id = std::string(graph_.id(item)),
            .variant = variants_[variant],
            .status = *evaluation_.verification[variant].status(item),
            .implementation = *evaluation_.implementation[variant].status(item),
            .cause = cause_of(graph_, trail),
            .via = trail.via == no_item ? std::string() : std::string(graph_.id(trail.via))};
  }

  /// What the requirement's own Verify links bring.
  void add_findings(ItemIndex item, std::size_t variant, RequirementStatus& row, SetCoverage& coverage) {
    if (!verified_[item]) return;
    evaluation_.rules.find_all(item, {Aspect::verification, variant}, findings_);
    bool is_gate_checked = false;
    bool passes_a_test = false;
    bool lacks_a_pass = false;
    for (const Finding& finding : findings_) {
      if (finding.reason == StatusReason::waived) row.justifications.emplace_back(graph_.id(finding.source));
      if (finding.evidence == nullptr) {
        lacks_a_pass =
            lacks_a_pass || finding.reason == StatusReason::never_run || finding.reason == StatusReason::missing_item;
        continue;
      }
      const EvidenceKind kind = finding.evidence->kind;
      const bool passes = finding.status == Status::passed;
      if (kind == EvidenceKind::gate)
        is_gate_checked = is_gate_checked || passes || finding.reason == StatusReason::failed;
      if (kind == EvidenceKind::test || kind == EvidenceKind::simulation)
        (passes ? passes_a_test : lacks_a_pass) = true;
      if (finding.status == Status::failed && finding.source == trails_[variant][item].source && row.via.empty()) {
        row.detail = finding.evidence->detail;
      }
    }
    coverage.gate_checked += is_gate_checked ? 1 : 0;
    coverage.test_verified += passes_a_test && !lacks_a_pass ? 1 : 0;
  }

  const Evaluation& evaluation_;
  const LinkGraph& graph_;
  const std::vector<std::string>& variants_;
  std::vector<bool> counts_;
  std::vector<bool> verified_;
  std::vector<std::vector<Trail>> trails_;
  std::vector<Finding> findings_;
  NameTable sets_;
  StatusReport& report_;
};

}  // namespace

Result<StatusReport> make_report(const Evaluation& evaluation, const CoveragePolicy& policy,
                                 const ItemSelector& selection) {
  const Facts& facts = evaluation.rules.facts();
  const LinkGraph& graph = *facts.graph;
  Diagnostics diagnostics = find_flaws(graph, evaluation.rules.hierarchy());
  add_doubts(facts, diagnostics);
  const Result<> watched = validate(facts.suspect_policy, graph);
  diagnostics.insert(diagnostics.end(), watched.diagnostics().begin(), watched.diagnostics().end());

  std::vector<ItemIndex> items = select_items(graph, selection);
  std::erase_if(items, [&](ItemIndex item) { return !has_status(graph.kind(item)); });
  StatusReport report{.policy = policy};
  report.requirements.reserve(items.size() * facts.variants.size());
  ReportRows rows(evaluation, report);
  for (const ItemIndex item : items) rows.add(item);
  std::erase_if(report.coverage, [](const SetCoverage& set) { return set.verification.total() == 0; });

  if (std::ranges::none_of(report.coverage, &SetCoverage::counts)) {
    diagnostics.push_back({"no-requirements", fmt::format("there are no requirements{}{}",
                                                          selection.empty() ? "" : " with " + to_string(selection),
                                                          items.empty() ? "" : " in the variants that count")});
    throw Failure(std::move(diagnostics));
  }
  if (evaluation.rules.any_suspect()) report.suspect_links = facts.ledger.suspects(graph, facts.suspect_policy);
  return {std::move(report), std::move(diagnostics)};
}

}  // namespace warrant::status_detail
