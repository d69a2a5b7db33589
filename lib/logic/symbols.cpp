#include "logic/symbols.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include <warrant/support/text.hpp>

namespace warrant::logic {
namespace {

/// What a variable counts for against the limits on expansion.
constexpr std::size_t operations_per_variable = 16;

bool has_name(const SyntaxNode& node) {
  return node.form == Form::name || node.form == Form::call || node.form == Form::element;
}

bool is_constant(const Terms& terms, const Value& value) {
  return std::ranges::all_of(value.terms(),
                             [&](TermId term) { return terms[term].value && std::isfinite(*terms[term].value); });
}

bool is_whole(const Terms& terms, const Value& value) {
  return std::ranges::all_of(value.terms(), [&](TermId id) {
    const Term& term = terms[id];
    return term.is_whole || (term.value && *term.value == std::floor(*term.value));
  });
}

/// The same value as single constants, of the declared type if there is one.
Value folded(Terms& terms, Value value, std::optional<Type> type) {
  const auto fold = [&](TermId& term) { term = terms.constant(*terms[term].value, type.value_or(terms.type(term))); };
  if (!value.is_vector()) fold(value.scalar);
  std::ranges::for_each(value.elements, fold);
  return value;
}

void check_against_declaration(Algebra& algebra, const Symbol& symbol, const Value& value) {
  const Description& description = symbol.description;
  if (!description.type) return;
  algebra.require_sort({value.scalar, value.elements, std::nullopt, value.place}, Sorts::of(*description.type));
  if (value.elements.size() != description.size) {
    value.place.fail("shape-mismatch",
                     fmt::format("'{}' is declared as {}, but its definition is {}", symbol.name,
                                 describe_shape(description.size), describe_shape(value.elements.size())));
  }
  if (description.type == Type::integer && !is_whole(algebra.terms, value)) {
    value.place.fail("type-mismatch",
                     fmt::format("'{}' is declared as an integer, but its definition is a real number", symbol.name),
                     "declare it as real, declare the integers that it uses, or apply floor() or round()");
  }
}

/// What uses a symbol with a mistake has that mistake too.
void spread_mistake(Symbol& origin) {
  if (origin.mistake == nullptr) return;
  std::vector<Symbol*> pending = std::exchange(origin.users, {});
  while (!pending.empty()) {
    Symbol& user = *pending.back();
    pending.pop_back();
    if (user.mistake == nullptr) user.mistake = origin.mistake;
    std::ranges::copy(std::exchange(user.users, {}), std::back_inserter(pending));
  }
}

}  // namespace

void create_variables(Algebra& algebra, const Namespace& names, Symbol& symbol, std::size_t size) {
  const Description& description = symbol.description;
  const std::size_t count = std::max<std::size_t>(size, 1);
  if (!description.columns.empty() && description.columns.size() != count) {
    symbol.place().fail("column-count", fmt::format("'{}' needs {}, but is given {}", symbol.name,
                                                    counted(count, "column"), description.columns.size()));
  }
  algebra.charge(operations_per_variable * size);
  Declaration declaration{.component = names.component,
                          .role = description.role,
                          .where = symbol.place().location(),
                          .project = names.project};
  if (size > 0) declaration.vector = symbol.name;
  for (std::size_t i = 0; i < count; ++i) {
    if (!description.columns.empty()) declaration.column = description.columns[i];
    if (size == 0) {
      symbol.value.scalar = algebra.terms.variable(std::string(symbol.name), declaration, description.type);
    } else {
      declaration.element = i + 1;
      symbol.value.elements.push_back(
          algebra.terms.variable(fmt::format("{}[{}]", symbol.name, i + 1), declaration, description.type));
    }
  }
}

Namespace& Resolver::names_of(std::string_view project, std::string_view component) {
  if (const auto found = namespaces_.find({project, component}); found != namespaces_.end()) return found->second;
  const std::string& kept_project = draft_.strings.keep(std::string(project));
  const std::string& kept_component = draft_.strings.keep(std::string(component));
  return namespaces_[{kept_project, kept_component}] = {kept_project, kept_component};
}

void Resolver::prepare(Namespace& names, const Expression& expression) {
  for (const SyntaxNode& node : expression.nodes) {
    if (!has_name(node)) continue;
    const Diagnostic* const mistake = prepare(names, node.name, node.place).mistake;
    if (mistake == nullptr) continue;
    node.place.fail("broken-declaration",
                    fmt::format("'{}' cannot be used, because of the mistake at {}: {}", node.name,
                                to_string(mistake->where), mistake->message),
                    mistake->hint);
  }
}

Symbol& Resolver::prepare(Namespace& names, std::string_view name, const Place& use) {
  const auto [root, is_new] = find_or_add(names, name, use);
  if (!is_new || !root->is_declared()) return *root;

  if (reread_operations_ > max_expansion && definitions_read_.contains(root->description.definition)) {
    report(*root, root->place().error(
                      "too-large",
                      fmt::format("copying shared definitions into each component takes more than {} operations",
                                  max_expansion),
                      "put a definition under the heading of the component that needs it"));
    return *root;
  }

  const TermId first_term = algebra.terms.size();
  const std::vector<Symbol*> batch = discover(names, *root);
  for (Symbol* const symbol : batch) {
    const Expression* const definition = symbol->description.definition;
    if (definition != nullptr && !definitions_read_.insert(definition).second) {
      reread_operations_ += operations_per_variable + definition->nodes.size();
    }
    settle(names, *symbol);
    spread_mistake(*symbol);
  }
  refuse_cycles(batch, first_term);

  return *root;
}

std::pair<Symbol*, bool> Resolver::find_or_add(Namespace& names, std::string_view name, const Place& use) {
  const auto [entry, is_new] = names.symbols.try_emplace(name);
  if (is_new) {
    const Description description = catalogue_.describe(names.project, names.component, name);
    entry->second = {.name = name, .description = description, .first_use = use, .mistake = description.mistake};
    if (entry->second.is_declared()) names_in_use_.insert(name);
  }
  return {&entry->second, is_new};
}

std::vector<Symbol*> Resolver::discover(Namespace& names, Symbol& root) {
  struct Step {
    Symbol* symbol;
    std::size_t next_node = 0;
  };
  std::vector<Symbol*> batch;
  std::vector<Step> path{{&root}};
  while (!path.empty()) {
    Symbol* const symbol = path.back().symbol;
    const Description& description = symbol->description;
    if (description.definition == nullptr || path.back().next_node == description.definition->nodes.size()) {
      batch.push_back(symbol);
      path.pop_back();
      continue;
    }
    const SyntaxNode& node = description.definition->nodes[path.back().next_node++];
    if (!has_name(node) || std::ranges::find(description.parameters, node.name) != description.parameters.end())
      continue;
    const auto [used, is_new] = find_or_add(names, node.name, node.place);
    used->users.push_back(symbol);
    spread_mistake(*used);
    if (is_new) path.push_back({used});
  }
  return batch;
}

void Resolver::settle(Namespace& names, Symbol& symbol) {
  const Description& description = symbol.description;
  if (symbol.mistake != nullptr || symbol.is_function() || !symbol.is_declared()) return;
  const std::size_t joins = algebra.terms.sorts.join_count();
  auto mistake = mistake_of([&] {
    algebra.begin_text(description.place, description.definition == nullptr ? 1 : description.definition->nodes.size());
    if (description.definition != nullptr) {
      bind_definition(names, symbol, evaluate(*description.definition, {algebra, names, draft_.strings, &symbol}));
    } else if (description.type || description.has_meaning()) {
      create_variables(algebra, names, symbol, description.size);
    }
  });
  if (!mistake) return;
  algebra.terms.sorts.undo_joins_after(joins);
  report(symbol, std::move(*mistake));
}

void Resolver::bind_definition(Namespace& names, Symbol& symbol, const Value& value) {
  Terms& terms = algebra.terms;
  const Description& description = symbol.description;
  const bool is_in_use = symbol.value.at(0) != no_term;
  // FRET does not check an assignment against its data type, and it is the assignment that gives the values.
  if (description.is_exported && description.type == Type::integer && !is_in_use && !is_whole(terms, value)) {
    symbol.description.type = Type::real;
  }
  check_against_declaration(algebra, symbol, value);
  if (!is_in_use && is_constant(terms, value)) {
    symbol.value = folded(terms, value, description.type);
    return;
  }
  if (description.kind == DeclarationSyntax::Kind::constant) {
    value.place.fail("not-constant", fmt::format("the constant '{}' has no fixed, finite value", symbol.name),
                     "a constant is made of numbers and other constants; declare what varies as 'internal'");
  }
  if (!is_in_use) create_variables(algebra, names, symbol, value.elements.size());
  if (symbol.value.elements.size() != value.elements.size()) {
    description.place.fail("shape-mismatch",
                           fmt::format("the vector '{}' uses itself, so it needs a type", symbol.name),
                           fmt::format("write 'internal {}: real[{}] = ...'", symbol.name, value.elements.size()));
  }
  symbol.value.place = description.place;
  algebra.require_same_sort(symbol.value, value);
  for (std::size_t i = 0; i < value.terms().size(); ++i) {
    terms.define(symbol.value.at(i), value.at(i));
    if (!description.type && terms[value.at(i)].is_whole) terms.set_whole(symbol.value.at(i));
  }
}

void Resolver::refuse_cycles(std::span<Symbol* const> batch, TermId first_term) {
  std::vector<TermId> circular = algebra.terms.find_circular_variables(first_term);
  std::ranges::sort(circular);
  const auto is_circular = [&](TermId term) { return std::ranges::binary_search(circular, term); };
  for (Symbol* const symbol : batch) {
    if (symbol->mistake != nullptr || std::ranges::none_of(symbol->value.terms(), is_circular)) continue;
    report(*symbol,
           symbol->place().error("circular-definition",
                                 fmt::format("'{}' is defined by its own value at the same step", symbol->name),
                                 "use the value of the step before: preReal(0, x), or '0 -> pre x' in an export"));
    spread_mistake(*symbol);
  }
}

void Resolver::report(Symbol& symbol, Diagnostic mistake) {
  if (symbol.description.is_exported) mistake.severity = Severity::warning;
  symbol.mistake = &mistakes_.emplace_back(std::move(mistake));
  if (reported_.emplace(symbol.place().source, symbol.place().span.begin).second)
    draft_.diagnostics.push_back(*symbol.mistake);
}

Value Resolver::value_of(Namespace& names, const Expression& expression) {
  algebra.begin_text(expression.place(), expression.nodes.size());
  return evaluate(expression, {algebra, names, draft_.strings});
}

}  // namespace warrant::logic
