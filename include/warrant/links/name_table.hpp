#pragma once
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warrant {

/// Numbers distinct names from 0, in three flat arrays. A name keeps its number for good.
class NameTable {
 public:
  /// Throws Failure once the names would take 4 GiB.
  std::uint32_t intern(std::string_view name);
  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

  /// Valid until the next intern().
  [[nodiscard]] std::string_view operator[](std::uint32_t number) const { return name_at(offsets_[number]); }

  [[nodiscard]] std::size_t size() const noexcept { return offsets_.size(); }

 private:
  static constexpr std::uint32_t vacant = UINT32_MAX;

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t offset = vacant;
  };

  /// Stands before each name in entries_, so that a search reads only two places in memory.
  struct Header {
    std::uint32_t number;
    std::uint32_t length;
  };

  [[nodiscard]] Header header_at(std::uint32_t offset) const {
    Header header{};
    std::memcpy(&header, &entries_[offset], sizeof header);
    return header;
  }
  [[nodiscard]] std::string_view name_at(std::uint32_t offset) const {
    return {entries_.data() + offset + sizeof(Header), header_at(offset).length};
  }

  /// The slot that holds `name`, or the vacant one where it belongs.
  [[nodiscard]] std::size_t slot_of(std::string_view name, std::uint32_t hash) const;
  void grow();

  std::string entries_;
  std::vector<std::uint32_t> offsets_;
  std::vector<Slot> slots_;
};

}  // namespace warrant
