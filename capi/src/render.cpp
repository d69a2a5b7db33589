#include <warrant/c/render.h>
#include <warrant/logic/specify.hpp>
#include <warrant/render/render.hpp>

#include "barrier.hpp"
#include "logic.hpp"

struct warrant_rendering {
  warrant::Result<warrant::Rendering> rendered;  ///< It has a value.
};

namespace warrant::capi {
namespace {

RenderOptions to_render_options(const warrant_render_options* given) {
  const auto read = read_options(given);
  RenderOptions options{
      .period = unless_zero(read.period), .tolerance = read.tolerance, .merge = read.merged_name != nullptr};
  if (read.stop_time != 0) options.stop_time = read.stop_time;
  if (options.merge) options.merged_name = text_of(read.merged_name, "merged_name");
  return options;
}

PatternForm to_pattern_form(const warrant_pattern* given) {
  static_assert(WARRANT_SCOPE_ONLY_BEFORE == static_cast<int>(Scope::only_before));
  static_assert(WARRANT_CONDITION_WHENEVER == static_cast<int>(Condition::holding));
  static_assert(WARRANT_TIMING_BEFORE == static_cast<int>(Timing::before));
  const auto pattern = read_options(require(given, "pattern"));
  return {.id = pattern.id != nullptr ? text_of(pattern.id, "id") : "R",
          .component = text_or_empty(pattern.component, "component"),
          .declarations = text_or_empty(pattern.declarations, "declarations"),
          .scope = to_enumerator(pattern.scope, Scope::only_before, "scope"),
          .mode = text_or_empty(pattern.mode, "mode"),
          .condition = to_enumerator(pattern.condition, Condition::holding, "condition"),
          .trigger = text_or_empty(pattern.trigger, "trigger"),
          .timing = to_enumerator(pattern.timing, Timing::before, "timing"),
          .duration = {pattern.duration, pattern.duration_in_seconds != 0 ? TimeUnit::seconds : TimeUnit::ticks},
          .stop = text_or_empty(pattern.stop, "stop"),
          .response = text_or_empty(pattern.response, "response")};
}

const char* rendered_file_field(const warrant_rendering* rendering, std::size_t index,
                                std::string RenderedFile::* field) {
  return index < warrant_rendering_file_count(rendering) ? (rendering->rendered->files[index].*field).c_str() : nullptr;
}

}  // namespace
}  // namespace warrant::capi

using namespace warrant;
using namespace warrant::capi;

warrant_status warrant_specification_render(const warrant_specification* specification, const char* targets,
                                            const warrant_render_options* options, warrant_rendering** out,
                                            warrant_error** error) {
  return create(out, error, [&] {
    const std::string names[] = {text_of(targets, "targets")};
    return with_value(render(require(specification, "specification")->loaded, find_targets(names).value(),
                             to_render_options(options)));
  });
}

void warrant_rendering_free(warrant_rendering* rendering) { delete rendering; }

warrant_status warrant_rendering_report(const warrant_rendering* rendering, warrant_report** out,
                                        warrant_error** error) {
  return create(out, error, [&] { return to_report(require(rendering, "rendering")->rendered); });
}

size_t warrant_rendering_file_count(const warrant_rendering* rendering) {
  return rendering != nullptr ? rendering->rendered->files.size() : 0;
}

const char* warrant_rendering_file_name(const warrant_rendering* rendering, size_t index) {
  return rendered_file_field(rendering, index, &RenderedFile::name);
}

const char* warrant_rendering_file_text(const warrant_rendering* rendering, size_t index) {
  return rendered_file_field(rendering, index, &RenderedFile::content);
}

warrant_status warrant_rendering_write(const warrant_rendering* rendering, const char* folder, warrant_error** error) {
  return barrier(error, [&] {
    write_files(require(rendering, "rendering")->rendered.value(), path_of(folder, "folder")).flawless();
  });
}

warrant_status warrant_specification_from_pattern(const warrant_pattern* pattern, warrant_specification** out,
                                                  warrant_error** error) {
  return create(out, error, [&] {
    return warrant_specification{SelectedRequirements{specify(to_pattern_form(pattern)).value(), {0}}};
  });
}
