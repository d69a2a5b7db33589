#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/core.h>

#include <warrant/status/engine.hpp>

#include "status/roll_up.hpp"

namespace warrant {

using status_detail::Evaluation;
using status_detail::Facts;
using status_detail::Finding;

namespace {

std::vector<std::string> settle_variants(const LinkGraph& graph, std::span<const std::string> declared) {
  std::vector<std::string> variants;
  for (const std::string& name : declared) {
    if (!name.empty() && std::ranges::find(variants, name) == variants.end()) variants.push_back(name);
  }
  if (!variants.empty()) return variants;
  std::set<std::string_view> named;
  for (const ItemIndex item : graph.items()) {
    if (!graph.variant(item).empty()) named.insert(graph.variant(item));
  }
  if (named.empty()) return {""};
  return {named.begin(), named.end()};
}

/// Fills in the variant where it is implied.
void settle_variant_of(Evidence& evidence, const Facts& facts, Diagnostics& warnings) {
  const auto source = facts.graph->find(evidence.source);
  const std::string_view own = source ? facts.graph->variant(*source) : "";
  const auto where = [&] { return source ? facts.graph->where(*source) : Location{}; };
  if (evidence.variant == all_variants && !facts.has_variants()) evidence.variant.clear();
  if (evidence.variant == all_variants) return;
  if (evidence.variant.empty()) evidence.variant = own;
  if (evidence.variant.empty() && facts.has_variants()) {
    fail("missing-variant", fmt::format("the result of '{}' does not say which variant it serves", evidence.source),
         where(), fmt::format("name one of {}, or '{}' for all", join(facts.variants), all_variants));
  }
  if (!facts.find_variant(evidence.variant)) throw Failure(facts.unknown_variant(evidence.variant, where()));
  if (own.empty() || own == evidence.variant) return;
  warnings.push_back({.code = "other-variant",
                      .message = fmt::format("'{}' belongs to variant '{}', so its result for '{}' does not count",
                                             evidence.source, own, evidence.variant),
                      .where = where(),
                      .severity = Severity::warning});
}

void require_complete(const Evidence& evidence) {
  if (evidence.requirement.empty() || evidence.source.empty()) {
    fail("missing-id", "evidence needs the ids of a requirement and a source");
  }
  const bool is_opinion = evidence.kind == EvidenceKind::review || evidence.kind == EvidenceKind::analysis;
  if (is_opinion && trim(evidence.approver).empty()) {
    fail("missing-approver", fmt::format("the {} '{}' of '{}' has no approver", name_of(evidence.kind), evidence.source,
                                         evidence.requirement));
  }
}

ItemIndex requirement_at(const LinkGraph& graph, std::string_view id) {
  const ItemIndex item = graph.at(id);
  if (!has_status(graph.kind(item))) {
    fail("no-status", fmt::format("'{}' is of the kind {}, which has no status", id, name_of(graph.kind(item))),
         graph.where(item), "only needs and requirements have one");
  }
  return item;
}

[[noreturn]] void fail_outside_variant(const LinkGraph& graph, ItemIndex item) {
  fail("other-variant", fmt::format("'{}' belongs to variant '{}' only", graph.id(item), graph.variant(item)),
       graph.where(item));
}

}  // namespace

struct StatusEngine::State {
  /// Worked out at the first question after a change.
  const Evaluation& evaluate() {
    const std::scoped_lock lock(mutex);
    if (!is_current()) {
      evaluation.reset();
      evaluation = std::make_unique<Evaluation>(facts);
    }
    return *evaluation;
  }

  [[nodiscard]] bool is_current() const { return evaluation && evaluation->revision == facts.graph->revision(); }

  [[nodiscard]] std::vector<LinkEdge> verify_links(std::string_view requirement, std::string_view source) const {
    const auto from = facts.graph->find_id(source);
    const auto to = facts.graph->find_id(requirement);
    return from && to ? facts.graph->links_between(*from, *to, LinkType::verify) : std::vector<LinkEdge>{};
  }

  /// Runs `change`, which may touch only the evidence along `links`, and carries its effect up the hierarchy.
  template <class Change>
  void change_evidence(std::span<const LinkEdge> links, Change change) {
    // Held here meanwhile, so that an exception cannot leave it half updated.
    std::unique_ptr<Evaluation> updated = is_current() ? std::move(evaluation) : nullptr;
    if (!updated) return change();

    const auto findings_by_variant = [&] {
      std::vector<std::vector<Finding>> findings(facts.variants.size());
      for (std::size_t variant = 0; variant < findings.size(); ++variant) {
        for (const LinkEdge& link : links) {
          updated->rules.add_link_findings(link, {Aspect::verification, variant}, findings[variant]);
        }
      }
      return findings;
    };
    const auto before = findings_by_variant();
    change();
    const auto after = findings_by_variant();
    for (std::size_t variant = 0; !links.empty() && variant < after.size(); ++variant) {
      updated->verification[variant].replace(links.front().to, before[variant], after[variant]);
    }
    evaluation = std::move(updated);
  }

  /// Moves from `batch`.
  Result<> record(std::span<Evidence> batch) {
    return attempt([&]() -> Result<> {
      Diagnostics warnings;
      for (Evidence& evidence : batch) {
        require_complete(evidence);
        settle_variant_of(evidence, facts, warnings);
        if (!evidence.wording) evidence.wording = wording_of(*facts.graph, facts.graph->at(evidence.requirement));
      }
      for (Evidence& evidence : batch) {
        for (const EvidenceInput& input : evidence.inputs) facts.inputs[input.name].cited = true;
        change_evidence(verify_links(evidence.requirement, evidence.source),
                        [&] { facts.evidence.put(std::move(evidence)); });
      }
      return {Done{}, std::move(warnings)};
    });
  }

  void change_input(std::string_view name, std::optional<ContentHash> hash) {
    status_detail::PresentInput& input = facts.inputs[std::string(name)];
    if (input.cited && input.hash != hash) evaluation.reset();
    input.hash = hash;
  }

  Facts facts;
  std::mutex mutex;
  std::unique_ptr<Evaluation> evaluation;
};

StatusEngine::StatusEngine(std::shared_ptr<const LinkGraph> graph, std::vector<std::string> variants)
    : state_(std::make_unique<State>()) {
  state_->facts.graph = graph ? std::move(graph) : std::make_shared<LinkGraph>();
  state_->facts.variants = std::move(variants);
  state_->facts.variants = settle_variants(*state_->facts.graph, state_->facts.variants);
}

StatusEngine::StatusEngine(LinkGraph graph, std::vector<std::string> variants)
    : StatusEngine(std::make_shared<LinkGraph>(std::move(graph)), std::move(variants)) {}

StatusEngine::StatusEngine(StatusEngine&&) noexcept = default;
StatusEngine& StatusEngine::operator=(StatusEngine&&) noexcept = default;
StatusEngine::~StatusEngine() = default;

const LinkGraph& StatusEngine::graph() const { return *state_->facts.graph; }
const std::vector<std::string>& StatusEngine::variants() const { return state_->facts.variants; }
std::vector<Evidence> StatusEngine::evidence() const { return state_->facts.evidence.sorted(); }

Result<> StatusEngine::record(Evidence evidence) { return state_->record({&evidence, 1}); }
Result<> StatusEngine::record_all(std::vector<Evidence> evidence) { return state_->record(evidence); }

void StatusEngine::forget(std::string_view requirement, std::string_view source) {
  state_->change_evidence(state_->verify_links(requirement, source),
                          [&] { state_->facts.evidence.erase(requirement, source); });
}

void StatusEngine::set_input(std::string_view name, ContentHash hash) { state_->change_input(name, hash); }
void StatusEngine::remove_input(std::string_view name) { state_->change_input(name, std::nullopt); }

void StatusEngine::set_ledger(LinkLedger ledger, SuspectPolicy policy) {
  state_->evaluation.reset();
  state_->facts.ledger = std::move(ledger);
  state_->facts.suspect_policy = std::move(policy);
}

Result<Status> StatusEngine::status(std::string_view requirement, std::string_view variant, Aspect aspect) const {
  return attempt<Status>([&] {
    const ItemIndex item = requirement_at(graph(), requirement);
    const std::size_t index = state_->facts.variant_index(variant);
    const Evaluation& evaluation = state_->evaluate();
    if (!evaluation.rules.belongs(item, index)) fail_outside_variant(graph(), item);
    return *evaluation[{aspect, index}].status(item);
  });
}

Result<StatusReport> StatusEngine::report(const CoveragePolicy& policy, const ItemSelector& selection) const {
  return attempt<StatusReport>([&] { return status_detail::make_report(state_->evaluate(), policy, selection); });
}

Result<std::vector<StatusGround>> StatusEngine::grounds(std::string_view requirement, std::string_view variant) const {
  return attempt<std::vector<StatusGround>>([&] {
    const ItemIndex item = requirement_at(graph(), requirement);
    const std::size_t index = state_->facts.variant_index(variant);
    const Evaluation& evaluation = state_->evaluate();
    if (!evaluation.rules.belongs(item, index)) fail_outside_variant(graph(), item);
    return own_grounds(evaluation.verification[index], item);
  });
}

Result<Explanation> StatusEngine::explain(std::string_view requirement, std::string_view variant) const {
  return attempt<Explanation>([&] {
    const ItemIndex item = requirement_at(graph(), requirement);
    const std::size_t first = variant.empty() ? 0 : state_->facts.variant_index(variant);
    const std::size_t end = variant.empty() ? variants().size() : first + 1;
    const Evaluation& evaluation = state_->evaluate();
    Explanation explanation{graph().item(item)};
    for (std::size_t index = first; index < end; ++index) {
      if (!evaluation.rules.belongs(item, index)) continue;
      explanation.variants.push_back({variants()[index], make_account(evaluation.verification[index], item),
                                      make_account(evaluation.implementation[index], item)});
    }
    if (explanation.variants.empty()) fail_outside_variant(graph(), item);
    return explanation;
  });
}

}  // namespace warrant
