#include "monitor/vacuity.hpp"

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <warrant/logic/definitions.hpp>

#include "monitor/window.hpp"

namespace warrant::monitoring {
namespace {

Vacuity negated(Vacuity vacuity) { return {vacuity.falsity, vacuity.truth}; }

/// One vacuous operand is enough where it alone gives the value; where all are needed, all must be vacuous.
Vacuity of_conjunction(Vacuity a, Vacuity b) { return {a.truth & b.truth, a.falsity | b.falsity}; }

class VacuityFinder {
 public:
  VacuityFinder(Translator& translator, Translator::Context& context, Disjunctions disjunctions)
      : translator_(&translator),
        context_(&context),
        circuit_(&translator.circuit()),
        source_(&translator.specification().graph),
        disjunctions_(disjunctions),
        none_{circuit_->constant(false), circuit_->constant(false)} {}

  /// Operands first, and through definitions. Where one uses itself, that use is not vacuous.
  Vacuity find(Expr root) {
    visit_parts_first(
        translator_->specification(), root, [&](Expr expr) { return begin(expr); }, [&](Expr expr) { finish(expr); });
    return at(root);
  }

 private:
  /// Returns whether the parts of `expr` are still to be looked at.
  bool begin(Expr expr) {
    if (unfinished_.contains(expr.index) && (open_definitions_.empty() || expr != open_definitions_.back()))
      is_shareable_ = false;
    if (!found_.try_emplace(expr.index, none_).second || is_number(source_->type(expr))) return false;
    if (definition_of(expr)) {
      const auto known = translator_->defined_vacuities.find({expr, disjunctions_});
      if (known != translator_->defined_vacuities.end()) {
        found_.at(expr.index) = known->second;
        return false;
      }
      open_definitions_.push_back(expr);
    }
    unfinished_.insert(expr.index);
    return true;
  }

  void finish(Expr expr) {
    found_.at(expr.index) = of_node(expr);
    unfinished_.erase(expr.index);
    if (!definition_of(expr)) return;
    open_definitions_.pop_back();
    if (is_shareable_) translator_->defined_vacuities.emplace(std::pair(expr, disjunctions_), at(expr));
  }

  [[nodiscard]] Expr definition_of(Expr expr) const {
    return (*source_)[expr].op == Op::variable ? declaration_of(translator_->specification(), expr).definition : Expr{};
  }

  [[nodiscard]] Vacuity at(Expr expr) const { return found_.at(expr.index); }
  Truth value(Expr expr) { return translator_->truth(*context_, expr); }

  Vacuity of_node(Expr expr) {
    const auto [a, b, c] = (*source_)[expr].slots;
    switch (const Op op = (*source_)[expr].op) {
      case Op::variable: return definition_of(expr) ? at(definition_of(expr)) : none_;
      case Op::iff:
      case Op::logical_xor:
      case Op::equal:
      case Op::not_equal: return of_comparison(expr, at(a), at(b));
      case Op::logical_not: return negated(at(a));
      case Op::logical_and: return of_conjunction(at(a), at(b));
      case Op::logical_or: return of_disjunction(expr, at(a), at(b));
      case Op::implies: return {at(b).truth | !value(a), at(a).truth & at(b).falsity};
      case Op::select:
        return {(value(a) & at(b).truth) | (at(c).truth & !value(a)),
                (value(a) & at(b).falsity) | (at(c).falsity & !value(a))};
      case Op::previous: return of_neighbour(expr, Direction::past, b);
      case Op::next: return of_neighbour(expr, Direction::future, a);
      default: return is_temporal(op) ? of_window(expr) : none_;
    }
  }

  Vacuity of_disjunction(Expr expr, Vacuity a, Vacuity b) {
    Vacuity vacuity = negated(of_conjunction(negated(a), negated(b)));
    const Expr denial = disjunctions_ == Disjunctions::may_be_guarded ? denial_of_guard(*source_, expr) : Expr{};
    if (denial) vacuity.truth = vacuity.truth | value(denial);
    return vacuity;
  }

  /// Its value rests on both operands, so one that is vacuous is enough.
  Vacuity of_comparison(Expr expr, Vacuity a, Vacuity b) {
    const Truth either = a.truth | a.falsity | b.truth | b.falsity;
    return either.is_always(false) ? none_ : Vacuity{either & value(expr), either & !value(expr)};
  }

  /// FTP and LAST look at no other step's signals, so nothing of theirs is cut short.
  Vacuity of_neighbour(Expr expr, Direction direction, Expr operand) {
    if (source_->constant_value(operand)) return none_;
    return {value(expr) & circuit_->neighbour(direction, at(operand).truth, "vacuous", true),
            circuit_->neighbour(direction, at(operand).falsity, "vacuous", true) & !value(expr)};
  }

  Vacuity of_window(Expr expr) {
    const auto [a, b, unused] = (*source_)[expr].slots;
    const Window window(*circuit_, *source_, expr, context_->scope);
    const Truth holds = value(expr);
    switch ((*source_)[expr].op) {
      case Op::historically:
      case Op::always: return negated(of_search(window, !holds, !value(a), negated(at(a))));
      case Op::persisted:
      case Op::persists: {
        const Vacuity search = of_search(window, !holds, !value(a), negated(at(a)));
        return {search.falsity, search.truth | !window.is_whole()};
      }
      case Op::since:
      case Op::until: return of_since(window, holds, value(a), value(b), at(b));
      case Op::previous_occurrence:
      case Op::next_occurrence:
        return {holds & !window.at_occurrence(value(a), !at(b).truth), window.at_occurrence(value(a), at(b).falsity)};
      default: return of_search(window, holds, value(a), at(a));
    }
  }

  /// Of "`event` holds in the window, and `hold` from here to there", whose value is `found`.
  [[nodiscard]] Vacuity of_since(const Window& window, Truth found, Truth hold, Truth event, Vacuity of_event) const {
    const Truth all_vacuous = of_event.falsity.is_always(false)
                                  ? none_.truth
                                  : window.since(hold, of_event.falsity) & !window.since(hold, !of_event.falsity);
    return {found & !window.since(hold, event & !of_event.truth), (all_vacuous | !window.is_whole()) & !found};
  }

  /// Of "`x` holds at some step of the window", whose value is `found`.
  [[nodiscard]] Vacuity of_search(const Window& window, Truth found, Truth x, Vacuity of_x) const {
    const Truth truth = of_x.truth.is_always(false) ? none_.truth : found & !window.some(x & !of_x.truth);
    const bool sees_an_earnest_step = of_x.falsity.is_always(false) && window.has_present_step();
    const Truth all_vacuous = sees_an_earnest_step ? none_.truth : !window.some(!of_x.falsity);
    return {truth, (all_vacuous | !window.is_whole()) & !found};
  }

  Translator* translator_;
  Translator::Context* context_;
  Circuit* circuit_;
  const Graph* source_;
  Disjunctions disjunctions_;
  Vacuity none_;
  std::unordered_map<std::uint32_t, Vacuity> found_;
  std::unordered_set<std::uint32_t> unfinished_;
  std::vector<Expr> open_definitions_;  ///< The unfinished variables, the innermost last.

  /// Where definitions use each other, what is found for one depends on which came first, and serves no other root.
  bool is_shareable_ = true;
};

}  // namespace

Vacuity vacuity_of(Translator& translator, Translator::Context& context, Expr expr, Disjunctions disjunctions) {
  return VacuityFinder(translator, context, disjunctions).find(expr);
}

}  // namespace warrant::monitoring
