#include "status/rules.hpp"

#include <algorithm>

namespace warrant::status_detail {

bool is_approved(const LinkGraph& graph, ItemIndex justification) {
  return !trim(graph.text(justification)).empty() && !trim(graph.attribute(justification, approver_attribute)).empty();
}

Rules::Rules(const Facts& facts)
    : facts_(facts),
      graph_(*facts.graph),
      hierarchy_(graph_),
      suspect_(facts.ledger.suspect_mask(graph_, facts.suspect_policy)),
      any_suspect_(std::ranges::find(suspect_, true) != suspect_.end()),
      duplicated_(graph_.id_count()),
      supported_(graph_.id_count()),
      variant_of_(graph_.id_count(), every_variant),
      wording_(graph_.id_count()) {
  for (const Item& duplicate : graph_.duplicates()) duplicated_[graph_.at(duplicate.id)] = true;
  for (ItemIndex item = 0; item < graph_.id_count(); ++item) {
    // An item of an unknown variant belongs to none, and the report says so.
    if (const std::string_view name = graph_.variant(item); !name.empty()) {
      variant_of_[item] = static_cast<std::uint32_t>(facts.find_variant(name).value_or(facts.variants.size()));
    }
  }
  for (const LinkEdge& edge : graph_.links({LinkType::verify, LinkType::implement})) {
    supported_[edge.to] = true;
    if (edge.type == LinkType::verify && wording_[edge.to] == ContentHash{}) {
      wording_[edge.to] = wording_of(graph_, edge.to);
    }
  }
  for (LinkIndex link = 0; any_suspect_ && link < suspect_.size(); ++link) {
    if (suspect_[link]) supported_[graph_.edge(link).to] = true;
  }
}

void Rules::find_all(ItemIndex item, Layer layer, std::vector<Finding>& findings) const {
  findings.clear();
  if (!graph_.exists(item)) findings.push_back({Status::uncovered, StatusReason::missing_item});
  if (duplicated_[item]) findings.push_back({Status::uncovered, StatusReason::duplicate_id});
  if (hierarchy_.is_cyclic(hierarchy_.group_of(item))) findings.push_back({Status::uncovered, StatusReason::cycle});
  if (!supported_[item]) return;
  for (const LinkEdge edge : graph_.incoming(item)) add_link_findings(edge, layer, findings);
}

void Rules::add_link_findings(const LinkEdge& edge, Layer layer, std::vector<Finding>& findings) const {
  const bool verifies = layer.aspect == Aspect::verification;
  const bool supports =
      edge.type == (verifies ? LinkType::verify : LinkType::implement) && counts(edge.to, layer.variant);
  if ((!supports && !child_links.contains(edge.type)) || !belongs(edge.from, layer.variant)) return;
  if (suspect_[edge.index]) findings.push_back({Status::stale, StatusReason::suspect_link, edge.from});
  if (!supports) return;

  if (duplicated_[edge.from]) findings.push_back({Status::uncovered, StatusReason::duplicate_id, edge.from});
  if (!graph_.exists(edge.from)) {
    findings.push_back({verifies ? Status::unexecuted : Status::uncovered, StatusReason::missing_item, edge.from});
  }
  const bool waives = graph_.kind(edge.from) == ItemKind::justification;
  if (waives && is_approved(graph_, edge.from))
    findings.push_back({Status::justified, StatusReason::waived, edge.from});
  if (verifies) {
    add_evidence_findings(edge, layer.variant, findings);
  } else if (!waives && graph_.exists(edge.from)) {
    findings.push_back({Status::passed, StatusReason::implemented, edge.from});
  }
}

void Rules::add_evidence_findings(const LinkEdge& edge, std::size_t variant, std::vector<Finding>& findings) const {
  bool awaits_result = graph_.exists(edge.from) && graph_.kind(edge.from) != ItemKind::justification;
  for (const Evidence& evidence : facts_.evidence.find(graph_.id(edge.to), graph_.id(edge.from))) {
    if (evidence.variant != all_variants && evidence.variant != facts_.variants[variant]) continue;
    findings.push_back(weigh(evidence, edge));
    awaits_result = false;
  }
  if (awaits_result) findings.push_back({Status::unexecuted, StatusReason::never_run, edge.from});
}

Finding Rules::weigh(const Evidence& evidence, const LinkEdge& edge) const {
  const auto found = [&](Status status, StatusReason reason) { return Finding{status, reason, edge.from, &evidence}; };
  if (evidence.outcome == EvidenceOutcome::failed) return found(Status::failed, StatusReason::failed);
  if (evidence.outcome == EvidenceOutcome::error) return found(Status::failed, StatusReason::error);
  if (wording_changed(evidence, edge.to)) return found(Status::stale, StatusReason::wording_changed);
  if (std::ranges::any_of(evidence.inputs, [&](const EvidenceInput& input) { return facts_.has_changed(input); })) {
    return found(Status::stale, StatusReason::input_changed);
  }
  if (evidence.outcome == EvidenceOutcome::passed) return found(Status::passed, StatusReason::passed);
  if (evidence.outcome == EvidenceOutcome::untested) return found(Status::untested, StatusReason::vacuous);
  return found(Status::unexecuted, StatusReason::skipped);
}

}  // namespace warrant::status_detail
