#include <algorithm>
#include <array>
#include <map>
#include <set>

#include <fmt/core.h>

#include <warrant/interchange/import.hpp>
#include <warrant/support/files.hpp>

#include "project/loader.hpp"

namespace warrant::detail {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> read_inputs(const Project& project, const Json& owner) {
  std::vector<std::string> inputs;
  const Json* const paths = owner.is(Json::Kind::object) ? owner.find("inputs") : nullptr;
  if (paths == nullptr) return inputs;
  for (const Json& path : one_or_more(*paths)) {
    if (!path_exists(project.folder / nonblank(path))) path.fail("file", "there is no file or folder at this path");
    inputs.push_back(path_from(project.folder, project.folder / path.string()));
  }
  return inputs;
}

void read_review(Loader& loader, const Json& json) {
  constexpr std::array<std::string_view, 2> kinds{"review", "analysis"};
  constexpr std::array<std::string_view, 2> outcomes{"passed", "failed"};
  json.allow_only({"id", "kind", "verifies", "outcome", "approver", "date", "detail", "variant", "inputs"});
  const Json* const kind = json.find("kind");
  const Json& date = json.at("date");
  Evidence evidence{
      .source = nonblank(json.at("id")),
      .outcome = json.at("outcome").one_of(outcomes) == 0 ? EvidenceOutcome::passed : EvidenceOutcome::failed,
      .kind = kind != nullptr && kind->one_of(kinds) == 1 ? EvidenceKind::analysis : EvidenceKind::review,
      .approver = nonblank(json.at("approver")),
      .detail = optional_text(json, "detail")};
  OutsideResults review{.name = evidence.source,
                        .digest = Hasher().add(evidence.source).add(trim(nonblank(date))).hash(),
                        .excerpt = std::string(date.raw_text()),
                        .inputs = read_inputs(loader.project, json)};
  const std::vector<std::string> variants = loader.served_variants(json);
  for (const std::string& variant : variants) {
    evidence.variant = variant;
    review.outcomes.push_back(evidence);
  }
  loader.declare_test({.id = review.name,
                       .attributes = {{std::string(approver_attribute), evidence.approver},
                                      {"outcome", std::string(name_of(evidence.outcome))},
                                      {"date", date.string()}},
                       .variant = variants.size() == 1 ? variants.front() : "",
                       .where = json.at("id").where()});
  loader.add_links(LinkType::verify, review.name, json, "verifies");
  if (loader.graph.outgoing(loader.graph.at(review.name)).empty()) {
    json.at("id").fail("checks-nothing", "this verifies nothing", "name the requirements under \"verifies\"");
  }
  loader.project.outside.push_back(std::move(review));
}

EvidenceOutcome evidence_outcome(TestOutcome outcome) {
  if (outcome == TestOutcome::passed) return EvidenceOutcome::passed;
  return outcome == TestOutcome::failed ? EvidenceOutcome::failed : EvidenceOutcome::skipped;
}

/// Reads files of test results, and then gives each linked test its outcomes.
class ResultsReader {
 public:
  explicit ResultsReader(Loader& loader) : loader_(loader), project_(loader.project) {
    for (const Case& one : project_.cases) own_sources_.insert(one.name);
    for (const OutsideResults& review : project_.outside) {
      if (own_sources_.insert(review.name).second) continue;
      fail("duplicate-name", fmt::format("the id '{}' is that of a case or another review", review.name),
           loader.root.at("reviews").where());
    }
  }

  void read_entry(const Json& entry) {
    Mapping mapping;
    if (entry.is(Json::Kind::object)) {
      entry.allow_only({"path", "variant", "mapping", "inputs"});
      if (const Json* const given = entry.find("mapping")) mapping = read_mapping(*given);
    }
    mapping.format = ImportFormat::junit;
    const std::vector<std::string> variants = loader_.served_variants(entry);
    const std::vector<std::string> inputs = read_inputs(project_, entry);
    for (const fs::path& path : paths_of(project_, entry)) {
      std::error_code ignored;
      const std::vector<fs::path> files =
          fs::is_regular_file(path, ignored) ? std::vector{path} : files_matching(path, "*.xml", project_.artifacts);
      for (const fs::path& file : files) read_results_file(file, mapping, variants, inputs);
      if (!files.empty()) continue;
      project_.missing_results.push_back(path_from(project_.folder, path));
      project_.diagnostics.push_back({"no-results", "there are no results at " + project_.missing_results.back(),
                                      entry.where(), "run the tests that write them", Severity::warning});
    }
  }

  void give_outcomes() {
    LinkGraph& graph = loader_.graph;
    const TestIndex index(results_);
    declare_named_tests(index);
    std::vector<bool> is_linked(results_.size());
    for (ItemIndex item = 0; item < graph.id_count(); ++item) {
      if (graph.exists(item) && graph.kind(item) != ItemKind::test && graph.kind(item) != ItemKind::code) continue;
      const auto links = graph.outgoing(item);
      const auto link = std::find_if(links.begin(), LinkGraph::Edges::end(),
                                     [](const LinkEdge& edge) { return edge.type == LinkType::verify; });
      const std::string test(graph.id(item));
      if (link == LinkGraph::Edges::end() || own_sources_.contains(test)) continue;
      const auto found = index.find(test);
      for (const std::size_t position : found) {
        add_outcome(test, position);
        is_linked[position] = true;
      }
      if (!graph.exists(item)) declare_linked_test(test, graph.link((*link).index).where, !found.empty());
    }
    warn_of_unlinked_failures(is_linked);
  }

 private:
  struct Origin {
    std::size_t outside;   ///< In Project::outside.
    std::size_t variants;  ///< In variant_lists_.
  };

  void read_results_file(const fs::path& file, const Mapping& mapping, const std::vector<std::string>& variants,
                         const std::vector<std::string>& inputs) {
    std::string bytes = read_file(file).value();
    project_.outside.push_back(
        {.name = path_from(project_.folder, file), .digest = digest_of_results(bytes), .inputs = inputs});
    variant_lists_.push_back(variants);
    Imported imported = import_bytes(std::move(bytes), file.string(), mapping).collect(project_.diagnostics);
    for (const Link& link : imported.links) add_named_link(link);
    for (TestResult& result : imported.results) {
      results_.push_back(std::move(result));
      origins_.push_back({project_.outside.size() - 1, variant_lists_.size() - 1});
    }
  }

  void add_named_link(const Link& link) {
    LinkGraph& graph = loader_.graph;
    if (own_sources_.contains(link.from)) {
      fail("duplicate-name", fmt::format("the test '{}' has the name of a case or a review", link.from), link.where);
    }
    named_.try_emplace(link.from, link.where);
    const auto from = graph.find_id(link.from);
    const auto to = graph.find_id(link.to);
    if (!from || !to || graph.links_between(*from, *to, link.type).empty()) graph.add(link).value();
  }

  /// A test that only results name belongs to one variant if all its results do, those that name nothing included.
  void declare_named_tests(const TestIndex& index) {
    for (const auto& [name, where] : named_) {
      if (loader_.graph.find(name)) continue;
      std::set<std::string> served;
      for (const std::size_t position : index.find(name)) {
        const std::vector<std::string>& variants = variant_lists_[origins_[position].variants];
        served.insert(variants.begin(), variants.end());
      }
      loader_.declare_test({.id = name, .variant = served.size() == 1 ? *served.begin() : "", .where = where});
    }
  }

  void add_outcome(const std::string& test, std::size_t position) {
    const TestResult& result = results_[position];
    OutsideResults& file = project_.outside[origins_[position].outside];
    for (const std::string& variant : variant_lists_[origins_[position].variants]) {
      file.outcomes.push_back({.source = test,
                               .outcome = evidence_outcome(result.outcome),
                               .variant = variant,
                               .detail = fmt::format("{} in {}{}{}", result.name, file.name,
                                                     result.detail.empty() ? "" : ": ", result.detail)});
    }
  }

  /// A test that breaks down early may not get to name its requirements.
  void warn_of_unlinked_failures(const std::vector<bool>& is_linked) {
    std::vector<const TestResult*> failures;
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (!is_linked[i] && results_[i].outcome == TestOutcome::failed) failures.push_back(&results_[i]);
    }
    if (failures.empty()) return;
    project_.diagnostics.push_back(
        {"unlinked-failure",
         fmt::format("{} failed without counting for any requirement; the first is '{}'",
                     counted(failures.size(), "test"), failures.front()->name),
         failures.front()->where,
         "link tests in a source too, since one that breaks down may not name its requirements", Severity::warning});
  }

  /// A test that did not run is often absent from its runner's report, so a link from it does not dangle.
  void declare_linked_test(const std::string& test, const Location& where, bool has_result) {
    loader_.declare_test({.id = test, .where = where});
    if (has_result || !project_.missing_results.empty()) return;
    if (++absent_tests_ > max_like_import_diagnostics) return;
    Suggestion suggestion(test);
    for (const TestResult& result : results_) suggestion.consider(result.name);
    for (const std::string& name : own_sources_) suggestion.consider(name);
    project_.diagnostics.push_back({"no-result",
                                    fmt::format("no result names the test '{}', so it is unexecuted", test), where,
                                    suggestion.hint(), Severity::warning});
  }

  Loader& loader_;
  Project& project_;
  std::set<std::string> own_sources_;      ///< Cases and reviews, whose outcomes no file of results may give.
  std::map<std::string, Location> named_;  ///< The tests whose results name requirements.
  std::vector<TestResult> results_;
  std::vector<Origin> origins_;  ///< For each of results_.
  std::vector<std::vector<std::string>> variant_lists_;
  std::size_t absent_tests_ = 0;
};

}  // namespace

ContentHash digest_of_results(std::string bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  std::erase_if(bytes, [](char byte) { return static_cast<unsigned char>(byte) <= ' '; });
  return hash_of(bytes);
}

void read_outside_results(Loader& loader) {
  for (const Json& json : loader.root.elements_of("reviews")) read_review(loader, json);
  for (const Item& item : loader.mentioned) {
    if (!loader.graph.find(item.id)) loader.graph.add(item).value();
  }
  ResultsReader reader(loader);
  const auto entries = loader.root.elements_of("results");
  if (entries.empty() || !loader.with_results) return;
  for (const Json& entry : entries) reader.read_entry(entry);

  reader.give_outcomes();
}

}  // namespace warrant::detail
