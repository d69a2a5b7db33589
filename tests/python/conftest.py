import json
import os
import subprocess

import pytest

import warrant


@pytest.fixture
def command():
    """Gives what the `warrant` command prints with --json."""

    def run(*words):
        printed = subprocess.run(
            [os.environ["WARRANT_COMMAND"], *map(str, words), "--json"], capture_output=True
        ).stdout
        return json.loads(printed)

    return run


@pytest.fixture
def ramp():
    """x is `slope` times the time."""
    return warrant.Model.parse("component Ramp(slope = 1) { state x = 0 der x = slope }")


@pytest.fixture
def below_ten():
    return warrant.Specification.from_text("the ramp shall always satisfy x < 10")
