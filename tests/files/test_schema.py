"""The schemas that editors use."""

import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from referee.files.folders import bundled
from referee.files.schema import rules_schema, scenario_schema
from referee.game.catalogue import bundled_scenarios
from tests.files.writer import HEADER, SAMPLES
from tests.umpire import Umpire

SCENARIO, RULES = (Draft202012Validator(schema("shock-force")) for schema in (scenario_schema, rules_schema))


def errors(validator, path):
    return [error.message for error in validator.iter_errors(tomllib.loads(Path(path).read_text(encoding="utf-8")))]


@pytest.mark.parametrize("validator", [SCENARIO, RULES])
def test_a_schema_is_well_formed(validator):
    assert list(Draft202012Validator(validator.META_SCHEMA).iter_errors(validator.schema)) == []


@pytest.mark.parametrize("path", [*bundled_scenarios().values(), SAMPLES / "scenario.toml"], ids=lambda path: path.stem)
def test_a_scenario_fits_before_and_after_saving(path):
    assert errors(SCENARIO, path) == []
    assert errors(SCENARIO, Umpire(path).ask("save kept")["path"]) == []


def test_house_rules_and_the_whole_ruleset_fit():
    assert errors(RULES, SAMPLES / "house-rules.toml") == []
    assert errors(RULES, bundled("rulesets") / "shock-force.toml") == []


@pytest.mark.parametrize(
    ("validator", "text"),
    [
        (SCENARIO, "trns = 3"),
        (SCENARIO, "[table]\nwidht = 60"),
        (SCENARIO, "units = [{ name = 'a', sqad = 'squad', at = '1,1' }]"),
        (RULES, "[profiles.mg]\nmoev = 3"),
        (RULES, "[rules.covr]\ndice = 2"),
    ],
)
def test_a_misspelt_key_does_not_fit(validator, text):
    assert not validator.is_valid(tomllib.loads(HEADER + text))
