#include "render/listing.hpp"

#include <algorithm>
#include <cmath>

#include <warrant/expr/traverse.hpp>

#include "render/plain_logic.hpp"

namespace warrant::rendering {
namespace {

/// An expression with more operators and operands than this gets a name, so that lines stay short and shallow.
constexpr std::size_t heaviest_line = 14;

class Lister {
 public:
  Lister(const Machine& machine, const Language& language, const ListingRequest& request)
      : machine_(&machine),
        source_(&machine.system.graph),
        language_(&language),
        request_(&request),
        copies_(source_->size()),
        cell_of_(source_->size()),
        signal_of_(source_->size()) {
    for (const auto& state : machine.system.states)
      cell_of_[state.variable.index] = {state.variable, state.initial, state.next};
    for (const auto& line : machine.system.delay_lines) {
      cell_of_[line.variable.index] = {line.variable, line.initial, line.input, line.capacity};
    }
    for (const auto& [input, variable] : machine.signals) signal_of_[input.index] = variable;
    for (Expr expr{0}; expr.index < source_->size(); ++expr.index) integers_may_be_nan_ |= makes_integer_nan(expr);
  }

  Listing run() && {
    for (const auto& [role, expr] : request_->outputs) {
      listing_.outputs.push_back(request_->claim(role));
      roots_.push_back(copy(expr));
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      const Expr next = stored(copy(Expr(cells_[i].next)), listing_.memories[i].type);
      cells_[i].next = next;
      roots_.push_back(next);
    }
    names_.resize(graph_.size());
    options_.name_of = [this](Expr expr) { return names_[expr.index]; };
    const std::vector<Expr> nodes = nodes_under(graph_, roots_);
    name_roots();
    name_shared_and_heavy(nodes);
    for (const Expr expr : nodes) write_assignment(expr);
    write_outputs();
    write_updates();
    return std::move(listing_);
  }

 private:
  /// A state or a delay line.
  struct Cell {
    Expr variable;
    Expr initial;
    Expr next;
    std::size_t length = 1;
  };

  [[nodiscard]] bool makes_integer_nan(Expr expr) const {
    const Node& node = (*source_)[expr];
    const bool is_partial =
        node.op == Op::modulo || node.op == Op::power || info(node.op).signature == Signature::rounding;
    return node.type == Type::integer && (is_partial || std::isnan(node.value));
  }

  [[nodiscard]] bool is_leaf(Expr expr) const { return graph_[expr].operands().empty(); }
  [[nodiscard]] std::string text_of(Expr expr) const {
    return names_[expr.index].empty() ? print(graph_, expr, language_->syntax, options_) : names_[expr.index];
  }

  Expr stored(Expr value, Type type) {
    const bool is_widened = type == Type::real && graph_.type(value) == Type::integer;
    return is_widened && language_->to_real != nullptr ? language_->to_real(graph_, value) : value;
  }

  Expr copy(Expr root) {
    visit_operands_first(
        *source_, root, [&](Expr expr) { return static_cast<bool>(copies_[expr.index]); },
        [&](Expr expr) { copies_[expr.index] = copy_node(expr); });
    return copies_[root.index];
  }

  Expr copy_node(Expr expr) {
    const Node& node = (*source_)[expr];
    if (node.op == Op::constant) return graph_.constant(node.value, node.type);
    if (node.op == Op::variable) return cell_of_[expr.index].variable ? copy_cell(expr) : copy_input(expr);
    std::array<Expr, 3> operands{};
    std::ranges::transform(node.operands(), operands.begin(), [&](Expr operand) { return copies_[operand.index]; });
    const auto [a, b, c] = operands;
    const bool may_be_nan = node.type == Type::real || integers_may_be_nan_;
    const auto make = [&](Op op, std::array<Expr, 3> parts) { return language_->adapt(graph_, op, parts, may_be_nan); };

    if (const Expr plainer = plainer_logic(graph_, node.op, a, b, integers_may_be_nan_)) return plainer;

    // The observer's graph keeps operands in an order of its own. People put the constant last.
    if (b && graph_.constant_value(a)) {
      if (node.op == Op::less) return make(Op::greater, {b, a});
      if (node.op == Op::less_equal) return make(Op::greater_equal, {b, a});
      if (node.op == Op::equal || node.op == Op::add) return make(node.op, {b, a});
    }
    return make(node.op, operands);
  }

  Expr copy_input(Expr input) {
    const Type type = source_->type(input);
    if (const Expr variable = signal_of_[input.index]) {
      listing_.signals.push_back(variable);
      return graph_.variable(request_->signal(variable), type);
    }
    const bool is_last_step = input == machine_->last_step;
    (is_last_step ? listing_.reads_last_step : listing_.reads_assumed) = true;
    return graph_.variable(is_last_step ? request_->last_step : request_->assumed, type);
  }

  Expr copy_cell(Expr variable) {
    Cell cell = cell_of_[variable.index];
    const Type type = std::max(source_->type(variable), source_->type(cell.next));
    const double initial = (*source_)[cell.initial].value;
    const bool tells_start =
        type == Type::boolean && cell.length == 1 && source_->constant_value(cell.next) == 1 && initial == 0;
    const std::string name =
        request_->claim(roles_.emplace_back(tells_start ? "has_started" : role_of(*source_, variable)));
    const bool is_undefined = std::isnan(initial) && language_->to_real != nullptr;
    listing_.memories.push_back(
        {name, type, is_undefined ? "" : language_->syntax.constant(initial, type), {}, cell.length});
    cell.variable = graph_.variable(cell.length == 1 ? std::string(language_->memory_prefix) + name : name, type);
    cells_.push_back(cell);
    return cell.variable;
  }

  void offer_name(Expr expr, const std::string& role) {
    if (expr && !is_leaf(expr) && names_[expr.index].empty()) names_[expr.index] = request_->claim(role);
  }

  void name_roots() {
    for (const auto& [expr, name] : machine_->internals) offer_name(copies_[expr.index], name);
    for (std::size_t i = 0; i < listing_.outputs.size(); ++i) {
      std::string& name = names_[roots_[i].index];
      if (!is_leaf(roots_[i]) && name.empty()) name = listing_.outputs[i];
    }
    for (std::size_t i = 0; i < cells_.size(); ++i) offer_name(cells_[i].next, roles_[i] + "_next");
  }

  void name_shared_and_heavy(std::span<const Expr> nodes) {
    std::vector<std::size_t> uses(graph_.size());
    std::vector<std::size_t> weights(graph_.size(), 1);
    for (const Expr expr : nodes) {
      for (const Expr operand : graph_[expr].operands()) ++uses[operand.index];
    }
    std::size_t count = 0;
    const auto name = [&](Expr expr) {
      if (!names_[expr.index].empty()) return;
      offer_name(expr, (graph_.type(expr) == Type::boolean ? "test" : "value") + std::to_string(++count));
    };
    for (const Expr expr : nodes) {
      if (is_leaf(expr)) continue;
      std::size_t weight = 1;
      for (const Expr operand : graph_[expr].operands()) weight += weights[operand.index];
      if (weight > heaviest_line || (uses[expr.index] > 1 && weight > 2) || is_statement(expr)) name(expr);
      if (names_[expr.index].empty()) weights[expr.index] = weight;
    }
  }

  [[nodiscard]] bool is_statement(Expr expr) const {
    return graph_[expr].op == Op::select && language_->syntax[Op::select].form.empty();
  }

  void write_assignment(Expr expr) {
    const Node& node = graph_[expr];
    listing_.operators.insert(node.op);
    const std::string& name = names_[expr.index];
    if (name.empty()) return;
    if (is_statement(expr)) {
      const auto [condition, a, b] = node.slots;
      listing_.assignments.push_back({name, node.type, text_of(a), text_of(condition), text_of(b)});
    } else {
      listing_.assignments.push_back({name, node.type, print(graph_, expr, language_->syntax, options_)});
    }
  }

  void write_outputs() {
    for (std::size_t i = 0; i < listing_.outputs.size(); ++i) {
      if (names_[roots_[i].index] == listing_.outputs[i]) continue;
      listing_.assignments.push_back({listing_.outputs[i], Type::boolean, text_of(roots_[i])});
    }
  }

  /// All memories advance together, so one that takes the value of an earlier one needs a copy of it.
  void write_updates() {
    std::vector<bool> is_updated(graph_.size());
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      Listing::Memory& memory = listing_.memories[i];
      memory.next = text_of(cells_[i].next);
      if (is_updated[cells_[i].next.index]) {
        listing_.assignments.push_back({request_->claim(roles_[i] + "_next"), memory.type, memory.next});
        memory.next = listing_.assignments.back().name;
      }
      is_updated[cells_[i].variable.index] = true;
    }
  }

  const Machine* machine_;
  const Graph* source_;
  const Language* language_;
  const ListingRequest* request_;
  bool integers_may_be_nan_ = false;

  // By the index of a node of the machine.
  std::vector<Expr> copies_;
  std::vector<Cell> cell_of_;
  std::vector<Expr> signal_of_;

  Graph graph_;                     ///< The name of each variable is its text.
  std::vector<Expr> roots_;         ///< The outputs, then the next values of the cells.
  std::vector<Cell> cells_;         ///< One for each memory.
  std::vector<std::string> roles_;  ///< Likewise.
  std::vector<std::string> names_;  ///< By the index of a node.
  PrintOptions options_;
  Listing listing_;
};

}  // namespace

Listing make_listing(const Machine& machine, const Language& language, const ListingRequest& request) {
  return Lister(machine, language, request).run();
}

}  // namespace warrant::rendering
