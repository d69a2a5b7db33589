#pragma once
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include <warrant/support/json.hpp>
#include <warrant/support/result.hpp>

namespace warrant::test {

[[nodiscard]] std::filesystem::path source_dir();
[[nodiscard]] std::filesystem::path command_path();

/// The folder of third-party reference files; empty if the build was not given one.
[[nodiscard]] std::filesystem::path conformance_dir();

#define SKIP_WITHOUT_CONFORMANCE_FILES() \
  if (::warrant::test::conformance_dir().empty()) GTEST_SKIP() << "WARRANT_CONFORMANCE_DIR is not set"

/// A new folder that is removed with all that it holds.
class ScratchDir {
 public:
  ScratchDir();
  ScratchDir(const ScratchDir&) = delete;
  ScratchDir& operator=(const ScratchDir&) = delete;
  ~ScratchDir();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Writes a file in the folder and returns its path.
  std::string write(const std::filesystem::path& name, std::string_view content) const;

 private:
  std::filesystem::path path_;
};

struct Exit {
  int code;
  std::string out;
  std::string err;

  /// Standard output, parsed.
  [[nodiscard]] Json json() const { return parse_json(Source("stdout", out)).value(); }
};

/// Runs a program from PATH, with no shell, and waits for it.
Exit run_program(std::vector<std::string> words, std::string_view input = {});

/// Runs the built `warrant` command.
Exit run_warrant(std::vector<std::string> arguments, std::string_view input = {});

/// The first diagnostic as "code@line:column", or "none".
template <class T>
std::string first_problem(const Result<T>& result) {
  if (result.diagnostics().empty()) return "none";
  const Diagnostic& first = result.diagnostics().front();
  return first.code + "@" + std::to_string(first.where.line) + ":" + std::to_string(first.where.column);
}

}  // namespace warrant::test
