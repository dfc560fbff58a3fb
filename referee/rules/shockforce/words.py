"""The words that Shock Force adds to commands."""

from referee.common.fields import NAME
from referee.common.wording import slug
from referee.engine.book import require
from referee.engine.grammar import Slot
from referee.rules.shockforce.results import RESULT
from referee.rules.shockforce.state import Battle


def weapon_names(battle: Battle) -> list[str]:
    weapons = battle.book.weapons
    return list(dict.fromkeys([*weapons, *(role for weapon in weapons.values() for role in weapon.roles)]))


def _read_weapon(battle: Battle, text: str) -> str:
    require(slug(text), dict.fromkeys(weapon_names(battle)), "weapon")
    return slug(text)


WEAPON = Slot(
    "a weapon (nuke, flame)",
    rf"{NAME}(?:\s+(?:gun|guns|rifle|launcher|strike)(?=\s|$))*",
    _read_weapon,
    lambda view: view.words["weapon"],
)
WORDS = {"WEAPON": WEAPON, "RESULT": RESULT}
