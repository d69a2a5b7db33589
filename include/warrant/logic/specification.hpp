#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <warrant/expr/graph.hpp>
#include <warrant/logic/pattern.hpp>
#include <warrant/support/diagnostic.hpp>

namespace warrant {

/// Text for people alone.
struct Prose {};

/// Formal text with a mistake, which a diagnostic has reported. It is never treated as prose.
struct Mistaken {
  std::string reason;                     ///< The message of that diagnostic,
  std::optional<std::size_t> diagnostic;  ///< and its index among those that came with the Specification.
};

/// The fields of a Pattern as the sentence spells them, each on one line. Absent fields are empty.
struct Wording {
  std::string mode;
  std::string trigger;   ///< Without the first `when`, `upon` or the like; a first `unless c` is `!(c)`.
  std::string duration;  ///< Such as "warmup ticks".
  std::string stop;
  std::string response;
};

struct Requirement {
  std::string id;
  std::string text;
  std::variant<Prose, Mistaken, Pattern, Formula> meaning;
  std::string component;
  std::string project;
  std::string parent;  ///< The id of the requirement that it is nested under.
  std::string status;  ///< As FRET records it, such as "completed".
  std::string rationale;
  bool is_assumption = false;  ///< It constrains the environment of its component, not the component.
  Location where;
  Wording words;

  [[nodiscard]] bool is_formal() const {
    return std::holds_alternative<Pattern>(meaning) || std::holds_alternative<Formula>(meaning);
  }
};

/// What is known of one variable of the graph. Constants, functions and vector operations are already expanded:
/// element i of a vector `v` is the scalar variable `v[i]`, counted from 1.
struct Declaration {
  enum class Role { unknown, input, output, internal };

  Expr variable;
  std::string component;
  Role role = Role::unknown;
  bool type_is_declared = false;  ///< Otherwise it is inferred from use.

  /// Of an internal variable or a mode, which no trace has to supply. It may use other defined variables, and
  /// itself only under the second operand of Op::previous. It has no other temporal operator.
  Expr definition;

  std::string vector;       ///< The vector that it is an element of, if any,
  std::size_t element = 0;  ///< and which.
  Location where;
  std::string project;
  std::string column;  ///< The column of a trace that holds it, if that has another name.
};

/// Requirements with the variables that they speak of. Each component of each project has variables of its own.
struct Specification {
  Graph graph;
  std::vector<Declaration> declarations;  ///< One for each variable of the graph, by its number.
  std::vector<Requirement> requirements;
};

}  // namespace warrant
