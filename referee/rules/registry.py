"""The one place outside their folders that names the rulesets and their scenarios."""

from typing import Any

from referee.engine.book import require
from referee.engine.ruleset import Ruleset
from referee.rules.dirtside import damage
from referee.rules.dirtside.ruleset import Dirtside
from referee.rules.ogre import results
from referee.rules.ogre.ruleset import Ogre
from referee.rules.shockforce.ruleset import ShockForce

RULESETS: dict[str, type[Ruleset[Any, Any, Any]]] = {"shock-force": ShockForce, "dirtside": Dirtside, "ogre": Ogre}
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
    "diversion",
    "repurposed",
    "return-to-tarantulos",
    "exercise-t",
    "badlands",
    "ogre-mk3",
    "ogre-mk5",
    "ogre-blank",
)
"""Those in scenarios/, in the order in which they are offered."""
CHIT_RULESET = "dirtside"
hit_odds = damage.hit_odds
"""For `referee odds --chits`, from that ruleset's pot."""
ATTACK_RULESET = "ogre"
attack_odds = results.attack_odds
"""For `referee odds --attack`, from that ruleset's results table."""


def ruleset_named(name: str) -> type[Ruleset[Any, Any, Any]]:
    require(name, RULESETS, "ruleset")
    return RULESETS[name]
