#include <algorithm>
#include <numeric>

#include <warrant/links/name_table.hpp>

#include "report/formats.hpp"
#include "report/outline.hpp"

namespace warrant::reporting {
namespace {

/// Writes columns of numbers, which are small and quick for a browser to read. Items are numbered as in the graph, and
/// text that repeats is a number in "texts".
class PageData {
 public:
  explicit PageData(const ReportDocument& document) : document_(document), graph_(*document.graph) {
    texts_.intern("");
  }

  std::string write() && {
    json_.object([&] {
      write_vocabulary();
      json_.key("items").object([&] { write_items(); });
      json_.key("links").object([&] { write_links(); });
      json_.key("rows").object([&] { write_rows(); });
      json_.key("grounds").object([&] { write_grounds(); });
      json_.key("cases").objects(document_.cases, [&](const ReportCase& one) { write_case(one); });
      json_.key("plots").objects(document_.plots, [&](const ReportPlot& plot) { write_plot(plot); });
      json_.key("plotRemarks").objects(document_.plot_remarks, [&](const auto& remark) {
        json_.field("source", remark.first).field("remark", remark.second);
      });
      column("texts", numbers_below(texts_.size()), [&](std::uint32_t text) { return texts_[text]; });
    });
    return std::move(json_).text();
  }

 private:
  static constexpr std::int64_t none = -1;

  static std::vector<std::uint32_t> numbers_below(std::size_t end) {
    std::vector<std::uint32_t> numbers(end);
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
  }

  template <class Range, class Value>
  void column(std::string_view name, const Range& elements, Value value_of) {
    json_.key(name).array(elements, [&](const auto& element) { json_.value(value_of(element)); });
  }

  [[nodiscard]] std::int64_t number_of(std::string_view id) const {
    const std::optional<ItemIndex> item = id.empty() ? std::nullopt : graph_.find_id(id);
    return item ? *item : none;
  }

  void write_vocabulary() {
    column("statuses", status_names, std::identity());
    column("kinds", item_kind_names, std::identity());
    column("linkTypes", link_type_names, std::identity());
    column("reasons", numbers_below(static_cast<std::size_t>(StatusReason::implemented) + 1),
           [](std::uint32_t reason) { return to_string(StatusCause{static_cast<StatusReason>(reason), "{}"}); });
    json_.field("variants", document_.variants);
  }

  void write_items() {
    const std::vector<ItemIndex> items = numbers_below(graph_.id_count());
    column("id", items, [&](ItemIndex item) { return graph_.id(item); });
    column("kind", items,
           [&](ItemIndex item) { return graph_.exists(item) ? static_cast<int>(graph_.kind(item)) : none; });
    column("title", items, [&](ItemIndex item) { return graph_.title(item); });
    column("text", items, [&](ItemIndex item) { return graph_.text(item); });
    column("formal", items, [&](ItemIndex item) { return graph_.formal(item); });
    column("set", items, [&](ItemIndex item) { return texts_.intern(graph_.set(item)); });
    column("variant", items, [&](ItemIndex item) { return texts_.intern(graph_.variant(item)); });
    column("english", items, [&](ItemIndex item) {
      const auto english = document_.english.find(graph_.id(item));
      return english != document_.english.end() ? texts_.intern(english->second) : 0;
    });
    write_notes(items);
  }

  /// Where each item is, and its attributes as names and values in turn.
  void write_notes(const std::vector<ItemIndex>& items) {
    NameMap<std::uint32_t> shown_files;
    std::vector<std::uint32_t> files(items.size());
    std::vector<std::size_t> lines(items.size());
    json_.key("attributes").object([&] {
      for (const ItemIndex index : graph_.items()) {
        const Item item = graph_.item(index);
        const auto [file, is_new] = shown_files.try_emplace(item.where.file);
        if (is_new) file->second = texts_.intern(shown_path(document_, item.where.file));
        files[index] = file->second;
        lines[index] = item.where.line;
        if (item.attributes.empty()) continue;
        json_.key(std::to_string(index)).array(item.attributes, [&](const Attribute& attribute) {
          json_.value(texts_.intern(attribute.name)).value(texts_.intern(attribute.value));
        });
      }
    });
    json_.field("file", files).field("line", lines);
  }

  void write_links() {
    LinkTypes every_type = stated_links;
    every_type.add(LinkType::nest);
    const std::vector<LinkEdge> links = graph_.links(every_type);
    std::vector<bool> is_suspect(graph_.link_index_count());
    for (const SuspectLink& suspect : document_.status.suspect_links) {
      const auto from = graph_.find_id(suspect.link.from);
      const auto to = graph_.find_id(suspect.link.to);
      if (!from || !to) continue;
      for (const LinkEdge& link : graph_.links_between(*from, *to, suspect.link.type)) is_suspect[link.index] = true;
    }
    column("type", links, [](const LinkEdge& link) { return static_cast<int>(link.type); });
    column("from", links, [](const LinkEdge& link) { return link.from; });
    column("to", links, [](const LinkEdge& link) { return link.to; });
    column("suspect", links, [&](const LinkEdge& link) { return is_suspect[link.index] ? 1 : 0; });
  }

  void write_rows() {
    using Row = RequirementStatus;
    const std::vector<Row>& rows = document_.status.requirements;
    const std::vector<std::string>& variants = document_.variants;
    column("item", rows, [&](const Row& row) { return number_of(row.id); });
    column("variant", rows,
           [&](const Row& row) { return std::ranges::find(variants, row.variant) - variants.begin(); });
    column("status", rows, [](const Row& row) { return static_cast<int>(row.status); });
    column("implementation", rows, [](const Row& row) { return static_cast<int>(row.implementation); });
    column("reason", rows, [](const Row& row) { return static_cast<int>(row.cause.reason); });
    column("at", rows, [&](const Row& row) { return number_of(row.cause.at); });
    column("source", rows, [&](const Row& row) { return number_of(row.cause.source); });
    column("via", rows, [&](const Row& row) { return number_of(row.via); });
    std::size_t end = 0;
    column("groundsEnd", document_.grounds, [&](const auto& grounds) { return end += grounds.size(); });
  }

  void write_grounds() {
    using Ground = const StatusGround*;
    std::vector<Ground> grounds;
    for (const std::vector<StatusGround>& of_row : document_.grounds) {
      for (const StatusGround& ground : of_row) grounds.push_back(&ground);
    }
    column("status", grounds, [](Ground ground) { return static_cast<int>(ground->status); });
    column("reason", grounds, [](Ground ground) { return ground->reason ? static_cast<int>(*ground->reason) : none; });
    column("source", grounds, [&](Ground ground) { return number_of(ground->source); });
    column("kind", grounds,
           [&](Ground ground) { return ground->evidence ? texts_.intern(name_of(ground->evidence->kind)) : 0; });
    column("detail", grounds, [&](Ground ground) { return texts_.intern(describe_ground(*ground)); });
  }

  void write_limits(const std::vector<PlotLimit>& limits) {
    json_.key("limits").objects(limits, [&](const PlotLimit& limit) {
      json_.field("comparison", limit.comparison).field("value", limit.value);
    });
  }

  void write_measures(const std::vector<PlotMeasure>& measures) {
    json_.key("measures").objects(measures, [&](const PlotMeasure& measure) {
      json_.field("name", measure.name).field("definition", measure.definition).field("value", measure.value);
      write_limits(measure.limits);
    });
  }

  void write_case(const ReportCase& one) {
    json_.field("item", number_of(one.name)).field("status", static_cast<int>(one.status));
    json_.field("details", one.details);
    write_measures(one.measures);
  }

  void write_curve(std::string_view name, const Curve& curve) {
    json_.key(name).object(
        [&] { json_.field("times", curve.times).field("values", curve.values).field("samples", curve.samples); });
  }

  void write_plot(const ReportPlot& plot) {
    constexpr std::array signal_kinds{"boolean", "integer", "real"};
    json_.field("source", plot.source).field("run", plot.run).field("subject", plot.subject);
    json_.field("statement", plot.statement).field("verdict", name_of(plot.verdict));
    json_.field("explanation", plot.explanation).field("signalsLeftOut", plot.signals_left_out);
    column("requirements", plot.requirements, [&](const std::string& id) { return number_of(id); });
    write_measures(plot.measures);
    json_.key("marks").objects(plot.marks, [&](const PlotMark& mark) {
      json_.field("kind", plot_mark_names.at(static_cast<std::size_t>(mark.kind)));
      json_.field("time", mark.time).field("remark", mark.remark);
    });
    json_.key("signals").objects(plot.signals, [&](const PlotSignal& signal) {
      json_.field("name", signal.name).field("kind", signal_kinds.at(static_cast<std::size_t>(signal.kind)));
      write_limits(signal.limits);
      write_curve("whole", signal.whole);
      write_curve("closeUp", signal.close_up);
    });
  }

  const ReportDocument& document_;
  const LinkGraph& graph_;
  NameTable texts_;
  JsonWriter json_;
};

}  // namespace

std::string page_data(const ReportDocument& document) { return PageData(document).write(); }

}  // namespace warrant::reporting
