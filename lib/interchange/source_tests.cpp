#include "interchange/source_tests.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "interchange/vocabulary.hpp"

namespace warrant::interchange {
namespace {

bool is_name_letter(char letter) { return is_alphanumeric(letter) || letter == '_'; }

std::string_view leading_name(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_name_letter)};
}

std::string_view trailing_name(std::string_view text) {
  std::size_t start = text.size();
  while (start > 0 && is_name_letter(text[start - 1])) --start;
  return text.substr(start);
}

std::size_t indent_of(const SourceLine& line) {
  return std::min(line.whole.find_first_not_of(" \t"), line.whole.size());
}

/// The text of the first string literal.
std::string first_string_in(std::string_view code) {
  std::string text;
  for (std::size_t at = code.find('"') + 1; at < code.size() && code[at] != '"'; ++at) {
    if (code[at] == '\\' && at + 1 < code.size()) ++at;
    text += code[at];
  }
  return text;
}

/// The name of the class that a line of Python, Java or the like declares.
std::string_view declared_class(std::string_view code) {
  const std::size_t word = code.find("class ");
  if (word == std::string_view::npos || (word > 0 && code[word - 1] != ' ') || has_part(code.substr(0, word), "("))
    return {};
  return leading_name(trim(code.substr(word + 6)));
}

/// The name of the module that a line of Rust opens.
std::string_view opened_module(std::string_view code) {
  if (code.starts_with("pub")) code = trim(code.substr(std::min(code.find(' '), code.size())));
  return code.starts_with("mod ") && !code.ends_with(';') ? leading_name(trim(code.substr(4))) : std::string_view();
}

/// The name of the test that `code` declares, or of the function that may be one, after its `qualifier`.
std::string declared_test(std::string_view code, std::string_view qualifier) {
  const std::size_t bracket = code.find('(');
  if (bracket == std::string_view::npos) return {};
  const std::string_view head = trim(code.substr(0, bracket));
  const std::string_view callee = trailing_name(head);
  const std::string_view arguments = trim(code.substr(bracket + 1));
  if (rank_in("TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P ", callee) && has_part(arguments, ",")) {
    const std::string_view name = leading_name(trim(arguments.substr(arguments.find(',') + 1)));
    return name.empty() ? "" : fmt::format("{}.{}", leading_name(arguments), name);
  }
  if (rank_in("TEST_CASE TEST_CASE_METHOD SCENARIO ", callee) && has_part(arguments, "\"")) {
    return (callee == "SCENARIO" ? "Scenario: " : "") + first_string_in(arguments);
  }
  const std::string_view keyword = trailing_name(trim(head.substr(0, head.size() - callee.size())));
  if (callee.empty() || !rank_in("def void fun function fn func ", keyword)) return {};
  return std::string(qualifier).append(callee);
}

/// Follows by indentation which class or module and which test each line is in.
class TestScopes {
 public:
  explicit TestScopes(const std::filesystem::path& path) : extension_(lower_case(path.extension().string())) {
    if (!rank_in(".go .rs .swift ", extension_)) file_qualifier_ = path.stem().string() + ".";
  }

  /// Reads a line of code, and returns the test that it declares.
  std::string enter(const SourceLine& line) {
    const std::size_t indent = indent_of(line);
    if (line.code == "{" || line.code.starts_with(')') || line.code.starts_with('#')) return {};
    if (indent <= test_.indent) test_ = {};
    if (!test_.name.empty()) return {};
    while (!owners_.empty() && indent <= owners_.back().indent) owners_.pop_back();
    if (line.code.starts_with("package ") && (extension_ == ".java" || extension_ == ".kt")) {
      package_ = fmt::format("{}.", trim(line.code.substr(0, line.code.find(';')).substr(8)));
    }
    if (const std::string_view name = declared_class(line.code); !name.empty()) {
      owners_.push_back({fmt::format("{}{}.", extension_ == ".py" ? qualifier() : package_, name), indent});
      return {};
    }
    if (const std::string_view name = opened_module(line.code); !name.empty()) {
      owners_.push_back({fmt::format("{}{}::", qualifier(), name), indent});
      return {};
    }
    test_ = {declared_test(line.code, qualifier()), indent};
    return test_.name;
  }

  [[nodiscard]] std::string_view test_around(const SourceLine& line) const {
    return indent_of(line) > test_.indent ? test_.name : std::string_view();
  }

 private:
  struct Scope {
    std::string name;
    std::size_t indent = 0;
  };

  [[nodiscard]] const std::string& qualifier() const { return owners_.empty() ? file_qualifier_ : owners_.back().name; }

  std::string extension_;
  std::string file_qualifier_;
  std::string package_;
  std::vector<Scope> owners_;  ///< Each name is a qualifier, with its final separator.
  Scope test_;
};

std::ptrdiff_t open_brackets(std::string_view code) {
  return std::ranges::count(code, '(') - std::ranges::count(code, ')');
}

}  // namespace

std::vector<std::string> tests_at_comments(std::span<const SourceLine> lines, const std::filesystem::path& path) {
  std::vector<std::string> tests(lines.size());
  std::vector<std::size_t> waiting;  // Comments since the last line of code.
  std::ptrdiff_t open_in_annotation = 0;
  TestScopes scopes(path);
  for (std::size_t at = 0; at < lines.size(); ++at) {
    const SourceLine& line = lines[at];
    if (!line.comments.empty()) {
      tests[at] = scopes.test_around(line);
      if (tests[at].empty()) waiting.push_back(at);
    }
    // A tag above a test that has been commented out must not pass to the next test.
    const auto hides_test = [](std::string_view comment) { return !declared_test(comment, {}).empty(); };
    if (line.code.empty() && std::ranges::any_of(line.comments, hides_test)) waiting.clear();
    if (line.code.empty()) continue;

    SourceLine declaration = line;
    if (line.code.starts_with("@Test ") && open_in_annotation == 0) declaration.code.remove_prefix(6);
    if (open_in_annotation > 0 || declaration.code.starts_with('@') || line.code.starts_with("#[") ||
        line.code.starts_with('[')) {
      open_in_annotation = std::max<std::ptrdiff_t>(open_in_annotation + open_brackets(line.code), 0);
      continue;
    }
    const std::string declared = scopes.enter(declaration);
    for (const std::size_t comment : waiting) tests[comment] = declared;
    waiting.clear();
  }
  return tests;
}

}  // namespace warrant::interchange
