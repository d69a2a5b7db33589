#include "status/roll_up.hpp"

#include <algorithm>

namespace warrant::status_detail {
namespace {

/// The trail of an item whose cause is a finding of its own or lies below its group. `at` is no_item if it is neither.
Trail direct_trail(const RollUp& roll_up, ItemIndex item, std::span<const Trail> trails,
                   std::vector<Finding>& findings) {
  const Rules& rules = roll_up.rules();
  const std::optional<Status> status = roll_up.status(item);
  rules.find_all(item, roll_up.layer(), findings);
  const auto own = std::ranges::find(findings, *status, &Finding::status);
  if (own != findings.end()) return {no_item, item, own->source, own->reason};

  for (const LinkEdge edge : rules.graph().incoming(item)) {
    if (!child_links.contains(edge.type) || roll_up.status(edge.from) != status) continue;
    Trail trail = trails[edge.from];
    if (trail.at == no_item) continue;
    trail.via = edge.from;
    return trail;
  }
  return {};
}

/// Leads the members of a cyclic group that have no trail to those that have one.
void spread_trails(const Rules& rules, std::uint32_t group, std::span<Trail> trails) {
  std::vector<ItemIndex> reached;
  for (const ItemIndex member : rules.hierarchy().members(group)) {
    if (trails[member].at != no_item) reached.push_back(member);
  }
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const LinkEdge edge : rules.graph().outgoing(reached[next])) {
      const bool stays = child_links.contains(edge.type) && rules.hierarchy().group_of(edge.to) == group;
      if (!stays || trails[edge.to].at != no_item) continue;
      trails[edge.to] = trails[edge.from];
      trails[edge.to].via = edge.from;
      reached.push_back(edge.to);
    }
  }
}

}  // namespace

std::optional<Status> RollUp::first_that_applies(std::uint32_t group) const {
  const Tally& tally = tallies_[group];
  const auto* first = std::ranges::find_if(tally, [](std::uint32_t number) { return number != 0; });
  if (first != tally.end()) return static_cast<Status>(first - tally.begin());
  // Only a group of one can have an empty tally, since a cycle is a finding.
  if (rules_->counts(rules_->hierarchy().members(group).front(), layer_.variant)) return Status::uncovered;
  return std::nullopt;
}

template <class OnParent>
void RollUp::settle(std::uint32_t group, OnParent on_parent) {
  const std::optional<Status> before = statuses_[group];
  const std::optional<Status> after = first_that_applies(group);
  if (before == after) return;
  statuses_[group] = after;
  const Hierarchy& hierarchy = rules_->hierarchy();
  for (const ItemIndex member : hierarchy.members(group)) {
    for (const LinkEdge edge : rules_->graph().outgoing(member)) {
      const std::uint32_t parent = hierarchy.group_of(edge.to);
      if (!child_links.contains(edge.type) || parent == group) continue;
      if (before) --count(parent, *before);
      if (after) ++count(parent, *after);
      on_parent(parent);
    }
  }
}

RollUp::RollUp(const Rules& rules, Layer layer)
    : rules_(&rules), layer_(layer), tallies_(rules.hierarchy().group_count()), statuses_(tallies_.size()) {
  std::vector<Finding> findings;
  for (std::uint32_t group = 0; group < tallies_.size(); ++group) {
    for (const ItemIndex member : rules.hierarchy().members(group)) {
      rules.find_all(member, layer, findings);
      for (const Finding& finding : findings) ++count(group, finding.status);
    }
    settle(group, [](std::uint32_t) {});
  }
  if (layer.aspect == Aspect::implementation) tallies_ = std::vector<Tally>();  // No result changes these.
}

void RollUp::replace(ItemIndex item, std::span<const Finding> before, std::span<const Finding> after) {
  const std::uint32_t start = rules_->hierarchy().group_of(item);
  for (const Finding& finding : before) --count(start, finding.status);
  for (const Finding& finding : after) ++count(start, finding.status);

  // Statuses move one way in an update, so each group changes at most six times, in whatever order it is visited.
  std::vector<std::uint32_t> pending = {start};
  while (!pending.empty()) {
    const std::uint32_t group = pending.back();
    pending.pop_back();
    settle(group, [&](std::uint32_t parent) { pending.push_back(parent); });
  }
}

std::vector<Trail> find_trails(const RollUp& roll_up) {
  const Rules& rules = roll_up.rules();
  const Hierarchy& hierarchy = rules.hierarchy();
  std::vector<Trail> trails(rules.graph().id_count());
  std::vector<Finding> findings;
  for (std::uint32_t group = 0; group < hierarchy.group_count(); ++group) {
    const std::span<const ItemIndex> members = hierarchy.members(group);
    if (!roll_up.status(members.front())) continue;
    for (const ItemIndex member : members) trails[member] = direct_trail(roll_up, member, trails, findings);
    if (hierarchy.is_cyclic(group)) {
      spread_trails(rules, group, trails);
    } else if (Trail& trail = trails[members.front()]; trail.at == no_item) {
      trail = {.at = members.front(), .reason = StatusReason::no_link};
    }
  }
  return trails;
}

StatusCause cause_of(const LinkGraph& graph, const Trail& trail) {
  return {trail.reason, std::string(graph.id(trail.at)),
          trail.source == no_item ? std::string() : std::string(graph.id(trail.source))};
}

Evaluation::Evaluation(const Facts& facts) : revision(facts.graph->revision()), rules(facts) {
  verification.reserve(facts.variants.size());
  implementation.reserve(facts.variants.size());
  for (std::size_t variant = 0; variant < facts.variants.size(); ++variant) {
    implementation.emplace_back(rules, Layer{Aspect::implementation, variant});
    verification.emplace_back(rules, Layer{Aspect::verification, variant});
  }
}

}  // namespace warrant::status_detail
