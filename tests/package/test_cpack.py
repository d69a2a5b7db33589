"""The tarball and the Debian packages hold programs and libraries that work."""

import re
import shutil

import pytest

import hosts
from hosts import CMAKE, LIBDIR, VERSION, Host, expect_all_works, run

on_debian = pytest.mark.skipif(not shutil.which("dpkg-shlibdeps"), reason="dpkg-shlibdeps is not installed")


def pack(generator, folder):
    run(CMAKE.with_name("cpack"), "-G", generator, "-B", folder, cwd=hosts.BUILD_DIR)


def expect_a_working_prefix(prefix, scratch):
    expect_all_works(prefix / "bin/warrant")
    folder = Host(scratch).build(CMAKE_PREFIX_PATH=prefix, HOST_LINKS_STATICALLY="ON")
    expect_all_works(folder / "host_c")
    expect_all_works(folder / "host_c_static")


def test_the_tarball(scratch):
    pack("TGZ", scratch)
    (tarball,) = scratch.glob(f"warrant-{VERSION}-*.tar.gz")
    run("tar", "--extract", "--file", tarball, cwd=scratch)
    expect_a_working_prefix(scratch / tarball.name.removesuffix(".tar.gz"), scratch)


@pytest.fixture(scope="module")
def packages(workspace):
    pack("DEB", workspace)
    return {run("dpkg-deb", "--field", file, "Package").strip(): file for file in workspace.glob("*.deb")}


def dependencies(package):
    return set(re.findall(r"(?:^|[,|] )([^\s,]+)", run("dpkg-deb", "--field", package, "Depends")))


@on_debian
def test_the_debian_packages(packages, scratch):
    assert ("warrant-llvm" in packages, "warrant-mpi" in packages) == (hosts.HAS_LLVM, hosts.HAS_MPI)
    for package in packages.values():
        run("dpkg-deb", "--extract", package, scratch)
    expect_a_working_prefix(scratch / "usr", scratch)


@on_debian
def test_the_main_package_works_without_the_modules(packages, scratch):
    run("dpkg-deb", "--extract", packages["warrant"], scratch)
    assert not list((scratch / "usr" / LIBDIR).glob("libwarrant_*.so"))
    assert not [name for name in dependencies(packages["warrant"]) if "llvm" in name or "mpi" in name]
    hosts.expect_statuses(scratch / "usr/bin/warrant")
    hosts.expect_campaign(scratch / "usr/bin/warrant", "automatic")


@on_debian
def test_each_package_depends_on_the_owners_of_the_libraries_that_it_loads(packages, scratch):
    for name, package in packages.items():
        root = scratch / name
        run("dpkg-deb", "--extract", package, root)
        assert name == "warrant" or "warrant" in dependencies(package)
        binaries = [*root.glob("usr/bin/*"), *root.rglob("*.so")]
        assert binaries
        for soname in {soname for binary in binaries for soname in hosts.dynamic_entries(binary, "NEEDED")}:
            owners = set(re.findall(r"^[^:,]+", run("dpkg-query", "--search", f"*/{soname}"), flags=re.MULTILINE))
            assert owners & dependencies(package), f"{name} needs {soname}"
