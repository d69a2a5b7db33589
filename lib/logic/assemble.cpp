#include "logic/assemble.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <unordered_set>

#include <fmt/core.h>

#include <warrant/logic/inspect.hpp>
#include <warrant/support/text.hpp>

#include "logic/symbols.hpp"

namespace warrant::logic {
namespace {

class Assembler {
 public:
  explicit Assembler(Draft& draft) : draft_(draft), resolver_(draft), terms_(resolver_.algebra.terms) {}

  Result<Specification> run() {
    for (const DraftDeclaration& declaration : draft_.declarations)
      note_component(declaration.component, declaration.project);
    add_requirements();
    report_idle_columns();
    refuse_undeclared_vectors();
    std::vector<TermId> roots = read_remaining_declarations();
    warn_of_idle_headings();
    emit(std::move(roots));
    sort_diagnostics();
    return {std::move(specification_), std::move(draft_.diagnostics)};
  }

 private:
  /// A requirement's use of a variable that an export lists with no type.
  struct UntypedUse {
    std::size_t requirement;
    const Symbol* symbol;
    Place place;
  };

  void note_component(std::string_view component, const std::string& project) {
    if (project.empty()) return;
    auto found = projects_of_.find(component);
    if (found == projects_of_.end()) found = projects_of_.try_emplace(std::string(component)).first;
    found->second.insert(project);
  }

  /// A requirement with no project joins that of its component, so that it shares the variables of an export.
  std::optional<Diagnostic> join_project(Requirement& requirement) {
    if (!requirement.component.empty()) components_.insert(requirement.component);
    note_component(requirement.component, requirement.project);
    const auto found = projects_of_.find(requirement.component);
    if (!requirement.project.empty() || found == projects_of_.end()) return std::nullopt;
    if (found->second.size() > 1) {
      return Diagnostic{"ambiguous-component",
                        fmt::format("several projects have a component '{}'", requirement.component), requirement.where,
                        "load one of those projects at a time"};
    }
    requirement.project = *found->second.begin();
    return std::nullopt;
  }

  /// Those with a project come first, so that the others can join it whatever the order of the files.
  void add_requirements() {
    std::deque<DraftRequirement>& entries = draft_.requirements;
    specification_.requirements.resize(entries.size());
    std::vector<bool> has_project(entries.size());
    for (current_ = 0; current_ < entries.size(); ++current_) {
      has_project[current_] = !entries[current_].requirement.project.empty();
      if (has_project[current_]) add(entries[current_]);
    }
    for (current_ = 0; !entries.empty(); ++current_, entries.pop_front()) {
      if (!has_project[current_]) add(entries.front());
    }
  }

  void add(DraftRequirement& entry) {
    Requirement& requirement = specification_.requirements[current_] = std::move(entry.requirement);
    requirement.is_assumption =
        requirement.is_assumption || lower_case(requirement.id).find("assumption") != std::string::npos;
    const bool is_blank = entry.text.source == nullptr || (entry.may_be_empty && on_one_line(requirement.text).empty());
    auto mistake = is_blank ? std::nullopt : parse_text(entry, requirement);
    const bool is_prose = is_blank || (entry.dialect == Dialect::fretish && sentence_.is_prose);
    if (auto ambiguity = join_project(requirement); ambiguity && !mistake && !is_prose) mistake = std::move(ambiguity);
    if (entry.mistake) mistake = std::move(entry.mistake);
    if (!mistake && !is_prose) mistake = give_meaning(entry, requirement);
    if (mistake) refuse(requirement, std::move(*mistake));
  }

  void refuse(Requirement& requirement, Diagnostic mistake) {
    requirement.meaning = Mistaken{mistake.message, draft_.diagnostics.size()};
    if (!requirement.id.empty() && mistake.code != "duplicate-id")
      mistake.message.insert(0, "in " + requirement.id + ", ");
    draft_.diagnostics.push_back(std::move(mistake));
  }

  /// Fills `formula_` or `sentence_`.
  std::optional<Diagnostic> parse_text(const DraftRequirement& entry, Requirement& requirement) {
    if (entry.dialect == Dialect::mtl) {
      return mistake_of([&] { formula_ = parse_whole_expression(entry.text, Dialect::mtl, draft_.strings); });
    }
    auto mistake = mistake_of([&] { sentence_parser_.parse(entry.text, draft_.strings); });
    if (!sentence_.component.empty()) requirement.component = sentence_.component;
    return mistake;
  }

  /// A text with a mistake settles no type, though the definitions that it was the first to use do.
  std::optional<Diagnostic> give_meaning(const DraftRequirement& entry, Requirement& requirement) {
    Namespace& names = resolver_.names_of(requirement.project, requirement.component);
    const bool is_formula = entry.dialect == Dialect::mtl;
    auto mistake = mistake_of([&] {
      if (is_formula) {
        resolver_.prepare(names, formula_);
        return;
      }
      for (const Expression* const field :
           {&sentence_.mode, &sentence_.trigger, &sentence_.duration, &sentence_.stop, &sentence_.response}) {
        resolver_.prepare(names, *field);
      }
    });
    if (mistake) return mistake;
    const std::size_t joins = terms_.sorts.join_count();
    mistake = mistake_of([&] {
      if (is_formula) {
        requirement.meaning = Formula{condition(names, formula_), entry.anchor};
      } else {
        requirement.meaning = pattern_of(names, sentence_);
        requirement.words = std::move(sentence_.words);
      }
    });
    if (mistake) terms_.sorts.undo_joins_after(joins);
    return mistake;
  }

  Pattern pattern_of(Namespace& names, const SentenceSyntax& sentence) {
    Pattern pattern = sentence.pattern;
    pattern.mode = condition(names, sentence.mode);
    pattern.trigger = condition(names, sentence.trigger);
    if (!sentence.duration.empty()) {
      const Value duration = resolver_.value_of(names, sentence.duration);
      pattern.duration = resolver_.algebra.duration(duration, TimeUnit::seconds);
      if (!duration.unit) {
        duration.place.fail("missing-unit", fmt::format("the duration {} has no unit", duration.place.quoted()),
                            "add 'ticks' to count steps, or a unit of real time such as 'seconds'");
      }
    }
    pattern.stop = condition(names, sentence.stop);
    pattern.response = condition(names, sentence.response);
    return pattern;
  }

  Expr condition(Namespace& names, const Expression& expression) {
    if (expression.empty()) return {};
    const TermId term = resolver_.algebra.scalar(resolver_.value_of(names, expression), Sorts::boolean);
    if (draft_.declarations.empty()) return {term};
    for (const SyntaxNode& node : expression.nodes) {
      if (node.form != Form::name) continue;
      const Symbol& symbol = names.symbols.at(node.name);
      if (symbol.description.is_exported && !symbol.description.type) {
        untyped_uses_.push_back({current_, &symbol, node.place});
      }
    }
    return {term};
  }

  /// If an export gives `v` no type and one requirement says `mag(v)`, then `v * w` in another is not about scalars.
  void refuse_undeclared_vectors() {
    std::vector<TermId> pending = std::move(resolver_.algebra.mistaken_for_vectors);
    std::unordered_set<TermId> vectors;
    while (!pending.empty()) {
      const TermId id = pending.back();
      pending.pop_back();
      const Term& term = terms_[id];
      if (vectors.insert(id).second && (term.op == Op::add || term.op == Op::subtract)) {
        pending.insert(pending.end(), {term.operands[0], term.operands[1]});
      }
    }
    for (const UntypedUse& use : untyped_uses_) {
      Requirement& requirement = specification_.requirements[use.requirement];
      if (!requirement.is_formal() || !vectors.contains(use.symbol->value.scalar)) continue;
      refuse(
          requirement,
          use.place.error("undeclared-vector",
                          fmt::format("'{}' has no type in the export, and another requirement uses it as a vector",
                                      use.symbol->name),
                          fmt::format("declare it in a .fretish file, as in 'input {}: real[3]'", use.symbol->name)));
    }
  }

  /// Checks the declarations that no requirement uses. Returns the variables that are declared for a component.
  std::vector<TermId> read_remaining_declarations() {
    std::vector<TermId> variables;
    for (const DraftDeclaration& declaration : draft_.declarations) {
      for (const Token& name : declaration.syntax.names) {
        if (declaration.component.empty()) {
          if (!resolver_.is_in_use(name.text)) resolver_.prepare(resolver_.names_of("", ""), name.text, name.place);
          continue;
        }
        for (const std::string& project : projects_for(declaration)) {
          const Symbol& symbol =
              resolver_.prepare(resolver_.names_of(project, declaration.component), name.text, name.place);
          const TermId first = symbol.value.at(0);
          if (symbol.mistake != nullptr || !symbol.description.has_meaning() || first == no_term) continue;
          if (terms_[first].op == Op::variable) std::ranges::copy(symbol.value.terms(), std::back_inserter(variables));
        }
      }
    }
    return variables;
  }

  std::set<std::string> projects_for(const DraftDeclaration& declaration) const {
    const auto found = projects_of_.find(declaration.component);
    return declaration.project.empty() && found != projects_of_.end() ? found->second : std::set{declaration.project};
  }

  /// A misspelt `column` would leave the variable that it meant to be read from another column.
  void report_idle_columns() {
    if (specification_.requirements.empty() || has_errors(draft_.diagnostics)) return;
    for (const DraftDeclaration& declaration : draft_.declarations) {
      if (declaration.syntax.columns.empty()) continue;
      const Token& name = declaration.syntax.names.front();
      if (resolver_.is_in_use(name.text)) continue;
      const bool means_the_clock = name.text == "time";
      Diagnostic& idle = draft_.diagnostics.emplace_back(name.place.error(
          "unused-column", fmt::format("'{}' is given a column, but no requirement has such a variable", name.text),
          means_the_clock ? "to choose the clock of a trace, check it with --map time=COLUMN"
                          : "the variable comes first: column VARIABLE = \"COLUMN\""));
      if (!means_the_clock) idle.severity = Severity::warning;
    }
  }

  void warn_of_idle_headings() {
    constexpr std::size_t most_suggestions = 20;
    std::size_t count = 0;
    for (const Token& heading : draft_.component_headings) {
      if (components_.empty() || components_.contains(heading.text)) continue;
      Diagnostic warning = heading.place.error(
          "unknown-component", fmt::format("no requirement is about the component '{}'", heading.text),
          ++count <= most_suggestions ? did_you_mean(heading.text, components_) : "");
      warning.severity = Severity::warning;
      draft_.diagnostics.push_back(std::move(warning));
    }
  }

  /// Until now, the expressions of the requirements have held the numbers of terms.
  void emit(std::vector<TermId> roots) {
    for (const Requirement& requirement : specification_.requirements) {
      for_each_expression(requirement, [&](Expr term) { roots.push_back(term.index); });
    }
    const std::vector<Expr> nodes = terms_.emit(std::move(roots), specification_);
    for (Requirement& requirement : specification_.requirements) {
      for_each_expression(requirement, [&](Expr& term) { term = nodes[term.index]; });
    }
  }

  /// File by file, from top to bottom.
  void sort_diagnostics() {
    Diagnostics& diagnostics = draft_.diagnostics;
    std::vector<std::size_t> order(diagnostics.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t index) {
      const Location& where = diagnostics[index].where;
      return std::tie(where.file, where.line, where.column);
    });
    Diagnostics sorted(order.size());
    std::vector<std::size_t> new_index(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
      sorted[i] = std::move(diagnostics[order[i]]);
      new_index[order[i]] = i;
    }
    diagnostics = std::move(sorted);
    for (Requirement& requirement : specification_.requirements) {
      if (auto* const mistake = std::get_if<Mistaken>(&requirement.meaning))
        mistake->diagnostic = new_index[*mistake->diagnostic];
    }
  }

  Draft& draft_;
  Resolver resolver_;
  Terms& terms_;
  Specification specification_;
  NameMap<std::set<std::string>> projects_of_;                             ///< For each component.
  std::unordered_set<std::string, NameHash, std::equal_to<>> components_;  ///< Those that requirements are about.
  std::vector<UntypedUse> untyped_uses_;

  // The text being read.
  std::size_t current_ = 0;  ///< The index of its requirement.
  Expression formula_;
  SentenceSyntax sentence_;
  SentenceParser sentence_parser_{sentence_};
};

}  // namespace

Result<Specification> assemble(Draft& draft) { return Assembler(draft).run(); }

}  // namespace warrant::logic
