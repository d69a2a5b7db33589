#pragma once
#include <memory>

#include "analysis/decide/arena.hpp"
#include "analysis/decide/model.hpp"

namespace warrant::analysis {

/// Throws Undecided if the model is too large.
[[nodiscard]] std::unique_ptr<Arena> encode(const Specification& specification, const Model& model,
                                            const Budget& budget);

}  // namespace warrant::analysis
