#pragma once
#include <string>

#include <warrant/logic/parse.hpp>

namespace warrant {

/// Text that stands alone: FRETish if it has the word "shall" or "satisfy", else MTL.
[[nodiscard]] Sentence to_sentence(std::string id, SourceText text);

}  // namespace warrant
