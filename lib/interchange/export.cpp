#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/archive/zip.hpp>
#include <warrant/interchange/export.hpp>
#include <warrant/links/contents.hpp>
#include <warrant/support/files.hpp>

#include "interchange/own_format.hpp"

namespace warrant {
namespace {

void require_exportable_text(std::initializer_list<std::string_view> fields, const Attributes& attributes,
                             const Location& where) {
  const auto check = [&](std::string_view text) {
    if (!find_invalid_text(text)) return;
    fail("not-utf8", fmt::format("'{}' has text that is not UTF-8, which cannot be exported", *fields.begin()), where);
  };
  std::ranges::for_each(fields, check);
  for (const Attribute& attribute : attributes) {
    check(attribute.name);
    check(attribute.value);
  }
}

void require_exportable(std::span<const Item> items, std::span<const Link> links) {
  std::unordered_map<std::string_view, const Item*> by_id(items.size());
  for (const Item& item : items) {
    if (item.id.empty()) fail("missing-id", "an item with no id cannot be exported", item.where);
    if (const auto [first, is_new] = by_id.try_emplace(item.id, &item); !is_new) {
      throw Failure(interchange::repeated_id(item.id, first->second->where, item.where));
    }
    require_exportable_text({item.id, item.title, item.text, item.formal, item.set, item.parent, item.variant},
                            item.attributes, item.where);
  }
  for (const Link& link : links) {
    if (link.from.empty() || link.to.empty()) fail("missing-end", "a link with one end cannot be exported", link.where);
    if (link.type == LinkType::nest)
      fail("bad-link", "nesting is exported from an item's parent, not as a link", link.where);
    require_exportable_text({link.from, link.to, link.label}, link.attributes, link.where);
  }
}

ExportFormat export_format_of(const std::filesystem::path& path) {
  const std::string extension = lower_case(path.extension().string());
  if (extension == ".reqif") return ExportFormat::reqif;
  if (extension == ".reqifz") return ExportFormat::reqifz;
  if (extension == ".csv") return ExportFormat::csv;
  fail("unknown-format", "the name of an export must end in .reqif, .reqifz or .csv", {path.string()});
}

void add_mentioned_items(Imported& imported) {
  std::unordered_set<std::string_view> defined;
  imported.items.reserve(imported.items.size() + imported.mentioned.size());
  for (const Item& item : imported.items) defined.insert(item.id);
  for (Item& item : imported.mentioned) {
    if (!defined.contains(item.id)) imported.items.push_back(std::move(item));
  }
}

}  // namespace

Result<std::string> export_bytes(ExportFormat format, std::span<const Item> items, std::span<const Link> links) {
  return attempt<std::string>([&] {
    require_exportable(items, links);
    if (format == ExportFormat::csv) return interchange::write_csv(items, links);
    ZipMember document{"requirements.reqif"};
    interchange::write_reqif(items, links, [&](std::string_view piece) { document.bytes += piece; });
    return format == ExportFormat::reqifz ? pack_zip({&document, 1}) : std::move(document.bytes);
  });
}

Result<ExportReport> export_file(const std::filesystem::path& path, std::span<const Item> items,
                                 std::span<const Link> links) {
  return attempt<ExportReport>([&] {
    if (const ExportFormat format = export_format_of(path); format != ExportFormat::reqif) {
      write_file(path, export_bytes(format, items, links).value()).value();
    } else {
      // It is twenty times the size of what it says, so it is not held in memory.
      require_exportable(items, links);
      AtomicFile file(path);
      interchange::write_reqif(items, links, [&](std::string_view piece) { file.write(piece); });
      file.commit();
    }
    return ExportReport{path.string(), items.size(), links.size()};
  });
}

Result<ExportReport> export_file(const std::filesystem::path& path, const LinkGraph& graph) {
  const GraphContents contents = contents_of(graph);
  return export_file(path, contents.items, contents.links);
}

Result<ExportReport> convert_files(std::span<const std::filesystem::path> inputs, const Mapping& mapping,
                                   const std::filesystem::path& output) {
  return attempt<ExportReport>([&] {
    export_format_of(output);
    Diagnostics diagnostics;
    Imported imported = import_files(inputs, mapping).collect(diagnostics);
    if (has_errors(diagnostics)) throw Failure(diagnostics);
    for (const std::filesystem::path& input : imported.files) {
      std::error_code no_such_file;
      if (!std::filesystem::equivalent(input, output, no_such_file)) continue;
      fail("file", "the export would overwrite a file that it is made from", {output.string()});
    }
    if (!imported.results.empty()) {
      diagnostics.push_back({.code = "results-not-exported",
                             .message = "an export holds items and links, but not the outcomes of tests",
                             .severity = Severity::warning});
    }
    add_mentioned_items(imported);
    ExportReport report = export_file(output, imported.items, imported.links).value();
    return Result<ExportReport>(std::move(report), std::move(diagnostics));
  });
}

void write_fields(JsonWriter& json, const ExportReport& report) {
  json.field("file", report.file).field("item_count", report.items).field("link_count", report.links);
}

std::string describe(const ExportReport& report) {
  return fmt::format("wrote {} and {} to {}\n", counted(report.items, "item"), counted(report.links, "link"),
                     report.file);
}

}  // namespace warrant
