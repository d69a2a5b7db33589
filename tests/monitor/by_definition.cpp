#include "monitor/by_definition.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

namespace warrant::test {
namespace {

using Step = long;

/// A Boolean at each step, with an index that answers questions about a range of steps at once.
class Flags {
 public:
  Flags(Step steps, const std::function<bool(Step)>& at) : next_(static_cast<std::size_t>(steps) + 1, steps) {
    for (Step t = steps; t-- > 0;) next_[static_cast<std::size_t>(t)] = at(t) ? t : first(t + 1);
  }

  [[nodiscard]] Step steps() const { return std::ssize(next_) - 1; }
  [[nodiscard]] Step first(Step from) const { return next_[static_cast<std::size_t>(std::clamp(from, 0L, steps()))]; }
  [[nodiscard]] bool any(Step from, Step to) const { return first(from) <= std::min(to, steps() - 1); }
  [[nodiscard]] bool operator[](Step t) const { return t >= 0 && any(t, t); }

  /// The last step up to `to` at which it holds, or -1.
  [[nodiscard]] Step last(Step to) const {
    return std::ranges::upper_bound(next_, std::min(to, steps() - 1)) - next_.begin() - 1;
  }

  Flags operator!() const {
    return {steps(), [&](Step t) { return !(*this)[t]; }};
  }
  Flags operator&(const Flags& other) const {
    return {steps(), [&](Step t) { return (*this)[t] && other[t]; }};
  }
  Flags operator|(const Flags& other) const {
    return {steps(), [&](Step t) { return (*this)[t] || other[t]; }};
  }

 private:
  std::vector<Step> next_;
};

struct Range {
  Step from;
  Step to;
};

/// The value of an expression, and where it has that value vacuously.
struct Meaning {
  Flags value;
  Flags vacuous;

  Meaning operator!() const { return {!value, vacuous}; }
  [[nodiscard]] Flags earnest() const { return value & !vacuous; }
};

class Definition {
 public:
  Definition(const Specification& specification, const Trace& trace)
      : graph_(&specification.graph), trace_(&trace), steps_(static_cast<Step>(trace.steps())) {
    for (Step t = 0; t < steps_; ++t) ticks_.push_back(static_cast<double>(t));
    intervals_.assign(trace.steps(), {0, steps_ - 1});
  }

  Answer judge(const Formula& formula) {
    const Meaning body = meaning(formula.body);
    const Step from = formula.anchor == Formula::Anchor::last_step ? steps_ - 1 : 0;
    const Step to = formula.anchor == Formula::Anchor::first_step ? 0 : steps_ - 1;
    require_throughout(!body.value, from, to);
    is_met_ = body.earnest().any(from, to);
    return answer();
  }

  Answer judge(const Pattern& pattern) {
    const Flags inside = scope_of(pattern);
    const Flags outside = !inside;
    for (Step t = 0; t < steps_; ++t)
      intervals_[static_cast<std::size_t>(t)] = {outside.last(t) + 1, outside.first(t) - 1};
    const Flags condition = pattern.trigger ? meaning(pattern.trigger).value : inside;
    const Flags stop = pattern.stop ? meaning(pattern.stop).value : inside;
    auto [timing, response] = obligation_of(pattern);
    if (timing == Timing::eventually || timing == Timing::within || timing == Timing::before ||
        timing == Timing::after) {
      has_guarded_disjunctions_ = false;
      response = obligation_of(pattern).second;
    }
    const Response r{response.value, !response.value, response.earnest(), (!response).earnest()};
    for (Step t = 0; t < steps_; ++t) {
      const bool is_edge = t == interval(t).from || !condition[t - 1];
      if (inside[t] && condition[t] && (is_edge || pattern.condition == Condition::holding))
        oblige(pattern, timing, t, r, stop);
    }
    return answer();
  }

 private:
  struct Response {
    Flags holds;
    Flags lacks;
    Flags earnestly_holds;
    Flags earnestly_lacks;
  };

  static bool is_only(const Pattern& pattern) { return pattern.scope >= Scope::only_in; }
  [[nodiscard]] Range interval(Step t) const { return intervals_[static_cast<std::size_t>(t)]; }
  [[nodiscard]] Flags each(const std::function<bool(Step)>& at) const { return {steps_, at}; }

  [[nodiscard]] Answer answer() const {
    if (failure_) return failed_at(static_cast<std::size_t>(*failure_));
    return is_met_ || (has_full_window_ && has_guard_) ? passed : untested;
  }

  void fail_at(Step t) { failure_ = std::min({failure_.value_or(t), t, steps_ - 1}); }
  void require_throughout(const Flags& lacks, Step from, Step to) {
    if (lacks.any(from, to)) fail_at(lacks.first(from));
  }

  /// The steps whose time, less that of `t`, is from `least` to `most`.
  [[nodiscard]] Range window(Step t, double least, double most, TimeUnit unit) const {
    const std::vector<double>& times = unit == TimeUnit::ticks ? ticks_ : trace_->find("time")->values;
    const double now = times[static_cast<std::size_t>(t)];
    return {std::ranges::lower_bound(times, now + least) - times.begin(),
            std::ranges::upper_bound(times, now + most) - times.begin() - 1};
  }

  Flags scope_of(const Pattern& pattern) {
    if (pattern.scope == Scope::none) return each([](Step) { return true; });
    is_in_scope_field_ = true;
    const Flags mode = meaning(pattern.mode).value;
    is_in_scope_field_ = false;
    const Step on = mode.first(0);
    const Step off = (!mode).first(on);
    return each([&](Step t) {
      switch (pattern.scope) {
        case Scope::in: return mode[t];
        case Scope::after: return t >= off;
        case Scope::before: return t < on;
        case Scope::only_after: return t < off;
        case Scope::only_before: return t >= on;
        default: return !mode[t];
      }
    });
  }

  std::pair<Timing, Meaning> obligation_of(const Pattern& pattern) {
    using enum Timing;
    Meaning response = meaning(pattern.response);
    Timing timing = pattern.timing == none ? eventually : pattern.timing;
    if (timing == never) response = !response;
    if (timing == never) timing = always;
    if (!is_only(pattern) || timing == after) return {timing, response};
    const std::map<Timing, Timing> opposites{{always, eventually},   {eventually, always}, {within, for_duration},
                                             {for_duration, within}, {until, before},      {before, until}};
    return {opposites.contains(timing) ? opposites.at(timing) : timing, !response};
  }

  void oblige(const Pattern& pattern, Timing timing, Step t, const Response& r, const Flags& stop) {
    const Step e = interval(t).to;
    const auto [amount, unit] = pattern.duration;
    const auto [deadline, last_in_time] = window(t, amount, amount, unit);
    const Step k = stop.first(t);
    const auto hold = [&](Step from, Step to) {
      require_throughout(r.lacks, from, std::min(to, e));
      is_met_ |= r.earnestly_holds.any(from, std::min(to, e));
    };
    const auto come = [&](Step to, bool is_due, Step when) {
      if (is_due && !r.holds.any(t, to)) fail_at(when);
      is_met_ |= r.earnestly_holds.any(t, std::min(to, e));
    };
    switch (timing) {
      case Timing::immediately: hold(t, t); break;
      case Timing::next: hold(t + 1, t + 1); break;
      case Timing::always: hold(t, e); break;
      case Timing::until: hold(t, k - 1); break;
      case Timing::eventually: come(e, true, e + 1); break;
      case Timing::within: come(last_in_time, deadline <= e, deadline); break;
      case Timing::before: come(k - 1, k <= e, k); break;
      case Timing::finally:
        if (r.lacks[e]) fail_at(e + 1);
        is_met_ |= r.earnestly_holds[e];
        break;
      case Timing::for_duration:
        require_throughout(r.lacks, t, std::min(last_in_time, e));
        has_full_window_ |= deadline <= e;
        has_guard_ |= r.earnestly_holds.any(t, std::min(last_in_time, e));
        break;
      default:
        if (!is_only(pattern)) {
          require_throughout(r.holds, t, std::min(last_in_time, e));
          hold(last_in_time + 1, last_in_time + 1);
          break;
        }
        is_met_ |= r.earnestly_holds.any(t, std::min(last_in_time, e));
        if (last_in_time >= e || r.holds.any(t, last_in_time)) break;
        if (r.holds[last_in_time + 1]) fail_at(last_in_time + 1);
        is_met_ |= r.earnestly_lacks.any(last_in_time + 1, std::min(e, r.holds.first(t) - 1));
    }
  }

  [[nodiscard]] double number(Expr expr, Step t) const {
    const Node& node = (*graph_)[expr];
    if (node.op == Op::constant) return node.value;
    if (node.op == Op::variable) return trace_->find(graph_->name(expr))->values[static_cast<std::size_t>(t)];
    if (node.op == Op::previous) return t == 0 ? number(node.slots[0], 0) : number(node.slots[1], t - 1);
    return compute(node.op, number(node.slots[0], t), node.slots[1] ? number(node.slots[1], t) : 0);
  }

  Meaning meaning(Expr expr) {
    const Node& node = (*graph_)[expr];
    const Flags never = each([](Step) { return false; });
    if (node.operands().empty() || is_number(graph_->type(node.slots[0]))) {
      return {each([&](Step t) { return number(expr, t) != 0; }), never};
    }
    const Meaning a = meaning(node.slots[0]);
    const Meaning b = node.slots[1] ? meaning(node.slots[1]) : a;
    const bool reads_signals = !graph_->constant_value(node.operands().back());
    switch (node.op) {
      case Op::logical_not: return !a;
      case Op::select: {
        const Meaning c = meaning(node.slots[2]);
        return {(a.value & b.value) | (c.value & !a.value), (a.value & b.vacuous) | (c.vacuous & !a.value)};
      }
      case Op::logical_and: return conjunction(a, b);
      case Op::logical_or: {
        Meaning either = !conjunction(!a, !b);
        if (has_guarded_disjunctions_ && denies(node.slots[0]) != denies(node.slots[1])) {
          either.vacuous = either.vacuous | (denies(node.slots[0]) ? a : b).value;
        }
        return either;
      }
      case Op::implies: return !conjunction({a.value, a.vacuous | !a.value}, !b);
      case Op::previous:
        return {each([&](Step t) { return t == 0 ? a.value[0] : b.value[t - 1]; }),
                each([&](Step t) { return reads_signals && (t == 0 || b.vacuous[t - 1]); })};
      case Op::next:
        return {each([&](Step t) { return a.value[t + 1]; }),
                each([&](Step t) { return reads_signals && (t == steps_ - 1 || a.vacuous[t + 1]); })};
      case Op::previous_occurrence:
      case Op::next_occurrence: return at_occurrence(node.op == Op::next_occurrence, a.value, b);
      default: break;
    }
    if (is_temporal(node.op)) return over_window(expr, a, b);
    return {each([&](Step t) { return compute(node.op, a.value[t], b.value[t]) != 0; }), a.vacuous | b.vacuous};
  }

  /// Whether it is written `!a`, or `!a | !b` and so on.
  [[nodiscard]] bool denies(Expr expr) const {
    const Node& node = (*graph_)[expr];
    return node.op == Op::logical_not ||
           (node.op == Op::logical_or && (*graph_)[node.slots[1]].op == Op::logical_not && denies(node.slots[0]));
  }

  static Meaning conjunction(const Meaning& a, const Meaning& b) {
    const Flags value = a.value & b.value;
    return {value, (value & a.vacuous & b.vacuous) | (a.vacuous & !a.value) | (b.vacuous & !b.value)};
  }

  [[nodiscard]] Meaning at_occurrence(bool is_ahead, const Flags& p, const Meaning& q) const {
    const auto at = [&](const Flags& flags, bool if_none) {
      return each([&](Step t) {
        const Step found = is_ahead ? p.first(t + 1) : p.last(t - 1);
        return found >= interval(t).from && found <= interval(t).to ? flags[found] : if_none;
      });
    };
    return {at(q.value, !is_in_scope_field_), at(q.vacuous, true)};
  }

  [[nodiscard]] Meaning over_window(Expr expr, const Meaning& a, const Meaning& b) const {
    const Op op = (*graph_)[expr].op;
    const Interval bounds = graph_->interval(expr);
    const bool is_ahead =
        op == Op::eventually || op == Op::always || op == Op::until || op == Op::persists || op == Op::occurs;
    const bool needs_all_steps = (op == Op::persisted || op == Op::persists) && !is_in_scope_field_;
    const bool is_universal = op == Op::always || op == Op::historically || op == Op::persisted || op == Op::persists;
    const bool is_binary = op == Op::since || op == Op::until;
    const auto seen = [&](Step t) { return op >= Op::persisted ? interval(t) : Range{0, steps_ - 1}; };
    const Flags lapses = is_binary ? !a.value : each([](Step) { return false; });
    const auto some = [&](const Flags& flags) {
      return each([&](Step t) {
        const auto [from, to] = is_ahead ? window(t, bounds.lower, bounds.upper, bounds.unit)
                                         : window(t, -bounds.upper, -bounds.lower, bounds.unit);
        return flags.any(std::max({from, seen(t).from, is_ahead ? 0 : lapses.last(t)}),
                         std::min({to, seen(t).to, is_ahead ? lapses.first(t) : t}));
      });
    };
    const double length = std::isinf(bounds.upper) ? bounds.lower : bounds.upper;
    const Flags is_cut = each([&](Step t) {
      return is_ahead ? window(t, length, length, bounds.unit).from > seen(t).to
                      : window(t, -length, -length, bounds.unit).to < seen(t).from;
    });

    // A universal operator is the negation of a search for a counterexample.
    const Meaning sought = is_universal ? !b : b;
    const Flags found = some(sought.value);
    const Flags sees_no_earnest_step = !some(sought.value | !sought.vacuous);
    const Flags sees_only_vacuous = is_binary ? sees_no_earnest_step & some(sought.vacuous) : sees_no_earnest_step;
    const Meaning search{found, (found & !some(sought.earnest())) | ((is_cut | sees_only_vacuous) & !found)};
    if (needs_all_steps) return {!(found | is_cut), search.vacuous | is_cut};
    return is_universal ? !search : search;
  }

  const Graph* graph_;
  const Trace* trace_;
  Step steps_;
  std::vector<double> ticks_;
  std::vector<Range> intervals_;
  bool is_in_scope_field_ = false;
  bool has_guarded_disjunctions_ = true;
  std::optional<Step> failure_;
  bool is_met_ = false;
  bool has_full_window_ = false;
  bool has_guard_ = false;
};

}  // namespace

Answer by_definition(const Specification& specification, const Trace& trace) {
  Definition definition(specification, trace);
  const auto& meaning = specification.requirements.front().meaning;
  const auto* pattern = std::get_if<Pattern>(&meaning);
  return pattern != nullptr ? definition.judge(*pattern) : definition.judge(std::get<Formula>(meaning));
}

}  // namespace warrant::test
