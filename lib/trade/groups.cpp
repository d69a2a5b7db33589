#include "trade/groups.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace warrant::trade_detail {

GroupValues::GroupValues(const ComponentValues& components, const ComponentGrouping& grouping)
    : components_(components), grouping_(grouping), column_(components.table().column(grouping.by.text)) {
  gather();
  const RangeChoice members = [&](std::span<const std::string_view>) {
    return AggregateRange{components.scope(),
                          [this](std::size_t group) { return std::span<const std::size_t>(groups_[group].members); }};
  };
  for (const NamedFormula& property : grouping.properties) {
    RollUpFormula formula(property.formula, Type::real, range().scope, members);
    std::vector<Quantity> values(all_.size());
    std::ranges::transform(all_, values.begin(), [&](std::size_t group) { return formula.evaluate(group); });
    values_.push_back(std::move(values));
  }
}

void GroupValues::gather() {
  std::optional<RollUpFormula> condition;
  if (grouping_.where) condition.emplace(*grouping_.where, Type::boolean, components_.scope());
  const std::vector<ComponentTree::Component>& tree = components_.tree().components;
  constexpr std::size_t none = ComponentTree::no_parent;
  std::vector<std::size_t> holder(tree.size(), none);  // The member that each component is, or is a part of.
  NameMap<std::size_t> places;
  for (std::size_t component = 0; component < tree.size(); ++component) {
    if (tree[component].parent != none) holder[component] = holder[tree[component].parent];
    const std::string_view label = components_.row(component).text(column_);
    if (label.empty() && (holder[component] != none || !components_.is_leaf(component))) continue;
    const Quantity takes_part = condition ? condition->evaluate(component) : Quantity{1};
    if (takes_part.gap) throw Failure(*takes_part.gap);
    if (takes_part.value == 0) continue;

    const auto where = [&] { return components_.table().where(components_.row(component), column_); };
    if (label.empty()) {
      fail("missing-value", fmt::format("the component '{}' has no {}", components_.id(component), grouping_.by.text),
           where(), fmt::format(R"-(to leave such components out, add "where": "has({})")-", grouping_.by.text));
    }
    if (holder[component] != none) {
      fail("counted-twice",
           fmt::format("'{}' would count in '{}' both by itself and as a part of '{}'", components_.id(component),
                       grouping_.name, components_.id(holder[component])),
           where(), R"(empty one of the two cells, or choose with "where", such as "is_leaf")");
    }
    holder[component] = component;
    const auto [place, is_new] = places.emplace(lower_case(label), groups_.size());
    if (is_new) {
      all_.push_back(groups_.size());
      groups_.push_back({std::string(label)});
    }
    groups_[place->second].members.push_back(component);
  }
}

std::optional<Meaning> GroupValues::find(std::string_view name) const {
  for (std::size_t index = 0; index < values_.size(); ++index) {
    if (grouping_.properties[index].name != name) continue;
    return Meaning{[this, index](std::size_t group) { return values_[index][group]; }};
  }
  if (!components_.has_label(column_, name)) return std::nullopt;
  return Meaning{[this, label = std::string(name)](std::size_t group) {
                   return Quantity{equal_ignoring_case(groups_[group].label, label) ? 1.0 : 0.0};
                 },
                 Type::boolean};
}

AggregateRange GroupValues::range() const {
  return {{[this](std::string_view name) { return find(name); },
           [this](std::string_view name) { return did_you_mean(name, grouping_.properties, &NamedFormula::name); },
           [this](std::size_t group) { return fmt::format("the group '{}'", groups_[group].label); }},
          [this](std::size_t) { return std::span(all_); }};
}

}  // namespace warrant::trade_detail
