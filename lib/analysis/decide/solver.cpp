#include "analysis/decide/solver.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

#include <z3++.h>

namespace warrant::analysis {
namespace {

constexpr unsigned effort_of_one_check = 500'000;  ///< In Z3's own units, which do not depend on the machine.
constexpr std::size_t most_projected_cases = 1024;

[[noreturn]] void give_up_on_arithmetic() { throw Undecided("Z3 cannot decide its arithmetic"); }

template <class Body>
auto asking_z3(Body&& body) {
  try {
    return body();
  } catch (const z3::exception& exception) {
    throw Undecided(std::string("Z3 gave up: ") + exception.msg());
  }
}

Rational to_rational(const z3::expr& numeral) { return Rational(Z3_get_numeral_string(numeral.ctx(), numeral)); }

}  // namespace

class Solver::State {
 public:
  explicit State(TheoryTables& tables) : tables_(&tables), solver_(context_, z3::solver::simple()) {
    solver_.set("rlimit", effort_of_one_check);
  }

  std::optional<Cube> contradiction(const Cube& cube) {
    if (const auto known = contradictions_.find(cube); known != contradictions_.end()) return known->second;
    const Frame frame(solver_);
    z3::expr_vector names(context_);
    for (const Literal literal : cube) {
      names.push_back(context_.bool_const(("b" + std::to_string(names.size())).c_str()));
      solver_.add(z3::implies(names.back(), formula(literal)));
    }
    std::optional<Cube> core;
    if (!is_satisfied(solver_.check(names))) {
      core.emplace();
      for (const z3::expr& name : solver_.unsat_core()) core->push_back(cube[std::stoul(name.to_string().substr(1))]);
    }
    return contradictions_[cube] = core;
  }

  Valuation solution(const Cube& cube) {
    std::set<Symbol> unknowns;
    for (const Literal literal : cube) {
      unknowns.insert(tables_->tests[literal.test].symbols.begin(), tables_->tests[literal.test].symbols.end());
    }
    for (const int denominator : {1, 1024, 0}) {
      const Frame frame(solver_);
      for (const Literal literal : cube) solver_.add(formula(literal));
      for (const Symbol symbol : unknowns) {
        if (variable(symbol).is_real() && denominator != 0) solver_.add(z3::is_int(variable(symbol) * denominator));
      }
      if (solver_.check() != z3::sat) continue;
      const z3::model model = solver_.get_model();
      Valuation values;
      for (const Symbol symbol : unknowns) {
        values[symbol] = tables_->intern({.constant = to_rational(model.eval(variable(symbol), true))});
      }
      return values;
    }
    give_up_on_arithmetic();
  }

  /// Collects model-based projections until they cover all solutions.
  Predicate project(const Cube& cube, Symbol unknown) {
    const Frame frame(solver_);
    z3::expr_vector bounds(context_);
    for (const Literal literal : cube) bounds.push_back(formula(literal));
    const z3::expr body = z3::mk_and(bounds);
    const z3::expr eliminated = variable(unknown);
    Z3_app bound = eliminated;
    solver_.add(body);
    Predicate covered = tables_->diagrams.constant(false);
    for (std::size_t cases = 0; is_satisfied(solver_.check()); ++cases) {
      if (cases == most_projected_cases) give_up_on_arithmetic();
      const z3::model model = solver_.get_model();
      Z3_ast projected = Z3_qe_model_project(context_, model, 1, &bound, body);
      context_.check_error();
      const z3::expr part(context_, projected);
      covered |= to_predicate(part);
      solver_.add(!part);
    }
    return covered;
  }

 private:
  /// Takes back what is asserted while it lives.
  class Frame {
   public:
    explicit Frame(z3::solver& solver) : solver_(&solver) { solver.push(); }
    Frame(const Frame&) = delete;
    Frame& operator=(const Frame&) = delete;
    ~Frame() { Z3_solver_pop(solver_->ctx(), *solver_, 1); }

   private:
    z3::solver* solver_;
  };

  bool is_satisfied(z3::check_result result) const {
    tables_->diagrams.budget().check();
    if (result == z3::unknown) give_up_on_arithmetic();
    return result == z3::sat;
  }

  z3::expr variable(Symbol symbol) {
    const TheoryTables::SymbolInfo& info = tables_->symbols[symbol];
    if (info.modulus != 0) return z3::mod(sum(info.dividend), context_.int_val(info.modulus.str().c_str()));
    const z3::sort sort = info.type == Type::integer ? context_.int_sort() : context_.real_sort();
    return context_.constant(context_.int_symbol(static_cast<int>(symbol)), sort);
  }

  z3::expr sum(const Linear& linear) {
    const bool is_integer = tables_->has_only_integers(linear);
    const auto numeral = [&](const Rational& value) {
      return is_integer ? context_.int_val(value.str().c_str()) : context_.real_val(value.str().c_str());
    };
    z3::expr_vector parts(context_);
    parts.push_back(numeral(linear.constant));
    for (const auto& [symbol, factor] : linear.factors) {
      const z3::expr own = variable(symbol);
      parts.push_back(numeral(factor) * (own.is_int() && !is_integer ? z3::to_real(own) : own));
    }
    return z3::sum(parts);
  }

  z3::expr formula(Literal literal) {
    const auto [left, is_strict] = tables_->inequality(literal);
    return is_strict ? sum(left) < 0 : sum(left) <= 0;
  }

  Predicate to_predicate(const z3::expr& formula) {
    if (formula.is_true() || formula.is_false()) return tables_->diagrams.constant(formula.is_true());
    if (formula.is_not()) return ~to_predicate(formula.arg(0));
    if (formula.is_and()) {
      Predicate all = tables_->diagrams.constant(true);
      for (unsigned i = 0; i < formula.num_args(); ++i) all &= to_predicate(formula.arg(i));
      return all;
    }
    if (formula.num_args() != 2 || !formula.arg(0).is_arith()) give_up_on_arithmetic();
    const Linear difference = to_linear(formula.arg(0)).plus(to_linear(formula.arg(1)), -1);
    const auto below = [&](bool strictly) { return tables_->predicate(Inequality{difference, strictly}); };
    switch (formula.decl().decl_kind()) {
      case Z3_OP_LE: return below(false);
      case Z3_OP_LT: return below(true);
      case Z3_OP_GE: return ~below(true);
      case Z3_OP_GT: return ~below(false);
      case Z3_OP_EQ: return below(false) & ~below(true);
      default: give_up_on_arithmetic();
    }
  }

  Linear to_linear(const z3::expr& term) {
    if (term.is_numeral()) return {.constant = to_rational(term)};
    if (term.is_const()) {
      const z3::symbol name = term.decl().name();
      if (name.kind() != Z3_INT_SYMBOL) give_up_on_arithmetic();
      return Linear::of(static_cast<Symbol>(name.to_int()));
    }
    const Z3_decl_kind kind = term.decl().decl_kind();
    Linear result = to_linear(term.arg(0));
    if (kind == Z3_OP_TO_REAL) return result;
    if (kind == Z3_OP_UMINUS) return result.times(-1);
    if (term.num_args() == 1 && kind != Z3_OP_ADD && kind != Z3_OP_MUL) give_up_on_arithmetic();
    for (unsigned i = 1; i < term.num_args(); ++i) result = combine(kind, result, to_linear(term.arg(i)));
    return result;
  }

  Linear combine(Z3_decl_kind kind, const Linear& a, const Linear& b) {
    if (kind == Z3_OP_ADD || kind == Z3_OP_SUB) return a.plus(b, kind == Z3_OP_ADD ? 1 : -1);
    if (kind == Z3_OP_MUL && a.factors.empty()) return b.times(a.constant);
    if (kind == Z3_OP_MUL && b.factors.empty()) return a.times(b.constant);
    if (kind == Z3_OP_MOD && b.factors.empty() && b.constant > 0) return tables_->remainder(a, b.constant);
    give_up_on_arithmetic();
  }

  TheoryTables* tables_;
  z3::context context_;
  z3::solver solver_;
  std::map<Cube, std::optional<Cube>> contradictions_;
};

Solver::Solver(TheoryTables& tables) : state_(asking_z3([&] { return std::make_unique<State>(tables); })) {}
Solver::~Solver() = default;

std::optional<Cube> Solver::contradiction(const Cube& cube) {
  return asking_z3([&] { return state_->contradiction(cube); });
}

Valuation Solver::solution(const Cube& cube) {
  return asking_z3([&] { return state_->solution(cube); });
}

Predicate Solver::project(const Cube& cube, Symbol unknown) {
  return asking_z3([&] { return state_->project(cube, unknown); });
}

}  // namespace warrant::analysis
