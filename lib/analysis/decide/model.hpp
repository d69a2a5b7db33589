#pragma once
#include <array>
#include <cstddef>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include <warrant/expr/system.hpp>
#include <warrant/logic/specification.hpp>

#include "analysis/groups.hpp"

namespace warrant::analysis {

/// The observers of a group in one System.
struct Model {
  struct Watched {
    std::size_t requirement;
    Expr violated;
    Expr failed;
    Expr passed;
    Expr triggered;         ///< Empty unless it has a scope or a condition.
    bool can_stay_pending;  ///< It has an obligation with no deadline.
  };

  System system;
  std::unordered_map<std::uint32_t, std::size_t> variables;  ///< Of each input of the system, by its index.
  std::vector<Watched> guarantees;
  std::vector<Watched> assumptions;

  /// States that remember a violation. No run of interest goes on after one, so they are always false.
  std::vector<Expr> violation_flags;
};

/// Lengths, in steps, to which deadlines are cut in the hope of a quick proof.
inline constexpr std::array<double, 2> trial_deadlines{30, 250};

/// Makes models. Threads may share it.
class Modeller {
 public:
  Modeller(const Specification& specification, std::optional<double> period);

  /// Throws Failure if a requirement has no observer.
  [[nodiscard]] Model model(const Group& group) const;

  /// The group with its guarantees' deadlines cut to one of trial_deadlines, which only makes them harder to meet.
  /// There is none unless some deadline is at least twice as long.
  [[nodiscard]] std::optional<Group> hastened(Group group, double steps) const;

 private:
  void add_probe(std::size_t index, const Pattern& pattern);
  void add_hastened(std::size_t index, const Pattern& pattern);
  std::size_t add_variant(std::size_t index, const Pattern& pattern);

  Specification specification_;  ///< No observer of it heeds assumptions, and it has the requirements below too.
  std::unordered_map<std::size_t, std::size_t> probes_;  ///< For a requirement, one that each of its triggers violates.
  std::map<std::pair<std::size_t, double>, std::size_t> hastened_;
  std::optional<double> period_;
};

[[nodiscard]] bool can_stay_pending(const Requirement& requirement);

}  // namespace warrant::analysis
