#pragma once
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/links/suspect.hpp>
#include <warrant/status/evidence.hpp>
#include <warrant/support/text.hpp>

namespace warrant::status_detail {

/// Evidence by requirement and source. It goes by their ids, so it outlasts any change to the graph.
class EvidenceStore {
 public:
  /// Replaces any with the same requirement, source and variant.
  void put(Evidence evidence);
  void erase(std::string_view requirement, std::string_view source);

  /// One for each variant named.
  [[nodiscard]] std::span<const Evidence> find(std::string_view requirement, std::string_view source) const;
  [[nodiscard]] std::vector<Evidence> sorted() const;

 private:
  [[nodiscard]] std::optional<std::uint64_t> key_of(std::string_view requirement, std::string_view source) const;

  NameTable ids_;
  std::unordered_map<std::uint64_t, std::vector<Evidence>> by_pair_;
};

struct PresentInput {
  std::optional<ContentHash> hash;
  bool cited = false;  ///< Whether any evidence has ever rested on it.
};

/// All that a status is a function of.
struct Facts {
  std::shared_ptr<const LinkGraph> graph;
  std::vector<std::string> variants;
  EvidenceStore evidence;
  NameMap<PresentInput> inputs;
  LinkLedger ledger;
  SuspectPolicy suspect_policy;

  [[nodiscard]] bool has_variants() const { return !variants.front().empty(); }
  [[nodiscard]] bool has_changed(const EvidenceInput& input) const;
  [[nodiscard]] std::optional<std::size_t> find_variant(std::string_view name) const;

  /// Throws Failure if there is no such variant.
  [[nodiscard]] std::size_t variant_index(std::string_view name) const;
  [[nodiscard]] Diagnostic unknown_variant(std::string_view name, Location where = {}) const;
};

}  // namespace warrant::status_detail
