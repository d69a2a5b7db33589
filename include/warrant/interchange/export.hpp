#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>

#include <warrant/interchange/import.hpp>
#include <warrant/links/graph.hpp>
#include <warrant/support/json_writer.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

enum class ExportFormat : std::uint8_t { reqif, reqifz, csv };

/// A file from which an import gives back the same items and links, in the same order, all but their places. The
/// same arguments give the same bytes. Links may dangle. An empty or repeated id, a `nest` link and text that is not
/// UTF-8 are errors.
[[nodiscard]] Result<std::string> export_bytes(ExportFormat format, std::span<const Item> items,
                                               std::span<const Link> links);

struct ExportReport {
  std::string file;
  std::size_t items = 0;
  std::size_t links = 0;
};

/// Writes a whole file or none, in the format that its name ends in: `.reqif`, `.reqifz` or `.csv`.
[[nodiscard]] Result<ExportReport> export_file(const std::filesystem::path& path, std::span<const Item> items,
                                               std::span<const Link> links);

[[nodiscard]] Result<ExportReport> export_file(const std::filesystem::path& path, const LinkGraph& graph);

/// Imports `inputs` and exports their items, mentioned ones too, and links. If the import has an error, or `output` is
/// one of the inputs, nothing is written.
[[nodiscard]] Result<ExportReport> convert_files(std::span<const std::filesystem::path> inputs, const Mapping& mapping,
                                                 const std::filesystem::path& output);

/// `file`, `item_count` and `link_count`.
void write_fields(JsonWriter& json, const ExportReport& report);
[[nodiscard]] std::string describe(const ExportReport& report);

}  // namespace warrant
