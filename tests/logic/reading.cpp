#include "reading.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <fmt/core.h>

#include <warrant/expr/print.hpp>
#include <warrant/logic/pattern.hpp>

namespace warrant::test {

Document fretish_file(std::string text) { return {Notation::fretish, Source("a.fretish", std::move(text))}; }
Document mtl_file(std::string text) { return {Notation::mtl, Source("a.mtl", std::move(text))}; }
Document export_file(std::string text) { return {Notation::fret_export, Source("a.json", std::move(text))}; }
Result<Specification> read_all(const std::vector<Document>& documents) { return parse_specification(documents); }

Result<Specification> read_response(std::string_view response, std::string_view declarations) {
  return read_all({fretish_file(fmt::format("R: rig shall satisfy {}\n{}", response, declarations))});
}

std::string to_prefix(const Graph& graph, Expr expr) {
  const Node& node = graph[expr];
  if (node.op == Op::variable) return graph.name(expr);
  if (node.op == Op::constant && node.type == Type::boolean) return node.value != 0 ? "true" : "false";
  if (node.op == Op::constant) return fmt::format("{}", node.value);
  std::string text = fmt::format("({}", info(node.op).name);
  if (is_temporal(node.op) && graph.interval(expr) != Interval{}) {
    const auto [lower, upper, unit] = graph.interval(expr);
    text += fmt::format("[{},{}]{}", lower, upper, unit == TimeUnit::ticks ? "" : spelling_of(unit));
  }
  for (const Expr operand : node.operands()) text += " " + to_prefix(graph, operand);
  return text + ")";
}

Expr last_body(const Specification& specification) {
  const auto& meaning = specification.requirements.back().meaning;
  const auto* const formula = std::get_if<Formula>(&meaning);
  return formula != nullptr ? formula->body : std::get<Pattern>(meaning).response;
}

std::string shape_of(const Result<Specification>& parsed) {
  return parsed.diagnostics().empty() ? to_prefix(parsed->graph, last_body(parsed.value()))
                                      : parsed.diagnostics().front().code;
}

std::string kinds_of(const Result<Specification>& parsed) {
  constexpr std::array kinds{"prose", "mistaken", "formal", "formal"};
  std::string text;
  for (const Requirement& requirement : parsed->requirements) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", requirement.id, kinds.at(requirement.meaning.index()));
  }
  return text;
}

const Declaration& declaration_of(const Specification& specification, std::string_view name) {
  for (const Declaration& declaration : specification.declarations) {
    if (specification.graph.name(declaration.variable) == name) return declaration;
  }
  throw std::out_of_range("no variable " + std::string(name));
}

double value_at(const Specification& specification, Expr expr, const Signals& signals, std::size_t step) {
  const Node& node = specification.graph[expr];
  if (node.op == Op::constant) return node.value;
  if (node.op == Op::variable) {
    const Expr definition = specification.declarations[node.reference].definition;
    return definition ? value_at(specification, definition, signals, step)
                      : signals.at(specification.graph.name(expr)).at(step);
  }
  if (node.op == Op::previous) {
    return step == 0 ? value_at(specification, node.slots[0], signals, 0)
                     : value_at(specification, node.slots[1], signals, step - 1);
  }
  std::array<double, 3> values{};
  std::ranges::transform(node.operands(), values.begin(),
                         [&](Expr operand) { return value_at(specification, operand, signals, step); });
  return compute(node.op, values[0], values[1], values[2]);
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

}  // namespace warrant::test
