#include "monitor/column_names.hpp"

#include <array>

#include <fmt/core.h>

#include <warrant/logic/inspect.hpp>

namespace warrant::monitoring {
namespace {

/// The ways in which loggers name an element of a vector.
std::array<std::string, 3> element_names(const std::string& vector, std::size_t element) {
  return {fmt::format("{}[{}]", vector, element), fmt::format("{}({})", vector, element),
          fmt::format("{}_{}", vector, element)};
}

void require_known_variables(const Specification& specification, const NameMap<std::string>& mapping) {
  if (mapping.empty()) return;
  std::unordered_set<std::string_view> names;
  for (const Declaration& declaration : specification.declarations) {
    names.insert(specification.graph.name(declaration.variable));
    if (!declaration.vector.empty()) names.insert(declaration.vector);
  }
  for (const auto& [variable, column] : mapping) {
    if (names.contains(variable)) continue;
    const std::string hint = did_you_mean(variable, names);
    fail("unknown-name",
         fmt::format("'{}' is mapped to the column '{}', but no requirement has such a variable", variable, column), {},
         names.contains(column) ? "the variable comes first: VARIABLE=COLUMN" : hint);
  }
}

}  // namespace

ColumnNames::ColumnNames(const Specification& specification, const MonitorOptions& options,
                         std::optional<std::span<const std::string>> available)
    : specification_(&specification), options_(&options), available_(available) {
  require_known_variables(specification, options.columns);
  if (available) known_.insert(available->begin(), available->end());
}

std::string ColumnNames::of(Expr variable) const {
  const Declaration& declaration = declaration_of(*specification_, variable);
  const std::string& name = specification_->graph.name(variable);
  const NameMap<std::string>& mapping = options_->columns;
  const auto own = mapping.find(name);
  const auto of_vector = declaration.vector.empty() ? mapping.end() : mapping.find(declaration.vector);

  std::string wanted = column_of(*specification_, declaration);
  if (own != mapping.end()) {
    wanted = own->second;
  } else if (!declaration.vector.empty()) {
    const std::string suffix = fmt::format("[{}]", declaration.element);
    if (of_vector != mapping.end()) wanted = of_vector->second + suffix;
    if (wanted.ends_with(suffix)) {
      wanted = element_column(wanted.substr(0, wanted.size() - suffix.size()), declaration.element).value_or(wanted);
    }
  }
  if (has(wanted)) return wanted;

  // Each suggestion looks at every column.
  constexpr std::size_t most_suggestions = 100;
  const std::string suggestion = ++misses_ <= most_suggestions ? did_you_mean(wanted, *available_) : "";
  const std::string remedy = fmt::format("if its column has another name, say so with --map {}=COLUMN", name);
  fail("missing-column",
       wanted == name ? fmt::format("the trace has no column '{}'", name)
                      : fmt::format("the trace has no column '{}', to which '{}' is mapped", wanted, name),
       {}, suggestion.empty() ? remedy : fmt::format("{} Or, {}", suggestion, remedy));
}

std::optional<std::string> ColumnNames::element_column(const std::string& vector, std::size_t element) const {
  if (!available_) return std::nullopt;
  const auto names = element_names(vector, element);
  const auto zeroth = element_names(vector, 0);
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (has(zeroth[i])) {
      fail("ambiguous-column",
           fmt::format("the trace has a column '{}', but requirements count elements from 1", zeroth[i]), {},
           fmt::format("map each element, as in --map '{}[1]={}'", vector, zeroth[i]));
    }
    if (has(names[i])) return names[i];
  }
  return std::nullopt;
}

}  // namespace warrant::monitoring
