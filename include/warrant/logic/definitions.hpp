#pragma once
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include <warrant/logic/inspect.hpp>

// What expressions read, through the definitions of their variables. A *signal* is a variable without a definition.

namespace warrant {

/// Calls `enter(expr)` once for each node under `roots` or their definitions, depth first and from left to right.
/// `enter` returns the nodes to go on with, such as parts_of(expr). Depth costs no stack.
template <class Enter>
void walk_definitions(std::span<const Expr> roots, Enter enter) {
  std::vector<Expr> pending(roots.rbegin(), roots.rend());
  std::unordered_set<std::uint32_t> seen;
  while (!pending.empty()) {
    const Expr expr = pending.back();
    pending.pop_back();
    if (!seen.insert(expr.index).second) continue;
    const std::span<const Expr> parts = enter(expr);
    pending.insert(pending.end(), parts.rbegin(), parts.rend());
  }
}

/// The operands of a node, or the definition of a variable that has one.
[[nodiscard]] std::span<const Expr> parts_of(const Specification& specification, Expr expr);

/// Walks from `root` through parts_of(), from left to right. Where `begin(expr)` is true, it goes on with the parts of
/// `expr` and then calls `finish(expr)`. `begin` must refuse a node that it has accepted before. Depth costs no stack.
template <class Begin, class Finish>
void visit_parts_first(const Specification& specification, Expr root, Begin begin, Finish finish) {
  struct Visit {
    Expr expr;
    bool has_parts_done = false;
  };
  std::vector<Visit> pending{{root}};
  while (!pending.empty()) {
    const auto [expr, has_parts_done] = pending.back();
    pending.pop_back();
    if (has_parts_done) {
      finish(expr);
    } else if (begin(expr)) {
      pending.push_back({expr, true});
      const std::span<const Expr> parts = parts_of(specification, expr);
      for (std::size_t i = parts.size(); i-- > 0;) pending.push_back({parts[i]});
    }
  }
}

/// The variables under `roots` or their definitions, defined or not, each once and from left to right.
[[nodiscard]] std::vector<Expr> variables_reached(const Specification& specification, std::span<const Expr> roots);

/// Finds the signals that requirements read. It remembers those behind each definition, so that many requirements
/// that share a long chain of definitions do not each walk it.
class SignalFinder {
 public:
  /// Borrows `specification`.
  explicit SignalFinder(const Specification& specification) : specification_(&specification) {}

  /// Each once, in the order of the text.
  [[nodiscard]] std::vector<Expr> signals_of(const Requirement& requirement);

 private:
  using Signals = std::vector<Expr>;

  void learn_definitions_under(Expr variable);
  [[nodiscard]] std::optional<Signals> gather(std::span<const Expr> roots, bool only_if_few) const;

  const Specification* specification_;
  std::unordered_set<std::uint32_t> learnt_;  ///< The nodes that learn_definitions_under has been to.

  /// For a defined variable. It is nothing if there are many, and no requirement has yet named the variable itself.
  std::unordered_map<std::uint32_t, std::optional<Signals>> behind_;
};

}  // namespace warrant
