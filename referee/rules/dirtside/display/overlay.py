"""What the map's overlay and the printed sheets need of the rules."""

from collections.abc import Sequence

from referee.engine.kit import Kit, Template
from referee.geometry.paths import Walker
from referee.geometry.points import Point
from referee.rules.dirtside.combat.nuke_blasts import radii
from referee.rules.dirtside.combat.sighting import clear_lines, spot
from referee.rules.dirtside.movement.routes import Plan
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import move_factor

PREVIEWS = {"fire": "odds {words}", "nuke": "blast nuke {target}", "ortillery": "blast ortillery {target}"}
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


def sees(play: DirtPlay, element: Element, spots: Sequence[Point]) -> list[bool]:
    targets = [spot(play, "", at) for at in spots] if element.layer == "surface" else []
    clear = {number for _, number in clear_lines(play, [play.base(element)], targets, lambda eye, target: True)}
    return [number in clear for number in range(len(spots))]


def walker(play: DirtPlay, element: Element) -> Walker | None:
    mobile = element.layer == "surface" and move_factor(play, element)
    return Plan(play, [element], factors=move_factor).walkers[0] if mobile else None


def kit(play: DirtPlay) -> Kit:
    rules = play.book.rules
    templates = [
        Template("Nuke", radii(play)),
        Template("Ortillery", [rules.ortillery.radius]),
        Template("Hole", [rules.holes.radius]),
    ]
    return Kit(topics=_QUICK, weapons=play.book.weapons, templates=templates, starred="nuke")
