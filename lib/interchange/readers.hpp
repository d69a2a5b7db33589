#pragma once
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <warrant/archive/xml.hpp>
#include <warrant/archive/zip.hpp>

#include "interchange/collector.hpp"

// The reader of each format. All throw Failure if the file is malformed.

namespace warrant::interchange {

void read_junit(const XmlDocument& document, Collector& collector);

void read_sheets(std::string_view bytes, const std::string& name, Collector& collector);

/// Reads documents together, because references may run between them.
void read_reqif(std::span<const XmlDocument> documents, Collector& collector);

/// The data of a requirement set or a link set.
struct SimulinkFile {
  std::filesystem::path path;
  XmlDocument document;
};

/// The member that holds the data of a Simulink file; empty if the archive is not one.
[[nodiscard]] std::string simulink_data_member(ZipArchive& archive);

/// If `look_beside`, a requirement set that links point to may also be read from the folder of the link set.
void read_simulink(std::span<const SimulinkFile> files, bool look_beside, Collector& collector);

/// If `look_around`, the files that tell which package a test is in may also be read.
void read_source_tags(std::string_view text, const std::filesystem::path& path, bool look_around, Collector& collector);

}  // namespace warrant::interchange
