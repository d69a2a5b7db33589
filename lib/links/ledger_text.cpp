#include <algorithm>
#include <array>
#include <functional>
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
constexpr std::size_t shortest_record = 41;

// A backslash and a letter of the second stand for the same place in the first.
constexpr std::string_view escaped_characters = "\\\t\n\r";
constexpr std::string_view escape_letters = "\\tnr";

void append_cell(std::string& line, std::string_view cell) {
  line += '\t';
  if (std::ranges::none_of(cell, [](unsigned char letter) { return letter == '\\' || letter < ' '; })) {
    line += cell;
    return;
  }
  for (const char letter : cell) {
    if (const std::size_t which = escaped_characters.find(letter); which != std::string_view::npos) {
      line.append({'\\', escape_letters[which]});
    } else {
      line += letter;
    }
  }
}

/// Reads the lines of a ledger into cells.
class LedgerLines {
 public:
  LedgerLines(std::string_view text, std::string_view name) : text_(text), rest_(text), name_(name) {}

  /// Moves to the next line that is not empty.
  bool next() {
    line_ = rest_.substr(0, 0);
    while (line_.empty() && !rest_.empty()) {
      if (rest_.front() == '\n') {
        rest_.remove_prefix(1);
        continue;
      }
      line_ = rest_.substr(0, rest_.find('\n'));
      rest_.remove_prefix(line_.size());
      if (line_.front() <= ' ' || line_.back() <= ' ') line_ = trim(line_);
    }
    has_escapes_ = line_.find('\\') != std::string_view::npos;
    cells_.clear();
    for (std::size_t start = 0; start < line_.size();) {
      const std::size_t end = std::min(line_.find('\t', start), line_.size());
      cells_.push_back(line_.substr(start, end - start));
      start = end + 1;
    }
    return !line_.empty();
  }

  [[nodiscard]] bool is_version_line() const {
    if (cells_.size() > 2 || !equal_ignoring_case(line_.substr(0, ledger_format.size()), ledger_format)) return false;
    if (trim(line_.substr(ledger_format.size())) != ledger_version) {
      fail(line_, "unknown-version", fmt::format("this Warrant reads version {} of the format only", ledger_version),
           "the version stands alone on its line, which ends in LF or CRLF");
    }
    return true;
  }

  void require_record() const {
    if (std::string_view("<=>|").find(line_.front()) != std::string_view::npos) {
      fail(line_, "merge-conflict", "a merge left this conflict marker",
           "delete the markers and keep the lines of both sides");
    }
    if (cells_.size() != 4 && cells_.size() != 6) {
      fail(line_, "bad-ledger", "expected a type, two ids, a fingerprint and perhaps a name and a reason",
           "tabs separate the fields");
    }
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      const bool is_signature = index >= 4;
      if ((is_signature ? trim(cells_[index]) : cells_[index]).empty())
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

  /// Without its escapes; empty if the line has no such cell. Valid until the next line.
  [[nodiscard]] std::string_view cell(std::size_t index) {
    if (index >= cells_.size()) return {};
    std::string_view rest = cells_[index];
    if (!has_escapes_) return rest;
    std::string& plain = unescaped_.at(index);
    plain.clear();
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
  bool has_escapes_ = false;
  std::array<std::string, 6> unescaped_;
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
    ledger.records_.reserve(text.size() / shortest_record);
    LedgerLines lines(text, name);
    if (!lines.next() || !lines.is_version_line()) lines.fail_without_version();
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
  const auto details = [&](std::size_t index) {
    const Record& record = records_[index];
    return std::tie(record.type, record.target, rank[record.by], rank[record.reason]);
  };
  struct Place {
    std::uint64_t ends;
    std::size_t index;
  };
  std::vector<Place> sorted;
  sorted.reserve(records_.size());
  std::size_t length = 0;
  for (const Record& record : records_) {
    sorted.push_back({std::uint64_t{rank[record.from]} << 32U | rank[record.to], sorted.size()});
    length += shortest_record + 8 + 2 * names_[record.from].size();
  }
  const auto before = [&](const Place& left, const Place& right) {
    return left.ends != right.ends ? left.ends < right.ends : details(left.index) < details(right.index);
  };
  std::ranges::sort(sorted, before);
  sorted.erase(std::ranges::unique(sorted, std::not_fn(before)).begin(), sorted.end());

  std::string lines = fmt::format("{} {}\n", ledger_format, ledger_version);
  lines.reserve(length);
  for (const Place& place : sorted) {
    const Record& record = records_[place.index];
    lines.append(1, '\n').append(name_of(record.type));
    append_cell(lines, names_[record.from]);
    append_cell(lines, names_[record.to]);
    lines.append(1, '\t').append(to_string(record.target));
    if (record.by != 0) {
      append_cell(lines, names_[record.by]);
      append_cell(lines, names_[record.reason]);
    }
    lines += '\n';
  }
  return lines;
}

}  // namespace warrant
