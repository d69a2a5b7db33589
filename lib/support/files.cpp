#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include <boost/locale/utf.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <warrant/support/files.hpp>
#include <warrant/support/source.hpp>

#include "support/file_error.hpp"

namespace warrant {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t buffer_bytes = std::size_t{1} << 16U;

void create_parent_folders(const fs::path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) fail_on_file("write", path, error.value());
}

struct OpenFile {
  int descriptor;
  ~OpenFile() {
    if (descriptor >= 0) ::close(descriptor);
  }
};

}  // namespace

void fail_on_file(std::string_view action, const fs::path& path, int error) {
  if (error == ENOMEM) throw std::bad_alloc();
  const bool is_full = error == ENOSPC || error == EDQUOT || error == EFBIG;
  fail(std::string(is_full ? disk_full_code : "file"),
       fmt::format("cannot {} this file: {}", action, std::generic_category().message(error)), {path.string()});
}

Result<std::string> read_file(const fs::path& path) {
  return attempt<std::string>([&] {
    const OpenFile file{::open(path.c_str(), O_RDONLY | O_CLOEXEC)};
    struct stat status{};
    if (file.descriptor < 0 || ::fstat(file.descriptor, &status) != 0) fail_on_file("read", path);
    const auto check_size = [&](std::size_t size) {
      if (size > max_file_bytes) fail("too-large", "this file is larger than the limit of 1 GiB", {path.string()});
    };
    check_size(static_cast<std::size_t>(status.st_size));
    std::string bytes(static_cast<std::size_t>(status.st_size) + 1, '\0');
    std::size_t size = 0;
    while (true) {
      if (size == bytes.size()) bytes.resize(std::min(2 * size + buffer_bytes, max_file_bytes + 1));
      const ssize_t count = ::read(file.descriptor, &bytes[size], bytes.size() - size);
      if (count == 0) break;
      if (count < 0 && errno != EINTR) fail_on_file("read", path);
      if (count > 0) check_size(size += static_cast<std::size_t>(count));
    }
    bytes.resize(size);
    return bytes;
  });
}

std::optional<std::size_t> find_invalid_text(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  for (const char *at = bytes.data(), *end = at + bytes.size(); at != end;) {
    // Plain ASCII passes 32 bytes at a time, in a loop that compilers vectorise.
    for (constexpr std::ptrdiff_t block = 32; end - at > block; at += block) {
      unsigned char special = 0;
      for (std::ptrdiff_t i = 0; i < block; ++i) special |= static_cast<unsigned char>(at[i] | (at[i] - 1));
      if (special >= 0x80) break;
    }
    const char* const start = at;
    const utf::code_point point = utf::utf_traits<char>::decode(at, end);
    if (point == 0 || point == utf::illegal || point == utf::incomplete) return start - bytes.data();
  }
  return std::nullopt;
}

Result<std::string> decode_text(std::string bytes, std::string_view name) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  const auto invalid = find_invalid_text(bytes);
  if (!invalid) return bytes;
  bytes.resize(*invalid);
  return Failure(Diagnostic{"not-utf8", "this file is not UTF-8 text",
                            Source(std::string(name), std::move(bytes)).locate(*invalid),
                            "save it with the encoding UTF-8 (in Excel: CSV UTF-8)"});
}

Result<std::string> read_text_file(const fs::path& path) {
  return attempt<std::string>([&] { return decode_text(read_file(path).value(), path.string()); });
}

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)) {
  struct stat existing{};
  const bool exists = ::stat(path_.c_str(), &existing) == 0;
  if (exists && !S_ISREG(existing.st_mode)) {
    descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    // Write beside the target of a symbolic link, so that the link survives.
    std::error_code error;
    if (fs::path target = fs::canonical(path_, error); !error && fs::is_symlink(path_, error))
      path_ = std::move(target);
    create_parent_folders(path_);
    temporary_ = (path_.parent_path() / fmt::format(".warrant-{:08x}.tmp", std::random_device()())).string();
    descriptor_ =
        ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? existing.st_mode & 0777U : 0666U);
  }
  if (descriptor_ < 0) fail_on_file("write", path_);
}

AtomicFile::~AtomicFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
  if (buffer_.size() + bytes.size() > buffer_bytes) {
    write_through(buffer_);
    buffer_.clear();
  }
  if (bytes.size() > buffer_bytes) {
    write_through(bytes);
  } else {
    buffer_ += bytes;
  }
}

void AtomicFile::write_through(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_on_file("write", path_);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void AtomicFile::commit(Durability durability) {
  write_through(std::exchange(buffer_, {}));
  if (temporary_.empty()) return;
  if ((durability == Durability::synced && ::fsync(descriptor_) != 0) || ::close(std::exchange(descriptor_, -1)) != 0 ||
      ::rename(temporary_.c_str(), path_.c_str()) != 0) {
    fail_on_file("write", path_);
  }
  temporary_.clear();
}

Result<> write_file(const fs::path& path, std::string_view bytes, Durability durability) {
  return attempt([&] {
    AtomicFile file(path);
    file.write(bytes);
    file.commit(durability);
  });
}

FileLock::FileLock(const fs::path& path) {
  create_parent_folders(path);
  OpenFile file{::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)};
  if (file.descriptor < 0) fail_on_file("lock", path);
  while (::flock(file.descriptor, LOCK_EX) != 0) {
    if (errno != EINTR) fail_on_file("lock", path);
  }
  descriptor_ = std::exchange(file.descriptor, -1);
}

FileLock::~FileLock() { ::close(descriptor_); }

}  // namespace warrant
