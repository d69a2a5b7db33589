#pragma once
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>

#include <warrant/logic/parse.hpp>

#include "common/environment.hpp"

namespace warrant::test {

using Signals = std::map<std::string, std::vector<double>>;

[[nodiscard]] Document fretish_file(std::string text);
[[nodiscard]] Document mtl_file(std::string text);
[[nodiscard]] Document export_file(std::string text);
[[nodiscard]] Result<Specification> read_all(const std::vector<Document>& documents);

/// A file with `declarations` and one requirement, which has `response`.
[[nodiscard]] Result<Specification> read_response(std::string_view response, std::string_view declarations = "");

/// Fully bracketed, such as "(and a (> x 1))".
[[nodiscard]] std::string to_prefix(const Graph& graph, Expr expr);

/// The response or formula of the last requirement.
[[nodiscard]] Expr last_body(const Specification& specification);

/// to_prefix of last_body, or else the code of the first diagnostic.
[[nodiscard]] std::string shape_of(const Result<Specification>& parsed);

/// The kind of each requirement, as "A=formal B=prose C=mistaken".
[[nodiscard]] std::string kinds_of(const Result<Specification>& parsed);

[[nodiscard]] const Declaration& declaration_of(const Specification& specification, std::string_view name);

/// The value of an expression at a step, by the definitions of its operators. Of the temporal ones it knows `previous`.
[[nodiscard]] double value_at(const Specification& specification, Expr expr, const Signals& signals, std::size_t step);

[[nodiscard]] std::string repeated(std::string_view text, std::size_t count);

}  // namespace warrant::test
