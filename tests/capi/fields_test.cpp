#include <cmath>

#include <gmock/gmock.h>

#include "jobs.hpp"

namespace warrant::test::c_fields {
namespace {

using testing::Each;

constexpr const char* not_utf8 = "\xC3(";

class CFields : public testing::Test {
 protected:
  /// The status of a call that takes `out` after these arguments.
  template <class Handle, class Function, class... Arguments>
  static warrant_status status_of(Function function, Arguments... arguments) {
    Handle* handle = nullptr;
    const warrant_status status = function(arguments..., &handle, nullptr);
    FreeHandle()(handle);
    return status;
  }

  template <class Options>
  static const Options* sized(Options& options) {
    options.struct_size = sizeof options;
    return &options;
  }

  Host host;
  JobInputs inputs{host};
  const warrant_specification* specification = inputs.specification.get();
  const warrant_column* columns = warrant_trace_columns(inputs.trace.get());
};

}  // namespace

TEST_F(CFields, OptionsFromALaterVersionServeIfTheirNewFieldsAreZero) {
  struct {
    warrant_render_options known;
    std::uint64_t newer_field;
  } options{{.struct_size = sizeof options, .period = 0.5}, 0};
  EXPECT_EQ(status_of<warrant_rendering>(warrant_specification_render, specification, "c", &options.known), WARRANT_OK);
}

TEST_F(CFields, OfColumnsAndMonitors) {
  const auto column = [&](warrant_column given) {
    return status_of<warrant_findings>(warrant_specification_check_columns, specification, &given, 1, 4, nullptr);
  };
  const auto check = [&](warrant_monitor_options given) {
    return status_of<warrant_findings>(warrant_specification_check_columns, specification, columns, 3, 4, sized(given));
  };
  const void* const values = columns[1].values;
  const warrant_constant twice[] = {{"level", 1}, {"level", 2}};
  const warrant_column_name nameless{"level", nullptr};
  EXPECT_THAT((std::vector{column({nullptr, values}), column({not_utf8, values}), column({"level", nullptr}),
                           column({"level", values, -1}), column({"level", values, WARRANT_ELEMENT_TICKS + 1}),
                           column({.name = "level", .values = values, .reserved = 1}),
                           column({.name = "level", .values = values, .stride = PTRDIFF_MIN}),
                           column({.name = "level", .values = values, .missing_stride = PTRDIFF_MAX}),
                           check({.column_name_count = 1}), check({.column_names = &nameless, .column_name_count = 1}),
                           check({.constant_count = 1}), check({.constants = twice, .constant_count = 2}),
                           check({.constants = twice, .constant_count = SIZE_MAX})}),
              Each(WARRANT_E_ARGUMENT));
  const warrant_constant fixed_by_the_text{"top", 1};
  const std::int64_t inexact[] = {0, 0, 0, (std::int64_t{1} << 53U) + 1};
  EXPECT_THAT(
      (std::vector{column({"level", inexact, WARRANT_ELEMENT_INT64}), column({"level", inexact, WARRANT_ELEMENT_TICKS}),
                   check({.constants = &fixed_by_the_text, .constant_count = 1}), check({.max_gap = -1}),
                   check({.period = -1}), check({.period = NAN}), check({.tolerance = -1}), check({.tolerance = NAN})}),
      Each(WARRANT_E_INPUT));
}

TEST_F(CFields, OfModelsAndRuns) {
  const auto load = [&](warrant_model_options given) {
    return status_of<warrant_model>(warrant_model_parse, "component A {}", 14, sized(given));
  };
  const auto run = [&](warrant_run_options given) {
    return status_of<warrant_run>(warrant_model_simulate, inputs.model.get(), job_experiment, sized(given));
  };
  const warrant_host_model* const no_host = nullptr;
  const warrant_file twice[] = {{"a.model", "", 0}, {"./a.model", "", 0}};
  const warrant_input_table no_columns{.column_count = 1};
  EXPECT_THAT(
      (std::vector{load({.component = not_utf8}), load({.host_count = 1}), load({.hosts = &no_host, .host_count = 1}),
                   load({.file_count = 1}), load({.files = twice, .file_count = 2}), load({.timeout = -1}),
                   load({.timeout = NAN}), run({.table_count = 1}), run({.tables = &no_columns, .table_count = 1}),
                   run({.engine = -1}), run({.engine = WARRANT_ENGINE_COMPILED + 1}), run({.threads = SIZE_MAX}),
                   run({.record_count = 1}), run({.record = &not_utf8, .record_count = 1}), run({.shard_index = 1}),
                   run({.shard_count = 1})}),
      Each(WARRANT_E_ARGUMENT));
  EXPECT_EQ(run({.requirements = specification, .tolerance = NAN}), WARRANT_E_INPUT);
}

TEST_F(CFields, OfRequirementsItemsAndEvidence) {
  const auto parse = [&](warrant_document given) {
    return status_of<warrant_specification>(warrant_specification_parse, &given, 1, nullptr);
  };
  const auto pattern = [&](warrant_pattern given) {
    return status_of<warrant_specification>(warrant_specification_from_pattern, sized(given));
  };
  const auto add = [&](warrant_item_fields given) {
    return warrant_link_graph_add_item(inputs.graph.get(), "X", WARRANT_ITEM_NEED, sized(given), nullptr);
  };
  const auto reach = [&](warrant_link_query_options given) {
    return status_of<warrant_report>(warrant_link_graph_upstream, inputs.graph.get(), "t", sized(given));
  };
  const auto record = [&](warrant_evidence_fields given) {
    return warrant_status_engine_record(inputs.engine.get(), "HLR", "t", WARRANT_OUTCOME_PASSED, sized(given), nullptr);
  };
  const warrant_attribute nameless{nullptr, "value"};
  const warrant_evidence_input no_content{"firmware", nullptr, 1};
  EXPECT_THAT(
      (std::vector{
          parse({"x", SIZE_MAX}), parse({.text = "x", .length = 1, .id = not_utf8}),
          parse({.text = "x", .length = 1, .anchor = WARRANT_ANCHOR_LAST_STEP}), pattern({.scope = -1}),
          pattern({.condition = 3}), pattern({.timing = 12}), pattern({.response = not_utf8}), add({.text = not_utf8}),
          add({.attribute_count = 1}), add({.attributes = &nameless, .attribute_count = 1}), reach({.types = 1U << 7U}),
          record({.kind = -1}), record({.input_count = 1}), record({.inputs = &no_content, .input_count = 1})}),
      Each(WARRANT_E_ARGUMENT));
}

}  // namespace warrant::test::c_fields
