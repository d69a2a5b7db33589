#include "project/fingerprints.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/inspect.hpp>
#include <warrant/support/files.hpp>
#include <warrant/support/version.hpp>

#include "project/checklist.hpp"
#include "project/paths.hpp"

namespace warrant::detail {
namespace {

/// Splits "file:a.model" after the colon.
std::pair<std::string_view, std::string_view> split_input(std::string_view input) {
  const std::size_t end = input.find(':') + 1;
  return {input.substr(0, end), input.substr(end)};
}

template <class Enum>
double as_number(Enum value) {
  return static_cast<int>(value);
}

/// Hashes that depend on the form of each expression, and not on its place in the graph.
std::vector<ContentHash> hash_nodes(const Specification& specification) {
  const Graph& graph = specification.graph;
  std::vector<ContentHash> hashes;
  hashes.reserve(graph.size());
  for (Expr expr{0}; expr.index < graph.size(); ++expr.index) {
    const Node& node = graph[expr];
    Hasher hasher;
    hasher.add(as_number(node.op)).add(as_number(node.type)).add(node.value);
    if (node.op == Op::variable) {
      const Declaration& declaration = specification.declarations[node.reference];
      hasher.add(graph.name(expr)).add(as_number(declaration.role)).add(as_number(declaration.type_is_declared));
      hasher.add(declaration.column);
    } else if (node.reference != 0) {
      const Interval interval = graph.interval(expr);
      hasher.add(interval.lower).add(interval.upper).add(as_number(interval.unit));
    }
    for (const Expr operand : node.operands()) hasher.add(hashes[operand.index]);
    hashes.push_back(hasher.hash());
  }
  return hashes;
}

}  // namespace

Fingerprints::Fingerprints(const Project& project)
    : project_(project), node_hashes_(hash_nodes(project.specification)), assumptions_(project.specification) {
  for (const Case& one : project.cases) cases_.emplace(one.name, &one);
}

const Case* Fingerprints::case_named(std::string_view name) const {
  const auto found = cases_.find(name);
  return found != cases_.end() ? found->second : nullptr;
}

ContentHash Fingerprints::of(std::string_view input) {
  const auto [prefix, subject] = split_input(input);
  if (prefix == version_input) return hash_of(version());
  if (prefix == file_input) return file(std::string(subject)).hash;
  if (prefix == meaning_input) return meaning(subject);
  if (const Case* const one = prefix == case_input ? case_named(subject) : nullptr) return one->hash;
  if (const Case* const one = prefix == assumptions_input ? case_named(subject) : nullptr) {
    if (one->criteria.empty() || Checklist(project_, *one).requirement_count() == 0) return {};
    return assumptions_hash(project_.specification.requirements[one->criteria.front()]);
  }
  const auto item = prefix == wording_input ? project_.graph->find(subject) : std::nullopt;
  return item ? wording_of(*project_.graph, *item) : ContentHash{};
}

EvidenceInput Fingerprints::input(std::string_view prefix, std::string_view subject) {
  std::string name = fmt::format("{}{}", prefix, subject);
  const ContentHash hash = of(name);
  return {std::move(name), hash};
}

Result<std::string> Fingerprints::bytes(const std::string& path) { return file(path).bytes; }

const Fingerprints::File& Fingerprints::file(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = files_.find(path); known != files_.end()) return known->second;
  File read{read_file(project_.folder / path)};
  read.hash = read.bytes.has_value() ? hash_of(read.bytes.value()) : folder_hash(path);
  return files_.emplace(path, std::move(read)).first->second;
}

ContentHash Fingerprints::folder_hash(const std::string& path) const {
  const std::filesystem::path folder = project_.folder / path;
  std::error_code error;
  if (!std::filesystem::is_directory(folder, error)) return {};
  Hasher hasher;
  for (const std::filesystem::path& each : files_under(folder, project_.artifacts, HiddenFiles::included)) {
    hasher.add(path_from(folder, each)).add(read_file(each).value());
  }
  return hasher.hash();
}

ContentHash Fingerprints::meaning(std::string_view id) {
  const auto formal = project_.formal.find(id);
  if (formal == project_.formal.end()) return {};
  const std::scoped_lock lock(mutex_);
  const auto [known, is_new] = meanings_.try_emplace(std::string(id));
  if (!is_new) return known->second;

  const Requirement& requirement = project_.specification.requirements[formal->second];
  return known->second = Hasher().add(formula_hash(requirement)).add(assumptions_hash(requirement)).hash();
}

ContentHash Fingerprints::assumptions_hash(const Requirement& requirement) const {
  const auto indices = assumptions_.on(requirement);
  std::vector<ContentHash> assumed(indices.size());
  std::ranges::transform(indices, assumed.begin(),
                         [&](std::size_t index) { return formula_hash(project_.specification.requirements[index]); });
  std::ranges::sort(assumed);
  Hasher hasher;
  for (const ContentHash assumption : assumed) hasher.add(assumption);
  return hasher.hash();
}

ContentHash Fingerprints::formula_hash(const Requirement& requirement) const {
  const Specification& specification = project_.specification;
  Hasher hasher;
  hasher.add(requirement.text).add(as_number(requirement.meaning.index())).add(as_number(requirement.is_assumption));
  if (const auto* const formula = std::get_if<Formula>(&requirement.meaning)) hasher.add(as_number(formula->anchor));
  if (const auto* const pattern = std::get_if<Pattern>(&requirement.meaning)) {
    hasher.add(pattern->duration.amount).add(pattern->probability.value_or(ProbabilityBound{}).value);
  }
  std::vector<Expr> pending = expressions_of(requirement);
  std::unordered_set<std::uint32_t> seen;
  while (!pending.empty()) {
    const Expr root = pending.back();
    pending.pop_back();
    hasher.add(root ? node_hashes_[root.index] : ContentHash{});
    if (!root) continue;
    for (const Expr variable : variables_under(specification.graph, root)) {
      const Declaration& declaration = specification.declarations[specification.graph[variable].reference];
      if (seen.insert(variable.index).second) pending.push_back(declaration.definition);
    }
  }
  return hasher.hash();
}

std::string describe_input(std::string_view input) {
  const auto [prefix, subject] = split_input(input);
  if (prefix == case_input) return "its definition or its tables";
  if (prefix == assumptions_input) return "an assumption";
  if (prefix == wording_input) return fmt::format("the text of {}", subject);
  if (prefix == meaning_input) return fmt::format("the formal meaning of {}", subject);
  return std::string(prefix == version_input ? "the version of Warrant" : subject);
}

}  // namespace warrant::detail
