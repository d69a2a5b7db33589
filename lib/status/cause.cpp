#include <warrant/status/report.hpp>

namespace warrant {
namespace {

/// The phrase is the source, or the item if there is none, between `before` and `after`.
struct ReasonWords {
  std::string_view code;
  std::string_view before;
  std::string_view after;
};

constexpr ReasonWords reason_words[] = {
    {"failed", "", " failed"},
    {"error", "", " ended in an error"},
    {"wording-changed", "the wording changed after the result of ", ""},
    {"input-changed", "an input changed after the result of ", ""},
    {"suspect-link", "the link from ", " is suspect"},
    {"skipped", "", " was skipped"},
    {"never-run", "", " has no result"},
    {"vacuous", "", " did not exercise it"},
    {"no-link", "nothing covers ", ""},
    {"missing-item", "there is no item ", ""},
    {"cycle", "", " is on a cycle"},
    {"duplicate-id", "the id ", " is given twice"},
    {"waived", "waived by ", ""},
    {"passed", "", " passed"},
    {"implemented", "implemented by ", ""},
};
static_assert(std::size(reason_words) == static_cast<std::size_t>(StatusReason::implemented) + 1);

}  // namespace

std::string_view name_of(StatusReason reason) { return reason_words[static_cast<std::size_t>(reason)].code; }

std::string to_string(const StatusCause& cause) {
  const ReasonWords& words = reason_words[static_cast<std::size_t>(cause.reason)];
  std::string phrase(words.before);
  phrase.append(cause.source.empty() ? cause.at : cause.source).append(words.after);
  return phrase;
}

}  // namespace warrant
