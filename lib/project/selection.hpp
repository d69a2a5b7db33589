#pragma once
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include <warrant/project/verify.hpp>

#include "project/case_record.hpp"

namespace warrant::detail {

/// The models of a project's cases, each parsed when it is first needed. Threads may share it.
class ModelCache {
 public:
  explicit ModelCache(Fingerprints& present);

  [[nodiscard]] const LoadedModel& of(const Case& one);

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<LoadedModel> model;
  };

  Fingerprints& present_;
  std::map<std::pair<std::string, std::string>, Slot> slots_;
};

struct Pick {
  const Case* one;
  std::vector<std::string> because;
  bool for_want_of_knowledge = false;  ///< It could not be told what changed.
};

/// In the project's order. Throws Failure.
[[nodiscard]] std::vector<Pick> pick_cases(const Selection& selection, ModelCache& models, Fingerprints& present,
                                           Diagnostics& diagnostics);

}  // namespace warrant::detail
