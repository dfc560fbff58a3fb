"""The words that Dirtside adds to commands."""

import re

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.book import require
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party, Place
from referee.mechanics.declared_results import Outcomes
from referee.rules.dirtside.state import DirtPlay, Element

Who = Party[Element]
Target = Party[Element] | Place


def weapon_names(play: DirtPlay) -> list[str]:
    weapons = play.book.weapons
    return list(dict.fromkeys([*(role for weapon in weapons.values() for role in weapon.roles), *weapons]))


def _read_weapon(play: DirtPlay, text: str) -> str:
    """The book writes HEL/2 and GMS/L."""
    name, known = slug(text.replace("/", "-")), dict.fromkeys(weapon_names(play))
    name = name if name in known else re.sub("-[l0-9]$", "", name)
    require(name, known, "weapon")
    return name


WEAPON = Slot("a weapon (hel, gms)", rf"{NAME}(?:/\w)?", _read_weapon, lambda view: view.words["weapon"])
OUTCOMES = Outcomes(
    {
        "kill": "kill(?:s|ed)?",
        "damage": "damage[sd]?",
        "stop": "stop(?:s|ped)?|immobili[sz]e[sd]?",
        "jam": "jam(?:s|med)?|down",
        "lose": "los[et]",
    },
    order_words=["by", "directed", "harass", "hef", "open"],
)
WORDS = {"WEAPON": WEAPON, "RESULT": OUTCOMES.slot()}
PREVIEWS = {"fire": "odds {words}", "nuke": "blast nuke {target}", "ortillery": "blast ortillery {target}"}

EXAMPLES = {
    "add": ("add f squad 30,3", "add w1 swarm 30,40", "add e engineer 10,10"),
    "terrain": ("terrain woods circle 9,9 4", "terrain hill rect 40,10 52,20", "terrain river line 0,20 72,26"),
    "hole": ("hole h6 40,36", "hole h1 sealed"),
    "change": ("change a.1 nuke-suit", "change w1.4 armed-warrior"),
    "award": ("award mi 2 Best last stand", "award bugs -1"),
    "set": ("set hel-band medium",),
    "rule": ("rule chits", "rule digging", "rule"),
}
