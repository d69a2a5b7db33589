#pragma once
#include <warrant/c/sim.h>
#include <warrant/engine/program.hpp>
#include <warrant/sim/model.hpp>

#include "arguments.hpp"

struct warrant_model {
  warrant::Result<warrant::Model> model;  ///< It has a value.
};

namespace warrant::capi {

inline Backend to_backend(warrant_engine engine) {
  static_assert(WARRANT_ENGINE_COMPILED == static_cast<int>(Backend::compiled));
  return to_enumerator(engine, Backend::compiled, "engine");
}

}  // namespace warrant::capi
