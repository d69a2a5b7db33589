#include <map>

#include <fmt/core.h>

#include <warrant/links/suspect.hpp>
#include <warrant/support/files.hpp>

#include "interchange/simulink_set.hpp"

namespace warrant::interchange {
namespace {

constexpr std::string_view requirements_domain = "linktype_rmi_slreq";

XmlElement simulink_set_in(const XmlDocument& document, std::string_view type) {
  for (const XmlElement child : document.root().children()) {
    if (child.name().ends_with(type)) return child;
  }
  return {};
}

std::string without_extension(const std::string& file) { return file.substr(0, file.rfind('.')); }

ItemKind kind_in_domain(std::string_view domain) {
  if (has_part(domain, "test")) return ItemKind::test;
  if (has_part(domain, "simulink") || has_part(domain, "data")) return ItemKind::element;
  return has_part(domain, "matlab") ? ItemKind::code : ItemKind::informational;
}

/// One end of a link, as a link set stores it.
struct StoredEnd {
  std::string domain;
  std::string file;
  std::string key;
  std::string linked_version;
};

class SimulinkReader {
 public:
  SimulinkReader(bool look_beside, Collector& collector) : look_beside_(look_beside), collector_(collector) {}

  void read(std::span<const SimulinkFile> files) {
    for (const SimulinkFile& file : files) {
      const XmlElement set = simulink_set_in(file.document, "RequirementSet");
      if (!set && !simulink_set_in(file.document, "LinkSet")) {
        file.document.fail(file.document.root(), "wrong-format", "this is neither a requirement set nor a link set");
      }
      if (!set) continue;
      RequirementSet requirements = read_requirement_set(file, set, collector_);
      for (const Item& item : requirements.items) collector_.add(item);
      sets_[lower_case(file.path.filename().string())].emplace(file.path.parent_path(), std::move(requirements));
    }
    for (const SimulinkFile& file : files) {
      if (const XmlElement set = simulink_set_in(file.document, "LinkSet")) read_link_set(file, set);
    }
  }

 private:
  void read_link_set(const SimulinkFile& file, XmlElement set) {
    const SimulinkObjects objects(set);
    file_ = &file;
    read_sources(set, {simulink_field(set, "domain"), source_file(file.path, set)}, objects);
  }

  /// The stored path is the author's, and is out of date once the pair of files has been renamed or copied.
  static std::string source_file(const std::filesystem::path& path, XmlElement set) {
    const std::string stored = stored_file_name(simulink_field(set, "artifactUri"));
    const std::string own = path.stem().string();
    const std::size_t tilde = own.rfind('~');
    if (tilde == std::string::npos) return stored.empty() ? own : stored;
    return own.substr(0, tilde) + std::filesystem::path(stored).extension().string();
  }

  void read_sources(XmlElement owner, const StoredEnd& artifact, const SimulinkObjects& objects) {
    for (const XmlElement child : owner.children()) {
      if (child.name() != "outgoingLinks") {
        read_sources(child, artifact, objects);
        continue;
      }
      const XmlElement link = objects.resolve(child);
      const XmlElement destination = objects.resolve(link.child("dest"));
      if (!destination) file_->document.fail(child, "bad-simulink", "this link has no destination");
      add_link(link,
               {artifact.domain, artifact.file, simulink_field(owner, "id"), simulink_field(link, "linkedVersion")},
               read_destination(destination), objects);
    }
  }

  [[nodiscard]] StoredEnd read_destination(XmlElement element) const {
    StoredEnd end{simulink_field(element, "domain"), simulink_field(element, "artifactUri"),
                  simulink_field(element, "artifactId"), simulink_field(element, "linkedVersion")};
    // A link to an imported requirement names the original document, and the set only here.
    const std::string in_set = simulink_field(element, "reqSetUri");
    const std::size_t colon = in_set.rfind(':');
    if (colon != std::string::npos && (end.domain != requirements_domain || end.file.empty() || end.key.empty())) {
      end.domain = requirements_domain;
      end.file = in_set.substr(0, colon);
      end.key = in_set.substr(colon + 1);
    }
    if (!has_part(end.file, "://")) end.file = stored_file_name(end.file);
    if (end.file.empty()) file_->document.fail(element, "bad-simulink", "this destination names no file");
    if (end.domain == requirements_domain && !lower_case(end.file).ends_with(".slreqx")) end.file += ".slreqx";
    return end;
  }

  void add_link(XmlElement element, const StoredEnd& source, const StoredEnd& destination,
                const SimulinkObjects& objects) {
    Link link{.attributes = objects.fields_of(element), .where = file_->document.where(element)};
    std::erase_if(link.attributes,
                  [](const Attribute& each) { return each.name == "typeName" || each.value == "N/A"; });
    if (!destination.linked_version.empty())
      link.attributes.push_back({"dest.linkedVersion", destination.linked_version});
    link.from = resolve(source, link);
    link.to = resolve(destination, link);

    std::string type = simulink_field(element, "typeName");
    if (type.empty()) type = "Relate";
    collector_.give_meaning(link, type);
    if (collector_.vocabulary().mapped_link(type) == nullptr) {
      // In Simulink the source of a Derive link is the parent. And whichever way the others were drawn, it is the
      // requirement that is implemented or verified.
      const bool credits = equal_ignoring_case(type, "Implement") || equal_ignoring_case(type, "Verify");
      const bool from_requirement = source.domain == requirements_domain && destination.domain != requirements_domain;
      if (equal_ignoring_case(type, "Derive") || (credits && from_requirement)) std::swap(link.from, link.to);
    }
    collector_.add(link);
  }

  /// The id of one end of `link`.
  std::string resolve(const StoredEnd& end, Link& link) {
    if (end.domain != requirements_domain) return mention(end, link.where);
    const RequirementSet* const set = find_set(end.file, link.where);
    const auto entry = set != nullptr ? set->by_sid.find(end.key) : decltype(set->by_sid.end()){};
    if (set == nullptr || entry == set->by_sid.end()) {
      if (set != nullptr) {
        collector_.warn("dangling-reference", fmt::format("{} has no item with the sid {}", end.file, end.key),
                        link.where);
      }
      return collector_.mapping().id_prefix + simulink_internal_id(without_extension(end.file), end.key);
    }
    const std::string& id = set->items[entry->second.position].id;
    const auto linked = parse_number(end.linked_version);
    const auto present = parse_number(entry->second.revision);
    if (linked && present && linked != present) {
      std::string reason = fmt::format("'{}' was linked at revision {} and is now at revision {}", id,
                                       end.linked_version, entry->second.revision);
      collector_.warn("outdated-link", reason, link.where);
      link.attributes.push_back({std::string(outdated_attribute), std::move(reason)});
    }
    return id;
  }

  std::string mention(const StoredEnd& end, const Location& where) {
    const bool is_address = has_part(end.file, "://");
    const std::string set = is_address ? end.file : without_extension(end.file);
    std::string id = set;
    if (!end.key.empty()) id.append(end.key.starts_with(':') ? "" : ":").append(end.key);
    collector_.mention({.id = id, .kind = kind_in_domain(end.domain), .set = set, .where = where});
    return id;
  }

  /// A set of this name in the folder of the link set, or else the only one that is being imported.
  const RequirementSet* find_set(const std::string& name, const Location& where) {
    const std::filesystem::path folder = file_->path.parent_path();
    const auto imported = sets_.find(lower_case(name));
    if (imported != sets_.end()) {
      const auto beside = imported->second.find(folder);
      if (beside != imported->second.end()) return &beside->second;
      if (imported->second.size() == 1) return &imported->second.begin()->second;
    }
    const auto [other, is_new] = other_sets_.try_emplace(folder / name);
    if (is_new) other->second = read_set_beside(other->first);
    if (is_new && !other->second) {
      collector_.warn("missing-set", fmt::format("links name the set {}, which is not here, so they dangle", name),
                      where, "import it together with this file, or put it in the same folder");
    }
    return other->second ? &*other->second : nullptr;
  }

  std::optional<RequirementSet> read_set_beside(const std::filesystem::path& path) {
    std::error_code no_such_file;
    if (!look_beside_ || !std::filesystem::is_regular_file(path, no_such_file)) return std::nullopt;
    ZipArchive archive(path.string(), read_file(path).value());
    collector_.note_file(path);
    const std::string member = simulink_data_member(archive);
    if (member.empty()) return std::nullopt;
    const SimulinkFile file{path, archive.read_xml(member)};
    return read_requirement_set(file, simulink_set_in(file.document, "RequirementSet"), collector_);
  }

  bool look_beside_;
  Collector& collector_;
  const SimulinkFile* file_ = nullptr;                             ///< The link set being read.
  NameMap<std::map<std::filesystem::path, RequirementSet>> sets_;  ///< By file name in lower case, then by folder.
  std::map<std::filesystem::path, std::optional<RequirementSet>> other_sets_;
};

}  // namespace

std::string simulink_data_member(ZipArchive& archive) {
  constexpr std::string_view relationships = "_rels/.rels";
  constexpr std::string_view usual_member = "slrequirements/data.xml";
  if (archive.contains(relationships)) {
    const XmlDocument document = archive.read_xml(relationships);
    for (const XmlElement relationship : document.root().children("Relationship")) {
      if (!relationship.attribute("Type").ends_with("/reqData")) continue;
      const std::string_view target = relationship.attribute("Target");
      return std::string(target.substr(target.starts_with('/') ? 1 : 0));
    }
  }
  return std::string(archive.contains(usual_member) ? usual_member : "");
}

void read_simulink(std::span<const SimulinkFile> files, bool look_beside, Collector& collector) {
  SimulinkReader(look_beside, collector).read(files);
}

}  // namespace warrant::interchange
