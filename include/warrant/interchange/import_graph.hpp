#pragma once
#include <filesystem>
#include <span>

#include <warrant/interchange/import.hpp>
#include <warrant/links/graph.hpp>

namespace warrant {

/// `graph` with the imported items and links, and the mentioned items that it lacks. If the import has any error, there
/// is no value.
[[nodiscard]] Result<LinkGraph> with_imported(LinkGraph graph, const Result<Imported>& imported);

/// As import_files, and adds the items and links to `graph`, with the mentioned items that it lacks. If the import has
/// any error, there is no value and the graph stays as it was.
[[nodiscard]] Result<Imported> import_into(LinkGraph& graph, std::span<const std::filesystem::path> paths,
                                           const Mapping& mapping = {});

}  // namespace warrant
