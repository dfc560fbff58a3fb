"""Jump Troopers, who come down from orbit."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.chance.dice import D6
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_title, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.geometry.hexes import WAYS, Hex
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.combat.damage import take_off
from referee.rules.ogre.jump_trooper.close_combat import close_combat
from referee.rules.ogre.movement.moves import set_down
from referee.rules.ogre.setup.variants import army
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.pieces import apart, forces, has_room, label, marked, occupants, profile
from referee.rules.ogre.vocabulary import WORDS

LOST = "lost on the drop"


class _Fall(NamedTuple):
    die: int
    way: int = 0


def _platoons(pieces: Iterable[Piece]) -> list[list[Piece]]:
    units: dict[str, list[Piece]] = {}
    for piece in pieces:
        units.setdefault(piece.unit, []).append(piece)
    return list(units.values())


def _could_drop(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).is_squad and not (piece.hex or piece.carrier or piece.entry)


def in_orbit(play: OgrePlay, side: str) -> list[list[Piece]]:
    """By platoon."""
    return _platoons(piece for piece in forces(play, side) if _could_drop(play, piece))


def _is_empty(play: OgrePlay, hex: Hex) -> bool:
    return play.board.terrain.get(hex) != CRATER and not occupants(play, hex)


def aim_fault(play: OgrePlay, platoon: Sequence[Piece], hex: Hex) -> str:
    size, names = play.book.rules.drops.platoon, {piece.name for piece in platoon}
    if len(platoon) != size:
        return f"A platoon drops as {size} squads, and {platoon[0].unit} has {len(platoon)}."
    if not _is_empty(play, hex):
        return f"{hex} is {'occupied' if occupants(play, hex) else 'a crater'}, and a drop is aimed at an empty hex."
    others = [piece for piece in play.state.on_table() if piece.aim == hex and piece.name not in names]
    return f"{others[0].unit} is already aimed at {hex}." if others else ""


@command(
    Kind.ORDER,
    "drop WHO hexes:HEX...",
    "drop hexes:HEX...",
    examples=["drop i1 0808", "drop 0304 0608 0903 1111 1207 0511"],
    slots=WORDS,
)
def drop(play: OgrePlay, hexes: Sequence[Hex], who: Sequence[Piece] = ()) -> None:
    """Aim platoons that are in orbit, one at each hex. With no names, it takes them in order.

    During set-up this only marks the hexes, and the first `next` makes the drop. Later, they drop at once.
    """
    platoons = _platoons(who) if who else _first_in_orbit(play, len(hexes))
    squads = [squad for platoon in platoons for squad in platoon]
    if not squads:
        raise Refusal("No infantry is in orbit. Use add for a new platoon, with no hex.")
    side = play.side(squads[0])
    if not (army(play, side).drops or play.scenario.free_play):
        play.breach(f"This scenario has no drop for {side_title(play, side)}.", "drops", cure="Use move or place")
    if grounded := [squad for squad in squads if not _could_drop(play, squad)]:
        raise Refusal(f"{grounded[0].unit} is not infantry in orbit. Name a platoon that has yet to drop.")
    if len(platoons) != len(hexes):
        given = f"{counted(len(hexes), 'hex', 'hexes')} for {counted(len(platoons), 'platoon')}"
        raise Refusal(f"That is {given}. Give one hex for each.")
    if play.state.turn:
        phases.begin(play, squads, "move")
    play.change_all(squads, aim="")
    for platoon, hex in zip(platoons, hexes, strict=True):
        if fault := aim_fault(play, platoon, hex):
            whole = len(platoon) == play.book.rules.drops.platoon
            play.breach(fault, "drops", cure="Choose another hex" if whole else "Add or remove squads")
        play.change_all(platoon, aim=hex)
    if play.state.turn:
        make_drops(play, side)
    else:
        aims = (f"{platoon[0].unit} at {hex}" for platoon, hex in zip(platoons, hexes, strict=True))
        play.say(f"Aimed: {', '.join(aims)}.")


def _first_in_orbit(play: OgrePlay, count: int) -> list[list[Piece]]:
    sides = [side for side in play.sides if army(play, side).drops] or list(play.sides)
    return [platoon for side in sides for platoon in in_orbit(play, side)][:count]


def make_drops(play: OgrePlay, side: str) -> None:
    for platoon in in_orbit(play, side):
        if platoon[0].aim in play.board.grid:
            _drop_platoon(play, platoon, platoon[0].aim)


def _drop_platoon(play: OgrePlay, platoon: Sequence[Piece], aim: Hex) -> None:
    name = label(play, platoon)
    fall = play.ask(_question(play, f"Drop of {name} on {aim}"))
    if fall.die < play.book.rules.drops.disperses:
        _come_down(play, platoon, aim, fall)
        return
    verdict = f"{name} rolls {fall.die}, and disperses."
    play.rule(Ruling(verdict=verdict, rules=("drops",), rolls=_rolls(play, name, fall)))
    for squad in platoon:
        _come_down(play, [squad], aim, play.ask(_question(play, f"Drop of {squad.name} on {aim}")))


def _question(play: OgrePlay, what: str) -> Question[_Fall]:
    drifts = play.book.rules.drops.drifts

    def read(answer: str) -> _Fall:
        match = re.fullmatch(rf"([1-6])(?:[\s,]*([1-6]|{'|'.join(WAYS)}))?", answer)
        if not match or (int(match[1]) <= drifts and not match[2]):
            raise Malformed(
                f"{quoted(answer)} is not a drop. Give the die and, after 1 to {drifts}, the direction: 2 5"
            )
        way = match[2] or "1"
        return _Fall(int(match[1]), int(way) - 1 if way.isdigit() else WAYS.index(way))

    def default() -> _Fall:
        die = play.streams.roll(D6).total
        return _Fall(die, play.streams.roll(D6).total - 1 if die <= drifts else 0)

    text = f"{what}: roll a die and, after 1 to {drifts}, another for the direction (1 is north)."
    return Question(key=what, text=text, examples=["4", "2 5", "2 sw"], read=read, default=default, rolled=None)


def _rolls(play: OgrePlay, name: str, fall: _Fall) -> tuple[Roll, ...]:
    rolls = [Roll(what=f"Drop of {name}", pool=str(D6), total=fall.die)]
    if fall.die <= play.book.rules.drops.drifts:
        rolls.append(Roll(what="Direction, clockwise from north", pool=str(D6), total=fall.way + 1))
    return tuple(rolls)


def _landing(play: OgrePlay, aim: Hex, fall: _Fall) -> tuple[Hex | None, str]:
    """Where it comes down, unless that is nowhere on the map, and the same in words."""
    rule = play.book.rules.drops
    if fall.die >= rule.disperses:
        return None, "is destroyed"
    if fall.die > rule.drifts:
        return aim, f"lands on {aim}"
    drift = f"drifts {fall.die} {WAYS[fall.way]}"
    hex = play.board.grid.step(aim, fall.way, fall.die)
    return hex, f"{drift} to {hex}" if hex else f"{drift}, off the map, and is lost"


def _come_down(play: OgrePlay, squads: Sequence[Piece], aim: Hex, fall: _Fall) -> None:
    name = squads[0].unit if len(squads) > 1 else squads[0].name
    hex, fate = _landing(play, aim, fall)
    marks = [marked(play, "arrow", aim, hex) if hex and hex != aim else marked(play, "victim", aim)]
    if hex and play.board.terrain.get(hex) == CRATER:
        marks.append(marked(play, "loss", hex))
        hex, fate = None, f"{fate}, a crater, and is lost"
    verdict, rolls = f"{name} rolls {fall.die}: it {fate}.", _rolls(play, name, fall)
    play.rule(Ruling(verdict=verdict, rules=("drops",), rolls=rolls, marks=tuple(marks)), "plain" if hex else "loss")
    if not hex:
        take_off(play, squads, LOST)
        return
    squads = set_down(play, squads, hex)
    play.change_all(squads, idle=True)
    if any(play.side(holder) != play.side(squads[0]) for holder in occupants(play, hex)):
        close_combat(play, squads)
    _make_room(play, still_there(play, squads), hex)


def _make_room(play: OgrePlay, squads: Sequence[Piece], hex: Hex) -> None:
    """Those for whom the hex has no room go to the nearest that is empty."""
    excess: list[Piece] = []
    for squad in reversed(squads):
        if not has_room(play, hex, [squad]):
            excess.insert(0, play.change(squad, hex=""))
    if not excess:
        return
    empty = [other for other in play.board.grid.hexes if _is_empty(play, other)] or [hex]
    least = min(apart(play, hex, other) for other in empty)
    choices = {other: other for other in empty if apart(play, hex, other) == least}
    name, owner = label(play, excess), play.side(excess[0])
    text = f"{hex} is full. Choose a hex for {name}."
    chosen = play.ask(choice_question(text, choices, next(iter(choices)), owner=owner, optional=True))
    set_down(play, excess, chosen)
    verdict = f"{hex} has no room for {name}: placed in {chosen}."
    play.rule(Ruling(verdict=verdict, rules=("drops",), marks=(marked(play, "path", hex, chosen),)))
