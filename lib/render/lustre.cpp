#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "render/listing.hpp"
#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

const char* lustre_type(Type type) {
  constexpr std::array names{"bool", "int", "real"};
  return names.at(static_cast<std::size_t>(type));
}

std::string lustre_constant(double value, Type type) {
  if (type == Type::boolean) return value != 0 ? "true" : "false";
  if (!std::isfinite(value)) fail("no-spelling", "it needs a NaN or an infinity, which Lustre lacks");
  return type == Type::integer ? fmt::format("{:.0f}", value) : with_decimal_point(value);
}

/// Lustre never mixes integers and reals. A product of the real 1 and an integer is written as the conversion.
Expr lustre_real(Graph& graph, Expr number) {
  if (graph.type(number) != Type::integer) return number;
  if (const auto value = graph.constant_value(number)) return graph.constant(*value);
  return graph.apply(Op::multiply, graph.constant(1), number);
}

Expr lustre_rounding(Graph& graph, Op op, Expr x) {
  if (graph.type(x) == Type::integer) return x;
  const auto floor = [&](Expr y) { return graph.apply(Op::floor, y); };
  const auto negate = [&](Expr y) { return graph.apply(Op::negate, y); };
  if (op == Op::floor) return floor(x);
  if (op == Op::ceil) return negate(floor(negate(x)));
  const Expr half = graph.constant(0.5);
  return graph.select(graph.apply(Op::less, x, graph.constant(0)), negate(floor(graph.apply(Op::subtract, half, x))),
                      floor(graph.apply(Op::add, x, half)));
}

/// Lustre's `mod` is for integers, and its result is never negative.
Expr lustre_remainder(Graph& graph, Expr a, Expr b) {
  const bool is_whole = graph.type(a) == Type::integer;
  if (is_whole && graph.constant_value(b) > 0) return graph.apply(Op::modulo, a, b);
  const Expr quotient = graph.apply(Op::floor, graph.apply(Op::divide, lustre_real(graph, a), lustre_real(graph, b)));
  return graph.apply(Op::subtract, a, graph.apply(Op::multiply, b, is_whole ? quotient : lustre_real(graph, quotient)));
}

Expr adapt_to_lustre(Graph& graph, Op op, std::array<Expr, 3> operands, bool /*may_be_nan*/) {
  if (info(op).signature == Signature::rounding) return lustre_rounding(graph, op, operands[0]);
  const auto is_real = [&](Expr operand) { return operand && graph.type(operand) == Type::real; };
  if (info(op).signature == Signature::real || op == Op::power || std::ranges::any_of(operands, is_real)) {
    for (Expr& operand : operands) operand = operand ? lustre_real(graph, operand) : operand;
  }
  const auto [a, b, c] = operands;
  switch (op) {
    case Op::abs:
      return graph.select(graph.apply(Op::less, a, graph.constant(0, graph.type(a))), graph.apply(Op::negate, a), a);
    case Op::minimum: return graph.select(graph.apply(Op::less, a, b), a, b);
    case Op::maximum: return graph.select(graph.apply(Op::greater, a, b), a, b);
    case Op::modulo: return lustre_remainder(graph, a, b);
    default: return graph.apply(op, a, b, c);
  }
}

const Language& lustre_language() {
  static const Language language = [] {
    Syntax syntax = infix_syntax({"not ", "and", "or", "=", "<>"});
    syntax.constant = lustre_constant;
    syntax[Op::select] = {"if {0} then {1} else {2}", 10, {11, 11, 11}};
    syntax[Op::modulo] = {"{0} mod {1}", 70, {71, 71}};
    syntax[Op::power] = Spelling::call("pow", 2);
    syntax[Op::floor] = {"(int {0})", Spelling::atom, {Spelling::atom}};
    syntax.special = [others = syntax.special](const Graph& graph, Expr expr) {
      static const Spelling conversion{"(real {1})", Spelling::atom, {0, Spelling::atom}};
      const Node& node = graph[expr];
      const bool converts = node.op == Op::multiply && graph.type(node.slots[0]) != graph.type(node.slots[1]);
      return converts ? &conversion : others(graph, expr);
    };
    return Language{.syntax = std::move(syntax), .adapt = adapt_to_lustre, .to_real = lustre_real};
  }();
  return language;
}

const NameRules& lustre_names() {
  static const NameRules rules{
      .reserved = words_of(
          "activate and any assert assume assuming at automaton bool candidate case check choose condact const "
          "contract "
          "current datatype decreases default div do done else elsif end ensure enum every exists false fby fi forall "
          "foreach frame from function guarantee history if imap import imported in include initial int int8 int16 "
          "int32 "
          "int64 invariant iset last lemma let lsh map match merge mod mode node not of opaque or otherwise param pre "
          "provided reachable real rec require restart resume returns rsh set sint state struct subrange subtype tel "
          "then transparent true type uint uint8 uint16 uint32 uint64 unless until var weakly when with within xor "
          "sqrt exp log sin cos tan asin acos atan atan2 tanh pow last_step"),
      .max_length = 200};
  return rules;
}

std::string lustre_parameters(std::span<const RenderedSymbol> symbols, std::string_view separator) {
  std::vector<std::string> parameters;
  parameters.reserve(symbols.size());
  for (const RenderedSymbol& symbol : symbols) {
    parameters.push_back(fmt::format("{}: {}{}", symbol.name, lustre_type(symbol.type),
                                     symbol.size > 0 ? fmt::format("^{}", symbol.size) : ""));
  }
  return join(parameters, separator);
}

/// The declarations and equations of a node.
std::string lustre_body(const Listing& listing, Names& locals) {
  std::string variables;
  std::string equations;
  const auto define = [&](const std::string& name, Type type, const std::string& value) {
    if (name != listing.outputs.front()) variables += fmt::format("  {}: {};\n", name, lustre_type(type));
    equations += fmt::format("  {} = {};\n", name, value);
  };
  for (const auto& [name, type, initial, next, length] : listing.memories) {
    if (length > max_lustre_delay) {
      fail("too-long", fmt::format("it needs a delay of {} steps, and the limit is {}", length, max_lustre_delay));
    }
    std::string newer = next;
    for (std::size_t age = 1; age <= length; ++age) {
      std::string older = age == length ? name : locals.claim(fmt::format("{}_{}", name, age));
      define(older, type, fmt::format("{}{}pre {}", initial, initial.empty() ? "" : " -> ", newer));
      newer = std::move(older);
    }
  }
  for (const Listing::Assignment& step : listing.assignments) define(step.name, step.type, step.value);
  return fmt::format("{}{}let\n{}tel\n", variables.empty() ? "" : "var\n", variables, equations);
}

class LustreWriter : public Writer {
 public:
  LustreWriter(Job& job, const Unit& unit)
      : job_(&job), ports_(job.specification, unit, names_), name_(names_.claim(unit.name + "_contract")) {}

  void add(const Member& member, RenderedRequirement& result) override {
    Machine machine(*job_, member, Machine::Missing::ruled_out);
    Names locals(lustre_names(), &names_);
    const Listing listing = make_listing(machine, lustre_language(),
                                         {.outputs = {{"holds", machine.check(false).holds}},
                                          .signal = [&](Expr variable) { return ports_.text(variable, "[]", 0); },
                                          .claim = [&](const std::string& role) { return locals.claim(role); }});
    const std::string body = lustre_body(listing, locals);
    std::vector<RenderedSymbol> inputs = ports_.symbols_of(listing.signals);
    if (listing.reads_last_step) inputs.push_back(last_step());

    result.name = names_.claim(member.requirement->id);
    result.needs_last_step = listing.reads_last_step;
    result.text = fmt::format("node {}({}) returns ({}: bool);\n{}", result.name, lustre_parameters(inputs, "; "),
                              listing.outputs.front(), body);
    append_comment(nodes_, caption_of(*job_, member), "-- ");
    nodes_ += result.text + "\n";
    add_clause(listing, inputs, result);
    signals_.insert(signals_.end(), listing.signals.begin(), listing.signals.end());
    reads_last_step_ |= listing.reads_last_step;
  }

  std::vector<RenderedFile> finish(RenderedModel& model) override {
    model.name = name_;
    model.symbols = ports_.symbols_of(signals_);
    if (reads_last_step_) model.symbols.push_back(last_step());
    std::vector<RenderedSymbol> inputs;
    std::vector<RenderedSymbol> outputs;
    std::vector<std::string> preamble = preamble_of(*job_, "a contract for Kind 2");
    for (const RenderedSymbol& symbol : model.symbols) {
      (symbol.role == RenderedSymbol::Role::output ? outputs : inputs).push_back(symbol);
      if (symbol.name == symbol.variable || symbol.variable.empty()) continue;
      preamble.push_back(fmt::format("{} is the variable {}", symbol.name, symbol.variable));
    }
    if (reads_last_step_) preamble.emplace_back("The caller makes last_step true at the step at which a run ends.");

    std::string text;
    append_comment(text, preamble, "-- ");
    text += '\n';
    for (const Op op : functions_) {
      text += fmt::format("function imported {}({}: real) returns (result: real);\n\n", elementary_name(op),
                          info(op).arity == 1 ? "x" : "x, y");
    }
    text += fmt::format("{}contract {}(\n  {}\n) returns (\n  {}\n);\nlet\n{}tel\n", nodes_, name_,
                        lustre_parameters(inputs, ";\n  "), lustre_parameters(outputs, ";\n  "), clauses_);
    return {{name_ + ".lus", std::move(text)}};
  }

 private:
  static RenderedSymbol last_step() { return {"last_step", RenderedSymbol::Role::helper, Type::boolean}; }

  void add_clause(const Listing& listing, std::span<const RenderedSymbol> inputs, RenderedRequirement& result) {
    std::vector<std::string> arguments(inputs.size());
    std::ranges::transform(inputs, arguments.begin(), &RenderedSymbol::name);
    std::string call = fmt::format("{}({})", result.name, join(arguments));

    std::vector<std::string> reasons;
    if (listing.reads_last_step) reasons.emplace_back("a stream has no end, so it reads the input last_step");
    for (const Op op : listing.operators) {
      if (!is_elementary(op)) continue;
      functions_.insert(op);
      reasons.push_back(fmt::format("{} is an imported function, of which Kind 2 knows nothing", elementary_name(op)));
    }
    if (result.is_assumption && std::ranges::count(inputs, RenderedSymbol::Role::output, &RenderedSymbol::role) > 0) {
      call = "true -> pre " + call;
      reasons.emplace_back("an assumption may not read the present outputs, so it is assumed one step late");
    }
    result.is_direct = reasons.empty();
    result.reason = join(reasons, "; ");
    clauses_ += fmt::format("  {} \"{}\" {};\n", result.is_assumption ? "assume" : "guarantee", result.name, call);
  }

  Job* job_;
  Names names_{lustre_names()};
  PortNames ports_;
  std::string name_;
  std::vector<Expr> signals_;
  std::set<Op> functions_;
  bool reads_last_step_ = false;
  std::string nodes_;
  std::string clauses_;
};

}  // namespace

std::unique_ptr<Writer> make_lustre_writer(Job& job, const Unit& unit) {
  return std::make_unique<LustreWriter>(job, unit);
}

}  // namespace warrant::rendering
