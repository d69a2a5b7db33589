import os
import re
import subprocess

import pytest


def help_of(*words):
    return subprocess.check_output([os.environ["WARRANT_COMMAND"], *words, "--help"], text=True)


COMMANDS = re.findall(r"^  ([a-z]+)  ", help_of().partition("Examples:")[0], flags=re.MULTILINE)


def test_the_commands_are_listed():
    assert {"init", "verify", "check"} <= set(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_has_examples_that_use_its_own_options(command):
    options, _, examples = help_of(command).partition("Examples:")
    calls = re.findall(rf"warrant {command}\b[^#&|\n]*", examples)
    assert calls
    assert set(re.findall(r"--[a-z-]+", " ".join(calls))) <= set(re.findall(r"--[a-z-]+", options))
