#pragma once
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <warrant/expr/syntax.hpp>
#include <warrant/support/source.hpp>

/// A `.model` file as it was written.
namespace warrant::syntax {

struct Binding {
  Span name;
  Syntax value;
};

/// `param`, `input`, `output`, `let`, `state` or `discrete`.
struct Declaration {
  enum class Kind { parameter, input, output, local, continuous, discrete };

  Kind kind;
  Span name;
  std::optional<Type> type;
  std::optional<Syntax> value;
  std::optional<Syntax> lower;
  std::optional<Syntax> upper;
};

/// `der` or `next`.
struct Update : Binding {
  bool is_derivative;
};

struct Latch {
  Span name;
  Syntax set;
  Syntax reset;
  std::optional<Syntax> initial;
};

struct Delay {
  Span name;
  Syntax input;
  Syntax seconds;
  std::optional<Syntax> initial;
};

struct Table {
  struct Point {
    Syntax x;
    Syntax y;
  };

  Span name;
  std::vector<Point> points;
};

struct Machine {
  struct Exit {
    Syntax guard;
    Span target;
  };

  struct State {
    Span name;
    std::vector<Binding> writes;
    std::vector<Exit> exits;
  };

  Span name;
  std::optional<Syntax> period;
  bool holding = false;
  std::vector<Binding> outputs;  ///< With their defaults.
  std::vector<State> states;
};

struct Part {
  Span name;
  Span component;
  std::vector<Binding> arguments;
  bool inherits = false;  ///< The arguments have `...`.
};

using Statement = std::variant<Declaration, Update, Latch, Delay, Table, Machine, Part>;

struct Component {
  const Source* source;
  Span name;
  std::optional<Span> base;
  std::vector<Statement> statements;
};

struct Import {
  std::string path;
  Span span;
};

struct File {
  std::vector<Import> imports;
  std::vector<Component> components;
};

/// Throws Failure at the first mistake. The result refers to `source`.
[[nodiscard]] File parse_file(const Source& source);

}  // namespace warrant::syntax
