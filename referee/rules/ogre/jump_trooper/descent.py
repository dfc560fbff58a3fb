"""How a platoon comes down: its drift, its dispersal, and whatever it lands on."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.chance.dice import D6
from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted
from referee.engine.parties import side_of, side_title, still_there
from referee.engine.questions import Question, choice_question
from referee.engine.rulings import Roll, Ruling
from referee.engine.speech import announce
from referee.geometry.hexes import HEX, WAYS, Hex
from referee.geometry.notation import compass
from referee.rules.ogre.asking import Event, in_parts, put_to
from referee.rules.ogre.combat.damage import remove_from_play
from referee.rules.ogre.jump_trooper.close_combat import close_combat
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked
from referee.rules.ogre.units.pieces import by_unit, profile
from referee.rules.ogre.units.positions import apart, foes_in, has_room, is_crater, set_down, why_not_empty

LOST = "lost on the drop"
_ON_TARGET, _DISPERSES, _GONE = "hit", "disperses", "lost"
_SIDES = "".join(f"|{way}" for way in WAYS)


class _Fall(NamedTuple):
    """A drop's dice, or those that its reported outcome stands for."""

    die: int
    way: int = 0
    was_rolled: bool = True
    is_lost: bool = False


def could_drop(play: OgrePlay, piece: Piece) -> bool:
    return profile(play, piece).is_squad and not (piece.hex or piece.carrier or piece.entry)


def in_orbit(play: OgrePlay, side: str) -> list[list[Piece]]:
    """By platoon."""
    return list(by_unit(piece for piece in side_of(play, side) if could_drop(play, piece)).values())


def make_drops(play: OgrePlay, side: str, *, held_too: bool = False) -> None:
    aimed = [platoon for platoon in in_orbit(play, side) if platoon[0].aim in play.board.grid]
    _drop_in_turn(play, [platoon for platoon in aimed if held_too or not platoon[0].held], dispersed=False)


def _drop_in_turn(play: OgrePlay, parties: Sequence[Sequence[Piece]], *, dispersed: bool) -> None:
    """Platoons, or the squads of one that has dispersed. One answer can give them all."""
    names = [party[0].name if dispersed else label(play, party) for party in parties]
    drops = [f"{name} on {party[0].aim}" for name, party in zip(names, parties, strict=True)]
    with Event(play) as event:
        for number, (name, party) in enumerate(zip(names, parties, strict=True)):
            fall = _ask(play, event, party[0], drops[number:])
            if dispersed or fall.die < play.book.rules.drops.disperses:
                _come_down(play, party, party[0].aim, fall)
                continue
            verdict = f"The infantry {name} disperses{_in_words(fall)}."
            announce(play, Ruling(verdict=verdict, rules=("drops",), rolls=_rolls(play, name, fall)))
            _drop_in_turn(play, [[squad] for squad in party], dispersed=True)


def _ask(play: OgrePlay, event: Event, squad: Piece, drops: Sequence[str]) -> _Fall:
    drifts = play.book.rules.drops.drifts

    def default() -> _Fall:
        die = play.streams.roll(D6).total
        return _Fall(die, play.streams.roll(D6).total - 1 if die <= drifts else 0)

    def split(answer: str) -> list[str]:
        if answer == f"all {_ON_TARGET}":
            return [_ON_TARGET for _ in drops]
        if re.fullmatch(r"[1-6](?:[\s,/]+[1-6]){2,}", answer):
            # Nothing but dice. One that drifts takes the next for its direction.
            return re.findall(f"[1-{drifts}] [1-6]|[1-6]", " ".join(re.findall("[1-6]", answer)))
        return re.findall(HEX, answer) if re.fullmatch(rf"{HEX}(?:[\s,]+{HEX})+", answer) else in_parts(answer)

    together = [" / ".join(("4", "2 5", "5")[: len(drops)]), f"all {_ON_TARGET}", "rest"] if drops[1:] else ["2 sw"]
    question = Question(
        key=f"Drop of {drops[0]}",
        text="",
        examples=["4", "2 5", squad.aim, *together],
        read=lambda answer: _read(play, squad.aim, answer),
        default=default,
        rolled=None,
        words=[_ON_TARGET, _DISPERSES, _GONE],
        marks=[marked(play, "victim", squad.aim)],
    )
    which = f"each drop in turn: {', '.join(drops)}" if drops[1:] else f"the drop of {drops[0]}"
    how = f"After 1 to {drifts}, roll another for the direction, clockwise from 1 for north. Or say where it lands."
    return event.ask(put_to(play, play.side(squad), question, f"1 die for {which}. {how}"), split)


def _read(play: OgrePlay, aim: Hex, answer: str) -> _Fall:
    rule, grid = play.book.rules.drops, play.board.grid
    if answer in (_ON_TARGET, aim, _GONE):
        return _Fall(rule.drifts + 1, was_rolled=False, is_lost=answer == _GONE)
    if answer == _DISPERSES:
        return _Fall(rule.disperses, was_rolled=False)
    if re.fullmatch(HEX, answer):
        drifts = (_Fall(die, way, was_rolled=False) for die in range(1, rule.drifts + 1) for way in range(len(WAYS)))
        if fall := next((each for each in drifts if grid.step(aim, each.way, each.die) == answer), None):
            return fall
        raise Refusal(
            f"A drop on {aim} drifts up to {rule.drifts} hexes in a straight line, never to {answer}. Count again."
        )
    match = re.fullmatch(rf"([1-6])(?:[\s,]*([1-6]{_SIDES}))?", answer)
    if not match or (int(match[1]) <= rule.drifts and not match[2]):
        raise Malformed(
            f"{quoted(answer)} is not a drop. Give the die and, after 1 to {rule.drifts}, the direction: 2 5"
        )
    way = match[2] or "1"
    return _Fall(int(match[1]), int(way) - 1 if way.isdigit() else WAYS.index(way))


def _in_words(fall: _Fall) -> str:
    return f", on a roll of {fall.die}" if fall.was_rolled else ""


def _rolls(play: OgrePlay, name: str, fall: _Fall) -> tuple[Roll, ...]:
    rolls = [Roll(what=f"Drop of {name}", pool=str(D6), total=fall.die)]
    if fall.die <= play.book.rules.drops.drifts:
        rolls.append(Roll(what="Direction, clockwise from north", pool=str(D6), total=fall.way + 1))
    return tuple(rolls) if fall.was_rolled else ()


def _landing(play: OgrePlay, aim: Hex, fall: _Fall) -> tuple[Hex | None, str]:
    """The hex where it comes down, or None if that is nowhere; and what happened, in words."""
    rule = play.book.rules.drops
    if fall.is_lost or fall.die >= rule.disperses:
        return None, "is destroyed on the way down"
    if fall.die > rule.drifts:
        return aim, f"lands on {aim}"
    drift = f"drifts {counted(fall.die, 'hex', 'hexes')} {compass(60 * fall.way)}"
    if not (hex := play.board.grid.step(aim, fall.way, fall.die)):
        return None, f"is lost: it {drift}, off the map"
    return hex, f"is lost: it {drift} to {hex}, a crater" if is_crater(play, hex) else f"lands on {hex}: it {drift}"


def _come_down(play: OgrePlay, squads: Sequence[Piece], aim: Hex, fall: _Fall) -> None:
    name = squads[0].unit if len(squads) > 1 else squads[0].name
    hex, fate = _landing(play, aim, fall)
    marks = [marked(play, "arrow", aim, hex) if hex and hex != aim else marked(play, "victim", aim)]
    if hex and is_crater(play, hex):
        marks.append(marked(play, "loss", hex))
        hex = None
    verdict, rolls = f"The infantry {name} {fate}{_in_words(fall)}.", _rolls(play, name, fall)
    announce(
        play, Ruling(verdict=verdict, rules=("drops",), rolls=rolls, marks=tuple(marks)), "plain" if hex else "loss"
    )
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
    text = f"{side_title(play, owner)}: {hex} is full. Choose a hex for the infantry {name}."
    chosen = play.ask(choice_question(text, choices, next(iter(choices)), owner=owner, optional=True))
    set_down(play, excess, chosen)
    verdict = f"The infantry {name} goes in {chosen}, as {hex} has no room."
    announce(play, Ruling(verdict=verdict, rules=("drops",), marks=(marked(play, "path", hex, chosen),)))
