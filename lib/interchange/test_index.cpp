#include <algorithm>

#include <warrant/interchange/test_results.hpp>
#include <warrant/support/ascii.hpp>

namespace warrant {
namespace {

/// A name is indexed under this many of its ends and beginnings, which keeps the index in proportion to the names.
constexpr std::size_t most_name_parts = 8;

/// Without the `/0` by which GoogleTest numbers the types of a suite.
std::string without_type_number(std::string_view name) {
  const std::size_t dot = name.find('.');
  const std::size_t slash = name.rfind('/', dot);
  const bool numbered = dot != std::string_view::npos && slash != std::string_view::npos && slash + 1 < dot &&
                        std::ranges::all_of(name.substr(slash + 1, dot - slash - 1), is_digit);
  return numbered ? std::string(name.substr(0, slash)).append(name.substr(dot)) : std::string(name);
}

std::string_view without_parameters(std::string_view name) { return name.substr(0, name.find_first_of("[(")); }

/// Where the test's own name starts. Qualifiers have no spaces, though the names of tests and sections may have dots.
std::size_t after_qualifiers(std::string_view name) {
  const std::string_view plain = without_parameters(name);
  const std::size_t last_qualifier = plain.find_last_of(".:", plain.find(' '));
  return last_qualifier == std::string_view::npos ? 0 : last_qualifier + 1;
}

/// Whether a part of `qualifiers` starts at `at`. nextest's id of a binary, such as `mixer::bin/mixer.`, is one part,
/// since its end may be the id of another.
bool starts_name_part(std::string_view qualifiers, std::size_t at) {
  const std::size_t dot = qualifiers.find('.');
  const bool is_in_binary_id = dot != std::string_view::npos && at <= dot && qualifiers.find("::") < at;
  return !is_in_binary_id && std::string_view(".:/").find(qualifiers[at - 1]) != std::string_view::npos;
}

/// Calls `visit` with `name` from the start of each part of its qualification, with and without its parameters.
void for_each_ending(std::string_view name, auto visit) {
  const std::string_view bare = without_parameters(name);
  // A round bracket after a space is part of a name in words: `adds (negative)` is another test than `adds`.
  const bool is_remark = bare.ends_with(' ') && name.substr(bare.size()).starts_with('(');
  const std::size_t ends[] = {name.size(), is_remark ? name.size() : trim(bare).size()};
  std::size_t parts = 0;
  const std::string_view qualifiers = name.substr(0, after_qualifiers(name));
  for (std::size_t start = qualifiers.size() + 1; start-- > 0;) {
    if (start > 0 && (!starts_name_part(qualifiers, start) || ++parts > most_name_parts)) continue;
    if (ends[0] > start) visit(name.substr(start));
    if (ends[1] > start && ends[1] != ends[0]) visit(name.substr(start, ends[1] - start));
  }
}

/// Calls `visit` with each way to write `name`, or a test of which it may be a section. The name of a section can look
/// like a qualified one, as in `parse/std::string`, so each slash after the first qualifier may start one.
void for_each_short_name(std::string_view name, auto visit) {
  for_each_ending(name, visit);
  std::size_t slash = after_qualifiers(name) == 0 ? 0 : name.find_first_of(".:");
  for (std::size_t parts = 0; parts < most_name_parts; ++parts) {
    slash = name.find('/', slash + 1);
    if (slash == std::string_view::npos) return;
    for_each_ending(name.substr(0, slash), visit);
  }
}

}  // namespace

TestIndex::TestIndex(std::span<const TestResult> results) {
  std::vector<std::pair<std::uint32_t, std::size_t>> entries;
  for (std::size_t position = 0; position < results.size(); ++position) {
    const auto add = [&](std::string_view name) { entries.emplace_back(names_.intern(name), position); };
    const std::string& name = results[position].name;
    for_each_short_name(name, add);
    if (const std::string untyped = without_type_number(name); untyped != name) for_each_short_name(untyped, add);
  }
  std::ranges::sort(entries);
  entries.erase(std::ranges::unique(entries).begin(), entries.end());
  positions_.reserve(entries.size());
  for (const auto& [name, position] : entries) {
    if (name == starts_.size()) starts_.push_back(positions_.size());
    positions_.push_back(position);
  }
  starts_.push_back(positions_.size());
}

std::span<const std::size_t> TestIndex::find(std::string_view test) const {
  const auto name = names_.find(test);
  if (!name) return {};
  return std::span(positions_).subspan(starts_[*name], starts_[*name + 1] - starts_[*name]);
}

}  // namespace warrant
