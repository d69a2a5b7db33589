#include <warrant/support/version.hpp>

#include "report/formats.hpp"
#include "report/markup.hpp"
#include "report/page_files.hpp"

namespace warrant::reporting {
namespace {

void write_head(Markup& html, const std::string& title) {
  html.add("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n");
  html.add(R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {}; style-src {}; )"
           R"(base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">)",
           page_script().policy_source, page_style().policy_source);
  html.add(R"(<meta name="viewport" content="width=device-width, initial-scale=1">)");
  html.add(R"(<meta name="generator" content="Warrant {}">)", version());
  html.add("<title>{}: verification report</title>\n<style>", title).add_unescaped(page_style().text);
  html.add("</style></head>\n");
}

void write_navigation(Markup& html, const std::string& title, const std::vector<Section>& sections) {
  html.add(R"(<header><h1>{} <span>Verification report</span></h1><nav aria-label="Sections">)", title);
  html.add(R"(<a href="#/summary">Summary</a><a href="#/requirements">Requirements</a>)");
  html.add(R"(<a href="#/matrix">Trace matrix</a>)");
  for (const Section& section : sections) html.add(R"(<a href="#/{}">{}</a>)", section.anchor, section.heading);
  html.add("</nav></header>\n");
}

/// With no `<`, the text can hold neither `</script>` nor `<!--`. In JSON, one can only stand in a string.
void write_data(Markup& html, std::string_view json) {
  html.add(R"(<script type="application/json" id="/data">)");
  for (std::size_t bracket = json.find('<'); bracket != std::string_view::npos; bracket = json.find('<')) {
    html.add_unescaped(json.substr(0, bracket));
    html.add("\\u003c");
    json.remove_prefix(bracket + 1);
  }
  html.add_unescaped(json);
  html.add("</script>\n");
}

}  // namespace

std::string to_html(const ReportDocument& document) {
  const std::string title = title_of(document);
  const std::vector<Section> sections = later_sections(document);
  Markup html;
  write_head(html, title);
  html.add("<body>");
  write_navigation(html, title, sections);
  html.add(R"(<main id="/report">)");
  write_answer(html, answer_of(document), *document.graph);
  html.add(R"(<section id="/requirements"><h2>Requirements</h2><noscript><p class="omission">The list and its plots )"
           "need scripts. The report in CSV has every status.</p></noscript></section>\n");
  html.add(
      R"(<section id="/matrix"><h2>Trace matrix</h2><noscript><p class="omission">It needs scripts.</p></noscript></section>)");
  for (const Section& section : sections) write_section(html, section);
  html.add("</main><footer>Written by Warrant {} from the evidence at hand.</footer>\n", version());
  write_data(html, page_data(document));
  html.add(R"(<script type="module">)").add_unescaped(page_script().text);
  html.add("</script></body></html>\n");
  return std::move(html).text();
}

}  // namespace warrant::reporting
