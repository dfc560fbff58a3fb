"""Changing what a scenario lays down, for this game: its edges, entry points, limits and lines."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, get_args

from pydantic import ValidationError

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.parties import side_title
from referee.geometry.hexes import Hex
from referee.rules.ogre.exercise_t.waves import require_exercise
from referee.rules.ogre.scenario import Army, Edge
from referee.rules.ogre.setup.variants import played_scenario
from referee.rules.ogre.state import Arrangement, OgrePlay
from referee.rules.ogre.units.positions import is_crater
from referee.rules.ogre.vocabulary import WORDS

_EDGES: tuple[str, ...] = get_args(get_args(Edge)[0])


class _Limit(NamedTuple):
    path: tuple[str, ...]
    said: str
    applies: Callable[[Army], object]


_LIMITS = {
    "armour": _Limit(("allowance", "armour"), "may have {} in armour units", lambda army: army.allowance),
    "squads": _Limit(("allowance", "squads"), "may have {} in squads", lambda army: army.allowance),
    "nukes": _Limit(("nukes",), "may have {} in nukes", lambda army: army.nukes or army.covered),
    "skulls": _Limit(("nukes-west-of",), "must bury nukes west of column {:02}", lambda army: army.nukes),
    "boats": _Limit(("boats-from",), "may land boats from turn {}", lambda army: army.drops),
}


def _words(about: str, words: tuple[str, ...]) -> Slot:
    return Slot(f"{about} ({listed(words, 'or')})", "|".join(words), words=lambda view: words)


_SLOTS: Mapping[str, Slot] = {
    "CLIFF": WORDS["CLIFF"],
    "WAY": _words("how it uses an edge", ("enters", "leaves")),
    "EDGE": _words("an edge", _EDGES),
    "LIMIT": _words("a limit", tuple(_LIMITS)),
}


@command(
    Kind.CORRECTION,
    "arrange entry number:N HEX",
    "arrange post HEX",
    "arrange post until number:N",
    "arrange SIDE WAY EDGE",
    "arrange SIDE route CLIFF",
    "arrange SIDE LIMIT number:N",
    examples=["arrange entry 3 1510", "arrange post until 12"],
    slots=_SLOTS,
)
def arrange(
    play: OgrePlay,
    *,
    entry: bool = False,
    hex: Hex = "",
    number: int = 0,
    side: str = "",
    way: str = "",
    edge: str = "",
    cliff: str = "",
    limit: str = "",
) -> None:
    """Change what the scenario lays down, to suit your own map. `save scenario` keeps it.

    In Exercise T: the entry point for each roll, the command post's hex, and its last turn. For a side: the edge by
    which it `enters` or `leaves`; its hidden `route` up a cliff; its `armour`, `squads` and `nukes`; the column of the
    `skulls`; and the first turn for its `boats`.
    """
    if not side:
        _arrange_the_exercise(play, hex, number, is_an_entry=entry)
        return
    if not (army := played_scenario(play).sides.get(side)):
        raise Refusal(f"{side_title(play, side)} comes on by the entry points. Type arrange entry, a roll and a hex.")
    if edge:
        _arrange(play, ("sides", side, way), edge, f"{side_title(play, side)} {way} by the {edge} edge")
    elif cliff:
        if not play.board.cliff(*cliff.split("/")):
            raise Refusal(f"There is no cliff at {cliff}. Name the hexes on either side of one.")
        _arrange(play, ("sides", side, "passes"), cliff, f"{side_title(play, side)} has its hidden route at {cliff}")
    elif not _LIMITS[limit].applies(army):
        raise Refusal(f"This scenario sets {side_title(play, side)} no limit on {limit}. Type forces for its limits.")
    else:
        path, said, _ = _LIMITS[limit]
        _arrange(play, ("sides", side, *path), number, f"{side_title(play, side)} {said.format(number)}")


def _arrange_the_exercise(play: OgrePlay, hex: Hex, number: int, *, is_an_entry: bool) -> None:
    exercise = require_exercise(play)
    if not hex:
        _arrange(play, ("exercise", "post-turns"), number, f"The command post lasts to turn {number}")
        return
    if is_crater(play, hex):
        raise Refusal(f"{hex} is a crater. Choose another hex.")
    if not is_an_entry:
        _arrange(play, ("exercise", "post"), hex, f"The command post is in {hex}")
        return
    if not 1 <= number <= len(exercise.entries):
        raise Refusal(f"There is no entry point {number}. Give its roll, from 1 to {len(exercise.entries)}.")
    if hex not in play.board.grid.rim:
        play.breach(f"{hex} is not on the edge of the map.", "entry", cure="Choose another hex")
    entries = tuple(hex if face == number else old for face, old in enumerate(exercise.entries, start=1))
    _arrange(play, ("exercise", "entries"), entries, f"Entry point {number} is {hex}")


def _arrange(play: OgrePlay, path: tuple[str, ...], value: int | str | tuple[str, ...], said: str) -> None:
    others = (each for each in play.state.arranged if each.path != path)
    play.update(arranged=(*others, Arrangement(path=path, value=value)))
    try:
        played_scenario(play)
    except ValidationError as invalid:
        raise Refusal(f"{value} will not do: {invalid.errors()[0]['msg'].lower()}. Give another.") from None
    play.say(f"{said}.")
