#include <algorithm>

#include "report/markup.hpp"

namespace warrant::reporting {
namespace {

constexpr std::size_t most_problems_shown = 20;
constexpr std::size_t most_causes_shown = 8;
constexpr std::size_t most_ids_of_a_cause = 6;

void write_problems(Markup& html, const std::vector<std::string>& problems) {
  if (problems.empty()) return;
  const std::size_t shown = std::min(problems.size(), most_problems_shown);
  html.add(R"(<ul class="problems">)");
  for (const std::string& problem : std::span(problems).first(shown)) html.add("<li>{}</li>", problem);
  if (shown < problems.size()) {
    html.add("<li>And {} more, which the command lists.</li>", with_separators(problems.size() - shown));
  }
  html.add("</ul>\n");
}

/// Best first. One failure among a million still gets a part that can be seen.
void write_stack(Markup& html, const StatusCounts& counts) {
  constexpr double least_share = 0.012;
  const auto present =
      static_cast<double>(status_names.size() - static_cast<std::size_t>(std::ranges::count(counts.by_status, 0U)));
  html.add(R"(<svg class="stack" aria-hidden="true">)");
  double start = 0;
  for (std::size_t status = status_names.size(); status-- > 0;) {
    if (counts.by_status[status] == 0) continue;
    const double share = static_cast<double>(counts.by_status[status]) / static_cast<double>(counts.total());
    const double width = least_share + share * (1 - present * least_share);
    html.add(R"(<rect class="{}" x="{}" width="{}" height="100%"/>)", status_names[status], as_percentage(start),
             as_percentage(width));
    start += width;
  }
  html.add("</svg>");
}

void write_variant(Markup& html, const VariantSummary& variant) {
  const StatusCounts& counts = variant.verification;
  html.add(R"(<article class="variant"><h3>{})", variant.name.empty() ? "All requirements" : variant.name);
  if (!variant.name.empty()) html.add(R"( <span class="tag">{}</span>)", variant.is_judged ? "judged" : "not judged");
  html.add(R"(</h3><p class="figure"><strong>{}</strong> of {} passed <span>{} implemented</span></p>)",
           with_separators(counts[Status::passed]), with_separators(counts.total()),
           with_separators(variant.implementation[Status::passed]));
  write_stack(html, counts);
  html.add(R"(<p class="counts">)");
  for (std::size_t status = status_names.size(); status-- > 0;) {
    if (counts.by_status[status] == 0) continue;
    html.add(R"(<a class="badge {}" href="#/requirements?status={}&amp;variant={}">{} {}</a> )", status_names[status],
             status_names[status], percent_encoded(variant.name), with_separators(counts.by_status[status]),
             status_names[status]);
  }
  html.add("</p>");
  if (!variant.standing.empty()) html.add(R"(<p class="standing">{}</p>)", variant.standing);
  html.add("</article>\n");
}

void write_cause(Markup& html, const RootCause& cause, const LinkGraph& graph) {
  html.add("<li>").badge(cause.status, name_of(cause.status));
  html.add(R"(<div><p class="headline">)");
  const std::size_t shown = std::min(cause.requirements.size(), most_ids_of_a_cause);
  if (cause.requirements.size() == 1) {
    const std::string& id = cause.requirements.front();
    const std::string_view title = graph.title(graph.at(id));
    html.item_link(id, title.empty() ? id : id + " " + std::string(title));
    html.add(": {}", cause.headline);
  } else if (graph.find_id(cause.source)) {
    html.item_link(cause.source, cause.headline);
  } else {
    html.add("{}", cause.headline);
  }
  for (const std::string& variant : cause.variants) html.add(R"( <span class="tag">{}</span>)", variant);
  if (!cause.blocks) html.add(R"( <span class="aside">does not count against the policy</span>)");
  html.add("</p>");
  if (!cause.detail.empty()) html.add(R"(<p class="finding">{}</p>)", cause.detail);
  if (shown > 1) {
    html.add(R"(<p class="ids">)");
    for (const std::string& id : std::span(cause.requirements).first(shown)) {
      html.item_link(id, id);
      html.add(" ");
    }
    if (shown < cause.requirements.size()) html.add("and {} more", with_separators(cause.requirements.size() - shown));
    html.add("</p>");
  }
  html.add("</div></li>\n");
}

void write_causes(Markup& html, const std::vector<RootCause>& causes, const LinkGraph& graph) {
  if (causes.empty()) return;
  const std::size_t shown = std::min(causes.size(), most_causes_shown);
  html.add(R"(<h2>Look at first</h2><ol class="causes">)");
  for (const RootCause& cause : std::span(causes).first(shown)) write_cause(html, cause, graph);
  html.add("</ol>");
  if (shown == causes.size()) return;
  html.add(R"(<p class="aside">And {}. The <a href="#/requirements">requirements</a> list the worst first.</p>)",
           count_of(causes.size() - shown, "more cause"));
}

}  // namespace

void write_answer(Markup& html, const Answer& answer, const LinkGraph& graph) {
  html.add(R"(<section id="/summary"><div class="verdict {}"><h2>{}</h2><p>{}</p></div>)", name_of(answer.mark),
           answer.headline, answer.explanation);
  write_problems(html, answer.problems);
  html.add(R"(<div class="variants">)");
  for (const VariantSummary& variant : answer.variants) write_variant(html, variant);
  html.add("</div>\n");
  write_causes(html, answer.causes, graph);
  html.add("</section>\n");
}

}  // namespace warrant::reporting
