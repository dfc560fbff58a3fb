"""The one place outside their folders that names the rulesets and their scenarios.

A ruleset is imported when it is first wanted, so that a game does not wait for the others.
"""

from pkgutil import resolve_name

from referee.engine.book import require
from referee.engine.ruleset import AnyRuleset

RULESETS = {
    "shock-force": "referee.rules.shockforce.ruleset:ShockForce",
    "dirtside": "referee.rules.dirtside.ruleset:Dirtside",
    "ogre": "referee.rules.ogre.ruleset:Ogre",
}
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
ODDS = {"chits": "dirtside", "attack": "ogre"}
"""The ruleset that answers each form of `referee odds`."""


def ruleset_named(name: str) -> type[AnyRuleset]:
    require(name, RULESETS, "ruleset")
    found: type[AnyRuleset] = resolve_name(RULESETS[name])
    return found
