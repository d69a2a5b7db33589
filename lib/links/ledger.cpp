#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include <warrant/links/suspect.hpp>
#include <warrant/support/text.hpp>

#include "links/fingerprint.hpp"
#include "links/naming.hpp"

namespace warrant {

/// A merge can leave a link with several records, and then the greatest standing holds: a clearance of the present
/// text outweighs a record of another, which outweighs a record that nobody signed.
enum class LinkLedger::Standing : std::uint8_t { unwatched, unrecorded, as_first_seen, changed, cleared };

namespace {

bool passes_status_up(const LinkGraph& graph, const LinkEdge& nesting) {
  const ItemKind child = graph.kind(nesting.from);
  return has_status(graph.kind(nesting.to)) && (has_status(child) || child == ItemKind::heading);
}

bool is_watched(const LinkGraph& graph, const SuspectPolicy& policy, const LinkEdge& edge, bool outdated) {
  if (!graph.exists(edge.to)) return false;
  if (policy.types.contains(edge.type)) return edge.type != LinkType::nest || passes_status_up(graph, edge);
  if (edge.type == LinkType::other || edge.type == LinkType::nest) return false;
  return graph.kind(edge.from) == ItemKind::justification || outdated;
}

bool names_end(std::string_view pattern, std::string_view id) {
  return pattern.empty() || matches_wildcard(pattern, id);
}

}  // namespace

void LinkLedger::add(LinkType type, std::string_view from, std::string_view to, ContentHash target, std::string_view by,
                     std::string_view reason) {
  if (names_.size() == 0) names_.intern("");
  const auto number = [&](std::string_view name) { return name.empty() ? 0 : names_.intern(name); };
  const bool same_source = !records_.empty() && names_[records_.back().from] == from;
  records_.push_back(
      {type, same_source ? records_.back().from : number(from), number(to), number(by), number(reason), target});
}

template <class Visit>
void LinkLedger::match_records(const LinkGraph& graph, Visit visit) const {
  std::vector<std::optional<ItemIndex>> item_named(names_.size());
  for (std::uint32_t name = 0; name < names_.size(); ++name) item_named[name] = graph.find_id(names_[name]);
  for (const Record& record : records_) {
    const auto from = item_named[record.from];
    const auto to = item_named[record.to];
    if (!from || !to) continue;
    for (const LinkEdge edge : graph.shorter_side(*from, *to)) {
      if (edge.from == *from && edge.to == *to && edge.type == record.type) visit(record, edge);
    }
  }
}

std::vector<LinkLedger::Standing> LinkLedger::standings_without_records(const LinkGraph& graph,
                                                                        const SuspectPolicy& policy) {
  const std::vector<bool> outdated = graph.links_with_attribute(outdated_attribute);
  std::vector<Standing> standing(graph.link_index_count(), Standing::unwatched);
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    for (const LinkEdge edge : graph.outgoing(item)) {
      if (!is_watched(graph, policy, edge, outdated[edge.index])) continue;
      standing[edge.index] = outdated[edge.index] ? Standing::changed : Standing::unrecorded;
    }
  }
  return standing;
}

std::vector<LinkLedger::Standing> LinkLedger::standings(const LinkGraph& graph, const SuspectPolicy& policy) const {
  std::vector<Standing> standing = standings_without_records(graph, policy);
  if (empty()) return standing;
  const std::vector<ContentHash> present = target_fingerprints(graph, policy.fields);
  match_records(graph, [&](const Record& record, const LinkEdge& edge) {
    Standing verdict = record.by == 0 ? Standing::as_first_seen : Standing::cleared;
    if (record.target != present[edge.to]) verdict = Standing::changed;
    if (standing[edge.index] != Standing::unwatched) standing[edge.index] = std::max(standing[edge.index], verdict);
  });
  return standing;
}

std::vector<bool> LinkLedger::suspect_mask(const LinkGraph& graph, const SuspectPolicy& policy) const {
  const std::vector<Standing> standing = standings(graph, policy);
  std::vector<bool> mask(standing.size());
  for (std::size_t link = 0; link < mask.size(); ++link) {
    const bool is_new = standing[link] == Standing::unrecorded || standing[link] == Standing::as_first_seen;
    if (standing[link] == Standing::changed || (is_new && policy.review_new_links)) mask[link] = true;
  }
  return mask;
}

std::vector<SuspectLink> LinkLedger::suspects(const LinkGraph& graph, const SuspectPolicy& policy) const {
  const std::vector<bool> mask = suspect_mask(graph, policy);
  const std::vector<Standing> standing = policy.review_new_links ? standings(graph, policy) : std::vector<Standing>{};
  std::vector<SuspectLink> links;
  for (LinkIndex link = 0; link < mask.size(); ++link) {
    if (mask[link]) links.push_back({graph.link(link), policy.review_new_links && standing[link] != Standing::changed});
  }
  return links;
}

std::size_t LinkLedger::record_new_links(const LinkGraph& graph, const SuspectPolicy& policy) {
  std::vector<Standing> standing = standings_without_records(graph, policy);
  match_records(graph, [&](const Record&, const LinkEdge& edge) { standing[edge.index] = Standing::as_first_seen; });
  const auto count = static_cast<std::size_t>(std::ranges::count(standing, Standing::unrecorded));
  if (count == 0) return 0;

  const std::vector<ContentHash> present = target_fingerprints(graph, policy.fields);
  records_.reserve(records_.size() + count);
  for (LinkIndex link = 0; link < standing.size(); ++link) {
    if (standing[link] != Standing::unrecorded) continue;
    const LinkEdge edge = graph.edge(link);
    add(edge.type, graph.id(edge.from), graph.id(edge.to), present[edge.to], {}, {});
  }
  return count;
}

std::size_t LinkLedger::adopt(LinkLedger other) {
  if (empty()) {
    *this = std::move(other);
    return records_.size();
  }
  using Key = std::tuple<std::uint32_t, std::uint32_t, LinkType>;
  std::vector<Key> recorded;
  recorded.reserve(records_.size());
  for (const Record& record : records_) recorded.emplace_back(record.from, record.to, record.type);
  std::ranges::sort(recorded);

  std::vector<std::uint32_t> own(other.names_.size());
  for (std::uint32_t name = 0; name < own.size(); ++name) own[name] = names_.intern(other.names_[name]);
  for (const auto& [type, from, to, by, reason, target] : other.records_) {
    if (std::ranges::binary_search(recorded, Key{own[from], own[to], type})) continue;
    records_.push_back({type, own[from], own[to], own[by], own[reason], target});
  }
  return records_.size() - recorded.size();
}

Result<ClearReport> LinkLedger::clear(const LinkGraph& graph, const Clearance& clearance, const SuspectPolicy& policy) {
  return attempt<ClearReport>([&] {
    const std::string_view by = trim(clearance.by);
    const std::string_view reason = trim(clearance.reason);
    if (by.empty() || reason.empty()) fail("incomplete-clearance", "clearing a link takes a name and a reason");
    if (clearance.from.empty() && clearance.to.empty()) {
      fail("incomplete-clearance", "name an end of the links to clear", {}, "'*' stands for any id");
    }
    validate(policy, graph).value();

    ClearReport report;
    LinkLedger next = *this;
    std::set<std::tuple<LinkType, std::string_view, std::string_view>> replaced;
    std::vector<SuspectLink> chosen = suspects(graph, policy);
    std::erase_if(chosen, [&](const SuspectLink& suspect) {
      return !names_end(clearance.from, suspect.link.from) || !names_end(clearance.to, suspect.link.to);
    });
    if (chosen.empty()) {
      fail("not-suspect",
           fmt::format("no suspect link runs from '{}' to '{}'", clearance.from.empty() ? "*" : clearance.from,
                       clearance.to.empty() ? "*" : clearance.to));
    }
    for (const auto& [link, never_reviewed] : chosen) replaced.emplace(link.type, link.from, link.to);
    std::erase_if(next.records_, [&](const Record& record) {
      return replaced.contains({record.type, names_[record.from], names_[record.to]});
    });
    const std::vector<ContentHash> present = target_fingerprints(graph, policy.fields);
    for (const auto& [link, never_reviewed] : chosen) {
      next.add(link.type, link.from, link.to, present[graph.at(link.to)], by, reason);
      report.cleared.push_back(link);
    }
    *this = std::move(next);
    return report;
  });
}

void write_fields(JsonWriter& json, const SuspectReport& report) {
  json.key("suspect_links").objects(report.links, [&](const SuspectLink& suspect) {
    write_link_fields(json, suspect.link);
    json.field("never_reviewed", suspect.never_reviewed);
  });
}

void write_fields(JsonWriter& json, const ClearReport& report) {
  json.key("cleared").objects(report.cleared, [&](const Link& link) { write_link_fields(json, link); });
}

Judgement judge(const SuspectReport& report) {
  return report.links.empty() ? Judgement::satisfied : Judgement::unsatisfied;
}

std::string describe(const SuspectReport& report) {
  if (report.links.empty()) return "No link is suspect.\n";
  std::vector<std::vector<std::string>> rows = {{"suspect link", "from", "to", "why"}};
  for (const auto& [link, never_reviewed] : report.links) {
    rows.push_back({std::string(name_of(link.type)), link.from, link.to,
                    never_reviewed ? "never reviewed" : link.to + " has changed"});
  }
  return align_columns(rows);
}

std::string describe(const ClearReport& report) {
  std::string text;
  for (const Link& link : report.cleared) text += fmt::format("cleared the {}\n", link_phrase(link));
  return text;
}

}  // namespace warrant
