#include <algorithm>
#include <numeric>
#include <tuple>

#include <fmt/core.h>

#include <warrant/links/suspect.hpp>
#include <warrant/support/source.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

constexpr std::string_view ledger_format = "warrant-links";
constexpr std::string_view ledger_version = "1";

// A backslash and a letter of the second stand for the same place in the first.
constexpr std::string_view escaped_characters = "\\\t\n\r";
constexpr std::string_view escape_letters = "\\tnr";

void append_cell(std::string& line, std::string_view cell) {
  line += '\t';
  for (const char letter : cell) {
    if (letter != '\\' && letter != '\t' && letter != '\n' && letter != '\r') {
      line += letter;
    } else {
      line.append({'\\', escape_letters[escaped_characters.find(letter)]});
    }
  }
}

/// Reads the lines of a ledger into cells.
class LedgerLines {
 public:
  LedgerLines(std::string_view text, std::string_view name) : text_(text), rest_(text), name_(name) {}

  /// Moves to the next line that is not empty.
  bool next() {
    line_ = {};
    while (line_.empty() && !rest_.empty()) {
      const std::size_t end = std::min(rest_.find('\n'), rest_.size());
      line_ = trim(rest_.substr(0, end));
      rest_.remove_prefix(std::min(end + 1, rest_.size()));
    }
    cells_.clear();
    for (std::size_t start = 0; start < line_.size();) {
      const std::size_t end = std::min(line_.find('\t', start), line_.size());
      cells_.push_back(line_.substr(start, end - start));
      start = end + 1;
    }
    return !line_.empty();
  }

  [[nodiscard]] bool is_version_line() const {
    if (!equal_ignoring_case(line_.substr(0, ledger_format.size()), ledger_format)) return false;
    if (trim(line_.substr(ledger_format.size())) != ledger_version) {
      fail(line_, "unknown-version", fmt::format("this Warrant reads version {} of the format only", ledger_version));
    }
    return true;
  }

  void require_record() const {
    if (line_.starts_with("<<<<<<<") || line_.starts_with("=======") || line_.starts_with(">>>>>>>") ||
        line_.starts_with("|||||||")) {
      fail(line_, "merge-conflict", "a merge left this conflict marker",
           "delete the markers and keep the lines of both sides");
    }
    if (cells_.size() != 4 && cells_.size() != 6) {
      fail(line_, "bad-ledger", "expected a type, two ids, a fingerprint and perhaps a name and a reason",
           "tabs separate the fields");
    }
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const bool is_id = index == 1 || index == 2;
      if ((is_id ? cells_[index] : trim(cells_[index])).empty())
        fail(cells_[index], "bad-ledger", "this field is empty");
    }
  }

  [[nodiscard]] LinkType type() const {
    const auto* found = std::ranges::find_if(
        link_type_names, [&](std::string_view name) { return equal_ignoring_case(name, cells_[0]); });
    if (found == link_type_names.end()) {
      fail(cells_[0], "bad-ledger", "this is not a link type", did_you_mean(cells_[0], link_type_names));
    }
    return static_cast<LinkType>(found - link_type_names.begin());
  }

  [[nodiscard]] ContentHash target() const {
    const auto hash = parse_hash(cells_[3]);
    if (!hash) fail(cells_[3], "bad-ledger", "a fingerprint has 32 hexadecimal digits");
    return *hash;
  }

  /// Empty if the line has no such cell.
  [[nodiscard]] std::string cell(std::size_t index) const {
    std::string plain;
    std::string_view rest = index < cells_.size() ? cells_[index] : "";
    for (std::size_t slash = rest.find('\\'); slash != std::string_view::npos; slash = rest.find('\\')) {
      const std::size_t which = slash + 1 < rest.size() ? escape_letters.find(rest[slash + 1]) : std::string_view::npos;
      if (which == std::string_view::npos) {
        fail(rest.substr(slash, 2), "bad-ledger", R"(the escapes are \\, \t, \n and \r)");
      }
      plain.append(rest.substr(0, slash)).append(1, escaped_characters[which]);
      rest.remove_prefix(slash + 2);
    }
    plain += rest;
    return plain;
  }

  [[noreturn]] void fail_without_version() const {
    fail(line_, "bad-ledger", fmt::format("a ledger of links starts with '{} {}'", ledger_format, ledger_version));
  }

 private:
  [[noreturn]] void fail(std::string_view part, std::string code, std::string message, std::string hint = {}) const {
    const auto begin = static_cast<std::size_t>(part.data() - text_.data());
    Source(std::string(name_), std::string(text_))
        .fail({begin, begin + part.size()}, std::move(code), std::move(message), std::move(hint));
  }

  std::string_view text_;
  std::string_view rest_;
  std::string_view name_;
  std::string_view line_;
  std::vector<std::string_view> cells_;
};

/// The place of each name in alphabetical order.
std::vector<std::uint32_t> alphabetical_ranks(const NameTable& names) {
  std::vector<std::uint32_t> sorted(names.size());
  std::iota(sorted.begin(), sorted.end(), 0);
  std::ranges::sort(sorted, {}, [&](std::uint32_t number) { return names[number]; });
  std::vector<std::uint32_t> ranks(names.size());
  for (std::uint32_t rank = 0; rank < sorted.size(); ++rank) ranks[sorted[rank]] = rank;
  return ranks;
}

}  // namespace

Result<LinkLedger> LinkLedger::parse(std::string_view text, std::string_view name) {
  return attempt<LinkLedger>([&] {
    LinkLedger ledger;
    LedgerLines lines(text, name);
    if (lines.next() && !lines.is_version_line()) lines.fail_without_version();
    while (lines.next()) {
      if (lines.is_version_line()) continue;  // Both sides of a merge created the file.
      lines.require_record();
      const LinkType type = lines.type();
      ledger.add(type, lines.cell(1), lines.cell(2), lines.target(), lines.cell(4), lines.cell(5));
    }
    return ledger;
  });
}

std::string LinkLedger::text() const {
  const std::vector<std::uint32_t> rank = alphabetical_ranks(names_);
  const auto key = [&](const Record& record) {
    return std::tie(rank[record.from], rank[record.to], record.type, record.target, rank[record.by],
                    rank[record.reason]);
  };
  std::vector<Record> sorted = records_;
  std::ranges::sort(sorted, {}, key);
  sorted.erase(std::ranges::unique(sorted, {}, key).begin(), sorted.end());

  std::string lines = fmt::format("{} {}\n", ledger_format, ledger_version);
  for (const Record& record : sorted) {
    lines.append(1, '\n').append(name_of(record.type));
    append_cell(lines, names_[record.from]);
    append_cell(lines, names_[record.to]);
    lines.append(1, '\t').append(to_string(record.target));
    if (!names_[record.by].empty()) {
      append_cell(lines, names_[record.by]);
      append_cell(lines, names_[record.reason]);
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace warrant
