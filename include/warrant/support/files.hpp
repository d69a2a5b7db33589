#pragma once
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <warrant/support/result.hpp>

namespace warrant {

/// The largest file that is read into memory whole. Traces are streamed and have no such limit.
inline constexpr std::size_t max_file_bytes = std::size_t{1} << 30U;

/// All bytes of a file or a pipe.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path);

/// `bytes` as text: UTF-8, less any byte-order mark. Another encoding is an error at its first byte in `name`.
[[nodiscard]] Result<std::string> decode_text(std::string bytes, std::string_view name);

/// read_file, then decode_text.
[[nodiscard]] Result<std::string> read_text_file(const std::filesystem::path& path);

/// The offset of the first NUL or the first byte that is not valid UTF-8.
[[nodiscard]] std::optional<std::size_t> find_invalid_text(std::string_view bytes);

/// Whether a file is on the disk before it takes its name.
enum class Durability : bool {
  cached,  ///< Quicker, for files that can be made again: a power cut may leave one empty.
  synced,
};

/// A file that appears whole or not at all: until commit(), whatever was at its path stays as it was, even if the
/// process is killed or the disk fills. A device or pipe is written directly. Its members throw Failure.
class AtomicFile {
 public:
  /// Creates the folders that the path needs.
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  /// Buffered, so small pieces are cheap.
  void write(std::string_view bytes);
  void commit(Durability durability = Durability::synced);

 private:
  void write_through(std::string_view bytes);

  std::filesystem::path path_;
  std::string temporary_;
  std::string buffer_;
  int descriptor_ = -1;
};

/// Writes `bytes` through an AtomicFile.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                                  Durability durability = Durability::synced);

/// Waits for an exclusive lock on a file, among threads and processes, and holds it until destroyed or killed.
class FileLock {
 public:
  /// Creates the file and its folders if need be. Throws Failure.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace warrant
