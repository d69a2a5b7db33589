#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace warrant::analysis {

/// What one walk over a diagram has made of its nodes. Unlike std::unordered_map, it seldom allocates.
class NodeMap {
 public:
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t node) const {
    if (slots_.empty()) return std::nullopt;
    const auto [key, value] = slots_[place_of(node)];
    return key == node ? std::optional(value) : std::nullopt;
  }

  /// @pre `node` is new, and is not 0.
  void add(std::uint32_t node, std::uint32_t value) {
    if (2 * ++size_ > slots_.size()) {
      for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 8 : 4 * slots_.size()))) {
        if (slot.first != 0) slots_[place_of(slot.first)] = slot;
      }
    }
    slots_[place_of(node)] = {node, value};
  }

 private:
  using Slot = std::pair<std::uint32_t, std::uint32_t>;

  [[nodiscard]] std::size_t place_of(std::uint32_t node) const {
    for (std::size_t index = (node * std::uint64_t{0x9e3779b97f4a7c15}) >> 36U;; ++index) {
      const std::size_t place = index & (slots_.size() - 1);
      if (slots_[place].first == node || slots_[place].first == 0) return place;
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace warrant::analysis
