#include <limits>
#include <numbers>

#include <fmt/core.h>

#include "sim/rig.hpp"

namespace warrant {
namespace {

std::string_view kind_name(const Fault& fault) { return fault_kind_names.at(static_cast<std::size_t>(fault.kind)); }

bool applies_to_booleans(Fault::Kind kind) {
  using enum Fault::Kind;
  return kind == stuck || kind == freeze || kind == dropout || kind == delay || kind == bit_flip || kind == expression;
}

std::vector<Expr> sites_of(const Equations& equations, const Fault& fault) {
  const std::string& pattern = fault.site.text;
  std::vector<Expr> sites;
  if (pattern.find('*') != std::string::npos) {
    sites = equations.match(
        pattern, [](const Signal& each) { return each.kind != Signal::Kind::parameter && !each.is_readout; });
    if (sites.empty())
      sites = equations.match(pattern, [](const Signal& each) { return each.kind == Signal::Kind::parameter; });
    if (!applies_to_booleans(fault.kind))
      std::erase_if(sites, [&](Expr site) { return !is_number(equations.graph.type(site)); });
  } else if (const Expr site = equations.find(pattern); site && equations[site].role) {
    if (equations[site].is_readout) {
      fail("bad-fault", fmt::format("'{}' only shows the state of a machine", pattern), fault.site.origin,
           "put the fault on an output of the machine, or on a signal that its guards read");
    }
    if (!applies_to_booleans(fault.kind) && !is_number(equations.graph.type(site))) {
      fail("bad-fault",
           fmt::format("'{}' is a Boolean, which cannot have a fault of the kind {}", pattern, kind_name(fault)),
           fault.site.origin);
    }
    sites.push_back(site);
  }
  if (sites.empty()) {
    fail("unknown-name", fmt::format("{} has no signal or parameter '{}' for this fault", equations.name, pattern),
         fault.site.origin, equations.suggest(pattern));
  }
  return sites;
}

/// Puts one fault between a signal and its readers. Before its start, a fault changes nothing that depends on its
/// own settings, which is what lets scenarios share a history.
class FaultBuilder {
 public:
  FaultBuilder(Rig& rig, const Fault& fault, Symbolic scenario_key)
      : rig_(rig),
        equations_(rig.equations),
        fault_(fault),
        site_(equations_.wrap(equations_.find(fault.site.text))),
        step_(equations_.clock(Equations::step_count)),
        // Keyed by name, so that a fault draws the same numbers whichever others are present.
        key_(scenario_key.apply(Op::random, equations_.number(static_cast<double>(hash_of(fault.name).low >> 12U)))) {}

  void build(Influence::Extent influence) {
    Rig::RiggedFault rigged{.name = fault_.name, .armed = rig_.add_choice(Type::boolean, 1)};
    armed_ = equations_.wrap(rigged.armed);
    rigged.earliest_start = armed_.choose(earliest_start(), never());
    rigged.start = fault_.when ? start_on_condition(equations_.wrap(rigged.earliest_start)) : rigged.earliest_start;
    set_activity(equations_.wrap(rigged.start));
    const Symbolic original = equations_.detach(site_);
    for (Rig::Feed& feed : rig_.feeds) {
      if (feed.variable == site_.expr) feed.variable = original;
    }
    const Symbolic changed = faulty(original);
    const bool needs_rounding = original.type() == Type::integer && changed.type() == Type::real;
    equations_[site_].value = active_.choose(needs_rounding ? changed.apply(Op::round) : changed, original);
    if (fault_.kind == Fault::Kind::dropout && fault_.value) rigged.start = first_step_of(active_ && dropped());
    rigged.start = effective_start(equations_.wrap(rigged.start), influence);
    rig_.faults.push_back(std::move(rigged));
  }

 private:
  Symbolic never() { return equations_.number(std::numeric_limits<double>::infinity()); }
  Symbolic whole_steps(Symbolic seconds) { return equations_.steps_in(seconds).apply(Op::ceil); }

  Symbolic draw(double purpose, Symbolic counter) {
    return key_.apply(Op::random, equations_.number(purpose)).apply(Op::random, counter);
  }

  /// A mistake that does not depend on the run is reported at once; any other spoils only runs that have this fault.
  void require(Symbolic holds, std::string message, const Location& where) {
    rig_.require(holds, "bad-fault", std::move(message), where);
    rig_.preconditions.back().applies = armed_;
  }

  /// A number that is fixed for the run and not negative.
  Symbolic setting(const SourceText& text, std::string_view what, bool may_be_zero) {
    const Symbolic value = rig_.constant_expression(text, Type::real, what, true);
    const Symbolic zero = equations_.number(0);
    rig_.fixed_values.emplace_back(value, text.origin);
    require(may_be_zero ? value >= zero : value > zero,
            fmt::format("{} must be {}", what, may_be_zero ? "0 or more" : "more than 0"), text.origin);
    return value;
  }

  Symbolic earliest_start() {
    Symbolic seconds = fault_.at ? setting(*fault_.at, "a fault's time", true) : equations_.number(0);
    if (fault_.rate)
      seconds = seconds - draw(0, equations_.number(0)).apply(Op::log) / setting(*fault_.rate, "a failure rate", true);
    return whole_steps(seconds);
  }

  /// A step late, so that the condition may read what the fault changes.
  Symbolic start_on_condition(Symbolic earliest) {
    const Expr condition = rig_.expression(Source(*fault_.when), Type::boolean, rig_.vocabulary(true)).expr;
    const Symbolic start = equations_.add_hidden(site_, Signal::Kind::discrete, Type::real, never());
    const Symbolic fires = step_ >= earliest && step_ < start && condition;
    equations_[start].update = fires.choose(step_ + equations_.number(1), start);
    return start;
  }

  /// A fault that comes after the model has last read its site tests nothing, so it counts as never active.
  Symbolic effective_start(Symbolic start, Influence::Extent influence) {
    if (influence == Influence::Extent::whole_run) return start;
    if (influence == Influence::Extent::none) {
      warn_of_no_effect(
          fmt::format("nothing in the model depends on '{}', so this fault never acts", fault_.site.text));
      return never();
    }
    if (fault_.at || fault_.rate || fault_.when) {
      warn_of_no_effect(fmt::format("only initial values depend on '{}', so this fault acts only if it starts at 0",
                                    fault_.site.text));
    }
    return start.equals(equations_.number(0)).choose(start, never());
  }

  void warn_of_no_effect(std::string message) {
    rig_.warnings.push_back({"inert-fault", std::move(message), fault_.site.origin, "", Severity::warning});
  }

  Symbolic first_step_of(Symbolic condition) {
    const Symbolic earlier = equations_.add_hidden(site_, Signal::Kind::discrete, Type::real, never());
    const Symbolic first = (condition && step_ < earlier).choose(step_, earlier);
    equations_[earlier].update = first;
    return first;
  }

  void set_activity(Symbolic start) {
    Symbolic active = step_ >= start;
    Symbolic elapsed = step_ - start;
    if (fault_.period) {
      if (!fault_.duration && fault_.kind != Fault::Kind::spike)
        refuse("a fault that recurs needs a duration, \"for\"");
      const Symbolic seconds = setting(*fault_.period, "a fault's period", false);
      if (fault_.duration) {
        require(setting(*fault_.duration, "a fault's duration", false) <= seconds,
                "a fault cannot last longer than its period", fault_.period->origin);
      }
      const Symbolic period = whole_steps(seconds);
      elapsed = elapsed - (elapsed / period).apply(Op::floor) * period;
    }
    if (fault_.duration) {
      active = active && elapsed < whole_steps(setting(*fault_.duration, "a fault's duration", false));
    } else if (fault_.kind == Fault::Kind::spike) {
      active = active && elapsed < equations_.number(1);
    }
    active_ = equations_.add_hidden(site_, Signal::Kind::sampled, Type::boolean, active);
    onset_ = equations_.add_hidden(site_, Signal::Kind::sampled, Type::real, equations_.seconds_in(step_ - elapsed));
  }

  [[noreturn]] void refuse(std::string message) const { fail("bad-fault", std::move(message), fault_.site.origin); }

  const SourceText& value_text() const {
    if (!fault_.value) refuse(fmt::format("a fault of the kind {} needs a \"value\"", kind_name(fault_)));
    return *fault_.value;
  }

  Symbolic value(Symbolic original) {
    Vocabulary names = rig_.vocabulary(true);
    names.find = [&](std::string_view name) {
      return name == "original" || name == fault_.site.text ? original.expr : rig_.find(name, true);
    };
    const Source source(value_text());
    if (!is_number(original.type())) {
      // So that one fault, stuck at 0, can go on every signal.
      const auto number = parse_number(trim(source.text()));
      if (number == 0 || number == 1) return equations_.truth(number == 1);
    }
    return equations_.wrap(
        rig_.expression(source, is_number(original.type()) ? Type::real : Type::boolean, names).expr);
  }

  Symbolic faulty(Symbolic original) {
    switch (fault_.kind) {
      case Fault::Kind::stuck: return fault_.value ? value(original) : equations_.zero(original.type());
      case Fault::Kind::freeze: return frozen(original);
      case Fault::Kind::offset:
      case Fault::Kind::spike: return original + value(original);
      case Fault::Kind::gain: return original * value(original);
      case Fault::Kind::drift: return original + value(original) * (equations_.clock(Equations::time) - onset_);
      case Fault::Kind::noise: return original + value(original) * gaussian();
      case Fault::Kind::dropout: return dropped().choose(equations_.zero(original.type()), original);
      case Fault::Kind::delay: return delayed(original);
      case Fault::Kind::bit_flip: return flipped(original);
      case Fault::Kind::expression: break;
    }
    return value(original);
  }

  Symbolic frozen(Symbolic original) {
    if (fault_.value) refuse("a freeze takes no \"value\"; to hold a given one, use the kind stuck");
    const Symbolic last = equations_.add_hidden(site_, Signal::Kind::discrete, original.type(), original);
    equations_[last].update = active_.choose(last, original);
    return last;
  }

  /// By the Box-Muller transform.
  Symbolic gaussian() {
    const Symbolic radius = (equations_.number(-2) * draw(1, step_).apply(Op::log)).apply(Op::sqrt);
    return radius * (equations_.number(2 * std::numbers::pi) * draw(2, step_)).apply(Op::cos);
  }

  Symbolic dropped() {
    if (!fault_.value) return equations_.truth(true);
    const Symbolic probability = setting(*fault_.value, "the probability of a dropout", false);
    require(probability <= equations_.number(1), "a probability is 1 at most", fault_.value->origin);
    return draw(1, step_) < probability;
  }

  Symbolic delayed(Symbolic original) {
    const Symbolic length = whole_steps(setting(value_text(), "a fault's delay", true));
    const Symbolic late = equations_.add_hidden(site_, Signal::Kind::delay, original.type(), original);
    equations_[late].update = original;
    equations_[late].is_bypassed = true;
    equations_[late].length = equations_.number(1).apply(Op::maximum, length);
    return (length < equations_.number(1)).choose(original, late);
  }

  /// An integer counts as two's complement, as wide as need be.
  Symbolic flipped(Symbolic original) {
    if (original.type() == Type::boolean) return !original;
    const Symbolic bit = setting(value_text(), "the number of a bit", true);
    const int highest = original.type() == Type::real ? 63 : 52;
    require(bit <= equations_.number(highest) && bit.equals(bit.apply(Op::floor)),
            fmt::format("the bits of {} are numbered from 0 to {}", describe(original.type()), highest),
            fault_.value->origin);
    if (original.type() == Type::real) return original.apply(Op::flip_bit, bit);
    const Symbolic two = equations_.number(2);
    const Symbolic weight = two.apply(Op::power, bit).apply(Op::round);
    const Symbolic is_set = (original / weight).apply(Op::floor).apply(Op::modulo, two).equals(equations_.number(1));
    return is_set.choose(original - weight, original + weight);
  }

  Rig& rig_;
  Equations& equations_;
  const Fault& fault_;
  Symbolic site_;
  Symbolic step_;
  Symbolic key_;
  Symbolic armed_;
  Symbolic active_;
  Symbolic onset_;  ///< When the present spell of activity began.
};

}  // namespace

std::vector<Fault> expand_faults(const Equations& equations, std::span<const Fault> faults) {
  std::vector<Fault> expanded;
  NameMap<std::size_t> uses;
  for (const Fault& fault : faults) {
    for (const Expr site : sites_of(equations, fault)) {
      Fault& single = expanded.emplace_back(fault);
      single.site.text = equations[site].path;
      if (fault.name.empty()) {
        single.name =
            fmt::format("{} {}{}", single.site.text, kind_name(fault), fault.value ? " " + fault.value->text : "");
      } else if (single.site.text != fault.site.text) {
        single.name = fmt::format("{} ({})", fault.name, single.site.text);
      }
      while (++uses[single.name] > 1) single.name += fmt::format(" #{}", uses[single.name]);
    }
  }
  return expanded;
}

void add_faults(Rig& rig, std::span<const Fault> faults, std::uint64_t seed, const Influence& influence) {
  const Symbolic scenario_key = rig.equations.number(static_cast<double>(seed)).apply(Op::random, rig.scenario);
  for (const Fault& fault : faults) {
    FaultBuilder(rig, fault, scenario_key).build(influence.of(rig.equations.find(fault.site.text)));
  }
}

}  // namespace warrant
