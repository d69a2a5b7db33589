#pragma once
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <warrant/links/graph.hpp>
#include <warrant/links/selector.hpp>
#include <warrant/links/suspect.hpp>
#include <warrant/status/evidence.hpp>
#include <warrant/status/report.hpp>
#include <warrant/status/status.hpp>

namespace warrant {

/// The status of each requirement in each variant, as a pure function of a graph, the evidence, the present inputs and
/// the ledger of links. Any of them may change at any time and in any order; there is no refresh step.
/// Threads may share an engine while none of them changes it or its graph.
class StatusEngine {
 public:
  /// Follows later changes to `graph`. With no `variants`, it takes those that the graph's items name now.
  explicit StatusEngine(std::shared_ptr<const LinkGraph> graph, std::vector<std::string> variants = {});
  explicit StatusEngine(LinkGraph graph, std::vector<std::string> variants = {});
  StatusEngine(StatusEngine&&) noexcept;
  StatusEngine& operator=(StatusEngine&&) noexcept;
  ~StatusEngine();

  [[nodiscard]] const LinkGraph& graph() const;

  /// One empty name if there are no variants.
  [[nodiscard]] const std::vector<std::string>& variants() const;

  /// Replaces any evidence of the same requirement, source and variant, and visits only the requirements whose status
  /// changes, and their parents. Errors: a variant that is unknown or not stated, a review or analysis with no
  /// approver, and no wording for a requirement that the graph lacks.
  Result<> record(Evidence evidence);

  /// Records each in turn or, if one has an error, none.
  Result<> record_all(std::vector<Evidence> evidence);

  /// Drops the evidence of one source about one requirement, in every variant.
  void forget(std::string_view requirement, std::string_view source);

  /// All that was recorded, sorted by requirement, source and variant.
  [[nodiscard]] std::vector<Evidence> evidence() const;

  /// States what an input is now. Evidence is stale if one of its inputs has another hash, or none.
  void set_input(std::string_view name, ContentHash hash);
  void remove_input(std::string_view name);

  /// A suspect link makes the requirement that it points to stale.
  void set_ledger(LinkLedger ledger, SuspectPolicy policy = {});

  /// `variant` may be empty only if there are no variants.
  [[nodiscard]] Result<Status> status(std::string_view requirement, std::string_view variant = {},
                                      Aspect aspect = Aspect::verification) const;

  /// The status of the needs and requirements that `selection` chooses; if there are none, that is an error. The
  /// diagnostics include find_flaws(), so a flawed graph is never judged satisfied.
  [[nodiscard]] Result<StatusReport> report(const CoveragePolicy& policy = {},
                                            const ItemSelector& selection = {}) const;

  /// In one variant or, if `variant` is empty, in each.
  [[nodiscard]] Result<Explanation> explain(std::string_view requirement, std::string_view variant = {}) const;

  /// What bears on a requirement's verification directly, worst first: StatusAccount::grounds without the children.
  /// Unlike explain(), it takes time only in proportion to the requirement's own links.
  [[nodiscard]] Result<std::vector<StatusGround>> grounds(std::string_view requirement,
                                                          std::string_view variant = {}) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace warrant
