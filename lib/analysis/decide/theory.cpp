#include "analysis/decide/theory.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "analysis/decide/projection.hpp"
#include "analysis/decide/solver.hpp"
#include "analysis/decide/tables.hpp"

namespace warrant::analysis {
namespace {

/// Of a text such as "-1.25e-07".
Rational read_decimal(std::string_view text) {
  const std::size_t mark = std::min(text.find('e'), text.size());
  int exponent = mark < text.size() ? std::stoi(std::string(text.substr(mark + 1))) : 0;
  Integer digits = 0;
  bool is_fraction = false;
  for (const char character : text.substr(0, mark)) {
    is_fraction |= character == '.';
    if (character == '.' || character == '-') continue;
    digits = digits * 10 + (character - '0');
    if (is_fraction) --exponent;
  }
  const Rational scale(pow(Integer(10), static_cast<unsigned>(std::abs(exponent))));
  const Rational size = exponent < 0 ? Rational(digits) / scale : Rational(digits) * scale;
  return text.starts_with('-') ? -size : size;
}

/// The outcome of a test where all is false or zero.
bool holds_at_zero(const TheoryTables::TestInfo& test) {
  return test.bound && (test.bound->is_strict ? test.bound->left.constant < 0 : test.bound->left.constant <= 0);
}

struct Path {
  Cube flags;
  Cube bounds;
  bool is_plain = true;
};

/// A path to true whose bounds can hold together.
std::optional<Path> find_path(TheoryTables& tables, Predicate predicate) {
  while (!predicate.is_false()) {
    Path path;
    for (Predicate node = predicate; !node.is_true();) {
      const TheoryTables::TestInfo& test = tables.tests[node.test()];
      const bool holds = holds_at_zero(test) ? !node.high().is_false() : node.low().is_false();
      tables.extend(test.bound ? path.bounds : path.flags, {node.test(), holds});
      path.is_plain &= test.is_plain;
      node = holds ? node.high() : node.low();
    }
    const std::optional<Cube> contradiction = path.is_plain ? std::nullopt : tables.solver().contradiction(path.bounds);
    if (!contradiction) return path;
    predicate &= ~tables.predicate(*contradiction);
  }
  return std::nullopt;
}

/// The roundest number near zero that meets some bounds on one unknown. @pre There is one.
Rational round_solution(std::span<const Inequality> bounds) {
  const auto limit = [](const Inequality& bound) { return -bound.left.constant / bound.left.factors.begin()->second; };
  const auto fits = [&](const Rational& value) {
    return std::ranges::all_of(bounds, [&](const Inequality& bound) {
      const Rational left = bound.left.factors.begin()->second * value + bound.left.constant;
      return bound.is_strict ? left < 0 : left <= 0;
    });
  };
  for (Rational step = 1;; step /= 2) {
    std::vector<Rational> candidates{0};
    for (const Inequality& bound : bounds) {
      const Rational near = round_down(limit(bound) / step) * step;
      candidates.insert(candidates.end(), {near, near + step, near - step, limit(bound)});
    }
    std::erase_if(candidates, [&](const Rational& value) { return !fits(value); });
    const auto rank = [&](const Rational& value) { return std::pair(!is_whole(value / step), Rational(abs(value))); };
    if (!candidates.empty()) return *std::ranges::min_element(candidates, {}, rank);
  }
}

}  // namespace

Theory::Theory(const Budget& budget) : tables_(std::make_unique<TheoryTables>(budget)) {}
Theory::~Theory() = default;

Diagrams& Theory::diagrams() { return tables_->diagrams; }

Symbol Theory::add_symbol(Type type, std::uint32_t position) {
  const auto symbol = static_cast<Symbol>(tables_->symbols.size());
  Test test = 0;
  if (type == Type::boolean) {
    const Diagrams::Chain chain = diagrams().add_chain(position);
    test = diagrams().add_test(chain);
    tables_->tests.push_back({{symbol}, chain});
  }
  tables_->symbols.push_back({type, position, test});
  return symbol;
}

Predicate Theory::flag(Symbol symbol) { return diagrams().holds(tables_->symbols[symbol].test); }
Term Theory::term(Symbol symbol) { return tables_->intern(Linear::of(symbol)); }
Term Theory::number(double value) { return tables_->intern({.constant = read_decimal(fmt::format("{}", value))}); }

std::optional<double> Theory::value(Term term) const {
  const Linear& linear = (*tables_)[term];
  return linear.factors.empty() ? std::optional(linear.constant.convert_to<double>()) : std::nullopt;
}

bool Theory::is_integer(Term term) const {
  const Linear& linear = (*tables_)[term];
  return tables_->has_only_integers(linear) && linear.common_denominator() == 1;
}

std::optional<Term> Theory::apply(Op op, Term a, Term b) {
  const Linear& left = (*tables_)[a];
  const Linear& right = (*tables_)[b];
  const bool is_by_constant = right.factors.empty();
  if (op == Op::add) return tables_->intern(left.plus(right));
  if (op == Op::subtract) return tables_->intern(left.plus(right, -1));
  if (op == Op::negate) return tables_->intern(left.times(-1));
  if (op == Op::multiply && is_by_constant) return tables_->intern(left.times(right.constant));
  if (op == Op::multiply && left.factors.empty()) return tables_->intern(right.times(left.constant));
  if (op == Op::divide && is_by_constant && b != Term::zero) return tables_->intern(left.times(1 / right.constant));
  if (op == Op::modulo && is_by_constant && right.constant > 0 && is_integer(a) && is_integer(b)) {
    return tables_->intern(tables_->remainder(left, right.constant));
  }
  if ((op == Op::floor || op == Op::ceil || op == Op::round) && is_integer(a)) return a;
  return std::nullopt;
}

Predicate Theory::at_most(Term a, Term b) {
  return tables_->predicate(Inequality{(*tables_)[a].plus((*tables_)[b], -1)});
}

std::vector<Symbol> Theory::symbols_of(Term term) const { return tables_->unknowns_of((*tables_)[term]); }
std::span<const Symbol> Theory::symbols_of(Test test) const { return tables_->tests[test].symbols; }
bool Theory::is_flag(Test test) const { return !tables_->tests[test].bound; }

bool Theory::mentions(Predicate predicate, const SymbolFilter& filter) {
  return std::ranges::any_of(diagrams().support(predicate),
                             [&](Test test) { return std::ranges::any_of(symbols_of(test), std::cref(filter)); });
}

Term Theory::given(Term term, const Valuation& values) {
  return tables_->intern(tables_->substitute((*tables_)[term], values));
}

Predicate Theory::given(Test test, const Valuation& values) {
  const TheoryTables::TestInfo& info = tables_->tests[test];
  if (std::ranges::none_of(info.symbols, [&](Symbol symbol) { return values.contains(symbol); })) {
    return diagrams().holds(test);
  }
  if (!info.bound) return constant(values.at(info.symbols.front()) == Term::one);
  return tables_->predicate(Inequality{tables_->substitute(info.bound->left, values), info.bound->is_strict});
}

Predicate Theory::given(Predicate predicate, const Valuation& values) {
  std::unordered_map<Test, Predicate> bounds;
  return Diagrams::compose(predicate, [&](Test test) {
    if (is_flag(test)) return given(test, values);
    if (!bounds.contains(test)) bounds.emplace(test, given(test, values));
    return bounds.at(test);
  });
}

bool Theory::holds(Predicate predicate, const Valuation& values) {
  while (!predicate.is_constant()) {
    const TheoryTables::TestInfo& test = tables_->tests[predicate.test()];
    const bool outcome =
        test.bound ? given(predicate.test(), values).is_true() : values.at(test.symbols.front()) == Term::one;
    predicate = outcome ? predicate.high() : predicate.low();
  }
  return predicate.is_true();
}

Predicate Theory::exists(Predicate predicate, const SymbolFilter& filter) {
  diagrams().budget().check();
  const auto is_plain_and_chosen = [&](Test test) {
    return tables_->tests[test].is_plain && filter(tables_->tests[test].symbols.front());
  };
  if (!tables_->has_only_plain_tests) {
    predicate = diagrams().exists(predicate, [&](Test test) { return is_flag(test) && is_plain_and_chosen(test); });
    predicate = eliminate_entangled(*tables_, predicate, filter);
  }
  return diagrams().exists(predicate, is_plain_and_chosen);
}

bool Theory::is_possible(Predicate predicate) {
  return tables_->has_only_plain_tests ? !predicate.is_false() : find_path(*tables_, predicate).has_value();
}

std::optional<Valuation> Theory::example(Predicate predicate) {
  const std::optional<Path> path = find_path(*tables_, predicate);
  if (!path) return std::nullopt;
  Valuation values;
  if (path->is_plain) {
    std::map<Symbol, std::vector<Inequality>> bounds;
    for (const Literal literal : path->bounds) {
      bounds[symbols_of(literal.test).front()].push_back(tables_->inequality(literal));
    }
    for (const auto& [symbol, own] : bounds) values[symbol] = tables_->intern({.constant = round_solution(own)});
  } else {
    values = tables_->solver().solution(path->bounds);
  }
  for (const auto [test, holds] : path->flags) values[symbols_of(test).front()] = holds ? Term::one : Term::zero;
  return values;
}

}  // namespace warrant::analysis
