#pragma once
#include <cstddef>
#include <string>
#include <vector>

#include <warrant/project/project.hpp>
#include <warrant/sim/simulate.hpp>

namespace warrant::detail {

/// The formal statements that the runs of a case are checked against: the requirements that it verifies or lists,
/// and then its criteria. It leaves out those with mistakes.
class Checklist {
 public:
  Checklist(const Project& project, const Case& one);

  [[nodiscard]] const Obligations& obligations() const { return obligations_; }

  /// In the order of the obligations.
  [[nodiscard]] const std::vector<std::string>& ids() const { return ids_; }

  /// How many of the first ids are of requirements.
  [[nodiscard]] std::size_t requirement_count() const { return requirement_count_; }

 private:
  Obligations obligations_;
  std::vector<std::string> ids_;
  std::size_t requirement_count_ = 0;
};

}  // namespace warrant::detail
