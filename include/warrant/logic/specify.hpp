#pragma once
#include <string>

#include <warrant/logic/specification.hpp>
#include <warrant/support/result.hpp>

// Requirements that are built in code, with no FRETish sentence.

namespace warrant {

/// A specification whose one requirement is `pattern`, over the variables of `graph`.
[[nodiscard]] Result<Specification> specify(Graph graph, const Pattern& pattern, std::string id = "R",
                                            std::string component = {});

/// A pattern whose expressions are texts, as the fields of a form give them. Those that it does not use are empty.
struct PatternForm {
  std::string id = "R";
  std::string component;
  std::string declarations;  ///< Lines such as "output level: real", as in a .fretish file.

  Scope scope = Scope::none;
  std::string mode;
  Condition condition = Condition::none;
  std::string trigger;
  Timing timing = Timing::none;
  Duration duration;
  std::string stop;
  std::string response;
};

/// A specification whose one requirement is that pattern. The expressions are read as MTL is.
[[nodiscard]] Result<Specification> specify(const PatternForm& form);

}  // namespace warrant
