"""What libwarrant.so and its headers offer to the outside."""

import os
import re
import subprocess
from pathlib import Path

import pytest

import abi

LIBRARY = Path(os.environ["WARRANT_LIBRARY"])
HEADERS = abi.Headers(Path(__file__).parents[2] / "capi/include")


def test_it_exports_the_declared_functions_and_nothing_else():
    exports = abi.exports_of(LIBRARY)
    assert "warrant_version" in exports
    assert set(exports) == set(HEADERS.functions())
    assert all(name.startswith("warrant_") for name in exports)


def test_the_soname_and_the_symbols_have_one_version():
    number = re.fullmatch(r"libwarrant\.so\.(\d+)", abi.soname_of(LIBRARY))[1]
    assert set(abi.exports_of(LIBRARY).values()) == {f"WARRANT_{number}"}


@pytest.mark.parametrize("header", HEADERS.files, ids=lambda header: header.name)
def test_a_header_is_strict_c99(header):
    warnings = ["-Wall", "-Wextra", "-Wstrict-prototypes", "-Wundef", "-Werror"]
    command = [os.environ["CC"], "-std=c99", "-pedantic-errors", *warnings, f"-I{HEADERS.folder}", "-fsyntax-only"]
    subprocess.run([*command, "-xc", "-"], input=f'#include "{header}"\n', text=True, check=True)


def test_warrant_h_includes_every_header():
    included = re.findall(r"#include <(.+)>", (HEADERS.folder / "warrant.h").read_text())
    assert {HEADERS.folder / name for name in [*included, "warrant.h"]} == set(HEADERS.files)
