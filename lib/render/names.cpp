#include "render/names.hpp"

#include <algorithm>

#include <warrant/support/ascii.hpp>

namespace warrant::rendering {
namespace {

bool is_name_character(char c) { return is_alphanumeric(c) || c == '_'; }

}  // namespace

WordSet words_of(std::string_view literal) {
  WordSet words;
  while (!literal.empty()) {
    const std::size_t length = std::min(literal.find(' '), literal.size());
    words.insert(literal.substr(0, length));
    literal.remove_prefix(std::min(length + 1, literal.size()));
  }
  return words;
}

std::string Names::legal_form(std::string_view wanted) const {
  std::string name;
  bool has_gap = false;
  for (const char c : wanted) {
    if (name.size() > rules_->max_length) break;
    if (!is_name_character(c)) {
      has_gap = !name.empty();
      continue;
    }
    if (name.empty() && !is_letter(c)) name += 'x';
    if (has_gap && !name.ends_with('_') && c != '_') name += '_';
    name += c;
    has_gap = false;
  }
  return name.empty() ? "x" : name.substr(0, rules_->max_length);
}

std::string Names::key(std::string_view name) const {
  return rules_->ignores_case ? lower_case(name) : std::string(name);
}

bool Names::is_free(std::string_view name) const {
  if (rules_->reserved.contains(name) || (rules_->is_reserved != nullptr && rules_->is_reserved(name))) return false;
  return !taken_.contains(name) && (outer_ == nullptr || !outer_->taken_.contains(name));
}

bool Names::is_available(std::string_view wanted) const { return legal_form(wanted) == wanted && is_free(key(wanted)); }

std::string Names::claim(std::string_view wanted) {
  const std::string stem = legal_form(wanted);
  std::string name = stem;
  if (!is_free(key(name))) {
    std::size_t& number = taken_[key(stem)];
    do {
      const std::string suffix = "_" + std::to_string(++number);
      name = stem.substr(0, rules_->max_length - suffix.size()) + suffix;
    } while (!is_free(key(name)));
  }
  taken_.emplace(key(name), 0);
  return name;
}

}  // namespace warrant::rendering
