#include "analysis/decide/arena.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <ranges>

#include <warrant/analysis/analyze.hpp>

namespace warrant::analysis {

Symbol Arena::add_symbol(Type type, Owner owner, std::uint32_t position) {
  const Symbol symbol = theory.add_symbol(type, position);
  owners_.resize(symbol + 1, owner);
  if (owned_by(all_of_a_step)(symbol)) step_symbols_.push_back(symbol);
  is_exact_ &= !owned_by(guesses)(symbol);
  return symbol;
}

SymbolFilter Arena::owned_by(unsigned owners) const {
  return [this, owners](Symbol symbol) { return (owners | owners_[symbol]) == owners; };
}

bool Arena::mentions(Predicate predicate, const Guess& guess) {
  return theory.mentions(predicate, [&](Symbol symbol) { return symbol == guess.symbol; });
}

// A guess goes after all that depend on it, and an early one after the outputs, which often takes it away.
Predicate Arena::exists(Predicate predicate, unsigned owners, const Valuation& known) {
  if (guessed_numbers.empty()) return theory.exists(predicate, owned_by(owners));
  const auto eliminate_guesses = [&](Owner owner) {
    for (const Guess& guess : std::views::reverse(guessed_numbers)) {
      if (owner_of(guess.symbol) != owner || !owned_by(owners)(guess.symbol) || !mentions(predicate, guess)) continue;
      predicate = theory.exists(predicate & theory.given(guess.facts, known),
                                [&](Symbol symbol) { return symbol == guess.symbol; });
    }
  };
  eliminate_guesses(Owner::late_guess);
  predicate = theory.exists(predicate, owned_by(owners & (Owner::late_guess | Owner::output)));
  eliminate_guesses(Owner::early_guess);
  return theory.exists(predicate, owned_by(owners));
}

// In a balanced tree, conjunctions that differ in one part share most of their work.
Predicate Arena::all(std::size_t count, const std::function<Predicate(std::size_t)>& part) {
  std::vector<Predicate> parts(count + 1, theory.constant(true));
  for (std::size_t i = 0; i < count; ++i) parts[i] = part(i);
  for (std::size_t width = 1; width < count; width *= 2) {
    for (std::size_t i = 0; i + width < count; i += 2 * width) parts[i] &= parts[i + width];
  }
  return parts.front();
}

Predicate Arena::leading_to(Predicate states) {
  return Diagrams::compose(states, [&](Test test) {
    if (!next_tests_.contains(test)) next_tests_.emplace(test, test_at_next_step(test));
    return next_tests_.at(test);
  });
}

Predicate Arena::test_at_next_step(Test test) {
  const std::span<const Symbol> symbols = theory.symbols_of(test);
  if (owner_of(symbols.front()) == Owner::selector) return theory.flag(symbols.front());
  if (theory.is_flag(test)) return next_flags.at(symbols.front());

  std::vector<std::pair<Predicate, Valuation>> branches{{theory.constant(true), {}}};
  for (const Symbol symbol : symbols) {
    std::vector<std::pair<Predicate, Valuation>> finer;
    for (const auto& [so_far, values] : branches) {
      for (const auto& [term, condition] : next_numbers.at(symbol)) {
        if ((so_far & condition).is_false()) continue;
        finer.emplace_back(so_far & condition, values).second[symbol] = term;
      }
      if (finer.size() > max_analysis_cases) throw Undecided("its arithmetic has too many cases");
    }
    branches = std::move(finer);
  }
  Predicate result = theory.constant(false);
  for (const auto& [condition, values] : branches) result |= condition & theory.given(test, values);
  return result;
}

Valuation Arena::after(const Valuation& step) {
  theory.diagrams().budget().check();
  Valuation state;
  for (const auto& [symbol, next] : next_flags) {
    state.emplace_hint(state.end(), symbol, theory.holds(next, step) ? Term::one : Term::zero);
  }
  for (const auto& [symbol, cases] : next_numbers) {
    for (const auto& [term, condition] : cases) {
      if (theory.holds(condition, step)) state[symbol] = theory.given(term, step);
    }
  }
  return state;
}

Valuation Arena::part_of(Valuation values, unsigned owners) const {
  const SymbolFilter is_owned = owned_by(owners);
  std::erase_if(values, [&](const auto& entry) { return !is_owned(entry.first); });
  return values;
}

Valuation Arena::complete(Valuation known, Predicate allowed) {
  allowed = theory.given(allowed, known);
  for (const Guess& guess : std::views::reverse(guessed_numbers)) {
    if (mentions(allowed, guess)) allowed &= theory.given(guess.facts, known);
  }
  if (!guessed_numbers.empty() && make_guesses_true(known, allowed)) allowed = theory.given(allowed, known);
  std::optional<Valuation> example = theory.example(allowed);
  if (!example) throw Undecided("no witness was found");
  known.merge(*example);
  for (const Symbol symbol : step_symbols_) known.try_emplace(symbol, Term::zero);
  return known;
}

/// Zero if it has none.
Term Arena::true_value(const Guess& guess, const Valuation& values) {
  const auto value_of = [&](Term operand) { return theory.value(theory.given(operand, values)).value(); };
  const double result = compute(guess.op, value_of(guess.a), value_of(guess.b));
  return std::isfinite(result) ? theory.number(result) : Term::zero;
}

bool Arena::has_true_guesses(const Valuation& step) {
  return std::ranges::all_of(guessed_numbers,
                             [&](const Guess& guess) { return step.at(guess.symbol) == true_value(guess, step); });
}

/// Tries the operands of one solution, and then some others, until the results that they really give are allowed.
bool Arena::make_guesses_true(Valuation& values, Predicate allowed) {
  constexpr int attempts = 64;
  constexpr std::array samples{0.0, 1.0, -1.0, 2.0, -2.0, 3.0, 4.0, 10.0, -10.0, 100.0, -100.0, 1000.0};
  std::minstd_rand random;
  Valuation solution = theory.example(allowed).value_or(Valuation{});
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Valuation tried = values;
    for (const Guess& guess : guessed_numbers) {
      for (const Term operand : {guess.a, guess.b}) {
        for (const Symbol symbol : theory.symbols_of(operand)) {
          const bool keeps_solution = attempt == 0 || random() % 3 == 0;
          tried.try_emplace(symbol,
                            keeps_solution ? solution[symbol] : theory.number(samples[random() % samples.size()]));
        }
      }
      tried[guess.symbol] = true_value(guess, tried);
    }
    if (theory.is_possible(theory.given(allowed, tried))) {
      values = std::move(tried);
      return true;
    }
  }
  return false;
}

}  // namespace warrant::analysis
