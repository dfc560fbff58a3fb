"""What goes on the printed sheets."""

from referee.engine.kit import Kit, Template
from referee.rules.dirtside.combat.nuke_blasts import radii
from referee.rules.dirtside.state import DirtPlay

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


def kit(play: DirtPlay) -> Kit:
    rules = play.book.rules
    templates = [
        Template("Nuke", radii(play)),
        Template("Ortillery", [rules.ortillery.radius]),
        Template("Hole", [rules.holes.radius]),
    ]
    carried = {name for kind in play.book.profiles.values() for name in kind.weapons}
    weapons = {name: weapon for name, weapon in play.book.weapons.items() if name in carried}
    return Kit(topics=_QUICK, weapons=weapons, templates=templates, starred="nuke")
