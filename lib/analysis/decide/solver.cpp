#include "analysis/decide/solver.hpp"

#include <set>

#include <z3++.h>

#include "support/plain_digits.hpp"

namespace warrant::analysis {
namespace {

constexpr unsigned effort_of_one_check = 500'000;  ///< In Z3's own units, which do not depend on the machine.

[[noreturn]] void give_up_on_arithmetic() { throw Undecided("Z3 cannot decide its arithmetic"); }

template <class Body>
auto asking_z3(Body&& body) {
  try {
    return body();
  } catch (const z3::exception& exception) {
    throw Undecided(std::string("Z3 gave up: ") + exception.msg());
  }
}

Rational to_rational(const z3::expr& numeral) {
  return Rational(plain_digits(Z3_get_numeral_string(numeral.ctx(), numeral)));
}

}  // namespace

class Solver::State {
 public:
  explicit State(TheoryTables& tables) : tables_(&tables), solver_(context_, z3::solver::simple()) {
    solver_.set("rlimit", effort_of_one_check);
    solver_.set("ctrl_c", false);  // Or each check would swap the host's handler of SIGINT for its own.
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
    if (info.modulus != 0)
      return z3::mod(sum(info.dividend), context_.int_val(plain_digits(info.modulus.str()).c_str()));
    const z3::sort sort = info.type == Type::integer ? context_.int_sort() : context_.real_sort();
    return context_.constant(context_.int_symbol(static_cast<int>(symbol)), sort);
  }

  z3::expr sum(const Linear& linear) {
    const bool is_integer = tables_->has_only_integers(linear);
    const auto numeral = [&](const Rational& value) {
      const std::string digits = plain_digits(value.str());
      return is_integer ? context_.int_val(digits.c_str()) : context_.real_val(digits.c_str());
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

}  // namespace warrant::analysis
