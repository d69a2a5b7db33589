#include <warrant/interchange/import_graph.hpp>

namespace warrant {

Result<Imported> import_into(LinkGraph& graph, std::span<const std::filesystem::path> paths, const Mapping& mapping) {
  return attempt<Imported>([&] {
    Result<Imported> imported = import_files(paths, mapping);
    if (!imported.ok()) throw Failure(imported.diagnostics());
    LinkGraph grown = graph;
    for (const Item& item : imported->items) grown.add(item).value();
    for (const Item& item : imported->mentioned) {
      if (!grown.find(item.id)) grown.add(item).value();
    }
    for (const Link& link : imported->links) grown.add(link).value();
    graph = std::move(grown);
    return imported;
  });
}

}  // namespace warrant
