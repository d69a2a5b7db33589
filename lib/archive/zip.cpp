#include <algorithm>
#include <cerrno>
#include <cstdio>

#include <fmt/core.h>
#include <zip.h>

#include <warrant/archive/zip.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

using ZipHandle = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using ZipBuffer = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

/// A libzip source over `bytes`, which must outlive it.
ZipBuffer buffer_over(std::string_view bytes) {
  ZipBuffer buffer(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
  if (!buffer) throw std::bad_alloc();
  return buffer;
}

/// A lack of memory is no fault of the archive's, but libzip sometimes says so. @pre errno was 0 before the call.
std::string reason_for(zip_error_t* error) {
  if (errno == ENOMEM) throw std::bad_alloc();
  return zip_error_strerror(error);
}

ZipHandle open_zip(const ZipBuffer& buffer, int flags, const std::string& name) {
  zip_error_t error;
  zip_error_init(&error);
  const std::unique_ptr<zip_error_t, decltype(&zip_error_fini)> cleanup(&error, zip_error_fini);
  errno = 0;
  ZipHandle archive(zip_open_from_source(buffer.get(), flags, &error), zip_discard);
  if (!archive)
    fail("bad-archive", fmt::format("this zip archive is cut off or damaged ({})", reason_for(&error)), {name});
  zip_source_keep(buffer.get());  // The archive has taken over one reference.
  return archive;
}

std::string plain_member_name(std::string name) {
  std::ranges::replace(name, '\\', '/');
  return name.erase(0, name.find_first_not_of('/'));
}

/// Goes by the signatures of the directory's entries, since libzip reads them all before it tells how many there are.
bool has_too_many_members(std::string_view bytes) {
  constexpr std::string_view signature = "PK\1\2";
  constexpr std::size_t least_entry_bytes = 46;
  if (bytes.size() / least_entry_bytes < max_zip_members) return false;
  std::size_t count = 0;
  for (auto at = bytes.find(signature); at != std::string_view::npos; at = bytes.find(signature, at + 1)) {
    if (++count > max_zip_members) return true;
  }
  return false;
}

}  // namespace

struct ZipArchive::State {
  std::string name;
  std::string bytes;
  std::size_t limit = 0;
  std::size_t unpacked = 0;
  ZipHandle archive{nullptr, zip_discard};
  std::vector<std::string> members;
  NameMap<std::size_t> by_name;
  NameMap<std::size_t> by_lower_case_name;

  [[nodiscard]] std::optional<std::size_t> find(std::string_view member) const {
    if (const auto exact = by_name.find(member); exact != by_name.end()) return exact->second;
    const auto loose = by_lower_case_name.find(lower_case(member));
    return loose == by_lower_case_name.end() ? std::nullopt : std::optional(loose->second);
  }

  [[nodiscard]] std::string name_of(std::string_view member) const { return fmt::format("{}:{}", name, member); }

  void require_room(std::uint64_t size, std::string_view member) const {
    if (size <= limit - unpacked) return;
    fail("too-large", fmt::format("this archive unpacks to more than the limit of {} bytes", limit), {name_of(member)});
  }
};

bool looks_like_zip(std::string_view bytes) { return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6"); }

ZipArchive::ZipArchive(std::string name, std::string bytes, std::size_t unpack_limit)
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.name = std::move(name);
  state.bytes = std::move(bytes);
  state.limit = unpack_limit;
  if (!looks_like_zip(state.bytes)) fail("bad-archive", "this file is not a zip archive", {state.name});
  if (has_too_many_members(state.bytes)) {
    fail("too-large", fmt::format("this archive has more than {} members", max_zip_members), {state.name});
  }
  state.archive = open_zip(buffer_over(state.bytes), ZIP_RDONLY, state.name);

  const auto count = static_cast<std::size_t>(zip_get_num_entries(state.archive.get(), 0));
  for (std::size_t index = 0; index < count; ++index) {
    const char* const stored = zip_get_name(state.archive.get(), index, 0);
    if (stored == nullptr) throw std::bad_alloc();  // Its only way to fail for an index in range.
    const std::string& member = state.members.emplace_back(plain_member_name(stored));
    if (!state.by_name.emplace(member, index).second && !member.ends_with('/')) {
      fail("bad-archive", fmt::format("this archive has two members called '{}'", member), {state.name});
    }
    state.by_lower_case_name.emplace(lower_case(member), index);
  }
}

ZipArchive::ZipArchive(ZipArchive&&) noexcept = default;
ZipArchive& ZipArchive::operator=(ZipArchive&&) noexcept = default;
ZipArchive::~ZipArchive() = default;

const std::string& ZipArchive::name() const { return state_->name; }
const std::vector<std::string>& ZipArchive::members() const { return state_->members; }
bool ZipArchive::contains(std::string_view member) const { return state_->find(member).has_value(); }

std::string ZipArchive::read(std::string_view member) {
  State& state = *state_;
  const auto index = state.find(member);
  if (!index) fail("missing-member", fmt::format("this archive has no member '{}'", member), {state.name});
  const auto fail_to_unpack = [&](std::string_view reason) {
    fail("bad-archive", fmt::format("cannot unpack this member ({})", reason), {state.name_of(member)});
  };

  // The stated size lets an honest archive be refused at once. It is not trusted any further.
  errno = 0;
  zip_stat_t stated{};
  if (zip_stat_index(state.archive.get(), *index, 0, &stated) == 0) state.require_room(stated.size, member);
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(state.archive.get(), *index, 0),
                                                                zip_fclose);
  if (!file) fail_to_unpack(reason_for(zip_get_error(state.archive.get())));

  std::string bytes;
  bytes.reserve(stated.size);
  std::string piece(std::size_t{1} << 16U, '\0');
  while (const zip_int64_t count = zip_fread(file.get(), piece.data(), piece.size())) {
    if (count < 0) fail_to_unpack(reason_for(zip_file_get_error(file.get())));
    state.require_room(static_cast<std::uint64_t>(count), member);
    state.unpacked += static_cast<std::size_t>(count);
    bytes.append(piece, 0, static_cast<std::size_t>(count));
    if (bytes.size() > stated.size) fail_to_unpack("it is longer than the archive states");
  }
  return bytes;
}

XmlDocument ZipArchive::read_xml(std::string_view member) { return {state_->name_of(member), read(member)}; }

std::string pack_zip(std::span<const ZipMember> members) {
  constexpr zip_uint16_t first_dos_day = (1U << 5U) | 1U;  // 1 January 1980.
  const ZipBuffer buffer = buffer_over({});
  ZipHandle archive = open_zip(buffer, ZIP_TRUNCATE, {});
  const auto require = [&](bool done) {
    if (!done)
      fail("bad-archive", fmt::format("cannot pack the archive ({})", reason_for(zip_get_error(archive.get()))));
  };
  for (const ZipMember& member : members) {
    const ZipBuffer content = buffer_over(member.bytes);
    const zip_int64_t index = zip_file_add(archive.get(), member.name.c_str(), content.get(), ZIP_FL_ENC_UTF_8);
    require(index >= 0);
    zip_source_keep(content.get());
    require(zip_file_set_dostime(archive.get(), static_cast<zip_uint64_t>(index), 0, first_dos_day, 0) == 0);
  }
  require(zip_close(archive.get()) == 0);
  std::ignore = archive.release();  // zip_close has freed it.

  std::string bytes;
  if (zip_source_open(buffer.get()) != 0) {
    fail("bad-archive", fmt::format("cannot pack the archive ({})", reason_for(zip_source_error(buffer.get()))));
  }
  zip_source_seek(buffer.get(), 0, SEEK_END);
  bytes.resize(static_cast<std::size_t>(zip_source_tell(buffer.get())));
  zip_source_seek(buffer.get(), 0, SEEK_SET);
  zip_source_read(buffer.get(), bytes.data(), bytes.size());
  zip_source_close(buffer.get());
  return bytes;
}

}  // namespace warrant
