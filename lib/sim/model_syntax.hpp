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
  Postfix value;
};

/// `param`, `input`, `output`, `let`, `state` or `discrete`.
struct Declaration {
  enum class Kind { parameter, input, output, local, continuous, discrete };

  Kind kind;
  Span name;
  std::optional<Type> type;
  std::optional<Postfix> value;
  std::optional<Postfix> lower;
  std::optional<Postfix> upper;
};

/// `der` or `next`.
struct Update : Binding {
  bool is_derivative;
};

struct Latch {
  Span name;
  Postfix set;
  Postfix reset;
  std::optional<Postfix> initial;
};

struct Delay {
  Span name;
  Postfix input;
  Postfix seconds;
  std::optional<Postfix> initial;
};

struct Table {
  struct Point {
    Postfix x;
    Postfix y;
  };

  Span name;
  std::vector<Point> points;
};

struct Machine {
  struct Exit {
    Postfix guard;
    Span target;
  };

  struct State {
    Span name;
    std::vector<Binding> writes;
    std::vector<Exit> exits;
  };

  Span name;
  std::optional<Postfix> period;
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
  std::optional<Span> name;  ///< After `as`.
};

struct File {
  std::vector<Import> imports;
  std::vector<Component> components;
};

/// Throws Failure at the first mistake. The result refers to `source`.
[[nodiscard]] File parse_file(const Source& source);

}  // namespace warrant::syntax
