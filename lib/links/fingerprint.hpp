#pragma once
#include <span>
#include <string>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/support/hash.hpp>

namespace warrant {

/// By ItemIndex, the fingerprint() of each item at which a link ends.
[[nodiscard]] std::vector<ContentHash> target_fingerprints(const LinkGraph& graph, std::span<const std::string> fields);

}  // namespace warrant
