#include <algorithm>
#include <functional>

#include <warrant/links/name_table.hpp>
#include <warrant/support/result.hpp>

namespace warrant {
namespace {

std::uint32_t short_hash(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>{}(name));
}

}  // namespace

std::size_t NameTable::slot_of(std::string_view name, std::uint32_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Slot& slot = slots_[at];
    if (slot.offset == vacant || (slot.hash == hash && name_at(slot.offset) == name)) return at;
  }
}

void NameTable::grow() {
  std::vector<Slot> larger(std::max<std::size_t>(16, 2 * slots_.size()));
  offsets_.reserve(larger.size() / 2);
  const std::size_t mask = larger.size() - 1;
  for (const Slot& slot : slots_) {
    if (slot.offset == vacant) continue;
    std::size_t at = slot.hash & mask;
    while (larger[at].offset != vacant) at = (at + 1) & mask;
    larger[at] = slot;
  }
  slots_ = std::move(larger);
}

std::uint32_t NameTable::intern(std::string_view name) {
  if (2 * size() >= slots_.size()) grow();
  const std::uint32_t hash = short_hash(name);
  Slot& slot = slots_[slot_of(name, hash)];
  if (slot.offset != vacant) return header_at(slot.offset).number;

  const std::size_t offset = entries_.size();
  if (offset + sizeof(Header) + name.size() >= vacant) fail("too-large", "the names take more than 4 GiB");
  const Header header{static_cast<std::uint32_t>(size()), static_cast<std::uint32_t>(name.size())};
  entries_.append(name).insert(offset, reinterpret_cast<const char*>(&header), sizeof header);
  slot = {hash, static_cast<std::uint32_t>(offset)};
  offsets_.push_back(slot.offset);
  return header.number;
}

std::optional<std::uint32_t> NameTable::find(std::string_view name) const {
  if (slots_.empty()) return std::nullopt;
  const std::uint32_t offset = slots_[slot_of(name, short_hash(name))].offset;
  return offset == vacant ? std::nullopt : std::optional(header_at(offset).number);
}

}  // namespace warrant
