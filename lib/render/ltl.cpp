#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <fmt/core.h>

#include "render/language.hpp"
#include "render/ltl_formula.hpp"
#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

std::string smv_constant(double value, Type type) {
  if (type == Type::boolean) return value != 0 ? "TRUE" : "FALSE";
  if (std::isnan(value)) return "(0.0 / 0.0)";
  if (std::isinf(value)) return value > 0 ? "(1.0 / 0.0)" : "(-1.0 / 0.0)";
  return type == Type::integer ? fmt::format("{:.0f}", value) : with_decimal_point(value);
}

/// Y, Z, and the names that FRET gives to the two ends of a run.
const Spelling* smv_special(const Graph& graph, Expr expr) {
  static const Spelling yesterday{"Y {1}", 60, {0, Spelling::atom}};
  static const Spelling weak_yesterday{"Z {1}", 60, {0, Spelling::atom}};
  static const Spelling first{"FTP"};
  static const Spelling last{"LAST"};
  const Node& node = graph[expr];
  const auto is_constant = [&](Expr operand, double value) { return graph.constant_value(operand) == value; };
  if (node.op == Op::previous && node.type == Type::boolean) {
    if (is_constant(node.slots[0], 0)) return &yesterday;
    return is_constant(node.slots[1], 0) ? &first : &weak_yesterday;
  }
  if (node.op != Op::logical_not) return nullptr;
  const Node& inner = graph[node.slots[0]];
  if (inner.op == Op::next && is_constant(inner.slots[0], 1)) return &last;
  return inner.op == Op::previous && is_constant(inner.slots[0], 0) && is_constant(inner.slots[1], 1) ? &first
                                                                                                      : nullptr;
}

const Syntax& smv_syntax() {
  static const Syntax syntax = [] {
    Syntax smv = fretish_syntax();
    smv.constant = smv_constant;
    smv.variable = nullptr;
    smv.bounds = [](Op, Interval steps) {
      if (std::isinf(steps.upper)) return steps.lower == 0 ? std::string() : fmt::format("[{:.0f},inf]", steps.lower);
      return fmt::format("[{:.0f},{:.0f}]", steps.lower, steps.upper);
    };
    // SMV and FRETish rank these differently, so neither ranking is relied on.
    for (const Op op : {Op::iff, Op::logical_xor}) smv[op].operand_precedence = {60, 60};
    smv[Op::implies].operand_precedence = {40, 40};
    smv[Op::random] = smv[Op::flip_bit] = {};
    smv.special = [others = smv.special](const Graph& graph, Expr expr) {
      const Spelling* const own = smv_special(graph, expr);
      return own != nullptr ? own : others(graph, expr);
    };
    return smv;
  }();
  return syntax;
}

/// Warrant reads these words in any letter case.
bool is_mtl_word(std::string_view name) {
  return std::ranges::any_of(std::array{"true", "false", "xor", "mod"},
                             [&](std::string_view word) { return equal_ignoring_case(name, word); });
}

const NameRules& smv_names() {
  static const NameRules rules{
      .reserved = words_of(
          "A E F G H O S T U V X Y Z AF AG AX EF EG EX BU ABF ABG EBF EBG FTP LAST MODULE DEFINE MDEFINE CONSTANTS VAR "
          "IVAR FROZENVAR INIT TRANS INVAR SPEC CTLSPEC LTLSPEC PSLSPEC COMPUTE NAME INVARSPEC FAIRNESS JUSTICE "
          "COMPASSION ISA ASSIGN CONSTRAINT SIMPWFF CTLWFF LTLWFF PSLWFF COMPWFF IN MIN MAX MIRROR PRED PREDICATES "
          "process array of boolean integer real word word1 bool signed unsigned extend resize sizeof uwconst swconst "
          "case esac next init union in xnor self count abs max min floor toint inf ite preBool preInt preReal ceil "
          "round sqrt exp log sin cos tan asin acos atan atan2 tanh"),
      .max_length = 200,
      .is_reserved = is_mtl_word};
  return rules;
}

std::string mtl_type(Type type, std::size_t size = 0) {
  return std::string(keyword_of(type)) + (size > 0 ? fmt::format("[{}]", size) : "");
}

std::string mtl_declaration(const RenderedSymbol& symbol) {
  std::string text = fmt::format("{} {}: {}\n", symbol.role == RenderedSymbol::Role::output ? "output" : "input",
                                 symbol.name, mtl_type(symbol.type, symbol.size));
  if (symbol.name == symbol.variable) return text;
  const std::string original = replaced(replaced(one_line(symbol.variable), "\\", "\\\\"), "\"", "\\\"");
  std::vector<std::string> columns(std::max<std::size_t>(symbol.size, 1));
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i] = fmt::format("\"{}{}\"", original, symbol.size > 0 ? fmt::format("[{}]", i + 1) : "");
  }
  return text + fmt::format("column {} = {}\n", symbol.name, join(columns));
}

/// Writes an .mtl file, which Warrant can read back.
class LtlWriter : public Writer {
 public:
  LtlWriter(Job& job, const Unit& unit, Tense tense)
      : job_(&job), unit_(&unit), tense_(tense), ports_(job.specification, unit, names_), groups_(unit.group_count) {}

  void add(const Member& member, RenderedRequirement& result) override {
    const FormulaBinding bind = [this](Expr variable) { return variable_for(variable); };
    result.text = text_of(formula_of(*job_, *member.requirement, tense_, graph_, bind));
    std::string definitions;
    for (const Expr variable : member.defined) {
      if (defined_.contains(variable.index)) continue;
      const Expr definition = declaration_of(job_->specification, variable).definition;
      const std::string text = text_of(definition_formula(*job_, definition, graph_, bind));
      const Expr copy = variable_for(variable);
      definitions += fmt::format("internal {}: {} = {}\n", graph_.name(copy), mtl_type(graph_.type(copy)), text);
    }

    for (const Expr variable : member.defined) defined_.insert(variable.index);
    Group& group = groups_[member.group];
    group.component = result.component;
    group.signals.insert(group.signals.end(), member.signals.begin(), member.signals.end());
    group.definitions += definitions;
    group.entries += '\n';
    append_wrapped(group.entries, title_of(*member.requirement), "# ", "#   ");
    result.name = entry_id(result.id);
    group.entries += fmt::format("{} [{}{}]: {}\n", result.name, tense_ == Tense::past ? "last" : "first",
                                 result.is_assumption ? ", assumption" : "", result.text);
  }

  std::vector<RenderedFile> finish(RenderedModel& model) override {
    const bool is_past = tense_ == Tense::past;
    model.name = unit_->name + (is_past ? "_past" : "_future");
    std::string text;
    append_comment(text,
                   preamble_of(*job_, is_past ? "formulas to hold at a run's last step"
                                              : "formulas to hold at a finite run's first step"),
                   "# ");
    Names components(smv_names());
    for (const Group& group : groups_) {
      if (group.entries.empty()) continue;
      text +=
          fmt::format("\ncomponent {}\n", components.claim(group.component.empty() ? unit_->name : group.component));
      for (RenderedSymbol& symbol : ports_.symbols_of(group.signals)) {
        text += mtl_declaration(symbol);
        model.symbols.push_back(std::move(symbol));
      }
      text += group.definitions + group.entries;
    }
    return {{model.name + ".mtl", std::move(text)}};
  }

 private:
  struct Group {
    std::string component;
    std::vector<Expr> signals;
    std::string definitions;
    std::string entries;
  };

  Expr variable_for(Expr variable) {
    Expr& copy = variables_[variable.index];
    if (copy) return copy;
    const Graph& source = job_->specification.graph;
    const bool is_defined = static_cast<bool>(declaration_of(job_->specification, variable).definition);
    return copy = graph_.variable(is_defined ? names_.claim(source.name(variable)) : ports_.text(variable, "[]", 1),
                                  source.type(variable));
  }

  [[nodiscard]] std::string text_of(Expr formula) const {
    std::string text = print(graph_, formula, smv_syntax(), {.max_length = max_rendered_formula});
    if (text.size() > max_rendered_formula) {
      fail("too-long", fmt::format("its formula is longer than {} bytes", max_rendered_formula));
    }
    return text;
  }

  /// The id itself if an entry can have it.
  std::string entry_id(const std::string& id) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const bool is_plain =
        id.find_first_of(letters) == 0 && id.find_first_not_of(std::string(letters) + "_-.&") == std::string::npos;
    if (is_plain && ids_.insert(id).second) return id;
    std::string name = labels_.claim(id);
    while (!ids_.insert(name).second) name = labels_.claim(id);
    return name;
  }

  Job* job_;
  const Unit* unit_;
  Tense tense_;
  Names names_{smv_names()};
  Names labels_{smv_names()};
  PortNames ports_;
  std::vector<Group> groups_;
  Graph graph_;  ///< The name of each variable is its text.
  std::unordered_map<std::uint32_t, Expr> variables_;
  std::unordered_set<std::uint32_t> defined_;
  std::unordered_set<std::string> ids_;
};

}  // namespace

std::unique_ptr<Writer> make_past_writer(Job& job, const Unit& unit) {
  return std::make_unique<LtlWriter>(job, unit, Tense::past);
}

std::unique_ptr<Writer> make_future_writer(Job& job, const Unit& unit) {
  return std::make_unique<LtlWriter>(job, unit, Tense::future);
}

}  // namespace warrant::rendering
