#include <warrant/interchange/import_graph.hpp>

namespace warrant {

Result<LinkGraph> with_imported(LinkGraph graph, const Result<Imported>& imported) {
  return attempt<LinkGraph>([&] {
    if (!imported.ok()) throw Failure(imported.diagnostics());
    for (const Item& item : imported->items) graph.add(item).value();
    for (const Item& item : imported->mentioned) {
      if (!graph.find(item.id)) graph.add(item).value();
    }
    for (const Link& link : imported->links) graph.add(link).value();
    return std::move(graph);
  });
}

Result<Imported> import_into(LinkGraph& graph, std::span<const std::filesystem::path> paths, const Mapping& mapping) {
  return attempt<Imported>([&] {
    Result<Imported> imported = import_files(paths, mapping);
    graph = with_imported(graph, imported).value();
    return imported;
  });
}

}  // namespace warrant
