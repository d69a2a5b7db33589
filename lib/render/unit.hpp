#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <warrant/logic/inspect.hpp>
#include <warrant/render/render.hpp>

#include "render/names.hpp"

namespace warrant::rendering {

/// A requirement of a Unit.
struct Member {
  std::size_t index = 0;  ///< In the specification.
  const Requirement* requirement = nullptr;
  std::size_t group = 0;      ///< Members of one project and component have the same, counted from 0 in the unit.
  std::vector<Expr> signals;  ///< The variables without a definition that it reads,
  std::vector<Expr> defined;  ///< and those with one.
};

/// A scalar or a whole vector that the members of a Unit read.
struct Port {
  RenderedSymbol symbol;  ///< Its name is unique in the unit, but not yet legal in any language.
  std::size_t group = 0;
};

/// The requirements that go into one model.
struct Unit {
  std::string name;             ///< Legal as an identifier and in a file name.
  std::vector<Member> members;  ///< Assumptions first.
  std::size_t group_count = 0;
  std::vector<Port> ports;
  std::unordered_map<std::uint32_t, std::size_t> port_of;  ///< By the index of a variable's node.
};

/// The selection with the assumptions on it, by component or merged. @pre See localize_assumptions.
[[nodiscard]] std::vector<Unit> make_units(const Specification& specification, std::span<const std::size_t> selection,
                                           const RenderOptions& options);

/// The ports of a unit under the names that one language gives them.
class PortNames {
 public:
  /// A name that is legal as it stands is never displaced by one that has to be mapped.
  PortNames(const Specification& specification, const Unit& unit, Names& names);

  [[nodiscard]] RenderedSymbol& symbol(Expr variable) { return symbols_[unit_->port_of.at(variable.index)]; }

  /// The name of a scalar. An element of a vector has its number, counted from `first`, between the two `brackets`.
  [[nodiscard]] std::string text(Expr variable, std::string_view brackets, std::size_t first) const;

  /// The symbols of the variables, each once, in the order of the ports.
  [[nodiscard]] std::vector<RenderedSymbol> symbols_of(std::span<const Expr> variables) const;

 private:
  const Specification* specification_;
  const Unit* unit_;
  std::vector<RenderedSymbol> symbols_;
};

}  // namespace warrant::rendering
