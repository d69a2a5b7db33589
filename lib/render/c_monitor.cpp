#include <fmt/core.h>

#include "render/c_language.hpp"

namespace warrant::rendering {
namespace {

constexpr const char* c_header_form = R"({preamble}#ifndef {guard}
#define {guard}

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

/* The signals at one step. Vectors count from 0. */
typedef struct {{
{inputs}}} {prefix}_inputs;

/* The index of each requirement in `results` and in {prefix}_ids. */
enum {{
{indices}  {prefix}_count
}};

extern const char* const {prefix}_ids[{prefix}_count];

typedef enum {{
  {prefix}_failed,   /* The requirement is false on the run. */
  {prefix}_untested, /* It holds only vacuously, an assumption is broken, or a NaN may hide a violation. */
  {prefix}_passed    /* It holds, and an obligation was really met. */
}} {prefix}_verdict;

typedef struct {{
  {prefix}_verdict verdict; /* If the run ends with the latest step. A pending `eventually` is `failed` until met. */
  bool violated; /* An obligation was broken at the latest step, and nothing later can make that good. */
}} {prefix}_result;

{state_types}/* All that a run needs. Read `results`, and leave the rest to the monitor. */
typedef struct {{
  {prefix}_result results[{prefix}_count];
{states}}} {prefix};

/* Begins a run. */
void {prefix}_reset({prefix}* monitor);

/* Takes the next step of the run, and brings the results up to date. */
void {prefix}_step({prefix}* monitor, const {prefix}_inputs* in);

#ifdef __cplusplus
}}
#endif
#endif
)";

constexpr const char* c_source_form = R"({preamble}#include "{prefix}.h"
{library}
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
#error "This monitor must be able to see NaN: compile it without -ffast-math."
#endif
#ifdef __clang__
#pragma STDC FP_CONTRACT OFF
#endif

const char* const {prefix}_ids[{prefix}_count] = {{
{ids}}};

static void record({prefix}_result* result, bool violated, bool failed, bool passed) {{
  result->violated = violated;
  result->verdict = passed ? {prefix}_passed : {prefix}_untested;
  if (failed) result->verdict = {prefix}_failed;
}}

{functions}void {prefix}_reset({prefix}* monitor) {{
  for (int i = 0; i < {prefix}_count; ++i) record(&monitor->results[i], false, false, false);
{resets}}}

void {prefix}_step({prefix}* monitor, const {prefix}_inputs* in) {{
{calls}}}
)";

const char* c_type(Type type) { return type == Type::boolean ? "bool" : "double"; }

class CWriter : public Writer {
 public:
  CWriter(Job& job, const Unit& unit)
      : job_(&job),
        prefix_(unit.name + "_monitor"),
        ports_(job.specification, unit, port_names_),
        validity_(unit.group_count) {
    for (const char* own : {"inputs", "count", "ids", "failed", "untested", "passed", "verdict", "result", "results",
                            "reset", "step", "H"}) {
      names_.claim(own);
    }
  }

  void add(const Member& member, RenderedRequirement& result) override {
    Machine machine(*job_, member, Machine::Missing::tracked);
    Names locals(c_names());
    for (const char* own : {"state", "in", "result", "assumed", "record"}) locals.claim(own);
    const bool is_conditional = !member.requirement->is_assumption && !validity_[member.group].empty();
    const Observer& observer = machine.observer;
    ListingRequest request{
        .outputs = {{"violated", observer.violated},
                    {"failed", observer.failed},
                    {"passed",
                     is_conditional ? machine.system.graph.both(observer.passed, machine.assumed) : observer.passed}},
        .signal = [&](Expr variable) { return signal_text(variable); },
        .claim = [&](const std::string& role) { return locals.claim(role); }};
    if (restricts_each_run(*member.requirement)) request.outputs.emplace_back("intact", machine.intact());
    const Listing listing = make_listing(machine, c_language(), request);

    result.name = names_.claim(member.requirement->id);
    if (const auto library = library_functions_for(listing.operators); !library.empty()) {
      result.is_direct = false;
      result.reason = "it calls " + join(library) + " from <math.h>";
    }
    add_function(member, listing, locals, result);
    indices_ += fmt::format("  {}_{},\n", prefix_, result.name);
    ids_ += fmt::format("    {},\n", c_string(member.requirement->id));
    operators_.insert(listing.operators.begin(), listing.operators.end());
    signals_.insert(signals_.end(), listing.signals.begin(), listing.signals.end());
  }

  std::vector<RenderedFile> finish(RenderedModel& model) override {
    using fmt::arg;
    model.name = prefix_;
    model.symbols = ports_.symbols_of(signals_);
    const std::string preamble = c_comment(preamble_of(*job_, "a C99 monitor with fixed state and no heap"));
    const bool needs_library = !library_functions_for(operators_).empty();
    return {{prefix_ + ".h",
             fmt::format(fmt::runtime(c_header_form), arg("preamble", preamble), arg("guard", prefix_ + "_H"),
                         arg("prefix", prefix_), arg("inputs", input_fields(model.symbols)), arg("indices", indices_),
                         arg("state_types", state_types_), arg("states", states_))},
            {prefix_ + ".c", fmt::format(fmt::runtime(c_source_form), arg("preamble", preamble), arg("prefix", prefix_),
                                         arg("library", needs_library ? "\n#include <math.h>\n" : ""), arg("ids", ids_),
                                         arg("functions", c_functions_for(operators_) + functions_),
                                         arg("resets", resets_), arg("calls", calls_))}};
  }

 private:
  /// The parts of the monitor that keep one requirement's memories.
  struct Storage {
    std::string fields;
    std::string reads;
    std::string updates;
  };

  std::string signal_text(Expr variable) {
    return (ports_.symbol(variable).type == Type::integer ? "(double)in->" : "in->") + ports_.text(variable, "[]", 0);
  }

  static std::string input_fields(std::span<const RenderedSymbol> symbols) {
    std::string fields = symbols.empty() ? "  bool unused;\n" : "";
    for (const RenderedSymbol& symbol : symbols) {
      if (symbol.name != symbol.variable) fields += c_comment(std::array{"The variable " + symbol.variable}, "  ");
      fields += fmt::format("  {} {}{};\n", symbol.type == Type::integer ? "int64_t" : c_type(symbol.type), symbol.name,
                            symbol.size > 0 ? fmt::format("[{}]", symbol.size) : "");
    }
    return fields;
  }

  Storage add_memories(const Listing& listing, Names& locals, const std::string& owner) {
    Storage storage;
    for (const auto& [name, type, initial, next, length] : listing.memories) {
      if (length == 1) {
        storage.fields += fmt::format("  {} {};\n", c_type(type), name);
        storage.updates += fmt::format("  state->{} = {};\n", name, next);
        resets_ += fmt::format("  monitor->{}.{} = {};\n", owner, name, initial);
        continue;
      }
      const std::string oldest = locals.claim(name + "_oldest");
      storage.fields += fmt::format("  {} {}[{}];\n  uint32_t {};\n", c_type(type), name, length, oldest);
      storage.reads += fmt::format("  const {0} {1} = state->{1}[state->{2}];\n", c_type(type), name, oldest);
      storage.updates += fmt::format("  state->{0}[state->{1}] = {2};\n  state->{1} = (state->{1} + 1u) % {3}u;\n",
                                     name, oldest, next, length);
      resets_ += fmt::format("  for (uint32_t i = 0; i < {3}u; ++i) monitor->{0}.{1}[i] = {2};\n", owner, name, initial,
                             length);
      resets_ += fmt::format("  monitor->{}.{} = 0;\n", owner, oldest);
    }
    return storage;
  }

  void add_function(const Member& member, const Listing& listing, Names& locals, RenderedRequirement& result) {
    const Storage storage = add_memories(listing, locals, result.name);
    std::string& body = result.text = storage.reads;
    for (const Listing::Assignment& assignment : listing.assignments) {
      body += fmt::format("  const {} {} = {};\n", c_type(assignment.type), assignment.name, assignment.value);
    }
    body += storage.updates;
    body += fmt::format("  record(result, {}, {}, {});\n", listing.outputs[0], listing.outputs[1], listing.outputs[2]);
    if (listing.signals.empty()) body += "  (void)in;\n";
    if (restricts_each_run(*member.requirement)) body += fmt::format("  return {};\n", listing.outputs[3]);

    std::string parameters = fmt::format("{0}_result* result, const {0}_inputs* in", prefix_);
    std::string arguments = fmt::format("&monitor->results[{}_{}], in", prefix_, result.name);
    if (!listing.memories.empty()) {
      const std::string type = prefix_ + "_" + names_.claim(result.name + "_state");
      state_types_ += fmt::format("typedef struct {{\n{}}} {};\n\n", storage.fields, type);
      states_ += fmt::format("  {} {};\n", type, result.name);
      parameters += fmt::format(", {}* state", type);
      arguments += ", &monitor->" + result.name;
    }
    if (listing.reads_assumed) {
      parameters += ", bool assumed";
      arguments += ", " + validity_[member.group];
    }
    const std::string function = prefix_ + "_" + names_.claim(result.name + "_step");
    functions_ += c_comment(caption_of(*job_, member));
    functions_ += fmt::format("static {} {}({}) {{\n{}}}\n\n",
                              restricts_each_run(*member.requirement) ? "bool" : "void", function, parameters, body);
    add_call(member, fmt::format("{}({})", function, arguments));
  }

  void add_call(const Member& member, const std::string& call) {
    std::string& validity = validity_[member.group];
    if (!restricts_each_run(*member.requirement)) {
      calls_ += fmt::format("  {};\n", call);
    } else if (validity.empty()) {
      validity = fmt::format("assumed{}", member.group + 1);
      calls_ += fmt::format("  bool {0} = {1};\n  (void){0};\n", validity, call);
    } else {
      calls_ += fmt::format("  {0} = {1} && {0};\n", validity, call);
    }
  }

  Job* job_;
  std::string prefix_;
  Names names_{c_names()};  ///< Of what follows the prefix, and of the monitor's fields.
  Names port_names_{c_names()};
  PortNames ports_;
  std::vector<std::string> validity_;  ///< For each group that has assumptions, the flag that says they are intact.
  std::set<Op> operators_;
  std::vector<Expr> signals_;

  std::string indices_;
  std::string state_types_;
  std::string states_;
  std::string ids_;
  std::string functions_;
  std::string resets_;
  std::string calls_;
};

}  // namespace

std::unique_ptr<Writer> make_c_writer(Job& job, const Unit& unit) { return std::make_unique<CWriter>(job, unit); }

}  // namespace warrant::rendering
