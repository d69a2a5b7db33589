#pragma once
#include <optional>
#include <ostream>
#include <string>

#include <warrant/logic/parse.hpp>
#include <warrant/monitor/check.hpp>

#include "common/environment.hpp"

// The ways to judge the first requirement of a specification on a trace.

namespace warrant::test {

struct Answer {
  Verdict verdict = Verdict::untested;
  std::optional<std::size_t> step;

  friend bool operator==(const Answer&, const Answer&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Answer& answer) {
    return out << name_of(answer.verdict) << (answer.step ? " at " + std::to_string(*answer.step) : "");
  }
};

inline constexpr Answer passed{Verdict::passed};
inline constexpr Answer untested{Verdict::untested};
constexpr Answer failed_at(std::size_t step) { return {Verdict::failed, step}; }

inline constexpr std::size_t first_requirement[] = {0};

/// A FRETish sentence if it has the word "shall", and else a line of an .mtl file.
Specification specification_of(const std::string& text);

bool looks_ahead(const Specification& specification);

/// Columns written as "go=1001 x=0.5,?,2": digits, or numbers between commas; `?` is a missing sample.
Trace trace_of(const std::string& text);

Finding finding_of(const Specification& specification, const Trace& trace, const MonitorOptions& options = {});
Answer by_check(const Specification& specification, const Trace& trace, const MonitorOptions& options = {});
Answer by_chunks(const Specification& specification, const Trace& trace, std::size_t chunk_steps,
                 const MonitorOptions& options = {});

/// Also checks that the alarm and the standing agree with the finding. Nothing if the monitor refuses the requirement.
std::optional<Answer> by_steps(const Specification& specification, const Trace& trace, MonitorOptions options = {});

/// Nothing if observe() refuses the requirement.
std::optional<Answer> by_observer(const Specification& specification, const Trace& trace,
                                  const MonitorOptions& options = {});

}  // namespace warrant::test
