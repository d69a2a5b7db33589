#pragma once
#include <warrant/support/result.hpp>

namespace warrant {

/// What a report means for a script; the command's exit code.
enum class Judgement { satisfied = 0, unsatisfied = 1, wrong_input = 2 };

/// `judge(const T&)` where the report has one, unless an error came with it.
template <class T>
[[nodiscard]] Judgement judgement_of(const Result<T>& result) {
  if (!result.ok()) return Judgement::wrong_input;
  if constexpr (requires { judge(result.value()); }) {
    return judge(result.value());
  } else {
    return Judgement::satisfied;
  }
}

}  // namespace warrant
