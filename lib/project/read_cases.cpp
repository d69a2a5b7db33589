#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <warrant/expr/traverse.hpp>
#include <warrant/logic/inspect.hpp>

#include "project/loader.hpp"

namespace warrant::detail {
namespace {

/// What a suite hands down. `shared.work` is an Experiment.
struct Inheritance {
  Case shared;
  std::vector<Sentence> criteria;
  std::vector<const Json*> link_owners;
};

/// The keys that suites, cases and campaigns have in common, and `more`.
std::vector<std::string_view> keys_with(std::span<const std::string_view> more) {
  std::vector<std::string_view> keys{"name",    "description", "tags",     "model",    "component",
                                     "variant", "criteria",    "verifies", "tolerance"};
  keys.insert(keys.end(), more.begin(), more.end());
  return keys;
}

double read_tolerance(const Json& json) {
  if (json.number() < 0) json.fail("bad-tolerance", "a tolerance may not be negative");
  return json.number();
}

void add_tags(std::vector<std::string>& tags, const Json& owner) {
  const Json* const given = owner.find("tags");
  if (given == nullptr) return;
  for (const Json& tag : one_or_more(*given)) {
    if (std::ranges::count(tags, nonblank(tag)) == 0) tags.push_back(tag.string());
  }
}

/// Those in a list are numbered. Those in an object have names, and replace inherited ones of the same name.
void add_criteria(std::vector<Sentence>& criteria, const Json& json) {
  const bool are_named = json.is(Json::Kind::object);
  for (const Json& criterion : are_named ? json.members() : one_or_more(json)) {
    if (are_named) std::erase_if(criteria, [&](const Sentence& other) { return other.id == criterion.key(); });
    std::string id = are_named ? criterion.key() : fmt::format("criterion {}", criteria.size() + 1);
    criteria.push_back(to_sentence(std::move(id), criterion.source_text()));
  }
}

/// `inherited`, changed by all keys of `json` but those of the experiment.
Inheritance refine(const Loader& loader, const Json& json, Inheritance inherited) {
  Case& shared = inherited.shared;
  add_tags(shared.tags, json);
  if (const Json* const model = json.find("model")) {
    shared.model = {path_from(loader.project.folder, loader.project.folder / nonblank(*model)), model->where()};
  }
  if (const Json* const component = json.find("component")) shared.component = component->string();
  if (const Json* const variant = json.find("variant")) shared.variant = loader.variant(*variant);
  if (const Json* const tolerance = json.find("tolerance")) shared.tolerance = read_tolerance(*tolerance);
  for (const Json& baseline : json.members_of("baselines")) {
    std::erase_if(shared.baselines, [&](const Baseline& other) { return other.measure.text == baseline.key(); });
    shared.baselines.push_back(read_baseline(baseline));
  }
  if (const Json* const criteria = json.find("criteria")) add_criteria(inherited.criteria, *criteria);
  inherited.link_owners.push_back(&json);
  return inherited;
}

/// The criteria of each case get variables of their own in the shared specification.
void parse_criteria(const std::vector<Sentence>& sentences, Case& one, Specification& shared) {
  Specification own = parse_specification({}, sentences).collect(one.problems);
  Substitution copier(own.graph, shared.graph);
  for (Declaration declaration : own.declarations) {
    const Expr original = declaration.variable;
    declaration.variable = shared.graph.variable(own.graph.name(original), own.graph.type(original));
    copier.bind(original, declaration.variable);
    shared.declarations.push_back(std::move(declaration));
  }
  for (Requirement& original : own.requirements) {
    refuse_prose(original, one.problems);
    original.is_assumption = false;  // Whatever its name says.
    Requirement criterion = original;
    criterion.project = "the criteria of a case";
    for_each_expression(criterion, [&](Expr& root) { root = copier.copy(root, [](Expr) { return Expr{}; }); });
    one.criteria.push_back(shared.requirements.size());
    shared.requirements.push_back(std::move(criterion));
  }
  one.criteria_alone = std::make_shared<const Specification>(std::move(own));
}

void check_baselines(Case& one) {
  const std::vector<Assignment>& measures = std::get<Experiment>(one.work).measures;
  const auto name = [](const Assignment& measure) -> const std::string& { return measure.name.text; };
  for (const Baseline& baseline : one.baselines) {
    if (std::ranges::count(measures, baseline.measure.text, name) > 0) continue;
    const std::string hint = did_you_mean(baseline.measure.text, measures, name);
    one.problems.push_back({"unknown-measure",
                            fmt::format("the case '{}' has no measure '{}'", one.name, baseline.measure.text),
                            baseline.measure.origin, hint.empty() ? "define it under \"measures\"" : hint});
  }
}

ContentHash hash_case(const Case& one, ContentHash work, const Specification& specification) {
  Hasher hasher;
  hasher.add(work).add(one.variant).add(one.model.text).add(one.component).add(one.tolerance);
  for (const Baseline& baseline : one.baselines) {
    hasher.add("baseline").add(baseline.measure.text).add(baseline.value).add(baseline.tolerance);
  }
  for (const std::size_t index : one.criteria) {
    hasher.add(specification.requirements[index].id).add(specification.requirements[index].text);
  }
  for (const SourceText& id : one.requirements) hasher.add("requirement").add(id.text);
  return hasher.hash();
}

class CaseReader {
 public:
  explicit CaseReader(Loader& loader) : loader_(loader) {}

  /// Its depth is that of the JSON, which has a limit.
  void read_members(const Json& suite, const Inheritance& inherited) {
    for (const Json& json : suite.elements_of("cases")) read_case(json, inherited);
    for (const Json& json : suite.elements_of("campaigns")) read_one_campaign(json, inherited);
    for (const Json& json : suite.elements_of("suites")) {
      json.allow_only({"baselines", "cases", "campaigns", "suites"}, keys_with(experiment_keys));
      Inheritance inner = refine(loader_, json, inherited);
      inner.shared.work = experiment_of(json, inherited);
      inner.shared.suite += (inner.shared.suite.empty() ? "" : " / ") + nonblank(json.at("name"));
      read_members(json, inner);
    }
  }

  void read_check(const Json& json) {
    Case one{.suite = std::string(traceability_tier), .tags = {std::string(traceability_tier)}, .where = json.where()};
    one.work = read_integrity_check(json);
    one.name = std::get<IntegrityCheck>(one.work).name;
    one.hash = hash_of(json.raw_text());
    add_tags(one.tags, json);
    keep(std::move(one));
  }

  void keep(Case one) {
    if (const auto [first, is_new] = places_.emplace(one.name, one.where); !is_new) {
      fail("duplicate-name", fmt::format("the name '{}' is given to two cases", one.name), one.where,
           "the other is at " + to_string(first->second));
    }
    if (one.kind() != CaseKind::integrity) {
      loader_.declare_test({.id = one.name,
                            .attributes = {{"definition", to_string(one.hash)}, {"tags", join(one.tags)}},
                            .set = one.suite,
                            .variant = one.variant,
                            .where = one.where});
    }
    loader_.project.cases.push_back(std::move(one));
  }

 private:
  Experiment experiment_of(const Json& json, const Inheritance& inherited) {
    return read_experiment(json, loader_.project.folder, std::get<Experiment>(inherited.shared.work))
        .collect(loader_.project.diagnostics);
  }

  /// A case or campaign with all but its work.
  Case start(const Json& json, const Inheritance& inherited) {
    Inheritance own = refine(loader_, json, inherited);
    Case one = std::move(own.shared);
    one.name = nonblank(json.at("name"));
    one.where = json.at("name").where();
    if (one.model.text.empty()) {
      json.at("name").fail("missing-key", "neither this nor a suite around it has a \"model\"");
    }
    if (!own.criteria.empty()) parse_criteria(own.criteria, one, loader_.project.specification);
    for (const Json* const owner : own.link_owners) loader_.add_links(LinkType::verify, one.name, *owner, "verifies");
    return one;
  }

  void read_case(const Json& json, const Inheritance& inherited) {
    json.allow_only({"baselines"}, keys_with(experiment_keys));
    Case one = start(json, inherited);
    one.work = experiment_of(json, inherited);
    check_baselines(one);
    one.hash = hash_case(one, hash_of(std::get<Experiment>(one.work)), loader_.project.specification);
    keep(std::move(one));
  }

  void read_one_campaign(const Json& json, const Inheritance& inherited) {
    json.allow_only({"requirements"}, keys_with(campaign_keys));
    Case one = start(json, inherited);
    one.baselines.clear();
    one.work = read_campaign(json, loader_.project.folder, std::get<Experiment>(inherited.shared.work))
                   .collect(loader_.project.diagnostics);
    if (const Json* const ids = json.find("requirements")) {
      for (const Json& id : one_or_more(*ids)) one.requirements.push_back({id.string(), id.where()});
    }
    one.hash = hash_case(one, hash_of(std::get<Campaign>(one.work)), loader_.project.specification);
    keep(std::move(one));
  }

  Loader& loader_;
  NameMap<Location> places_;
};

void check_listed_requirements(const Project& project, Case& campaign) {
  for (const SourceText& id : campaign.requirements) {
    if (project.formal.contains(id.text)) continue;
    if (project.graph->find(id.text)) {
      campaign.problems.push_back({"not-formal", fmt::format("{} has no formal text to check", id.text), id.origin,
                                   "give it some, or state \"criteria\" here"});
    } else {
      campaign.problems.push_back(
          {"unknown-id", fmt::format("there is no requirement '{}'", id.text), id.origin,
           did_you_mean(id.text, project.formal, [](const auto& entry) -> const std::string& { return entry.first; })});
    }
  }
}

}  // namespace

Baseline read_baseline(const Json& json) {
  Baseline baseline{.measure = {json.key(), json.key_where()}};
  if (json.is(Json::Kind::object)) {
    json.allow_only({"value", "tolerance"});
    baseline.value = json.at("value").number();
    if (const Json* const tolerance = json.find("tolerance")) baseline.tolerance = read_tolerance(*tolerance);
  } else {
    baseline.value = json.number();
  }
  return baseline;
}

void read_cases(Loader& loader) {
  CaseReader reader(loader);
  reader.read_members(loader.root, {});
  for (Case& one : read_trade(loader)) reader.keep(std::move(one));
  for (const Json& json : loader.root.elements_of("traceability")) reader.read_check(json);
}

void check_cases(Loader& loader) {
  Project& project = loader.project;
  for (Case& one : project.cases) {
    if (one.kind() == CaseKind::integrity) continue;
    const std::vector<std::string> verified = verified_by(project, one.name);
    if (!verified.empty() && one.variant.empty() && !project.variants.empty()) throw loader.unstated_variant(one.where);
    check_listed_requirements(project, one);

    const bool checks_something =
        one.kind() == CaseKind::analysis || !one.baselines.empty() || !one.criteria.empty() ||
        !one.requirements.empty() ||
        std::ranges::any_of(verified, [&](const std::string& id) { return project.formal.contains(id); });
    const bool only_explores = one.kind() == CaseKind::campaign && verified.empty();
    if (!checks_something && !only_explores) {
      one.problems.push_back({"checks-nothing", fmt::format("the case '{}' checks nothing", one.name), one.where,
                              "give it baselines, criteria, or a Verify link to a requirement with formal text"});
    }
    append(project.diagnostics, one.problems);
  }
}

}  // namespace warrant::detail
