"""The one place outside their folders that names the rulesets and their scenarios."""

from typing import Any

from referee.engine.book import require
from referee.engine.ruleset import Ruleset
from referee.rules.shockforce.ruleset import ShockForce

RULESETS: dict[str, type[Ruleset[Any, Any, Any]]] = {"shock-force": ShockForce}
SCENARIOS = ("vip-hunt", "retake-compound", "tutorial", "shock-force-blank")
"""Those in scenarios/, in the order in which they are offered."""


def ruleset_named(name: str) -> type[Ruleset[Any, Any, Any]]:
    require(name, RULESETS, "ruleset")
    return RULESETS[name]
