#include <algorithm>

#include <fmt/core.h>

#include <warrant/logic/inspect.hpp>
#include <warrant/render/rendering.hpp>
#include <warrant/support/text.hpp>

namespace warrant {
namespace rendering {
namespace {

void write_result(JsonWriter& json, const RenderedRequirement& result) {
  json.field("requirement", result.id).field("target", name_of(result.target));
  json.field("rendered", result.is_rendered).field("direct", result.is_direct).field("reason", result.reason);
  json.field("component", result.component).field("assumption", result.is_assumption);
  if (!result.is_rendered) return;
  json.field("model", result.model).field("name", result.name).field("text", result.text);
  json.field("needs_last_step", result.needs_last_step);
  if (result.postcondition.empty()) return;
  json.field("precondition", result.precondition).field("postcondition", result.postcondition);
  json.field("shows_untested", result.shows_untested);
}

void write_symbol(JsonWriter& json, const RenderedSymbol& symbol) {
  constexpr std::array roles{"input", "output", "helper", "local"};
  json.field("name", symbol.name).field("role", roles.at(static_cast<std::size_t>(symbol.role)));
  json.field("type", keyword_of(symbol.type));
  if (symbol.size > 0) json.field("size", symbol.size);
  if (!symbol.initial.empty()) json.field("initial", symbol.initial);
  if (!symbol.variable.empty()) json.field("variable", symbol.variable).field("component", symbol.component);
}

const char* outcome_of(const RenderedRequirement& result) {
  if (!result.is_rendered) return "not rendered";
  return result.is_direct ? "direct" : "through helpers";
}

}  // namespace
}  // namespace rendering

std::string_view name_of(Target target) {
  constexpr std::array names{"rt", "ta", "english", "ltl-past", "ltl-future", "lustre", "c"};
  return names.at(static_cast<std::size_t>(target));
}

Result<std::vector<Target>> find_targets(std::span<const std::string> names) {
  return attempt<std::vector<Target>>([&] {
    const auto spelling = [](Target target) { return name_of(target); };
    constexpr const char* choices = "the targets are rt, ta, english, ltl-past, ltl-future, lustre, c and all";
    if (names.empty()) fail("no-target", "name a target with --to", {}, choices);
    std::vector<Target> targets;
    const std::string list = lower_case(join(names, ",")) + ",";
    for (std::string_view rest = list; !rest.empty(); rest.remove_prefix(rest.find(',') + 1)) {
      const std::string_view name = trim(rest.substr(0, rest.find(',')));
      if (name != "all" && std::ranges::count(all_targets, name, spelling) == 0) {
        const std::string guess = did_you_mean(name, all_targets, spelling);
        fail("unknown-target", fmt::format("there is no target '{}'", name), {}, guess.empty() ? choices : guess);
      }
      for (const Target target : all_targets) {
        const bool is_named = name == "all" || name == name_of(target);
        if (is_named && std::ranges::count(targets, target) == 0) targets.push_back(target);
      }
    }
    return targets;
  });
}

std::vector<RenderCount> count_results(const Rendering& rendering) {
  std::vector<RenderCount> counts;
  for (const RenderedRequirement& result : rendering.results) {
    if (counts.empty() || counts.back().target != result.target) counts.push_back({result.target});
    RenderCount& count = counts.back();
    if (result.is_rendered) {
      ++(result.is_direct ? count.direct : count.through_helpers);
    } else {
      ++count.not_rendered;
    }
  }
  return counts;
}

void write_fields(JsonWriter& json, const Rendering& rendering) {
  json.key("results").objects(rendering.results, [&](const auto& result) { rendering::write_result(json, result); });
  json.key("counts").objects(count_results(rendering), [&](const RenderCount& count) {
    json.field("target", name_of(count.target)).field("direct", count.direct);
    json.field("through_helpers", count.through_helpers).field("not_rendered", count.not_rendered);
  });
  json.key("models").objects(rendering.models, [&](const RenderedModel& model) {
    json.field("target", name_of(model.target)).field("name", model.name);
    json.key("symbols").objects(model.symbols, [&](const auto& symbol) { rendering::write_symbol(json, symbol); });
  });
  json.key("files").array(rendering.files, [&](const RenderedFile& file) { json.value(file.name); });
}

std::string describe(const Rendering& rendering) {
  std::vector<std::vector<std::string>> rows{{"TARGET", "REQUIREMENT", "RENDERING", "WHY"}};
  rows.reserve(rendering.results.size() + 1);
  for (const RenderedRequirement& result : rendering.results) {
    rows.push_back({std::string(name_of(result.target)), result.id, rendering::outcome_of(result), result.reason});
  }
  std::string text = align_columns(rows) + "\n";
  for (const RenderCount& count : count_results(rendering)) {
    text +=
        fmt::format("{}: {} of {} rendered ({} direct, {} through helpers), {} not rendered\n", name_of(count.target),
                    count.direct + count.through_helpers, count.direct + count.through_helpers + count.not_rendered,
                    count.direct, count.through_helpers, count.not_rendered);
  }
  return text;
}

}  // namespace warrant
