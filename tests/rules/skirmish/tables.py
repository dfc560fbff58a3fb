"""The skirmish game, for the tests that play it."""

from pathlib import Path

import pytest

from referee.rules.registry import RULESETS
from tests.umpire import Umpire

AMBUSH = Path(__file__).with_name("ambush.toml")


@pytest.fixture
def ambush(monkeypatch):
    """Registers the game, which is the only change to the program that it needs, and opens its scenario."""
    monkeypatch.setitem(RULESETS, "skirmish", "tests.rules.skirmish.game:Skirmish")
    return Umpire(AMBUSH)
