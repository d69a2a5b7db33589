#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/core.h>

#include <warrant/links/suspect.hpp>
#include <warrant/support/text.hpp>

#include "links/naming.hpp"

namespace warrant {

/// A merge can leave a link with several records, and then the greatest standing holds: a clearance of the present
/// text outweighs a record of another, which outweighs a record that nobody signed.
enum class LinkLedger::Standing : std::uint8_t { unwatched, unrecorded, as_first_seen, changed, cleared };

namespace {

/// Computes the fingerprint of each target once.
class TargetFingerprints {
 public:
  TargetFingerprints(const LinkGraph& graph, const SuspectPolicy& policy)
      : graph_(graph), policy_(policy), known_(graph.id_count()) {}

  ContentHash operator()(ItemIndex item) {
    if (known_[item] == ContentHash{}) known_[item] = fingerprint(graph_, item, policy_.fields);
    return known_[item];
  }

 private:
  const LinkGraph& graph_;
  const SuspectPolicy& policy_;
  std::vector<ContentHash> known_;
};

bool is_outdated(const LinkGraph& graph, LinkIndex link) { return graph.link_has_attribute(link, outdated_attribute); }

bool has_outdated_link(const LinkGraph& graph) {
  for (LinkIndex link = 0; link < graph.link_index_count(); ++link) {
    if (is_outdated(graph, link)) return true;
  }
  return false;
}

bool is_watched(const LinkGraph& graph, const SuspectPolicy& policy, const LinkEdge& edge) {
  if (!graph.exists(edge.to)) return false;
  if (policy.types.contains(edge.type)) return true;
  if (edge.type == LinkType::other || edge.type == LinkType::nest) return false;
  return graph.kind(edge.from) == ItemKind::justification || is_outdated(graph, edge.index);
}

bool names_end(std::string_view pattern, std::string_view id) {
  return pattern.empty() || matches_wildcard(pattern, id);
}

}  // namespace

void LinkLedger::add(LinkType type, std::string_view from, std::string_view to, ContentHash target, std::string_view by,
                     std::string_view reason) {
  records_.push_back({type, names_.intern(from), names_.intern(to), names_.intern(by), names_.intern(reason), target});
}

std::vector<LinkLedger::Standing> LinkLedger::standings(const LinkGraph& graph, const SuspectPolicy& policy) const {
  std::vector<Standing> standing(graph.link_index_count(), Standing::unwatched);
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    for (const LinkEdge edge : graph.outgoing(item)) {
      if (!is_watched(graph, policy, edge)) continue;
      standing[edge.index] = is_outdated(graph, edge.index) ? Standing::changed : Standing::unrecorded;
    }
  }

  std::vector<std::optional<ItemIndex>> item_named(names_.size());
  for (std::uint32_t name = 0; name < names_.size(); ++name) item_named[name] = graph.find_id(names_[name]);
  TargetFingerprints present(graph, policy);
  for (const Record& record : records_) {
    const auto from = item_named[record.from];
    const auto to = item_named[record.to];
    if (!from || !to) continue;
    Standing verdict = names_[record.by].empty() ? Standing::as_first_seen : Standing::cleared;
    if (record.target != present(*to)) verdict = Standing::changed;
    for (const LinkEdge& edge : graph.links_between(*from, *to, record.type)) {
      if (standing[edge.index] != Standing::unwatched) standing[edge.index] = std::max(standing[edge.index], verdict);
    }
  }
  return standing;
}

std::vector<bool> LinkLedger::suspect_mask(const LinkGraph& graph, const SuspectPolicy& policy) const {
  std::vector<bool> mask(graph.link_index_count());
  if (empty() && !policy.review_new_links && !has_outdated_link(graph)) return mask;
  const std::vector<Standing> standing = standings(graph, policy);
  for (std::size_t link = 0; link < mask.size(); ++link) {
    const bool is_new = standing[link] == Standing::unrecorded || standing[link] == Standing::as_first_seen;
    mask[link] = standing[link] == Standing::changed || (is_new && policy.review_new_links);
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
  const std::vector<Standing> standing = standings(graph, policy);
  TargetFingerprints present(graph, policy);
  const std::size_t before = records_.size();
  for (LinkIndex link = 0; link < standing.size(); ++link) {
    if (standing[link] != Standing::unrecorded) continue;
    const LinkEdge edge = graph.edge(link);
    add(edge.type, graph.id(edge.from), graph.id(edge.to), present(edge.to), {}, {});
  }
  return records_.size() - before;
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
    TargetFingerprints present(graph, policy);
    for (const auto& [link, never_reviewed] : chosen) {
      next.add(link.type, link.from, link.to, present(graph.at(link.to)), by, reason);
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
