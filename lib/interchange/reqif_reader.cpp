#include <algorithm>
#include <deque>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/links/name_table.hpp>

#include "interchange/own_format.hpp"
#include "interchange/readers.hpp"
#include "interchange/reqif_object.hpp"

namespace warrant::interchange {
namespace {

constexpr std::string_view doors_next_namespace = "http://www.ibm.com/rm";

XmlElement reqif_header(const XmlDocument& document) {
  return document.root().child("THE-HEADER").child("REQ-IF-HEADER");
}

/// Polarion and Simulink put the title of a requirement in ReqIF.ChapterName.
bool titles_requirements_by_chapter_name(const XmlDocument& document) {
  const XmlElement header = reqif_header(document);
  const std::string tool = lower_case(header.child("SOURCE-TOOL-ID").text() + header.child("REQ-IF-TOOL-ID").text());
  return std::ranges::any_of(std::array{"polarion", "simulink", "mathworks", "matlab", "requirements toolbox"},
                             [&](std::string_view name) { return has_part(tool, name); });
}

bool same_wording(const Item& left, const Item& right) {
  return left.id == right.id && left.title == right.title && left.text == right.text && left.formal == right.formal;
}

class ReqifReader {
 public:
  ReqifReader(std::span<const XmlDocument> documents, Collector& collector)
      : documents_(documents), collector_(collector), types_(documents, collector) {}

  void read() {
    require_mapped_fields(types_.names(), collector_.mapping(), {documents_.front().source().name()});
    for_each_document(&ReqifReader::read_extensions);
    for_each_document(&ReqifReader::read_objects);
    merge_doors_next_cores();
    for_each_document(&ReqifReader::read_specifications);
    name_objects();
    add_items();
    for (const Placement& placement : further_placements_) link_to_further_parent(placement);
    for_each_document(&ReqifReader::read_relations);
  }

 private:
  struct Object : ReqifObject {
    std::string_view identifier;
    std::size_t position = 0;
    bool merged = false;  ///< Another object stands for it.
    bool placed = false;
    const Object* parent = nullptr;
  };

  struct Placement {
    const Object* object;
    const Object* parent;
    Location where;
  };

  void for_each_document(void (ReqifReader::*step)(std::size_t)) {
    for (std::size_t document = 0; document < documents_.size(); ++document) (this->*step)(document);
  }

  [[nodiscard]] XmlChildren members(std::size_t document, std::string_view list, std::string_view name) const {
    return reqif_content(documents_[document]).child(list).children(name);
  }

  Object* find(std::string_view identifier) {
    const auto number = identifiers_.find(identifier);
    return number ? named_[*number] : nullptr;
  }

  /// The object that an identifier stands for, which is null if it is new.
  Object*& slot_for(std::string_view identifier) {
    const std::size_t number = identifiers_.intern(identifier);
    named_.resize(identifiers_.size());
    return named_[number];
  }

  void read_extensions(std::size_t document) {
    const XmlElement tool = reqif_header(documents_[document]).child("REQ-IF-TOOL-ID");
    if (tool.text().starts_with(own_reqif::tool)) {
      require_own_version(tool.text().substr(own_reqif::tool.size()), documents_[document].where(tool));
    }
    for (const XmlElement extension : documents_[document].root().child("TOOL-EXTENSIONS").children()) {
      for (const XmlElement group : extension.children()) {
        if (group.namespace_uri() != doors_next_namespace) continue;
        for (const XmlElement artifact : group.children("SPEC-OBJECT-EXTENSION")) read_doors_next_artifact(artifact);
      }
    }
  }

  void read_doors_next_artifact(XmlElement artifact) {
    std::string identifier;
    for (const XmlElement child : artifact.children()) {
      if (child.name() == "SPEC-OBJECT-REF") identifier = trim(child.text());
    }
    if (says_yes(artifact.child("HEADING").text())) marked_headings_.emplace(identifier, Done{});
    if (const XmlElement core = artifact.child("CORE-SPEC-OBJECT-REF"))
      uses_of_cores_.emplace_back(identifier, trim(core.text()));
  }

  void read_objects(std::size_t document) {
    const XmlDocument& xml = documents_[document];
    const bool chapter_names = !types_.has_heading_type(document) && !titles_requirements_by_chapter_name(xml);
    for (const XmlElement element : members(document, "SPEC-OBJECTS", "SPEC-OBJECT")) {
      const std::string_view identifier = trim(element.attribute("IDENTIFIER"));
      if (identifier.empty()) xml.fail(element, "bad-reqif", "this SPEC-OBJECT has no IDENTIFIER");
      const ReqifType& type = types_.type_of(element, document);
      const ReqifObjectContext context{.type = type.name,
                                       .long_name = element.attribute("LONG-NAME"),
                                       .description = element.attribute("DESC"),
                                       .marked_as_heading = marked_headings_.contains(identifier),
                                       .chapter_name_marks_headings = chapter_names};
      Object object{to_object(types_.values_of(element, type, document), context, collector_), identifier,
                    objects_.size()};
      object.item.where = xml.where(element);
      if (Object*& first = slot_for(identifier); first == nullptr) {
        first = &objects_.emplace_back(std::move(object));
      } else {
        omit_repeat(object, *first);
      }
    }
  }

  void omit_repeat(const Object& repeat, const Object& first) {
    const bool same = same_wording(repeat.item, first.item) && repeat.deleted == first.deleted;
    collector_.omit(same ? "repeated-object" : "duplicate-id",
                    {std::string(repeat.identifier),
                     fmt::format("{} object with this IDENTIFIER is at {}", same ? "the same" : "a different",
                                 to_string(first.item.where)),
                     repeat.item.where},
                    same ? Severity::note : Severity::error);
  }

  /// DOORS Next writes an artifact once for each module that uses it, and perhaps once more on its own. Links may end
  /// at any of them.
  void merge_doors_next_cores() {
    NameMap<Object*> first_use;
    for (const auto& [use, core] : uses_of_cores_) {
      if (find(use) == nullptr) continue;
      Object& survivor = *first_use.try_emplace(core, find(use)).first->second;
      merge_into(survivor, use);
      merge_into(survivor, core);
    }
  }

  void merge_into(Object& survivor, std::string_view identifier) {
    Object* const object = find(identifier);
    const Item& kept = survivor.item;
    if (object != nullptr && object != &survivor) {
      if (!same_wording(object->item, kept)) return;
      object->merged = true;
      collector_.omit(
          "repeated-object",
          {std::string(identifier), fmt::format("it is the same artifact as the one at {}", to_string(kept.where)),
           object->item.where},
          Severity::note);
    }
    slot_for(identifier) = &survivor;
  }

  void name_objects() {
    std::vector<Item*> live;
    std::vector<std::string> identifiers;
    for (Object& object : objects_) {
      if (object.merged) continue;
      if (object.deleted) {
        // Its readable id may have been given to another object since.
        const std::string name = object.item.id.empty() ? std::string(object.identifier) : object.item.id;
        collector_.omit("deleted-object", {name, "it is marked as deleted", object.item.where}, Severity::note);
        object.item.id = object.identifier;
        continue;
      }
      if (!object.is_own) {
        object.item.attributes.push_back(
            {std::string(own_reqif::identifier_attribute), std::string(object.identifier)});
      }
      live.push_back(&object.item);
      identifiers.emplace_back(object.identifier);
    }
    settle_ids(live, identifiers, collector_);
  }

  void read_specifications(std::size_t document) {
    for (const XmlElement specification : members(document, "SPECIFICATIONS", "SPECIFICATION")) {
      std::string name(trim(specification.attribute("LONG-NAME")));
      if (name.empty()) name = specification.attribute("IDENTIFIER");
      read_children(specification, nullptr, name, document);
    }
  }

  /// The children of an object that is deleted or missing move up to its parent.
  void read_children(XmlElement node, const Object* parent, const std::string& set, std::size_t document) {
    for (const XmlElement child : node.child("CHILDREN").children("SPEC-HIERARCHY")) {
      const std::string identifier = reference_in(child, "OBJECT");
      Object* const object = find(identifier);
      if (object == nullptr) {
        collector_.warn("dangling-reference", fmt::format("the hierarchy names '{}', which is no object", identifier),
                        documents_[document].where(child));
      }
      const bool live = object != nullptr && !object->deleted;
      if (live) place(*object, parent, set, child, document);
      read_children(child, live ? object : parent, set, document);
    }
  }

  void place(Object& object, const Object* parent, const std::string& set, XmlElement node, std::size_t document) {
    if (!object.placed) {
      object.placed = true;
      object.parent = parent;
      if (object.item.set.empty() && !object.is_own) object.item.set = set;
      in_order_.push_back(&object);
    } else if (parent != nullptr && parent != &object && parent != object.parent) {
      further_placements_.push_back({&object, parent, documents_[document].where(node)});
    }
  }

  /// An item is nested once. As the child of a second requirement, it must count there too.
  void link_to_further_parent(const Placement& placement) {
    const Item& child = placement.object->item;
    const Item& parent = placement.parent->item;
    collector_.add(Link{.type = has_status(child.kind) && has_status(parent.kind) ? LinkType::refine : LinkType::other,
                        .from = child.id,
                        .to = parent.id,
                        .label = "also nested under",
                        .where = placement.where});
  }

  void add_items() {
    const bool has_hierarchy = !in_order_.empty();
    for (Object& object : objects_) {
      std::string& parent = object.item.parent;
      if (!parent.empty()) parent.insert(0, collector_.mapping().id_prefix);
      if (object.parent != nullptr) parent = object.parent->item.id;
      if (object.placed || object.deleted || object.merged) continue;
      in_order_.push_back(&object);
      collector_.report({.code = "outside-hierarchy",
                         .message = fmt::format("'{}' is in no specification's hierarchy", object.item.id),
                         .where = object.item.where,
                         .severity = has_hierarchy ? Severity::warning : Severity::note});
    }
    // Warrant lists objects in the order of the items, which their nesting need not follow.
    if (std::ranges::all_of(in_order_, &Object::is_own)) std::ranges::sort(in_order_, {}, &Object::position);
    for (const Object* object : in_order_) collector_.add(object->item);
  }

  void read_relations(std::size_t document) {
    const XmlDocument& xml = documents_[document];
    Link link;
    for (const XmlElement element : members(document, "SPEC-RELATIONS", "SPEC-RELATION")) {
      link.where = xml.where(element);
      link.from = reference_in(element, "SOURCE");
      link.to = reference_in(element, "TARGET");
      if (link.from.empty() || link.to.empty())
        xml.fail(element, "bad-reqif", "this relation lacks its SOURCE or TARGET");
      if (documents_.size() > 1 && is_repeat(element, link)) continue;
      const Object* const source = resolve(link.from, link.where);
      const Object* const target = resolve(link.to, link.where);
      const ReqifType& type = types_.type_of(element, document);
      describe_link(link, types_.values_of(element, type, document), type.name, collector_);

      const Object* const dependent = target != nullptr && link.from == target->item.id ? target : source;
      if (dependent != nullptr && dependent->deleted) {
        collector_.omit("deleted-object", {"", "the link starts at a deleted object", link.where}, Severity::note);
        continue;
      }
      if (dependent != nullptr && only_traces(link, *dependent)) link.type = tracing_link_from(dependent->item.kind);
      collector_.add(link);
    }
  }

  /// Whether the link is a Derive link only because that is what its name means between requirements.
  [[nodiscard]] bool only_traces(const Link& link, const Object& from) const {
    return link.type == LinkType::derive && !from.is_own && collector_.vocabulary().mapped_link(link.label) == nullptr;
  }

  bool is_repeat(XmlElement relation, const Link& link) {
    const std::string_view identifier = relation.attribute("IDENTIFIER");
    if (relations_.insert(fmt::format("{} {} {}", identifier, link.from, link.to)).second) return false;
    collector_.omit("repeated-object", {std::string(identifier), "the same relation has been read already", link.where},
                    Severity::note);
    return true;
  }

  /// Turns the identifier at one end of a relation into an id.
  const Object* resolve(std::string& end, const Location& where) {
    const Object* const object = find(end);
    if (object == nullptr || object->deleted) {
      collector_.warn("dangling-reference",
                      fmt::format("the relation names '{}', which is {}", end,
                                  object == nullptr ? "no object in these files" : "deleted"),
                      where);
    }
    if (object != nullptr) end = object->item.id;
    return object;
  }

  std::span<const XmlDocument> documents_;
  Collector& collector_;
  ReqifTypes types_;
  NameMap<Done> marked_headings_;
  std::vector<std::pair<std::string, std::string>> uses_of_cores_;
  std::deque<Object> objects_;
  NameTable identifiers_;
  std::vector<Object*> named_;  ///< By the number of an identifier.
  std::vector<const Object*> in_order_;
  std::vector<Placement> further_placements_;
  std::unordered_set<std::string> relations_;
};

}  // namespace

void read_reqif(std::span<const XmlDocument> documents, Collector& collector) {
  if (!documents.empty()) ReqifReader(documents, collector).read();
}

}  // namespace warrant::interchange
