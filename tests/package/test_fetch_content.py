"""A project fetches Warrant from a git URL and builds it, unoptimised and with no optional part.

The tests share that build, and run in order.
"""

import shutil
from pathlib import Path

import pytest

import hosts
from hosts import CMAKE, Host, expect_statuses, links_shared_warrant, run, without


def publish_working_tree(repository):
    """Commits the files as they are now. Git does not look at the checkout, which may be shallow or someone else's."""

    def is_left_out(path):
        return path.name == ".git" or path == hosts.SOURCE_DIR / "build" or (path / "CMakeCache.txt").exists()

    def left_out(folder, names):
        return [name for name in names if is_left_out(Path(folder, name))]

    shutil.copytree(hosts.SOURCE_DIR, repository, ignore=left_out, symlinks=True)
    git = ["git", "-C", repository, "-c", "user.name=test", "-c", "user.email="]
    for step in (["init", "--initial-branch=main"], ["add", "--all"], ["commit", "--message=The working tree"]):
        run(*git, *step, GIT_CONFIG_GLOBAL="/dev/null", GIT_CONFIG_NOSYSTEM="1")
    return repository.as_uri()


@pytest.fixture(scope="module")
def host(workspace):
    host = Host(workspace)
    host.build(
        WARRANT_URL=publish_working_tree(workspace / "warrant"),
        CMAKE_CXX_FLAGS="-ffast-math",  # If this reached Warrant, the requirement on 0/0 would pass.
        WARRANT_WITH_Z3="OFF",
        WARRANT_WITH_LLVM="OFF",
        **without("CLI11", "MPI", "GTest", "benchmark"),
    )
    return host


def test_a_c_project_gets_the_shared_library(host):
    assert links_shared_warrant(host.folder / "host_c")
    expect_statuses(host.folder / "host_c")
    hosts.expect_campaign(host.folder / "host_c", "automatic")


def test_the_project_builds_tests_installs_and_packs_nothing_more(host, scratch):
    assert not list(host.folder.rglob("libwarrant.a"))
    assert not list(host.folder.rglob("CPack*Config.cmake"))
    assert "Total Tests: 0" in run(CMAKE.with_name("ctest"), "--show-only", cwd=host.folder)
    run(CMAKE, "--install", host.folder, "--prefix", scratch)
    assert [file for file in scratch.rglob("*") if file.is_file()] == [scratch / "bin/host_c"]


def test_a_cxx_project_without_shared_libraries(host):
    host.build(HOST_HAS_CXX="ON", BUILD_SHARED_LIBS="OFF")
    for program in ("host_c", "host_cxx"):
        assert not links_shared_warrant(host.folder / program)
        expect_statuses(host.folder / program)


def test_a_static_warrant_installs_to_a_multiarch_folder_on_request(host, scratch):
    host.build(WARRANT_INSTALL="ON", CMAKE_INSTALL_LIBDIR="lib/some-linux-gnu")
    run(CMAKE, "--install", host.folder, "--prefix", scratch / "prefix")
    assert not list(scratch.rglob("*.so"))
    folder = Host(scratch).build(warrant_DIR=scratch / "prefix/lib/some-linux-gnu/cmake/warrant")
    expect_statuses(folder / "host_c")
