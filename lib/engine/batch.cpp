#include <algorithm>

#include "engine/dataflow.hpp"

namespace warrant::engine {
namespace {

bool commutes(Code code) {
  return code == Code::add || code == Code::multiply || code == Code::bit_and || code == Code::bit_or;
}

class Batcher {
 public:
  explicit Batcher(Dataflow& flow) : flow_(flow), positions_(flow.values.size(), no_index) {}

  void fuse(std::vector<Index>& body) {
    enter(body);
    for (const Index index : body) fuse_into(flow_.values[index]);
    std::erase_if(body, [&](Index index) { return positions_[index] == no_index; });
    leave(body);
  }

  /// List scheduling. Each turn takes the code of the ready instruction with the longest chain of users, and all of
  /// that code that are ready. Instructions without users wait to the end, where they can overwrite their states.
  void reorder(std::vector<Index>& body) {
    enter(body);
    std::vector<Item> items = link(body);
    std::vector<Queue> queues(2 * code_count);
    const auto enqueue = [&](Index position) {
      const auto code = static_cast<std::size_t>(flow_.values[body[position]].code);
      Queue& queue = queues[items[position].users.empty() ? code_count + code : code];
      queue.ready.push_back(position);
      queue.height = std::max(queue.height, items[position].height);
    };
    for (Index position = 0; position < items.size(); ++position) {
      if (items[position].waiting == 0) enqueue(position);
    }

    std::vector<Index> ordered;
    ordered.reserve(body.size());
    while (ordered.size() < body.size()) {
      Queue& queue = *std::ranges::max_element(queues, {}, &Queue::height);
      for (std::size_t taken = 0; taken != queue.ready.size();) {
        const Index position = queue.ready[taken++];
        ordered.push_back(body[position]);
        for (const Index user : items[position].users) {
          if (--items[user].waiting == 0) enqueue(user);
        }
      }
      queue = {};
    }
    leave(body);
    body = std::move(ordered);
  }

 private:
  struct Item {
    std::vector<Index> users;
    Index waiting = 0;
    Index height = 1;
  };

  struct Queue {
    std::vector<Index> ready;
    Index height = 0;
  };

  void enter(std::span<const Index> body) {
    for (Index position = 0; position < body.size(); ++position) positions_[body[position]] = position;
  }

  void leave(std::span<const Index> body) {
    for (const Index index : body) positions_[index] = no_index;
  }

  void fuse_into(Value& outer) {
    for (std::size_t number = 0; number < fusions.size(); ++number) {
      const Fusion& fusion = fusions[number];
      if (fusion.outer != outer.code) continue;
      for (const std::size_t position : {0U, 1U}) {
        const Index index = outer.sources[position];
        const Value& inner = flow_.values[index];
        if (position != fusion.position && !commutes(outer.code)) continue;
        if (positions_[index] == no_index || inner.code != fusion.inner || inner.uses != 1) continue;
        outer.code = static_cast<Code>(first_fusion + number);
        outer.sources = {inner.sources[0], inner.sources[1], outer.sources[1 - position]};
        positions_[index] = no_index;
        return;
      }
    }
  }

  [[nodiscard]] std::vector<Item> link(std::span<const Index> body) const {
    std::vector<Item> items(body.size());
    for (auto position = static_cast<Index>(body.size()); position-- > 0;) {
      for (const Index operand : flow_.values[body[position]].operands()) {
        if (positions_[operand] == no_index) continue;
        Item& source = items[positions_[operand]];
        source.users.push_back(position);
        source.height = std::max(source.height, items[position].height + 1);
        ++items[position].waiting;
      }
    }
    return items;
  }

  Dataflow& flow_;
  std::vector<Index> positions_;  ///< In the body at hand.
};

}  // namespace

void batch(Dataflow& flow, std::span<Stage> stages) {
  Batcher batcher(flow);
  for (Stage& stage : stages) {
    batcher.fuse(stage.body);
    batcher.reorder(stage.body);
  }
}

}  // namespace warrant::engine
