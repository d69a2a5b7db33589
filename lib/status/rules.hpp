#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

#include <warrant/links/hierarchy.hpp>
#include <warrant/status/report.hpp>

#include "status/facts.hpp"

namespace warrant::status_detail {

inline constexpr ItemIndex no_item = UINT32_MAX;

/// Which of an item's statuses is meant.
struct Layer {
  Aspect aspect;
  std::size_t variant;
};

/// Something that bears on an item's status, other than the status of a child.
struct Finding {
  Status status;
  StatusReason reason;
  ItemIndex source = no_item;
  const Evidence* evidence = nullptr;
};

/// Whether a justification has a reason and an approver.
[[nodiscard]] bool is_approved(const LinkGraph& graph, ItemIndex justification);

/// The meaning of links and evidence, for one item at a time. It holds for one revision of the graph and the ledger,
/// and reads the evidence and the inputs as they are when asked.
class Rules {
 public:
  explicit Rules(const Facts& facts);

  [[nodiscard]] const Facts& facts() const { return facts_; }
  [[nodiscard]] const LinkGraph& graph() const { return graph_; }
  [[nodiscard]] const Hierarchy& hierarchy() const { return hierarchy_; }
  [[nodiscard]] bool any_suspect() const { return any_suspect_; }

  [[nodiscard]] bool belongs(ItemIndex item, std::size_t variant) const {
    return variant_of_[item] == every_variant || variant_of_[item] == variant;
  }

  /// Whether the item has a status. One that has none passes on those of its children.
  [[nodiscard]] bool counts(ItemIndex item, std::size_t variant) const {
    return has_status(graph_.kind(item)) && belongs(item, variant);
  }

  /// Replaces `findings` with those of the item.
  void find_all(ItemIndex item, Layer layer, std::vector<Finding>& findings) const;

  /// Appends what one link brings to its target.
  void add_link_findings(const LinkEdge& edge, Layer layer, std::vector<Finding>& findings) const;

  [[nodiscard]] bool wording_changed(const Evidence& evidence, ItemIndex requirement) const {
    return evidence.wording != wording_[requirement];
  }

 private:
  static constexpr std::uint32_t every_variant = UINT32_MAX;

  void add_evidence_findings(const LinkEdge& edge, std::size_t variant, std::vector<Finding>& findings) const;
  [[nodiscard]] Finding weigh(const Evidence& evidence, const LinkEdge& edge) const;

  const Facts& facts_;
  const LinkGraph& graph_;
  Hierarchy hierarchy_;
  std::vector<bool> suspect_;
  bool any_suspect_;
  std::vector<bool> duplicated_;
  std::vector<bool> supported_;  ///< Whether a Verify, Implement or suspect link ends at the item.
  std::vector<std::uint32_t> variant_of_;
  std::vector<ContentHash> wording_;  ///< Of the targets of Verify links.
};

}  // namespace warrant::status_detail
