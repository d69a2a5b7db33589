// Small random Boolean sets, against a search that lists every state and move.

#include <algorithm>
#include <map>
#include <random>

#include <fmt/core.h>

#include <warrant/expr/evaluate.hpp>
#include <warrant/monitor/observer.hpp>

#include "analysed.hpp"

namespace warrant::test::exhaustive {

constexpr unsigned input_choices = 4;
constexpr unsigned output_choices = 4;
constexpr unsigned guarantee_count = 3;

using States = std::vector<bool>;

/// The game of some guarantees. Bits 0 and 1 of a move are the outputs x and y, bits 2 and 3 the inputs a and b.
class ListedGame {
 public:
  ListedGame(const Specification& specification, unsigned members) {
    System system;
    std::map<std::string, Expr> signals;
    for (const char* name : {"x", "y", "a", "b"}) signals[name] = system.add_input(name, Type::boolean);
    Graph& graph = system.graph;
    std::vector<Expr> results(3, graph.boolean(false));
    Specification plain = specification;
    for (Requirement& requirement : plain.requirements) requirement.is_assumption = false;
    for (std::size_t i = 0; i < plain.requirements.size(); ++i) {
      if (i < guarantee_count && (members >> i & 1U) == 0) continue;
      const auto bind = [&](Expr variable) { return signals.at(plain.graph.name(variable)); };
      const Observer observer = observe(system, plain, i, bind, {.track_missing = false}).flawless();
      Expr& violated = results[i < guarantee_count ? 0 : 2];
      violated = graph.either(violated, observer.violated);
      if (i < guarantee_count) results[1] = graph.either(results[1], observer.failed);
    }
    for (const System::DelayLine& line : system.delay_lines) {
      Expr earlier = line.input;
      for (std::size_t age = 1; age < line.capacity; ++age)
        earlier = system.delayed("earlier", earlier, 1, line.initial);
      system.states.push_back({line.variable, line.initial, earlier});
    }
    for (const System::State& state : system.states) results.push_back(state.next);
    list_moves(system, Evaluator(graph, results));
  }

  /// The fewest steps in which the environment forces a violation.
  [[nodiscard]] std::optional<std::size_t> steps_to_violation() const {
    States safe(moves_.size(), true);
    for (std::size_t steps = 1;; ++steps) {
      const States safer = can_ensure([&](const Move& move) { return safe[move.next]; });
      if (!safer[0]) return steps;
      if (safer == safe) return std::nullopt;
      safe = safer;
    }
  }

  [[nodiscard]] bool is_realizable() const {
    for (States live(moves_.size(), true);;) {
      States near(moves_.size(), false);
      for (States before; before != near;) {
        before = near;
        near = can_ensure([&](const Move& move) { return before[move.next] || (!move.fails && live[move.next]); });
      }
      if (near == live) return live[0];
      live = near;
    }
  }

  /// Whether all inputs can be served without a violation, by the sets of states that they may lead to.
  [[nodiscard]] bool can_always_be_served() const {
    std::set<std::set<std::size_t>> seen{{0}};
    for (std::vector<std::set<std::size_t>> pending{{0}}; !pending.empty();) {
      const std::set<std::size_t> states = pending.back();
      pending.pop_back();
      for (unsigned inputs = 0; inputs < input_choices; ++inputs) {
        std::set<std::size_t> next;
        bool is_released = false;
        for (const std::size_t state : states) {
          for (const Move& move : answers(state, inputs)) {
            is_released |= move.releases;
            if (!move.violates) next.insert(move.next);
          }
        }
        if (is_released) continue;
        if (next.empty()) return false;
        if (seen.insert(next).second) pending.push_back(next);
      }
    }
    return true;
  }

 private:
  struct Move {
    bool violates;
    bool fails;
    bool releases;  ///< It violates the assumption.
    std::size_t next = 0;
  };

  void list_moves(const System& system, Evaluator evaluator) {
    std::vector<std::string> states(1);  // A character for each value.
    for (const System::State& state : system.states)
      states[0] += static_cast<char>(*system.graph.constant_value(state.initial));
    NameMap<std::size_t> numbers{{states[0], 0}};
    std::vector<double> values(system.graph.size());
    std::vector<double> arguments(evaluator.variables().size());
    for (std::size_t from = 0; from < states.size(); ++from) {
      for (std::size_t i = 0; i < system.states.size(); ++i)
        values[system.states[i].variable.index] = static_cast<unsigned char>(states[from][i]);
      moves_.emplace_back();
      for (unsigned bits = 0; bits < input_choices * output_choices; ++bits) {
        for (std::size_t i = 0; i < system.inputs.size(); ++i) values[system.inputs[i].index] = bits >> i & 1U;
        std::ranges::transform(evaluator.variables(), arguments.begin(),
                               [&](Expr variable) { return values[variable.index]; });
        const std::span<const double> results = evaluator.evaluate(arguments);
        Move& move = moves_.back().emplace_back(Move{results[0] != 0, results[1] != 0, results[2] != 0});
        if (move.violates || move.releases) continue;
        const auto [entry, is_new] =
            numbers.try_emplace(std::string(results.begin() + 3, results.end()), states.size());
        if (is_new) states.push_back(entry->first);
        move.next = entry->second;
      }
    }
  }

  [[nodiscard]] std::span<const Move> answers(std::size_t state, std::size_t inputs) const {
    return std::span(moves_[state]).subspan(inputs * output_choices, output_choices);
  }

  template <class IsGood>
  [[nodiscard]] States can_ensure(IsGood is_good) const {
    const auto suffices = [&](const Move& move) { return move.releases || (!move.violates && is_good(move)); };
    States states(moves_.size(), true);
    for (std::size_t state = 0; state < moves_.size(); ++state) {
      for (unsigned inputs = 0; inputs < input_choices && states[state]; ++inputs) {
        states[state] = std::ranges::any_of(answers(state, inputs), suffices);
      }
    }
    return states;
  }

  std::vector<std::vector<Move>> moves_;
};

/// Every response names x, so that the guarantees are one component.
std::string random_set(std::mt19937& random) {
  constexpr const char* scopes[] = {"", "", "", "", "", "in b", "unless in y", "after a", "before b", "only in a"};
  constexpr const char* conditions[] = {"", "upon a", "whenever a & b", "upon b & !y", "whenever !a & b", "upon y"};
  constexpr const char* timings[] = {"immediately", "immediately",    "at the next timepoint", "always",  "eventually",
                                     "for 2 ticks", "within 2 ticks", "within 3 ticks",        "until b", "before a",
                                     "finally",     "after 1 tick"};
  constexpr const char* responses[] = {"x",      "!x",      "x | y",   "x & !y",
                                       "!x | a", "x xor y", "x <-> b", "a <-> preBool(a, x)"};
  constexpr const char* assumptions[] = {"the unit shall never satisfy a & b",
                                         "upon a the unit shall for 1 tick satisfy !b"};
  const auto pick = [&](const auto& choices) { return choices[random() % std::size(choices)]; };
  std::string text = "input a, b: boolean\noutput x, y: boolean\n";
  for (unsigned i = 0; i < guarantee_count; ++i) {
    const std::vector<std::string> words{pick(scopes),  pick(conditions), "the unit shall",
                                         pick(timings), "satisfy",        pick(responses)};
    text += fmt::format("R{}: {}\n", i, join(words, " "));
  }
  return random() % 3 == 0 ? text + "assumption: " + pick(assumptions) : text;
}

/// Each minimal conflict, with the length of its shortest witness if it forces a violation.
std::map<Ids, std::optional<std::size_t>> list_conflicts(const Specification& specification) {
  std::map<Ids, std::optional<std::size_t>> conflicts;
  std::vector<unsigned> lost;
  for (unsigned members = 1; members < 1U << guarantee_count; ++members) {
    if (std::ranges::any_of(lost, [&](unsigned part) { return (part & members) == part; })) continue;
    const ListedGame game(specification, members);
    if (game.is_realizable()) continue;
    lost.push_back(members);
    Ids ids;
    for (unsigned i = 0; i < guarantee_count; ++i) {
      if ((members >> i & 1U) != 0) ids.insert(fmt::format("R{}", i));
    }
    conflicts[ids] = game.steps_to_violation();
  }
  return conflicts;
}

class Exhaustive : public WithSolver, public ::testing::WithParamInterface<unsigned> {};
INSTANTIATE_TEST_SUITE_P(Seeds, Exhaustive, ::testing::Range(0U, 8U));

TEST_P(Exhaustive, RandomBooleanSetsHaveTheSameAnswers) {
  std::mt19937 random(GetParam());
  constexpr int rounds = 30;
  int realizable = 0;

  for (int round = 0; round < rounds; ++round) {
    const std::string text = random_set(random);
    SCOPED_TRACE(text);
    const auto loaded = read_requirements(text);
    const ComponentAnalysis found = replayed_analysis(loaded, {.generate_tests = true}).components.at(0);
    const auto expected = list_conflicts(loaded->specification);
    ASSERT_EQ(found.realizable.holds, expected.empty()) << found.realizable.reason;
    ASSERT_EQ(conflicts_of(found).size(), expected.size());
    EXPECT_TRUE(found.has_all_conflicts);
    for (const auto& [ids, is_minimal, witness] : found.conflicts) {
      const std::optional<std::size_t> steps = expected.at({ids.begin(), ids.end()});
      EXPECT_EQ(witness.trace.steps(), steps.value_or(witness.trace.steps()));
    }
    const bool is_served = ListedGame(loaded->specification, (1U << guarantee_count) - 1).can_always_be_served();
    const bool may_stay_pending = text.find("ally") != std::string::npos || text.find("only") != std::string::npos;
    if (!is_served || !may_stay_pending) {
      EXPECT_EQ(found.consistent.holds, is_served) << found.consistent.reason;
    }
    realizable += expected.empty() ? 1 : 0;
  }
  EXPECT_GT(realizable, 0);
  EXPECT_LT(realizable, rounds);
}

}  // namespace warrant::test::exhaustive
