#include "analysis/decide/numbers.hpp"

#include <algorithm>
#include <cmath>

#include <warrant/analysis/analyze.hpp>

namespace warrant::analysis {
namespace {

/// Adds to `sum` the cases of `part`, where `condition` holds.
void add_cases(Cases& sum, const Cases& part, Predicate condition) {
  for (const auto& [term, own] : part) {
    const Predicate both = own & condition;
    if (!both.is_false()) sum.try_emplace(term, both).first->second |= both;
  }
  if (sum.size() > max_analysis_cases) throw Undecided("its arithmetic has too many cases");
}

bool is_multiple_of(std::optional<double> exponent, double divisor) {
  return exponent && *exponent > 0 && std::fmod(*exponent, divisor) == 0;
}

}  // namespace

Cases Numbers::constant(double value) const { return std::isfinite(value) ? of(theory_->number(value)) : Cases{}; }

Predicate Numbers::is_defined(const Cases& number) const {
  Predicate any = theory_->constant(false);
  for (const auto& [term, condition] : number) any |= condition;
  return any;
}

Cases Numbers::select(Predicate condition, const Cases& if_true, const Cases& if_false) {
  Cases result;
  add_cases(result, if_true, condition);
  add_cases(result, if_false, ~condition);
  return result;
}

Cases Numbers::apply(Op op, const Cases& a, const Cases& b) {
  const Cases second = info(op).arity == 1 ? of(Term::zero) : b;
  Cases result;
  for (const auto& [left, if_left] : a) {
    theory_->diagrams().budget().check();
    for (const auto& [right, if_right] : second) {
      const Predicate both = if_left & if_right;
      if (!both.is_false()) add_cases(result, apply_to_terms(op, left, right), both);
    }
  }
  return result;
}

Cases Numbers::apply_to_terms(Op op, Term a, Term b) {
  if (const std::optional<Term> linear = theory_->apply(op, a, b)) return of(*linear);
  if (op == Op::minimum) return select(theory_->at_most(a, b), of(a), of(b));
  if (op == Op::maximum) return select(theory_->at_most(a, b), of(b), of(a));
  if (op == Op::abs) return apply_to_terms(Op::maximum, a, *theory_->apply(Op::negate, a, a));
  if (theory_->value(a) && theory_->value(b)) return constant(compute(op, *theory_->value(a), *theory_->value(b)));
  if (op == Op::multiply && b < a) std::swap(a, b);
  return select(domain_of(op, a, b), of(guess(op, a, b)), {});
}

/// Where the result is surely a number.
Predicate Numbers::domain_of(Op op, Term a, Term b) {
  const Predicate always = theory_->constant(true);
  switch (op) {
    case Op::divide:
    case Op::modulo: return compare_terms(Op::not_equal, b, Term::zero);
    case Op::sqrt: return theory_->at_most(Term::zero, a);
    case Op::log: return ~theory_->at_most(a, Term::zero);
    case Op::power: return is_multiple_of(theory_->value(b), 1) ? always : ~theory_->at_most(a, Term::zero);
    case Op::asin:
    case Op::acos: return theory_->at_most(a, Term::one) & theory_->at_most(theory_->number(-1), a);
    case Op::flip_bit: return ~always;
    default: return always;
  }
}

/// Linear truths about a result that is defined.
Predicate Numbers::facts_of(Op op, Term a, Term b, Term result) {
  const auto is = [&](Term x, Op comparison, Term y) { return compare_terms(comparison, x, y); };
  const auto is_zero = [&](Term x) { return is(x, Op::equal, Term::zero); };
  const auto is_negative = [&](Term x) { return is(x, Op::less, Term::zero); };
  const auto has_sign = [&](Predicate zero, Predicate negative) {
    return zero.choose(is_zero(result), negative.choose(is_negative(result), is(result, Op::greater, Term::zero)));
  };
  const auto is_small = [&](Term x) {
    return is(x, Op::less_equal, Term::one) & is(x, Op::greater_equal, theory_->number(-1));
  };
  const Predicate never = theory_->constant(false);
  if ((op == Op::multiply && a == b) || (op == Op::power && is_multiple_of(theory_->value(b), 2))) {
    const Term opposite = *theory_->apply(Op::negate, a, a);
    const Predicate has_grown = is(result, Op::greater, a) & is(result, Op::greater, opposite);
    return has_sign(is_zero(a), never) & (is_small(a) ^ has_grown);
  }
  switch (op) {
    case Op::multiply:
    case Op::divide: return has_sign(is_zero(a) | is_zero(b), is_negative(a) ^ is_negative(b));
    case Op::sqrt: return has_sign(is_zero(a), never);
    case Op::exp: return has_sign(never, never);
    case Op::sin:
    case Op::cos:
    case Op::tanh: return is_small(result);
    default: return ~never;
  }
}

Term Numbers::guess(Op op, Term a, Term b) {
  if (const auto known = guesses_.find({op, a, b}); known != guesses_.end()) return known->second;
  const SymbolFilter is_late = arena_->owned_by(Owner::output | Owner::late_guess);
  const bool comes_late =
      std::ranges::any_of(theory_->symbols_of(a), is_late) || std::ranges::any_of(theory_->symbols_of(b), is_late);
  const bool keeps_integers =
      op == Op::multiply || op == Op::modulo || (op == Op::power && is_multiple_of(theory_->value(b), 1));
  const bool is_whole =
      info(op).signature == Signature::rounding || (keeps_integers && theory_->is_integer(a) && theory_->is_integer(b));
  const Symbol symbol = arena_->add_symbol(is_whole ? Type::integer : Type::real,
                                           comes_late ? Owner::late_guess : Owner::early_guess, next_position());
  const Term result = theory_->term(symbol);
  arena_->guessed_numbers.push_back({symbol, op, a, b, ~domain_of(op, a, b) | facts_of(op, a, b, result)});
  return guesses_[{op, a, b}] = result;
}

Predicate Numbers::compare_terms(Op op, Term a, Term b) {
  switch (op) {
    case Op::less_equal: return theory_->at_most(a, b);
    case Op::greater_equal: return theory_->at_most(b, a);
    case Op::less: return ~theory_->at_most(b, a);
    case Op::greater: return ~theory_->at_most(a, b);
    default: break;
  }
  const Predicate equal = theory_->at_most(a, b) & theory_->at_most(b, a);
  return op == Op::equal ? equal : ~equal;
}

Predicate Numbers::compare(Op op, const Cases& a, const Cases& b) {
  Predicate result = theory_->constant(false);
  for (const auto& [left, if_left] : a) {
    theory_->diagrams().budget().check();
    for (const auto& [right, if_right] : b) {
      const Predicate both = if_left & if_right;
      if (!both.is_false()) result |= both & compare_terms(op, left, right);
    }
  }
  const Predicate has_value = is_defined(a) & is_defined(b);
  if (has_value.is_true()) return result;
  return has_value.choose(result, theory_->flag(arena_->add_symbol(Type::boolean, Owner::late_guess, next_position())));
}

}  // namespace warrant::analysis
