#include "common/environment.hpp"

#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <warrant/support/files.hpp>

namespace warrant::test {

std::filesystem::path source_dir() { return WARRANT_SOURCE_DIR; }
std::filesystem::path command_path() { return WARRANT_COMMAND; }
std::filesystem::path conformance_dir() { return WARRANT_CONFORMANCE_DIR; }

ScratchDir::ScratchDir() {
  std::string name = (std::filesystem::temp_directory_path() / "warrant-test-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  path_ = name;
}

ScratchDir::~ScratchDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchDir::write(const std::filesystem::path& name, std::string_view content) const {
  write_file(path_ / name, content).value();
  return (path_ / name).string();
}

Exit run_program(std::vector<std::string> words, std::string_view input) {
  const ScratchDir streams;
  const std::string in = streams.write("in", input);
  const std::string out = (streams.path() / "out").string();
  const std::string err = (streams.path() / "err").string();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, in.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, pointers[0], &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::runtime_error("cannot start " + words[0]);
  int status = 0;
  ::waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out).value(),
          read_file(err).value()};
}

Exit run_warrant(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), command_path().string());
  return run_program(std::move(arguments), input);
}

}  // namespace warrant::test
