#include <algorithm>

#include <fmt/core.h>

#include <warrant/signals/trace_file.hpp>
#include <warrant/sim/campaign.hpp>

#include "sim/statistics.hpp"

namespace warrant {
namespace {

SourceText key_text(const Json& member) { return {member.key(), member.key_where()}; }

std::optional<SourceText> optional_text(const Json& object, std::string_view key) {
  const Json* const found = object.find(key);
  return found != nullptr ? std::optional(found->source_text()) : std::nullopt;
}

double number_or_truth(const Json& value) {
  return value.is(Json::Kind::boolean) ? static_cast<double>(value.boolean()) : value.number();
}

Fault read_fault(const Json& object) {
  object.allow_only({"name", "on", "kind", "value", "at", "rate", "when", "for", "every"});
  const Json* const name = object.find("name");
  return {.site = object.at("on").source_text(),
          .kind = static_cast<Fault::Kind>(object.at("kind").one_of(fault_kind_names)),
          .value = optional_text(object, "value"),
          .at = optional_text(object, "at"),
          .rate = optional_text(object, "rate"),
          .when = optional_text(object, "when"),
          .duration = optional_text(object, "for"),
          .period = optional_text(object, "every"),
          .name = name != nullptr ? name->string() : ""};
}

InputTable read_input_table(const Json& entry, const std::filesystem::path& folder) {
  const bool is_bare = entry.is(Json::Kind::string);
  if (!is_bare) entry.allow_only({"file", "interpolate"});
  const std::filesystem::path path = (folder / (is_bare ? entry : entry.at("file")).string()).lexically_normal();
  const Json* const interpolate = is_bare ? nullptr : entry.find("interpolate");
  return {path.string(), std::make_shared<const Trace>(read_trace(path).flawless()),
          interpolate != nullptr && interpolate->boolean()};
}

void read_measure(const Json& member, std::vector<Assignment>& measures) {
  const Assignment measure{key_text(member), member.source_text()};
  const auto same =
      std::ranges::find_if(measures, [&](const Assignment& each) { return each.name.text == member.key(); });
  (same != measures.end() ? *same : measures.emplace_back()) = measure;
}

std::vector<double> read_numbers(const Json& array, std::size_t count = 0) {
  std::vector<double> numbers;
  for (const Json& element : array.elements()) numbers.push_back(number_or_truth(element));
  if (count != 0 && numbers.size() != count)
    array.fail("bad-factor", fmt::format("\"{}\" takes {} numbers", array.key(), count));
  return numbers;
}

/// [first, last, count], both ends included.
std::vector<double> read_steps(const Json& array) {
  constexpr std::uint64_t most_steps = 10'000'000;
  const std::vector<double> numbers = read_numbers(array, 3);
  const std::uint64_t count = array.elements()[2].whole_number();
  if (count < 2 || count > most_steps)
    array.fail("bad-factor", fmt::format("\"steps\" is [first, last, count], with a count from 2 to {}", most_steps));
  std::vector<double> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = spread(numbers[0], numbers[1], i, count);
  return values;
}

Factor read_factor(const Json& member) {
  constexpr std::array<std::string_view, 5> kinds{"values", "even", "uniform", "log_uniform", "normal"};
  if (member.is(Json::Kind::array)) return {key_text(member), Factor::Kind::values, read_numbers(member)};
  member.allow_only({"steps"}, kinds);
  if (member.members().size() != 1)
    member.fail("bad-factor", "give one way to vary this, such as {\"uniform\": [0, 1]}");
  const Json& way = member.members()[0];
  if (way.key() == "steps") return {key_text(member), Factor::Kind::values, read_steps(way)};
  const auto kind = static_cast<Factor::Kind>(std::ranges::find(kinds, way.key()) - kinds.begin());
  return {key_text(member), kind, read_numbers(way, kind == Factor::Kind::values ? 0 : 2)};
}

WorstFaultQuery read_worst(const Json& object) {
  object.allow_only({"lowest", "highest", "tolerance"});
  const bool lowest = object.find("lowest") != nullptr;
  if (lowest == (object.find("highest") != nullptr))
    object.fail("missing-key", R"(name a measure as either "lowest" or "highest")");
  WorstFaultQuery query{object.at(lowest ? "lowest" : "highest").source_text(), lowest};
  if (const Json* tolerance = object.find("tolerance")) query.tolerance = tolerance->number();
  return query;
}

ThresholdQuery read_threshold(const Json& object) {
  object.allow_only({"of", "from", "to", "tolerance"});
  ThresholdQuery query{object.at("of").source_text(), object.at("from").number(), object.at("to").number()};
  if (const Json* tolerance = object.find("tolerance")) query.tolerance = tolerance->number();
  return query;
}

}  // namespace

Result<Experiment> read_experiment(const Json& object, const std::filesystem::path& folder, Experiment inherited) {
  return attempt<Experiment>([&] {
    constexpr std::array<std::string_view, 2> solvers{"euler", "rk4"};
    Experiment experiment = std::move(inherited);
    experiment.where = object.where();
    if (const Json* solver = object.find("solver")) experiment.solver = static_cast<Solver>(solver->one_of(solvers));
    if (const Json* step = object.find("step")) experiment.step = step->number();
    if (const Json* stop = object.find("stop")) experiment.stop = stop->number();
    if (const Json* may_end = object.find("may_end_early")) experiment.may_end_early = may_end->boolean();
    if (const Json* seed = object.find("seed")) experiment.seed = seed->whole_number();
    for (const char* key : {"set", "inputs"}) {
      for (const Json& member : object.members_of(key))
        experiment.settings.push_back({key_text(member), member.source_text()});
    }
    for (const Json& entry : object.elements_of("tables")) experiment.tables.push_back(read_input_table(entry, folder));
    for (const Json& entry : object.elements_of("faults")) experiment.faults.push_back(read_fault(entry));
    for (const Json& member : object.members_of("measures")) read_measure(member, experiment.measures);
    return experiment;
  });
}

Result<Campaign> read_campaign(const Json& object, const std::filesystem::path& folder, Experiment inherited) {
  return attempt<Campaign>([&] {
    constexpr std::array<std::string_view, 2> samplings{"monte_carlo", "latin_hypercube"};
    Campaign campaign{read_experiment(object, folder, std::move(inherited)).value()};
    for (const Json& member : object.members_of("vary")) campaign.factors.push_back(read_factor(member));
    for (const Json& row : object.elements_of("list")) {
      std::vector<Variable>& values = campaign.list.emplace_back();
      for (const Json& member : row.members()) values.push_back({key_text(member), number_or_truth(member)});
    }
    for (const Json& entry : object.elements_of("candidates")) campaign.candidates.push_back(read_fault(entry));
    if (const Json* order = object.find("order")) campaign.order = order->whole_number();
    if (const Json* sampling = object.find("sampling"))
      campaign.sampling = static_cast<Campaign::Sampling>(sampling->one_of(samplings));
    if (const Json* runs = object.find("runs")) campaign.runs = runs->whole_number();
    if (const Json* confidence = object.find("confidence")) campaign.confidence = confidence->number();
    campaign.detection = optional_text(object, "detection");
    for (const Json& entry : object.elements_of("worst")) campaign.worst.push_back(read_worst(entry));
    for (const Json& entry : object.elements_of("thresholds")) campaign.thresholds.push_back(read_threshold(entry));
    return campaign;
  });
}

}  // namespace warrant
