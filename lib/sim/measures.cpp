#include <algorithm>
#include <limits>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>

#include "sim/rig.hpp"

namespace warrant {
namespace {

/// Gives each summary in a measure, such as `mean(x, a, b)`, a hidden state that gathers it during the run.
class MeasureBuilder {
 public:
  explicit MeasureBuilder(Rig& rig)
      : rig_(rig), equations_(rig.equations), step_(equations_.clock(Equations::step_count)) {}

  void add(const Assignment& measure) {
    const std::string& name = measure.name.text;
    if (measures_.contains(name) || equations_.find(name) || rig_.has_knob(name) || name == "stop") {
      fail("duplicate-name", fmt::format("the name '{}' is taken; a measure needs one of its own", name),
           measure.name.origin);
    }
    const Source source(measure.value);
    source_ = &source;
    Vocabulary names = rig_.vocabulary();
    names.find = [&](std::string_view text) {
      if (const Expr own = equations_.find(text); text == "stop" && own && equations_.reads_only_parameters(own)) {
        fail("duplicate-name", "'stop' is both the end of the run and a parameter of the model", measure.value.origin,
             "rename the parameter");
      }
      return measures_.contains(text) ? measures_.find(text)->second : rig_.find(text);
    };
    names.suggest = [&](std::string_view text) {
      const std::string hint =
          did_you_mean(text, measures_, [](const auto& entry) { return std::string_view(entry.first); });
      return hint.empty() ? equations_.suggest(text) : hint;
    };
    names.call = [&](Span function, std::span<const Phrase> arguments) { return summary(function, arguments); };
    const Phrase phrase = elaborate(equations_.graph, source, parse_expression(source), names);
    for (const Expr variable : variables_under(equations_.graph, phrase.expr)) {
      if (gatherers_.contains(variable.index) || equations_.reads_only_parameters(variable)) continue;
      source.fail(phrase.span, "not-a-measure",
                  fmt::format("a measure is one number, but '{}' changes during the run", equations_[variable].path),
                  "use final, integral, mean, minimum, maximum, first_time or last_time");
    }
    rig_.measures.push_back(measures_[name] = phrase.expr);
  }

 private:
  /// From and to, in steps.
  struct Window {
    Symbolic from;
    Symbolic to;
    Symbolic seconds;
    Symbolic is_in_run;
  };

  Symbolic infinity() { return equations_.number(std::numeric_limits<double>::infinity()); }

  Expr summary(Span span, std::span<const Phrase> arguments) {
    constexpr std::array<std::string_view, 7> functions{"final",   "integral",   "mean",     "minimum",
                                                        "maximum", "first_time", "last_time"};
    const std::string_view function = source_->text(span);
    if (std::ranges::find(functions, function) == functions.end()) return {};
    if (arguments.size() != 1 && (arguments.size() != 3 || function == "final")) {
      source_->fail(span, "arguments",
                    fmt::format("write {0}(x){1}", function,
                                function == "final" ? "" : fmt::format(" or {}(x, from, to)", function)));
    }
    const Symbolic x = equations_.wrap(arguments[0].expr);
    if (std::ranges::any_of(variables_under(equations_.graph, x),
                            [&](Expr each) { return gatherers_.contains(each.index); })) {
      source_->fail(arguments[0].span, "not-a-signal", "this is known only at the end of the run");
    }
    const Symbolic undefined = equations_.number(std::numeric_limits<double>::quiet_NaN());
    const Symbolic is_blind = compares_nan(x);
    const bool may_be_blind = !equations_.graph.constant_value(is_blind);
    if (function == "final") {
      const Symbolic last = gather(equations_.zero(x.type()), [&](Symbolic) { return x; });
      if (!may_be_blind) return last;
      const Symbolic was_blind = gather(equations_.truth(false), [&](Symbolic) { return is_blind; });
      // For a Boolean too, the way is through a number, which can be undefined.
      if (is_number(x.type())) return was_blind.choose(undefined, last);
      return was_blind.choose(undefined, last.choose(equations_.number(1), equations_.number(0))) >
             equations_.number(0);
    }
    require_type(equations_.graph, *source_, arguments[0], function.ends_with("_time") ? Type::boolean : Type::real);
    const Window window = window_of(arguments.subspan(1));
    const bool adds_up = function == "integral" || function == "mean";
    Symbolic result = adds_up ? integral(x, window) : extreme(function, x, window);
    if (function == "mean") result = result / window.seconds;
    if (may_be_blind) {
      const Symbolic inside = window.from < step_ + equations_.number(1) && step_ <= window.to;
      result = gather(equations_.truth(false), [&](Symbolic earlier) {
                 return earlier || (inside && is_blind);
               }).choose(undefined, result);
    }
    return window.is_in_run.choose(result, undefined);
  }

  /// A comparison with NaN is false, and so would hide it.
  Symbolic compares_nan(Expr x) {
    Symbolic found = equations_.truth(false);
    for (const Expr expr : nodes_under(equations_.graph, {&x, 1})) {
      const Node node = equations_.graph[expr];
      if (node.type != Type::boolean) continue;
      for (const Expr operand : node.operands()) {
        if (is_number(equations_.graph.type(operand))) found = found || !equations_.wrap(operand).equals(operand);
      }
    }
    return found;
  }

  Window window_of(std::span<const Phrase> bounds) {
    for (const Phrase bound : bounds) {
      require_type(equations_.graph, *source_, bound, Type::real);
      equations_.require_constant(*source_, bound, "the bound of a window");
      rig_.fixed_values.emplace_back(bound.expr, source_->locate(bound.span.begin));
    }
    const Symbolic zero = equations_.number(0);
    const Symbolic stop = equations_.number(rig_.stop);
    const Symbolic from = bounds.empty() ? zero : equations_.wrap(bounds[0].expr);
    const Symbolic to = bounds.empty() ? stop : equations_.wrap(bounds[1].expr);
    const Symbolic first = equations_.steps_in(from);
    const Symbolic last = equations_.steps_in(to);
    return {first, last, to - from, zero <= first && first <= last && last <= equations_.steps_in(stop)};
  }

  template <class Update>
  Symbolic gather(Symbolic initial, Update update, Signal::Kind kind = Signal::Kind::discrete) {
    const Symbolic state = equations_.add({.kind = kind, .value = initial}, initial.type());
    equations_[state].update = update(state);
    gatherers_.insert(state.expr.index);
    return state;
  }

  /// The solver integrates, so the measure has the solver's accuracy. A step that a bound cuts counts in proportion.
  Symbolic integral(Symbolic x, const Window& window) {
    const Symbolic zero = equations_.number(0);
    const Symbolic share =
        window.to.apply(Op::minimum, step_ + equations_.number(1)) - window.from.apply(Op::maximum, step_);
    const Symbolic cuts_no_step =
        window.from.equals(window.from.apply(Op::floor)) && window.to.equals(window.to.apply(Op::floor));
    const Symbolic counted = cuts_no_step.choose((window.from <= step_ && step_ < window.to).choose(x, zero),
                                                 (share > zero).choose(share * x, zero));
    return gather(zero, [&](Symbolic) { return counted; }, Signal::Kind::continuous);
  }

  /// A window with no sample, or a condition that never holds, leaves an infinity, which is undefined.
  Symbolic extreme(std::string_view function, Symbolic x, const Window& window) {
    const bool is_least = function == "minimum" || function == "first_time";
    Symbolic counts = window.from <= step_ && step_ <= window.to;
    if (x.type() == Type::boolean) {
      counts = counts && x;
      x = equations_.clock(Equations::time);
    }
    return gather(is_least ? infinity() : -infinity(), [&](Symbolic so_far) {
      return counts.choose(so_far.apply(is_least ? Op::minimum : Op::maximum, x), so_far);
    });
  }

  Rig& rig_;
  Equations& equations_;
  Symbolic step_;
  const Source* source_ = nullptr;
  NameMap<Expr> measures_;
  std::unordered_set<std::uint32_t> gatherers_;
};

}  // namespace

void add_measures(Rig& rig, std::span<const Assignment> measures) {
  MeasureBuilder builder(rig);
  for (const Assignment& measure : measures) builder.add(measure);
}

}  // namespace warrant
