#include <cmath>
#include <set>

#include <fmt/core.h>

#include <warrant/expr/print.hpp>
#include <warrant/expr/traverse.hpp>
#include <warrant/monitor/obligation.hpp>

#include "render/job.hpp"
#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

/// By Scope. `{0}` is the mode.
constexpr std::array scope_phrases{
    "One interval: the whole run.",
    "One interval for each unbroken stretch of steps at which {0} holds.",
    "One interval for each unbroken stretch of steps at which {0} does not hold.",
    "One interval: from the first step at which {0} has held and no longer does, to the end of the run, whatever it "
    "does later. There is none if that step never comes.",
    "One interval: from the start of the run to the step before {0} first holds, or the whole run if it never does. "
    "There is none if it holds at the start.",
    "One interval for each unbroken stretch of steps at which {0} does not hold.",
    "One interval: from the start of the run to the last step of the first stretch in which {0} holds, or the whole "
    "run if no such stretch ends.",
    "One interval: from the first step at which {0} holds, to the end of the run. There is none if it never does."};

/// By Condition. `{0}` is the trigger.
constexpr std::array trigger_phrases{
    "The first step of the interval, and no other.",
    "Each step of the interval at which {0} becomes true, and its first step if that is true there already.",
    "Every step of the interval at which {0} holds."};

/// `{r}` is the response, `{is}` the value that it must have and `{other}` the opposite, `{n}` the duration,
/// `{samples}` what that covers, and `{s}` the stop condition.
struct TimingPhrases {
  const char* obligation;
  const char* end;
  const char* met;  ///< What a run needs in order to pass.
};

/// By Obligation::Kind.
constexpr std::array timing_phrases{
    TimingPhrases{"At the trigger, {r} must be {is}.", "Nothing is left to fall due.", "a trigger"},
    TimingPhrases{"At the step after the trigger, {r} must be {is}.", "A trigger at the last step is excused.",
                  "a trigger that is not at the last step of its interval"},
    TimingPhrases{"At the trigger and at every later step of the interval, {r} must be {is}, even if what triggered it "
                  "has ceased.",
                  "The obligation ends there.", "a trigger"},
    TimingPhrases{"At the trigger or at some later step of the interval, {r} must be {is}. Once is enough.",
                  "The obligation falls due: if it is not met by then, it is broken.", "a trigger"},
    TimingPhrases{"At the last step of the interval, {r} must be {is}.", "The obligation falls due.", "a trigger"},
    TimingPhrases{"At the trigger or at most {n} after it, {r} must be {is}{samples}. Once is enough.",
                  "An obligation whose deadline has not come is excused.", "a trigger that is answered in time"},
    TimingPhrases{"At the trigger and at every step up to {n} after it, {r} must be {is}{samples}.",
                  "The steps that exist are checked, and the rest are excused.", "a window that runs its full length"},
    TimingPhrases{
        "At the trigger and at every step up to {n} after it, {r} must be {other}{samples}. At the step after "
        "those, it must be {is}.",
        "The steps that exist are checked, and the rest are excused.",
        "a trigger whose response falls due in its interval"},
    TimingPhrases{"If {r} is {other} at the trigger and at every step up to {n} after it{samples}, it must be {other} "
                  "at the step after those too.",
                  "An obligation whose deciding step has not come is excused.",
                  "a trigger whose deciding step, or an early response, comes in its interval"},
    TimingPhrases{"From the trigger up to the first step at which {s} holds, {r} must be {is}. It need not be at that "
                  "step itself, and nothing is asked if that step is the trigger.",
                  "The obligation ends there; the stop condition need never hold.",
                  "a trigger at which the stop condition is false"},
    TimingPhrases{"At some step from the trigger on, and strictly before the first step at which {s} holds, {r} must "
                  "be {is}. The obligation is broken if that step is the trigger.",
                  "If the stop condition has not held, the obligation is excused.",
                  "a trigger that is answered in time"}};

/// What a temporal operator in an expression means.
const char* gloss_of(Op op) {
  constexpr std::array glosses{
      "preBool(i, x), preInt(i, x) and preReal(i, x) are i at the first step of the run, and then x at the step "
      "before, "
      "whatever the scope. preBool(true, false) is FTP: it holds at the first step alone.",
      "X p: there is a next step, and p holds at it.",
      "O[a,b] p: p held at some step from b to a steps ago; without bounds, at any step so far.",
      "H[a,b] p: p held at every step that exists from b to a steps ago; without bounds, at every step so far.",
      "p S[a,b] q: q held at some step from b to a steps ago, and p at every step after that one.",
      "F[a,b] p: p holds at some step from a to b steps ahead; without bounds, at this or any later step.",
      "G[a,b] p: p holds at every step that exists from a to b steps ahead; without bounds, from this step on.",
      "p U[a,b] q: q holds at some step from a to b steps ahead, and p at every step before that one.",
      "persisted([a,] n, p): p held at every step from n to a (or 0) steps ago: n + 1 samples without a. It is false "
      "in "
      "the first n steps of an interval; in the scope itself, only the steps that exist count.",
      "occurred([a,] n, p): p held at some step of the interval from n to a (or 0) steps ago.",
      "persists([a,] n, p): p holds at every step from a (or 0) to n steps ahead: n + 1 samples without a. It is false "
      "in the last n steps of an interval; in the scope itself, only the steps that exist count.",
      "occurs([a,] n, p): p holds at some step of the interval from a (or 0) to n steps ahead.",
      "prevOcc(p, q): q held at the latest earlier step of the interval at which p did. If there is none, it is true, "
      "but false in the scope itself.",
      "nextOcc(p, q): q holds at the nearest later step of the interval at which p does. If there is none, it is true, "
      "but false in the scope itself."};
  return glosses.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::previous));
}

class EnglishWriter : public Writer {
 public:
  EnglishWriter(Job& job, const Unit& unit) : job_(&job), graph_(&job.specification.graph), unit_(&unit) {}

  void add(const Member& member, RenderedRequirement& result) override {
    const Requirement& requirement = *member.requirement;
    entry_.clear();
    if (!requirement.component.empty()) say("Component", requirement.component);
    if (const auto* pattern = std::get_if<Pattern>(&requirement.meaning)) {
      describe(*pattern, requirement);
    } else {
      describe(std::get<Formula>(requirement.meaning));
    }
    for (const std::string& definition : definitions_of(job_->specification, member.defined)) say("Where", definition);
    explain_operators(member);
    if (requirement.is_assumption) {
      say("Assumption", "It constrains the environment. A run that breaks it passes no requirement of the component.");
    }
    result.name = result.id;
    result.text = entry_;
    text_ += '\n';
    append_wrapped(text_, title_of(requirement), "", "    ");
    text_ += entry_;
  }

  std::vector<RenderedFile> finish(RenderedModel& model) override {
    model.name = unit_->name + "_english";
    std::vector<std::string> preamble = preamble_of(*job_, "what each requirement means");
    preamble.emplace_back(
        "A run is a finite sequence of steps. A requirement holds if, in every interval of its scope, every trigger "
        "meets its obligation. Triggers may overlap, and none cancels another. \"At the end\" is the end of an "
        "interval "
        "or of the run, whichever comes first.");
    std::string text;
    append_comment(text, preamble, "");
    return {{model.name + ".txt", text + text_}};
  }

 private:
  void say(std::string_view heading, std::string_view text) {
    constexpr std::size_t margin = 16;
    append_wrapped(entry_, text, fmt::format("  {:<{}}", std::string(heading) + ":", margin - 2),
                   std::string(margin, ' '));
  }

  /// With the constants substituted, unless expanded functions make that much longer than the sentence's own words.
  [[nodiscard]] std::string quoted(Expr expr, const std::string& words = {}) const {
    if (!expr) return {};
    const std::string text = in_fretish(*graph_, expr);
    return "`" + (!words.empty() && text.size() > 2 * words.size() + 40 ? words : text) + "`";
  }

  void describe(const Pattern& pattern, const Requirement& requirement) {
    const Wording& words = requirement.words;
    const auto phrase = [](const auto& phrases, auto which) { return phrases.at(static_cast<std::size_t>(which)); };
    std::string scope =
        fmt::format(fmt::runtime(phrase(scope_phrases, pattern.scope)), quoted(pattern.mode, words.mode));
    if (pattern.scope >= Scope::only_in) {
      scope += " The word \"only\" asks for the opposite of the timing there, and for nothing elsewhere.";
    }
    say("Scope", scope);
    say("Trigger",
        fmt::format(fmt::runtime(phrase(trigger_phrases, pattern.condition)), quoted(pattern.trigger, words.trigger)));

    const auto [kind, wanted] = obligation_of(pattern);
    const TimingPhrases timing = phrase(timing_phrases, kind);
    using fmt::arg;
    say("Obligation",
        fmt::format(fmt::runtime(timing.obligation), arg("r", quoted(pattern.response, words.response)),
                    arg("is", wanted), arg("other", !wanted), arg("n", length_of(pattern.duration)),
                    arg("samples", samples_in(pattern.duration)), arg("s", quoted(pattern.stop, words.stop))));
    say("At the end", timing.end);
    say("Untested",
        fmt::format("Unless the run has {}{}.", timing.met, wanted ? guard_clause(pattern.response, requirement) : ""));
    if (pattern.probability) {
      say("Probability", fmt::format("The probability of all this must be {} {}. One run cannot show that.",
                                     comparison_of(*pattern.probability), pattern.probability->value));
    }
  }

  void describe(const Formula& formula) {
    constexpr std::array anchors{"every step", "the first step", "the last step"};
    say("Obligation", fmt::format("At {} of the run, {} must be true.",
                                  anchors.at(static_cast<std::size_t>(formula.anchor)), quoted(formula.body)));
  }

  /// What else a run needs in order to pass, if the response has a guard.
  [[nodiscard]] std::string guard_clause(Expr response, const Requirement& requirement) const {
    if ((*graph_)[response].op == Op::implies)
      return ", and the left side of the implication holds where it is checked";
    const Expr denial = has_guarded_disjunctions(requirement) ? denial_of_guard(*graph_, response) : Expr{};
    return denial ? fmt::format(", and {} is false where it is checked", quoted(denial)) : "";
  }

  static std::string length_of(Duration duration) {
    std::string_view unit = duration.unit == TimeUnit::ticks ? "steps" : spelling_of(duration.unit);
    if (duration.amount == 1) unit.remove_suffix(1);
    return fmt::format("{} {}", duration.amount, unit);
  }

  [[nodiscard]] std::string samples_in(Duration duration) const {
    if (duration.unit != TimeUnit::ticks && !job_->options->period) return " (both ends count)";
    const double steps = std::floor(steps_in(*job_, duration.amount, duration.unit));
    return fmt::format(" (that covers {:.0f} sample{})", steps + 1, steps == 0 ? "" : "s");
  }

  void explain_operators(const Member& member) {
    std::vector<Expr> roots = expressions_of(*member.requirement);
    for (const Expr variable : member.defined)
      roots.push_back(declaration_of(job_->specification, variable).definition);
    std::set<Op> explained;
    for (const Expr expr : nodes_under(*graph_, roots)) {
      const Op op = (*graph_)[expr].op;
      if (is_temporal(op) && explained.insert(op).second) say("Note", gloss_of(op));
    }
  }

  Job* job_;
  const Graph* graph_;
  const Unit* unit_;
  std::string entry_;
  std::string text_;
};

}  // namespace

std::unique_ptr<Writer> make_english_writer(Job& job, const Unit& unit) {
  return std::make_unique<EnglishWriter>(job, unit);
}

}  // namespace warrant::rendering
