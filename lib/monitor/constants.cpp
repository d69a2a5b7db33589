#include <unordered_set>

#include <fmt/core.h>

#include <warrant/monitor/constants.hpp>

namespace warrant {

Result<> validate_constants(const Specification& specification, const NameMap<double>& constants) {
  return attempt([&] {
    if (constants.empty()) return;
    std::unordered_set<std::string_view> supplied;
    for (const Declaration& declaration : specification.declarations) {
      if (!declaration.definition) supplied.insert(specification.graph.name(declaration.variable));
    }
    for (const auto& [name, value] : constants) {
      if (supplied.contains(name)) continue;
      fail("unknown-name", fmt::format("'{}' is given a value, but is no variable that a trace would supply", name), {},
           did_you_mean(name, supplied));
    }
  });
}

}  // namespace warrant
