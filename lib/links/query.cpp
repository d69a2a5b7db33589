#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <unordered_set>

#include <boost/graph/breadth_first_search.hpp>
#include <fmt/core.h>

#include <warrant/links/query.hpp>
#include <warrant/support/text.hpp>

#include "links/boost_view.hpp"

namespace warrant {
namespace {

/// Lists items as a breadth-first search comes to them.
class ReachRecorder : public boost::default_bfs_visitor {
 public:
  struct Progress {
    std::vector<ReachedItem> items;
    std::unordered_map<ItemIndex, std::size_t> depths;
    std::unordered_map<ItemIndex, boost::default_color_type> colors;
    std::size_t max_depth = 0;
  };

  explicit ReachRecorder(Progress& progress) : progress_(&progress) {}

  void tree_edge(LinkIndex link, const boost_view::View& view) const {
    const LinkGraph& graph = *view.graph;
    const ItemIndex item = target(link, view);
    const std::size_t depth = progress_->depths[source(link, view)] + 1;
    progress_->depths[item] = depth;
    progress_->items.push_back({.id = std::string(graph.id(item)),
                                .exists = graph.exists(item),
                                .kind = graph.kind(item),
                                .depth = depth,
                                .via = std::string(graph.id(source(link, view))),
                                .link = graph.edge(link).type});
  }

 private:
  Progress* progress_;
};

/// The search's queue. It takes no item at the greatest depth, so the search goes no further.
class ReachQueue : public boost::queue<ItemIndex> {
 public:
  explicit ReachQueue(ReachRecorder::Progress& progress) : progress_(&progress) {}

  void push(ItemIndex item) {
    if (progress_->max_depth == 0 || progress_->depths[item] < progress_->max_depth) queue::push(item);
  }

 private:
  ReachRecorder::Progress* progress_;
};

std::vector<ReachedItem> reach(const boost_view::View& view, std::span<const ItemIndex> starts,
                               std::size_t max_depth = 0) {
  ReachRecorder::Progress progress{.max_depth = max_depth};
  ReachQueue queue(progress);
  boost::breadth_first_visit(view, starts.begin(), starts.end(), queue, ReachRecorder(progress),
                             boost::make_assoc_property_map(progress.colors));
  return std::move(progress.items);
}

Result<ReachReport> reach_from(const boost_view::View& view, std::string_view id, std::size_t max_depth) {
  return attempt<ReachReport>([&] {
    const ItemIndex start = view.graph->at(id);
    return ReachReport{std::string(id), reach(view, {&start, 1}, max_depth)};
  });
}

std::vector<std::string> tests_to_repeat(const LinkGraph& graph, const ImpactReport& impact) {
  std::vector<std::string> tests;
  std::unordered_set<ItemIndex> listed;
  const auto consider = [&](ItemIndex item) {
    if (graph.kind(item) == ItemKind::test && listed.insert(item).second) tests.emplace_back(graph.id(item));
  };
  std::vector<ItemIndex> others;
  for (const std::string& id : impact.changed) {
    const ItemIndex item = graph.at(id);
    consider(item);
    if (graph.kind(item) != ItemKind::test) others.push_back(item);
  }
  for (const ReachedItem& reached : impact.downstream) consider(*graph.find_id(reached.id));

  // A changed test says nothing new about the other tests of its requirements.
  for (const ReachedItem& reached : reach({&graph, dependency_links}, others)) {
    for (const LinkEdge edge : graph.incoming(*graph.find_id(reached.id))) {
      if (edge.type == LinkType::verify) consider(edge.from);
    }
  }
  return tests;
}

/// One side of a matrix.
class MatrixAxis {
 public:
  MatrixAxis(const LinkGraph& graph, const ItemSelector& selector, std::vector<std::string>& ids)
      : positions_(graph.id_count(), absent) {
    for (const ItemIndex item : select_items(graph, selector)) {
      positions_[item] = static_cast<std::uint32_t>(ids.size());
      ids.emplace_back(graph.id(item));
    }
    if (ids.empty()) fail("empty-selection", fmt::format("no item matches {}", to_string(selector)));
  }

  [[nodiscard]] bool has(ItemIndex item) const { return positions_[item] != absent; }
  [[nodiscard]] std::size_t operator[](ItemIndex item) const { return positions_[item]; }

 private:
  static constexpr std::uint32_t absent = UINT32_MAX;
  std::vector<std::uint32_t> positions_;
};

std::string_view kind_name(const ReachedItem& item) { return item.exists ? name_of(item.kind) : "missing"; }

void write_reached(JsonWriter& json, std::string_view key, const std::vector<ReachedItem>& items) {
  json.key(key).objects(items, [&](const ReachedItem& item) {
    json.field("id", item.id).field("kind", kind_name(item)).field("depth", item.depth);
    json.field("via", item.via).field("link", name_of(item.link));
  });
}

std::string reached_table(const std::vector<ReachedItem>& items) {
  if (items.empty()) return "nothing\n";
  std::vector<std::vector<std::string>> rows = {{"item", "kind", "depth", "link", "via"}};
  for (const ReachedItem& item : items) {
    rows.push_back(
        {item.id, std::string(kind_name(item)), std::to_string(item.depth), std::string(name_of(item.link)), item.via});
  }
  return align_columns(rows);
}

}  // namespace

Result<ReachReport> upstream(const LinkGraph& graph, std::string_view id, const ReachOptions& options) {
  return reach_from({&graph, options.types}, id, options.max_depth);
}

Result<ReachReport> downstream(const LinkGraph& graph, std::string_view id, const ReachOptions& options) {
  return reach_from({&graph, options.types, true}, id, options.max_depth);
}

Result<ImpactReport> impact_of(const LinkGraph& graph, std::span<const std::string> changed) {
  return attempt<ImpactReport>([&] {
    if (changed.empty()) fail("empty-selection", "name at least one changed item");
    std::vector<ItemIndex> starts;
    starts.reserve(changed.size());
    for (const std::string& id : changed) starts.push_back(graph.at(id));
    ImpactReport impact{.changed = {changed.begin(), changed.end()},
                        .downstream = reach({&graph, dependency_links, true}, starts),
                        .upstream = reach({&graph, dependency_links}, starts)};
    impact.tests = tests_to_repeat(graph, impact);
    return impact;
  });
}

Result<LinkMatrix> link_matrix(const LinkGraph& graph, const ItemSelector& rows, const ItemSelector& columns,
                               LinkTypes types) {
  return attempt<LinkMatrix>([&] {
    LinkMatrix matrix;
    const MatrixAxis row(graph, rows, matrix.rows);
    const MatrixAxis column(graph, columns, matrix.columns);
    for (const auto& [index, type, from, to] : graph.links(types)) {
      if (row.has(from) && column.has(to)) matrix.cells.push_back({row[from], column[to], type, true});
      if (row.has(to) && column.has(from)) matrix.cells.push_back({row[to], column[from], type, false});
    }
    const auto key = [](const LinkMatrix::Cell& cell) {
      return std::tuple(cell.row, cell.column, cell.type, cell.from_row);
    };
    std::ranges::sort(matrix.cells, {}, key);
    matrix.cells.erase(std::ranges::unique(matrix.cells, {}, key).begin(), matrix.cells.end());
    return matrix;
  });
}

void write_fields(JsonWriter& json, const ReachReport& report) {
  json.field("start", report.start);
  write_reached(json, "items", report.items);
}

void write_fields(JsonWriter& json, const ImpactReport& report) {
  json.field("changed", report.changed);
  write_reached(json, "downstream", report.downstream);
  write_reached(json, "upstream", report.upstream);
  json.field("tests", report.tests);
}

void write_fields(JsonWriter& json, const LinkMatrix& matrix) {
  json.field("rows", matrix.rows).field("columns", matrix.columns);
  json.key("cells").objects(matrix.cells, [&](const LinkMatrix::Cell& cell) {
    json.field("row", matrix.rows[cell.row]).field("column", matrix.columns[cell.column]);
    json.field("type", name_of(cell.type)).field("from", cell.from_row ? "row" : "column");
  });
}

std::string describe(const ReachReport& report) { return reached_table(report.items); }

std::string describe(const ImpactReport& report) {
  return fmt::format("May have to change too:\n{}\nStatus may change:\n{}\nTests to run again:\n{}\n",
                     reached_table(report.downstream), reached_table(report.upstream),
                     report.tests.empty() ? "none" : join(report.tests, "\n"));
}

/// A line for each row, since a grid would grow with the product of the two selections.
std::string describe(const LinkMatrix& matrix) {
  std::vector<std::vector<std::string>> lines;
  lines.reserve(matrix.rows.size());
  for (const std::string& id : matrix.rows) lines.push_back({id, ""});
  std::vector<bool> linked(matrix.columns.size());
  for (const LinkMatrix::Cell& cell : matrix.cells) {
    std::string& links = lines[cell.row][1];
    links += fmt::format("{}{} {} ({})", links.empty() ? "" : ", ", cell.from_row ? "->" : "<-",
                         matrix.columns[cell.column], name_of(cell.type));
    linked[cell.column] = true;
  }
  for (auto& line : lines) {
    if (line[1].empty()) line[1] = "no link";
  }
  std::vector<std::string> unlinked;
  for (std::size_t column = 0; column < linked.size(); ++column) {
    if (!linked[column]) unlinked.push_back(matrix.columns[column]);
  }
  return align_columns(lines) + (unlinked.empty() ? "" : fmt::format("Columns with no link: {}\n", join(unlinked)));
}

}  // namespace warrant
