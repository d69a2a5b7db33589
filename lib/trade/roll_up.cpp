#include <algorithm>
#include <deque>
#include <set>

#include <fmt/core.h>

#include <warrant/trade/roll_up.hpp>

#include "trade/groups.hpp"

namespace warrant {
namespace trade_detail {
namespace {

constexpr std::string_view top_level_prefix = "top.";

/// `range`, in which its own names have `prefix` before them, and other names are those of `outer`.
AggregateRange within_totals(AggregateRange range, const std::string& prefix, const NameScope& outer) {
  range.scope.find = [own = range.scope.find, prefix, other = outer.find](std::string_view name) {
    std::optional<Meaning> meaning = name.starts_with(prefix) ? own(name.substr(prefix.size())) : std::nullopt;
    return meaning ? meaning : other(name);
  };
  range.scope.suggest = [own = range.scope.suggest, prefix](std::string_view name) {
    if (name.starts_with(prefix)) return own(name.substr(prefix.size()));
    return fmt::format("this aggregate ranges over {}NAME", prefix);
  };
  return range;
}

/// What the aggregates in the totals of one variant can range over.
class TotalRanges {
 public:
  TotalRanges(const ComponentTable& components, const ComponentTree& tree, const RollUpRules& rules)
      : values_(components, tree), rules_(rules) {
    for (const ComponentProperty& property : rules.properties) values_.add_property(property);
    for (const ComponentGrouping& grouping : rules.groups) groups_.emplace_back(values_, grouping);
  }

  [[nodiscard]] AggregateRange choose(std::span<const std::string_view> names, const NameScope& totals) const {
    for (const std::string_view name : names) {
      const std::string prefix(name.substr(0, name.find('.') + 1));
      for (std::size_t index = 0; index < groups_.size(); ++index) {
        if (prefix == rules_.groups[index].name + '.') return within_totals(groups_[index].range(), prefix, totals);
      }
      if (prefix == top_level_prefix) return within_totals(values_.top_level(), prefix, totals);
    }
    return within_totals(values_.leaves(), "", totals);
  }

 private:
  ComponentValues values_;
  const RollUpRules& rules_;
  std::deque<GroupValues> groups_;
};

const ComponentTree& tree_of(const ComponentTable& components, std::string_view variant) {
  const auto tree = std::ranges::find(components.trees, variant, &ComponentTree::variant);
  if (tree != components.trees.end()) return *tree;
  fail("no-components",
       variant.empty() ? "the table names variants, and none is declared"
                       : fmt::format("the table has no component of the variant '{}'", variant),
       components.table.where(components.table.header));
}

}  // namespace
}  // namespace trade_detail

Result<std::vector<VariantFigure>> roll_up(const ComponentTable& components, std::string_view variant,
                                           const RollUpRules& rules, std::span<const VariantFigure> measures) {
  using namespace trade_detail;
  return attempt<std::vector<VariantFigure>>([&] {
    FigureScope known{std::string(variant)};
    for (const VariantFigure& measure : measures) known.add(measure);
    const NameScope scope = known.scope();
    std::optional<TotalRanges> ranges;
    RangeChoice range;
    if (!components.trees.empty()) {
      ranges.emplace(components, tree_of(components, variant), rules);
      range = [&](std::span<const std::string_view> names) { return ranges->choose(names, scope); };
    }
    std::vector<VariantFigure> figures(measures.begin(), measures.end());
    Diagnostics diagnostics;
    for (const NamedFormula& total : rules.totals) {
      const Quantity quantity = evaluate_once(total.formula, scope, range);
      figures.push_back(known.add(total.name, quantity, total.formula.origin));
      if (figures.back().is_error) diagnostics.push_back(*quantity.gap);
    }
    return Result<std::vector<VariantFigure>>(std::move(figures), std::move(diagnostics));
  });
}

std::vector<std::string> names_behind(const RollUpRules& rules, std::span<const std::string> figures) {
  std::set<std::string> names(figures.begin(), figures.end());
  for (std::size_t index = rules.totals.size(); index-- > 0;) {
    if (!names.contains(rules.totals[index].name)) continue;
    // A formula that cannot be read rests on nothing; roll_up() reports it.
    (void)attempt([&] {
      const Source source(rules.totals[index].formula);
      for (const Postfix::Term& term : parse_expression(source).terms) {
        if (term.kind == Postfix::Term::Kind::name) names.emplace(source.text(term.span));
      }
    });
  }
  return {names.begin(), names.end()};
}

}  // namespace warrant
