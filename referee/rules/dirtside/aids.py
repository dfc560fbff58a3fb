"""What the map's overlay and the printed sheets need of the rules."""

from collections.abc import Sequence

from referee.engine.ruleset import Kit, Template
from referee.rules.dirtside.elements import move_factor
from referee.rules.dirtside.nukes import radii
from referee.rules.dirtside.routes import Plan
from referee.rules.dirtside.sighting import clear_lines, spot
from referee.rules.dirtside.state import Battle, Element
from referee.table.geometry import Point
from referee.table.paths import Walker

FORESIGHT = {"fire": "odds {words}", "nuke": "blast nuke {target}", "ortillery": "blast ortillery {target}"}
_QUICK = (
    "activation",
    "movement",
    "integrity",
    "direct-fire",
    "fire-control",
    "signature",
    "missiles",
    "chits",
    "damage",
    "opportunity-fire",
    "close-assault",
    "confidence",
    "nerve",
    "reaction",
    "worker-contact",
    "brains",
    "holes",
    "tunnels",
    "digging",
    "spotting",
    "nukes",
    "victory",
)


def sees(battle: Battle, element: Element, spots: Sequence[Point]) -> list[bool]:
    targets = [spot(battle, "", at) for at in spots] if element.layer == "surface" else []
    clear = {number for _, number in clear_lines(battle, [battle.base(element)], targets, lambda eye, target: True)}
    return [number in clear for number in range(len(spots))]


def walker(battle: Battle, element: Element) -> Walker | None:
    mobile = element.layer == "surface" and move_factor(battle, element)
    return Plan(battle, [element], factors=move_factor).walkers[0] if mobile else None


def kit(battle: Battle) -> Kit:
    rules = battle.book.rules
    templates = [
        Template("Nuke", radii(battle)),
        Template("Ortillery", [rules.ortillery.radius]),
        Template("Hole", [rules.holes.radius]),
    ]
    return Kit(topics=_QUICK, weapons=battle.book.weapons, templates=templates)
