#pragma once
#include <string>
#include <string_view>
#include <vector>

namespace warrant::interchange {

/// Appends the ids in `text` that match `pattern`, spelt as the pattern is. See Mapping::id_patterns.
void find_ids(std::string_view pattern, std::string_view text, std::vector<std::string>& ids);

}  // namespace warrant::interchange
