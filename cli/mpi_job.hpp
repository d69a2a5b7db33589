#pragma once
#include <warrant/project/campaign.hpp>

struct warrant_mpi_calls;

namespace warrant::cli {

/// This process's part in a job that `mpirun` started.
class MpiJob {
 public:
  [[nodiscard]] static bool has_several_ranks();

  /// Throws Failure if Warrant was built without MPI.
  MpiJob();
  MpiJob(const MpiJob&) = delete;
  MpiJob& operator=(const MpiJob&) = delete;
  ~MpiJob();

  [[nodiscard]] const Ranks& ranks() const { return ranks_; }

 private:
  const warrant_mpi_calls* calls_;
  Ranks ranks_;
};

}  // namespace warrant::cli
