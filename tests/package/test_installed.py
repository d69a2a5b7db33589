"""Programs outside the checkout use a Warrant that was installed and then moved."""

import os
import re
import shlex
import shutil
import sys

import pytest

import hosts
from hosts import CMAKE, LIBDIR, VERSION, Host, expect_all_works, links_shared_warrant, run, without

NO_DEVELOPMENT_FILES = without("Boost", "fmt", "pugixml", "PkgConfig")


@pytest.fixture(scope="module")
def prefix(workspace):
    run(CMAKE, "--install", hosts.BUILD_DIR, "--prefix", "/first", DESTDIR=str(workspace))
    return (workspace / "first").rename(workspace / "moved")


def pkg_config(prefix, *arguments, alone=False):
    folder = str(prefix / LIBDIR / "pkgconfig")
    others = [f"{root}/lib/pkgconfig" for root in os.environ["CMAKE_PREFIX_PATH"].split(":") if root]
    search = {"PKG_CONFIG_PATH": ":".join([folder, *others, os.environ.get("PKG_CONFIG_PATH", "")])}
    if alone:
        search = {"PKG_CONFIG_PATH": "", "PKG_CONFIG_LIBDIR": folder}
    return shlex.split(run(os.environ["PKG_CONFIG"], *arguments, **search))


def compile_host(scratch, source, *flags):
    compiler = [os.environ["CC"], "-std=c99"] if source.endswith(".c") else [os.environ["CXX"], "-std=c++20"]
    run(*compiler, hosts.copy_of("host", scratch) / source, *flags, "-o", scratch / "program")
    return scratch / "program"


def test_the_command(prefix):
    expect_all_works(prefix / "bin/warrant")


@pytest.mark.skipif(not hosts.HAS_MPI, reason="built without MPI")
def test_the_command_under_mpirun(prefix):
    on_this_machine = "--mca pml ob1 --mca btl self,vader --mca oob_tcp_if_include lo".split()
    mpirun = ["mpirun", "--allow-run-as-root", "--oversubscribe", *on_this_machine, "-n", "2"]
    hosts.expect_campaign([*mpirun, prefix / "bin/warrant"], "automatic")


def test_the_installed_example_verifies(prefix, scratch):
    run(prefix / "bin/warrant", "verify", prefix / "share/doc/warrant/examples/soup", "--artifacts", scratch)


def test_every_header_and_data_file_is_there(prefix):
    for source, installed in [("include", "include"), ("capi/include", "include"), ("share", "share/warrant")]:
        for file in (hosts.SOURCE_DIR / source).rglob("*"):
            assert (prefix / installed / file.relative_to(hosts.SOURCE_DIR / source)).exists()


def test_nothing_points_back(prefix):
    library = prefix / LIBDIR
    texts = [file.read_text() for file in [*library.glob("cmake/warrant/*"), *library.glob("pkgconfig/*")]]
    for binary in [prefix / "bin/warrant", *library.glob("*.so")]:
        texts += hosts.dynamic_entries(binary, "R(?:UN)?PATH")
    assert texts
    for folder in (hosts.SOURCE_DIR, hosts.BUILD_DIR, "/first"):
        assert not [text for text in texts if f"{folder}/" in text]


def test_no_library_is_taken_from_the_current_folder(prefix):
    for root, library in [(hosts.BUILD_DIR, "lib"), (prefix, LIBDIR)]:
        for binary in [root / "bin/warrant", *(root / library).glob("libwarrant*.so")]:
            for run_path in hosts.dynamic_entries(binary, "R(?:UN)?PATH"):
                assert all(folder.startswith(("/", "$ORIGIN")) for folder in run_path.split(":")), binary


def test_a_c_project_needs_no_other_package_for_the_shared_library(prefix, scratch):
    folder = Host(scratch).build(CMAKE_PREFIX_PATH=prefix, **NO_DEVELOPMENT_FILES)
    assert links_shared_warrant(folder / "host_c")
    expect_all_works(folder / "host_c")


def test_the_project_in_the_manual(prefix, scratch):
    host = Host(scratch)
    page = (hosts.SOURCE_DIR / "docs/installing.md").read_text(encoding="utf-8")
    (host.source / "CMakeLists.txt").write_text(re.search(r"```cmake file=CMakeLists.txt\n([^`]+)", page)[1])
    (host.source / "host.c").rename(host.source / "tool.c")
    hosts.expect_statuses(host.build(CMAKE_PREFIX_PATH=prefix) / "tool")


def test_a_c_project_links_statically(prefix, scratch):
    folder = Host(scratch).build(CMAKE_PREFIX_PATH=prefix, HOST_WANTS="COMPONENTS;static", HOST_LINKS_STATICALLY="ON")
    assert not links_shared_warrant(folder / "host_c_static")
    expect_all_works(folder / "host_c_static")


def test_a_cxx_project_needs_no_header_library(prefix, scratch):
    absent = without("Boost", "FastFloat", "hwy", "nlohmann_json", "CLI11", "LLVM", "MPI")
    folder = Host(scratch).build(CMAKE_PREFIX_PATH=prefix, HOST_WANTS=VERSION, HOST_HAS_CXX="ON", **absent)
    expect_all_works(folder / "host_cxx")
    run(folder / "one_module")


def test_find_package_says_why_it_fails(prefix, scratch):
    host = Host(scratch)
    assert "compatible with requested version" in host.refusal(CMAKE_PREFIX_PATH=prefix, HOST_WANTS="99")
    assert "no component 'statik'" in host.refusal(HOST_WANTS="COMPONENTS;statik")
    assert "development files of: fmt" in host.refusal(HOST_WANTS="COMPONENTS;static", **without("fmt"))


def test_pkg_config_alone_links_the_shared_library(prefix, scratch):
    assert pkg_config(prefix, "--modversion", "warrant", alone=True) == [VERSION]
    program = compile_host(scratch, "host.c", *pkg_config(prefix, "--cflags", "--libs", "warrant", alone=True))
    assert links_shared_warrant(program)
    expect_all_works(program, LD_LIBRARY_PATH=str(prefix / LIBDIR))


def test_pkg_config_static_completes_the_archive(prefix, scratch):
    flags = pkg_config(prefix, "--cflags", "--libs", "--static", "warrant")
    flags[flags.index("-lwarrant")] = prefix / LIBDIR / "libwarrant.a"
    program = compile_host(scratch, "host.c", *flags, *pkg_config(prefix, "--libs-only-L", "warrant-static"))
    assert not links_shared_warrant(program)
    hosts.expect_statuses(program)


@pytest.mark.parametrize("source", ["host.c", "host.cpp"])
def test_pkg_config_links_warrant_static(prefix, scratch, source):
    program = compile_host(scratch, source, *pkg_config(prefix, "--cflags", "--libs", "warrant-static"))
    assert not links_shared_warrant(program)
    expect_all_works(program, LD_LIBRARY_PATH=str(prefix / LIBDIR))
    if hosts.HAS_LLVM:
        shutil.copy(prefix / LIBDIR / "libwarrant_llvm.so", program.parent)
        hosts.expect_campaign(program, "compiled")


def test_a_python_script_finds_the_library(prefix, scratch):
    source = shutil.copytree(hosts.SOURCE_DIR / "capi/python", scratch / "source")  # pip builds in place.
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--disable-pip-version-check"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", scratch / "site", source)
    script = [sys.executable, hosts.copy_of("host", scratch) / "host.py"]
    site = str(scratch / "site")
    expect_all_works(script, PYTHONPATH=site, PATH=str(prefix / "bin"))
    hosts.expect_statuses(script, PYTHONPATH=site, PATH="", LD_LIBRARY_PATH=str(prefix / LIBDIR))
