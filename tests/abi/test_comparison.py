"""The comparison refuses each kind of break and accepts each kind of addition, on a small API made for the purpose."""

import os
import subprocess

import pytest

import abi

API = """
#include <stddef.h>
#define WARRANT_API
#define WARRANT_LIMIT 8
#define WARRANT_VERSION_MINOR 1
typedef enum warrant_status { WARRANT_OK = 0, WARRANT_E_INPUT = 1 } warrant_status;
enum warrant_unused { WARRANT_FIRST = 10, WARRANT_SECOND = 11 };
enum { WARRANT_ENDED = 1000 };
enum { WARRANT_SLOW = 0, WARRANT_FAST = 1 };
typedef int (*warrant_progress)(void* context, size_t done);
typedef struct warrant_handle warrant_handle;
typedef struct warrant_column { const char* name; const double* values; } warrant_column;
typedef struct warrant_options {
  size_t struct_size;
  size_t runs; size_t threads;
  const warrant_column* columns;
  warrant_progress progress;
  int seed;
} warrant_options;
/* Only Warrant makes these, and it may add fields at the end. */
typedef struct warrant_finding { double margin; } warrant_finding;
WARRANT_API warrant_status warrant_run(const warrant_options* options, size_t steps, warrant_handle** out);
WARRANT_API const warrant_finding* warrant_first(const warrant_handle* handle);
WARRANT_API void warrant_free(warrant_handle* handle);
"""

FREE = "WARRANT_API void warrant_free(warrant_handle* handle);"
APPEND = ("int seed;", "int seed; double step;")

ADDITIONS = {
    "nothing": [],
    "function": [(FREE, FREE + "\nWARRANT_API void warrant_more(int count);")],
    "option": [APPEND],
    "field of a lent struct": [("double margin;", "double margin; size_t step;")],
    "enumerator": [("WARRANT_E_INPUT = 1", "WARRANT_E_INPUT = 1, WARRANT_E_MORE = 2")],
    "parameter name": [("size_t steps", "size_t count")],
    "version": [("MINOR 1", "MINOR 2")],
}

# What the report must name, and the edits.
BREAKS = {
    "removed function": ("warrant_free", [(FREE, "")]),
    "parameter type": ("warrant_run", [("size_t steps", "double steps")]),
    "added parameter": ("warrant_free", [("(warrant_handle* handle)", "(warrant_handle* handle, int flags)")]),
    "return type": ("warrant_free", [("void warrant_free", "int warrant_free")]),
    "callback": ("warrant_progress", [("size_t done", "size_t done, size_t total")]),
    "inserted option": ("offset changed", [("size_t runs;", "size_t first; size_t runs;")]),
    "removed option": ("seed", [("int seed;", "")]),
    "swapped options": ("threads", [("size_t runs; size_t threads;", "size_t threads; size_t runs;")]),
    "renamed option": ("workers", [("size_t threads;", "size_t workers;")]),
    "option in the old padding": ("flags", [("int seed;", "int seed; int flags;")]),
    "option type, with an addition": ("runs", [APPEND, ("size_t runs;", "double runs;")]),
    "array element": ("warrant_column", [("double* values;", "double* values; size_t stride;")]),
    "array element, with an addition": ("warrant_column", [APPEND, ("const double* values", "const float* values")]),
    "enumerator": ("WARRANT_E_INPUT", [("WARRANT_E_INPUT = 1", "WARRANT_E_INPUT = 2")]),
    "enumerator in no signature": ("WARRANT_SECOND", [("= 11", "= 12")]),
    "removed enumerator": ("WARRANT_SECOND", [(", WARRANT_SECOND = 11", "")]),
    "unnamed enumeration": ("WARRANT_ENDED", [("= 1000", "= 1001")]),
    "value that others have too": ("WARRANT_FAST", [("FAST = 1", "FAST = 10")]),
    "removed value that others have too": ("WARRANT_FAST", [(", WARRANT_FAST = 1", "")]),
    "macro": ("WARRANT_LIMIT", [("LIMIT 8", "LIMIT 9")]),
}


def build(folder, edits=(), soname="libwarrant.so.0", exports="WARRANT_0 { global: warrant_*; local: *; };"):
    """The first arguments of abi.breaks and abi.renew for the edited API."""
    text = API
    for old, new in edits:
        assert text.count(old) == 1
        text = text.replace(old, new)
    (folder / "warrant.h").write_text(text)
    (folder / "exports.map").write_text(exports)
    headers = abi.Headers(folder)
    source = "".join(f"void {name}(void) {{}}\n" for name in headers.functions())
    flags = ["-shared", "-nostdlib", f"-Wl,-soname,{soname}", "-Wl,--version-script=exports.map", "-o", "library.so"]
    subprocess.run([os.environ["CC"], *flags, "-xc", "-"], input=source, text=True, check=True, cwd=folder)
    return folder / "library.so", headers, os.environ["CC"]


@pytest.fixture(scope="module")
def baseline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("baseline")
    abi.renew(*build(folder), folder / "baseline.abi")
    return folder / "baseline.abi"


def test_the_baseline_names_no_folder(baseline):
    assert str(baseline.parent.parent.parent) not in baseline.read_text()
    assert "/usr" not in baseline.read_text()


@pytest.mark.parametrize("name", ADDITIONS)
def test_an_addition_is_accepted(name, baseline, tmp_path):
    assert abi.breaks(*build(tmp_path, ADDITIONS[name]), baseline) == ""


@pytest.mark.parametrize("name", BREAKS)
def test_a_break_is_named(name, baseline, tmp_path):
    expected, edits = BREAKS[name]
    assert expected in abi.breaks(*build(tmp_path, edits), baseline)


@pytest.mark.parametrize(
    "expected, linking",
    [
        ("SONAME", {"soname": "libwarrant.so.1"}),
        ("warrant_run", {"exports": "WARRANT_1 { global: warrant_*; local: *; };"}),
        ("warrant_free", {"exports": "WARRANT_0 { global: warrant_run; warrant_first; local: *; };"}),
    ],
)
def test_a_break_in_the_linking_is_named(expected, linking, baseline, tmp_path):
    assert expected in abi.breaks(*build(tmp_path, **linking), baseline)
