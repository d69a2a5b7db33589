"""Z3, LLVM and MPI are left out if they are missing, unless they were asked for. Nothing is compiled here."""

import os

import pytest

from hosts import SOURCE_DIR, Host, without


@pytest.fixture(scope="module")
def host(workspace):
    """A project that adds Warrant as a subdirectory, where none of the three can be found."""
    pkg_config = workspace / "pkg-config"
    pkg_config.write_text(
        f'#!/bin/sh\ncase " $* " in *" z3 "*) exit 1 ;; esac\nexec "{os.environ["PKG_CONFIG"]}" "$@"\n'
    )
    pkg_config.chmod(0o755)
    host = Host(workspace)
    host.configure(
        HOST_SUBDIRECTORY=SOURCE_DIR,
        WARRANT_BUILD_COMMAND="ON",
        PKG_CONFIG_EXECUTABLE=pkg_config,
        **without("LLVM", "MPI"),
    )
    return host


@pytest.mark.parametrize("name", ["Z3", "LLVM", "MPI"])
def test_a_missing_library_is_an_error_only_if_asked_for(host, name):
    option = f"WARRANT_WITH_{name}"
    assert f"{option} is on, but {name} was not found" in host.refusal(**{option: "ON"})
    assert f"Warrant: without {name}" in host.configure(**{option: "AUTO"})
