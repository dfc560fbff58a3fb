"""The one place outside their folders that names the rulesets and their scenarios.

A ruleset is imported when it is first wanted, so that a game does not wait for the others.
"""

from fractions import Fraction
from importlib import import_module
from typing import Any

from referee.engine.book import require
from referee.engine.ruleset import Ruleset

RULESETS = {"shock-force": "shockforce.ShockForce", "dirtside": "dirtside.Dirtside", "ogre": "ogre.Ogre"}
"""Each one's folder, and the class in its `ruleset.py`."""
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
CHIT_RULESET, ATTACK_RULESET = "dirtside", "ogre"


def ruleset_named(name: str) -> type[Ruleset[Any, Any, Any]]:
    require(name, RULESETS, "ruleset")
    folder, _, kind = RULESETS[name].partition(".")
    found: type[Ruleset[Any, Any, Any]] = getattr(import_module(f"referee.rules.{folder}.ruleset"), kind)
    return found


def hit_odds(book: Any, chits: int, valid: str, armour: int, scale: float) -> tuple[str, dict[str, Fraction]]:
    """For `referee odds --chits`, from that ruleset's pot."""
    from referee.rules.dirtside import damage

    return damage.hit_odds(book, chits, valid, armour, scale)


def attack_odds(book: Any, attack: float, defence: int) -> tuple[str, dict[str, Fraction]]:
    """For `referee odds --attack`, from that ruleset's results table."""
    from referee.rules.ogre import results

    return results.attack_odds(book, attack, defence)
