#pragma once
#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/logic/specification.hpp>

namespace warrant {

/// Finds the assumptions that a run must keep to verify a requirement: those of its project and component, and the
/// general ones. An assumption is general if it has no component, or one that no requirement is about, such as
/// `the environment`. Prose and probabilistic assumptions bear on nothing, and none bears on another assumption.
class Assumptions {
 public:
  /// Borrows `specification`.
  explicit Assumptions(const Specification& specification);

  /// Indices of requirements, ascending. Requirements of one project and component get the same span.
  [[nodiscard]] std::span<const std::size_t> on(const Requirement& requirement) const;

 private:
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> by_component_;
};

}  // namespace warrant
