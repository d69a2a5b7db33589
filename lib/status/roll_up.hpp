#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <warrant/links/selector.hpp>

#include "status/rules.hpp"

namespace warrant::status_detail {

/// The statuses of one layer. Each group of the hierarchy tallies its findings and its children by status, so a change
/// moves a few counts and never revisits the siblings.
class RollUp {
 public:
  RollUp(const Rules& rules, Layer layer);

  /// Absent for an item that does not count and has nothing below it.
  [[nodiscard]] std::optional<Status> status(ItemIndex item) const {
    return statuses_[rules_->hierarchy().group_of(item)];
  }

  /// Some findings of `item` have given way to others. Verification only.
  void replace(ItemIndex item, std::span<const Finding> before, std::span<const Finding> after);

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] Layer layer() const { return layer_; }

 private:
  using Tally = std::array<std::uint32_t, status_names.size()>;

  std::uint32_t& count(std::uint32_t group, Status status) { return tallies_[group][static_cast<std::size_t>(status)]; }
  [[nodiscard]] std::optional<Status> first_that_applies(std::uint32_t group) const;

  /// Brings a group's status and its parents' tallies up to date, and tells `on_parent` of each tally that changed.
  template <class OnParent>
  void settle(std::uint32_t group, OnParent on_parent);

  const Rules* rules_;
  Layer layer_;
  std::vector<Tally> tallies_;
  std::vector<std::optional<Status>> statuses_;
};

/// The first step and the end of the path from an item to the cause of its status.
struct Trail {
  ItemIndex via = no_item;
  ItemIndex at = no_item;
  ItemIndex source = no_item;
  StatusReason reason = StatusReason::no_link;
};

/// For each item that has a status. Following `via` always ends at `at`, on cycles too.
[[nodiscard]] std::vector<Trail> find_trails(const RollUp& roll_up);

[[nodiscard]] StatusCause cause_of(const LinkGraph& graph, const Trail& trail);

/// All statuses, for one revision of the graph.
struct Evaluation {
  explicit Evaluation(const Facts& facts);
  Evaluation(const Evaluation&) = delete;
  Evaluation& operator=(const Evaluation&) = delete;

  [[nodiscard]] const RollUp& operator[](Layer layer) const {
    return (layer.aspect == Aspect::verification ? verification : implementation)[layer.variant];
  }

  std::uint64_t revision;
  Rules rules;
  std::vector<RollUp> verification;  ///< By variant.
  std::vector<RollUp> implementation;
};

[[nodiscard]] Result<StatusReport> make_report(const Evaluation& evaluation, const CoveragePolicy& policy,
                                               const ItemSelector& selection);

/// StatusAccount::grounds without the children.
[[nodiscard]] std::vector<StatusGround> own_grounds(const RollUp& roll_up, ItemIndex requirement);

[[nodiscard]] StatusAccount make_account(const RollUp& roll_up, ItemIndex requirement);

}  // namespace warrant::status_detail
