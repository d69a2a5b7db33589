#include "project/history.hpp"

#include <algorithm>
#include <sstream>

#include "project/git.hpp"
#include "project/loader.hpp"

namespace warrant::detail {
namespace {

/// How many commits it looks at for one answer.
constexpr std::size_t most_commits = 16;

std::string first_word(const std::string& line) { return line.substr(0, line.find(' ')); }

}  // namespace

struct History::Past {
  Past(const std::filesystem::path& folder, const std::string& commit)
      : copy(folder, commit), project(load(copy.folder(), false)), fingerprints(project) {}

  RevisionCopy copy;
  Project project;
  Fingerprints fingerprints;
};

History::History(const Project& project) : project_(project) {}
History::~History() = default;

History::Origin History::origin_of(const OutsideResults& results) {
  if (!in_checkout_) in_checkout_ = run_git(project_.folder, {"rev-parse", "--git-dir"}).has_value();
  if (!*in_checkout_) return {};
  const std::string line = results.excerpt.empty() ? commit_of_file(results) : commit_of_review(results);
  if (line.empty()) return {};
  const std::string commit = first_word(line);
  const bool has_no_parent = trim(line) == commit;
  if (has_no_parent && run_git(project_.folder, {"rev-parse", "--is-shallow-repository"}) == "true") {
    return {.is_cut_off = true};
  }
  if (Fingerprints* const then = project_at(commit)) return {then};
  for (const std::string& later : commits_of_project(commit + "..HEAD")) {
    if (Fingerprints* const first = project_at(first_word(later))) return {first};
  }
  return {};
}

std::string History::commit_of_file(const OutsideResults& results) {
  // For a file that it does not track, git would search all history.
  if (!run_git(project_.folder, {"ls-files", "--error-unmatch", "--", results.name})) return {};
  std::istringstream log(
      run_git(project_.folder, {"log", "--no-show-signature", "--no-relative", "--follow", "-z", "--name-only",
                                "--format=%H %P", "-" + std::to_string(most_commits), "--", results.name})
          .value_or(""));
  std::string earliest;
  for (std::string line, path; std::getline(log, line, '\0') && std::getline(log, path, '\0');) {
    const auto bytes = run_git(project_.folder, {"cat-file", "blob", first_word(line) + ':' + std::string(trim(path))});
    if (!bytes || digest_of_results(*bytes) != results.digest) break;
    earliest = line;
  }
  return earliest;
}

std::string History::commit_of_review(const OutsideResults& review) {
  for (const std::string& line : commits_of_project("-S" + review.excerpt)) {
    const Fingerprints* const then = project_at(first_word(line));
    if (then != nullptr && std::ranges::count(then->project().outside, review.digest, &OutsideResults::digest) > 0)
      return line;
  }
  return {};
}

std::vector<std::string> History::commits_of_project(std::string filter) const {
  std::istringstream log(run_git(project_.folder, {"log", "--no-show-signature", "--format=%H %P", "--reverse",
                                                   std::move(filter), "--", std::string(project_file_name)})
                             .value_or(""));
  std::vector<std::string> lines;
  for (std::string line; lines.size() < most_commits && std::getline(log, line);) lines.push_back(line);
  return lines;
}

Fingerprints* History::project_at(const std::string& commit) {
  const auto [past, is_new] = pasts_.try_emplace(commit);
  if (is_new) (void)attempt([&, &slot = past->second] { slot = std::make_unique<Past>(project_.folder, commit); });
  return past->second ? &past->second->fingerprints : nullptr;
}

}  // namespace warrant::detail
