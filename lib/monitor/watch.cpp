#include "monitor/watch.hpp"

#include <fmt/core.h>

#include <warrant/logic/inspect.hpp>
#include <warrant/monitor/obligation.hpp>

#include "monitor/gauges.hpp"
#include "monitor/vacuity.hpp"

namespace warrant::monitoring {
namespace {

/// A response, as an obligation wants it.
struct Demand {
  Truth holds;
  Truth earnestly;  ///< It holds, and not vacuously.

  [[nodiscard]] bool can_be_vacuous() const { return holds.sure != earnestly.sure; }
};

/// Fills a Watch. A signal that it is not given stays false.
class WatchBuilder {
 public:
  WatchBuilder(Translator& translator, std::size_t requirement)
      : translator_(&translator), circuit_(&translator.circuit()), watch_{.requirement = requirement} {
    watch_.signals.fill(circuit_->graph().boolean(false));
    watch_.exhausted = circuit_->graph().boolean(false);
    if (!has_guarded_disjunctions(translator.specification().requirements[requirement])) {
      disjunctions_ = Disjunctions::alternatives;
    }
  }

  Watch build(const Formula& formula) && {
    context_.scope = inside_ = circuit_->constant(true);
    watch_.signals(Signal::entered) = watch_.signals(Signal::triggered) = inside_.sure;
    Truth violated = circuit_->constant(false);
    Truth discharged = violated;
    Truth fails_at_end = violated;
    Truth meets_at_end = violated;
    bool concerns_first_step = true;
    for (const Formula& clause : clauses_of(formula)) {
      response_ = clause.body;
      const Demand body = demand(true);
      concerns_first_step &= clause.anchor == Formula::Anchor::first_step;
      if (clause.anchor == Formula::Anchor::last_step) {
        fails_at_end = fails_at_end | !body.holds;
        meets_at_end = meets_at_end | body.earnestly;
        add_gauges({.kind = Gauge::Kind::last}, inside_, true);
        continue;
      }
      const Truth due = clause.anchor == Formula::Anchor::first_step ? circuit_->first_step() : inside_;
      violated = violated | (due & !body.holds);
      discharged = discharged | (due & body.earnestly);
      add_gauges({}, due, true);
    }
    judge(violated, inside_, discharged, circuit_->constant(false));
    judge_at_end(fails_at_end, meets_at_end);
    watch_.signals(Signal::open) = fails_at_end.maybe;
    watch_.exhausted = circuit_->graph().boolean(concerns_first_step);
    return finish();
  }

  Watch build(const Pattern& pattern) && {
    response_ = pattern.response;
    duration_ = pattern.duration;
    context_.scope = inside_ = scope_of(pattern);
    const Truth condition =
        pattern.condition == Condition::none ? inside_ : inside_ & translator_->truth(context_, pattern.trigger);
    trigger_ = pattern.condition == Condition::holding ? condition
                                                       : condition & !circuit_->previous(condition, "condition_held");
    triggered_ = pattern.condition == Condition::none ? inside_ : circuit_->latch(inside_, trigger_, "triggered");
    watch_.signals(Signal::entered) = inside_.sure;
    watch_.signals(Signal::triggered) = trigger_.sure;
    watch_.signals(Signal::maybe_triggered) = trigger_.maybe;
    add_obligation(pattern);

    const bool is_one_interval =
        pattern.scope != Scope::in && pattern.scope != Scope::not_in && pattern.scope != Scope::only_in;
    Truth no_more_triggers = inside_ & circuit_->constant(is_one_interval && pattern.condition == Condition::none);
    if (pattern.scope == Scope::before || pattern.scope == Scope::only_after) {
      no_more_triggers = no_more_triggers | !inside_;
    }
    watch_.exhausted = (no_more_triggers & !circuit_->known(watch_.signals(Signal::open))).sure;
    return finish();
  }

 private:
  /// Splits conjunctions and takes away each outer G and H that only says "at every step", so that the common forms
  /// need no look-ahead and fail as early as they can.
  [[nodiscard]] std::vector<Formula> clauses_of(const Formula& formula) const {
    const Graph& source = translator_->specification().graph;
    std::vector<Formula> clauses;
    std::vector<Formula> pending{formula};
    std::map<std::pair<Expr, Formula::Anchor>, bool> seen;
    while (!pending.empty()) {
      const auto [body, anchor] = pending.back();
      pending.pop_back();
      if (std::exchange(seen[{body, anchor}], true)) continue;
      const Node& node = source[body];
      const Formula inner = without_outer_always(source, {body, anchor});
      if (node.op == Op::logical_and) {
        pending.insert(pending.end(), {{node.slots[1], anchor}, {node.slots[0], anchor}});
      } else if (inner.body != body) {
        pending.push_back(inner);
      } else {
        clauses.push_back({body, anchor});
      }
    }
    return clauses;
  }

  Truth scope_of(const Pattern& pattern) {
    const Truth always = circuit_->constant(true);
    if (pattern.scope == Scope::none) return always;
    Translator::Context scope_field;
    const Truth mode = translator_->truth(scope_field, pattern.mode);
    const auto has_begun = [&] { return circuit_->latch(always, mode, "mode_began"); };
    const auto has_ended = [&] { return circuit_->latch(always, has_begun() & !mode, "mode_ended"); };
    switch (pattern.scope) {
      case Scope::in: return mode;
      case Scope::after: return has_ended();
      case Scope::before: return !has_begun();
      case Scope::only_after: return !has_ended();
      case Scope::only_before: return has_begun();
      default: return !mode;
    }
  }

  Demand demand(bool wanted) {
    const Truth response = translator_->truth(context_, response_);
    const Vacuity vacuity = vacuity_of(*translator_, context_, response_, disjunctions_);
    const Truth holds = wanted ? response : !response;
    return {holds, holds & !(wanted ? vacuity.truth : vacuity.falsity)};
  }

  void add_obligation(const Pattern& pattern) {
    using enum Obligation::Kind;
    const auto [kind, wanted] = obligation_of(pattern);
    wanted_ = wanted;
    response_demand_ = demand(wanted);
    switch (kind) {
      case immediately: hold_whenever(trigger_, circuit_->constant(false)); break;
      case next:
        hold_whenever(inside_ & circuit_->previous(trigger_, "due_next"), trigger_);
        watch_.trigger_distance = 1;
        break;
      case always: hold_whenever(triggered_, triggered_); break;
      case until: {
        const Truth due = until_stop(translator_->truth(context_, pattern.stop));
        hold_whenever(due, due);
        break;
      }
      case during: hold_for_duration(); break;
      case finally: hold_at_end(); break;
      case eventually: come_eventually(); break;
      case within: come_within_duration(); break;
      case before: come_before(translator_->truth(context_, pattern.stop)); break;
      case after: come_after_duration(); break;
      case not_after: avoid_coming_after_duration(); break;
    }
  }

  void hold_whenever(Truth due, Truth open) {
    const auto [holds, earnestly] = response_demand_;
    judge(due & !holds, due & holds, due & earnestly, open);
    add_gauges({}, due, wanted_);
  }

  void hold_for_duration() {
    const auto [holds, earnestly] = response_demand_;
    const Truth due = in_window(false);
    const Truth open = in_window(true);
    const Truth violated = due & !holds;
    const Truth has_run_out =
        circuit_->spans(Direction::past, triggered_, duration_.amount, duration_.unit, "held_for");
    const Truth met = has_run_out & (is_whole_steps() ? due : trigger_ | circuit_->previous(open, "open")) & !violated;
    Truth discharged = met;
    if (response_demand_.can_be_vacuous()) {
      const Truth always = circuit_->constant(true);
      discharged = (met & circuit_->latch(always, due & earnestly, "guard_seen")) |
                   (due & earnestly & circuit_->latch(always, met, "window_completed"));
    }
    judge(violated, met, discharged, open);
    add_gauges({}, due, wanted_);
  }

  void hold_at_end() {
    const auto [holds, earnestly] = response_demand_;
    const auto on_leaving = [&](Truth x, const char* role) { return circuit_->previous(x, role) & !inside_; };
    judge(on_leaving(triggered_ & !holds, "unmet"), triggered_, on_leaving(triggered_ & earnestly, "met"), triggered_);
    judge_at_end(triggered_ & !holds, triggered_ & earnestly);
    add_gauges({.kind = Gauge::Kind::last}, triggered_, wanted_);
  }

  void come_eventually() {
    const Truth waiting = wait_for(response_demand_.holds);
    const Truth open = waiting & !response_demand_.holds;
    judge_arrival(circuit_->previous(open, "open") & !inside_, waiting, triggered_, triggered_, open);
    judge_at_end(open, circuit_->constant(false));
    add_gauges({.kind = Gauge::Kind::best}, triggered_, wanted_);
  }

  void come_within_duration() {
    const Truth holds = response_demand_.holds;
    const Truth waiting = wait_for(holds);
    Truth violated = has_waited(false) & !holds;
    if (!is_whole_steps()) violated = violated | has_waited(true);
    judge_arrival(violated, waiting, triggered_, in_window(false), waiting & !holds);
    if (duration_.amount == 0) {
      add_gauges({}, trigger_, wanted_);
      return;
    }
    const std::optional<double> steps = circuit_->steps_in(duration_.amount, duration_.unit);
    const double limit = steps.value_or(to_seconds(duration_.amount, duration_.unit));
    add_gauges({.kind = Gauge::Kind::best, .limit = limit, .is_timed = !steps}, triggered_, wanted_);
  }

  void come_before(Truth stop) {
    const Truth holds = response_demand_.holds;
    const Truth waiting = wait_for(holds | stop);
    const Truth in_time = until_stop(stop);
    judge_arrival(waiting & stop, waiting, in_time, in_time, waiting & !(holds | stop));
    add_gauges({.kind = Gauge::Kind::best, .stop = (stop & inside_).sure}, in_time, wanted_);
  }

  void come_after_duration() {
    const auto [holds, earnestly] = response_demand_;
    const Truth waiting = wait_for(holds);
    const Truth forbidden = in_window(false);
    const Truth due = has_waited(true);
    judge((forbidden & holds) | (due & !holds), due & holds, due & earnestly & !forbidden, waiting & !holds);
    watch_.signals(Signal::too_early) = (forbidden & holds).sure;
    add_gauges({}, forbidden, !wanted_);
    add_gauges({}, due, wanted_);
  }

  /// The response must come within the duration, or else not at the step after it.
  void avoid_coming_after_duration() {
    const auto [holds, earnestly] = response_demand_;
    const Truth waiting = wait_for(holds);
    const Truth early = in_window(false);
    const Truth late = has_waited(true);
    const Truth critical = late & circuit_->just_beyond(trigger_, duration_.amount, duration_.unit, "trigger_delay");
    judge(critical & holds, (early & holds) | (late & !holds),
          (early & earnestly) | (late & demand(!wanted_).earnestly), waiting & early & !holds);
    if (const std::optional<double> steps = circuit_->steps_in(duration_.amount, duration_.unit)) {
      watch_.trigger_distance = static_cast<std::size_t>(*steps) + 1;
    }
    add_gauges({}, critical, !wanted_);
  }

  bool is_whole_steps() { return circuit_->whole_steps(duration_.amount, duration_.unit).has_value(); }

  Truth until_stop(Truth stop) { return circuit_->latch(inside_ & !stop, trigger_ & !stop, "not_stopped"); }

  /// The newest trigger of this interval is at most the duration old, or `strictly` less.
  Truth in_window(bool strictly) {
    const Reach reach{{0, duration_.amount, duration_.unit}, false, strictly};
    return triggered_ & circuit_->since(Direction::past, circuit_->constant(true), trigger_, reach, "trigger");
  }

  /// There is a trigger in this interval, and `release` has not held from it up to the step before this one.
  Truth wait_for(Truth release) {
    keeps_waiting_ = inside_ & circuit_->previous(!release, "unanswered");
    const Truth waiting = circuit_->latch(keeps_waiting_, trigger_, "waiting");
    watch_.signals(Signal::waits_from) = (trigger_ & !(keeps_waiting_ & circuit_->previous(waiting, "waiting"))).sure;
    return waiting;
  }

  /// The oldest trigger that is waiting is at least the duration old, or `strictly` more. @pre wait_for was called.
  Truth has_waited(bool strictly) {
    const Reach reach{{.lower = duration_.amount, .unit = duration_.unit}, strictly};
    return circuit_->since(Direction::past, keeps_waiting_, trigger_, reach, "waiting");
  }

  /// For a response that must come once. If samples before it are missing, it is unknown whether a trigger is still
  /// waiting for it, but then an earlier step has met that trigger.
  void judge_arrival(Truth violated, Truth waiting, Truth after_trigger, Truth in_time, Truth open) {
    const auto [holds, earnestly] = response_demand_;
    Graph& graph = circuit_->graph();
    const Expr surely_awaited = waiting.sure == waiting.maybe && after_trigger.sure == triggered_.sure
                                    ? waiting.sure
                                    : graph.both(waiting.maybe, after_trigger.sure);
    const Truth met = Truth{&graph, surely_awaited, waiting.maybe} & holds;
    judge(violated, met, response_demand_.can_be_vacuous() ? in_time & earnestly : met, open);
  }

  void judge(Truth violated, Truth met, Truth discharged, Truth open) {
    watch_.signals(Signal::violated) = violated.sure;
    watch_.signals(Signal::maybe_violated) = violated.maybe;
    watch_.signals(Signal::met) = met.sure;
    watch_.signals(Signal::discharged) = discharged.sure;
    watch_.signals(Signal::maybe_discharged) = discharged.maybe;
    watch_.signals(Signal::open) = open.maybe;
  }

  void judge_at_end(Truth fails, Truth meets) {
    watch_.signals(Signal::fails_at_end) = fails.sure;
    watch_.signals(Signal::may_fail_at_end) = fails.maybe;
    watch_.signals(Signal::meets_at_end) = meets.sure;
  }

  void add_gauges(Gauge form, Truth due, bool wanted) {
    if (!translator_->options().margins) return;
    form.due = due.sure;
    append_gauges(watch_.gauges, *translator_, context_, response_, wanted, form);
  }

  Watch finish() {
    for (const Expr signal : watch_.signals) watch_.looks_ahead |= circuit_->traits(signal).looks_ahead;
    if (circuit_->clock() && circuit_->uses_real_time()) {
      const Specification& specification = translator_->specification();
      watch_.coverage = coverage_of(specification.graph, specification.requirements[watch_.requirement]);
    }
    if (watch_.looks_ahead) watch_.gauges.clear();
    return std::move(watch_);
  }

  Translator* translator_;
  Circuit* circuit_;
  Watch watch_;
  Translator::Context context_;
  Truth inside_;     ///< The step is in an interval of the scope.
  Truth trigger_;    ///< It is a trigger.
  Truth triggered_;  ///< Its interval has had a trigger.
  Truth keeps_waiting_;
  Duration duration_;
  Expr response_;
  bool wanted_ = true;
  Disjunctions disjunctions_ = Disjunctions::may_be_guarded;
  Demand response_demand_;
};

}  // namespace

Watch make_watch(Translator& translator, std::size_t requirement) {
  const Requirement& subject = translator.specification().requirements.at(requirement);
  translator.circuit().set_prefix(subject.id);
  return blaming(subject, [&] {
    WatchBuilder builder(translator, requirement);
    if (const auto* pattern = std::get_if<Pattern>(&subject.meaning)) return std::move(builder).build(*pattern);
    if (const auto* formula = std::get_if<Formula>(&subject.meaning)) return std::move(builder).build(*formula);
    fail("not-formal", "it has no formal meaning");
  });
}

Failure blamed_on(const Requirement& requirement, const Failure& failure) {
  Diagnostics diagnostics = failure.diagnostics();
  for (Diagnostic& diagnostic : diagnostics) {
    diagnostic.message = fmt::format("{}: {}", requirement.id, diagnostic.message);
    if (diagnostic.where == Location{}) diagnostic.where = requirement.where;
  }
  return Failure(std::move(diagnostics));
}

}  // namespace warrant::monitoring
