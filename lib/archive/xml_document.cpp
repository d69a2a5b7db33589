#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include <fmt/core.h>
#include <pugixml.hpp>

#include <warrant/archive/xml.hpp>
#include <warrant/support/text.hpp>

#include "archive/xml_encoding.hpp"

// pugixml passes over some faults that would change what is read. The checks here find those.

namespace warrant {
namespace {

[[noreturn]] void fail_at(const Source& source, std::ptrdiff_t offset, std::string code, std::string message) {
  const auto at = static_cast<std::size_t>(std::max<std::ptrdiff_t>(offset, 0));
  source.fail({at, at + 1}, std::move(code), std::move(message));
}

/// Whether `name`, which stands between `&` and `;`, names a character.
bool is_known_reference(std::string_view name) {
  if (!name.starts_with('#')) return name == "lt" || name == "gt" || name == "amp" || name == "quot" || name == "apos";
  const bool hexadecimal = name.starts_with("#x");
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t point = 0;
  const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), point, hexadecimal ? 16 : 10);
  const bool surrogate = point >= 0xD800 && point <= 0xDFFF;
  return error == std::errc() && end == name.data() + name.size() && point != 0 && point <= 0x10FFFF && !surrogate;
}

/// The end of the comment, CDATA section or processing instruction that holds `offset`, or else `offset`.
/// No such section is open at `from`.
std::size_t skip_literal_section(std::string_view text, std::size_t from, std::size_t offset) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> sections{
      {{"<!--", "-->"}, {"<![CDATA[", "]]>"}, {"<?", "?>"}}};
  const std::string_view before = text.substr(0, offset);
  while ((from = before.find('<', from)) != std::string_view::npos) {
    const std::string_view rest = text.substr(from++);
    for (const auto& [opener, closer] : sections) {
      if (!rest.starts_with(opener)) continue;
      from = std::min(text.find(closer, from - 1 + opener.size()), text.size());
      if (from > offset) return from;
    }
  }
  return offset;
}

void check_references(const Source& source) {
  constexpr std::size_t longest_reference = 32;
  const std::string_view text = source.text();
  std::size_t outside_sections = 0;
  for (std::size_t at = text.find('&'); at != std::string_view::npos; at = text.find('&', at + 1)) {
    const std::string_view ahead = text.substr(at + 1, longest_reference);
    const std::size_t length = ahead.find(';');
    if (length != std::string_view::npos && is_known_reference(ahead.substr(0, length))) continue;
    outside_sections = skip_literal_section(text, outside_sections, at);
    if (outside_sections == at) {
      source.fail({at, at + 1}, "bad-xml", "this '&' starts no reference that XML defines", "write '&amp;' for '&'");
    }
    at = outside_sections;
  }
}

void check_top_level(const Source& source, const pugi::xml_document& tree) {
  bool seen_root = false;
  for (const pugi::xml_node node : tree.children()) {
    const std::string_view value = node.value();
    if (node.type() == pugi::node_doctype) {
      if (value.find("<!ENTITY") == std::string_view::npos) continue;
      fail_at(source, node.offset_debug(), "xml-entity", "this document declares entities, which are never expanded");
    }
    if (node.type() == pugi::node_element) {
      if (seen_root) fail_at(source, node.offset_debug() - 1, "bad-xml", "this is a second root element");
      seen_root = true;
    } else if (!trim(value).empty()) {
      fail_at(source, node.offset_debug(), "bad-xml", "this text stands outside any XML element");
    }
  }
  if (!seen_root) fail_at(source, 0, "bad-xml", "this file has no XML element");
}

class ElementChecker : public pugi::xml_tree_walker {
 public:
  explicit ElementChecker(const Source& source) : source_(source) {}

  bool for_each(pugi::xml_node& node) override {
    if (static_cast<std::size_t>(depth()) >= max_xml_depth && node.type() == pugi::node_element) {
      refuse(node, "too-deep", fmt::format("elements nest deeper than the limit of {}", max_xml_depth));
    }
    const pugi::xml_attribute first = node.first_attribute();
    if (first.next_attribute().empty()) return true;
    names_.clear();
    for (auto found = first; !found.empty(); found = found.next_attribute()) names_.emplace_back(found.name());
    if (names_.size() > max_xml_attributes) {
      refuse(node, "too-large", fmt::format("this element has more than {} attributes", max_xml_attributes));
    }
    std::ranges::sort(names_);
    if (const auto twice = std::ranges::adjacent_find(names_); twice != names_.end()) {
      refuse(node, "bad-xml", fmt::format("this element has the attribute '{}' twice", *twice));
    }
    return true;
  }

 private:
  [[noreturn]] void refuse(pugi::xml_node element, std::string code, std::string message) const {
    fail_at(source_, element.offset_debug() - 1, std::move(code), std::move(message));
  }

  const Source& source_;
  std::vector<std::string_view> names_;
};

}  // namespace

struct XmlDocument::State {
  State(std::string name, std::string text) : source(std::move(name), std::move(text)) {}

  Source source;
  pugi::xml_document tree;
};

XmlDocument::XmlDocument(std::string name, std::string bytes) {
  std::string decoded = decode_xml(std::move(bytes), name);
  state_ = std::make_unique<State>(std::move(name), std::move(decoded));
  const std::string_view text = source().text();
  constexpr unsigned options = pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_embed_pcdata |
                               pugi::parse_doctype | pugi::parse_fragment;
  // With the final NUL, or the parser would overwrite the last character.
  const auto parsed = state_->tree.load_buffer(text.data(), text.size() + 1, options, pugi::encoding_utf8);
  if (parsed.status == pugi::status_out_of_memory) throw std::bad_alloc();
  if (!parsed) {
    const bool cut_off = text.find('>', static_cast<std::size_t>(parsed.offset) + 1) == std::string_view::npos;
    fail_at(source(), parsed.offset, "bad-xml",
            fmt::format("this XML is {} ({})", cut_off ? "cut off or malformed" : "malformed",
                        lower_case(parsed.description())));
  }
  check_top_level(source(), state_->tree);
  check_references(source());
  ElementChecker checker(source());
  state_->tree.traverse(checker);
}

XmlDocument::XmlDocument(XmlDocument&&) noexcept = default;
XmlDocument& XmlDocument::operator=(XmlDocument&&) noexcept = default;
XmlDocument::~XmlDocument() = default;

XmlElement XmlDocument::root() const { return XmlElement(state_->tree.document_element().internal_object()); }

const Source& XmlDocument::source() const { return state_->source; }

void XmlDocument::fail(XmlElement element, std::string code, std::string message, std::string hint) const {
  const std::size_t at = element.offset();
  source().fail({at, source().text().find_first_of(" \t\r\n/>", at)}, std::move(code), std::move(message),
                std::move(hint));
}

}  // namespace warrant
