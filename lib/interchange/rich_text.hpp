#pragma once
#include <string>
#include <string_view>

#include <warrant/archive/xml.hpp>

// Rich text as plain text on one line: a space parts blocks, and runs of white space become one space.

namespace warrant::interchange {

/// The content of `parent`, which is XHTML.
[[nodiscard]] std::string flatten_xhtml(XmlElement parent);

/// Flattens `text` if it is an HTML document or block, as word processors write them. Otherwise only trims it.
[[nodiscard]] std::string plain_text(std::string_view text);

}  // namespace warrant::interchange
