#pragma once
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "logic/algebra.hpp"
#include "logic/catalogue.hpp"

namespace warrant::logic {

/// What a name means in one component.
struct Symbol {
  std::string_view name;
  Description description;
  Place first_use;
  Value value;                          ///< Of a variable or constant, once it is needed.
  const Diagnostic* mistake = nullptr;  ///< In its declaration, or in one that it depends on.
  std::vector<Symbol*> users;           ///< Those whose definitions name it, until they are told of a mistake.
  bool is_being_called = false;

  [[nodiscard]] bool is_declared() const { return description.place.source != nullptr; }
  [[nodiscard]] bool is_function() const { return description.kind == DeclarationSyntax::Kind::function; }
  [[nodiscard]] const Place& place() const { return is_declared() ? description.place : first_use; }
};

/// The names of one component of one project.
struct Namespace {
  std::string project;
  std::string component;
  std::unordered_map<std::string_view, Symbol> symbols;
};

/// Gives a symbol variables of its own: one, or one for each of `size` elements.
void create_variables(Algebra& algebra, const Namespace& names, Symbol& symbol, std::size_t size);

struct Evaluation {
  Algebra& algebra;
  Namespace& names;
  StringPool& strings;
  const Symbol* defined = nullptr;  ///< The symbol whose definition is being evaluated.
};

/// The value of an expression, with its calls expanded. @pre Every name that it can reach has a symbol.
[[nodiscard]] Value evaluate(const Expression& expression, const Evaluation& context);

/// Turns syntax into terms. It reads a declaration when a component first uses it, and what that uses in turn.
class Resolver {
 public:
  /// The mistakes of definitions are added to the draft's diagnostics.
  explicit Resolver(Draft& draft) : draft_(draft), catalogue_(draft) {}

  Algebra algebra;

  Namespace& names_of(std::string_view project, std::string_view component);

  /// Makes the symbols that an expression needs. Throws Failure if one of them has a mistake.
  void prepare(Namespace& names, const Expression& expression);
  Symbol& prepare(Namespace& names, std::string_view name, const Place& use);

  /// Whether some component has used a declaration of this name.
  [[nodiscard]] bool is_in_use(std::string_view name) const { return names_in_use_.contains(name); }

  /// @pre It is prepared.
  Value value_of(Namespace& names, const Expression& expression);

 private:
  /// New symbols, each after those that it uses unless they form a cycle.
  std::vector<Symbol*> discover(Namespace& names, Symbol& root);
  std::pair<Symbol*, bool> find_or_add(Namespace& names, std::string_view name, const Place& use);
  void settle(Namespace& names, Symbol& symbol);
  void bind_definition(Namespace& names, Symbol& symbol, const Value& value);
  void refuse_cycles(std::span<Symbol* const> batch, TermId first_term);
  void report(Symbol& symbol, Diagnostic mistake);

  Draft& draft_;
  Catalogue catalogue_;
  std::map<std::pair<std::string_view, std::string_view>, Namespace> namespaces_;
  std::unordered_set<std::string_view> names_in_use_;
  std::unordered_set<const Expression*> definitions_read_;
  std::size_t reread_operations_ = 0;  ///< In definitions that more than one component uses.
  std::deque<Diagnostic> mistakes_;
  std::set<std::pair<const Source*, std::size_t>> reported_;  ///< One declaration may serve many components.
};

}  // namespace warrant::logic
