#pragma once
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/archive/xml.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// The most bytes that are unpacked from one archive, over all the members that are read.
inline constexpr std::size_t max_unpacked_bytes = std::size_t{1} << 30U;
inline constexpr std::size_t max_zip_members = 1'000'000;

/// Whether `bytes` start as a zip archive does.
[[nodiscard]] bool looks_like_zip(std::string_view bytes);

/// A zip archive in memory. Members are only ever unpacked into memory, so their names reach nothing on disk.
/// Its members throw Failure. For one thread at a time.
class ZipArchive {
 public:
  /// `name` is the file name that diagnostics show.
  ZipArchive(std::string name, std::string bytes, std::size_t unpack_limit = max_unpacked_bytes);
  ZipArchive(ZipArchive&&) noexcept;
  ZipArchive& operator=(ZipArchive&&) noexcept;
  ~ZipArchive();

  [[nodiscard]] const std::string& name() const;

  /// In the archive's order, with `/` for `\` and no leading `/`.
  [[nodiscard]] const std::vector<std::string>& members() const;

  /// A name that differs only in letter case is found too, here and below.
  [[nodiscard]] bool contains(std::string_view member) const;

  /// The member's bytes, checked against its CRC. They count towards the limit as they are inflated.
  [[nodiscard]] std::string read(std::string_view member);

  /// The member, parsed. Diagnostics call it `archive:member`.
  [[nodiscard]] XmlDocument read_xml(std::string_view member);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

struct ZipMember {
  std::string name;
  std::string bytes;
};

/// A deflated archive of `members`. It holds no time, so the same members give the same bytes. Throws Failure.
[[nodiscard]] std::string pack_zip(std::span<const ZipMember> members);

}  // namespace warrant
