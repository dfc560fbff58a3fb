"""Jump Troopers, who come down from orbit."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.chance.dice import D6
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted
from referee.engine.commands import Kind, command
from referee.engine.parties import side_title, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.rules.ogre import phases
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.close_combat import close_combat
from referee.rules.ogre.damage import take_off
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.pieces import apart, forces, has_room, label, marked, occupants, profile
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import army
from referee.rules.ogre.words import WORDS
from referee.table.hexes import WAYS, Hex

LOST = "lost on the drop"


class _Fall(NamedTuple):
    die: int
    way: int = 0


def _platoons(pieces: Iterable[Piece]) -> list[list[Piece]]:
    units: dict[str, list[Piece]] = {}
    for piece in pieces:
        units.setdefault(piece.unit, []).append(piece)
    return list(units.values())


def _could_drop(battle: Battle, piece: Piece) -> bool:
    return profile(battle, piece).is_squad and not (piece.hex or piece.carrier or piece.entry)


def in_orbit(battle: Battle, side: str) -> list[list[Piece]]:
    """By platoon."""
    return _platoons(piece for piece in forces(battle, side) if _could_drop(battle, piece))


def _is_empty(battle: Battle, hex: Hex) -> bool:
    return battle.board.terrain.get(hex) != CRATER and not occupants(battle, hex)


def aim_fault(battle: Battle, platoon: Sequence[Piece], hex: Hex) -> str:
    size, names = battle.book.rules.drops.platoon, {piece.name for piece in platoon}
    if len(platoon) != size:
        return f"A platoon drops as {size} squads, and {platoon[0].unit} has {len(platoon)}."
    if not _is_empty(battle, hex):
        return f"{hex} is {'occupied' if occupants(battle, hex) else 'a crater'}, and a drop is aimed at an empty hex."
    others = [piece for piece in battle.state.on_table() if piece.aim == hex and piece.name not in names]
    return f"{others[0].unit} is already aimed at {hex}." if others else ""


@command(
    Kind.ORDER,
    "drop WHO hexes:HEX...",
    "drop hexes:HEX...",
    examples=["drop i1 0808", "drop 0304 0608 0903 1111 1207 0511"],
    slots=WORDS,
)
def drop(battle: Battle, hexes: Sequence[Hex], who: Sequence[Piece] = ()) -> None:
    """Aim platoons that are in orbit, one at each hex. With no names, it takes them in order.

    During set-up this only marks the hexes, and the first `next` makes the drop. Later, they drop at once.
    """
    platoons = _platoons(who) if who else _first_in_orbit(battle, len(hexes))
    squads = [squad for platoon in platoons for squad in platoon]
    if not squads:
        raise Refusal("No infantry is in orbit. Use add for a new platoon, with no hex.")
    side = battle.side(squads[0])
    if not (army(battle, side).drops or battle.scenario.free_play):
        battle.breach(f"This scenario has no drop for {side_title(battle, side)}.", "drops", cure="Use move or place")
    if grounded := [squad for squad in squads if not _could_drop(battle, squad)]:
        raise Refusal(f"{grounded[0].unit} is not infantry in orbit. Name a platoon that has yet to drop.")
    if len(platoons) != len(hexes):
        given = f"{counted(len(hexes), 'hex', 'hexes')} for {counted(len(platoons), 'platoon')}"
        raise Refusal(f"That is {given}. Give one hex for each.")
    if battle.state.turn:
        phases.begin(battle, squads, "move")
    battle.change_all(squads, aim="")
    for platoon, hex in zip(platoons, hexes, strict=True):
        if fault := aim_fault(battle, platoon, hex):
            whole = len(platoon) == battle.book.rules.drops.platoon
            battle.breach(fault, "drops", cure="Choose another hex" if whole else "Add or remove squads")
        battle.change_all(platoon, aim=hex)
    if battle.state.turn:
        make_drops(battle, side)
    else:
        aims = (f"{platoon[0].unit} at {hex}" for platoon, hex in zip(platoons, hexes, strict=True))
        battle.say(f"Aimed: {', '.join(aims)}.")


def _first_in_orbit(battle: Battle, count: int) -> list[list[Piece]]:
    sides = [side for side in battle.sides if army(battle, side).drops] or list(battle.sides)
    return [platoon for side in sides for platoon in in_orbit(battle, side)][:count]


def make_drops(battle: Battle, side: str) -> None:
    for platoon in in_orbit(battle, side):
        if platoon[0].aim in battle.board.grid:
            _drop_platoon(battle, platoon, platoon[0].aim)


def _drop_platoon(battle: Battle, platoon: Sequence[Piece], aim: Hex) -> None:
    name = label(battle, platoon)
    fall = battle.ask(_question(battle, f"Drop of {name} on {aim}"))
    if fall.die < battle.book.rules.drops.disperses:
        _come_down(battle, platoon, aim, fall)
        return
    verdict = f"{name} rolls {fall.die}, and disperses."
    battle.rule(Ruling(verdict=verdict, rules=("drops",), rolls=_rolls(battle, name, fall)))
    for squad in platoon:
        _come_down(battle, [squad], aim, battle.ask(_question(battle, f"Drop of {squad.name} on {aim}")))


def _question(battle: Battle, what: str) -> Question[_Fall]:
    drifts = battle.book.rules.drops.drifts

    def read(answer: str) -> _Fall:
        match = re.fullmatch(rf"([1-6])(?:[\s,]*([1-6]|{'|'.join(WAYS)}))?", answer)
        if not match or (int(match[1]) <= drifts and not match[2]):
            raise Malformed(
                f"{quoted(answer)} is not a drop. Give the die and, after 1 to {drifts}, the direction: 2 5"
            )
        way = match[2] or "1"
        return _Fall(int(match[1]), int(way) - 1 if way.isdigit() else WAYS.index(way))

    def default() -> _Fall:
        die = battle.streams.roll(D6).total
        return _Fall(die, battle.streams.roll(D6).total - 1 if die <= drifts else 0)

    text = f"{what}: roll a die and, after 1 to {drifts}, another for the direction (1 is north)."
    return Question(key=what, text=text, examples=["4", "2 5", "2 sw"], read=read, default=default, rolled=None)


def _rolls(battle: Battle, name: str, fall: _Fall) -> tuple[Roll, ...]:
    rolls = [Roll(what=f"Drop of {name}", pool=str(D6), total=fall.die)]
    if fall.die <= battle.book.rules.drops.drifts:
        rolls.append(Roll(what="Direction, clockwise from north", pool=str(D6), total=fall.way + 1))
    return tuple(rolls)


def _landing(battle: Battle, aim: Hex, fall: _Fall) -> tuple[Hex | None, str]:
    """Where it comes down, unless that is nowhere on the map, and the same in words."""
    rule = battle.book.rules.drops
    if fall.die >= rule.disperses:
        return None, "is destroyed"
    if fall.die > rule.drifts:
        return aim, f"lands on {aim}"
    drift = f"drifts {fall.die} {WAYS[fall.way]}"
    hex = battle.board.grid.step(aim, fall.way, fall.die)
    return hex, f"{drift} to {hex}" if hex else f"{drift}, off the map, and is lost"


def _come_down(battle: Battle, squads: Sequence[Piece], aim: Hex, fall: _Fall) -> None:
    name = squads[0].unit if len(squads) > 1 else squads[0].name
    hex, fate = _landing(battle, aim, fall)
    marks = [marked(battle, "arrow", aim, hex) if hex and hex != aim else marked(battle, "victim", aim)]
    if hex and battle.board.terrain.get(hex) == CRATER:
        marks.append(marked(battle, "loss", hex))
        hex, fate = None, f"{fate}, a crater, and is lost"
    verdict, rolls = f"{name} rolls {fall.die}: it {fate}.", _rolls(battle, name, fall)
    battle.rule(Ruling(verdict=verdict, rules=("drops",), rolls=rolls, marks=tuple(marks)), "plain" if hex else "loss")
    if not hex:
        take_off(battle, squads, LOST)
        return
    squads = set_down(battle, squads, hex)
    battle.change_all(squads, idle=True)
    if any(battle.side(holder) != battle.side(squads[0]) for holder in occupants(battle, hex)):
        close_combat(battle, squads)
    _make_room(battle, still_there(battle, squads), hex)


def _make_room(battle: Battle, squads: Sequence[Piece], hex: Hex) -> None:
    """Those for whom the hex has no room go to the nearest that is empty."""
    excess: list[Piece] = []
    for squad in reversed(squads):
        if not has_room(battle, hex, [squad]):
            excess.insert(0, battle.change(squad, hex=""))
    if not excess:
        return
    empty = [other for other in battle.board.grid.hexes if _is_empty(battle, other)] or [hex]
    least = min(apart(battle, hex, other) for other in empty)
    choices = {other: other for other in empty if apart(battle, hex, other) == least}
    name, owner = label(battle, excess), battle.side(excess[0])
    text = f"{hex} is full. Choose a hex for {name}."
    chosen = battle.ask(choice_question(text, choices, next(iter(choices)), owner=owner, optional=True))
    set_down(battle, excess, chosen)
    verdict = f"{hex} has no room for {name}: placed in {chosen}."
    battle.rule(Ruling(verdict=verdict, rules=("drops",), marks=(marked(battle, "path", hex, chosen),)))
