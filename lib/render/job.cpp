#include "render/job.hpp"

#include <fmt/core.h>

#include <warrant/monitor/obligation.hpp>

#include "render/prose.hpp"

namespace warrant::rendering {

std::string title_of(const Requirement& requirement) {
  return fmt::format("{} {}{}{}", requirement.is_assumption ? "Assumption" : "Requirement", requirement.id,
                     requirement.text.empty() ? "" : ": ", requirement.text);
}

std::vector<std::string> caption_of(const Job& job, const Member& member) {
  std::vector<std::string> paragraphs{title_of(*member.requirement)};
  for (const std::string& definition : definitions_of(job.specification, member.defined)) {
    paragraphs.push_back("where " + definition);
  }
  return paragraphs;
}

std::vector<std::string> preamble_of(const Job& job, const std::string& subject) {
  std::vector<std::string> paragraphs{fmt::format("{}: {}. Do not edit it.", generated_mark, subject)};
  if (job.options->period) paragraphs.push_back(fmt::format("One step is {} s.", *job.options->period));
  if (job.options->tolerance > 0) {
    paragraphs.push_back(fmt::format("Reals that differ by no more than {} are equal.", job.options->tolerance));
  }
  paragraphs.insert(paragraphs.end(), job.omissions.begin(), job.omissions.end());
  return paragraphs;
}

double steps_in(const Job& job, double amount, TimeUnit unit) {
  if (unit == TimeUnit::ticks) return amount;
  if (!job.options->period) fail("no-time", "there is no period");
  return warrant::steps_in({amount, unit}, *job.options->period);
}

Expr compare_for_equality(Graph& graph, Op op, Expr a, Expr b, double tolerance) {
  if (tolerance == 0 || (graph.type(a) != Type::real && graph.type(b) != Type::real)) return graph.apply(op, a, b);
  const Expr distance = graph.apply(Op::abs, graph.constant_value(b) == 0 ? a : graph.apply(Op::subtract, a, b));
  return graph.apply(op == Op::equal ? Op::less_equal : Op::greater, distance, graph.constant(tolerance));
}

}  // namespace warrant::rendering
