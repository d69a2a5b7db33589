"""The result and parameters of each C function that is used. tests/python holds them to the headers."""

from ctypes import POINTER, c_char_p, c_int32, c_size_t, c_uint64, c_void_p
from typing import Any

from . import _structs as structs


def _fallible(*parameters: Any) -> tuple[Any, ...]:
    """A function that returns a status, and takes `error` last."""
    return c_int32, *parameters, c_void_p


FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "can_analyze": (c_int32,),
    "specification_analyze": _fallible(c_void_p, POINTER(structs.AnalysisOptions), c_void_p),
    "version": (c_char_p,),
    "error_message": (c_char_p, c_void_p),
    "error_json": (c_char_p, c_void_p),
    "error_free": (None, c_void_p),
    "report_json": (c_char_p, c_void_p),
    "report_exit_code": (c_int32, c_void_p),
    "report_free": (None, c_void_p),
    "buffer_bytes": (c_void_p, c_void_p),
    "buffer_length": (c_size_t, c_void_p),
    "buffer_free": (None, c_void_p),
    "meter_create": _fallible(c_void_p),
    "meter_progress": (c_int32, c_void_p, c_uint64, c_uint64),
    "meter_done": (c_uint64, c_void_p),
    "meter_total": (c_uint64, c_void_p),
    "meter_cancel": (None, c_void_p),
    "meter_free": (None, c_void_p),
    "import_files": _fallible(POINTER(c_char_p), c_size_t, POINTER(structs.ImportOptions), c_void_p),
    "import_bytes": _fallible(c_char_p, c_size_t, c_char_p, POINTER(structs.ImportOptions), c_void_p),
    "convert_files": _fallible(POINTER(c_char_p), c_size_t, c_char_p, POINTER(structs.ImportOptions), c_void_p),
    "link_graph_import_files": _fallible(
        c_void_p, POINTER(c_char_p), c_size_t, POINTER(structs.ImportOptions), c_void_p
    ),
    "link_graph_import_bytes": _fallible(
        c_void_p, c_char_p, c_size_t, c_char_p, POINTER(structs.ImportOptions), c_void_p
    ),
    "link_graph_export_file": _fallible(c_void_p, c_char_p, c_void_p),
    "link_graph_export_bytes": _fallible(c_void_p, c_int32, c_void_p),
    "link_graph_create": _fallible(c_void_p),
    "link_graph_copy": _fallible(c_void_p, c_void_p),
    "link_graph_free": (None, c_void_p),
    "link_graph_add_item": _fallible(c_void_p, c_char_p, c_int32, POINTER(structs.ItemFields)),
    "link_graph_update_item": _fallible(c_void_p, c_char_p, c_int32, POINTER(structs.ItemFields)),
    "link_graph_remove_item": _fallible(c_void_p, c_char_p),
    "link_graph_add_link": _fallible(c_void_p, c_int32, c_char_p, c_char_p, POINTER(structs.LinkFields)),
    "link_graph_update_link": _fallible(c_void_p, c_int32, c_char_p, c_char_p, POINTER(structs.LinkFields)),
    "link_graph_remove_link": _fallible(c_void_p, c_int32, c_char_p, c_char_p, POINTER(structs.LinkFields)),
    "link_graph_contents": _fallible(c_void_p, c_void_p),
    "link_graph_upstream": _fallible(c_void_p, c_char_p, POINTER(structs.LinkQueryOptions), c_void_p),
    "link_graph_downstream": _fallible(c_void_p, c_char_p, POINTER(structs.LinkQueryOptions), c_void_p),
    "link_graph_impact": _fallible(c_void_p, POINTER(c_char_p), c_size_t, c_void_p),
    "link_graph_matrix": _fallible(c_void_p, c_char_p, c_char_p, POINTER(structs.LinkQueryOptions), c_void_p),
    "link_graph_diff": _fallible(c_void_p, c_void_p, c_void_p),
    "link_graph_check": _fallible(c_void_p, c_char_p, c_void_p),
    "link_ledger_create": _fallible(c_char_p, c_char_p, c_void_p),
    "link_ledger_free": (None, c_void_p),
    "link_ledger_text": _fallible(c_void_p, c_void_p),
    "link_ledger_record": _fallible(c_void_p, c_void_p, c_void_p),
    "link_ledger_suspects": _fallible(c_void_p, c_void_p, c_void_p),
    "link_ledger_clear": _fallible(c_void_p, c_void_p, c_char_p, c_char_p, c_char_p, c_char_p, c_void_p),
    "specification_parse": _fallible(
        POINTER(structs.Document), c_size_t, POINTER(structs.SpecificationOptions), c_void_p
    ),
    "specification_load": _fallible(POINTER(c_char_p), c_size_t, POINTER(structs.SpecificationOptions), c_void_p),
    "specification_from_text": _fallible(c_char_p, c_int32, c_void_p),
    "specification_free": (None, c_void_p),
    "specification_report": _fallible(c_void_p, c_void_p),
    "specification_count": (c_size_t, c_void_p),
    "specification_id": (c_char_p, c_void_p, c_size_t),
    "specification_text": (c_char_p, c_void_p, c_size_t),
    "specification_component": (c_char_p, c_void_p, c_size_t),
    "specification_meaning": (c_int32, c_void_p, c_size_t),
    "specification_is_assumption": (c_int32, c_void_p, c_size_t),
    "model_parse": _fallible(c_char_p, c_size_t, POINTER(structs.ModelOptions), c_void_p),
    "model_load": _fallible(c_char_p, POINTER(structs.ModelOptions), c_void_p),
    "model_report": _fallible(c_void_p, c_void_p),
    "model_free": (None, c_void_p),
    "findings_count": (c_size_t, c_void_p),
    "findings_at": (POINTER(structs.Finding), c_void_p, c_size_t),
    "findings_report": _fallible(c_void_p, c_void_p),
    "findings_free": (None, c_void_p),
    "specification_check_files": _fallible(
        c_void_p, POINTER(c_char_p), c_size_t, POINTER(structs.MonitorOptions), c_void_p
    ),
    "checker_create": _fallible(c_void_p, POINTER(c_char_p), c_size_t, POINTER(structs.MonitorOptions), c_void_p),
    "checker_column_count": (c_size_t, c_void_p),
    "checker_column_name": (c_char_p, c_void_p, c_size_t),
    "checker_feed": _fallible(c_void_p, POINTER(structs.Column), c_size_t, c_size_t),
    "checker_steps": (c_uint64, c_void_p),
    "checker_findings": _fallible(c_void_p, c_void_p),
    "checker_free": (None, c_void_p),
    "monitor_create": _fallible(c_void_p, POINTER(structs.MonitorOptions), c_void_p),
    "monitor_free": (None, c_void_p),
    "monitor_signal_count": (c_size_t, c_void_p),
    "monitor_signal_name": (c_char_p, c_void_p, c_size_t),
    "monitor_step": _fallible(c_void_p, c_void_p, c_size_t, c_void_p),
    "monitor_steps": (c_uint64, c_void_p),
    "monitor_standing": _fallible(c_void_p, c_size_t, c_void_p),
    "monitor_verdict": _fallible(c_void_p, c_size_t, c_void_p),
    "monitor_findings": _fallible(c_void_p, c_void_p),
    "monitor_restart": _fallible(c_void_p),
    "project_init": _fallible(c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_schema": _fallible(c_void_p),
    "project_verify": _fallible(c_char_p, POINTER(structs.ProjectVerifyOptions), c_void_p),
    "project_list": _fallible(c_char_p, POINTER(structs.ProjectVerifyOptions), c_void_p),
    "project_status": _fallible(c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_merge_evidence": _fallible(
        c_char_p, POINTER(c_char_p), c_size_t, POINTER(structs.ProjectOptions), c_void_p
    ),
    "project_explain": _fallible(c_char_p, c_char_p, c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_link_graph": _fallible(c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_status_engine": _fallible(c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_record": _fallible(c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_clear_links": _fallible(
        c_char_p, c_char_p, c_char_p, c_char_p, c_char_p, POINTER(structs.ProjectOptions), c_void_p
    ),
    "project_renew_results": _fallible(
        c_char_p, c_char_p, c_char_p, c_char_p, POINTER(structs.ProjectOptions), c_void_p
    ),
    "project_diff": _fallible(c_char_p, c_char_p, c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_query": _fallible(
        c_char_p, c_char_p, POINTER(c_char_p), c_size_t, POINTER(structs.ProjectQueryOptions), c_void_p
    ),
    "project_export": _fallible(c_char_p, c_char_p, POINTER(structs.ProjectOptions), c_void_p),
    "project_simulate": _fallible(c_char_p, POINTER(structs.ProjectSimulateOptions), c_void_p),
    "project_signals": _fallible(c_char_p, POINTER(structs.ProjectSimulateOptions), c_void_p),
    "project_run_campaign": _fallible(c_char_p, c_char_p, POINTER(structs.ProjectCampaignOptions), c_void_p),
    "project_merge_campaign": _fallible(
        c_char_p, c_char_p, POINTER(c_char_p), c_size_t, POINTER(structs.ProjectCampaignOptions), c_void_p
    ),
    "specification_render": _fallible(c_void_p, c_char_p, POINTER(structs.RenderOptions), c_void_p),
    "rendering_free": (None, c_void_p),
    "rendering_report": _fallible(c_void_p, c_void_p),
    "rendering_file_count": (c_size_t, c_void_p),
    "rendering_file_name": (c_char_p, c_void_p, c_size_t),
    "rendering_file_text": (c_char_p, c_void_p, c_size_t),
    "rendering_write": _fallible(c_void_p, c_char_p),
    "specification_from_pattern": _fallible(POINTER(structs.Pattern), c_void_p),
    "project_write_report": _fallible(
        c_char_p, POINTER(c_char_p), c_size_t, POINTER(structs.ProjectWriteReportOptions), c_void_p
    ),
    "status_engine_format_report": _fallible(c_void_p, c_int32, c_char_p, c_char_p, c_void_p),
    "model_simulate": _fallible(c_void_p, c_char_p, POINTER(structs.RunOptions), c_void_p),
    "model_replay": _fallible(c_void_p, c_char_p, c_uint64, POINTER(structs.RunOptions), c_void_p),
    "run_free": (None, c_void_p),
    "run_steps": (c_uint64, c_void_p),
    "run_trace": (c_void_p, c_void_p),
    "run_findings": (c_void_p, c_void_p),
    "run_report": _fallible(c_void_p, c_void_p),
    "model_run_batch": _fallible(
        c_void_p, c_char_p, POINTER(structs.Column), c_size_t, c_size_t, POINTER(structs.RunOptions), c_void_p
    ),
    "batch_free": (None, c_void_p),
    "batch_scenarios": (c_size_t, c_void_p),
    "batch_errors": (c_void_p, c_void_p),
    "batch_verdicts": _fallible(c_void_p, c_char_p, c_void_p),
    "batch_failure_times": _fallible(c_void_p, c_char_p, c_void_p),
    "batch_measure": _fallible(c_void_p, c_char_p, c_void_p),
    "batch_report": _fallible(c_void_p, c_void_p),
    "model_run_campaign": _fallible(c_void_p, c_char_p, POINTER(structs.RunOptions), c_void_p),
    "model_merge_campaign": _fallible(
        c_void_p, c_char_p, POINTER(c_char_p), c_size_t, POINTER(structs.RunOptions), c_void_p
    ),
    "status_engine_create": _fallible(c_void_p, POINTER(c_char_p), c_size_t, c_void_p),
    "status_engine_free": (None, c_void_p),
    "status_engine_record": _fallible(c_void_p, c_char_p, c_char_p, c_int32, POINTER(structs.EvidenceFields)),
    "status_engine_forget": _fallible(c_void_p, c_char_p, c_char_p),
    "status_engine_evidence": _fallible(c_void_p, c_void_p),
    "status_engine_load": _fallible(c_void_p, c_char_p),
    "status_engine_set_input": _fallible(c_void_p, c_char_p, c_char_p, c_size_t),
    "status_engine_remove_input": _fallible(c_void_p, c_char_p),
    "status_engine_set_ledger": _fallible(c_void_p, c_void_p),
    "status_engine_status": _fallible(c_void_p, c_char_p, c_char_p, c_int32, c_void_p),
    "status_engine_report": _fallible(c_void_p, c_char_p, c_char_p, c_void_p),
    "status_engine_explain": _fallible(c_void_p, c_char_p, c_char_p, c_void_p),
    "write_columns": _fallible(POINTER(structs.Column), c_size_t, c_size_t, c_char_p),
    "trace_parse": _fallible(c_char_p, c_size_t, POINTER(structs.TraceOptions), c_void_p),
    "trace_load": _fallible(c_char_p, POINTER(structs.TraceOptions), c_void_p),
    "trace_free": (None, c_void_p),
    "trace_steps": (c_size_t, c_void_p),
    "trace_column_count": (c_size_t, c_void_p),
    "trace_columns": (POINTER(structs.Column), c_void_p),
    "trace_report": _fallible(c_void_p, c_void_p),
    "trade_evaluate": _fallible(c_char_p, c_char_p, c_size_t, POINTER(structs.TradeOptions), c_void_p),
    "project_trade": _fallible(c_char_p, POINTER(structs.ProjectTradeOptions), c_void_p),
    "project_stored_trade": _fallible(c_char_p, POINTER(structs.ProjectTradeOptions), c_void_p),
}
