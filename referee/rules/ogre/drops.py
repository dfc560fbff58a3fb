"""Jump Troopers, who come down from orbit."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.chance.dice import D6
from referee.common.errors import Malformed, Refusal
from referee.common.wording import quoted
from referee.engine.commands import Kind, command
from referee.engine.parties import still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.rules.ogre import phases
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.close_combat import close_combat
from referee.rules.ogre.damage import take_off
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.pieces import apart, forces, has_room, label, marked, occupants, profile, stacks
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import army
from referee.rules.ogre.words import WORDS
from referee.table.hexes import WAYS, Hex

LOST = "lost on the drop"


class _Fall(NamedTuple):
    die: int
    way: int = 0


def in_orbit(battle: Battle, side: str) -> list[list[Piece]]:
    """By platoon."""
    waiting = (piece for piece in forces(battle, side) if not piece.hex and not piece.carrier and not piece.entry)
    return stacks(battle, (piece for piece in waiting if profile(battle, piece).is_squad))


def aim_fault(battle: Battle, platoon: Sequence[Piece], hex: Hex) -> str:
    size, names = battle.book.rules.drops.platoon, {piece.name for piece in platoon}
    if len(platoon) != size:
        return f"A platoon drops as {size} squads, and {platoon[0].unit} has {len(platoon)}."
    if battle.board.terrain.get(hex) == CRATER or occupants(battle, hex):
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
    sides = [side for side in battle.sides if army(battle, side).drops] or [battle.state.up or next(iter(battle.sides))]
    platoons = stacks(battle, who) if who else in_orbit(battle, sides[0])[: len(hexes)]
    if len(platoons) != len(hexes) or any(p.hex or not profile(battle, p).is_squad for each in platoons for p in each):
        raise Refusal("Give one hex for each platoon of infantry that is off the map. Type state to see them.")
    if battle.state.turn:
        phases.begin(battle, platoons[0], "move")
    battle.change_all((piece for platoon in platoons for piece in platoon), aim="")
    for platoon, hex in zip(platoons, hexes, strict=True):
        if fault := aim_fault(battle, platoon, hex):
            battle.breach(fault, "drops", cure="Choose another hex")
        battle.change_all(platoon, aim=hex)
    if battle.state.turn:
        make_drops(battle, battle.side(platoons[0][0]))
    else:
        battle.say(
            f"Aimed: {', '.join(f'{each[0].unit} at {hex}' for each, hex in zip(platoons, hexes, strict=True))}."
        )


def make_drops(battle: Battle, side: str) -> None:
    for platoon in (platoon for platoon in in_orbit(battle, side) if platoon[0].aim in battle.board.grid):
        name, aim, rule = label(battle, platoon), platoon[0].aim, battle.book.rules.drops
        fall = battle.ask(_question(battle, f"Drop of {name} on {aim}"))
        if fall.die < rule.disperses:
            _come_down(battle, platoon, aim, fall)
            continue
        battle.rule(
            Ruling(verdict=f"{name} rolls {fall.die}, and disperses.", rules=("drops",), rolls=_rolls(name, fall))
        )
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


def _rolls(name: str, fall: _Fall) -> tuple[Roll, ...]:
    return (Roll(what=f"Drop of {name}", pool=str(D6), total=fall.die),)


def _come_down(battle: Battle, squads: Sequence[Piece], aim: Hex, fall: _Fall) -> None:
    rule, board = battle.book.rules.drops, battle.board
    name, drift = squads[0].unit if len(squads) > 1 else squads[0].name, fall.die * (fall.die <= rule.drifts)
    hex = None if fall.die >= rule.disperses else board.grid.step(aim, fall.way, drift)
    how = f"drifts {drift} {WAYS[fall.way]} to {hex or 'beyond the map'}" if drift else f"lands on {aim}"
    lost = not hex or board.terrain.get(hex) == CRATER
    fate = f"{how}{', a crater' * bool(hex)}, and is lost" if lost else how
    marks = (
        marked(battle, "arrow" if drift else "victim", aim, hex or aim),
        *[marked(battle, "loss", hex or aim)] * lost,
    )
    verdict = f"{name} rolls {fall.die}: it {'is destroyed' if fall.die >= rule.disperses else fate}."
    battle.rule(
        Ruling(verdict=verdict, rules=("drops",), rolls=_rolls(name, fall), marks=marks), "loss" if lost else "plain"
    )
    if not hex or lost:
        take_off(battle, squads, LOST)
        return
    holders = occupants(battle, hex)
    squads = set_down(battle, squads, hex)
    battle.change_all(squads, idle=True)
    if any(battle.side(holder) != battle.side(squads[0]) for holder in holders):
        close_combat(battle, squads)
    _spill(battle, still_there(battle, squads))


def _spill(battle: Battle, squads: Sequence[Piece]) -> None:
    """Those for whom the hex has no room go to the nearest that is free."""
    hex, excess = squads[0].hex if squads else "", list[Piece]()
    for squad in reversed(squads):
        if has_room(battle, hex, [squad]):
            break
        excess.insert(0, battle.change(squad, hex=""))
    board = battle.board
    free = [
        other
        for other in board.grid.hexes
        if excess and board.terrain.get(other) != CRATER and not occupants(battle, other)
    ]
    if free:
        least = min(apart(battle, hex, other) for other in free)
        choices = {other: other for other in free if apart(battle, hex, other) == least}
        text = f"{hex} is full. Where does {label(battle, excess)} go?"
        hex = battle.ask(
            choice_question(text, choices, next(iter(choices)), owner=battle.side(excess[0]), optional=True)
        )
        battle.rule(Ruling(verdict=f"{label(battle, excess)} goes to {hex}, for want of room.", rules=("drops",)))
    set_down(battle, excess, hex)
