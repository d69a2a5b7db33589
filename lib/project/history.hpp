#pragma once
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "project/fingerprints.hpp"

namespace warrant::detail {

/// Tells from git what a project was when outside results were committed, for a clone that has no other record.
class History {
 public:
  struct Origin {
    Fingerprints* project = nullptr;  ///< Null if git does not have the results, or no project to go with them.
    bool is_cut_off = false;          ///< The clone is too shallow to tell.
  };

  explicit History(const Project& project);
  History(const History&) = delete;
  History& operator=(const History&) = delete;
  ~History();

  [[nodiscard]] Origin origin_of(const OutsideResults& results);

 private:
  struct Past;

  /// The earliest commit, with its parents, since which a file has had its digest, under any name. Empty if none.
  std::string commit_of_file(const OutsideResults& results);
  std::string commit_of_review(const OutsideResults& review);

  /// The commits that `git log` gives for warrant.json, oldest first, each with its parents.
  [[nodiscard]] std::vector<std::string> commits_of_project(std::string filter) const;
  Fingerprints* project_at(const std::string& commit);

  const Project& project_;
  std::optional<bool> in_checkout_;
  std::map<std::string, std::unique_ptr<Past>> pasts_;
};

}  // namespace warrant::detail
