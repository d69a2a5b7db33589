"""The package's copy of the C declarations is the headers'."""

import ctypes
import os
import subprocess

import headers
import pytest

import warrant
from warrant import _structs
from warrant._functions import FUNCTIONS

# Python has another way to each of these, apart from models that are the host's own code.
NOT_BOUND = {"error_status", "error_code", "specification_check_columns", "trace_values", "run_measure", "run_verdict"}
NOT_BOUND |= {"model_from_host"}
STRUCTS = [name for name in headers.STRUCTS if not name.startswith("warrant_host_")]


def ctype(spelling):
    return eval(spelling, vars(ctypes) | vars(_structs))


def test_the_version():
    assert warrant.__version__ == headers.VERSION


def test_every_function_is_bound():
    assert set(FUNCTIONS) == set(headers.FUNCTIONS) - NOT_BOUND


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_function(name):
    result, *parameters = headers.FUNCTIONS[name]
    spellings = [headers.spelling(result, is_result=True), *map(headers.spelling, parameters)]
    assert list(FUNCTIONS[name]) == [ctype(each) for each in spellings]


@pytest.mark.parametrize("name", STRUCTS)
def test_a_struct(name):
    expected = [(field, ctype(headers.field_spelling(name, c_type))) for c_type, field in headers.STRUCTS[name]]
    assert getattr(_structs, headers.class_name(name))._fields_ == expected


def test_the_constants():
    declared = {
        f"{family}_{word}".upper(): number
        for family, numbers in _structs.CONSTANTS.items()
        for word, number in numbers.items()
    }
    unused = ("OK", "HOST_", "ANCHOR_")
    assert declared == {name: number for name, number in headers.CONSTANTS.items() if not name.startswith(unused)}


def test_a_c99_compiler_lays_structs_out_alike_and_with_no_padding(tmp_path):
    claims = []
    for name, fields in headers.STRUCTS.items():
        claims.append(f"sizeof({name}) == " + " + ".join(f"sizeof((({name}*)0)->{field})" for _, field in fields))
    for name in STRUCTS:
        struct = getattr(_structs, headers.class_name(name))
        claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
        claims += [f"offsetof({name}, {field}) == {getattr(struct, field).offset}" for field, _ in struct._fields_]
    source = tmp_path / "layout.c"
    source.write_text("#include <warrant.h>\n" + "".join(f"extern char holds[{claim} ? 1 : -1];\n" for claim in claims))
    flags = ["-std=c99", "-pedantic-errors", "-fsyntax-only", f"-I{headers.INCLUDE}"]
    subprocess.run([os.environ["CC"], *flags, source], check=True)
