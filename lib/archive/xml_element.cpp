#include <pugixml.hpp>

#include <warrant/archive/xml.hpp>

namespace warrant {
namespace {

pugi::xml_node node_at(void* address) { return pugi::xml_node(static_cast<pugi::xml_node_struct*>(address)); }

struct QualifiedName {
  std::string_view prefix;
  std::string_view local;
};

QualifiedName split_name(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) return {{}, name};
  return {name.substr(0, colon), name.substr(colon + 1)};
}

/// The URI to which `element` itself binds `prefix`, or null.
const char* own_binding(pugi::xml_node element, std::string_view prefix) {
  for (auto attribute = element.first_attribute(); !attribute.empty(); attribute = attribute.next_attribute()) {
    if (*attribute.name() != 'x') continue;
    const QualifiedName name = split_name(attribute.name());
    const bool binds =
        prefix.empty() ? name.prefix.empty() && name.local == "xmlns" : name.prefix == "xmlns" && name.local == prefix;
    if (binds) return attribute.value();
  }
  return nullptr;
}

std::string_view resolve_prefix(pugi::xml_node element, std::string_view prefix) {
  if (prefix == "xml") return "http://www.w3.org/XML/1998/namespace";
  for (; !element.empty(); element = element.parent()) {
    if (const char* uri = own_binding(element, prefix)) return uri;
  }
  return {};
}

/// Whether `element` is in the same namespace as `relative`, its parent or sibling. The usual case needs no search.
bool shares_namespace(pugi::xml_node element, std::string_view prefix, pugi::xml_node relative) {
  const std::string_view relative_prefix = split_name(relative.name()).prefix;
  const bool inherited = prefix == relative_prefix && own_binding(element, prefix) == nullptr &&
                         (relative == element.parent() || own_binding(relative, prefix) == nullptr);
  return inherited || resolve_prefix(element, prefix) == resolve_prefix(relative, relative_prefix);
}

void* find_element(pugi::xml_node from, std::string_view name, pugi::xml_node relative) {
  for (; !from.empty(); from = from.next_sibling()) {
    const char* const spelling = from.name();
    if (*spelling == '\0') continue;  // Of the nodes that are kept, only elements have a name.
    if (name.empty()) break;
    const std::string_view written = spelling;
    if (!written.ends_with(name)) continue;
    const QualifiedName found = split_name(written);
    if (found.local.size() == name.size() && shares_namespace(from, found.prefix, relative)) break;
  }
  return from.internal_object();
}

std::string append_text_run(std::string text, pugi::xml_node from) {
  for (; !from.empty() && from.type() != pugi::node_element; from = from.next_sibling()) text += from.value();
  return text;
}

}  // namespace

std::string_view XmlElement::name() const { return split_name(node_at(node_).name()).local; }

std::string_view XmlElement::namespace_uri() const {
  return resolve_prefix(node_at(node_), split_name(node_at(node_).name()).prefix);
}

std::optional<std::string_view> XmlElement::find_attribute(std::string_view name) const {
  for (auto found = node_at(node_).first_attribute(); !found.empty(); found = found.next_attribute()) {
    if (found.name() == name) return found.value();
  }
  return std::nullopt;
}

std::string_view XmlElement::attribute(std::string_view uri, std::string_view name) const {
  for (const pugi::xml_attribute found : node_at(node_).attributes()) {
    const auto [prefix, local] = split_name(found.name());
    if (local == name && !prefix.empty() && resolve_prefix(node_at(node_), prefix) == uri) return found.value();
  }
  return {};
}

std::vector<std::pair<std::string_view, std::string_view>> XmlElement::attributes() const {
  std::vector<std::pair<std::string_view, std::string_view>> all;
  for (auto found = node_at(node_).first_attribute(); !found.empty(); found = found.next_attribute()) {
    all.emplace_back(found.name(), found.value());
  }
  return all;
}

XmlElement XmlElement::child(std::string_view name) const {
  return XmlElement(find_element(node_at(node_).first_child(), name, node_at(node_)));
}

XmlElement XmlElement::next_sibling(std::string_view name) const {
  return XmlElement(find_element(node_at(node_).next_sibling(), name, node_at(node_)));
}

// The parser keeps an element's first piece of text as the element's own value.
std::string XmlElement::text() const { return append_text_run(node_at(node_).value(), node_at(node_).first_child()); }

std::string XmlElement::tail() const { return append_text_run({}, node_at(node_).next_sibling()); }

std::size_t XmlElement::offset() const {
  const std::ptrdiff_t name_offset = node_at(node_).offset_debug();
  return name_offset > 0 ? static_cast<std::size_t>(name_offset) - 1 : 0;
}

}  // namespace warrant
