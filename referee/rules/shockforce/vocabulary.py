"""The words that Shock Force adds to commands."""

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.book import require
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party, Place
from referee.mechanics.declared_results import Outcomes
from referee.rules.shockforce.state import Figure, ShockPlay

Who = Party[Figure]
Target = Party[Figure] | Place


def weapon_names(play: ShockPlay) -> list[str]:
    weapons = play.book.weapons
    return list(dict.fromkeys([*weapons, *(role for weapon in weapons.values() for role in weapon.roles)]))


def _read_weapon(play: ShockPlay, text: str) -> str:
    require(slug(text), dict.fromkeys(weapon_names(play)), "weapon")
    return slug(text)


WEAPON = Slot(
    "a weapon (nuke, flame)",
    rf"{NAME}(?:\s+(?:gun|guns|rifle|launcher|strike)(?=\s|$))*",
    _read_weapon,
    lambda view: view.words["weapon"],
)
OUTCOMES = Outcomes({"kill": "kill(?:s|ed)?", "stop": "stop(?:s|ped)?"})
WORDS = {"WEAPON": WEAPON, "RESULT": OUTCOMES.slot()}
PREVIEWS = {
    "fire": "odds {words}",
    "nuke": "odds {words} with nuke",
    "flame": "odds {words} with flame",
    "madden": "odds {words} with mind",
    "strike": "blast {words}",
}
EXAMPLES = {
    "add": ("add e squad 4,24", "add a trooper 10,10", "add t1 tanker 30,20 facing e"),
    "terrain": ("terrain woods circle 9,9 4", "terrain hill rect 40,10 52,20 level 2", "terrain wall line 8,5 8,15"),
    "change": ("change b.4 nuker", "change a.nuke trooper"),
    "award": ("award mi 10 Best last stand", "award bugs -5"),
    "set": ("set rout-tests off",),
    "rule": ("rule cover", "rule nuke", "rule"),
}
