#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warrant {

/// Numbers distinct names from 0, in three flat arrays. A name keeps its number for good.
class NameTable {
 public:
  std::uint32_t intern(std::string_view name);
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

  /// Valid until the next intern().
  [[nodiscard]] std::string_view operator[](std::uint32_t number) const {
    const std::size_t begin = number == 0 ? 0 : ends_[number - 1];
    return {characters_.data() + begin, ends_[number] - begin};
  }

  [[nodiscard]] std::size_t size() const noexcept { return ends_.size(); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = vacant;
  };

  /// The slot that holds `name`, or the vacant one where it belongs.
  [[nodiscard]] std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::string characters_;
  std::vector<std::size_t> ends_;
  std::vector<Slot> slots_;
};

}  // namespace warrant
