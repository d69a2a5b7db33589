"""Builds the programs in host/ as a user would, and checks their answers on project/. CMakeLists.txt sets the scene."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
SOURCE_DIR = HERE.parents[1]
BUILD_DIR = Path(os.environ["WARRANT_BUILD_DIR"])
LIBDIR = os.environ["WARRANT_LIBDIR"]
VERSION = os.environ["WARRANT_VERSION"]
CMAKE = Path(os.environ["CMAKE"])
HAS_LLVM = os.environ["WARRANT_WITH_LLVM"] == "ON"
HAS_MPI = os.environ["WARRANT_WITH_MPI"] == "ON"


def run(*command, exit_code=0, cwd=None, **environment):
    """Gives the standard output."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "WARRANT_"))}
    done = subprocess.run(command, capture_output=True, text=True, cwd=cwd, env=inherited | environment)
    assert done.returncode == exit_code, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def copy_of(name, parent):
    return shutil.copytree(HERE / name, Path(tempfile.mkdtemp(dir=parent), name))


def definitions(settings):
    return [f"-D{name}={value}" for name, value in settings.items()]


def without(*packages):
    """Settings under which CMake does not find those packages."""
    return {f"CMAKE_DISABLE_FIND_PACKAGE_{package}": "ON" for package in packages}


class Host:
    """A copy of the CMake project in host/."""

    def __init__(self, parent):
        self.source = copy_of("host", parent)
        self.folder = self.source.parent / "build"

    def configure(self, **settings):
        return run(CMAKE, "-S", self.source, "-B", self.folder, *definitions(settings))

    def refusal(self, **settings):
        """The error with which configuring fails, on one line."""
        command = [CMAKE, "-S", self.source, "-B", self.folder, *definitions(settings)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 1
        return " ".join(done.stderr.split())

    def build(self, **settings):
        self.configure(**settings)
        run(CMAKE, "--build", self.folder, "--parallel", str(os.cpu_count()))
        return self.folder


def dynamic_entries(program, tag):
    return re.findall(rf"^ +{tag} +(.+)$", run("objdump", "--private-headers", program), flags=re.MULTILINE)


def links_shared_warrant(program):
    return any(name.startswith("libwarrant") for name in dynamic_entries(program, "NEEDED"))


def answer_of(program, command, *arguments, **environment):
    """The JSON from `program`, which is a path or a list of words, on a fresh copy of the project."""
    words = program if isinstance(program, list) else [program]
    with tempfile.TemporaryDirectory() as folder:
        project = copy_of("project", folder)
        output = run(*words, command, project, *arguments, "--json", exit_code=1, cwd=folder, **environment)
    return json.loads(output)


def expect_statuses(program, **environment):
    """The tank fills to 10."""
    requirements = answer_of(program, "verify", **environment)["requirements"]
    statuses = {requirement["id"]: requirement["status"] for requirement in requirements}
    assert statuses == {"ROOMY": "passed", "TIGHT": "failed", "UNKNOWN": "untested", "UNLINKED": "uncovered"}


def expect_campaign(program, engine, **environment):
    """The tank fills to 10, 20 and 30, and the limit is 25."""
    (requirement,) = answer_of(program, "campaign", "sweep", "--engine", engine, **environment)["requirements"]
    assert (requirement["passed"], requirement["failed"]) == (2, 1)


def expect_all_works(program, **environment):
    expect_statuses(program, **environment)
    expect_campaign(program, "compiled" if HAS_LLVM else "automatic", **environment)
