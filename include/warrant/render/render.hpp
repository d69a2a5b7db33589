#pragma once
#include <cstddef>
#include <optional>
#include <span>
#include <string>

#include <warrant/logic/selection.hpp>
#include <warrant/logic/specification.hpp>
#include <warrant/render/rendering.hpp>
#include <warrant/support/result.hpp>

namespace warrant {

/// The longest LTL formula, in bytes. A formula cannot name its parts, so nested functions can make it explode.
inline constexpr std::size_t max_rendered_formula = std::size_t{1} << 20U;

/// The longest delay in a Lustre contract, which needs a variable for each step of it.
inline constexpr std::size_t max_lustre_delay = 10'000;

struct RenderOptions {
  /// Seconds from one step to the next. Durations in real time need it. It is also the fixed step of a Simulink
  /// model, which is 1 without it.
  std::optional<double> period;

  double tolerance = 0;   ///< Reals that differ by no more than this are equal.
  double stop_time = 10;  ///< Of a Simulink model, in seconds. `eventually` and `finally` fall due then.

  bool merge = false;                        ///< One model for all components, in place of one for each.
  std::string merged_name = "requirements";  ///< Also the name of a model whose component has none.
};

/// Renders the `selection` of requirements, with the assumptions that bear on them, to each of the targets.
/// A requirement that a target cannot express is a result with the reason. One that needs a period and has none
/// gives an error too, but the others are still rendered. Nothing is written: see write_files.
[[nodiscard]] Result<Rendering> render(const Specification& specification, std::span<const std::size_t> selection,
                                       std::span<const Target> targets, const RenderOptions& options = {});

/// The same for what load_requirements gave, whose diagnostics come first.
[[nodiscard]] Result<Rendering> render(const Result<SelectedRequirements>& requirements,
                                       std::span<const Target> targets, const RenderOptions& options = {});

}  // namespace warrant
