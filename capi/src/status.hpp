#pragma once
#include <warrant/c/status.h>
#include <warrant/status/engine.hpp>

#include "arguments.hpp"

struct warrant_status_engine {
  warrant::StatusEngine engine;
};

namespace warrant::capi {

inline StatusEngine& engine_of(warrant_status_engine* handle) { return require(handle, "engine")->engine; }
inline const StatusEngine& engine_of(const warrant_status_engine* handle) { return require(handle, "engine")->engine; }

/// From JSON text, or NULL.
inline CoveragePolicy to_coverage_policy(const char* policy) {
  return policy != nullptr ? read_coverage_policy(parse_argument(policy, "policy")) : CoveragePolicy{};
}

}  // namespace warrant::capi
