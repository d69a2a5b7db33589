#include <algorithm>
#include <array>
#include <iterator>

#include "status/roll_up.hpp"

namespace warrant::status_detail {
namespace {

StatusGround ground_of(const Rules& rules, ItemIndex item, const Finding& finding) {
  const LinkGraph& graph = rules.graph();
  StatusGround ground{.status = finding.status, .reason = finding.reason};
  if (finding.source != no_item) ground.source = graph.id(finding.source);
  if (finding.reason == StatusReason::waived) {
    ground.approver = graph.attribute(finding.source, approver_attribute);
    ground.detail = graph.text(finding.source);
  }
  if (const Evidence* evidence = finding.evidence) {
    ground.evidence = *evidence;
    ground.approver = evidence->approver;
    ground.detail = evidence->detail;
    if (rules.wording_changed(*evidence, item)) ground.changed_inputs.emplace_back(graph.id(item));
    for (const EvidenceInput& input : evidence->inputs) {
      if (rules.facts().has_changed(input)) ground.changed_inputs.push_back(input.name);
    }
  }
  return ground;
}

/// Keeps the order among equals, so the first is the finding that a trail ends in.
std::vector<StatusGround> worst_first(std::vector<StatusGround> grounds) {
  std::array<std::vector<StatusGround>, status_names.size()> by_status;
  for (StatusGround& ground : grounds) by_status[static_cast<std::size_t>(ground.status)].push_back(std::move(ground));
  grounds.clear();
  for (std::vector<StatusGround>& equals : by_status) std::ranges::move(equals, std::back_inserter(grounds));
  return grounds;
}

std::vector<StatusGround> grounds_from_findings(const RollUp& roll_up, ItemIndex item) {
  std::vector<Finding> findings;
  roll_up.rules().find_all(item, roll_up.layer(), findings);
  std::vector<StatusGround> grounds;
  grounds.reserve(findings.size());
  for (const Finding& finding : findings) grounds.push_back(ground_of(roll_up.rules(), item, finding));
  return grounds;
}

StatusGround lack_of_links() { return {.status = Status::uncovered, .reason = StatusReason::no_link}; }

bool is_from_child(const RollUp& roll_up, const LinkEdge& edge) {
  return child_links.contains(edge.type) && roll_up.status(edge.from).has_value();
}

std::vector<StatusGround> grounds_of(const RollUp& roll_up, ItemIndex item) {
  const LinkGraph& graph = roll_up.rules().graph();
  std::vector<StatusGround> grounds = grounds_from_findings(roll_up, item);
  std::vector<bool> listed(graph.id_count());
  for (const LinkEdge edge : graph.incoming(item)) {
    if (!is_from_child(roll_up, edge) || listed[edge.from]) continue;
    listed[edge.from] = true;
    grounds.push_back({*roll_up.status(edge.from), std::string(graph.id(edge.from))});
  }
  if (grounds.empty()) grounds.push_back(lack_of_links());
  return worst_first(std::move(grounds));
}

}  // namespace

std::vector<StatusGround> own_grounds(const RollUp& roll_up, ItemIndex requirement) {
  std::vector<StatusGround> grounds = grounds_from_findings(roll_up, requirement);
  if (grounds.size() > 1) return worst_first(std::move(grounds));
  const LinkGraph::Edges links = roll_up.rules().graph().incoming(requirement);
  const auto leads_to_child = [&](const LinkEdge& edge) { return is_from_child(roll_up, edge); };
  if (grounds.empty() && std::none_of(links.begin(), LinkGraph::Edges::end(), leads_to_child))
    grounds.push_back(lack_of_links());
  return grounds;
}

StatusAccount make_account(const RollUp& roll_up, ItemIndex requirement) {
  const LinkGraph& graph = roll_up.rules().graph();
  const std::vector<Trail> trails = find_trails(roll_up);
  const Trail& trail = trails[requirement];
  StatusAccount account{.status = *roll_up.status(requirement),
                        .cause = cause_of(graph, trail),
                        .origin = std::move(grounds_of(roll_up, trail.at).front()),
                        .grounds = grounds_of(roll_up, requirement)};
  for (ItemIndex item = requirement; item != no_item; item = trails[item].via) {
    account.path.emplace_back(graph.id(item));
  }
  if (trail.source != no_item) account.path.push_back(account.cause.source);
  return account;
}

}  // namespace warrant::status_detail
