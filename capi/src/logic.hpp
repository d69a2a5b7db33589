#pragma once
#include <cstddef>
#include <vector>

#include <warrant/c/logic.h>
#include <warrant/logic/selection.hpp>

struct warrant_specification {
  warrant::Result<warrant::SelectedRequirements> loaded;  ///< It has a value.

  [[nodiscard]] const warrant::Specification& specification() const { return loaded->specification; }
  [[nodiscard]] const std::vector<std::size_t>& selection() const { return loaded->selection; }
  [[nodiscard]] const warrant::Diagnostics& diagnostics() const { return loaded.diagnostics(); }

  /// Throws Failure if it has an error.
  [[nodiscard]] const warrant_specification& flawless() const {
    if (!loaded.ok()) throw warrant::Failure(diagnostics());
    return *this;
  }
};
