#pragma once
#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/interchange/mapping.hpp>
#include <warrant/interchange/test_results.hpp>
#include <warrant/links/item.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// One import gives at most this many diagnostics with one code, then one that counts the rest.
inline constexpr std::size_t max_like_import_diagnostics = 20;

/// An object, row or link in a file that was left out on purpose.
struct Omission {
  std::string id;  ///< Empty if it has none.
  std::string reason;
  Location where;
};

struct Imported {
  std::vector<Item> items;  ///< Those that the files define, headings too, in the order of their documents.
  std::vector<Link> links;
  std::vector<TestResult> results;  ///< Each of their requirement ids is also a Verify link.

  /// The tests, blocks and source files at the ends of `links` that the files name but do not define, each once.
  std::vector<Item> mentioned;

  std::vector<Omission> omitted;
  std::vector<std::filesystem::path> files;  ///< Every file that was read, those found in folders or beside others too.
};

/// Imports files and folders together, so that links between them resolve. A file's content tells its format.
/// If any is cut off or malformed there is no value. Bad rows and repeated ids are errors that come with the rest.
[[nodiscard]] Result<Imported> import_files(std::span<const std::filesystem::path> paths, const Mapping& mapping = {});

[[nodiscard]] Result<Imported> import_file(const std::filesystem::path& path, const Mapping& mapping = {});

/// Imports the `bytes` of a file called `name`, and reads nothing from disk.
[[nodiscard]] Result<Imported> import_bytes(std::string bytes, const std::string& name, const Mapping& mapping = {});

/// Takes each item and link as it is read. The reference is good for the call only. They may throw Failure.
struct ImportSink {
  std::function<void(const Item&)> item;
  std::function<void(const Link&)> link;
};

/// As import_files, in far less time and memory: Imported::items and links stay empty and go to `sink`, which is left
/// to notice repeated ids. If there is no value, discard what the sink was given.
[[nodiscard]] Result<Imported> import_files(std::span<const std::filesystem::path> paths, const Mapping& mapping,
                                            const ImportSink& sink);

/// `items`, `links`, `results`, `mentioned` and `omitted`.
void write_fields(JsonWriter& json, const Imported& imported);
[[nodiscard]] std::string describe(const Imported& imported);

}  // namespace warrant
