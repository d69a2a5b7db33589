"""The constants and structs of the C API. tests/python holds them to the headers."""

from ctypes import (
    POINTER,
    Structure,
    c_char_p,
    c_double,
    c_int32,
    c_int64,
    c_size_t,
    c_ssize_t,
    c_uint32,
    c_uint64,
    c_void_p,
)

#: WARRANT_<FAMILY>_<WORD>
CONSTANTS = {
    "e": {"input": 1, "argument": 2, "memory": 3, "cancelled": 4, "internal": 5},
    "verdict": {"failed": 0, "untested": 1, "passed": 2},
    "notation": {"fretish": 0, "mtl": 1, "fret_export": 2},
    "meaning": {"mistaken": 0, "prose": 1, "fretish": 2, "mtl": 3},
    "element": {
        "float64": 0,
        "float32": 1,
        "bool": 2,
        "int8": 3,
        "int16": 4,
        "int32": 5,
        "int64": 6,
        "uint8": 7,
        "uint16": 8,
        "uint32": 9,
        "uint64": 10,
        "ticks": 11,
    },
    "standing": {"idle": 30, "open": 31, "met": 32, "failed": 33},
    "scope": {
        "none": 0,
        "in": 1,
        "not_in": 2,
        "after": 3,
        "before": 4,
        "only_in": 5,
        "only_after": 6,
        "only_before": 7,
    },
    "condition": {"none": 0, "upon": 1, "whenever": 2},
    "timing": {
        "none": 0,
        "immediately": 1,
        "next": 2,
        "always": 3,
        "never": 4,
        "eventually": 5,
        "finally": 6,
        "within": 7,
        "for": 8,
        "after": 9,
        "until": 10,
        "before": 11,
    },
    "engine": {"automatic": 0, "scalar": 1, "vector": 2, "compiled": 3},
    "item": {
        "need": 0,
        "requirement": 1,
        "heading": 2,
        "informational": 3,
        "element": 4,
        "code": 5,
        "test": 6,
        "justification": 7,
    },
    "link": {"derive": 0, "refine": 1, "implement": 2, "verify": 3, "allocate": 4, "other": 5, "nest": 6},
    "export": {"reqif": 0, "reqifz": 1, "csv": 2},
    "requirement": {
        "failed": 20,
        "stale": 21,
        "unexecuted": 22,
        "untested": 23,
        "uncovered": 24,
        "justified": 25,
        "passed": 26,
    },
    "aspect": {"verification": 0, "implementation": 1},
    "outcome": {"failed": 10, "error": 11, "skipped": 12, "untested": 13, "passed": 14},
    "evidence": {"test": 0, "simulation": 1, "review": 2, "analysis": 3, "gate": 4},
    "report": {"html": 0, "markdown": 1, "csv": 2},
}


class AnalysisOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("period", c_double),
        ("time_limit", c_double),
        ("max_conflicts", c_size_t),
        ("test_folder", c_char_p),
        ("generate_tests", c_int32),
        ("reserved", c_int32),
        ("threads", c_size_t),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
    ]


class ImportOptions(Structure):
    _fields_ = [("struct_size", c_size_t), ("mapping", c_char_p)]


class Attribute(Structure):
    _fields_ = [("name", c_char_p), ("value", c_char_p)]


class ItemFields(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("title", c_char_p),
        ("text", c_char_p),
        ("formal", c_char_p),
        ("set", c_char_p),
        ("parent", c_char_p),
        ("variant", c_char_p),
        ("attributes", POINTER(Attribute)),
        ("attribute_count", c_size_t),
        ("file", c_char_p),
        ("line", c_size_t),
        ("column", c_size_t),
    ]


class LinkFields(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("label", c_char_p),
        ("attributes", POINTER(Attribute)),
        ("attribute_count", c_size_t),
        ("file", c_char_p),
        ("line", c_size_t),
        ("column", c_size_t),
    ]


class LinkQueryOptions(Structure):
    _fields_ = [("struct_size", c_size_t), ("types", c_uint64), ("max_depth", c_size_t)]


class Document(Structure):
    _fields_ = [
        ("text", c_char_p),
        ("length", c_size_t),
        ("name", c_char_p),
        ("id", c_char_p),
        ("notation", c_int32),
        ("anchor", c_int32),
    ]


class SpecificationOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("ids", POINTER(c_char_p)),
        ("id_count", c_size_t),
        ("components", POINTER(c_char_p)),
        ("component_count", c_size_t),
        ("projects", POINTER(c_char_p)),
        ("project_count", c_size_t),
        ("statuses", POINTER(c_char_p)),
        ("status_count", c_size_t),
    ]


class File(Structure):
    _fields_ = [("path", c_char_p), ("bytes", c_char_p), ("length", c_size_t)]


class ModelOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("source_name", c_char_p),
        ("component", c_char_p),
        ("hosts", c_void_p),
        ("host_count", c_size_t),
        ("files", POINTER(File)),
        ("file_count", c_size_t),
        ("contain", c_int32),
        ("reserved", c_int32),
        ("timeout", c_double),
    ]


class ColumnName(Structure):
    _fields_ = [("variable", c_char_p), ("column", c_char_p)]


class Constant(Structure):
    _fields_ = [("variable", c_char_p), ("value", c_double)]


class MonitorOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("period", c_double),
        ("tolerance", c_double),
        ("max_gap", c_double),
        ("column_names", POINTER(ColumnName)),
        ("column_name_count", c_size_t),
        ("constants", POINTER(Constant)),
        ("constant_count", c_size_t),
        ("expected_steps", c_size_t),
        ("no_margins", c_int32),
        ("reserved", c_int32),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
    ]


class Finding(Structure):
    _fields_ = [
        ("requirement", c_char_p),
        ("component", c_char_p),
        ("trace", c_char_p),
        ("explanation", c_char_p),
        ("verdict", c_int32),
        ("is_checked", c_int32),
        ("step", c_int64),
        ("trigger_step", c_int64),
        ("time", c_double),
        ("margin", c_double),
    ]


class ProjectOptions(Structure):
    _fields_ = [("struct_size", c_size_t), ("artifacts", c_char_p)]


class ProjectVerifyOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("artifacts", c_char_p),
        ("tags", POINTER(c_char_p)),
        ("tag_count", c_size_t),
        ("cases", POINTER(c_char_p)),
        ("case_count", c_size_t),
        ("changed_since", c_char_p),
        ("shard_index", c_uint32),
        ("shard_count", c_uint32),
        ("junit", c_char_p),
        ("threads", c_size_t),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
        ("in_process", c_int32),
        ("reserved", c_int32),
    ]


class ProjectQueryOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("types", POINTER(c_char_p)),
        ("type_count", c_size_t),
        ("max_depth", c_size_t),
    ]


class ProjectSimulateOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("case_name", c_char_p),
        ("campaign", c_char_p),
        ("scenario", c_uint64),
        ("runs", c_uint64),
        ("component", c_char_p),
        ("solver", c_char_p),
        ("step", c_double),
        ("stop", c_double),
        ("settings", POINTER(c_char_p)),
        ("setting_count", c_size_t),
        ("measures", POINTER(c_char_p)),
        ("measure_count", c_size_t),
        ("tables", POINTER(c_char_p)),
        ("table_count", c_size_t),
        ("trace", c_char_p),
        ("record", POINTER(c_char_p)),
        ("record_count", c_size_t),
        ("timeout", c_double),
        ("in_process", c_int32),
        ("reserved", c_int32),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
    ]


class ProjectCampaignOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("artifacts", c_char_p),
        ("runs", c_uint64),
        ("shard_index", c_uint32),
        ("shard_count", c_uint32),
        ("results", c_char_p),
        ("engine", c_int32),
        ("no_fork", c_int32),
        ("in_process", c_int32),
        ("reserved", c_int32),
        ("threads", c_size_t),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
    ]


class RenderOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("period", c_double),
        ("tolerance", c_double),
        ("stop_time", c_double),
        ("merged_name", c_char_p),
    ]


class Pattern(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("id", c_char_p),
        ("component", c_char_p),
        ("declarations", c_char_p),
        ("scope", c_int32),
        ("condition", c_int32),
        ("timing", c_int32),
        ("duration_in_seconds", c_int32),
        ("duration", c_double),
        ("mode", c_char_p),
        ("trigger", c_char_p),
        ("stop", c_char_p),
        ("response", c_char_p),
    ]


class ProjectWriteReportOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("artifacts", c_char_p),
        ("max_plots", c_size_t),
        ("max_plot_steps", c_uint64),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
        ("no_plots", c_int32),
        ("in_process", c_int32),
    ]


class Column(Structure):
    _fields_ = [
        ("name", c_char_p),
        ("values", c_void_p),
        ("element", c_int32),
        ("reserved", c_int32),
        ("stride", c_ssize_t),
        ("missing", c_void_p),
        ("missing_stride", c_ssize_t),
        ("tick", c_double),
        ("origin", c_int64),
    ]


class InputTable(Structure):
    _fields_ = [
        ("columns", POINTER(Column)),
        ("column_count", c_size_t),
        ("rows", c_size_t),
        ("interpolate", c_int32),
        ("reserved", c_int32),
    ]


class RunOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("requirements", c_void_p),
        ("tolerance", c_double),
        ("tables", POINTER(InputTable)),
        ("table_count", c_size_t),
        ("engine", c_int32),
        ("no_fork", c_int32),
        ("threads", c_size_t),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
        ("record", POINTER(c_char_p)),
        ("record_count", c_size_t),
        ("record_interface", c_int32),
        ("reserved", c_int32),
        ("recorder", c_void_p),
        ("recorder_context", c_void_p),
        ("shard_index", c_uint32),
        ("shard_count", c_uint32),
        ("results", c_char_p),
        ("checkpoint", c_char_p),
    ]


class EvidenceInput(Structure):
    _fields_ = [("name", c_char_p), ("content", c_char_p), ("length", c_size_t)]


class EvidenceFields(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("variant", c_char_p),
        ("kind", c_int32),
        ("reserved", c_int32),
        ("approver", c_char_p),
        ("detail", c_char_p),
        ("inputs", POINTER(EvidenceInput)),
        ("input_count", c_size_t),
    ]


class TraceOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("source_name", c_char_p),
        ("time_column", c_char_p),
        ("separator", c_int32),
        ("reserved", c_int32),
    ]


class TradeOptions(Structure):
    _fields_ = [("struct_size", c_size_t), ("progress", c_void_p), ("progress_context", c_void_p)]


class ProjectTradeOptions(Structure):
    _fields_ = [
        ("struct_size", c_size_t),
        ("artifacts", c_char_p),
        ("samples", POINTER(c_uint64)),
        ("seed", POINTER(c_uint64)),
        ("threads", c_size_t),
        ("progress", c_void_p),
        ("progress_context", c_void_p),
        ("score_all", c_int32),
        ("in_process", c_int32),
    ]
