#pragma once
#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/expr/evaluate.hpp>
#include <warrant/expr/syntax.hpp>
#include <warrant/support/text.hpp>
#include <warrant/trade/roll_up.hpp>

namespace warrant::trade_detail {

/// A number, or why there is none. That is reported only if a result depends on it.
struct Quantity {
  double value = std::numeric_limits<double>::quiet_NaN();
  std::shared_ptr<const Diagnostic> gap;  ///< A warning if only a measure is wanting.
};

[[nodiscard]] inline Quantity unknown_quantity(Diagnostic why) {
  return {.gap = std::make_shared<const Diagnostic>(std::move(why))};
}

/// What a name stands for. A subject is the number of a component or a group; totals ignore it.
struct Meaning {
  std::function<Quantity(std::size_t subject)> read;
  Type type = Type::real;
  std::function<bool(std::size_t subject)> is_given;  ///< Of a column.
};

struct NameScope {
  std::function<std::optional<Meaning>(std::string_view name)> find;
  std::function<std::string(std::string_view name)> suggest;
  std::function<std::string(std::size_t subject)> describe;  ///< Such as "the component 'pump'".
};

/// What an aggregate ranges over.
struct AggregateRange {
  NameScope scope;
  std::function<std::span<const std::size_t>(std::size_t subject)> members;
};

/// Chooses the range by the names in an aggregate's arguments.
using RangeChoice = std::function<AggregateRange(std::span<const std::string_view> names)>;

/// An expression whose names and aggregates have their meanings. What those refer to must outlive it.
class RollUpFormula {
 public:
  /// With no `range` there are no aggregates. Throws Failure.
  RollUpFormula(const SourceText& text, Type type, const NameScope& scope, const RangeChoice& range = {});
  RollUpFormula(std::shared_ptr<const Source> source, const Postfix& syntax, Type type, const NameScope& scope);

  [[nodiscard]] Quantity evaluate(std::size_t subject);

 private:
  void compile(const Postfix& syntax, Type type, const NameScope& scope, const RangeChoice& range);

  std::shared_ptr<const Source> source_;
  Span span_;
  std::function<std::string(std::size_t)> describe_;
  Evaluator evaluator_;
  std::vector<Meaning> inputs_;  ///< Of the evaluator's variables, like the next.
  std::vector<double> values_;
};

/// The figures of one variant by name, as far as they are known.
class FigureScope {
 public:
  explicit FigureScope(std::string variant) : variant_(std::move(variant)) {}

  void add(const VariantFigure& figure);

  /// Returns it as a figure. Throws Failure if the name is taken.
  VariantFigure add(const std::string& name, const Quantity& quantity, const Location& where);

  /// Borrows this.
  [[nodiscard]] NameScope scope() const;

 private:
  std::string variant_;
  NameMap<Quantity> quantities_;
};

/// The value of a formula that has no subject, or its mistake.
[[nodiscard]] Quantity evaluate_once(const SourceText& text, const NameScope& scope, const RangeChoice& range = {});

}  // namespace warrant::trade_detail
