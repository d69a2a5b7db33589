#include <algorithm>
#include <bit>

#include <warrant/expr/graph.hpp>

namespace warrant {
namespace {

std::uint64_t bits_of(double value) { return std::bit_cast<std::uint64_t>(value); }

}  // namespace

std::size_t Graph::find_slot(const Node& node) const {
  const bool temporal = is_temporal(node.op);
  const Interval& bounds = intervals_[temporal ? node.reference : 0];
  auto hash = static_cast<std::uint64_t>(node.op);
  const auto stir = [&](std::uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32U;
  };
  for (const Expr operand : node.slots) stir(operand.index);
  stir(temporal ? std::rotl(bits_of(bounds.lower), 32) ^ bits_of(bounds.upper) : bits_of(node.value) + node.reference);
  stir(0);
  for (std::size_t slot = hash & (table_.size() - 1);; slot = (slot + 1) & (table_.size() - 1)) {
    if (!table_[slot]) return slot;
    const Node& other = (*this)[table_[slot]];
    if (other.op == node.op && other.slots == node.slots && other.type == node.type &&
        bits_of(other.value) == bits_of(node.value) &&
        (temporal ? intervals_[other.reference] == bounds : other.reference == node.reference)) {
      return slot;
    }
  }
}

Expr Graph::intern(const Node& node) {
  if (2 * nodes_.size() >= table_.size()) {
    table_.assign(std::max<std::size_t>(64, 4 * table_.size()), Expr{});
    for (std::uint32_t index = 0; index < nodes_.size(); ++index) table_[find_slot(nodes_[index])] = Expr{index};
  }
  Expr& found = table_[find_slot(node)];
  if (!found) {
    nodes_.push_back(node);
    found = Expr{static_cast<std::uint32_t>(nodes_.size() - 1)};
  }
  return found;
}

Expr Graph::constant(double value, Type type) { return intern({.op = Op::constant, .type = type, .value = value}); }

Expr Graph::variable(std::string name, Type type) {
  names_.push_back(std::move(name));
  return intern({.op = Op::variable, .type = type, .reference = static_cast<std::uint32_t>(names_.size() - 1)});
}

Expr Graph::apply(Op op, Expr a, Expr b, Expr c) { return add(op, {a, b, c}, {}); }

Expr Graph::apply(Op op, Interval interval, Expr a, Expr b) { return add(op, {a, b, Expr{}}, interval); }

Expr Graph::add(Op op, std::array<Expr, 3> operands, Interval interval) {
  Node node{.op = op, .slots = operands};
  std::array<Type, 3> types{};
  std::ranges::transform(node.operands(), types.begin(), [&](Expr operand) { return type(operand); });
  node.type = result_type(op, std::span(types).first(node.operands().size()));
  if (!is_temporal(op)) return simplification_ == Simplification::on ? simplify(node) : intern(node);

  node.reference = static_cast<std::uint32_t>(intervals_.size());
  intervals_.push_back(interval);
  const Expr expr = intern(node);
  if ((*this)[expr].reference != node.reference) intervals_.pop_back();
  return expr;
}

}  // namespace warrant
