#include <algorithm>

#include "report/markup.hpp"

namespace warrant::reporting {
namespace {

/// A wider table is split, so that no column falls off a printed page.
constexpr std::size_t most_columns_in_a_table = 11;

/// As many as the style sheet has colours for.
constexpr std::size_t series_colours = 6;

void write_bar(Markup& html, double share) {
  html.add(R"(<svg class="bar" aria-hidden="true"><rect width="{}" height="100%"/></svg>)", as_percentage(share));
}

void write_entry(Markup& html, const Entry& entry) {
  if (entry.share) write_bar(html, *entry.share);
  if (entry.mark) {
    html.badge(*entry.mark, entry.text);
  } else if (entry.is_item) {
    html.item_link(entry.text, entry.text);
  } else {
    html.add("{}", entry.text);
  }
  if (!entry.remark.empty()) html.add("<small>{}</small>", entry.remark);
}

/// The first column, and those from `first` to before `end`.
void write_columns(Markup& html, const Sheet& sheet, std::size_t first, std::size_t end) {
  const auto class_of = [&](std::size_t column) {
    return !sheet.rows.empty() && sheet.rows.front().at(column).is_number ? "number" : "text";
  };
  html.add(R"(<div class="sheet" tabindex="0"><table><thead><tr><th scope="col">{}</th>)", sheet.headings.front());
  for (std::size_t column = first; column < end; ++column) {
    html.add(R"(<th scope="col" class="{}">{}</th>)", class_of(column), sheet.headings[column]);
  }
  html.add("</tr></thead><tbody>\n");
  for (const std::vector<Entry>& row : sheet.rows) {
    write_entry(html.add(R"(<tr><th scope="row">)"), row.front());
    html.add("</th>");
    for (std::size_t column = first; column < end; ++column) {
      write_entry(html.add(R"(<td class="{}" data-label="{}">)", class_of(column), sheet.headings[column]),
                  row.at(column));
      html.add("</td>");
    }
    html.add("</tr>\n");
  }
  html.add("</tbody></table></div>");
}

void write_table(Markup& html, const Sheet& sheet) {
  if (!sheet.caption.empty()) html.add("<h4>{}</h4>", sheet.caption);
  for (std::size_t first = 1; first < sheet.headings.size(); first += most_columns_in_a_table - 1) {
    write_columns(html, sheet, first, std::min(first + most_columns_in_a_table - 1, sheet.headings.size()));
  }
}

/// Each bar has its own label and figure, so the colours only repeat them.
void write_chart(Markup& html, const Sheet& sheet) {
  html.add(R"(<figure class="bars"><figcaption>{}</figcaption><div class="groups">)", sheet.caption);
  for (const std::vector<Entry>& row : sheet.rows) {
    html.add(R"(<div class="group"><h5>{}</h5>)", row.front().text);
    for (std::size_t column = 1; column < sheet.headings.size(); ++column) {
      const Entry& entry = row.at(column);
      html.add(R"(<p class="series{}"><span>{}</span>)", std::to_string((column - 1) % series_colours),
               sheet.headings[column]);
      write_bar(html, entry.share.value_or(0));
      html.add("<span>{}<small>{}</small></span></p>", entry.text, entry.remark);
    }
    html.add("</div>");
  }
  html.add("</div></figure>\n");
}

void write_passage(Markup& html, const Passage& passage) {
  html.add(R"(<div class="passage">)");
  if (!passage.heading.empty()) {
    html.add("<h3>{} ", passage.heading);
    if (passage.status) html.badge(*passage.status, name_of(*passage.status));
    html.add("</h3>");
  }
  for (const std::string& paragraph : passage.paragraphs) html.add(R"(<p class="lead">{}</p>)", paragraph);
  for (const Sheet& sheet : passage.sheets) {
    (sheet.is_chart ? write_chart : write_table)(html, sheet);
    if (sheet.left_out > 0) html.add(R"(<p class="omission">Left out: {}.</p>)", count_of(sheet.left_out, "more row"));
  }
  if (!passage.notes.empty()) {
    html.add(R"(<ul class="notes">)");
    for (const std::string& note : passage.notes) html.add("<li>{}</li>", note);
    html.add("</ul>");
  }
  if (!passage.plotted_item.empty()) {
    html.add("<p>").item_link(passage.plotted_item, "Plots of " + passage.plotted_item);
    html.add("</p>");
  }
  html.add("</div>\n");
}

}  // namespace

void write_section(Markup& html, const Section& section) {
  html.add(R"(<section id="/{}"><h2>{}</h2>)", section.anchor, section.heading);
  for (const Passage& passage : section.passages) write_passage(html, passage);
  html.add("</section>\n");
}

}  // namespace warrant::reporting
