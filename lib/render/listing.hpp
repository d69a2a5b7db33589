#pragma once
#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "render/language.hpp"
#include "render/machine.hpp"

namespace warrant::rendering {

/// One step of a Machine as straight-line code: compute the assignments in order, then update the memories in order.
struct Listing {
  struct Assignment {
    std::string name;
    Type type = Type::boolean;
    std::string value;
    std::string condition;  ///< If the language has no conditional expression: the value is `otherwise` unless
    std::string otherwise;  ///< this holds.
  };

  /// `name` is `next` as it was `length` steps earlier.
  struct Memory {
    std::string name;
    Type type = Type::boolean;
    std::string initial;  ///< Empty if it is NaN and the language has none.
    std::string next;
    std::size_t length = 1;
  };

  std::vector<Assignment> assignments;
  std::vector<Memory> memories;
  std::vector<std::string> outputs;  ///< The names of those that were asked for.
  std::vector<Expr> signals;         ///< The variables of the specification that it reads.
  bool reads_last_step = false;
  bool reads_assumed = false;
  std::set<Op> operators;
};

struct ListingRequest {
  std::vector<std::pair<std::string, Expr>> outputs;          ///< Roles, and nodes of the machine.
  std::function<std::string(Expr variable)> signal;           ///< The text of a variable of the specification.
  std::function<std::string(const std::string& role)> claim;  ///< A new name.
  std::string last_step = "last_step";
  std::string assumed = "assumed";
};

/// Only what the outputs depend on is listed. Throws Failure if the language lacks an operator.
[[nodiscard]] Listing make_listing(const Machine& machine, const Language& language, const ListingRequest& request);

}  // namespace warrant::rendering
