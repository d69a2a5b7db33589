#pragma once
#include "monitor/runs.hpp"

namespace warrant::test {

/// The verdict of the first requirement, straight from the tables of docs/monitors.md: each trigger of each interval is
/// looked at on its own. It shares no code with the monitors. With look-ahead, `step` is the step whose obligation is
/// broken, and not the one at which that is certain.
/// @pre No sample is missing, and time stamps increase and are exact.
Answer by_definition(const Specification& specification, const Trace& trace);

}  // namespace warrant::test
