"""Jump Troopers, who come down from orbit."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.chance.dice import D6
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.rights import acting_side, side_to_play
from referee.engine.parties import side_of, side_title, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.geometry.hexes import WAYS, Hex
from referee.rules.ogre.combat.damage import remove_from_play
from referee.rules.ogre.jump_trooper.close_combat import close_combat
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.labels import label, marked
from referee.rules.ogre.units.pieces import by_unit, profile
from referee.rules.ogre.units.positions import apart, foes_in, has_room, is_crater, set_down, why_not_empty
from referee.rules.ogre.vocabulary import WORDS

LOST = "lost on the drop"


class _DropRoll(NamedTuple):
    die: int
    way: int = 0


def _could_drop(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).is_squad and not (piece.hex or piece.carrier or piece.entry)


def in_orbit(play: OgrePlay, side: str) -> list[list[Piece]]:
    """By platoon."""
    return list(by_unit(piece for piece in side_of(play, side) if _could_drop(play, piece)).values())


def aim_fault(play: OgrePlay, platoon: Sequence[Piece], hex: Hex) -> str:
    size, names = play.book.rules.drops.platoon, {piece.name for piece in platoon}
    if len(platoon) != size:
        return f"A platoon drops as {size} squads, and {platoon[0].unit} has {len(platoon)}."
    if reason := why_not_empty(play, hex):
        return f"{hex} is {reason}, and a drop is aimed at an empty hex."
    others = [piece for piece in play.state.on_table() if piece.aim == hex and piece.name not in names]
    return f"{others[0].unit} is already aimed at {hex}." if others else ""


@command(
    Kind.ORDER,
    "drop WHO hexes:HEX...",
    "drop hexes:HEX...",
    examples=["drop i1 0808", "drop 0304 0608 0903 1111 1207 0511"],
    by=lambda play, arguments: (acting_side if "who" in arguments else side_to_play)(play, arguments),
    slots=WORDS,
)
def drop(play: OgrePlay, hexes: Sequence[Hex], who: Sequence[Piece] = ()) -> None:
    """Aim platoons that are in orbit, one at each hex. With no names, it takes them in order.

    During set-up this only marks the hexes, and the first `next` makes the drop. Later, they drop at once.
    """
    platoons = list(by_unit(who).values()) if who else _first_in_orbit(play, len(hexes))
    squads = [squad for platoon in platoons for squad in platoon]
    if not squads:
        raise Refusal("No infantry is in orbit. Use add for a new platoon, with no hex.")
    side = play.side(squads[0])
    if not (army_of(play, side).drops or play.scenario.free_play):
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
    sides = [side for side in play.sides if army_of(play, side).drops] or list(play.sides)
    return [platoon for side in sides for platoon in in_orbit(play, side)][:count]


def make_drops(play: OgrePlay, side: str) -> None:
    for platoon in in_orbit(play, side):
        if platoon[0].aim in play.board.grid:
            _drop_platoon(play, platoon, platoon[0].aim)


def _drop_platoon(play: OgrePlay, platoon: Sequence[Piece], aim: Hex) -> None:
    name = label(play, platoon)
    dice = play.ask(_question(play, f"Drop of {name} on {aim}"))
    if dice.die < play.book.rules.drops.disperses:
        _come_down(play, platoon, aim, dice)
        return
    verdict = f"{name} rolls {dice.die}, and disperses."
    play.rule(Ruling(verdict=verdict, rules=("drops",), rolls=_rolls(play, name, dice)))
    for squad in platoon:
        _come_down(play, [squad], aim, play.ask(_question(play, f"Drop of {squad.name} on {aim}")))


def _question(play: OgrePlay, what: str) -> Question[_DropRoll]:
    drifts = play.book.rules.drops.drifts

    def read(answer: str) -> _DropRoll:
        match = re.fullmatch(rf"([1-6])(?:[\s,]*([1-6]|{'|'.join(WAYS)}))?", answer)
        if not match or (int(match[1]) <= drifts and not match[2]):
            raise Malformed(
                f"{quoted(answer)} is not a drop. Give the die and, after 1 to {drifts}, the direction: 2 5"
            )
        way = match[2] or "1"
        return _DropRoll(int(match[1]), int(way) - 1 if way.isdigit() else WAYS.index(way))

    def default() -> _DropRoll:
        die = play.streams.roll(D6).total
        return _DropRoll(die, play.streams.roll(D6).total - 1 if die <= drifts else 0)

    text = f"{what}: roll a die and, after 1 to {drifts}, another for the direction (1 is north)."
    return Question(key=what, text=text, examples=["4", "2 5", "2 sw"], read=read, default=default, rolled=None)


def _rolls(play: OgrePlay, name: str, dice: _DropRoll) -> tuple[Roll, ...]:
    rolls = [Roll(what=f"Drop of {name}", pool=str(D6), total=dice.die)]
    if dice.die <= play.book.rules.drops.drifts:
        rolls.append(Roll(what="Direction, clockwise from north", pool=str(D6), total=dice.way + 1))
    return tuple(rolls)


def _landing(play: OgrePlay, aim: Hex, dice: _DropRoll) -> tuple[Hex | None, str]:
    """The hex where it comes down, or None if it is lost; and what happened, in words."""
    rule = play.book.rules.drops
    if dice.die >= rule.disperses:
        return None, "is destroyed"
    if dice.die > rule.drifts:
        return aim, f"lands on {aim}"
    drift = f"drifts {dice.die} {WAYS[dice.way]}"
    hex = play.board.grid.step(aim, dice.way, dice.die)
    return hex, f"{drift} to {hex}" if hex else f"{drift}, off the map, and is lost"


def _come_down(play: OgrePlay, squads: Sequence[Piece], aim: Hex, dice: _DropRoll) -> None:
    name = squads[0].unit if len(squads) > 1 else squads[0].name
    hex, fate = _landing(play, aim, dice)
    marks = [marked(play, "arrow", aim, hex) if hex and hex != aim else marked(play, "victim", aim)]
    if hex and is_crater(play, hex):
        marks.append(marked(play, "loss", hex))
        hex, fate = None, f"{fate}, a crater, and is lost"
    verdict, rolls = f"{name} rolls {dice.die}: it {fate}.", _rolls(play, name, dice)
    play.rule(Ruling(verdict=verdict, rules=("drops",), rolls=rolls, marks=tuple(marks)), "plain" if hex else "loss")
    if not hex:
        remove_from_play(play, squads, LOST)
        return
    squads = set_down(play, squads, hex)
    play.change_all(squads, idle=True)
    if foes_in(play, hex, squads[0]):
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
    empty = [other for other in play.board.grid.hexes if not why_not_empty(play, other)] or [hex]
    least = min(apart(play, hex, other) for other in empty)
    choices = {other: other for other in empty if apart(play, hex, other) == least}
    name, owner = label(play, excess), play.side(excess[0])
    text = f"{hex} is full. Choose a hex for {name}."
    chosen = play.ask(choice_question(text, choices, next(iter(choices)), owner=owner, optional=True))
    set_down(play, excess, chosen)
    verdict = f"{hex} has no room for {name}: placed in {chosen}."
    play.rule(Ruling(verdict=verdict, rules=("drops",), marks=(marked(play, "path", hex, chosen),)))
