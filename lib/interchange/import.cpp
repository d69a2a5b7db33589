#include <set>

#include <fmt/core.h>

#include <warrant/interchange/import.hpp>
#include <warrant/links/name_table.hpp>
#include <warrant/support/files.hpp>

#include "interchange/folder.hpp"
#include "interchange/readers.hpp"

namespace warrant {
namespace interchange {
namespace {

/// Whether `<` comes first, after any byte-order mark and white space.
bool looks_like_xml(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of("\xEF\xBB\xBF\xFF\xFE\0 \t\r\n"sv);
  return first != std::string_view::npos && bytes[first] == '<';
}

/// Hands each file to its reader. ReqIF and Simulink files wait for each other, since links run between them.
class Importer {
 public:
  Importer(const Mapping& mapping, const ImportSink& sink) : collector_(mapping, sink) {}

  void add_path(const std::filesystem::path& path) {
    on_disk_ = true;
    std::error_code unreadable;
    if (!std::filesystem::is_directory(path, unreadable)) {
      add_file(path);
      return;
    }
    for (const std::filesystem::path& file : files_to_import(path, collector_)) add_file(file);
  }

  void add_bytes(std::string bytes, const std::string& name) {
    const ImportFormat stated = collector_.mapping().format;
    const ImportFormat implied = stated != ImportFormat::automatic ? stated : format_by_name(name);
    if (implied == ImportFormat::source) {
      read_source_tags(bytes, name, on_disk_, collector_);
    } else if (stated != ImportFormat::sheet && (looks_like_zip(bytes) || implied == ImportFormat::simulink)) {
      add_archive(bytes, name, implied);
    } else if (implied == ImportFormat::reqif || implied == ImportFormat::junit ||
               (implied == ImportFormat::automatic && looks_like_xml(bytes))) {
      add_document(XmlDocument(name, std::move(bytes)));
    } else {
      read_sheets(bytes, name, collector_);
    }
  }

  Result<Imported> finish() && {
    read_reqif(reqif_documents_, collector_);
    read_simulink(simulink_files_, on_disk_, collector_);
    return std::move(collector_).finish();
  }

  Collector& collector() { return collector_; }

 private:
  void add_file(const std::filesystem::path& path) {
    std::error_code unreadable;
    const std::filesystem::path real = std::filesystem::canonical(path, unreadable);
    if (!unreadable && !read_already_.insert(real).second) return;
    add_bytes(read_file(path).value(), path.string());
    collector_.note_file(path);
  }

  void add_document(XmlDocument document) {
    const ImportFormat stated = collector_.mapping().format;
    const std::string_view root = document.root().name();
    if (stated == ImportFormat::reqif || (stated == ImportFormat::automatic && root == "REQ-IF")) {
      reqif_documents_.push_back(std::move(document));
    } else if (stated == ImportFormat::junit || root.starts_with("testsuite")) {
      read_junit(document, collector_);
    } else {
      document.fail(document.root(), "wrong-format",
                    fmt::format("<{}> is the root of neither ReqIF nor JUnit XML", root));
    }
  }

  void add_archive(const std::string& bytes, const std::string& name, ImportFormat implied) {
    ZipArchive archive(name, bytes);
    const std::size_t documents_before = reqif_documents_.size();
    for (const std::string& member : archive.members()) {
      const std::string lower = lower_case(member);
      if (lower.ends_with(".reqifz")) {
        fail("nested-archive", fmt::format("the member '{}' is itself an archive", member), {name}, "unpack it first");
      }
      if (lower.ends_with(".reqif") && !lower.starts_with("__macosx/"))
        reqif_documents_.push_back(archive.read_xml(member));
    }
    if (reqif_documents_.size() > documents_before) return;
    if (const std::string member = simulink_data_member(archive); !member.empty()) {
      simulink_files_.push_back({name, archive.read_xml(member)});
    } else if (implied == ImportFormat::sheet || archive.contains("xl/workbook.xml")) {
      read_sheets(bytes, name, collector_);
    } else {
      fail("wrong-format", "this archive holds no .reqif document, Simulink set or workbook", {name});
    }
  }

  Collector collector_;
  bool on_disk_ = false;
  std::set<std::filesystem::path> read_already_;
  std::vector<XmlDocument> reqif_documents_;
  std::vector<SimulinkFile> simulink_files_;
};

/// Runs an import that keeps its items and links.
Result<Imported> import_whole(const Mapping& mapping, const std::function<void(Importer&)>& add_inputs) {
  std::vector<Item> items;
  std::vector<Link> links;
  NameTable ids;
  std::vector<std::size_t> first_with_id;
  ImportSink sink;
  Importer importer(mapping, sink);
  sink.link = [&](const Link& link) { links.push_back(link); };
  sink.item = [&](const Item& item) {
    if (const std::size_t number = ids.intern(item.id); number < first_with_id.size()) {
      importer.collector().report(repeated_id(item.id, items[first_with_id[number]].where, item.where));
    } else {
      first_with_id.push_back(items.size());
    }
    items.push_back(item);
  };
  return attempt<Imported>([&] {
    add_inputs(importer);
    Result<Imported> imported = std::move(importer).finish();
    imported->items = std::move(items);
    imported->links = std::move(links);
    return imported;
  });
}

void add_paths(Importer& importer, std::span<const std::filesystem::path> paths) {
  if (paths.empty()) fail("no-files", "there is no file to import");
  for (const std::filesystem::path& path : paths) importer.add_path(path);
}

}  // namespace
}  // namespace interchange

Result<Imported> import_files(std::span<const std::filesystem::path> paths, const Mapping& mapping) {
  return interchange::import_whole(mapping, [&](interchange::Importer& importer) { add_paths(importer, paths); });
}

Result<Imported> import_file(const std::filesystem::path& path, const Mapping& mapping) {
  return import_files({&path, 1}, mapping);
}

Result<Imported> import_bytes(std::string bytes, const std::string& name, const Mapping& mapping) {
  return interchange::import_whole(
      mapping, [&](interchange::Importer& importer) { importer.add_bytes(std::move(bytes), name); });
}

Result<Imported> import_files(std::span<const std::filesystem::path> paths, const Mapping& mapping,
                              const ImportSink& sink) {
  return attempt<Imported>([&] {
    interchange::Importer importer(mapping, sink);
    add_paths(importer, paths);
    return std::move(importer).finish();
  });
}

}  // namespace warrant
