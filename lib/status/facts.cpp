#include "status/facts.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

namespace warrant::status_detail {

std::optional<std::uint64_t> EvidenceStore::key_of(std::string_view requirement, std::string_view source) const {
  const auto high = ids_.find(requirement);
  const auto low = ids_.find(source);
  if (!high || !low) return std::nullopt;
  return std::uint64_t{*high} << 32U | *low;
}

void EvidenceStore::put(Evidence evidence) {
  ids_.intern(evidence.requirement);
  ids_.intern(evidence.source);
  std::vector<Evidence>& recorded = by_pair_[*key_of(evidence.requirement, evidence.source)];
  const auto earlier = std::ranges::find(recorded, evidence.variant, &Evidence::variant);
  if (earlier == recorded.end()) {
    recorded.push_back(std::move(evidence));
  } else {
    *earlier = std::move(evidence);
  }
}

void EvidenceStore::erase(std::string_view requirement, std::string_view source) {
  if (const auto key = key_of(requirement, source)) by_pair_.erase(*key);
}

std::span<const Evidence> EvidenceStore::find(std::string_view requirement, std::string_view source) const {
  const auto key = key_of(requirement, source);
  const auto found = key ? by_pair_.find(*key) : by_pair_.end();
  if (found == by_pair_.end()) return {};
  return found->second;
}

std::vector<Evidence> EvidenceStore::sorted() const {
  std::vector<Evidence> all;
  for (const auto& [key, recorded] : by_pair_) all.insert(all.end(), recorded.begin(), recorded.end());
  std::ranges::sort(all, {}, [](const Evidence& one) { return std::tie(one.requirement, one.source, one.variant); });
  return all;
}

bool Facts::has_changed(const EvidenceInput& input) const {
  const auto present = inputs.find(input.name);
  return present == inputs.end() || present->second.hash != input.hash;
}

std::optional<std::size_t> Facts::find_variant(std::string_view name) const {
  const auto found = std::ranges::find(variants, name);
  if (found == variants.end()) return std::nullopt;
  return static_cast<std::size_t>(found - variants.begin());
}

std::size_t Facts::variant_index(std::string_view name) const {
  const auto index = find_variant(name);
  if (!index) throw Failure(unknown_variant(name));
  return *index;
}

Diagnostic Facts::unknown_variant(std::string_view name, Location where) const {
  std::string hint = has_variants() ? did_you_mean(name, variants) : "no variants are declared";
  if (hint.empty()) hint = "the variants are " + join(variants);
  if (name.empty()) return {"missing-variant", "say which variant is meant", std::move(where), hint};
  return {"unknown-variant", fmt::format("there is no variant '{}'", name), std::move(where), hint};
}

}  // namespace warrant::status_detail
