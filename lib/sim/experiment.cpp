#include <algorithm>

#include <fmt/core.h>

#include <warrant/sim/campaign.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace {

/// Hashes what the parts of an experiment mean, and leaves out where they stand.
struct Fingerprint {
  Hasher hasher;

  void add(double number) { hasher.add(number); }
  void add(std::string_view text) { hasher.add(text); }
  void add(const SourceText& source) { add(source.text); }
  void add(const Assignment& assignment) { add_all(assignment.name, assignment.value); }
  void add(const Variable& variable) { add_all(variable.name, variable.value); }
  void add(const Factor& factor) { add_all(factor.name, factor.kind, factor.numbers); }
  void add(const WorstFaultQuery& query) { add_all(query.measure, query.lowest, query.tolerance); }
  void add(const ThresholdQuery& query) { add_all(query.variable, query.from, query.to, query.tolerance); }
  void add(const Trace::Column& column) { add_all(column.name, column.values); }

  template <class Whole>
    requires std::is_enum_v<Whole> || std::is_integral_v<Whole>
  void add(Whole number) {
    hasher.add(ContentHash{1, static_cast<std::uint64_t>(number)});
  }

  void add(const Fault& fault) {
    add_all(fault.site, fault.kind, fault.value, fault.at, fault.rate, fault.when, fault.duration, fault.period,
            fault.name);
  }

  void add(const InputTable& table) {
    add(table.interpolate);
    if (table.trace) add(table.trace->columns);
  }

  template <class T>
  void add(const std::optional<T>& maybe) {
    add(maybe.has_value());
    if (maybe) add(*maybe);
  }

  template <class T>
  void add(const std::vector<T>& elements) {
    add(elements.size());
    for (const T& element : elements) add(element);
  }

  template <class... Fields>
  ContentHash add_all(const Fields&... fields) {
    (add(fields), ...);
    return hasher.hash();
  }
};

}  // namespace

Result<Assignment> parse_assignment(std::string_view text, std::string origin) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos) {
    return Failure(
        Diagnostic{"syntax", fmt::format("'{}' is not of the form NAME=VALUE", text), {std::move(origin), 1, 1}});
  }
  return Assignment{{std::string(trim(text.substr(0, equals))), {origin, 1, 1}},
                    {std::string(text.substr(equals + 1)), {origin, 1, character_count(text.substr(0, equals)) + 2}}};
}

void override_setting(Experiment& experiment, Assignment setting) {
  const auto same = std::ranges::find_if(experiment.variables,
                                         [&](const Variable& each) { return each.name.text == setting.name.text; });
  if (same != experiment.variables.end()) {
    if (const auto number = parse_number(trim(setting.value.text))) {
      same->value = *number;
      return;
    }
    experiment.variables.erase(same);
  }
  experiment.settings.push_back(std::move(setting));
}

ContentHash hash_of(const Experiment& experiment) {
  return Fingerprint().add_all(experiment.solver, experiment.step, experiment.stop, experiment.may_end_early,
                               experiment.settings, experiment.tables, experiment.faults, experiment.measures,
                               experiment.variables, experiment.seed, experiment.scenario);
}

ContentHash hash_of(const Campaign& campaign) {
  return Fingerprint{Hasher().add(hash_of(campaign.experiment))}.add_all(
      campaign.factors, campaign.list, campaign.candidates, campaign.order, campaign.sampling, campaign.runs,
      campaign.confidence, campaign.detection, campaign.worst, campaign.thresholds);
}

}  // namespace warrant
