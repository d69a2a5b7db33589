#include "project/git.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <warrant/project/project.hpp>

namespace warrant::detail {
namespace {

namespace fs = std::filesystem;

/// Git sets some variables for its hooks that are wrong in any other folder. It finds the checkout without them.
std::vector<std::string> git_environment(const fs::path& index) {
  std::vector<std::string> variables{"GIT_LITERAL_PATHSPECS=1"};
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = std::string_view(*entry).substr(0, std::string_view(*entry).find('='));
    if (name != "GIT_INDEX_FILE" && name != "GIT_DIR" && name != "GIT_WORK_TREE") variables.emplace_back(*entry);
  }
  if (!index.empty()) variables.push_back("GIT_INDEX_FILE=" + index.string());
  return variables;
}

std::vector<char*> null_terminated(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

std::string read_to_end(int descriptor) {
  std::string output;
  std::array<char, 4096> buffer{};
  while (true) {
    const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return output;
    if (count > 0) output.append(buffer.data(), static_cast<std::size_t>(count));
  }
}

bool ends_well(pid_t child) {
  int status = 0;
  while (::waitpid(child, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace

std::optional<std::string> run_git(const fs::path& folder, std::vector<std::string> arguments, const fs::path& index) {
  arguments.insert(arguments.begin(), {"git", "-C", folder.string()});
  std::vector<std::string> environment = git_environment(index);
  const std::vector<char*> words = null_terminated(arguments);
  const std::vector<char*> variables = null_terminated(environment);

  std::array<int, 2> pipe{};
  if (::pipe2(pipe.data(), O_CLOEXEC) != 0) return std::nullopt;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started = posix_spawnp(&child, "git", &actions, nullptr, words.data(), variables.data()) == 0;
  posix_spawn_file_actions_destroy(&actions);
  ::close(pipe[1]);
  std::string output = read_to_end(pipe[0]);
  ::close(pipe[0]);
  if (!started || !ends_well(child)) return std::nullopt;
  if (output.ends_with('\n')) output.pop_back();
  return output;
}

RevisionCopy::RevisionCopy(const fs::path& project, std::string_view revision, bool whole) {
  const auto prefix = run_git(project, {"rev-parse", "--show-prefix"});
  const auto top = prefix ? run_git(project, {"rev-parse", "--show-toplevel"}) : std::nullopt;
  if (!top) fail("no-checkout", "the project is not in a git checkout, or git is not installed", {project.string()});
  const auto commit =
      run_git(*top, {"rev-parse", "--verify", "--end-of-options", fmt::format("{}^{{commit}}", revision)});
  if (!commit) fail("unknown-revision", fmt::format("git knows no revision '{}'", revision), {project.string()});
  const auto text = run_git(*top, {"cat-file", "blob", fmt::format("{}:{}{}", *commit, *prefix, project_file_name)});
  if (!text)
    fail("no-project", fmt::format("the revision '{}' does not have this project", revision), {project.string()});

  const fs::path index = temporary_.path() / "index";
  const fs::path tree = temporary_.path() / "tree";
  std::vector<std::string> read_tree{"read-tree", "--no-sparse-checkout", *commit};
  if (!whole && !prefix->empty() && text->find("..") == std::string::npos) {
    read_tree = {"read-tree", "--no-sparse-checkout", "--prefix=" + *prefix, *commit + ':' + *prefix};
  }
  if (!run_git(*top, read_tree, index) ||
      !run_git(*top, {"checkout-index", "--all", "--prefix=" + tree.string() + '/'}, index)) {
    fail("git", fmt::format("git could not give the files of the revision '{}'", revision), {project.string()});
  }
  folder_ = tree / *prefix;
}

}  // namespace warrant::detail
