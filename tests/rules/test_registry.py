"""The rules know what a scenario's file says, and never which scenario it is."""

import re
from pathlib import Path

import referee
from referee.rules import registry


def test_only_the_registry_names_a_scenario():
    """In prose, such words are a kind of battle. Any scenario may be a tutorial, so that one counts only in quotes."""
    words = ('"tutorial"' if name == "tutorial" else name for name in registry.SCENARIOS)
    names = re.compile("|".join(word.replace("-", "[-_](?:supply[-_])?") for word in words))
    package = Path(referee.__file__).parent
    naming = [path for path in package.rglob("*.py") if names.search(path.read_text("utf-8"))]
    assert naming == [Path(registry.__file__)]
