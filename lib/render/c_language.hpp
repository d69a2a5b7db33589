#pragma once
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "render/listing.hpp"

namespace warrant::rendering {

[[nodiscard]] const Language& c_language();
[[nodiscard]] const NameRules& c_names();

/// Definitions of the static functions that stand for those of the operators that C lacks.
[[nodiscard]] std::string c_functions_for(std::set<Op> operators);

/// The names of the functions of <math.h> that the operators call.
[[nodiscard]] std::vector<std::string> library_functions_for(const std::set<Op>& operators);

/// A block comment that no text can end, nest in, splice or turn into a trigraph.
[[nodiscard]] std::string c_comment(std::span<const std::string> paragraphs, std::string_view indent = {});

/// A string literal with exactly the bytes of `text`.
[[nodiscard]] std::string c_string(std::string_view text);

}  // namespace warrant::rendering
