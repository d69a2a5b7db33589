#include "links/flaws.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_map>

#include <fmt/core.h>

#include <warrant/links/integrity.hpp>
#include <warrant/support/text.hpp>

#include "links/naming.hpp"

namespace warrant {
namespace {

/// A longer cycle is named by its first ids.
constexpr std::size_t most_ids_in_cycle_message = 50;

std::string first_given_at(const Location& first) {
  const std::string place = to_string(first);
  return place.empty() ? "" : fmt::format("; the first is at {}", place);
}

/// Every member of a cyclic group has a link that stays in it, so following such links must come round.
std::vector<LinkEdge> one_cycle_of(const LinkGraph& graph, const Hierarchy& hierarchy, LinkTypes types,
                                   std::uint32_t group) {
  std::vector<LinkEdge> walk;
  std::unordered_map<ItemIndex, std::size_t> steps;
  ItemIndex item = std::ranges::min(hierarchy.members(group), {}, [&](ItemIndex member) { return graph.id(member); });
  while (steps.try_emplace(item, walk.size()).second) {
    walk.push_back(*std::find_if(graph.outgoing(item), LinkGraph::Edges::end(), [&](const LinkEdge& edge) {
      return types.contains(edge.type) && hierarchy.group_of(edge.to) == group;
    }));
    item = walk.back().to;
  }
  walk.erase(walk.begin(), walk.begin() + static_cast<std::ptrdiff_t>(steps[item]));
  return walk;
}

}  // namespace

void report_dangling_links(const LinkGraph& graph, LinkTypes types, Severity severity, Diagnostics& findings) {
  std::vector<std::pair<LinkIndex, ItemIndex>> loose_ends;
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    if (graph.exists(item)) continue;
    for (const LinkGraph::Edges& edges : {graph.outgoing(item), graph.incoming(item)}) {
      for (const LinkEdge edge : edges) {
        if (types.contains(edge.type)) loose_ends.emplace_back(edge.index, item);
      }
    }
  }
  if (loose_ends.empty()) return;

  std::ranges::sort(loose_ends);
  IdHints hints(graph);
  std::unordered_map<ItemIndex, std::string> known_hints;
  for (const auto& [index, item] : loose_ends) {
    const auto [hint, is_new] = known_hints.try_emplace(item);
    if (is_new) hint->second = hints.hint_for(graph.id(item));
    const Link link = graph.link(index);
    findings.push_back({"dangling-link",
                        fmt::format("the {} dangles: there is no item '{}'", link_phrase(link), graph.id(item)),
                        link.where, hint->second, severity});
  }
}

void report_cycles(const LinkGraph& graph, const Hierarchy& hierarchy, LinkTypes types, Diagnostics& findings) {
  for (std::uint32_t group = 0; group < hierarchy.group_count(); ++group) {
    if (!hierarchy.is_cyclic(group)) continue;
    const std::vector<LinkEdge> cycle = one_cycle_of(graph, hierarchy, types, group);
    const std::size_t shown = std::min(cycle.size(), most_ids_in_cycle_message);
    std::string message = "these items form a cycle: ";
    for (const LinkEdge& edge : std::span(cycle).first(shown)) message += fmt::format("{} -> ", graph.id(edge.from));
    if (shown < cycle.size()) message += fmt::format("({} more) -> ", cycle.size() - shown);
    message += graph.id(cycle.front().from);
    if (const std::size_t others = hierarchy.members(group).size() - cycle.size(); others != 0) {
      message += fmt::format("; further cycles join them to {}", counted(others, "other item"));
    }
    const Link last = graph.link(cycle.back().index);
    findings.push_back({"link-cycle", message, last.where, fmt::format("the {} closes it", link_phrase(last))});
  }
}

void report_repeated_ids(const LinkGraph& graph, Diagnostics& findings) {
  for (const Item& again : graph.duplicates()) {
    const Location first = graph.where(graph.at(again.id));
    findings.push_back(
        {"duplicate-id", fmt::format("the id '{}' is given twice{}", again.id, first_given_at(first)), again.where});
  }
}

std::vector<RepeatedLink> find_repeated_links(const LinkGraph& graph) {
  const auto identity = [&](const LinkEdge& edge) {
    return std::tuple(edge.to, edge.type, edge.type == LinkType::other ? graph.link_label(edge.index) : "");
  };
  std::vector<RepeatedLink> repeated;
  std::vector<LinkEdge> edges;
  for (ItemIndex item = 0; item < graph.id_count(); ++item) {
    edges.assign(graph.outgoing(item), LinkGraph::Edges::end());
    std::ranges::sort(edges, {}, [&](const LinkEdge& edge) { return std::pair(identity(edge), edge.index); });
    for (std::size_t first = 0, next = 1; next < edges.size(); ++next) {
      if (identity(edges[first]) == identity(edges[next])) {
        repeated.push_back({edges[first].index, edges[next].index});
      } else {
        first = next;
      }
    }
  }
  return repeated;
}

void report_repeated_links(const LinkGraph& graph, Severity severity, Diagnostics& findings) {
  for (const RepeatedLink& repeated : find_repeated_links(graph)) {
    const Link again = graph.link(repeated.again);
    const std::string first = first_given_at(graph.link(repeated.first).where);
    findings.push_back({.code = "duplicate-link",
                        .message = fmt::format("the {} is given twice{}", link_phrase(again), first),
                        .where = again.where,
                        .severity = severity});
  }
}

Diagnostics find_flaws(const LinkGraph& graph) { return find_flaws(graph, Hierarchy(graph)); }

Diagnostics find_flaws(const LinkGraph& graph, const Hierarchy& hierarchy) {
  Diagnostics findings;
  report_repeated_ids(graph, findings);
  report_dangling_links(graph, dependency_links, Severity::error, findings);
  report_cycles(graph, hierarchy, child_links, findings);
  report_dangling_links(graph, {LinkType::other}, Severity::warning, findings);
  report_repeated_links(graph, Severity::warning, findings);
  return findings;
}

}  // namespace warrant
