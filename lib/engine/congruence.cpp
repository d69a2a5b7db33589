#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/reduce.hpp"

namespace warrant::engine {
namespace {

/// Classes of terms that can be split in time proportional to the smaller part (Valmari and Lehtinen, 2008).
class Partition {
 public:
  explicit Partition(std::span<const Term> terms)
      : members_(terms.size()), positions_(terms.size()), class_of_(terms.size()) {
    std::iota(members_.begin(), members_.end(), 0);
    std::ranges::stable_sort(members_, {}, [&](Index term) -> const auto& { return terms[term].label; });
    for (Index position = 0; position < members_.size(); ++position) {
      const Index term = members_[position];
      if (position == 0 || terms[term].label != terms[members_[position - 1]].label) {
        classes_.push_back({position, position, position});
      }
      ++classes_.back().end;
      positions_[term] = position;
      class_of_[term] = size() - 1;
    }
  }

  [[nodiscard]] Index size() const { return static_cast<Index>(classes_.size()); }

  [[nodiscard]] std::span<const Index> members(Index number) const {
    return std::span(members_).subspan(classes_[number].begin, classes_[number].end - classes_[number].begin);
  }

  /// Parts `terms` from the others of their classes. The smaller part of each gets a new number.
  void split_off(std::span<const Index> terms) {
    for (const Index term : terms) mark(term);
    for (const Index term : terms) split(class_of_[term]);
  }

 private:
  struct Class {
    Index begin;
    Index marked_end;
    Index end;
  };

  void mark(Index term) {
    const Index position = classes_[class_of_[term]].marked_end++;
    const Index displaced = members_[position];
    std::swap(members_[position], members_[positions_[term]]);
    std::swap(positions_[displaced], positions_[term]);
  }

  void split(Index number) {
    const auto [begin, middle, end] = classes_[number];
    classes_[number].marked_end = begin;
    if (middle == begin || middle == end) return;
    Class smaller{begin, begin, middle};
    Class larger{middle, middle, end};
    if (middle - begin > end - middle) std::swap(smaller, larger);
    classes_[number] = larger;
    classes_.push_back(smaller);
    for (const Index term : members(size() - 1)) class_of_[term] = size() - 1;
  }

  std::vector<Index> members_;
  std::vector<Index> positions_;
  std::vector<Index> class_of_;
  std::vector<Class> classes_;
};

/// For each term, those that have it as an operand.
class Users {
 public:
  struct Use {
    Index user;
    std::uint8_t weight;  ///< A sum of weights tells which operands are meant, as far as that matters.
  };

  explicit Users(std::span<const Term> terms) : starts_(terms.size() + 1) {
    for (const Term& term : terms) {
      for (const Index operand : term.operands) {
        if (operand != no_index) ++starts_[operand];
      }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    uses_.resize(starts_.back());
    for (Index user = 0; user < terms.size(); ++user) {
      const Term& term = terms[user];
      for (unsigned i = 0; i < term.operands.size() && term.operands[i] != no_index; ++i) {
        uses_[--starts_[term.operands[i]]] = {user, static_cast<std::uint8_t>(term.is_commutative ? 1 : 1U << i)};
      }
    }
  }

  [[nodiscard]] std::span<const Use> of(Index term) const {
    return std::span(uses_).subspan(starts_[term], starts_[term + 1] - starts_[term]);
  }

 private:
  std::vector<Index> starts_;
  std::vector<Use> uses_;
};

}  // namespace

std::vector<Index> find_congruent_terms(std::span<const Term> terms) {
  Partition partition(terms);
  const Users users(terms);
  std::vector<std::uint8_t> weights(terms.size());
  std::vector<Index> touched;
  std::array<std::vector<Index>, 8> by_weight;
  for (Index splitter = 0; splitter < partition.size(); ++splitter) {
    for (const Index member : partition.members(splitter)) {
      for (const auto [user, weight] : users.of(member)) {
        if (weights[user] == 0) touched.push_back(user);
        weights[user] += weight;
      }
    }
    for (const Index user : touched) by_weight[std::exchange(weights[user], 0)].push_back(user);
    touched.clear();
    for (std::vector<Index>& group : by_weight) {
      partition.split_off(group);
      group.clear();
    }
  }

  std::vector<Index> firsts(terms.size());
  for (Index number = 0; number < partition.size(); ++number) {
    const Index first = std::ranges::min(partition.members(number));
    for (const Index member : partition.members(number)) firsts[member] = first;
  }
  return firsts;
}

}  // namespace warrant::engine
