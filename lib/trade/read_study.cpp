#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include <warrant/logic/sentence.hpp>
#include <warrant/support/text.hpp>
#include <warrant/trade/study.hpp>

namespace warrant {
namespace trade_detail {
namespace {

std::vector<NamedFormula> read_formulas(const Json& owner, std::string_view key) {
  std::vector<NamedFormula> formulas;
  for (const Json& json : owner.members_of(key)) formulas.push_back({json.key(), json.source_text()});
  return formulas;
}

std::optional<SourceText> optional_formula(const Json& owner, std::string_view key) {
  const Json* const json = owner.find(key);
  return json != nullptr ? std::optional(json->source_text()) : std::nullopt;
}

RollUpRules read_rules(const Json& study) {
  RollUpRules rules{.totals = read_formulas(study, "totals")};
  for (const Json& json : study.members_of("properties")) {
    if (json.is(Json::Kind::object)) {
      json.allow_only({"leaf", "parent"});
      rules.properties.push_back({json.key(), json.at("leaf").source_text(), optional_formula(json, "parent")});
    } else {
      rules.properties.push_back({json.key(), json.source_text()});
    }
  }
  for (const Json& json : study.members_of("groups")) {
    json.allow_only({"by", "where", "properties"});
    rules.groups.push_back(
        {json.key(), json.at("by").source_text(), optional_formula(json, "where"), read_formulas(json, "properties")});
  }
  return rules;
}

/// Such as "kCr": "1000 credits", or "bph": "bowls/h".
UnitDefinition read_unit(const Json& json) {
  const std::string_view text = trim(json.string());
  const std::string_view first = text.substr(0, text.find(' '));
  const std::optional<double> factor = parse_number(first);
  const std::string_view unit = factor ? trim(text.substr(first.size())) : text;
  if (unit.empty() || factor.value_or(1) <= 0 || unit.find_first_of("0123456789") == 0) {
    json.fail("bad-unit", "a unit is defined as a plain number above 0, a space and another unit",
              R"(such as "1000 kg")");
  }
  return {json.key(), factor.value_or(1), std::string(unit)};
}

GateRow read_gate_row(const Json& json) {
  json.allow_only({"metric", "requirement", "unit", "accounts_for", "description"});
  GateRow row{
      .name = json.key(), .metric = json.at("metric").source_text(), .requirement = json.at("requirement").string()};
  if (const Json* const unit = json.find("unit")) row.unit = trim(unit->string());
  if (const Json* const phrases = json.find("accounts_for")) row.accounts_for = phrases->strings();
  return row;
}

TradeCriterion read_criterion(const Json& json) {
  if (!json.is(Json::Kind::object)) return {json.key(), json.source_text()};
  json.allow_only({"higher", "lower"});
  if (json.members().size() != 1) json.fail("missing-key", R"(a criterion has either "higher" or "lower")");
  return {json.key(), json.members()[0].source_text(), json.members()[0].key() == "higher"};
}

WeightScenario read_scenario(const Json& json, const std::vector<TradeCriterion>& criteria) {
  std::vector<std::string_view> names(criteria.size());
  std::ranges::transform(criteria, names.begin(), &TradeCriterion::name);
  json.allow_only({}, names);
  WeightScenario scenario{.name = json.key(), .where = json.key_where()};
  for (const std::string_view name : names) scenario.weights.push_back(json.at(name).number());
  return scenario;
}

void add_requirement_text(GateRow& row, const Json& json) {
  if (!json.is(Json::Kind::object)) {
    row.prose = json.source_text();
    return;
  }
  json.allow_only({"text", "formal"});
  row.prose = optional_formula(json, "text").value_or(SourceText{"", json.where()});
  const std::optional<SourceText> formal = optional_formula(json, "formal");
  if (!formal) return;
  row.formal = attempt<GateLimit>([&] {
    const Specification parsed = parse_specification({}, std::array{to_sentence(row.requirement, *formal)}).flawless();
    return limit_from_formal(parsed, parsed.requirements.front(), std::array{row.metric.text});
  });
}

TradeCandidate read_candidate(const Json& json) {
  TradeCandidate candidate{json.key()};
  for (const Json& measure : json.members()) {
    const bool is_known = !measure.is(Json::Kind::null);
    candidate.measures.push_back({measure.key(), is_known ? std::optional(measure.number()) : std::nullopt});
  }
  return candidate;
}

}  // namespace
}  // namespace trade_detail

TradeStudy read_trade_study(const Json& json) {
  TradeStudy study{trade_detail::read_rules(json)};
  for (const Json& row : json.members_of("gate")) study.gate.push_back(trade_detail::read_gate_row(row));
  for (const Json& unit : json.members_of("units")) study.units.push_back(trade_detail::read_unit(unit));
  for (const Json& each : json.members_of("criteria")) study.criteria.push_back(trade_detail::read_criterion(each));
  if (const Json* const scenarios = json.find("scenarios");
      scenarios != nullptr && !scenarios->is(Json::Kind::string)) {
    for (const Json& each : scenarios->members()) {
      study.scenarios.push_back(trade_detail::read_scenario(each, study.criteria));
    }
  }
  if (const Json* const mark = json.find("decimal_mark")) {
    study.decimal_mark = mark->one_of(std::array<std::string_view, 2>{".", ","}) == 0 ? '.' : ',';
  }
  if (const Json* const samples = json.find("samples")) study.sampling.samples = samples->whole_number();
  if (const Json* const seed = json.find("seed"))
    study.sampling.seed = to_weight_seed(seed->whole_number(), seed->where());
  if (const Json* const all = json.find("score_all")) study.score_all = all->boolean();
  return study;
}

std::uint32_t to_weight_seed(std::uint64_t seed, const Location& where) {
  if (seed > std::numeric_limits<std::uint32_t>::max()) fail("bad-seed", "a seed of the weights is below 2^32", where);
  return static_cast<std::uint32_t>(seed);
}

ComponentLayout read_component_layout(const Json& study) {
  ComponentLayout layout;
  const Json* const columns = study.find("columns");
  if (columns == nullptr) return layout;
  columns->allow_only({"id", "parent", "variant", "sheet"});
  for (const auto& [key, heading] : {std::pair{"id", &layout.id}, std::pair{"parent", &layout.parent},
                                     std::pair{"variant", &layout.variant}, std::pair{"sheet", &layout.sheet}}) {
    if (const Json* const given = columns->find(key)) *heading = given->string();
  }
  return layout;
}

Result<TradeReport> evaluate_trade(const Json& definition, std::string_view components, const Execution& execution) {
  return attempt<TradeReport>([&] {
    definition.allow_only({"requirements", "variants"}, trade_study_keys);
    if (const Json* const scenarios = definition.find("scenarios"); scenarios && scenarios->is(Json::Kind::string)) {
      scenarios->fail("type", "a study that stands alone reads no files", "give the scenarios as an object");
    }
    TradeStudy study = read_trade_study(definition);
    for (GateRow& row : study.gate) {
      trade_detail::add_requirement_text(row, definition.at("requirements").at(row.requirement));
    }
    std::vector<TradeCandidate> candidates;
    std::vector<std::string> names;
    for (const Json& variant : definition.members_of("variants")) {
      names.push_back(candidates.emplace_back(trade_detail::read_candidate(variant)).name);
    }
    const ComponentTable table =
        components.empty()
            ? ComponentTable()
            : parse_components(components, "<components>", names, read_component_layout(definition)).value();
    return evaluate_trade(study, table, candidates, execution);
  });
}

}  // namespace warrant
