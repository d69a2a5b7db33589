#pragma once
#include <map>
#include <optional>
#include <string_view>
#include <tuple>

#include "logic/draft.hpp"

namespace warrant::logic {

/// All that the files say of one name.
struct Description {
  Place place;  ///< Of the name in the declaration that counts most; it has no source if there is none.
  DeclarationSyntax::Kind kind = DeclarationSyntax::Kind::variable;
  Declaration::Role role = Declaration::Role::unknown;
  std::optional<Type> type;
  std::size_t size = 0;
  const Expression* definition = nullptr;
  std::span<const std::string_view> parameters;
  std::span<const std::string_view> columns;
  bool is_exported = false;  ///< An export lists it, and no other file gives it a meaning.
  const Diagnostic* mistake = nullptr;

  /// Whether it is known where the values come from.
  [[nodiscard]] bool has_meaning() const { return role != Declaration::Role::unknown || definition != nullptr; }
};

/// The declarations of all files, by what they apply to.
class Catalogue {
 public:
  /// Adds the mistakes of declarations, and their conflicts, to the draft's diagnostics.
  explicit Catalogue(Draft& draft);

  /// Each property comes from the first that gives it: a declaration for the component, the export, a declaration
  /// for all components.
  [[nodiscard]] Description describe(std::string_view project, std::string_view component, std::string_view name) const;

 private:
  using Key =
      std::tuple<std::string_view, std::string_view, std::string_view, bool>;  // name, component, project, is_exported

  void add(const DraftDeclaration& declaration, const Token& name, Diagnostics& diagnostics);

  std::map<Key, Description> descriptions_;
  std::deque<Diagnostic> conflicts_;
};

}  // namespace warrant::logic
