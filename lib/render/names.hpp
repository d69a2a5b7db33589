#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_set>

#include <warrant/support/text.hpp>

namespace warrant::rendering {

using WordSet = std::unordered_set<std::string_view>;

/// The words between the spaces of a literal.
[[nodiscard]] WordSet words_of(std::string_view literal);

/// What a language allows as an identifier, beyond an ASCII letter followed by letters, digits and `_`.
struct NameRules {
  WordSet reserved;
  std::size_t max_length = 63;
  bool ignores_case = false;  ///< As some file systems do. The reserved words are then in lower case.
  bool (*is_reserved)(std::string_view name) = nullptr;  ///< For families of names.
};

/// Hands out the identifiers of one scope, each once.
class Names {
 public:
  /// Names that `outer` has handed out are avoided too.
  explicit Names(const NameRules& rules, const Names* outer = nullptr) : rules_(&rules), outer_(outer) {}

  /// Whether claim() would give `wanted` as it is.
  [[nodiscard]] bool is_available(std::string_view wanted) const;

  /// `wanted` if it is legal and free, or else the nearest name that is.
  std::string claim(std::string_view wanted);

 private:
  [[nodiscard]] std::string legal_form(std::string_view wanted) const;
  [[nodiscard]] std::string key(std::string_view name) const;
  [[nodiscard]] bool is_free(std::string_view name) const;

  const NameRules* rules_;
  const Names* outer_;
  NameMap<std::size_t> taken_;  ///< With the last number that was tried after each.
};

}  // namespace warrant::rendering
