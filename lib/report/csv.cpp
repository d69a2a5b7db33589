#include <warrant/table/csv_writer.hpp>

#include "report/formats.hpp"
#include "report/outline.hpp"

namespace warrant::reporting {

std::string to_csv(const ReportDocument& document) {
  const LinkGraph& graph = *document.graph;
  std::string text;
  CsvWriter csv([&](std::string_view row) { text += row; });
  csv.row(std::array{"id", "variant", "status", "implementation", "kind", "set", "title", "text", "formal", "reason",
                     "cause at", "why", "detail", "evidence"});
  for (std::size_t index = 0; index < document.grounds.size(); ++index) {
    const RequirementStatus& row = document.status.requirements[index];
    const ItemIndex item = graph.at(row.id);
    csv.text(row.id).text(row.variant).text(name_of(row.status));
    csv.text(name_of(row.implementation, Aspect::implementation)).text(name_of(graph.kind(item))).text(graph.set(item));
    csv.text(graph.title(item)).text(graph.text(item)).text(graph.formal(item));
    csv.text(name_of(row.cause.reason)).text(row.cause.at).text(to_string(row.cause));
    const StatusGround* const cause = own_cause(document, index);
    csv.text(cause != nullptr ? describe_ground(*cause) : "");
    std::string evidence;
    for (const StatusGround& ground : document.grounds[index]) {
      if (ground.source.empty()) continue;
      evidence.append(evidence.empty() ? "" : "; ").append(ground.source).append(": ").append(name_of(ground.status));
    }
    csv.text(evidence).end_row();
  }
  return text;
}

}  // namespace warrant::reporting
