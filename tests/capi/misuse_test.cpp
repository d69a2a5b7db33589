#include <regex>

#include <gmock/gmock.h>

#include "common/sample_project.hpp"
#include "jobs.hpp"
#include "probe.hpp"

// A new function needs a row here. Its arguments make a right call, less `error`; probe.hpp derives the wrong ones.
#define PROBE_GIVING(status, function, ...) prober.call(#function, status, function, __VA_ARGS__, OrNull{&prober.error})
#define PROBE(function, ...) PROBE_GIVING(WARRANT_OK, function, __VA_ARGS__)
#define PROBE_NULL(function) prober.with_null(#function, function)
#define PROBE_INDEX(function, handle, count) prober.with_index(#function, function, handle, count)

namespace warrant::test::c_misuse {
namespace {

constexpr OutMark out;
constexpr OrNull<std::nullptr_t> none{nullptr};

const warrant_host_variable idle_variable{"y", WARRANT_HOST_OUTPUT};
const warrant_host_model idle_host{.struct_size = sizeof idle_host,
                                   .name = "Idle",
                                   .variables = &idle_variable,
                                   .variable_count = 1,
                                   .create = [](void* context) { return context; },
                                   .set = [](void*, size_t, double) { return 0; },
                                   .get = [](void*, const size_t*, size_t, double*) { return 0; },
                                   .step = [](void*, double, double) { return 0; },
                                   .destroy = [](void*) {}};

class CMisuse : public testing::Test {
 protected:
  void probe_core();
  void probe_logic();
  void probe_traces();
  void probe_monitors();
  void probe_rendering();
  void probe_runs();
  void probe_links();
  void probe_status();
  void probe_interchange();
  void probe_projects();
  void probe_trade();

  /// The path of a file of the sample project, which lives as long as the test.
  AnyValue<const char*> file(const std::string& name) { return {paths.insert(tanks.path(name)).first->c_str()}; }

  Prober prober;
  Host host;
  JobInputs inputs{host};
  TankProject tanks;
  std::set<std::string> paths;
  const warrant_specification* specification = inputs.specification.get();
  const warrant_model* model = inputs.model.get();
  const warrant_column* columns = warrant_trace_columns(inputs.trace.get());
  warrant_link_graph* graph = inputs.graph.get();
};

void CMisuse::probe_core() {
  PROBE_NULL(warrant_error_status);
  PROBE_NULL(warrant_error_code);
  PROBE_NULL(warrant_error_message);
  PROBE_NULL(warrant_error_json);
  PROBE_NULL(warrant_error_free);
  PROBE_NULL(warrant_report_json);
  PROBE_NULL(warrant_report_free);
  PROBE_NULL(warrant_buffer_bytes);
  PROBE_NULL(warrant_buffer_length);
  PROBE_NULL(warrant_buffer_free);
  PROBE(warrant_meter_create, out);
  PROBE_NULL(warrant_meter_progress);
  PROBE_NULL(warrant_meter_done);
  PROBE_NULL(warrant_meter_total);
  PROBE_NULL(warrant_meter_cancel);
  PROBE_NULL(warrant_meter_free);
}

void CMisuse::probe_logic() {
  const warrant_document document{"A: x", 4, nullptr, nullptr, WARRANT_NOTATION_MTL};
  const warrant_pattern pattern{.struct_size = sizeof pattern, .response = "x"};
  const char* const files[] = {file("formal.fretish").value};
  PROBE(warrant_specification_parse, &document, 1, none, out);
  PROBE(warrant_specification_load, AnyValue{files}, 1, none, out);
  PROBE(warrant_specification_from_text, "x", WARRANT_NOTATION_MTL, out);
  PROBE(warrant_specification_from_pattern, &pattern, out);
  PROBE(warrant_specification_report, specification, out);
  PROBE_GIVING(warrant_can_analyze() != 0 ? WARRANT_OK : WARRANT_E_INPUT, warrant_specification_analyze, specification,
               none, out);
  PROBE_NULL(warrant_specification_count);
  PROBE_INDEX(warrant_specification_id, specification, 2);
  PROBE_INDEX(warrant_specification_text, specification, 2);
  PROBE_INDEX(warrant_specification_component, specification, 2);
  PROBE_INDEX(warrant_specification_meaning, specification, 2);
  PROBE_INDEX(warrant_specification_is_assumption, specification, 2);
  PROBE_NULL(warrant_specification_free);
}

void CMisuse::probe_traces() {
  PROBE(warrant_write_columns, columns, 3, 4, file("log.csv"));
  PROBE(warrant_trace_parse, AnyValue{"x\n1"}, 3, none, out);
  PROBE(warrant_trace_load, file("log.csv"), none, out);
  PROBE(warrant_trace_values, inputs.trace.get(), "level", out);
  PROBE(warrant_trace_report, inputs.trace.get(), out);
  PROBE_NULL(warrant_trace_steps);
  PROBE_NULL(warrant_trace_column_count);
  PROBE_NULL(warrant_trace_columns);
  PROBE_NULL(warrant_trace_free);
}

void CMisuse::probe_monitors() {
  const char* const files[] = {file("log.csv").value};
  const auto findings =
      host.make<warrant_findings>(warrant_specification_check_files, specification, files, 1, nullptr);
  PROBE(warrant_specification_check_columns, specification, columns, 3, 4, none, out);
  PROBE(warrant_specification_check_files, specification, AnyValue{files}, 1, none, out);
  PROBE(warrant_findings_report, findings.get(), out);
  PROBE_NULL(warrant_findings_count);
  PROBE_INDEX(warrant_findings_at, findings.get(), 2);
  PROBE_NULL(warrant_findings_free);

  const char* const names[] = {"level"};
  warrant_checker* checker = nullptr;
  warrant_checker_create(specification, names, 1, nullptr, &checker, nullptr);
  const Owned<warrant_checker> owner(checker);
  PROBE(warrant_checker_create, specification, names, 1, none, out);
  PROBE(warrant_checker_feed, checker, columns, 3, 4);
  PROBE(warrant_checker_findings, checker, out);
  PROBE_NULL(warrant_checker_column_count);
  PROBE_INDEX(warrant_checker_column_name, checker, 1);
  PROBE_NULL(warrant_checker_steps);
  PROBE_NULL(warrant_checker_free);

  const warrant_monitor_options options{.struct_size = sizeof options, .period = 0.5, .expected_steps = 1};
  const auto monitor = host.make<warrant_monitor>(warrant_monitor_create, specification, &options);
  const double values[] = {0, 0};
  PROBE(warrant_monitor_create, specification, OrNull{&options}, out);
  PROBE(warrant_monitor_step, monitor.get(), values, 2, none);
  PROBE(warrant_monitor_standing, monitor.get(), 1, out);
  PROBE(warrant_monitor_verdict, monitor.get(), 1, out);
  PROBE(warrant_monitor_findings, monitor.get(), out);
  PROBE(warrant_monitor_restart, monitor.get());
  PROBE_NULL(warrant_monitor_signal_count);
  PROBE_INDEX(warrant_monitor_signal_name, monitor.get(), 2);
  PROBE_NULL(warrant_monitor_steps);
  PROBE_NULL(warrant_monitor_free);
}

void CMisuse::probe_rendering() {
  const auto rendering = host.make<warrant_rendering>(warrant_specification_render, specification, "english", nullptr);
  PROBE(warrant_specification_render, specification, "english", none, out);
  PROBE(warrant_rendering_report, rendering.get(), out);
  PROBE(warrant_rendering_write, rendering.get(), file("rendered"));
  PROBE_NULL(warrant_rendering_file_count);
  PROBE_INDEX(warrant_rendering_file_name, rendering.get(), 1);
  PROBE_INDEX(warrant_rendering_file_text, rendering.get(), 1);
  PROBE_NULL(warrant_rendering_free);
}

void CMisuse::probe_runs() {
  PROBE(warrant_model_parse, AnyValue{"component A { output y = 1 }"}, 28, none, out);
  PROBE(warrant_model_load, file("tank.model"), none, out);
  PROBE(warrant_model_from_host, &idle_host, none, out);
  PROBE(warrant_model_report, model, out);
  PROBE_NULL(warrant_model_free);

  warrant_run_options options{.struct_size = sizeof options, .requirements = specification};
  const auto run = host.make<warrant_run>(warrant_model_simulate, model, job_experiment, &options);
  PROBE(warrant_model_simulate, model, job_experiment, none, out);
  PROBE(warrant_model_replay, model, job_campaign, AnyValue{7}, none, out);
  PROBE(warrant_run_measure, run.get(), "average", out);
  PROBE(warrant_run_verdict, run.get(), "LIMIT", out);
  PROBE(warrant_run_report, run.get(), out);
  PROBE_NULL(warrant_run_steps);
  PROBE_NULL(warrant_run_trace);
  PROBE_NULL(warrant_run_findings);
  PROBE_NULL(warrant_run_free);

  const warrant_column rates{"rate", columns[1].values};
  const auto batch = host.make<warrant_batch>(warrant_model_run_batch, model, job_experiment, &rates, 1, 4, &options);
  PROBE(warrant_model_run_batch, model, job_experiment, &rates, 1, 4, none, out);
  PROBE(warrant_batch_verdicts, batch.get(), "LIMIT", out);
  PROBE(warrant_batch_failure_times, batch.get(), "LIMIT", out);
  PROBE(warrant_batch_measure, batch.get(), "average", out);
  PROBE(warrant_batch_report, batch.get(), out);
  PROBE_NULL(warrant_batch_scenarios);
  PROBE_NULL(warrant_batch_errors);
  PROBE_NULL(warrant_batch_free);

  options.shard_index = options.shard_count = 1;
  const std::string shard = host.ask(warrant_model_run_campaign, model, job_campaign, &options);
  const std::string tally = parse_json(Source("shard", shard))->at("tally").string();
  const char* const tallies[] = {tally.c_str()};
  PROBE(warrant_model_run_campaign, model, job_campaign, none, out);
  PROBE(warrant_model_merge_campaign, model, job_campaign, tallies, 1, OrNull{&options}, out);
}

void CMisuse::probe_links() {
  const char* const ids[] = {"SYS"};
  PROBE(warrant_link_graph_create, out);
  PROBE(warrant_link_graph_copy, graph, out);
  PROBE(warrant_link_graph_add_item, graph, "N", WARRANT_ITEM_NEED, none);
  PROBE(warrant_link_graph_add_link, graph, WARRANT_LINK_DERIVE, "SYS", "N", none);
  PROBE(warrant_link_graph_update_link, graph, WARRANT_LINK_DERIVE, "SYS", "N", none);
  PROBE(warrant_link_graph_remove_link, graph, WARRANT_LINK_DERIVE, "SYS", "N", none);
  PROBE(warrant_link_graph_remove_item, graph, "N");
  PROBE(warrant_link_graph_update_item, graph, "SYS", WARRANT_ITEM_REQUIREMENT, none);
  PROBE(warrant_link_graph_contents, graph, out);
  PROBE(warrant_link_graph_upstream, graph, "t", none, out);
  PROBE(warrant_link_graph_downstream, graph, "t", none, out);
  PROBE(warrant_link_graph_impact, graph, ids, 1, out);
  PROBE(warrant_link_graph_matrix, graph, "{}", "{}", none, out);
  PROBE(warrant_link_graph_diff, graph, graph, out);
  PROBE(warrant_link_graph_check, graph, R"([{"rule": "cycles"}])", out);
  PROBE_NULL(warrant_link_graph_free);

  warrant_link_ledger* const ledger = inputs.ledger.get();
  PROBE(warrant_link_ledger_create, none, none, out);
  PROBE(warrant_link_ledger_text, ledger, out);
  PROBE(warrant_link_ledger_record, ledger, graph, none);
  PROBE(warrant_link_ledger_suspects, ledger, graph, out);
  PROBE(warrant_link_ledger_clear, ledger, graph, "*", "SYS", "safety board", "It fits.", none);
  PROBE_NULL(warrant_link_ledger_free);
}

void CMisuse::probe_status() {
  warrant_status_engine* const engine = inputs.engine.get();
  const char* const variants[] = {"A"};
  const std::string evidence = host.ask(warrant_status_engine_evidence, engine);
  PROBE(warrant_status_engine_create, graph, variants, 1, out);
  PROBE(warrant_status_engine_record, engine, "HLR", "t", WARRANT_OUTCOME_PASSED, none);
  PROBE(warrant_status_engine_forget, engine, "HLR", "t");
  PROBE(warrant_status_engine_evidence, engine, out);
  PROBE(warrant_status_engine_load, engine, evidence.c_str());
  PROBE(warrant_status_engine_set_input, engine, "firmware", "v2", 2);
  PROBE(warrant_status_engine_remove_input, engine, "firmware");
  PROBE(warrant_status_engine_set_ledger, engine, inputs.ledger.get());
  PROBE(warrant_status_engine_status, engine, "SYS", none, WARRANT_ASPECT_VERIFICATION, out);
  PROBE(warrant_status_engine_report, engine, none, none, out);
  PROBE(warrant_status_engine_explain, engine, "SYS", none, out);
  PROBE(warrant_status_engine_format_report, engine, WARRANT_REPORT_CSV, none, none, out);
  PROBE_NULL(warrant_status_engine_free);
}

void CMisuse::probe_interchange() {
  const char* const files[] = {file("reqs.csv").value};
  const std::string sheet = "id,text\nR1,Stop\n";
  PROBE(warrant_import_files, AnyValue{files}, 1, none, out);
  PROBE(warrant_import_bytes, sheet.data(), sheet.size(), AnyValue{"r.csv"}, none, out);
  PROBE(warrant_convert_files, AnyValue{files}, 1, file("converted.reqif"), none, out);
  PROBE(warrant_link_graph_export_file, graph, file("graph.csv"), out);
  PROBE(warrant_link_graph_export_bytes, graph, WARRANT_EXPORT_REQIFZ, out);
  PROBE(warrant_link_graph_import_files, graph, AnyValue{files}, 1, none, out);
  PROBE(warrant_link_graph_import_bytes, graph, sheet.data(), sheet.size(), AnyValue{"r.csv"}, none, out);
}

void CMisuse::probe_projects() {
  const AnyValue project = file("");
  const char* const folders[] = {file("elsewhere").value};
  const char* const ids[] = {"SYS"};
  const warrant_project_verify_options elsewhere{.struct_size = sizeof elsewhere, .artifacts = folders[0]};
  const warrant_project_simulate_options fill{.struct_size = sizeof fill, .case_name = "fill"};
  PROBE(warrant_project_init, file("new"), none, out);
  PROBE(warrant_project_schema, out);
  PROBE(warrant_project_verify, project, OrNull{&elsewhere}, out);
  PROBE(warrant_project_list, project, none, out);
  PROBE(warrant_project_status, project, none, out);
  PROBE(warrant_project_merge_evidence, project, AnyValue{folders}, 1, none, out);
  PROBE(warrant_project_explain, project, "SYS", none, none, out);
  PROBE(warrant_project_link_graph, project, none, out);
  PROBE(warrant_project_status_engine, project, none, out);
  const char* const pages[] = {file("status.md").value};
  PROBE(warrant_project_write_report, project, AnyValue{pages}, 1, none, out);
  PROBE(warrant_project_record, project, none, out);
  tanks.commit();
  tanks.edit("reqs.csv", "shall work", "shall run");
  PROBE(warrant_project_diff, project, none, none, none, out);
  PROBE(warrant_project_clear_links, project, "*", "SYS", "safety board", "The same.", none, out);
  PROBE_GIVING(WARRANT_E_INPUT, warrant_project_renew_results, project, "RV-1", "safety board", "The same.", none, out);
  PROBE(warrant_project_query, project, "impact", ids, 1, none, out);
  PROBE(warrant_project_export, project, file("all.csv"), none, out);
  PROBE(warrant_project_simulate, project, OrNull{&fill}, out);
  PROBE(warrant_project_signals, project, OrNull{&fill}, out);
  for (const std::uint32_t index : {1U, 2U}) {
    const warrant_project_campaign_options shard{.struct_size = sizeof shard, .shard_index = index, .shard_count = 2};
    PROBE(warrant_project_run_campaign, project, "rates", OrNull{&shard}, out);
  }
  PROBE(warrant_project_merge_campaign, project, "rates", AnyValue{folders}, 1, none, out);
}

void CMisuse::probe_trade() {
  tanks.write("parts.csv", "id,mass\nframe,2\n");
  tanks.project(R"x("trade": {"components": "parts.csv", "totals": {"mass": "sum(mass)"}})x");
  const std::string components(job_components);
  PROBE(warrant_trade_evaluate, job_study, components.data(), components.size(), none, out);
  PROBE(warrant_project_trade, file(""), none, out);
  PROBE(warrant_project_stored_trade, file(""), none, out);
}

std::set<std::string> declared_functions() {
  const std::regex declaration(R"(\nWARRANT_API [^(]*\b(warrant_\w+)\((?!void\)))");
  std::set<std::string> names;
  for (const auto& header : std::filesystem::directory_iterator(source_dir() / "capi/include/warrant/c")) {
    const std::string text = read_file(header).value();
    for (std::sregex_iterator match(text.begin(), text.end(), declaration), end; match != end; ++match) {
      names.insert(match->str(1));
    }
  }
  return names;
}

}  // namespace

TEST_F(CMisuse, EveryFunctionRefusesEachWrongArgument) {
  probe_core();
  probe_logic();
  probe_traces();
  probe_monitors();
  probe_rendering();
  probe_runs();
  probe_links();
  probe_status();
  probe_interchange();
  probe_projects();
  probe_trade();

  std::set<std::string> probed = prober.probed();
  probed.insert("warrant_report_exit_code");
  EXPECT_EQ(warrant_report_exit_code(nullptr), 2);
  EXPECT_THAT(probed, testing::ContainerEq(declared_functions()));
}

}  // namespace warrant::test::c_misuse
