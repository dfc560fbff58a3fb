"""The words of Ogre's commands."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import listed, quoted, slug
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import Party, Place, find_party
from referee.engine.commands.slots import SLOTS, WAY, WHO, one_of, read_hex
from referee.engine.views import View
from referee.geometry.hex_map import require_neighbours
from referee.geometry.hexes import HEX, WAYS, Hex, hexside
from referee.rules.ogre.book import GUN
from referee.rules.ogre.combat.results_table import DECLARED
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import distinct
from referee.rules.ogre.units.positions import occupants
from referee.rules.ogre.units.record_sheets import built_with

ALL = -1
BLASTS = ("nuke", "cruise")
Somewhere = Party[Piece] | Place
_PICK = rf"{NAME}(?:\.[\w-]+)?(?:\*[0-9]{{1,2}})?"
_CALLS = r"(?:x|d|ne|miss|kill|hit|disable)(?:\s|$)"
_ARM = rf"(?:(?:[0-9]{{1,2}}|all)\s+)?(?!{_CALLS}){NAME}"


class Pick(NamedTuple):
    """Some pieces, and perhaps one of their parts."""

    pieces: tuple[Piece, ...]
    part: str = ""
    number: int = 0
    """How many of that part: 0 if it is not said, or `ALL`."""

    def arms(self, after_with: Mapping[str, int] | None) -> Mapping[str, int]:
        """The weapons that it fires: its own part if it names one, and those that follow `with`."""
        return {**(after_with or {}), self.part: self.number} if self.part else after_with or {}


class Heading(NamedTuple):
    hexes: int
    way: int


def read_pieces(play: OgrePlay, text: str) -> list[Piece]:
    """A covered counter stands for all that is under its cover."""
    named: Sequence[Piece] = find_party(play, text).models
    under = (p for one in named if one.covered and "." not in text for p in play.state.on_table(one.unit))
    return distinct((*named, *under))


def part_called(word: str, known: Iterable[str]) -> str:
    """The start of its name will do."""
    names, word = list(known), slug(word)
    fits = [name for name in names if word.removesuffix("s") == name.removesuffix("s")]
    fits = fits or [name for name in names if name.startswith(word)]
    if len(fits) != 1:
        trouble = "could mean more than one thing" if fits else "is not a choice here"
        raise Refusal(f"{quoted(word)} {trouble}. Choose from {listed(fits or names, 'or')}.")
    return fits[0]


def _how_many(word: str) -> int:
    if word.isdigit() and not int(word):
        raise Refusal("A count of 0 fires nothing. Give 1 or more, or leave that weapon out.")
    return ALL if word == "all" else int(word or 0)


def read_pick(play: OgrePlay, text: str) -> Pick:
    name, _, number = text.partition("*")
    count = _how_many(number)
    unit, _, role = name.partition(".")
    pieces = read_pieces(play, unit)
    parts = {part for piece in pieces if not piece.covered for part in built_with(play, piece)}
    if not role or role[0].isdigit() or not parts or any(role == piece.profile for piece in pieces):
        return Pick(tuple(read_pieces(play, name)), GUN if count else "", count)
    part = part_called(role, sorted(parts))
    return Pick(tuple(piece for piece in pieces if part in built_with(play, piece)), part, count)


def read_guns(play: OgrePlay, text: str) -> list[Pick]:
    return [read_pick(play, each) for each in text.split(",")]


def _read_aim(play: OgrePlay, text: str) -> Pick:
    if not re.fullmatch(HEX, text):
        return read_pick(play, text)
    if not (there := occupants(play, read_hex(play, text))):
        raise Refusal(f"There is nothing in {text}. Name a unit, or the hex that it is in.")
    return Pick(tuple(there))


def read_arms(play: OgrePlay, text: str) -> dict[str, int]:
    """Reads `main 2 secondary`. `all` alone, meaning all but the missiles, is given under an empty name."""
    if text in ("all", "half"):
        return {"": ALL} if text == "all" else {GUN: 1}
    known = [GUN, *(name for name, part in play.book.weapons.items() if part.attack)]
    arms: dict[str, int] = {}
    for count, word in re.findall(rf"(?:([0-9]+|all)\s+)?({NAME})", text.replace(" and ", " ")):
        name, number = part_called(word, known), _how_many(count)
        if name in arms:
            number = ALL if ALL in (number, arms[name]) else (number or 1) + (arms[name] or 1)
        arms[name] = number
    return arms


def _read_cliff(play: OgrePlay, text: str) -> str:
    require_neighbours(play.board.grid, text)
    return hexside(*text.split("/"))


def hexes_of(play: OgrePlay, where: Somewhere) -> list[Hex]:
    if isinstance(where, Place):
        return [play.board.grid.hex_at(where.at)]
    if not (hexes := [piece.hex for piece in where.models if piece.hex]):
        raise Refusal(f"{where.name} is not on the map. Name a unit that is, or a hex.")
    return hexes


def _names(view: View) -> Iterable[str]:
    for unit in view.units:
        yield unit.name
        yield from (f"{unit.name}.{track.name}" for track in unit.record)
        yield from (model.name for model in unit.models if len(unit.models) > 1)


def _read_heading(play: OgrePlay, text: str) -> Heading:
    way = text.lstrip("0123456789 ")
    return Heading(int(text.removesuffix(way).strip() or 1), WAYS.index(way))


ARMS = rf"{_ARM}(?:[\s,]+{_ARM})*"
GUNS = rf"{_PICK}(?:,{_PICK})*"
WORDS = {
    "WHO": Slot("units or squads (h1, h1,h2, i1.2)", WHO, read_pieces, _names, takes=(Sort.NAME,)),
    "GUNS": Slot("the firers (h1, h1,m2, o1.main)", GUNS, read_guns, _names, takes=(Sort.NAME,)),
    "TARGET": Slot(
        "a target (h1, o1.treads, 0808)",
        rf"{HEX}|{NAME}(?:\.[\w-]+)?",
        _read_aim,
        _names,
        takes=(Sort.NAME, Sort.POINT),
    ),
    "CLIFF": Slot("a cliff (0804/0904)", rf"{HEX}/{HEX}", _read_cliff, takes=(Sort.RAW,)),
    "WEAPON": Slot(
        "weapons (main, 2 secondary, all)",
        ARMS,
        read_arms,
        lambda view: view.words["weapon"],
        takes=(Sort.WORD, Sort.WORDS),
    ),
    "RESULT": Slot(
        "a result (x, d, ne, or the die)",
        DECLARED,
        words=lambda view: ("x", "d", "ne", "hit", "miss"),
        takes=(Sort.RESULT,),
    ),
    "VECTOR": Slot(
        "hexes and a direction (3n, 2se)", rf"[0-9]{{0,2}}\s?{WAY}", _read_heading, takes=(Sort.VECTOR, Sort.DIRECTION)
    ),
    "PROFILE": one_of("a profile", "profile", lambda play: play.book.recruits(), "profile"),
    "PART": Slot("a part (treads, main)", NAME, words=lambda view: view.words["weapon"]),
    "NUKE": Slot(
        "a nuke (n1)",
        NAME,
        lambda play, text: slug(text),
        lambda view: view.words["nuke"],
        takes=(Sort.WORD, Sort.NEW, Sort.NAME),
    ),
}
BLAST_WORDS = {
    "TARGET": Slot(
        "a unit or a hex (h1, 0808)",
        SLOTS["TARGET"].pattern,
        SLOTS["TARGET"].read,
        _names,
        takes=(Sort.NAME, Sort.POINT),
    ),
    "WEAPON": Slot("nuke or cruise", "|".join(BLASTS), words=lambda view: BLASTS),
}
PREVIEWS = {"fire": "odds {words}", "launch": "blast cruise {target}", "strike": "blast {words}"}


def shared_examples(side: str, unit: str) -> dict[str, tuple[str, ...]]:
    """For the commands that every game has, with a side and a unit of the scenario in hand."""
    return {
        "state": ("state", f"state {unit}"),
        "rule": ("rule ramming", "rule mk3"),
        "award": (f"award {side} 6 Bravery",),
        "set": ("set turns 12",),
        "rename": (f"rename {unit} boris", f"rename {unit} Jennifer the First"),
        "title": (f"title {unit} Jennifer",),
        "colour": (f"colour {unit} purple",),
        "select": (f"select {unit}", "select"),
        "overlay": (f"overlay {unit}", "overlay"),
        "zoom": (f"zoom {unit}", "zoom 0808", "zoom in", "zoom out", "zoom"),
        "layer": ("layer",),
        "links": ("links", f"links {side}"),
        "revoke": (f"revoke {side}",),
        "allow": (f"allow {side}", f"allow {side} off", "allow umpire"),
        "bot": (f"bot {side}", f"bot {side} off", "bot"),
        "note": ("note Lunch at turn 6", "note secret The crawler is a decoy"),
    }
