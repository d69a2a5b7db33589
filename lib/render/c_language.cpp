#include "render/c_language.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "render/prose.hpp"

namespace warrant::rendering {
namespace {

struct CFunction {
  Op op;
  const char* name;
  Op needs;  ///< One of those before it, or Op::constant.
  const char* definition;
};

// Each is exact, so a monitor computes what Warrant does. From 2^52 on, every double is whole.
constexpr std::array c_functions{
    CFunction{Op::abs, "abs_of", {}, "static double abs_of(double x) { return x <= 0.0 ? 0.0 - x : x; }\n"},
    CFunction{
        Op::minimum, "min_of", {}, "static double min_of(double a, double b) { return (a < b || a != a) ? a : b; }\n"},
    CFunction{
        Op::maximum, "max_of", {}, "static double max_of(double a, double b) { return (a > b || a != a) ? a : b; }\n"},
    CFunction{Op::floor, "floor_of", Op::abs, R"(static double floor_of(double x) {
  const double whole = abs_of(x) < 0x1p52 ? (double)(int64_t)x : x;
  return whole == x ? x : whole - (whole > x ? 1.0 : 0.0);
}
)"},
    CFunction{Op::ceil, "ceil_of", Op::floor, "static double ceil_of(double x) { return -floor_of(-x); }\n"},
    CFunction{Op::round, "round_of", Op::floor, R"(static double round_of(double x) {
  const double whole = floor_of(abs_of(x));
  const double nearest = abs_of(x) - whole >= 0.5 ? whole + 1.0 : whole;
  return x < 0.0 ? -nearest : nearest;
}
)"},
    CFunction{Op::modulo, "mod_of", Op::abs,
              R"(/* The remainder with the sign of the divisor. Each loop runs once for each bit of the quotient. */
static double mod_of(double dividend, double divisor) {
  const double unit = abs_of(divisor);
  double rest = abs_of(dividend);
  double multiple = unit;
  if (!(unit > 0.0) || rest - rest != 0.0) return 0.0 / 0.0;
  while (multiple * 2.0 <= rest) multiple *= 2.0;
  for (; rest >= unit; multiple /= 2.0) {
    if (rest >= multiple) rest -= multiple;
  }
  if (dividend < 0.0) rest = -rest;
  return (rest != 0.0 && (rest < 0.0) != (divisor < 0.0)) ? rest + divisor : rest;
}
)"}};

std::string c_constant(double value, Type type) {
  if (type == Type::boolean) return value != 0 ? "true" : "false";
  if (std::isnan(value)) return "(0.0 / 0.0)";
  if (std::isinf(value)) return value > 0 ? "(1.0 / 0.0)" : "(-1.0 / 0.0)";
  return with_decimal_point(value);
}

/// The limits of <stdint.h>, and the include guard of any monitor.
bool is_macro(std::string_view name) {
  const auto starts = [&](std::string_view prefix) { return name.starts_with(prefix); };
  const auto ends = [&](std::string_view suffix) { return name.ends_with(suffix); };
  constexpr std::array integer_types{"INT", "UINT", "SIZE_", "PTRDIFF_", "WCHAR_", "WINT_", "SIG_ATOMIC_"};
  constexpr std::array limits{"_MIN", "_MAX", "_WIDTH"};
  return ends("_monitor_H") || (std::ranges::any_of(integer_types, starts) && std::ranges::any_of(limits, ends));
}

}  // namespace

const Language& c_language() {
  static const Language language = [] {
    Syntax syntax = infix_syntax({"!", "&&", "||", "==", "!="});
    syntax.constant = c_constant;
    syntax[Op::select] = {"{0} ? {1} : {2}", 10, {40, 40, 40}};
    syntax[Op::power] = Spelling::call("pow", 2);
    for (const CFunction& function : c_functions) {
      syntax[function.op] = Spelling::call(function.name, info(function.op).arity);
    }
    const auto as_it_is = [](Graph& graph, Op op, std::array<Expr, 3> operands, bool) {
      return graph.apply(op, operands[0], operands[1], operands[2]);
    };
    return Language{.syntax = std::move(syntax), .adapt = as_it_is, .memory_prefix = "state->"};
  }();
  return language;
}

const NameRules& c_names() {
  // The keywords of C and C++, common macros, and the names that a monitor has of its own.
  static const NameRules rules{
      .reserved = words_of(
          "alignas alignof and and_eq asm auto bitand bitor bool break case catch char class compl concept const "
          "consteval constexpr constinit const_cast continue co_await co_return co_yield decltype default delete do "
          "double dynamic_cast else enum explicit export extern false float for friend goto if inline int long mutable "
          "namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
          "reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct "
          "switch "
          "template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
          "volatile while xor xor_eq wchar_t char8_t char16_t char32_t int64_t uint32_t "
          "NULL EOF BUFSIZ I TRUE FALSE NAN INFINITY HUGE_VAL HUGE_VALF HUGE_VALL MAXFLOAT FP_NAN FP_INFINITE FP_ZERO "
          "FP_SUBNORMAL FP_NORMAL FP_ILOGB0 FP_ILOGBNAN MATH_ERRNO MATH_ERREXCEPT math_errhandling M_E M_LOG2E "
          "M_LOG10E "
          "M_LN2 M_LN10 M_PI M_PI_2 M_PI_4 M_1_PI M_2_PI M_2_SQRTPI M_SQRT2 M_SQRT1_2 errno stdin stdout stderr linux "
          "unix i386 complex sqrt exp log sin cos tan asin acos atan atan2 tanh pow abs_of min_of max_of floor_of "
          "ceil_of round_of mod_of"),
      .is_reserved = is_macro};
  return rules;
}

std::string c_functions_for(std::set<Op> operators) {
  for (std::size_t i = c_functions.size(); i-- > 0;) {
    if (operators.contains(c_functions[i].op)) operators.insert(c_functions[i].needs);
  }
  std::string text;
  for (const CFunction& function : c_functions) {
    if (operators.contains(function.op)) text.append(function.definition) += '\n';
  }
  return text;
}

std::vector<std::string> library_functions_for(const std::set<Op>& operators) {
  std::vector<std::string> names;
  for (const Op op : operators) {
    if (is_elementary(op)) names.emplace_back(elementary_name(op));
  }
  return names;
}

std::string c_comment(std::span<const std::string> paragraphs, std::string_view indent) {
  std::string text;
  const std::string margin = std::string(indent) + " * ";
  for (const std::string& paragraph : paragraphs) {
    std::string inert;
    for (const char c : one_line(paragraph)) {
      const char before = inert.empty() ? ' ' : inert.back();
      if ((before == '*' && c == '/') || (before == '/' && c == '*') || (before == '?' && c == '?')) inert += ' ';
      inert += c;
    }
    if (inert.ends_with('\\')) inert += " .";
    append_wrapped(text, inert, text.empty() ? std::string(indent) + "/* " : margin, margin + "  ");
  }
  if (!text.empty()) text.insert(text.size() - 1, " */");
  return text;
}

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '?') literal += '\\';
    literal += c >= ' ' && c <= '~' ? std::string(1, c) : fmt::format("\\{:03o}", static_cast<unsigned char>(c));
  }
  return literal + '"';
}

}  // namespace warrant::rendering
