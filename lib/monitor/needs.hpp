#pragma once
#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <warrant/logic/specification.hpp>

namespace warrant::monitoring {

/// The variables without a definition that a requirement reads, in the order of its text.
[[nodiscard]] std::vector<Expr> free_variables(const Specification& specification, const Requirement& requirement);

/// Finds the assumptions that bear on a requirement: those of its project and component, unless they are prose or
/// probabilistic. None bears on another assumption.
class Assumptions {
 public:
  explicit Assumptions(const Specification& specification);

  /// Requirements under the same assumptions get the same span.
  [[nodiscard]] std::span<const std::size_t> on(const Requirement& requirement) const;

 private:
  std::map<std::pair<std::string_view, std::string_view>, std::vector<std::size_t>> by_component_;
};

[[nodiscard]] bool is_probabilistic(const Requirement& requirement);

}  // namespace warrant::monitoring
