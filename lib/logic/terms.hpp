#pragma once
#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <warrant/logic/specification.hpp>

#include "logic/token.hpp"

namespace warrant::logic {

/// Whether values are Booleans or numbers. An undeclared variable starts with an open sort, which its uses settle.
using Sort = std::uint32_t;

/// Union-find over sorts, whose latest joins can be taken back.
class Sorts {
 public:
  static constexpr Sort boolean = 0;
  static constexpr Sort number = 1;

  [[nodiscard]] static Sort of(Type type) { return is_number(type) ? number : boolean; }

  Sort open();
  [[nodiscard]] Sort resolve(Sort sort) const;

  /// Makes two sorts one because of the use at `place`. False if one is Boolean and the other a number.
  bool join(Sort left, Sort right, const Place& place);

  /// The use that settled a sort that was open.
  [[nodiscard]] std::optional<Place> settled_by(Sort sort) const;

  [[nodiscard]] std::size_t join_count() const { return joined_.size(); }
  void undo_joins_after(std::size_t count);

 private:
  struct Entry {
    Sort parent;
    std::uint32_t size = 1;
    Place joined_at;
  };

  std::vector<Entry> entries_{{boolean}, {number}};
  std::vector<Sort> joined_;
};

using TermId = std::uint32_t;
inline constexpr TermId no_term = Expr::none;

/// A scalar expression whose sort may still be open. It becomes a node of the Graph once all sorts are settled.
struct Term {
  Op op = Op::constant;
  bool is_whole = false;  ///< If it is a number, it is an integer.
  Sort sort = Sorts::number;
  std::array<TermId, 3> operands{no_term, no_term, no_term};
  std::uint32_t reference = 0;  ///< Of a variable or an interval.
  std::optional<double> value;  ///< If it is the same at every step.
};

class Terms {
 public:
  Sorts sorts;

  TermId constant(double value, Type type) { return constant(value, Sorts::of(type), type == Type::integer); }
  TermId constant(double value, Sort sort, bool is_whole);
  TermId variable(std::string name, Declaration declaration, std::optional<Type> type);
  void define(TermId variable, TermId definition);
  void set_whole(TermId variable) { terms_[variable].is_whole = true; }

  /// @pre The sorts of the operands have been joined as `op` needs.
  TermId apply(Op op, TermId a, TermId b = no_term, TermId c = no_term, const Interval& interval = {});

  [[nodiscard]] const Term& operator[](TermId term) const { return terms_[term]; }
  [[nodiscard]] TermId size() const { return static_cast<TermId>(terms_.size()); }

  /// A sort that is still open is that of real numbers, which also fits a column of 0 and 1.
  [[nodiscard]] Type type(TermId term) const;

  /// Variables from `first` on that are defined by their own value at the same step, one for each cycle.
  [[nodiscard]] std::vector<TermId> find_circular_variables(TermId first) const;

  /// Adds `roots` and all that they depend on to the specification. Returns the node of each term that was added.
  /// An element of a vector of signals brings the later ones, so that the vector keeps its size.
  std::vector<Expr> emit(std::vector<TermId> roots, Specification& specification);

 private:
  struct Variable {
    std::string name;
    Declaration declaration;
    TermId definition = no_term;
  };

  TermId add(const Term& term);

  /// The operands of a term, or the definition of a variable.
  [[nodiscard]] std::array<TermId, 3> dependencies(TermId term) const;

  /// The next element of a vector that has no definition, or no_term.
  [[nodiscard]] TermId next_element(TermId term) const;

  std::deque<Term> terms_;
  std::vector<Variable> variables_;
  std::vector<Interval> intervals_;
};

}  // namespace warrant::logic
