#pragma once
#include <cstddef>
#include <vector>

#include <warrant/c/trace.h>
#include <warrant/signals/typed_trace.hpp>

struct warrant_trace {
  /// Throws Failure if the result has no value.
  explicit warrant_trace(warrant::Result<warrant::Trace> read);
  warrant_trace(const warrant_trace&) = delete;
  warrant_trace& operator=(const warrant_trace&) = delete;

  warrant::Result<warrant::Trace> trace;
  std::vector<warrant_column> columns;  ///< They point into the trace.
};

namespace warrant::capi {

/// It borrows the names and the samples.
TypedTrace to_typed_trace(const warrant_column* columns, std::size_t column_count, std::size_t steps);

}  // namespace warrant::capi
