"""The one place outside their folders that names the rulesets and their scenarios."""

from typing import Any

from referee.engine.book import require
from referee.engine.ruleset import Ruleset
from referee.rules.dirtside import damage
from referee.rules.dirtside.ruleset import Dirtside
from referee.rules.shockforce.ruleset import ShockForce

RULESETS: dict[str, type[Ruleset[Any, Any, Any]]] = {"shock-force": ShockForce, "dirtside": Dirtside}
SCENARIOS = (
    "vip-hunt",
    "retake-compound",
    "tutorial",
    "shock-force-blank",
    "bug-hunt",
    "counterattack",
    "meeting-engagement",
    "attack-defence",
    "dirtside-blank",
)
"""Those in scenarios/, in the order in which they are offered."""
CHIT_RULESET = "dirtside"
hit_odds = damage.hit_odds
"""For `referee odds --chits`, from that ruleset's pot."""


def ruleset_named(name: str) -> type[Ruleset[Any, Any, Any]]:
    require(name, RULESETS, "ruleset")
    return RULESETS[name]
