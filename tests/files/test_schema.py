"""The schemas that editors use."""

import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from referee.files.folders import bundled
from referee.files.schema import rules_schema, scenario_schema
from referee.game.opening.catalogue import bundled_scenarios
from referee.rules.registry import RULESETS
from tests.files.writer import SAMPLES
from tests.umpire import Umpire

SCENARIO, RULES = (
    {name: Draft202012Validator(of(name)) for name in RULESETS} for of in (scenario_schema, rules_schema)
)


def errors(validators, path):
    document = tomllib.loads(Path(path).read_text(encoding="utf-8"))
    return [error.message for error in validators[document["ruleset"]].iter_errors(document)]


@pytest.mark.parametrize("validator", [*SCENARIO.values(), *RULES.values()])
def test_a_schema_is_well_formed(validator):
    assert list(Draft202012Validator(validator.META_SCHEMA).iter_errors(validator.schema)) == []


@pytest.mark.parametrize(
    "path", [*bundled_scenarios().values(), *SAMPLES.glob("*scenario.toml")], ids=lambda path: path.stem
)
def test_a_scenario_fits_before_and_after_saving(path):
    assert errors(SCENARIO, path) == []
    assert errors(SCENARIO, Umpire(path).ask("save kept")["path"]) == []


@pytest.mark.parametrize("path", [SAMPLES / "house-rules.toml", *(bundled("rulesets") / f"{n}.toml" for n in RULESETS)])
def test_house_rules_and_whole_rulesets_fit(path):
    assert errors(RULES, path) == []


@pytest.mark.parametrize(
    ("validators", "text"),
    [
        (SCENARIO, "trns = 3"),
        (SCENARIO, "[table]\nwidht = 60"),
        (SCENARIO, "units = [{ name = 'a', sqad = 'squad', at = '1,1' }]"),
        (RULES, "[profiles.mg]\nmoev = 3"),
        (RULES, "[rules.covr]\ndice = 2"),
    ],
)
@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_misspelt_key_does_not_fit(validators, text, ruleset):
    header = f'ruleset = "{ruleset}"\n' + 'title = "Mine"\n' * (validators is SCENARIO)
    assert validators[ruleset].is_valid(tomllib.loads(header))
    assert not validators[ruleset].is_valid(tomllib.loads(header + text))
