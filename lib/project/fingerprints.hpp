#pragma once
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/logic/assumptions.hpp>
#include <warrant/project/project.hpp>

namespace warrant::detail {

// What evidence can rest on is named by one of these prefixes and a case's name, a path or a requirement's id.
inline constexpr std::string_view case_input = "case:";
inline constexpr std::string_view file_input = "file:";
inline constexpr std::string_view wording_input = "text:";

/// Formal text as it is understood: with the constants, functions, definitions and assumptions that bear on it.
inline constexpr std::string_view meaning_input = "meaning:";
/// The general assumptions that bear on the criteria of a case, if its runs check a requirement too.
inline constexpr std::string_view assumptions_input = "assumptions:";
inline constexpr std::string_view version_input = "version:";

/// The hash that each input has in one project. It reads a file once, so that all that one call hashes and runs is
/// of one piece. Threads may share it.
class Fingerprints {
 public:
  explicit Fingerprints(const Project& project);

  [[nodiscard]] const Project& project() const { return project_; }

  /// All zeros for an input that is not there.
  [[nodiscard]] ContentHash of(std::string_view input);

  [[nodiscard]] EvidenceInput input(std::string_view prefix, std::string_view subject);

  /// The bytes of the file at a path from the project's folder.
  [[nodiscard]] Result<std::string> bytes(const std::string& path);

  [[nodiscard]] bool is_under_assumptions(const Requirement& requirement) const {
    return !assumptions_.on(requirement).empty();
  }

  /// Null if the project has none of that name.
  [[nodiscard]] const Case* case_named(std::string_view name) const;

 private:
  struct File {
    Result<std::string> bytes;
    ContentHash hash;
  };

  const File& file(const std::string& path);
  ContentHash folder_hash(const std::string& path) const;
  ContentHash meaning(std::string_view id);
  ContentHash assumptions_hash(const Requirement& requirement) const;
  ContentHash formula_hash(const Requirement& requirement) const;

  const Project& project_;
  NameMap<const Case*> cases_;
  std::vector<ContentHash> node_hashes_;  ///< For each node of the specification.
  Assumptions assumptions_;

  std::mutex mutex_;
  NameMap<File> files_;
  NameMap<ContentHash> meanings_;
};

/// Such as "the text of R1".
[[nodiscard]] std::string describe_input(std::string_view input);

}  // namespace warrant::detail
