#pragma once
#include "monitor/translator.hpp"

namespace warrant::monitoring {

/// When a Boolean expression has its value for a reason that shows nothing.
struct Vacuity {
  Truth truth;    ///< It is true only because a guard is false or a window is cut short.
  Truth falsity;  ///< It is false for such a reason.
};

[[nodiscard]] Vacuity vacuity_of(Translator& translator, Translator::Context& context, Expr expr);

}  // namespace warrant::monitoring
