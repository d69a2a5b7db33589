"""Holds the JSON Schema to the loader: at each object, both must know the same keys and the same words."""
import copy
import json
import os
import subprocess
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SCHEMA = json.loads((ROOT / "share/warrant.schema.json").read_text())
VALIDATOR = Draft202012Validator(SCHEMA)
SAMPLE = json.loads((HERE / "every_object.json").read_text())
NONSENSE = "qqqqqqqqqqqq"


def warrant(*words):
    done = subprocess.run([os.environ["WARRANT_COMMAND"], *words, "--json"], capture_output=True)
    return json.loads(done.stdout)


def resolved(rule):
    return SCHEMA["$defs"][rule["$ref"].split("/")[-1]]


def rules_for(value, rule):
    """The rule, and those that it refers to or offers, as far as they fit the value."""
    yield rule
    if "$ref" in rule:
        yield from rules_for(value, resolved(rule))
    for choice in rule.get("anyOf", []):
        if VALIDATOR.evolve(schema=choice).is_valid(value):
            yield from rules_for(value, choice)


def places(value, rule=SCHEMA, path=()):
    """Each value of a project, with its path and its rules."""
    rules = list(rules_for(value, rule))
    yield path, value, rules
    for each in rules:
        if isinstance(value, list) and "items" in each:
            for index, element in enumerate(value):
                yield from places(element, each["items"], (*path, index))
        for key in value if isinstance(value, dict) else []:
            inner = each.get("properties", {}).get(key, each.get("additionalProperties"))
            if inner:
                yield from places(value[key], inner, (*path, key))


def is_closed(rule):
    return rule.get("additionalProperties") is False or rule.get("unevaluatedProperties") is False


def every_rule(rule):
    if isinstance(rule, dict):
        yield rule
    for inner in rule.values() if isinstance(rule, dict) else rule if isinstance(rule, list) else []:
        yield from every_rule(inner)


@pytest.fixture(scope="module")
def problems_with(tmp_path_factory):
    """The loader's errors for the sample project with a value put at a path."""
    folder = tmp_path_factory.mktemp("project")
    warrant("init", folder)
    (folder / "inputs.csv").write_text("time,demand\n0,1\n")
    (folder / "parts.csv").write_text("id,mass\nframe,1\n")

    def load(path, value):
        project = holder = copy.deepcopy(SAMPLE)
        for step in path[:-1]:
            holder = holder[step]
        holder[path[-1]] = value
        (folder / "warrant.json").write_text(json.dumps(project))
        errors = [each for each in warrant("status", folder)["diagnostics"] if each["severity"] == "error"]
        return errors, VALIDATOR.is_valid(project)

    return load


def test_the_schema_is_one_and_the_command_prints_it():
    Draft202012Validator.check_schema(SCHEMA)
    assert warrant("schema")["schema"] == SCHEMA


@pytest.mark.parametrize("file", sorted([*ROOT.glob("examples/*/warrant.json"), *ROOT.glob("lib/*/*/warrant.json")]))
def test_the_examples_are_valid(file):
    VALIDATOR.validate(json.loads(file.read_text()))


def test_the_sample_is_valid_and_has_every_kind_of_object_and_word(problems_with):
    assert problems_with(["name"], "sample") == ([], True)
    met = [rule for _, _, rules in places(SAMPLE) for rule in rules]
    assert [rule for rule in every_rule(SCHEMA) if (is_closed(rule) or "enum" in rule) and rule not in met] == []


def test_both_know_the_same_keys(problems_with):
    for path, _, rules in places(SAMPLE):
        if not any(map(is_closed, rules)):
            continue
        keys = {key for rule in rules for key in rule.get("properties", {})}
        (error, *_), is_valid = problems_with((*path, NONSENSE), 1)
        assert (error["code"], is_valid) == ("unknown-key", False), path
        listed = set(error["hint"].removeprefix("the keys here are ").split(", "))
        # Which keys an integrity check takes depends on its rule.
        assert listed <= keys if "rule" in keys else listed == keys, path


def test_both_know_the_same_words(problems_with):
    for path, _, rules in places(SAMPLE):
        for words in (rule["enum"] for rule in rules if "enum" in rule):
            (error, *_), is_valid = problems_with(path, NONSENSE)
            assert not is_valid
            assert error["message"].partition(" is not one of ")[2].split(", ") == words, path


def test_a_misspelt_key_gets_a_suggestion(problems_with):
    (error,), _ = problems_with(("suites", 0, "cases", 0, "verifys"), "R-1")
    assert error["hint"] == "did you mean 'verifies'?"
