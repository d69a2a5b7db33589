#include "trade/formula.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include <warrant/expr/elaborate.hpp>

#include "trade/decimal.hpp"

namespace warrant::trade_detail {
namespace {

using Term = Postfix::Term;

enum class Fold : std::uint8_t { sum, mean, minimum, maximum, product, count };

std::optional<Fold> find_fold(std::string_view function) {
  constexpr std::array<std::string_view, 6> names{"sum", "mean", "minimum", "maximum", "product", "count"};
  const auto* const found = std::ranges::find(names, function);
  return found != names.end() ? std::optional(static_cast<Fold>(found - names.begin())) : std::nullopt;
}

double fold_values(Fold fold, std::span<const double> values) {
  switch (fold) {
    case Fold::sum: return decimal_sum(values);
    case Fold::mean: return decimal_sum(values, values.size());
    case Fold::minimum: return std::ranges::min(values);
    case Fold::maximum: return std::ranges::max(values);
    case Fold::product: return std::accumulate(values.begin(), values.end(), 1.0, std::multiplies());
    case Fold::count: break;
  }
  return static_cast<double>(values.size());
}

/// Where the expression that ends before `end` starts.
std::size_t start_of_operand(std::span<const Term> terms, std::size_t end) {
  for (std::size_t wanted = 1; wanted > 0; --wanted) wanted += terms[--end].arity;
  return end;
}

/// `sum(x)`, `sum(x, condition)` and their like; `count()` and `count(condition)`.
class Aggregate {
 public:
  /// `terms` are the arguments and then the call.
  Aggregate(std::shared_ptr<const Source> source, std::span<const Term> terms, const NameScope& outer,
            const RangeChoice& choose)
      : source_(std::move(source)), call_(terms.back().span), fold_(*find_fold(name())), describe_(outer.describe) {
    const std::size_t arity = terms.back().arity;
    const std::size_t needed = fold_ == Fold::count ? 0 : 1;
    if (arity < needed || arity > needed + 1) {
      source_->fail(call_, "arguments",
                    fmt::format("'{}' takes {}a condition, if any", name(), needed > 0 ? "a number, and then " : ""));
    }
    terms = terms.first(terms.size() - 1);
    std::vector<std::string_view> names;
    for (const Term& term : terms) {
      if (term.kind == Term::Kind::name) names.push_back(source_->text(term.span));
    }
    range_ = choose(names);
    const std::size_t split = arity > needed ? start_of_operand(terms, terms.size()) : terms.size();
    if (split > 0) value_.emplace(argument(terms.first(split), Type::real));
    if (split < terms.size()) condition_.emplace(argument(terms.subspan(split), Type::boolean));
  }

  Quantity evaluate(std::size_t subject) {
    values_.clear();
    for (const std::size_t member : range_.members(subject)) {
      Quantity quantity = condition_ ? condition_->evaluate(member) : Quantity{1};
      if (quantity.value == 0) continue;
      if (value_ && !quantity.gap) quantity = value_->evaluate(member);
      if (quantity.gap) return quantity;
      values_.push_back(quantity.value);
    }
    if (!values_.empty() || fold_ == Fold::count) return {fold_values(fold_, values_)};
    return unknown_quantity(source_->error(call_, "empty-aggregate",
                                           fmt::format("this {} is of nothing for {}", name(), describe_(subject)),
                                           "if that can be so, write: if count(condition) > 0 then ... else ..."));
  }

 private:
  [[nodiscard]] std::string_view name() const { return source_->text(call_); }

  [[nodiscard]] RollUpFormula argument(std::span<const Term> terms, Type type) const {
    Postfix syntax{{terms.begin(), terms.end()}, terms.front().span};
    for (const Term& term : terms) {
      syntax.span = {std::min(syntax.span.begin, term.span.begin), std::max(syntax.span.end, term.span.end)};
    }
    return {source_, syntax, type, range_.scope};
  }

  std::shared_ptr<const Source> source_;
  Span call_;
  Fold fold_;
  std::function<std::string(std::size_t)> describe_;
  AggregateRange range_;
  std::optional<RollUpFormula> value_;
  std::optional<RollUpFormula> condition_;
  std::vector<double> values_;
};

/// Leaves each outermost aggregate as a call with no arguments, and gives its terms to `take`.
Postfix without_aggregates(const Source& source, const Postfix& syntax,
                           const std::function<void(std::span<const Term>)>& take) {
  Postfix outer{.span = syntax.span};
  for (std::size_t end = syntax.terms.size(); end > 0;) {
    Term& term = outer.terms.emplace_back(syntax.terms[end - 1]);
    const bool is_aggregate = term.kind == Term::Kind::call && find_fold(source.text(term.span));
    const std::size_t begin = is_aggregate ? start_of_operand(syntax.terms, end) : end - 1;
    if (is_aggregate) {
      take(std::span(syntax.terms).subspan(begin, end - begin));
      term.arity = 0;
    }
    end = begin;
  }
  std::ranges::reverse(outer.terms);
  return outer;
}

/// An expression graph with a Meaning for each variable.
class FormulaBuilder {
 public:
  FormulaBuilder(const Source& source, const NameScope& scope) : source_(source), scope_(scope) {}

  Graph graph;
  std::vector<Meaning> meanings;

  void add_aggregate(Span call, Meaning meaning) { aggregates_[call.begin] = add(std::move(meaning)); }

  [[nodiscard]] Vocabulary vocabulary() {
    return {.find = [this](std::string_view name) { return find(name); },
            .suggest = scope_.suggest,
            .call = [this](Span span, std::span<const Phrase> arguments) { return call(span, arguments); }};
  }

 private:
  Expr add(Meaning meaning) { return graph.variable("", meanings.emplace_back(std::move(meaning)).type); }

  Expr find(std::string_view name) {
    const auto [known, is_new] = names_.try_emplace(std::string(name));
    if (auto meaning = is_new ? scope_.find(name) : std::nullopt) known->second = add(*std::move(meaning));
    return known->second;
  }

  Expr call(Span span, std::span<const Phrase> arguments) {
    if (const auto aggregate = aggregates_.find(span.begin); aggregate != aggregates_.end()) return aggregate->second;
    const std::string_view function = source_.text(span);
    if (find_fold(function).value_or(Fold::count) != Fold::count) {
      source_.fail(span, "misplaced-aggregate", fmt::format("'{}' has nothing to range over here", function),
                   "aggregates do not nest, and stand in totals, groups and the \"parent\" of a property");
    }
    if (function != "has") return {};
    const Node argument = arguments.size() == 1 ? graph[arguments[0].expr] : Node{};
    if (argument.op != Op::variable || !meanings[argument.reference].is_given) {
      source_.fail(span, "arguments", "'has' takes the name of a column");
    }
    return add({[is_given = meanings[argument.reference].is_given](std::size_t subject) {
                  return Quantity{is_given(subject) ? 1.0 : 0.0};
                },
                Type::boolean});
  }

  const Source& source_;
  const NameScope& scope_;
  NameMap<Expr> names_;
  std::map<std::size_t, Expr> aggregates_;  ///< By their place in the text.
};

}  // namespace

RollUpFormula::RollUpFormula(const SourceText& text, Type type, const NameScope& scope, const RangeChoice& range)
    : source_(std::make_shared<const Source>(text)) {
  compile(parse_expression(*source_), type, scope, range);
}

RollUpFormula::RollUpFormula(std::shared_ptr<const Source> source, const Postfix& syntax, Type type,
                             const NameScope& scope)
    : source_(std::move(source)) {
  compile(syntax, type, scope, {});
}

void RollUpFormula::compile(const Postfix& syntax, Type type, const NameScope& scope, const RangeChoice& range) {
  FormulaBuilder builder(*source_, scope);
  const auto take = [&](std::span<const Term> terms) {
    const auto aggregate = std::make_shared<Aggregate>(source_, terms, scope, range);
    builder.add_aggregate(terms.back().span,
                          {[aggregate](std::size_t subject) { return aggregate->evaluate(subject); }});
  };
  const Phrase phrase = elaborate(builder.graph, *source_, range ? without_aggregates(*source_, syntax, take) : syntax,
                                  builder.vocabulary());
  require_type(builder.graph, *source_, phrase, type);
  evaluator_ = Evaluator(builder.graph, std::array{phrase.expr}, Evaluator::Arithmetic::strict);
  for (const Expr variable : evaluator_.variables()) {
    inputs_.push_back(std::move(builder.meanings[builder.graph[variable].reference]));
  }
  values_.resize(inputs_.size());
  span_ = syntax.span;
  describe_ = scope.describe;
}

Quantity RollUpFormula::evaluate(std::size_t subject) {
  std::shared_ptr<const Diagnostic> gap;
  for (std::size_t i = 0; i < inputs_.size(); ++i) {
    Quantity input = inputs_[i].read(subject);
    values_[i] = input.value;
    if (input.gap && (!gap || input.gap->severity < gap->severity)) gap = std::move(input.gap);
  }
  const double value = evaluator_.evaluate(values_)[0];
  if (!std::isnan(value)) return {value};
  if (gap) return {.gap = std::move(gap)};
  return unknown_quantity(
      source_->error(span_, "not-finite", fmt::format("this is not a finite number for {}", describe_(subject))));
}

void FigureScope::add(const VariantFigure& figure) {
  const Severity severity = figure.is_error ? Severity::error : Severity::warning;
  const std::string reason = figure.reason.empty() ? figure.name + " is undefined" : figure.reason;
  const bool is_known = figure.value && std::isfinite(*figure.value);
  add(figure.name,
      is_known ? Quantity{*figure.value}
               : unknown_quantity({.code = "no-value", .message = reason, .severity = severity}),
      {});
}

VariantFigure FigureScope::add(const std::string& name, const Quantity& quantity, const Location& where) {
  if (!quantities_.emplace(name, quantity).second) {
    fail("duplicate-name", fmt::format("there is another total or measure called '{}'", name), where);
  }
  if (!quantity.gap) return {name, quantity.value};
  return {name, std::nullopt, quantity.gap->message, quantity.gap->severity == Severity::error};
}

NameScope FigureScope::scope() const {
  const auto find = [this](std::string_view name) -> std::optional<Meaning> {
    const auto found = quantities_.find(name);
    if (found == quantities_.end()) return std::nullopt;
    return Meaning{[quantity = found->second](std::size_t) { return quantity; }};
  };
  const auto suggest = [this](std::string_view name) {
    return did_you_mean(name, quantities_, [](const auto& entry) -> const std::string& { return entry.first; });
  };
  return {find, suggest, [this](std::size_t) { return variant_.empty() ? "the system" : variant_; }};
}

Quantity evaluate_once(const SourceText& text, const NameScope& scope, const RangeChoice& range) {
  Result<Quantity> quantity =
      attempt<Quantity>([&] { return RollUpFormula(text, Type::real, scope, range).evaluate(0); });
  return quantity.has_value() ? std::move(quantity).value() : unknown_quantity(quantity.diagnostics().front());
}

}  // namespace warrant::trade_detail
