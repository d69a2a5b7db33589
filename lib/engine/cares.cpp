#include <algorithm>
#include <unordered_map>

#include "engine/dataflow.hpp"

namespace warrant::engine {
namespace {

class CareFinder {
 public:
  CareFinder(const Dataflow& flow, const Stage& stage) {
    for (const Index state : stage.states) {
      if (flow.values[state].is_boolean) facts_[state].implied = state;
    }
    for (const Index index : stage.body) {
      const Value& value = flow.values[index];
      if (value.code == Code::and_not) facts_[index].implied = implied(value.sources[1]);
      if (value.code == Code::bit_and)
        facts_[index].implied = std::min(implied(value.sources[0]), implied(value.sources[1]));
    }
    for (std::size_t i = stage.body.size(); i-- > 0;) {
      const Value& value = flow.values[stage.body[i]];
      const Fact fact = facts_[stage.body[i]];
      const Index own_care = fact.uses == value.uses ? fact.care : no_index;  // Else it is read from outside too.
      for (std::size_t position = 0; position < arity(value.code); ++position) {
        const Index gate = gate_of(value, position);
        add_use(value.sources[position], gate != no_index ? gate : own_care);
      }
    }
  }

  [[nodiscard]] Index care(Index value) { return facts_[value].care; }

 private:
  struct Fact {
    Index implied = no_index;  ///< A state that is true wherever the value has a bit set.
    Index care = no_index;     ///< A state without which the uses found so far ignore the value.
    Index uses = 0;
  };

  Index implied(Index value) { return facts_[value].implied; }

  /// A state without which the instruction ignores that operand.
  Index gate_of(const Value& value, std::size_t position) {
    const bool is_masked = value.code == Code::bit_and || (value.code == Code::and_not && position == 0) ||
                           (value.code == Code::select && position == 1);
    return is_masked ? implied(value.sources[1 - position]) : no_index;
  }

  void add_use(Index value, Index care) {
    Fact& fact = facts_[value];
    fact.care = fact.uses++ == 0 || fact.care == care ? care : no_index;
  }

  std::unordered_map<Index, Fact> facts_;
};

}  // namespace

void find_cares(const Dataflow& flow, Stage& stage) {
  CareFinder finder(flow, stage);
  stage.cares.resize(stage.watched.size());
  std::ranges::transform(stage.watched, stage.cares.begin(), [&](Index value) { return finder.care(value); });
}

}  // namespace warrant::engine
