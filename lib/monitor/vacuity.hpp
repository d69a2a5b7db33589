#pragma once
#include "monitor/translator.hpp"

namespace warrant::monitoring {

[[nodiscard]] Vacuity vacuity_of(Translator& translator, Translator::Context& context, Expr expr,
                                 Disjunctions disjunctions);

}  // namespace warrant::monitoring
