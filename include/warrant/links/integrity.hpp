#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/links/hierarchy.hpp>
#include <warrant/links/selector.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/judgement.hpp>

namespace warrant {

/// The flaws that no graph should have. Errors: dangling links, cycles and repeated ids. Warnings: repeated links,
/// and dangling links of the type `other`.
[[nodiscard]] Diagnostics find_flaws(const LinkGraph& graph);

/// The same, for a caller that has Hierarchy(graph) already.
[[nodiscard]] Diagnostics find_flaws(const LinkGraph& graph, const Hierarchy& hierarchy);

/// Each rule reads the fields of IntegrityCheck that are named here.
enum class IntegrityRule : std::uint8_t {
  dangling,    ///< Both ends of each link of `types` exist.
  cycles,      ///< Links of `types` (by default Derive, Refine and nesting) form no cycle.
  duplicates,  ///< No id and no link is given twice.
  orphans,     ///< Each of `items` (by default all but headings and informational items) has a link of `types`.
  parents,     ///< Each need or requirement in `items` (by default each requirement) has a parent, in `other`.
  ends,        ///< Each link of `types` between `from` and `to` starts in `expect_from` and ends in `expect_to`.
  count,       ///< There are `count` distinct links of `types` between `from` and `to`.
  complete,    ///< Each of `items` has a link of `types` (by default Allocate), in either direction, with `other`.
};

inline constexpr std::array<std::string_view, 8> integrity_rule_names = {
    "dangling", "cycles", "duplicates", "orphans", "parents", "ends", "count", "complete"};

[[nodiscard]] constexpr std::string_view name_of(IntegrityRule rule) {
  return integrity_rule_names[static_cast<std::size_t>(rule)];
}

struct IntegrityCheck {
  std::string name;
  IntegrityRule rule = IntegrityRule::dangling;
  LinkTypes types;  ///< Empty for the rule's default.
  ItemSelector items;
  ItemSelector other;
  ItemSelector from;
  ItemSelector to;
  ItemSelector expect_from;
  ItemSelector expect_to;
  std::optional<std::size_t> count;
  Location where;
};

/// Reads `{"name", "rule", "type", "items", "other", "from", "to", "expect_from", "expect_to", "count"}`. A key that
/// the rule does not read is an error, except "tags", which is left to the caller. Throws Failure.
[[nodiscard]] IntegrityCheck read_integrity_check(const Json& json);

struct IntegrityResult {
  std::string name;
  IntegrityRule rule = IntegrityRule::dangling;
  std::size_t checked = 0;  ///< How many items or links the rule looked at.
  Diagnostics findings;     ///< A check that selects nothing has the finding "empty-selection".

  [[nodiscard]] bool passed() const noexcept { return findings.empty(); }
};

[[nodiscard]] IntegrityResult run_check(const LinkGraph& graph, const IntegrityCheck& check);

struct IntegrityReport {
  std::vector<IntegrityResult> checks;
};

/// An empty list of checks is an error.
[[nodiscard]] Result<IntegrityReport> check_integrity(const LinkGraph& graph, std::span<const IntegrityCheck> checks);

/// `name`, `rule`, `outcome`, `checked`, and the findings as `diagnostics`.
void write_fields(JsonWriter& json, const IntegrityResult& result);
void write_fields(JsonWriter& json, const IntegrityReport& report);
[[nodiscard]] Judgement judge(const IntegrityReport& report);
[[nodiscard]] std::string describe(const IntegrityReport& report);

}  // namespace warrant
