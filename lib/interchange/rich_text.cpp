#include "interchange/rich_text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <iterator>
#include <optional>

#include <boost/locale/utf.hpp>

#include "interchange/vocabulary.hpp"

namespace warrant::interchange {
namespace {

bool is_block_tag(std::string_view tag) {
  return rank_in("div p br li td th tr ul ol dl dt dd table caption h1 h2 h3 h4 h5 h6 pre blockquote hr address body ",
                 tag)
      .has_value();
}

class FlatText {
 public:
  /// For a start tag and for an end tag.
  void tag(std::string_view name, bool starts) {
    if (name == "sup") raised_ = starts;
    if (is_block_tag(name)) gap_ = true;
  }

  void append(std::string_view text) {
    if (text_.empty()) text_.reserve(text.size());
    while (!text.empty()) {
      const std::string_view word(text.begin(),
                                  std::ranges::find_if(text, [](char letter) { return is_space(letter); }));
      text.remove_prefix(std::max<std::size_t>(word.size(), 1));
      if (word.empty()) {
        gap_ = true;
        continue;
      }
      if (gap_ && !text_.empty()) text_ += ' ';
      // Ten to the third must not become 103.
      if (raised_ && !text_.empty() && is_digit(text_.back()) && !is_letter(word.front())) text_ += '^';
      text_ += word;
      gap_ = raised_ = false;
    }
  }

  [[nodiscard]] std::string text() && { return std::move(text_); }

 private:
  std::string text_;
  bool gap_ = false;
  bool raised_ = false;
};

void flatten_content(XmlElement parent, FlatText& flat) {
  flat.append(parent.text());
  for (const XmlElement child : parent.children()) {
    flat.tag(child.name(), true);
    if (child.name() != "style" && child.name() != "script") flatten_content(child, flat);
    flat.tag(child.name(), false);
    flat.append(child.tail());
  }
}

/// The named characters of HTML 4 that follow each other in Unicode from `first`. A `-` stands for one with no name.
struct EntityRun {
  char32_t first;
  std::string_view names;
};

constexpr EntityRun html_entities[] = {
    {U' ', "nbsp - quot - - - amp apos "},
    {U'<', "lt - gt "},
    {U'¡',
     "iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute micro "
     "para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig "
     "Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times "
     "Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave "
     "eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash ugrave "
     "uacute ucirc uuml yacute thorn yuml "},
    {U'Δ', "Delta "},
    {U'Ω', "Omega "},
    {U'α',
     "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigmaf sigma tau "
     "upsilon phi chi psi omega "},
    {U'–', "ndash mdash - - - lsquo rsquo sbquo - ldquo rdquo bdquo - dagger Dagger bull - - - hellip "},
    {U'€', "euro "},
    {U'←', "larr uarr rarr darr harr "},
    {U'−', "minus "},
    {U'≠', "ne equiv - - le ge "},
};

std::optional<char32_t> entity_character(std::string_view name) {
  if (!name.starts_with('#')) {
    for (const EntityRun& run : html_entities) {
      if (const auto rank = rank_in(run.names, name); rank && name != "-") return run.first + *rank;
    }
    return std::nullopt;
  }
  const bool hexadecimal = name.starts_with("#x") || name.starts_with("#X");
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t point = 0;
  const char* const end = std::from_chars(name.data(), name.data() + name.size(), point, hexadecimal ? 16 : 10).ptr;
  if (end != name.data() + name.size() || point == 0 || !boost::locale::utf::is_valid_codepoint(point)) {
    return std::nullopt;
  }
  return point;
}

/// Takes a reference from the start of `html`, or only its `&` if it is not one.
std::string take_entity(std::string_view& html) {
  constexpr std::size_t longest_entity = 12;
  const std::size_t end = html.substr(0, longest_entity).find(';');
  const auto character = end == std::string_view::npos ? std::nullopt : entity_character(html.substr(1, end - 1));
  html.remove_prefix(character ? end + 1 : 1);
  std::string text;
  boost::locale::utf::utf_traits<char>::encode(character.value_or(U'&'), std::back_inserter(text));
  return text;
}

/// Takes a tag or a comment from the start of `html`, and returns its name in lower case, with the `/` of an end tag.
std::string take_tag(std::string_view& html) {
  std::string name = lower_case(html.substr(1, html.find_first_of(" \t\r\n/>", 2) - 1));
  std::size_t end = 0;
  if (html.starts_with("<!--")) {
    end = std::min(html.find("-->"), html.size()) + 2;
  } else {
    for (; end < html.size() && html[end] != '>'; ++end) {
      const bool quote = (html[end] == '"' || html[end] == '\'') && html[end - 1] == '=';
      if (quote) end = std::min(html.find(html[end], end + 1), html.size());
    }
  }
  html.remove_prefix(std::min(end + 1, html.size()));
  return name;
}

bool starts_tag(std::string_view html) {
  return html.size() > 1 && html[0] == '<' && (is_letter(html[1]) || has_part("/!?", html.substr(1, 1)));
}

std::string flatten_html(std::string_view html) {
  FlatText flat;
  std::string hidden_until;
  while (!html.empty()) {
    if (starts_tag(html)) {
      const std::string tag = take_tag(html);
      if (tag == hidden_until || tag == "body") hidden_until.clear();
      if (hidden_until.empty() && rank_in("head style script ", tag)) hidden_until = "/" + tag;
      flat.tag(std::string_view(tag).substr(tag.starts_with('/') ? 1 : 0), !tag.starts_with('/'));
    } else if (html.starts_with('&') && hidden_until.empty()) {
      flat.append(take_entity(html));
    } else {
      const std::string_view run = html.substr(0, html.find_first_of("<&", 1));
      if (hidden_until.empty()) flat.append(run);
      html.remove_prefix(run.size());
    }
  }
  return std::move(flat).text();
}

}  // namespace

std::string flatten_xhtml(XmlElement parent) {
  FlatText flat;
  flatten_content(parent, flat);
  return std::move(flat).text();
}

std::string plain_text(std::string_view text) {
  text = trim(text);
  std::string_view rest = text;
  const bool is_html = starts_tag(text) && has_part(text, "</") &&
                       rank_in("!doctype html head body div p span table ul ol h1 h2 h3 ", take_tag(rest));
  return is_html ? flatten_html(text) : std::string(text);
}

}  // namespace warrant::interchange
