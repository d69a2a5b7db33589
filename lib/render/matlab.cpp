#include "render/matlab.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

std::string matlab_constant(double value, Type type) {
  if (type == Type::boolean) return value != 0 ? "true" : "false";
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Inf" : "-Inf";
  return format_number(value);
}

/// Where Warrant gives NaN, MATLAB passes over a NaN in min and max, takes mod(a, 0) to be a, and turns complex.
Expr adapt_to_matlab(Graph& graph, Op op, std::array<Expr, 3> operands, bool may_be_nan) {
  const Expr a = operands[0];
  const Expr b = operands[1];
  const auto nan_if = [&](Expr condition, Expr otherwise) {
    return graph.select(condition, graph.constant(std::numeric_limits<double>::quiet_NaN()), otherwise);
  };
  const auto compare = [&](Op relation, Expr x, double bound) {
    return graph.apply(relation, x, graph.constant(bound));
  };
  const auto is_nan = [&](Expr x) { return graph.apply(Op::not_equal, x, x); };
  const auto second = b ? graph.constant_value(b) : std::nullopt;
  switch (op) {
    case Op::minimum:
    case Op::maximum:
      return may_be_nan ? nan_if(graph.either(is_nan(a), is_nan(b)), graph.apply(op, a, b)) : graph.apply(op, a, b);
    case Op::modulo: return graph.apply(op, a, second && *second != 0 ? b : nan_if(compare(Op::equal, b, 0), b));
    case Op::sqrt:
    case Op::log: return graph.apply(op, nan_if(compare(Op::less, a, 0), a));
    case Op::asin:
    case Op::acos: return graph.apply(op, nan_if(compare(Op::greater, graph.apply(Op::abs, a), 1), a));
    case Op::power: {
      if (second && *second == std::floor(*second)) return graph.apply(op, a, b);
      const Expr has_fraction = graph.apply(Op::not_equal, b, graph.apply(Op::floor, b));
      return graph.apply(op, nan_if(graph.both(compare(Op::less, a, 0), has_fraction), a), b);
    }
    default: return graph.apply(op, a, b, operands[2]);
  }
}

Language make_matlab_language(const char* conjunction, const char* disjunction) {
  Syntax syntax = infix_syntax({"~", conjunction, disjunction, "==", "~="});
  syntax.constant = matlab_constant;
  syntax[Op::logical_xor] = Spelling::call("xor", 2);
  syntax[Op::modulo] = Spelling::call("mod", 2);
  syntax[Op::minimum] = Spelling::call("min", 2);
  syntax[Op::maximum] = Spelling::call("max", 2);
  syntax[Op::power] = {"{0}^{1}", 90, {Spelling::atom, Spelling::atom}};
  for (const Op op : {Op::abs, Op::floor, Op::ceil, Op::round}) syntax[op] = Spelling::call(info(op).name, 1);
  syntax.special = [others = syntax.special](const Graph& graph, Expr expr) {
    static const Spelling nan_test = Spelling::call("isnan", 1);
    const Node& node = graph[expr];
    const bool tests_for_nan =
        node.op == Op::not_equal && node.slots[0] == node.slots[1] && is_number(graph.type(node.slots[0]));
    return tests_for_nan ? &nan_test : others(graph, expr);
  };
  return {.syntax = std::move(syntax), .adapt = adapt_to_matlab};
}

RenderedSymbol local_symbol(std::string name, Type type, std::string initial = {}, std::size_t size = 0) {
  return {std::move(name), RenderedSymbol::Role::local, is_number(type) ? Type::real : type, size, std::move(initial)};
}

void add_memory(MatlabSection& section, const Listing::Memory& memory, Names& names) {
  if (memory.length == 1) {
    section.memories.push_back(local_symbol(memory.name, memory.type, memory.initial));
    section.update += fmt::format("{} = {};\n", memory.name, memory.next);
    return;
  }
  const std::string ring = names.claim(memory.name + "_ring");
  const std::string oldest = names.claim(memory.name + "_oldest");
  section.memories.push_back(local_symbol(ring, memory.type, memory.initial, memory.length));
  section.memories.push_back(local_symbol(oldest, Type::real, "1"));
  section.variables.push_back(local_symbol(memory.name, memory.type));
  section.compute += fmt::format("{} = {}({});\n", memory.name, ring, oldest);
  section.update +=
      fmt::format("{0}({1}) = {2};\n{1} = mod({1}, {3}) + 1;\n", ring, oldest, memory.next, memory.length);
}

}  // namespace

const NameRules& matlab_names() {
  // Keywords, what the two blocks predefine, the functions that generated code calls, and its own variables.
  static const NameRules rules{words_of(
      "break case catch classdef continue else elseif end for function global if otherwise parfor persistent return "
      "spmd switch try while do until endif endfor endwhile endswitch endfunction unwind_protect varargin varargout "
      "nargin nargout ans true false NaN nan Inf inf coder ml this "
      "t et prev getPrevious isStartup duration elapsed after before at every count temporalCount tick wakeup sec msec "
      "usec verify assert send change chg enter en entry du during exit ex in on bind discard forward length "
      "hasChanged "
      "hasChangedFrom hasChangedTo ramp heaviside latch square sawtooth triangle getSimulationTime "
      "abs min max mod xor floor ceil round sqrt exp log sin cos tan asin acos atan atan2 tanh isnan isempty repmat "
      "double single boolean logical int8 int16 int32 uint8 uint16 uint32 "
      "last_step run_time stop_time helper_signals")};
  return rules;
}

const NameRules& label_names() {
  static const NameRules rules{.max_length = 36};
  return rules;
}

const Language& matlab_language() {
  static const Language language = make_matlab_language("&&", "||");
  return language;
}

const Language& action_language() {
  static const Language language = make_matlab_language("&", "|");
  return language;
}

std::string matlab_string(std::string_view line) { return "'" + replaced(line, "'", "''") + "'"; }

std::string matlab_lines(std::string_view variable, std::string_view text) {
  std::string statement = std::string(variable) + " = {\n";
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size());
    statement.append("    ").append(matlab_string(text.substr(0, length))) += '\n';
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return statement + "    };\n";
}

const char* simulink_type(Type type) {
  constexpr std::array names{"boolean", "int32", "double"};
  return names.at(static_cast<std::size_t>(type));
}

std::string is_last_step(const Job& job, std::string_view time) {
  // A little less than a step, so that rounding cannot make the step before it the last too.
  return fmt::format("{} > stop_time - 0.999999 * {}", time, job.options->period.value_or(1));
}

MatlabSection make_section(Job& job, const Member& member, PortNames& ports, Names& names,
                           const SectionRequest& request) {
  Machine machine(job, member, Machine::Missing::tracked);
  const auto [due, holds] = machine.check(!request.assumed.empty());
  const auto signal = [&](Expr variable) {
    const std::string text = ports.text(variable, "()", 1);
    return ports.symbol(variable).type == Type::integer ? "double(" + text + ")" : text;
  };
  ListingRequest wanted{.outputs = {{"due", due}, {"holds", holds}},
                        .signal = signal,
                        .claim = [&](const std::string& role) { return names.claim(request.prefix + "_" + role); },
                        .assumed = request.assumed};
  if (request.wants_intact) wanted.outputs.emplace_back("intact", machine.intact());
  Listing listing = make_listing(machine, *request.language, wanted);

  MatlabSection section{.due = listing.outputs[0],
                        .holds = listing.outputs[1],
                        .intact = request.wants_intact ? listing.outputs[2] : "",
                        .signals = std::move(listing.signals),
                        .reads_last_step = listing.reads_last_step};
  for (const Listing::Memory& memory : listing.memories) add_memory(section, memory, names);
  for (const auto& [name, type, value, condition, otherwise] : listing.assignments) {
    section.variables.push_back(local_symbol(name, type));
    section.compute += fmt::format("{} = {};\n", name, condition.empty() ? value : otherwise);
    if (!condition.empty()) section.compute += fmt::format("if {}\n    {} = {};\nend\n", condition, name, value);
  }
  return section;
}

std::string script_opening(const Job& job, const RenderedModel& model, const std::string& subject) {
  std::vector<std::string> preamble = preamble_of(job, subject);
  for (const RenderedSymbol& symbol : model.symbols) {
    if (symbol.variable.empty() || symbol.name == symbol.variable) continue;
    preamble.push_back(fmt::format("The symbol {} is the variable {}{}{}", symbol.name, symbol.variable,
                                   symbol.component.empty() ? "" : " of ", symbol.component));
  }
  std::string text;
  append_comment(text, preamble, "% ");
  return text + fmt::format(R"(
model = '{}';
step_size = '{}';
stop_time = '{}';  % What must happen by the end of a run falls due then. Change it here, not in the model.
if exist([model '.slx'], 'file')
    error('%s.slx exists. Delete it to build it again.', model);
end

)",
                            model.name, job.options->period.value_or(1), job.options->stop_time);
}

std::string script_inports(std::span<const RenderedSymbol> symbols) {
  std::string text;
  for (const RenderedSymbol& symbol : symbols) {
    if (symbol.role != RenderedSymbol::Role::input && symbol.role != RenderedSymbol::Role::output) continue;
    text += fmt::format(
        "add_block('simulink/Sources/In1', [model '/{}'], 'OutDataTypeStr', '{}', 'PortDimensions', '{}');\n",
        symbol.name, simulink_type(symbol.type), std::max<std::size_t>(symbol.size, 1));
  }
  return text;
}

std::string script_line(std::string_view source, std::string_view destination, std::size_t input, std::size_t output) {
  return fmt::format("add_line(model, '{}/{}', '{}/{}');\n", source, output, destination, input);
}

std::string script_closing() {
  return R"(
%% A fixed-step discrete solver, as Simulink Design Verifier needs
set_param(model, 'SolverType', 'Fixed-step', 'Solver', 'FixedStepDiscrete');
set_param(model, 'FixedStep', step_size, 'StopTime', stop_time);
Simulink.BlockDiagram.arrangeSystem(model);
save_system(model);
)";
}

}  // namespace warrant::rendering
