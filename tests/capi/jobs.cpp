#include "jobs.hpp"

namespace warrant::test {
namespace {

constexpr std::string_view job_requirements =
    "constant top = 1234.5\n"
    "input level: real\n"
    "output open\n"
    "LIMIT: the tank shall always satisfy level <= top\n"
    "DRAIN: upon level > 500.25 the tank shall within 1.5 seconds satisfy open\n";
constexpr std::string_view job_log = "time,level,open\n0,0.5,0\n0.5,600.75,0\n1,1200.125,1\n1.5,1234.625,1\n";
constexpr std::string_view job_parts = "component Vessel(rate) { state level = 0.5 der level = rate }";
constexpr std::string_view job_model =
    "import \"parts.model\" component Tank extends Vessel { param rate = 1.5 output open = level > 750.5 }";

void job_inputs(Host& host, const JobInputs&) { const JobInputs own(host); }

void job_logic(Host& host, const JobInputs&) {
  const std::string file = host.scratch().write("a.mtl", "A: H (x > 1.5e3 -> O[0,2.5s] y)\nB: G (x >\n");
  const char* const paths[] = {file.c_str()};
  host.make<warrant_specification>(warrant_specification_load, paths, 1, nullptr);
  host.provoke<warrant_specification>(warrant_specification_from_text, "F[2.5s,1.5s] x", WARRANT_NOTATION_MTL);
  const std::string_view exported = R"([{"reqid": "E", "project": "p", "fulltext": "fan shall satisfy v < 0.5"}])";
  const warrant_document document{
      .text = exported.data(), .length = exported.size(), .notation = WARRANT_NOTATION_FRET_EXPORT};
  host.make<warrant_specification>(warrant_specification_parse, &document, 1, nullptr);
  const warrant_pattern pattern{.struct_size = sizeof pattern,
                                .timing = WARRANT_TIMING_WITHIN,
                                .duration_in_seconds = 1,
                                .duration = 2.5,
                                .response = "x > 0.5"};
  host.make<warrant_specification>(warrant_specification_from_pattern, &pattern);
}

void job_traces(Host& host, const JobInputs& inputs) {
  const warrant_trace* const trace = inputs.trace.get();
  const std::string file = host.path("copy.csv");
  host.change(warrant_write_columns, warrant_trace_columns(trace), 3, 4, file.c_str());
  host.note_file(file);
  host.make<warrant_trace>(warrant_trace_load, file.c_str(), nullptr);
  const std::string_view continental = "time;level\n0;1,5\n0,5;1234,25\n";
  host.make<warrant_trace>(warrant_trace_parse, continental.data(), continental.size(), nullptr);
}

/// A host that is told of a lack of memory tries again. It must get the right findings or none.
warrant_status check_in_chunks(const JobInputs* inputs, warrant_findings** out, warrant_error** error) {
  const char* const names[] = {"time", "level", "open"};
  warrant_checker* created = nullptr;
  warrant_status status = warrant_checker_create(inputs->specification.get(), names, 3, nullptr, &created, error);
  const Owned<warrant_checker> checker(created);
  const warrant_column* const whole = warrant_trace_columns(inputs->trace.get());
  for (std::size_t first = 0; first < 4 && status == WARRANT_OK; first += 2) {
    warrant_column chunk[3];
    for (std::size_t i = 0; i < 3; ++i) chunk[i] = {whole[i].name, static_cast<const double*>(whole[i].values) + first};
    if (warrant_checker_feed(created, chunk, 3, 2, nullptr) != WARRANT_OK) {
      status = warrant_checker_feed(created, chunk, 3, 2, error);
    }
  }
  if (status != WARRANT_OK) return status;
  if (warrant_checker_findings(created, out, nullptr) == WARRANT_OK) return WARRANT_OK;
  return warrant_checker_findings(created, out, error);
}

void job_check(Host& host, const JobInputs& inputs) {
  const warrant_specification* const specification = inputs.specification.get();
  host.make<warrant_findings>(warrant_specification_check_columns, specification,
                              warrant_trace_columns(inputs.trace.get()), 3, 4, nullptr);
  const std::string file = host.scratch().write("log.csv", job_log);
  const char* const paths[] = {file.c_str()};
  host.make<warrant_findings>(warrant_specification_check_files, specification, paths, 1, nullptr);
  host.make<warrant_findings>(check_in_chunks, &inputs);
}

void job_monitor(Host& host, const JobInputs& inputs) {
  const warrant_monitor_options options{
      .struct_size = sizeof options, .period = 0.5, .expected_steps = host.has_ample_memory() ? 0U : 4U};
  const auto monitor = host.make<warrant_monitor>(warrant_monitor_create, inputs.specification.get(), &options);
  for (const double level : {0.5, 600.75, 1200.125, 1234.625}) {
    const double values[] = {level, 0};
    host.change(warrant_monitor_step, monitor.get(), values, 2, nullptr);
  }
  host.make<warrant_findings>(warrant_monitor_findings, monitor.get());
}

void job_render(Host& host, const JobInputs& inputs) {
  const warrant_render_options options{.struct_size = sizeof options, .period = 0.5, .tolerance = 0.125};
  Owned<warrant_rendering> rendering;
  for (const char* target : {"rt", "ta", "english", "ltl-past", "ltl-future", "lustre", "c"}) {
    rendering =
        host.make<warrant_rendering>(warrant_specification_render, inputs.specification.get(), target, &options);
  }
  const std::string folder = host.path("rendered");
  host.change(warrant_rendering_write, rendering.get(), folder.c_str());
  host.note_file(folder + '/' + warrant_rendering_file_name(rendering.get(), 0));
}

void job_analyze(Host& host, const JobInputs& inputs) {
  const warrant_analysis_options options{
      .struct_size = sizeof options, .period = 0.5, .time_limit = 250.5, .generate_tests = 1};
  if (warrant_can_analyze() == 0 || !host.has_ample_memory()) return;
  host.ask(warrant_specification_analyze, inputs.specification.get(), &options);
  // Bounds on sums go to Z3.
  const std::string_view text =
      "input x: real\ninput y: real\noutput on\n"
      "A: whenever x + y > 2000.5 the lamp shall immediately satisfy on\n"
      "B: whenever x - y > 12345 & y > 1000 the lamp shall immediately satisfy !on\n";
  const warrant_document document{text.data(), text.size()};
  const auto sums = host.make<warrant_specification>(warrant_specification_parse, &document, 1, nullptr);
  host.ask(warrant_specification_analyze, sums.get(), &options);
}

void job_simulate(Host& host, const JobInputs& inputs) {
  const warrant_run_options options{
      .struct_size = sizeof options, .requirements = inputs.specification.get(), .record_interface = 1};
  host.make<warrant_run>(warrant_model_simulate, inputs.model.get(), job_experiment, &options);
  host.provoke<warrant_run>(warrant_model_simulate, inputs.model.get(),
                            R"({"step": 1.5, "stop": 3, "set": {"rate": 1e308}})", nullptr);
  host.make<warrant_run>(warrant_model_replay, inputs.model.get(), job_campaign, 69, &options);
}

void job_batch(Host& host, const JobInputs& inputs) {
  const float rates[] = {0.5, 200.25, 1000.75};
  const warrant_column column{"rate", rates, WARRANT_ELEMENT_FLOAT32};
  warrant_run_options options{.struct_size = sizeof options, .requirements = inputs.specification.get()};
  if (host.has_ample_memory()) options.engine = WARRANT_ENGINE_COMPILED;
  host.make<warrant_batch>(warrant_model_run_batch, inputs.model.get(), job_experiment, &column, 1, 3, &options);
}

void job_campaigns(Host& host, const JobInputs& inputs) {
  const std::string results = host.path("results.csv");
  warrant_run_options options{.struct_size = sizeof options,
                              .requirements = inputs.specification.get(),
                              .engine = WARRANT_ENGINE_SCALAR,
                              .threads = 3,
                              .shard_index = 1,
                              .shard_count = 1,
                              .results = results.c_str()};
  host.watch_file(results);
  const std::string shard = host.ask(warrant_model_run_campaign, inputs.model.get(), job_campaign, &options);

  const std::string tally = parse_json(Source("shard", shard))->at("tally").string();
  const char* const tallies[] = {tally.c_str()};
  host.ask(warrant_model_merge_campaign, inputs.model.get(), job_campaign, tallies, 1, &options);
}

void job_links(Host& host, const JobInputs& inputs) {
  const warrant_link_graph* const shared = inputs.graph.get();
  const char* const changed[] = {"SYS"};
  host.ask(warrant_link_graph_upstream, shared, "t", nullptr);
  host.ask(warrant_link_graph_impact, shared, changed, 1);
  host.ask(warrant_link_graph_matrix, shared, "{}", "{}", nullptr);
  host.ask(warrant_link_graph_check, shared, R"([{"rule": "cycles"}, {"rule": "dangling"}])");

  const auto graph = host.make<warrant_link_graph>(warrant_link_graph_copy, shared);
  const warrant_item_fields reworded{.struct_size = sizeof reworded, .text = "The tank shall hold 2,000.5 litres."};
  host.change(warrant_link_graph_update_item, graph.get(), "SYS", WARRANT_ITEM_REQUIREMENT, &reworded);
  host.change(warrant_link_graph_remove_link, graph.get(), WARRANT_LINK_VERIFY, "t", "HLR", nullptr);
  host.change(warrant_link_graph_remove_item, graph.get(), "t");
  host.ask(warrant_link_graph_diff, shared, graph.get());
  host.ask(warrant_link_ledger_suspects, inputs.ledger.get(), graph.get());

  const std::string stored = contents_of(inputs.ledger.get());
  const auto ledger = host.make<warrant_link_ledger>(warrant_link_ledger_create, stored.c_str(), nullptr);
  host.change(warrant_link_ledger_clear, ledger.get(), graph.get(), "*", "SYS", "safety board", "It fits.", nullptr);
  host.ask(warrant_link_ledger_suspects, ledger.get(), graph.get());
}

void job_status(Host& host, const JobInputs& inputs) {
  host.ask(warrant_status_engine_report, inputs.engine.get(), nullptr, nullptr);
  host.ask(warrant_status_engine_explain, inputs.engine.get(), "SYS", nullptr);
  const std::string stored = host.ask(warrant_status_engine_evidence, inputs.engine.get());

  const auto engine = host.make<warrant_status_engine>(warrant_status_engine_create, inputs.graph.get(), nullptr, 0);
  host.change(warrant_status_engine_load, engine.get(), stored.c_str());
  host.ask(warrant_status_engine_report, engine.get(), nullptr, nullptr);
  host.change(warrant_status_engine_record, engine.get(), "HLR", "t", WARRANT_OUTCOME_FAILED, nullptr);
  host.ask(warrant_status_engine_report, engine.get(), nullptr, nullptr);
  host.change(warrant_status_engine_forget, engine.get(), "HLR", "t");
  host.ask(warrant_status_engine_report, engine.get(), nullptr, nullptr);
}

warrant_status import_sheet(warrant_link_graph* graph, warrant_error** error) {
  const std::string_view sheet = "id,text,derived from,mass\nLLR,The valve shall open.,HLR,1234.5\n";
  warrant_report* report = nullptr;
  const warrant_status status =
      warrant_link_graph_import_bytes(graph, sheet.data(), sheet.size(), "low.csv", nullptr, &report, error);
  warrant_report_free(report);
  return status;
}

void job_interchange(Host& host, const JobInputs& inputs) {
  const auto graph = host.make<warrant_link_graph>(warrant_link_graph_copy, inputs.graph.get());
  host.change(import_sheet, graph.get());
  host.make<warrant_buffer>(warrant_link_graph_export_bytes, graph.get(), WARRANT_EXPORT_CSV);
  const std::string file = host.path("all.reqifz");
  host.ask(warrant_link_graph_export_file, graph.get(), file.c_str());

  const std::string folder = host.scratch().path();
  const char* const folders[] = {folder.c_str()};
  host.ask(warrant_import_files, folders, 1, nullptr);
  const std::string_view results =
      R"(<testsuite><testcase name="opens" time="1234.5"><failure/></testcase></testsuite>)";
  host.ask(warrant_import_bytes, results.data(), results.size(), "junit.xml", nullptr);
}

void job_project(Host& host, const JobInputs&) {
  const ScratchDir& files = host.scratch();
  files.write("parts.model", job_parts);
  files.write("tank.model", job_model);
  files.write("tank.fretish", job_requirements);
  files.write("warrant.json", R"x({"version": 1, "sources": ["tank.fretish"], "suites": [{"name": "tanks",
    "model": "tank.model", "step": 0.25, "stop": 4.5, "measures": {"average": "mean(level)"}, "cases": [
      {"name": "calm", "set": {"rate": 250.5}, "verifies": ["LIMIT", "DRAIN"]},
      {"name": "flood", "set": {"rate": 1000.5}, "verifies": ["LIMIT"]}]}]})x");
  const std::string folder = files.path();
  const warrant_project_verify_options options{.struct_size = sizeof options, .threads = 2};
  host.watch_file(host.path("artifacts/junit.xml"));
  host.ask(warrant_project_verify, folder.c_str(), &options);
  if (!host.has_ample_memory()) return;  // The rest takes too many allocations to fail each in turn.
  host.ask(warrant_project_explain, folder.c_str(), "LIMIT", nullptr, nullptr);
  const std::string page = host.path("plots.html");
  const char* const pages[] = {page.c_str()};
  host.watch_file(page);
  host.ask(warrant_project_write_report, folder.c_str(), pages, 1, nullptr);
}

void job_trade(Host& host, const JobInputs&) {
  host.ask(warrant_trade_evaluate, job_study, job_components.data(), job_components.size(), nullptr);
}

void job_report(Host& host, const JobInputs& inputs) {
  for (const warrant_report_format format : {WARRANT_REPORT_HTML, WARRANT_REPORT_MARKDOWN, WARRANT_REPORT_CSV}) {
    host.make<warrant_buffer>(warrant_status_engine_format_report, inputs.engine.get(), format, nullptr, "Tank");
  }
}

constexpr Job job_list[] = {
    {"inputs", job_inputs},
    {"logic", job_logic},
    {"traces", job_traces},
    {"check", job_check},
    {"monitor", job_monitor},
    {"render", job_render},
    {"analyze", job_analyze},
    {"simulate", job_simulate},
    {"batch", job_batch},
    {"campaign", job_campaigns},
    {"links", job_links},
    {"status", job_status},
    {"interchange", job_interchange},
    {"project", job_project},
    {"report", job_report},
    {"trade", job_trade},
};

}  // namespace

JobInputs::JobInputs(Host& host) {
  const warrant_document document{job_requirements.data(), job_requirements.size()};
  specification = host.make<warrant_specification>(warrant_specification_parse, &document, 1, nullptr);
  trace = host.make<warrant_trace>(warrant_trace_parse, job_log.data(), job_log.size(), nullptr);
  const warrant_file parts{"parts.model", job_parts.data(), job_parts.size()};
  const warrant_model_options in_memory{.struct_size = sizeof in_memory, .files = &parts, .file_count = 1};
  model = host.make<warrant_model>(warrant_model_parse, job_model.data(), job_model.size(), &in_memory);

  graph = host.make<warrant_link_graph>(warrant_link_graph_create);
  const warrant_attribute mass{"mass", "1234.5"};
  const warrant_item_fields fields{.struct_size = sizeof fields,
                                   .text = "The tank shall hold 1,000.5 litres.",
                                   .attributes = &mass,
                                   .attribute_count = 1,
                                   .file = "needs.csv",
                                   .line = 12345};
  host.change(warrant_link_graph_add_link, graph.get(), WARRANT_LINK_DERIVE, "HLR", "SYS", nullptr);
  host.change(warrant_link_graph_add_item, graph.get(), "SYS", WARRANT_ITEM_REQUIREMENT, &fields);
  host.change(warrant_link_graph_add_item, graph.get(), "HLR", WARRANT_ITEM_REQUIREMENT, &fields);
  host.change(warrant_link_graph_add_item, graph.get(), "t", WARRANT_ITEM_TEST, nullptr);
  host.change(warrant_link_graph_add_link, graph.get(), WARRANT_LINK_VERIFY, "t", "HLR", nullptr);
  ledger = host.make<warrant_link_ledger>(warrant_link_ledger_create, nullptr, nullptr);
  host.change(warrant_link_ledger_record, ledger.get(), graph.get(), nullptr);

  engine = host.make<warrant_status_engine>(warrant_status_engine_create, graph.get(), nullptr, 0);
  const warrant_evidence_input firmware{"firmware", "1.5", 3};
  const warrant_evidence_fields evidence{.struct_size = sizeof evidence, .inputs = &firmware, .input_count = 1};
  host.change(warrant_status_engine_set_ledger, engine.get(), ledger.get());
  host.change(warrant_status_engine_set_input, engine.get(), firmware.name, firmware.content, firmware.length);
  host.change(warrant_status_engine_record, engine.get(), "HLR", "t", WARRANT_OUTCOME_PASSED, &evidence);
  host.note(contents_of(graph.get()) + contents_of(ledger.get()));
  host.ask(warrant_status_engine_report, engine.get(), nullptr, nullptr);
}

std::span<const Job> all_jobs() { return job_list; }

std::string transcript_of(const Job& job, const JobInputs& inputs, Host::Memory memory) {
  Host host(memory);
  job.run(host, inputs);
  return host.transcript();
}

}  // namespace warrant::test
