#pragma once
#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include <warrant/links/item.hpp>
#include <warrant/status/evidence.hpp>
#include <warrant/status/status.hpp>

namespace warrant::test {

/// The rules of docs/status.md, applied as they are written, to plain lists. It shares no logic with the engine.
struct Definition {
  using LinkKey = std::tuple<LinkType, std::string, std::string>;

  /// Evidence, with the text of the requirement and the version of the one input as they were.
  struct Recorded {
    EvidenceOutcome outcome;
    std::string text;
    int input;
  };

  std::map<std::string, Item> items;
  std::set<std::string> repeated;
  std::set<LinkKey> links;
  std::map<std::tuple<std::string, std::string, std::string>, Recorded> evidence;  // Requirement, source, variant.
  std::map<LinkKey, std::string> first_seen;                                       // The target's text.
  int input = 0;

  bool belongs(const std::string& id, const std::string& variant) const {
    return !items.contains(id) || items.at(id).variant.empty() || items.at(id).variant == variant;
  }

  bool is(const std::string& id, ItemKind kind) const { return items.contains(id) && items.at(id).kind == kind; }

  bool counts(const std::string& id, const std::string& variant) const {
    return (is(id, ItemKind::need) || is(id, ItemKind::requirement)) && belongs(id, variant);
  }

  std::set<LinkKey> links_and_nesting() const {
    std::set<LinkKey> all = links;
    for (const auto& [child, item] : items) {
      if (!item.parent.empty()) all.emplace(LinkType::nest, child, item.parent);
    }
    return all;
  }

  bool is_watched(const LinkKey& link) const {
    const auto& [type, from, to] = link;
    if (!items.contains(to) || type == LinkType::other) return false;
    if (type == LinkType::nest) {
      const auto is_required = [&](const std::string& id) {
        return is(id, ItemKind::need) || is(id, ItemKind::requirement);
      };
      return is_required(to) && (is_required(from) || is(from, ItemKind::heading));
    }
    return type != LinkType::verify || is(from, ItemKind::justification);
  }

  bool is_suspect(const LinkKey& link) const {
    return is_watched(link) && first_seen.contains(link) && first_seen.at(link) != items.at(std::get<2>(link)).text;
  }

  std::set<std::string> children(const std::string& id) const {
    std::set<std::string> found;
    for (const auto& [type, from, to] : links) {
      if (to == id && (type == LinkType::derive || type == LinkType::refine)) found.insert(from);
    }
    for (const auto& [child, item] : items) {
      if (item.parent == id) found.insert(child);
    }
    return found;
  }

  std::set<std::string> descendants(const std::string& id) const {
    std::set<std::string> found;
    for (std::vector<std::string> pending = {id}; !pending.empty();) {
      const std::set<std::string> next = children(pending.back());
      pending.pop_back();
      for (const std::string& child : next) {
        if (found.insert(child).second) pending.push_back(child);
      }
    }
    return found;
  }

  Status weigh(const Recorded& result, const std::string& id) const {
    if (result.outcome == EvidenceOutcome::failed || result.outcome == EvidenceOutcome::error) return Status::failed;
    if (result.text != items.at(id).text || result.input != input) return Status::stale;
    if (result.outcome == EvidenceOutcome::skipped) return Status::unexecuted;
    return result.outcome == EvidenceOutcome::passed ? Status::passed : Status::untested;
  }

  void add_support(const LinkKey& link, const std::string& variant, std::set<Status>& found) const {
    const auto& [type, from, to] = link;
    const bool waiver = is(from, ItemKind::justification);
    if (repeated.contains(from)) found.insert(Status::uncovered);
    if (waiver && !items.at(from).text.empty() && !items.at(from).attributes.empty()) found.insert(Status::justified);
    if (type == LinkType::implement) {
      if (!waiver) found.insert(items.contains(from) ? Status::passed : Status::uncovered);
      return;
    }
    bool has_run = false;
    for (const std::string& served : {variant, std::string("*")}) {
      const auto result = evidence.find({to, from, served});
      if (result == evidence.end()) continue;
      found.insert(weigh(result->second, to));
      has_run = true;
    }
    if (!items.contains(from) || (!has_run && !waiver)) found.insert(Status::unexecuted);
  }

  /// What applies to an item, leaving its children's statuses aside.
  std::set<Status> own(const std::string& id, const std::string& variant, Aspect aspect) const {
    std::set<Status> found;
    if (!items.contains(id) || repeated.contains(id) || descendants(id).contains(id)) found.insert(Status::uncovered);
    for (const auto& [child, item] : items) {
      if (item.parent == id && belongs(child, variant) && is_suspect({LinkType::nest, child, id})) {
        found.insert(Status::stale);
      }
    }
    for (const LinkKey& link : links) {
      const auto& [type, from, to] = link;
      if (to != id || !belongs(from, variant)) continue;
      const bool supports =
          counts(id, variant) && type == (aspect == Aspect::verification ? LinkType::verify : LinkType::implement);
      if (supports) add_support(link, variant, found);
      if ((supports || type == LinkType::derive || type == LinkType::refine) && is_suspect(link)) {
        found.insert(Status::stale);
      }
    }
    return found;
  }

  /// The status of every item that counts: the first that applies to it or to anything below it.
  std::map<std::string, Status> statuses(const std::string& variant, Aspect aspect) const {
    std::map<std::string, std::set<Status>> applying;
    const auto own_of = [&](const std::string& id) -> const std::set<Status>& {
      if (!applying.contains(id)) applying[id] = own(id, variant, aspect);
      return applying[id];
    };
    const auto is_bare = [&](const std::string& id) {
      return counts(id, variant) && own_of(id).empty() &&
             std::ranges::none_of(descendants(id), [&](const std::string& below) {
               return counts(below, variant) || !own_of(below).empty();
             });
    };
    std::map<std::string, Status> answers;
    for (const auto& [id, item] : items) {
      if (!counts(id, variant)) continue;
      std::set<std::string> family = descendants(id);
      family.insert(id);
      std::set<Status> all;
      for (const std::string& member : family) {
        all.insert(own_of(member).begin(), own_of(member).end());
        if (is_bare(member)) all.insert(Status::uncovered);
      }
      answers[id] = *all.begin();
    }
    return answers;
  }
};

}  // namespace warrant::test
