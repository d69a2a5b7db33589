"""How the package is installed, and how it finds the library."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from warrant._library import SONAME, serves

PACKAGE = Path(os.environ["PYTHONPATH"])
LIBRARY = Path(os.environ["WARRANT_LIBRARY"])


def run_python(**environment):
    script = "import warrant; print(warrant.Specification.from_text('x', 'mtl').check({'x': [True]})['R'].verdict)"
    inherited = {key: value for key, value in os.environ.items() if key != "WARRANT_LIBRARY"} | {"PATH": ""}
    ended = subprocess.run([sys.executable, "-B", "-c", script], env=inherited | environment, capture_output=True)
    return (ended.stdout + ended.stderr).decode()


def test_pip_installs_a_typed_package(tmp_path):
    source = shutil.copytree(PACKAGE, tmp_path / "source")
    flags = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, "--target", tmp_path / "site", source], check=True)
    assert (tmp_path / "site/warrant/py.typed").exists()
    assert run_python(PYTHONPATH=str(tmp_path / "site"), WARRANT_LIBRARY=str(LIBRARY)) == "passed\n"


def test_the_library_is_found_beside_the_command_or_by_the_loader():
    assert run_python(PATH=str(Path(os.environ["WARRANT_COMMAND"]).parent)) == "passed\n"
    assert run_python(LD_LIBRARY_PATH=str(LIBRARY.parent)) == "passed\n"


def test_a_named_library_that_is_missing_is_not_replaced_by_another():
    printed = run_python(WARRANT_LIBRARY="/no/such/library.so", LD_LIBRARY_PATH=str(LIBRARY.parent))
    assert "ImportError: cannot load the Warrant library: /no/such/library.so" in printed
    assert f"set WARRANT_LIBRARY to the path of {SONAME}" in printed


def test_a_library_of_another_version_is_refused(tmp_path):
    (tmp_path / "other.c").write_text('const char* warrant_version(void) { return "99.0.0"; }')
    subprocess.run([os.environ["CC"], "-shared", "-fPIC", "other.c", "-o", "other.so"], cwd=tmp_path, check=True)
    assert "is Warrant 99.0.0, but this package is for" in run_python(WARRANT_LIBRARY=str(tmp_path / "other.so"))


@pytest.mark.parametrize("version, expected", [("1.2.0", True), ("1.10.0", True), ("1.1.9", False), ("2.2.3", False)])
def test_which_versions_serve(version, expected):
    assert serves(version, "1.2.3") == expected
