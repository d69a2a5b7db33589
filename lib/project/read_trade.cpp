#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include <warrant/project/trade.hpp>

#include "project/loader.hpp"

namespace warrant::detail {
namespace {

/// Of a value, whatever its layout and its descriptions. Its depth is that of the JSON, which has a limit.
ContentHash hash_definition(const Json& json) {
  if (json.is(Json::Kind::string)) return hash_of(json.string());
  if (!json.is(Json::Kind::object) && !json.is(Json::Kind::array)) return hash_of(json.raw_text());
  Hasher hasher;
  for (const Json& part : json.is(Json::Kind::object) ? json.members() : json.elements()) {
    if (part.key() != "description") hasher.add(part.key()).add(hash_definition(part));
  }
  return hasher.hash();
}

class TradeReader {
 public:
  TradeReader(Loader& loader, const Json& json) : loader_(loader), project_(loader.project), json_(json) {}

  std::vector<Case> read() && {
    json_.allow_only({"components", "measures", "baselines"}, trade_study_keys);
    trade_ = {read_trade_study(json_), path_under("components"), read_component_layout(json_)};
    if (const Json* const scenarios = json_.find("scenarios"); scenarios && scenarios->is(Json::Kind::string)) {
      trade_.scenarios = path_under("scenarios");
    }
    for (const Json& measure : json_.members_of("measures")) trade_.measures.push_back(read_measure(measure));
    for (GateRow& row : trade_.study.gate) add_requirement(row);
    if (trade_.study.rules.totals.empty() && trade_.measures.empty()) {
      json_.fail("missing-key", R"(a study needs "totals" or "measures")");
    }

    if (const Json* const baselines = json_.find("baselines")) baselines->allow_only({"totals", "gate", "study"});
    for (const std::string& variant : variants_or_unnamed(project_)) {
      add_totals_case(variant);
      add_gate_case(variant);
    }
    if (const Json* const baselines = baselines_of("study")) {
      add_case(TradePart::study, "Trade study", "", numeric_baselines(*baselines));
    }
    project_.trade = std::make_shared<const ProjectTrade>(std::move(trade_));
    return std::move(cases_);
  }

 private:
  [[nodiscard]] SourceText path_under(std::string_view key) const {
    const Json* const path = json_.find(key);
    if (path == nullptr) return {};
    return {path_from(project_.folder, project_.folder / nonblank(*path)), path->where()};
  }

  /// The simulations that some names or patterns choose, each once.
  [[nodiscard]] std::vector<const Case*> cases_chosen(const Json& names) const {
    std::vector<const Case*> chosen;
    for (const Json& name : one_or_more(names)) {
      const bool is_exact = std::ranges::count(project_.cases, name.string(), &Case::name) > 0;
      bool matched = false;
      for (const Case& one : project_.cases) {
        if (one.kind() != CaseKind::simulation) continue;
        if (is_exact ? one.name != name.string() : !matches_wildcard(name.string(), one.name)) continue;
        matched = true;
        if (std::ranges::count(chosen, &one) == 0) chosen.push_back(&one);
      }
      if (matched) continue;
      name.fail("unknown-case", fmt::format("the project has no simulation case '{}'", name.string()),
                is_exact ? "" : did_you_mean(name.string(), project_.cases, &Case::name));
    }
    return chosen;
  }

  [[nodiscard]] MeasureSource read_measure(const Json& json) const {
    json.allow_only({"measure", "cases"});
    const Json* const alias = json.find("measure");
    MeasureSource source{json.key(), alias != nullptr ? alias->string() : json.key()};
    const Json& names = json.at("cases");
    const std::vector<const Case*> chosen = cases_chosen(names);
    for (const std::string& variant : variants_or_unnamed(project_)) {
      std::vector<std::string> serving;
      for (const Case* const one : chosen) {
        if (!variant.empty() && one->variant != variant && one->variant != all_variants) continue;
        require_measure(*one, source.measure, alias != nullptr ? *alias : json);
        serving.push_back(one->name);
      }
      if (serving.size() != 1) {
        names.fail("measure-cases",
                   fmt::format("{} must come from one case{}, not {}", source.name,
                               variant.empty() ? "" : " of the variant " + variant, serving.size()),
                   serving.empty() ? R"(a case serves the "variant" that it names)" : "these are " + join(serving));
      }
      source.cases.push_back(serving.front());
    }
    return source;
  }

  static void require_measure(const Case& one, const std::string& name, const Json& place) {
    const std::vector<Assignment>& measures = std::get<Experiment>(one.work).measures;
    const auto name_of_measure = [](const Assignment& measure) -> const std::string& { return measure.name.text; };
    if (std::ranges::count(measures, name, name_of_measure) > 0) return;
    place.fail("unknown-measure", fmt::format("the case '{}' has no measure '{}'", one.name, name),
               did_you_mean(name, measures, name_of_measure));
  }

  void add_requirement(GateRow& row) const {
    const LinkGraph& graph = loader_.graph;
    const auto item = graph.find(row.requirement);
    if (!item || !has_status(graph.kind(*item))) {
      const std::string hint =
          did_you_mean(row.requirement, graph.items(), [&](ItemIndex each) { return graph.id(each); });
      requirement_of(row).fail("unknown-id", fmt::format("there is no requirement '{}'", row.requirement),
                               item ? "" : hint);
    }
    row.prose = {std::string(graph.text(*item)), graph.where(*item)};
    row.variant = graph.variant(*item);
    const auto formal = project_.formal.find(row.requirement);
    if (formal == project_.formal.end()) return;
    std::vector<std::string> names{row.metric.text};
    const auto measure = std::ranges::find(trade_.measures, row.metric.text, &MeasureSource::name);
    if (measure != trade_.measures.end() && measure->measure != measure->name) names.push_back(measure->measure);
    row.formal = limit_from_formal(project_.specification, project_.specification.requirements[formal->second], names);
  }

  [[nodiscard]] const Json& requirement_of(const GateRow& row) const {
    return json_.at("gate").at(row.name).at("requirement");
  }

  /// Null if there are none.
  [[nodiscard]] const Json* baselines_of(std::string_view part, const std::string& variant = {}) const {
    const Json* const all = json_.find("baselines");
    const Json* const own = all != nullptr ? all->find(part) : nullptr;
    if (own == nullptr || variant.empty()) return own;
    own->allow_only({}, std::vector<std::string_view>(project_.variants.begin(), project_.variants.end()));
    return own->find(variant);
  }

  static std::vector<Baseline> numeric_baselines(const Json& json) {
    if (json.members().empty()) json.fail("checks-nothing", "there is no baseline here");
    std::vector<Baseline> baselines(json.members().size());
    std::ranges::transform(json.members(), baselines.begin(), read_baseline);
    return baselines;
  }

  void add_totals_case(const std::string& variant) {
    const Json* const baselines = baselines_of("totals", variant);
    if (baselines == nullptr) return;
    add_case(TradePart::totals, variant.empty() ? "Totals" : variant + " totals", variant,
             numeric_baselines(*baselines));
  }

  /// If the gate has baselines, a row that they do not name is expected to pass.
  void add_gate_case(const std::string& variant) {
    const std::string name = variant.empty() ? "Gate" : variant + " gate";
    const Json* const expected = baselines_of("gate", variant);
    std::vector<std::string_view> rows;
    std::set<std::string_view> linked;
    std::vector<Baseline> baselines;
    for (const GateRow& row : trade_.study.gate) {
      if (!row.applies_to(variant)) continue;
      rows.emplace_back(row.name);
      const Location where = requirement_of(row).where();
      if (linked.insert(row.requirement).second) {
        loader_.graph.add(Link{.type = LinkType::verify, .from = name, .to = row.requirement, .where = where}).value();
      }
      if (expected == nullptr) continue;
      const Json* const passes = expected->find(row.name);
      baselines.push_back({{row.name, where}, passes == nullptr || passes->boolean() ? 1.0 : 0.0, 0});
    }
    if (expected != nullptr) expected->allow_only({}, rows);
    if (!rows.empty()) add_case(TradePart::gate, name, variant, std::move(baselines));
  }

  void add_case(TradePart part, std::string name, const std::string& variant, std::vector<Baseline> baselines) {
    constexpr std::array<std::string_view, 5> scoring_keys{"criteria", "scenarios", "samples", "seed", "score_all"};
    Hasher hasher;
    hasher.add(variant);
    for (const Json& member : json_.members()) {
      const bool bears = part == TradePart::study || std::ranges::count(scoring_keys, member.key()) == 0;
      if (bears && member.key() != "baselines" && member.key() != "description") {
        hasher.add(member.key()).add(hash_definition(member));
      }
    }
    for (const MeasureSource& source : trade_.measures) {
      for (const std::string& source_case : source.cases) hasher.add(source_case);
    }
    for (const GateRow& row : trade_.study.gate) hasher.add(row.variant);
    for (const Baseline& each : baselines) hasher.add(each.measure.text).add(each.value).add(each.tolerance);
    cases_.push_back({.name = std::move(name),
                      .suite = std::string(analysis_tier),
                      .tags = {std::string(analysis_tier)},
                      .variant = variant,
                      .work = part,
                      .baselines = std::move(baselines),
                      .hash = hasher.hash(),
                      .where = json_.key_where()});
  }

  Loader& loader_;
  Project& project_;
  const Json& json_;
  ProjectTrade trade_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<std::string> variants_or_unnamed(const Project& project) {
  return project.variants.empty() ? std::vector<std::string>(1) : project.variants;
}

std::vector<Case> read_trade(Loader& loader) {
  const Json* const json = loader.root.find("trade");
  return json != nullptr ? TradeReader(loader, *json).read() : std::vector<Case>();
}

}  // namespace warrant::detail
