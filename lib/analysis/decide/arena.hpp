#pragma once
#include <cstddef>
#include <functional>
#include <map>
#include <unordered_map>
#include <vector>

#include "analysis/decide/theory.hpp"

namespace warrant::analysis {

/// Who gives a symbol its value. A guess stands for a result that is not linear or not defined: an early one depends
/// on the state and the inputs alone, a late one on outputs too. A selector says whether a guarantee is in force.
enum class Owner : std::uint8_t { state = 1, input = 2, output = 4, early_guess = 8, late_guess = 16, selector = 32 };

constexpr unsigned operator|(unsigned owners, Owner other) { return owners | static_cast<unsigned>(other); }
constexpr unsigned operator|(Owner a, Owner b) { return 0U | a | b; }

inline constexpr unsigned guesses = Owner::early_guess | Owner::late_guess;
inline constexpr unsigned all_of_a_step = guesses | Owner::input | Owner::output;

/// A number, as disjoint conditions with its value under each. Where none holds, it is not defined.
using Cases = std::map<Term, Predicate>;

/// The state, the signals and the guesses at each step.
using Run = std::vector<Valuation>;

/// A requirement, as predicates of one step that no violation comes before.
struct Duty {
  std::size_t requirement;
  Symbol selector;
  Predicate kept;     ///< It is not violated at this step.
  Predicate pending;  ///< An obligation with no deadline would fail a run that ended here.
  Predicate failed;   ///< The verdict of such a run is `failed`,
  Predicate passed;   ///< or `passed`.
  Predicate triggered;
};

/// The steps that the observers of a group can take.
class Arena {
 public:
  struct Guess {
    Symbol symbol;
    Op op;
    Term a;
    Term b;
    Predicate facts;  ///< What is true of its real value, such as its sign.
  };

  explicit Arena(const Budget& budget) : theory(budget) {}

  Symbol add_symbol(Type type, Owner owner, std::uint32_t position);
  [[nodiscard]] Owner owner_of(Symbol symbol) const { return owners_[symbol]; }
  [[nodiscard]] SymbolFilter owned_by(unsigned owners) const;

  /// Whether nothing is guessed.
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  /// Guesses range over what their facts allow. `known` are the values that `predicate` has been given.
  [[nodiscard]] Predicate exists(Predicate predicate, unsigned owners, const Valuation& known = {});
  [[nodiscard]] Predicate for_all(Predicate predicate, unsigned owners) { return ~exists(~predicate, owners); }

  /// The conjunction of `part(i)` for each i below `count`.
  [[nodiscard]] Predicate all(std::size_t count, const std::function<Predicate(std::size_t)>& part);

  /// The steps that lead to one of `states`.
  [[nodiscard]] Predicate leading_to(Predicate states);

  /// The state after a step.
  [[nodiscard]] Valuation after(const Valuation& step);

  /// Adds to `known` values for all else of a step, so that `allowed` holds, with true guesses if it finds such.
  /// Throws Undecided if there are none.
  [[nodiscard]] Valuation complete(Valuation known, Predicate allowed);

  /// Whether each guessed number of a step is what its operator gives.
  [[nodiscard]] bool has_true_guesses(const Valuation& step);

  /// The part of `values` that belongs to `owners`.
  [[nodiscard]] Valuation part_of(Valuation values, unsigned owners) const;

  Theory theory;
  std::vector<Duty> guarantees;
  Predicate assumed;  ///< No assumption is violated.
  Predicate excused;  ///< An assumption is pending.

  std::map<std::size_t, Symbol> signals;  ///< By the number of their variable.
  std::vector<Guess> guessed_numbers;     ///< Operands come first.
  Valuation initial;
  std::map<Symbol, Predicate> next_flags;
  std::unordered_map<Symbol, Cases> next_numbers;

 private:
  [[nodiscard]] Predicate test_at_next_step(Test test);
  [[nodiscard]] bool mentions(Predicate predicate, const Guess& guess);
  [[nodiscard]] Term true_value(const Guess& guess, const Valuation& values);
  [[nodiscard]] bool make_guesses_true(Valuation& values, Predicate allowed);

  std::vector<Owner> owners_;
  std::vector<Symbol> step_symbols_;
  bool is_exact_ = true;
  std::unordered_map<Test, Predicate> next_tests_;
};

}  // namespace warrant::analysis
