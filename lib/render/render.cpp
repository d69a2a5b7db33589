#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include <warrant/logic/localize.hpp>
#include <warrant/monitor/check.hpp>
#include <warrant/render/render.hpp>
#include <warrant/support/combine.hpp>

#include "render/job.hpp"

namespace warrant {
namespace rendering {
namespace {

std::unique_ptr<Writer> make_writer(Target target, Job& job, const Unit& unit) {
  constexpr std::array makers{make_table_writer,  make_assessment_writer, make_english_writer, make_past_writer,
                              make_future_writer, make_lustre_writer,     make_c_writer};
  return makers.at(static_cast<std::size_t>(target))(job, unit);
}

/// Whether a target gives verdicts, which must not be reached with an assumption left out.
bool judges(Target target) {
  return target != Target::english && target != Target::ltl_past && target != Target::ltl_future;
}

void require_sound(const Specification& specification, std::span<const Target> targets, const RenderOptions& options) {
  validate(MonitorOptions{.period = options.period, .tolerance = options.tolerance}).flawless();
  if (options.stop_time < 0 || !std::isfinite(options.stop_time)) {
    fail("bad-stop-time", fmt::format("the stop time must be zero or more seconds, not {}", options.stop_time));
  }
  if (targets.empty()) fail("no-target", "there is no target to render to");
  if (specification.declarations.size() != specification.graph.variable_count()) {
    fail("invalid-specification", "the specification needs one declaration for each variable of its graph", {},
         "specify() adds them to a pattern that is built in code");
  }
}

/// Throws Failure if no target of this kind can render the requirement.
void require_renderable(const Requirement& requirement, Target target) {
  if (!requirement.is_formal()) fail("not-formal", why_not_formal(requirement));
  if (is_probabilistic(requirement) && target != Target::english) {
    fail("probability", "it bounds a probability, which one run can neither confirm nor refute");
  }
}

class Renderer {
 public:
  Renderer(const Specification& specification, std::span<const std::size_t> selection, const RenderOptions& options)
      : job_{&options, {specification.graph, specification.declarations}},
        units_(make_units(specification, selection, options)),
        position_(specification.requirements.size()) {
    std::vector<std::size_t> indices;
    for (const Unit& unit : units_) {
      for (const Member& member : unit.members) indices.push_back(member.index);
    }
    if (indices.empty()) fail("no-requirements", "there is no requirement to render");
    std::ranges::sort(indices);
    for (std::size_t i = 0; i < indices.size(); ++i) position_[indices[i]] = i;
    count_ = indices.size();
  }

  Result<Rendering> run(std::span<const Target> targets) && {
    std::set<Target> done;
    rendering_.results.reserve(count_ * std::min(targets.size(), all_targets.size()));
    for (const Target target : targets) {
      if (!done.insert(target).second) continue;
      rendering_.results.resize(rendering_.results.size() + count_);
      for (const Unit& unit : units_) render_unit(unit, target);
    }
    return {std::move(rendering_), std::move(diagnostics_)};
  }

 private:
  RenderedRequirement& result_of(const Member& member) {
    return rendering_.results[rendering_.results.size() - count_ + position_[member.index]];
  }

  static RenderedRequirement blank_result(const Member& member, Target target) {
    const Requirement& requirement = *member.requirement;
    return {target, requirement.id, requirement.component, requirement.is_assumption};
  }

  void render_unit(const Unit& unit, Target target) {
    const std::unique_ptr<Writer> writer = make_writer(target, job_, unit);
    std::vector<const Requirement*> missing_assumption(unit.group_count);
    std::vector<const Member*> added;
    job_.omissions.clear();
    for (const Member& member : unit.members) {
      const Requirement*& missing = missing_assumption[member.group];
      RenderedRequirement& result = result_of(member) = blank_result(member, target);
      try {
        require_renderable(*member.requirement, target);
        if (missing != nullptr && !member.requirement->is_assumption) {
          fail("missing-assumption", fmt::format("it rests on the assumption {}, which is not rendered", missing->id));
        }
        result.is_rendered = result.is_direct = true;
        writer->add(member, result);
        added.push_back(&member);
      } catch (const Failure& failure) {
        refuse(member, target, failure);
        job_.omissions.push_back(fmt::format("Left out: {}, because {}.", result.id, result.reason));
        if (missing == nullptr && judges(target) && restricts_each_run(*member.requirement))
          missing = member.requirement;
      }
    }
    if (!added.empty()) finish(*writer, target, added);
  }

  void finish(Writer& writer, Target target, std::span<const Member* const> added) {
    try {
      RenderedModel model{target};
      std::ranges::move(writer.finish(model), std::back_inserter(rendering_.files));
      for (const Member* member : added) result_of(*member).model = model.name;
      rendering_.models.push_back(std::move(model));
    } catch (const Failure& failure) {
      for (const Member* member : added) refuse(*member, target, failure);
    }
  }

  void refuse(const Member& member, Target target, const Failure& failure) {
    const Diagnostic& cause = failure.diagnostics().front();
    RenderedRequirement& result = result_of(member) = blank_result(member, target);
    result.reason = cause.message;
    if (cause.code != "no-time") return;
    result.reason = "it speaks of real time, and no period is given";
    if (!lacking_period_.insert(member.index).second) return;
    diagnostics_.push_back({"no-period", result.id + ": " + result.reason, member.requirement->where,
                            "state the seconds per step with --period"});
  }

  Job job_;
  std::vector<Unit> units_;
  std::vector<std::size_t> position_;  ///< Of each requirement among the results of one target.
  std::size_t count_ = 0;
  std::set<std::size_t> lacking_period_;
  Rendering rendering_;
  Diagnostics diagnostics_;
};

}  // namespace
}  // namespace rendering

Result<Rendering> render(const Specification& specification, std::span<const std::size_t> selection,
                         std::span<const Target> targets, const RenderOptions& options) {
  return attempt<Rendering>([&] {
    rendering::require_sound(specification, targets, options);
    const std::optional<SelectedRequirements> local = localize_assumptions(specification, selection);
    if (local) return rendering::Renderer(local->specification, local->selection, options).run(targets);
    return rendering::Renderer(specification, selection, options).run(targets);
  });
}

Result<Rendering> render(const Result<SelectedRequirements>& requirements, std::span<const Target> targets,
                         const RenderOptions& options) {
  if (!requirements.has_value()) return Failure(requirements.diagnostics());
  return preceded_by(requirements.diagnostics(),
                     render(requirements->specification, requirements->selection, targets, options));
}

}  // namespace warrant
