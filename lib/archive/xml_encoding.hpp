#pragma once
#include <string>

namespace warrant {

/// The bytes of an XML document as UTF-8, going by its byte-order mark or declaration (XML 1.0, appendix F).
/// Throws Failure.
[[nodiscard]] std::string decode_xml(std::string bytes, const std::string& name);

}  // namespace warrant
