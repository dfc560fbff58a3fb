"""The schemas that editors use."""

import tomllib
from functools import cache
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from referee.files.folders import bundled
from referee.files.schema import rules_schema, scenario_schema
from referee.game.opening.catalogue import bundled_scenarios
from referee.rules.registry import RULESETS
from tests.files.writer import SAMPLES
from tests.umpire import Umpire


@cache
def validator(schema_of, ruleset):
    return Draft202012Validator(schema_of(ruleset))


def errors(schema_of, path):
    document = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    return [error.message for error in validator(schema_of, document["ruleset"]).iter_errors(document)]


@pytest.mark.parametrize("schema_of", [scenario_schema, rules_schema])
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_schema_is_well_formed(schema_of, ruleset):
    schema = validator(schema_of, ruleset).schema
    assert list(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(schema)) == []


@pytest.mark.parametrize(
    "path", [*bundled_scenarios().values(), *SAMPLES.glob("*scenario.toml")], ids=lambda path: path.stem
)
def test_a_scenario_fits_before_and_after_saving(path):
    assert errors(scenario_schema, path) == []
    assert errors(scenario_schema, Umpire(path).ask("save kept")["path"]) == []


@pytest.mark.parametrize("path", [SAMPLES / "house-rules.toml", *(bundled("rulesets") / f"{n}.toml" for n in RULESETS)])
def test_house_rules_and_whole_rulesets_fit(path):
    assert errors(rules_schema, path) == []


@pytest.mark.parametrize(
    ("schema_of", "text"),
    [
        (scenario_schema, "trns = 3"),
        (scenario_schema, "[table]\nwidht = 60"),
        (scenario_schema, "units = [{ name = 'a', sqad = 'squad', at = '1,1' }]"),
        (rules_schema, "[profiles.mg]\nmoev = 3"),
        (rules_schema, "[rules.covr]\ndice = 2"),
    ],
)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_misspelt_key_does_not_fit(schema_of, text, ruleset):
    header = f'ruleset = "{ruleset}"\n' + ('title = "Mine"\n' if schema_of is scenario_schema else "")
    assert validator(schema_of, ruleset).is_valid(tomllib.loads(header))
    assert not validator(schema_of, ruleset).is_valid(tomllib.loads(header + text))
