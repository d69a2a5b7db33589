#include "monitor/vacuity.hpp"

#include <warrant/expr/traverse.hpp>

namespace warrant::monitoring {
namespace {

Vacuity negated(Vacuity vacuity) { return {vacuity.falsity, vacuity.truth}; }

/// One vacuous operand is enough where it alone gives the value; where all are needed, all must be vacuous.
Vacuity of_conjunction(Vacuity a, Vacuity b) { return {a.truth & b.truth, a.falsity | b.falsity}; }

class VacuityFinder {
 public:
  VacuityFinder(Translator& translator, Translator::Context& context)
      : translator_(&translator),
        context_(&context),
        circuit_(&translator.circuit()),
        source_(&translator.specification().graph),
        none_{circuit_->constant(false), circuit_->constant(false)} {}

  Vacuity find(Expr root) {
    visit_operands_first(
        *source_, root, [&](Expr expr) { return is_number(source_->type(expr)) || found_.contains(expr.index); },
        [&](Expr expr) { found_.emplace(expr.index, of_node(expr)); });
    return at(root);
  }

 private:
  [[nodiscard]] Vacuity at(Expr expr) const { return found_.at(expr.index); }
  Truth value(Expr expr) { return translator_->truth(*context_, expr); }

  Vacuity of_node(Expr expr) {
    const auto [a, b, c] = (*source_)[expr].slots;
    switch (const Op op = (*source_)[expr].op) {
      case Op::logical_not: return negated(at(a));
      case Op::logical_and: return of_conjunction(at(a), at(b));
      case Op::logical_or: return negated(of_conjunction(negated(at(a)), negated(at(b))));
      case Op::implies: return {at(b).truth | !value(a), at(a).truth & at(b).falsity};
      case Op::select:
        return {(value(a) & at(b).truth) | (at(c).truth & !value(a)),
                (value(a) & at(b).falsity) | (at(c).falsity & !value(a))};
      case Op::previous: return of_neighbour(expr, Direction::past, b);
      case Op::next: return of_neighbour(expr, Direction::future, a);
      default: return is_temporal(op) ? of_window(expr) : none_;
    }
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
      case Op::until: return {holds & !window.since(value(a), value(b) & !at(b).truth), !(holds | window.is_whole())};
      case Op::previous_occurrence:
      case Op::next_occurrence:
        return {holds & !window.at_occurrence(value(a), !at(b).truth), window.at_occurrence(value(a), at(b).falsity)};
      default: return of_search(window, holds, value(a), at(a));
    }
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
  Vacuity none_;
  std::unordered_map<std::uint32_t, Vacuity> found_;
};

}  // namespace

Vacuity vacuity_of(Translator& translator, Translator::Context& context, Expr expr) {
  return VacuityFinder(translator, context).find(expr);
}

}  // namespace warrant::monitoring
