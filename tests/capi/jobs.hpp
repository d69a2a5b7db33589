#pragma once
#include <ostream>
#include <span>
#include <string>

#include "host.hpp"

// The usual work of a host in each area of the C API. Its numbers have fractions and thousands, for a locale to spoil.

namespace warrant::test {

/// What jobs read and never change.
struct JobInputs {
  explicit JobInputs(Host& host);

  Owned<warrant_specification> specification;  ///< LIMIT and DRAIN, of `level` and `open`.
  Owned<warrant_trace> trace;
  Owned<warrant_model> model;
  Owned<warrant_link_graph> graph;  ///< SYS <- HLR <- t
  Owned<warrant_link_ledger> ledger;
  Owned<warrant_status_engine> engine;
};

inline constexpr const char* job_experiment = R"x({"step": 0.25, "stop": 4.5, "solver": "rk4", "set": {"rate": 312.5},
  "faults": [{"on": "level", "kind": "noise", "value": 0.125, "at": 1.5}], "measures": {"average": "mean(level)"}})x";
inline constexpr const char* job_campaign = R"x({"step": 0.25, "stop": 4.5, "runs": 70,
  "vary": {"rate": {"uniform": [100.5, 400.5]}}, "measures": {"average": "mean(level)"}})x";

inline constexpr const char* job_study =
    R"x({"totals": {"mass": "sum(mass)"}, "requirements": {"R": "At most 1234.5 kg."},
  "gate": {"Mass": {"metric": "mass", "unit": "kg", "requirement": "R"}}, "criteria": {"Light": {"lower": "mass"}}, "samples": 50})x";
inline constexpr std::string_view job_components = "variant,id,mass\n*,frame,1000.25\nA,motor,1.5\nB,motor,300.5\n";

struct Job {
  const char* name;
  void (*run)(Host& host, const JobInputs& inputs);

  friend std::ostream& operator<<(std::ostream& stream, const Job& job) { return stream << job.name; }
};

[[nodiscard]] std::span<const Job> all_jobs();

/// The transcript of a job that nothing disturbs.
[[nodiscard]] std::string transcript_of(const Job& job, const JobInputs& inputs,
                                        Host::Memory memory = Host::Memory::ample);

}  // namespace warrant::test
