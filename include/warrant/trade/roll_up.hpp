#pragma once
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/support/result.hpp>
#include <warrant/support/source.hpp>
#include <warrant/trade/components.hpp>

namespace warrant {

/// An expression in Warrant's own notation, which may use `sum`, `mean`, `minimum`, `maximum`, `product` and `count`.
/// It sees the formulas that come before it. See docs/trade.md.
struct NamedFormula {
  std::string name;
  SourceText formula;
};

/// A number that each component has.
struct ComponentProperty {
  std::string name;
  SourceText leaf;
  std::optional<SourceText> parent;  ///< Its aggregates range over the children. By default, the same as `leaf`.
};

/// The components that have one value in a column form a group.
struct ComponentGrouping {
  std::string name;
  SourceText by;                         ///< The column's heading.
  std::optional<SourceText> where;       ///< Which components take part.
  std::vector<NamedFormula> properties;  ///< Of each group. Their aggregates range over its members.
};

struct RollUpRules {
  std::vector<ComponentProperty> properties;
  std::vector<ComponentGrouping> groups;
  std::vector<NamedFormula> totals;  ///< Their aggregates range over the leaves, the top level or a grouping.
};

/// One number about a variant: a total, or a measure that came from elsewhere.
struct VariantFigure {
  std::string name;
  std::optional<double> value;
  std::string reason;     ///< Why there is no value.
  bool is_error = false;  ///< Whether that is a mistake, and not only a want of knowledge.
};

/// `measures`, and then the totals of one variant. A total that cannot be computed has no value and comes with an
/// error, unless it only lacks a measure. Sums and means are exact in decimal, and rounded once. Takes linear time.
[[nodiscard]] Result<std::vector<VariantFigure>> roll_up(const ComponentTable& components, std::string_view variant,
                                                         const RollUpRules& rules,
                                                         std::span<const VariantFigure> measures = {});

/// `figures`, and each name in the totals that they rest on, sorted. A measure that is not among them has no bearing.
[[nodiscard]] std::vector<std::string> names_behind(const RollUpRules& rules, std::span<const std::string> figures);

}  // namespace warrant
