#include <algorithm>

#include <fmt/core.h>

#include <warrant/report/write.hpp>
#include <warrant/support/shorten.hpp>

#include "report/formats.hpp"
#include "report/outline.hpp"

namespace warrant::reporting {
namespace {

constexpr std::size_t most_markdown_rows = 30;
constexpr std::size_t most_markdown_columns = 12;
constexpr std::size_t most_markdown_text_bytes = 400;
constexpr std::size_t most_markdown_ids = 5;

/// Room for the last lines, which say what is left out.
constexpr std::size_t closing_bytes = 400;

/// In the order of Status.
constexpr std::array<std::string_view, 7> status_symbols{"✕", "↻", "○", "?", "∅", "§", "✓"};

/// Whether the character at `at` could start markup, a list or a link that GitHub makes by itself.
bool is_markup(std::string_view text, std::size_t at) {
  const char byte = text[at];
  if (std::string_view("\\`*_[]<>|~&#$@").find(byte) != std::string_view::npos) return true;
  if (byte == ':') return at + 1 < text.size() && text[at + 1] != ' ';
  if (byte == '-' || byte == '+' || byte == '=') return at == 0;
  if (byte != '.' && byte != ')') return false;
  const bool ends_word = at + 1 == text.size() || static_cast<unsigned char>(text[at + 1]) <= ' ';
  return (ends_word && text.find_first_not_of("0123456789") == at) ||
         (at >= 3 && equal_ignoring_case(text.substr(at - 3, 3), "www"));
}

/// Text as one line of Markdown, cut short if it is long.
std::string as_markdown(std::string_view whole) {
  const std::string text = shortened(trim(whole), most_markdown_text_bytes);
  std::string line;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_markup(text, at)) line += '\\';
    line += static_cast<unsigned char>(text[at]) < ' ' ? ' ' : text[at];
  }
  return line;
}

std::string marked_markdown(Status status, std::string_view text) {
  return fmt::format("{} {}", status_symbols.at(static_cast<std::size_t>(status)), as_markdown(text));
}

std::string markdown_cell(const Entry& entry) {
  const std::string text = entry.mark ? marked_markdown(*entry.mark, entry.text) : as_markdown(entry.text);
  return entry.remark.empty() ? text : fmt::format("{} ({})", text, as_markdown(entry.remark));
}

/// Takes blocks until one does not fit.
class MarkdownWriter {
 public:
  void block(const std::string& markdown) {
    is_full_ = is_full_ || text_.size() + markdown.size() + closing_bytes > max_markdown_bytes;
    if (!is_full_) text_ += markdown + "\n\n";
  }

  void list(const std::vector<std::string>& items) {
    std::vector<std::string> lines;
    for (const std::string& item : items) {
      if (lines.size() == most_markdown_rows) break;
      lines.push_back("- " + as_markdown(item));
    }
    if (!lines.empty()) block(join(lines, "\n"));
    note_left_out(items.size() - lines.size(), "line");
  }

  void sheet(const Sheet& sheet) {
    if (!sheet.caption.empty()) block(fmt::format("**{}**", as_markdown(sheet.caption)));
    const std::size_t columns = std::min(sheet.headings.size(), most_markdown_columns);
    const std::size_t rows = std::min(sheet.rows.size(), most_markdown_rows);
    std::string table = "|";
    std::string rule = "\n|";
    for (std::size_t column = 0; column < columns; ++column) {
      table += fmt::format(" {} |", as_markdown(sheet.headings[column]));
      rule += rows > 0 && sheet.rows.front().at(column).is_number ? "--:|" : "---|";
    }
    table += rule;
    for (const std::vector<Entry>& row : std::span(sheet.rows).first(rows)) {
      table += "\n|";
      for (std::size_t column = 0; column < columns; ++column)
        table += fmt::format(" {} |", markdown_cell(row.at(column)));
    }
    block(table);
    note_left_out(sheet.rows.size() - rows + sheet.left_out, "row");
    note_left_out(sheet.headings.size() - columns, "column");
  }

  void section(const Section& section) {
    block("## " + section.heading);
    for (const Passage& passage : section.passages) {
      if (!passage.heading.empty()) {
        const std::string status = passage.status ? ": " + markdown_cell(status_entry(*passage.status)) : "";
        block("### " + as_markdown(passage.heading) + status);
      }
      for (const std::string& paragraph : passage.paragraphs) block(as_markdown(paragraph));
      for (const Sheet& each : passage.sheets) sheet(each);
      list(passage.notes);
    }
  }

  std::string finish() && {
    if (is_full_) text_ += "*The summary has reached its greatest size, and the rest is left out.*\n\n";
    return std::move(text_) +
           "*This summary leaves out the list of requirements, their links and the plots. The HTML report has them.*\n";
  }

 private:
  void note_left_out(std::size_t count, std::string_view noun) {
    if (count > 0) block(fmt::format("*Left out here: {}.*", count_of(count, fmt::format("more {}", noun))));
  }

  std::string text_;
  bool is_full_ = false;
};

Sheet variant_sheet(const std::vector<VariantSummary>& variants) {
  Sheet sheet{.headings = {"Variant"}};
  sheet.headings.insert(sheet.headings.end(), status_names.rbegin(), status_names.rend());
  for (const VariantSummary& variant : variants) {
    std::vector<Entry> row{
        {.text = variant.name.empty() ? "all" : variant.name, .remark = variant.is_judged ? "" : "not judged"}};
    for (std::size_t status = status_names.size(); status-- > 0;) {
      row.push_back(number_entry(with_separators(variant.verification.by_status[status])));
    }
    sheet.add(std::move(row));
  }
  return sheet;
}

Sheet cause_sheet(const std::vector<RootCause>& causes) {
  Sheet sheet{.headings = {"Status", "Cause", "Requirements", "Detail"}};
  for (const RootCause& cause : causes) {
    const std::size_t named = std::min(cause.requirements.size(), most_markdown_ids);
    std::string ids = join(std::span(cause.requirements).first(named));
    if (named < cause.requirements.size())
      ids += fmt::format(" and {} more", with_separators(cause.requirements.size() - named));
    Entry status = status_entry(cause.status);
    if (!cause.blocks) status.remark = "does not count against the policy";
    sheet.add({std::move(status), {.text = cause.headline, .remark = join(cause.variants)}, {ids}, {cause.detail}});
  }
  return sheet;
}

}  // namespace

std::string to_markdown(const ReportDocument& document) {
  const Answer answer = answer_of(document);
  MarkdownWriter markdown;
  markdown.block("# " + as_markdown(title_of(document)));
  markdown.block(fmt::format("**{}.** {}", as_markdown(answer.headline), as_markdown(answer.explanation)));
  markdown.list(answer.problems);
  markdown.sheet(variant_sheet(answer.variants));
  if (!answer.causes.empty()) {
    markdown.block("## Look at first");
    markdown.sheet(cause_sheet(answer.causes));
  }
  for (const Section& section : later_sections(document)) markdown.section(section);
  return std::move(markdown).finish();
}

}  // namespace warrant::reporting
