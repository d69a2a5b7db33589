#include <warrant/report/document.hpp>

namespace warrant {

std::vector<std::vector<StatusGround>> grounds_of(const StatusEngine& engine, const StatusReport& status) {
  std::vector<std::vector<StatusGround>> grounds;
  grounds.reserve(status.requirements.size());
  for (const RequirementStatus& row : status.requirements) {
    for (StatusGround& ground : grounds.emplace_back(engine.grounds(row.id, row.variant).value())) {
      for (std::string& input : ground.changed_inputs) {
        if (input == row.id) input = "the text of " + row.id;
      }
    }
  }
  return grounds;
}

Result<ReportDocument> make_document(const StatusEngine& engine, const CoveragePolicy& policy, std::string title) {
  return attempt<ReportDocument>([&] {
    Result<StatusReport> status = engine.report(policy);
    ReportDocument document{.title = std::move(title),
                            .graph = std::make_shared<const LinkGraph>(engine.graph()),
                            .variants = engine.variants(),
                            .judgement = judgement_of(status),
                            .problems = status.diagnostics()};
    document.status = std::move(status.value());
    document.grounds = grounds_of(engine, document.status);
    return Result<ReportDocument>(std::move(document), status.diagnostics());
  });
}

}  // namespace warrant
