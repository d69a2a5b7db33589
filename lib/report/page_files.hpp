#pragma once
#include <string>
#include <string_view>

namespace warrant::reporting {

/// What is built in from the folder page/.
struct PageFile {
  std::string_view text;
  std::string policy_source;  ///< How a Content-Security-Policy allows this one text.
};

[[nodiscard]] PageFile page_style();
[[nodiscard]] PageFile page_script();

}  // namespace warrant::reporting
