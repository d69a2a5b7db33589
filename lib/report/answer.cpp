#include <algorithm>

#include <fmt/core.h>

#include "report/outline.hpp"

namespace warrant::reporting {
namespace {

void add_counts(StatusCounts& sum, const StatusCounts& more) {
  for (std::size_t status = 0; status < sum.by_status.size(); ++status) sum.by_status[status] += more.by_status[status];
}

std::vector<VariantSummary> summarise_variants(const ReportDocument& document) {
  std::vector<VariantSummary> variants;
  variants.reserve(document.variants.size());
  for (const std::string& name : document.variants) {
    VariantSummary summary{name, is_judged(document.status.policy, name)};
    for (const SetCoverage& set : document.status.coverage) {
      if (set.variant != name) continue;
      add_counts(summary.verification, set.verification);
      add_counts(summary.implementation, set.implementation);
    }
    summary.standing = describe_standing(document, name);
    variants.push_back(std::move(summary));
  }
  return variants;
}

/// Such as "Of 43 requirements: 31 uncovered, 12 passed."
std::string explain_counts(const std::vector<VariantSummary>& variants, const CoveragePolicy& policy) {
  StatusCounts counts;
  std::vector<std::string> unjudged;
  for (const VariantSummary& variant : variants) {
    if (variant.is_judged) {
      add_counts(counts, variant.verification);
    } else {
      unjudged.push_back(variant.name);
    }
  }
  if (counts.total() == 0) return "There is no requirement to judge.";
  const std::size_t judged = variants.size() - unjudged.size();
  std::string text = judged > 1
                         ? fmt::format("Added up over {} variants: {}.", judged, describe_counts(counts))
                         : fmt::format("Of {}: {}.", count_of(counts.total(), "requirement"), describe_counts(counts));
  if (policy.allow_uncovered && counts[Status::uncovered] > 0) {
    text += " The policy allows uncovered requirements, although nothing shows that they are met.";
  }
  if (policy.require_implementation) text += " The policy asks that each be implemented too.";
  if (!unjudged.empty()) text += fmt::format(" Shown but not judged: {}.", join(unjudged));
  return text;
}

std::vector<std::string> list_problems(const ReportDocument& document) {
  std::vector<std::string> lines;
  for (const Severity severity : {Severity::error, Severity::warning}) {
    for (const Diagnostic& problem : document.problems) {
      if (problem.severity != severity) continue;
      const std::string place = to_string(Location{shown_path(document, problem.where.file), problem.where.line});
      lines.push_back(fmt::format("{}{}: {}", severity == Severity::error ? "Error" : "Warning",
                                  place.empty() ? "" : " in " + place, problem.message));
    }
  }
  return lines;
}

}  // namespace

Answer answer_of(const ReportDocument& document) {
  const CoveragePolicy& policy = document.status.policy;
  Answer answer{.problems = list_problems(document),
                .variants = summarise_variants(document),
                .causes = find_root_causes(document)};
  answer.explanation = explain_counts(answer.variants, policy);
  const std::string scope = policy.variants.empty() ? "" : " for " + join(policy.variants);
  if (document.judgement == Judgement::wrong_input || has_errors(document.problems)) {
    answer.headline = "The project has errors, so it cannot be judged";
  } else if (document.judgement == Judgement::satisfied && judge(document.status) == Judgement::satisfied) {
    const bool has_gaps = std::ranges::any_of(answer.variants, [](const VariantSummary& variant) {
      return variant.is_judged && variant.verification[Status::uncovered] > 0;
    });
    answer.mark = has_gaps ? Status::justified : Status::passed;
    answer.headline = fmt::format("The evidence meets the policy{}{}", scope, has_gaps ? ", with gaps" : "");
  } else {
    answer.headline = "The evidence does not meet the policy" + scope;
  }
  return answer;
}

}  // namespace warrant::reporting
