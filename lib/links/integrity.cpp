#include <algorithm>

#include <fmt/core.h>

#include <warrant/links/integrity.hpp>
#include <warrant/support/text.hpp>

#include "links/flaws.hpp"
#include "links/naming.hpp"

namespace warrant {
namespace {

class IntegrityChecker {
 public:
  IntegrityChecker(const LinkGraph& graph, const IntegrityCheck& check)
      : graph_(graph), check_(check), result_{.name = check.name, .rule = check.rule} {}

  IntegrityResult run() && {
    switch (check_.rule) {
      case IntegrityRule::dangling: check_dangling(); break;
      case IntegrityRule::cycles: check_cycles(); break;
      case IntegrityRule::duplicates: check_duplicates(); break;
      case IntegrityRule::orphans: check_orphans(); break;
      case IntegrityRule::parents: check_parents(); break;
      case IntegrityRule::ends: check_ends(); break;
      case IntegrityRule::count: check_count(); break;
      case IntegrityRule::complete: check_complete(); break;
    }
    if (result_.checked == 0 && result_.passed() && check_.rule != IntegrityRule::count) {
      find("empty-selection", "this check selects nothing", check_.where);
    }
    return std::move(result_);
  }

 private:
  void find(std::string code, std::string message, Location where) {
    result_.findings.push_back({std::move(code), std::move(message), std::move(where)});
  }

  [[nodiscard]] LinkTypes types_or(LinkTypes usual) const { return check_.types.empty() ? usual : check_.types; }

  /// A selector that matches nothing is most likely misspelt, so it fails the check.
  std::vector<bool> choose(const ItemSelector& selector) {
    std::vector<bool> mask = selection_mask(graph_, selector);
    if (std::ranges::find(mask, true) == mask.end()) {
      find("empty-selection", fmt::format("no item matches {}", to_string(selector)), check_.where);
    }
    return mask;
  }

  /// An end for which no selector is given may dangle.
  std::vector<LinkEdge> chosen_links() {
    const std::vector<bool> from = choose(check_.from);
    const std::vector<bool> to = choose(check_.to);
    std::vector<LinkEdge> edges = graph_.links(types_or(stated_links));
    std::erase_if(edges, [&](const LinkEdge& edge) {
      return (!check_.from.empty() && !from[edge.from]) || (!check_.to.empty() && !to[edge.to]);
    });
    return edges;
  }

  /// Reports each of `items` that fails `is_fine`.
  template <class Test>
  void require_of_each(std::span<const ItemIndex> items, const char* code, std::string_view lack, Test is_fine) {
    result_.checked = items.size();
    for (const ItemIndex item : items) {
      if (is_fine(item)) continue;
      find(code, fmt::format("{} '{}' has {}", name_of(graph_.kind(item)), graph_.id(item), lack), graph_.where(item));
    }
  }

  [[nodiscard]] bool is_linked(ItemIndex item, LinkTypes types, const std::vector<bool>& partners) const {
    const auto leads_to_partner = [&](const LinkEdge& edge) {
      const ItemIndex partner = edge.from == item ? edge.to : edge.from;
      return types.contains(edge.type) && partner != item && partners[partner];
    };
    return std::any_of(graph_.outgoing(item), {}, leads_to_partner) ||
           std::any_of(graph_.incoming(item), {}, leads_to_partner);
  }

  [[nodiscard]] std::string with_other(std::string_view lack) const {
    return check_.other.empty() ? std::string(lack) : fmt::format("{} ({})", lack, to_string(check_.other));
  }

  /// The chosen items, without headings and informational items unless the selector names kinds.
  [[nodiscard]] std::vector<ItemIndex> items_of_substance() const {
    std::vector<ItemIndex> items = select_items(graph_, check_.items);
    if (!check_.items.kinds.empty()) return items;
    std::erase_if(items, [&](ItemIndex item) {
      return graph_.kind(item) == ItemKind::heading || graph_.kind(item) == ItemKind::informational;
    });
    return items;
  }

  void check_dangling() {
    LinkTypes all = stated_links;
    all.add(LinkType::nest);
    result_.checked = graph_.links(types_or(all)).size();
    report_dangling_links(graph_, types_or(all), Severity::error, result_.findings);
  }

  void check_cycles() {
    const LinkTypes types = types_or(child_links);
    result_.checked = graph_.links(types).size();
    report_cycles(graph_, Hierarchy(graph_, types), types, result_.findings);
  }

  void check_duplicates() {
    result_.checked = graph_.items().size() + graph_.duplicates().size() + graph_.links().size();
    report_repeated_ids(graph_, result_.findings);
    report_repeated_links(graph_, Severity::error, result_.findings);
  }

  void check_orphans() {
    const std::vector<bool> anything = selection_mask(graph_, {});
    require_of_each(items_of_substance(), "orphan", "no link",
                    [&](ItemIndex item) { return is_linked(item, types_or(stated_links), anything); });
  }

  void check_complete() {
    const std::vector<bool> partners = choose(check_.other);
    const LinkTypes types = types_or({LinkType::allocate});
    require_of_each(items_of_substance(), "missing-link",
                    with_other(check_.types.empty() ? "no allocation" : "no link of the expected type"),
                    [&](ItemIndex item) { return is_linked(item, types, partners); });
  }

  /// A parent is a need or a requirement; headings in between are looked through.
  void check_parents() {
    const LinkTypes types = types_or(child_links);
    const std::vector<bool> acceptable = choose(check_.other);
    std::vector<ItemIndex> pending = graph_.items();
    std::erase_if(pending, [&](ItemIndex item) { return !acceptable[item] || !has_status(graph_.kind(item)); });
    std::vector<bool> has_parent(graph_.id_count());
    while (!pending.empty()) {
      const ItemIndex parent = pending.back();
      pending.pop_back();
      for (const LinkEdge edge : graph_.incoming(parent)) {
        if (!types.contains(edge.type) || edge.from == parent || has_parent[edge.from]) continue;
        has_parent[edge.from] = true;
        if (!has_status(graph_.kind(edge.from))) pending.push_back(edge.from);
      }
    }

    ItemSelector children = check_.items;
    if (children.kinds.empty()) children.kinds = {ItemKind::requirement};
    require_of_each(select_items(graph_, children), "no-parent", with_other("no parent"),
                    [&](ItemIndex item) -> bool { return has_parent[item]; });
  }

  void check_ends() {
    if (check_.expect_from.empty() && check_.expect_to.empty()) {
      find("incomplete-check", R"(this check needs "expect_from" or "expect_to")", check_.where);
      return;
    }
    const std::vector<LinkEdge> edges = chosen_links();
    result_.checked = edges.size();
    const auto check_end = [&](ItemIndex LinkEdge::* end, std::string_view verb, const ItemSelector& expected) {
      if (expected.empty()) return;
      const std::vector<bool> mask = selection_mask(graph_, expected);
      for (const LinkEdge& edge : edges) {
        if (mask[edge.*end]) continue;
        const Link link = graph_.link(edge.index);
        find("unexpected-end", fmt::format("the {} {} outside {}", link_phrase(link), verb, to_string(expected)),
             link.where);
      }
    };
    check_end(&LinkEdge::from, "starts", check_.expect_from);
    check_end(&LinkEdge::to, "ends", check_.expect_to);
  }

  /// Neither a repeated link nor a dangling one can make up for one that was lost.
  void check_count() {
    if (!check_.count) {
      find("incomplete-check", R"(this check needs a "count")", check_.where);
      return;
    }
    std::vector<bool> is_repeat(graph_.link_index_count());
    for (const RepeatedLink& repeated : find_repeated_links(graph_)) is_repeat[repeated.again] = true;
    for (const LinkEdge& edge : chosen_links()) {
      if (!is_repeat[edge.index] && graph_.exists(edge.from) && graph_.exists(edge.to)) ++result_.checked;
    }
    if (result_.checked == *check_.count) return;
    find("link-count",
         fmt::format("expected {} from {} to {}, but found {}", counted(*check_.count, "link"), to_string(check_.from),
                     to_string(check_.to), result_.checked),
         check_.where);
  }

  const LinkGraph& graph_;
  const IntegrityCheck& check_;
  IntegrityResult result_;
};

void allow_keys_of(IntegrityRule rule, const Json& json) {
  switch (rule) {
    case IntegrityRule::duplicates: json.allow_only({"name", "tags", "rule"}); break;
    case IntegrityRule::dangling:
    case IntegrityRule::cycles: json.allow_only({"name", "tags", "rule", "type"}); break;
    case IntegrityRule::orphans: json.allow_only({"name", "tags", "rule", "type", "items"}); break;
    case IntegrityRule::parents:
    case IntegrityRule::complete: json.allow_only({"name", "tags", "rule", "type", "items", "other"}); break;
    case IntegrityRule::count: json.allow_only({"name", "tags", "rule", "type", "from", "to", "count"}); break;
    case IntegrityRule::ends:
      json.allow_only({"name", "tags", "rule", "type", "from", "to", "expect_from", "expect_to"});
      break;
  }
}

std::string_view outcome_name(const IntegrityResult& result) { return result.passed() ? "passed" : "failed"; }

}  // namespace

IntegrityCheck read_integrity_check(const Json& json) {
  const auto rule = static_cast<IntegrityRule>(json.at("rule").one_of(integrity_rule_names));
  allow_keys_of(rule, json);
  const auto selector = [&](std::string_view key) {
    const Json* given = json.find(key);
    return given != nullptr ? read_item_selector(*given) : ItemSelector{};
  };
  const Json* name = json.find("name");
  const Json* types = json.find("type");
  IntegrityCheck check{.name = name != nullptr ? name->string() : std::string(name_of(rule)),
                       .rule = rule,
                       .types = types != nullptr ? read_link_types(*types) : LinkTypes{},
                       .items = selector("items"),
                       .other = selector("other"),
                       .from = selector("from"),
                       .to = selector("to"),
                       .expect_from = selector("expect_from"),
                       .expect_to = selector("expect_to"),
                       .where = json.where()};
  if (rule == IntegrityRule::count) check.count = json.at("count").whole_number();
  return check;
}

IntegrityResult run_check(const LinkGraph& graph, const IntegrityCheck& check) {
  return IntegrityChecker(graph, check).run();
}

Result<IntegrityReport> check_integrity(const LinkGraph& graph, std::span<const IntegrityCheck> checks) {
  return attempt<IntegrityReport>([&] {
    if (checks.empty()) fail("empty-selection", "there is no integrity check to run");
    IntegrityReport report;
    report.checks.reserve(checks.size());
    for (const IntegrityCheck& check : checks) report.checks.push_back(run_check(graph, check));
    return report;
  });
}

void write_fields(JsonWriter& json, const IntegrityResult& result) {
  json.field("name", result.name).field("rule", name_of(result.rule));
  json.field("outcome", outcome_name(result)).field("checked", result.checked);
  write_diagnostics(json, result.findings);
}

void write_fields(JsonWriter& json, const IntegrityReport& report) {
  json.key("checks").objects(report.checks, [&](const IntegrityResult& result) { write_fields(json, result); });
}

Judgement judge(const IntegrityReport& report) {
  const bool passed = !report.checks.empty() && std::ranges::all_of(report.checks, &IntegrityResult::passed);
  return passed ? Judgement::satisfied : Judgement::unsatisfied;
}

std::string describe(const IntegrityReport& report) {
  std::vector<std::vector<std::string>> rows = {{"check", "outcome", "checked", "findings"}};
  std::string findings;
  for (const IntegrityResult& result : report.checks) {
    rows.push_back({result.name, std::string(outcome_name(result)), std::to_string(result.checked),
                    std::to_string(result.findings.size())});
    findings += to_string(result.findings);
  }
  return findings + align_columns(rows);
}

}  // namespace warrant
