#include "render/ltl_formula.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/monitor/obligation.hpp>

namespace warrant::rendering {
namespace {

/// The interval of a scope, as it is seen from one step.
struct ScopeView {
  Expr inside;     ///< The step is in an interval.
  Expr continues;  ///< Given that it is: so is the next step, if there is one. It does not look back.
};

/// Copies expressions, with plain temporal operators in place of FRETish's built-ins.
class FieldCopier {
 public:
  FieldCopier(const Job& job, Graph& graph, const FormulaBinding& bind, Tense tense)
      : job_(&job), source_(&job.specification.graph), graph_(&graph), bind_(&bind), tense_(tense) {}

  /// Without a scope, the built-ins are those of the scope field itself.
  Expr copy(Expr root, std::optional<ScopeView> scope) {
    if (!root) return {};
    const std::vector<Expr> nodes = nodes_under(*source_, {&root, 1});
    scope_ = scope;
    stays_inside_ = std::ranges::none_of(nodes, [&](Expr expr) {
      const Op op = (*source_)[expr].op;
      return is_temporal(op) && (op < Op::persisted || !looks_ahead(op));
    });
    std::unordered_map<std::uint32_t, Expr> copies;
    for (const Expr expr : nodes) {
      std::array<Expr, 3> operands{};
      std::ranges::transform((*source_)[expr].operands(), operands.begin(), [&](Expr x) { return copies.at(x.index); });
      copies[expr.index] = copy_node(expr, operands);
    }
    return copies.at(root.index);
  }

 private:
  Expr copy_node(Expr expr, std::array<Expr, 3> operands) {
    const Node& node = (*source_)[expr];
    const auto [a, b, c] = operands;
    if (looks_ahead(node.op) && tense_ == Tense::past) {
      fail("looks-ahead", fmt::format("'{}' looks ahead, which a past-time formula cannot", info(node.op).name));
    }
    const Temporal logic(*graph_, Tense::past);
    switch (node.op) {
      case Op::constant: return graph_->constant(node.value, node.type);
      case Op::variable: return (*bind_)(expr);
      case Op::equal:
      case Op::not_equal: return compare_for_equality(*graph_, node.op, a, b, job_->options->tolerance);
      case Op::select: return is_number(node.type) ? graph_->select(a, b, c) : logic.choose(a, b, c);
      case Op::previous:
        if (is_number(node.type) || graph_->constant_value(a)) return graph_->apply(node.op, a, b);
        return logic.either(logic.both(logic.negation(logic.neighbour(graph_->boolean(true))), a), logic.neighbour(b));
      case Op::next: return graph_->apply(node.op, a);
      default: return is_temporal(node.op) ? copy_window(expr, a, b) : graph_->apply(node.op, a, b);
    }
  }

  Expr copy_window(Expr expr, Expr a, Expr b) {
    const Op op = (*source_)[expr].op;
    const Interval interval = source_->interval(expr);
    const Steps steps{steps_in(*job_, interval.lower, interval.unit), steps_in(*job_, interval.upper, interval.unit)};
    const Temporal logic(*graph_, looks_ahead(op) ? Tense::future : Tense::past);

    // A search that starts inside the interval and only goes forward need not look back to see where it ends.
    const bool is_scoped = scope_ && op >= Op::persisted;
    const Expr truth = graph_->boolean(true);
    const Expr inside = is_scoped && !stays_inside_ ? scope_->inside : truth;
    const Expr continues = is_scoped && stays_inside_ ? scope_->continues : inside;
    const auto search = [&](Expr hold, Expr event, Steps reach) {
      return logic.since(logic.both(continues, hold), logic.both(inside, event), reach);
    };
    const auto at_occurrence = [&](Expr q) {
      return logic.both(continues, logic.neighbour(search(logic.negation(a), logic.both(a, q), {})));
    };
    switch (op) {
      case Op::historically:
      case Op::always: return logic.every(a, steps);
      case Op::since:
      case Op::until: return logic.since(a, b, steps);
      case Op::persisted:
      case Op::persists: {
        const double length = std::ceil(std::isfinite(steps.upper) ? steps.upper : steps.lower);
        if (!scope_) return logic.every(a, steps);
        const Expr holds = std::isfinite(steps.upper) ? logic.every(a, steps)
                                                      : logic.negation(search(truth, logic.negation(a), steps));
        return logic.both(search(truth, truth, Steps::exactly(length)), holds);
      }
      case Op::previous_occurrence:
      case Op::next_occurrence: return scope_ ? logic.negation(at_occurrence(logic.negation(b))) : at_occurrence(b);
      default: return search(truth, a, steps);
    }
  }

  const Job* job_;
  const Graph* source_;
  Graph* graph_;
  const FormulaBinding* bind_;
  Tense tense_;
  std::optional<ScopeView> scope_;
  bool stays_inside_ = false;
};

/// The fields of a pattern in the formula's graph.
struct Clauses {
  Scope scope;
  Condition condition;
  Obligation::Kind kind;
  ScopeView view;
  Expr mode;
  Expr trigger;
  Expr stop;
  Expr response;  ///< Negated if the obligation wants it false.
  double steps;
};

ScopeView view_of(Graph& graph, Scope scope, Expr mode) {
  const Temporal past(graph, Tense::past);
  const Temporal future(graph, Tense::future);
  const Expr truth = graph.boolean(true);
  if (scope == Scope::none) return {truth, truth};
  const Expr off = past.negation(mode);
  const Expr has_ended = past.some(past.both(off, past.neighbour(mode)));
  switch (scope) {
    case Scope::in: return {mode, future.neighbour(mode)};
    case Scope::after: return {has_ended, truth};
    case Scope::before: return {past.every(off), future.neighbour(off)};
    case Scope::only_after: return {past.negation(has_ended), future.implies(mode, future.neighbour(mode))};
    case Scope::only_before: return {past.some(mode), truth};
    default: return {off, future.neighbour(off)};
  }
}

/// Says at the last step that no obligation was ever broken.
class PastForm : Temporal {
 public:
  PastForm(Graph& graph, const Clauses& clauses)
      : Temporal(graph, Tense::past), clauses_(&clauses), inside_(clauses.view.inside), trigger_(inside_) {
    if (clauses.condition != Condition::none) trigger_ = both(inside_, clauses.trigger);
    if (clauses.condition != Condition::holding) trigger_ = both(trigger_, negation(neighbour(trigger_)));
  }

  [[nodiscard]] Expr formula() const {
    const Expr response = clauses_->response;
    const Expr absence = negation(response);
    const Expr stop = clauses_->stop;
    const double whole = std::floor(clauses_->steps);
    switch (clauses_->kind) {
      case Obligation::Kind::immediately: return whenever(trigger_, response);
      case Obligation::Kind::next: return whenever(after(trigger_), response);
      case Obligation::Kind::always: return whenever(triggered(), response);
      case Obligation::Kind::eventually: return never_at_end(unanswered(response));
      case Obligation::Kind::finally: return never_at_end(both(triggered(), absence));
      case Obligation::Kind::during: return whenever(since(inside_, trigger_, Steps::up_to(whole)), response);
      case Obligation::Kind::until: return whenever(unanswered(stop), response);
      case Obligation::Kind::before: return whenever(either(trigger_, after(unanswered(response))), negation(stop));
      case Obligation::Kind::within: {
        const Expr overdue = unanswered(response, Steps::exactly(whole));
        return every(negation(whole == clauses_->steps ? overdue : after(overdue)));
      }
      case Obligation::Kind::after:
        return both(whenever(since(inside_, trigger_, Steps::up_to(whole)), absence),
                    every(negation(unanswered(response, Steps::exactly(whole + 1)))));
      case Obligation::Kind::not_after: break;
    }
    return whenever(after(unanswered(response, Steps::exactly(whole))), absence);
  }

 private:
  [[nodiscard]] Expr whenever(Expr due, Expr demand) const { return every(implies(due, demand)); }

  /// `x` held at the step before, and its interval goes on.
  [[nodiscard]] Expr after(Expr x) const { return both(inside_, neighbour(x)); }

  [[nodiscard]] Expr triggered() const {
    return clauses_->condition == Condition::none ? inside_ : since(inside_, trigger_);
  }

  /// `answer` has not held since a trigger of this interval that is so many steps old.
  [[nodiscard]] Expr unanswered(Expr answer, Steps age = {}) const {
    return since(both(inside_, negation(answer)), both(trigger_, negation(answer)), age);
  }

  /// `x` holds at the end of no interval, nor of the run.
  [[nodiscard]] Expr never_at_end(Expr x) const { return both(negation(x), whenever(neighbour(x), inside_)); }

  const Clauses* clauses_;
  Expr inside_;
  Expr trigger_;
};

/// Says at the first step: in every interval, at every trigger, the obligation.
class FutureForm : Temporal {
 public:
  FutureForm(Graph& graph, const Clauses& clauses)
      : Temporal(graph, Tense::future),
        clauses_(&clauses),
        truth_(graph.boolean(true)),
        continues_(clauses.view.continues) {}

  [[nodiscard]] Expr formula() const { return in_every_interval(at_every_trigger(obligation())); }

 private:
  [[nodiscard]] Expr in_every_interval(Expr body) const {
    const Expr mode = clauses_->mode;
    switch (clauses_->scope) {
      case Scope::none:
      case Scope::only_after: return body;
      case Scope::before: return either(mode, body);
      case Scope::only_before: return at_first(mode, body);
      case Scope::after: return at_first(both(mode, neighbour(negation(mode))), neighbour(body));
      default: return at_each_rise(clauses_->view.inside, body, truth_);
    }
  }

  [[nodiscard]] Expr at_every_trigger(Expr body) const {
    if (clauses_->condition == Condition::none) return body;
    if (clauses_->condition == Condition::holding) return throughout(implies(clauses_->trigger, body));
    return at_each_rise(clauses_->trigger, body, continues_);
  }

  [[nodiscard]] Expr obligation() const {
    const Expr response = clauses_->response;
    const Expr absence = negation(response);
    const Expr stop = clauses_->stop;
    const double whole = std::floor(clauses_->steps);
    switch (clauses_->kind) {
      case Obligation::Kind::immediately: return response;
      case Obligation::Kind::next: return either(is_end(), neighbour(response));
      case Obligation::Kind::always: return throughout(response);
      case Obligation::Kind::eventually: return since(continues_, response);
      case Obligation::Kind::finally: return throughout(implies(is_end(), response));
      case Obligation::Kind::during: return throughout(response, Steps::up_to(whole));
      case Obligation::Kind::within: return within(clauses_->steps, response);
      case Obligation::Kind::until: return every(either(response, stop), {}, both(continues_, negation(stop)));
      case Obligation::Kind::before: return every(negation(stop), {}, both(continues_, absence));
      case Obligation::Kind::after: return both(throughout(absence, Steps::up_to(whole)), within(whole + 1, response));
      case Obligation::Kind::not_after: break;
    }
    return either(within(whole, response), throughout(absence, Steps::up_to(whole + 1)));
  }

  [[nodiscard]] Expr throughout(Expr x, Steps steps = {}) const { return every(x, steps, continues_); }

  /// The last step of an interval, or of the run.
  [[nodiscard]] Expr is_end() const {
    const bool sees_next_step = clauses_->scope != Scope::only_after && !is(continues_, true);
    return negation(sees_next_step ? continues_ : both(neighbour(truth_), continues_));
  }

  [[nodiscard]] Expr within(double steps, Expr x) const {
    return either(since(continues_, x, Steps::up_to(steps)), some(is_end(), Steps::up_to(std::ceil(steps) - 1)));
  }

  [[nodiscard]] Expr at_first(Expr event, Expr body) const { return every(implies(event, body), {}, negation(event)); }

  /// `body` holds now if `x` does, and wherever `x` becomes true for as long as `continues` does.
  [[nodiscard]] Expr at_each_rise(Expr x, Expr body, Expr continues) const {
    const Expr rises = both(both(negation(x), continues), neighbour(x));
    return both(implies(x, body), every(implies(rises, neighbour(body)), {}, continues));
  }

  const Clauses* clauses_;
  Expr truth_;
  Expr continues_;
};

Expr anchored(Graph& graph, Tense tense, Expr body, Formula::Anchor anchor) {
  if (anchor == (tense == Tense::past ? Formula::Anchor::last_step : Formula::Anchor::first_step)) return body;
  const Temporal logic(graph, tense);
  const Expr is_far_end = logic.negation(logic.neighbour(graph.boolean(true)));
  return logic.every(anchor == Formula::Anchor::every_step ? body : logic.implies(is_far_end, body));
}

}  // namespace

Expr formula_of(const Job& job, const Requirement& requirement, Tense tense, Graph& graph, const FormulaBinding& bind) {
  FieldCopier copier(job, graph, bind, tense);
  if (const auto* formula = std::get_if<Formula>(&requirement.meaning)) {
    return anchored(graph, tense, copier.copy(formula->body, view_of(graph, Scope::none, {})), formula->anchor);
  }
  const auto& pattern = std::get<Pattern>(requirement.meaning);
  const auto [kind, wanted] = obligation_of(pattern);
  const Expr mode = copier.copy(pattern.mode, std::nullopt);
  const ScopeView view = view_of(graph, pattern.scope, mode);
  const Expr response = copier.copy(pattern.response, view);
  const Clauses clauses{pattern.scope,
                        pattern.condition,
                        kind,
                        view,
                        mode,
                        copier.copy(pattern.trigger, view),
                        copier.copy(pattern.stop, view),
                        wanted ? response : Connectives(graph).negation(response),
                        steps_in(job, pattern.duration.amount, pattern.duration.unit)};
  return tense == Tense::past ? PastForm(graph, clauses).formula() : FutureForm(graph, clauses).formula();
}

Expr definition_formula(const Job& job, Expr definition, Graph& graph, const FormulaBinding& bind) {
  return FieldCopier(job, graph, bind, Tense::past).copy(definition, std::nullopt);
}

}  // namespace warrant::rendering
