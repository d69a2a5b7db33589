#include "trade/component_values.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

namespace warrant::trade_detail {

ComponentValues::ComponentValues(const ComponentTable& components, const ComponentTree& tree)
    : table_(components.table), id_column_(components.id_column), tree_(tree), all_(tree.components.size()) {
  std::iota(all_.begin(), all_.end(), std::size_t{0});
  std::ranges::copy_if(all_, std::back_inserter(leaves_), [&](std::size_t component) { return is_leaf(component); });
}

void ComponentValues::add_property(const ComponentProperty& property) {
  if (std::ranges::count(properties_, property.name, &Property::name) > 0) {
    fail("duplicate-name", fmt::format("there are two properties called '{}'", property.name), property.leaf.origin);
  }
  ColumnUses leaf_uses;
  ColumnUses parent_uses;
  RollUpFormula leaf(property.leaf, Type::real, scope(&leaf_uses));

  // Only in the aggregates does the property's name stand for the property, and not for a column.
  const std::size_t index = properties_.size();
  NameScope child_scope = scope();
  child_scope.find = [&](std::string_view name) -> std::optional<Meaning> {
    if (name != property.name) return find(name, &read_in_parts_);
    return Meaning{[this, index](std::size_t child) { return properties_[index].values[child]; }};
  };
  const RangeChoice children = [&](std::span<const std::string_view>) {
    return AggregateRange{child_scope, [this](std::size_t parent) {
                            const ComponentTree::Component& component = tree_.components[parent];
                            return std::span(all_).subspan(component.first_child, component.child_count);
                          }};
  };
  RollUpFormula parent(property.parent.value_or(property.leaf), Type::real, scope(&parent_uses),
                       property.parent ? children : RangeChoice());
  ColumnUses unread;
  std::ranges::set_difference(leaf_uses, parent_uses, std::inserter(unread, unread.end()));

  if (property.parent) rolled_up_.insert(leaf_uses.begin(), leaf_uses.end());
  properties_.push_back({property.name, std::vector<Quantity>(all_.size()), std::move(leaf_uses)});
  for (std::size_t component = all_.size(); component-- > 0;) {
    Quantity& value = properties_[index].values[component];
    if (!is_leaf(component)) value.gap = ignored_value(component, unread);
    if (!value.gap) value = (is_leaf(component) ? leaf : parent).evaluate(component);
  }
}

NameScope ComponentValues::scope(ColumnUses* uses) const {
  return {[this, uses](std::string_view name) { return find(name, uses); },
          [this](std::string_view name) { return suggest(name); },
          [this](std::size_t component) { return fmt::format("the component '{}'", id(component)); }};
}

AggregateRange ComponentValues::leaves() const {
  AggregateRange range{scope(), [this](std::size_t) { return std::span(leaves_); }};
  range.scope.find = [this](std::string_view name) {
    ColumnUses uses;
    std::optional<Meaning> meaning = find(name, &uses);
    for (std::size_t parent = 0; meaning && parent < all_.size(); ++parent) {
      const auto gap = is_leaf(parent) ? nullptr : ignored_value(parent, uses);
      if (gap) throw Failure(*gap);
    }
    return meaning;
  };
  return range;
}

AggregateRange ComponentValues::top_level() const {
  AggregateRange range{scope(), [this](std::size_t) { return std::span(all_).first(tree_.top_count); }};
  range.scope.find = [this](std::string_view name) {
    ColumnUses uses;
    std::optional<Meaning> meaning = find(name, &uses);
    if (!meaning) return meaning;
    const bool is_property = std::ranges::count(properties_, name, &Property::name) > 0;
    std::erase_if(uses, [&](const auto& use) {
      return !use.second.empty() || read_in_parts_.contains(use) || (is_property && rolled_up_.contains(use));
    });
    meaning->read = [this, uses, read = meaning->read](std::size_t top) {
      auto gap = ignored_part(top, uses);
      return gap ? Quantity{.gap = std::move(gap)} : read(top);
    };
    return meaning;
  };
  return range;
}

bool ComponentValues::has_label(std::size_t column, std::string_view label) const {
  return !label.empty() && std::ranges::any_of(table_.rows, [&](const Row& each) {
    return equal_ignoring_case(each.text(column), label);
  });
}

std::optional<Meaning> ComponentValues::find(std::string_view name, ColumnUses* uses) const {
  if (const auto property = std::ranges::find(properties_, name, &Property::name); property != properties_.end()) {
    if (uses != nullptr) uses->insert(property->leaf_uses.begin(), property->leaf_uses.end());
    return Meaning{[this, index = static_cast<std::size_t>(property - properties_.begin())](std::size_t component) {
      return properties_[index].values[component];
    }};
  }
  if (const auto column = table_.find_column(name)) {
    if (uses != nullptr) uses->emplace(*column, "");
    return Meaning{[this, column = *column](std::size_t component) { return cell(component, column); }, Type::real,
                   [this, column = *column](std::size_t component) { return !row(component).text(column).empty(); }};
  }
  if (name == "is_leaf") {
    return Meaning{[this](std::size_t component) { return Quantity{is_leaf(component) ? 1.0 : 0.0}; }, Type::boolean};
  }
  const std::size_t dot = name.find('.');
  const auto column = dot != std::string_view::npos ? table_.find_column(name.substr(0, dot)) : std::nullopt;
  const std::string label(name.substr(dot + 1));
  if (!column || !has_label(*column, label)) return std::nullopt;
  if (uses != nullptr) uses->emplace(*column, label);
  return Meaning{[this, column = *column, label](std::size_t component) {
                   return Quantity{equal_ignoring_case(row(component).text(column), label) ? 1.0 : 0.0};
                 },
                 Type::boolean};
}

std::string ComponentValues::suggest(std::string_view name) const {
  const std::size_t dot = name.find('.');
  if (dot != std::string_view::npos && table_.find_column(name.substr(0, dot))) {
    return fmt::format("no row has '{}' in the column '{}'", name.substr(dot + 1), name.substr(0, dot));
  }
  Suggestion suggestion(name);
  for (const Cell& heading : table_.header.cells) suggestion.consider(heading.text);
  for (const Property& property : properties_) suggestion.consider(property.name);
  return suggestion.hint();
}

Quantity ComponentValues::cell(std::size_t component, std::size_t column) const {
  try {
    if (const auto value = table_.number(row(component), column)) return {*value};
  } catch (const Failure& failure) {
    return unknown_quantity(failure.diagnostics().front());
  }
  return unknown_quantity(
      {"missing-value", fmt::format("the component '{}' has no {}", id(component), table_.header.text(column)),
       table_.where(row(component), column),
       is_leaf(component) ? "write its value, even if that is 0" : "define a property that says what a parent has"});
}

std::shared_ptr<const Diagnostic> ComponentValues::ignored_value(std::size_t parent, const ColumnUses& uses) const {
  for (const auto& [column, label] : uses) {
    const std::string_view text = row(parent).text(column);
    if (text.empty() || (!label.empty() && !equal_ignoring_case(text, label))) continue;
    return unknown_quantity({"ignored-value",
                             fmt::format("the component '{}' has parts, so its own {} would be left out", id(parent),
                                         table_.header.text(column)),
                             table_.where(row(parent), column),
                             "empty the cell, move the value to a part of its own, or use a property and top.NAME"})
        .gap;
  }
  return nullptr;
}

std::shared_ptr<const Diagnostic> ComponentValues::ignored_part(std::size_t top, const ColumnUses& uses) const {
  std::vector<std::size_t> pending{top};
  while (!pending.empty()) {
    const ComponentTree::Component& whole = tree_.components[pending.back()];
    pending.pop_back();
    for (const std::size_t part : std::span(all_).subspan(whole.first_child, whole.child_count)) {
      pending.push_back(part);
      for (const auto& [column, label] : uses) {
        if (row(part).text(column).empty()) continue;
        return unknown_quantity({"ignored-value",
                                 fmt::format("the component '{}' is a part of '{}', so its {} would be left out",
                                             id(part), id(top), table_.header.text(column)),
                                 table_.where(row(part), column),
                                 R"(use a property whose "parent" takes in the parts)"})
            .gap;
      }
    }
  }
  return nullptr;
}

}  // namespace warrant::trade_detail
