"""The defender's chances to set off a nuke in the middle of an enemy's order.

He is asked wherever a nuke could be, and never by where one is, so a question gives nothing away.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted
from referee.engine.parties import side_of, side_title
from referee.engine.questions import Question
from referee.engine.rulings import Mark
from referee.geometry.hexes import HEX, Hex
from referee.rules.ogre.asking import Event, read_by
from referee.rules.ogre.badlands.nukes import explode, live_nuke, may_lie_in
from referee.rules.ogre.state import Nuke, OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked, pointed_out
from referee.rules.ogre.units.positions import apart
from referee.rules.ogre.vocabulary import read_pieces

_PASS_ALL, _ANY = "pass all", "any"
_PASSES = ("pass", "no", "none", _PASS_ALL)


class Ambush(NamedTuple):
    nuke: Nuke
    hex: Hex
    """Where the mover is when it goes off."""


class _Trap(NamedTuple):
    """A nuke that is to go off as the first of these pieces comes within its reach."""

    nuke: Nuke
    quarry: frozenset[str]


def _threats(play: OgrePlay, side: str, hexes: Iterable[Hex]) -> list[Nuke]:
    """The enemy's live nukes, if for all that this side knows one could reach any of these hexes."""
    reach, grid = play.book.rules.nukes.reach, play.board.grid
    live = [nuke for nuke in play.state.nukes if not nuke.spent and nuke.side != side]
    near = (each for hex in hexes if live for each in grid.within(hex, reach))
    return live if any(may_lie_in(play, nuke.side, hex) for hex in near for nuke in live) else []


def _question(
    play: OgrePlay, live: Sequence[Nuke], key: str, text: str, examples: Sequence[str], marks: Sequence[Mark]
) -> Question[str]:
    """Its key starts like every other's, so that one standing answer silences them all."""
    return Question(
        key=f"nuke {key}",
        text=f"{side_title(play, live[0].side)}: {text}",
        examples=["pass", "pass turn", *examples],
        read=str,
        default=lambda: "pass",
        passes_by_default=True,
        passing="pass",
        claims=lambda verb, words: words if verb == "detonate" else None,
        words=["pass", *(nuke.name for nuke in live)],
        marks=marks,
        owner=live[0].side,
    )


def _goes_off_first(play: OgrePlay, event: Event, pieces: Sequence[Piece], key: str, text: str) -> bool:
    """Asks about pieces that stand still, and are about to do something."""
    hexes = [piece.hex for piece in pieces]
    if not (play.book.rules.nukes.last_hex and pieces and (live := _threats(play, play.side(pieces[0]), hexes))):
        return False

    def read(answer: str) -> Nuke | None:
        return None if answer in _PASSES else live_nuke(play, re.sub(rf"\s+(?:at\s+)?{HEX}$", "", answer))

    marks = [marked(play, "victim", hex) for hex in hexes]
    question = _question(play, live, key, f"{text} A nuke first?", [live[0].name], marks)
    if nuke := event.interrupt(read_by(question, read, lambda: None)):
        explode(play, nuke)
    return nuke is not None


def goes_off_before_fire(play: OgrePlay, event: Event, side: str) -> bool:
    """One question for the last hexes of all that side's moves, before its first shot."""
    movers = [piece for piece in side_of(play, side) if piece.spent and piece.hex]
    return _goes_off_first(play, event, movers, "before fire", f"{side_title(play, side)} has moved, and is to fire.")


class Lookout:
    """The questions for one order to move, however many units it moves."""

    def __init__(self, play: OgrePlay, movers: Sequence[Piece] = ()) -> None:
        self._play, self._to_come = play, list(movers)
        self._asked = set[str]()
        self._has_passed = False
        self._trap: _Trap | None = None

    def on_the_way(self, stack: Sequence[Piece], path: Sequence[Hex]) -> Ambush | None:
        """A move's last hex needs no question, as `detonate` can be typed while the unit stands there."""
        play, names = self._play, {piece.name for piece in stack}
        self._to_come = [piece for piece in self._to_come if piece.name not in names]
        if not (self._has_passed or self._trap) and (live := _threats(play, play.side(stack[0]), path[1:-1])):
            self._asked |= names
            if ambush := play.ask(self._about_the_way(live, stack, path)):
                return ambush
        trap = self._trap
        if trap and trap.quarry & names and (hex := self._first_in_reach(trap.nuke, path)):
            self._trap = None
            return Ambush(trap.nuke, hex)
        return None

    def on_arrival(self, event: Event, pieces: Sequence[Piece], deed: str) -> bool:
        """For those that do something on their last hex at once. Returns whether a nuke went off."""
        play = self._play
        if self._has_passed or self._trap or all(piece.name in self._asked for piece in pieces):
            return False
        key, text = f"{pieces[0].name} in {pieces[0].hex}", f"{pointed_out(play, pieces)} will {deed}."
        return _goes_off_first(play, event, pieces, key, text)

    def _first_in_reach(self, nuke: Nuke, path: Sequence[Hex]) -> Hex:
        play = self._play
        return next((hex for hex in path[1:] if apart(play, hex, nuke.hex) <= play.book.rules.nukes.reach), "")

    def _about_the_way(
        self, live: Sequence[Nuke], stack: Sequence[Piece], path: Sequence[Hex]
    ) -> Question[Ambush | None]:
        play, name = self._play, live[0].name
        text = f"{pointed_out(play, stack)} is going by {' '.join(path[1:])}"
        examples = [name, f"{name} at {path[1]}"]
        if self._to_come:
            text += f", with {label(play, self._to_come)} to follow"
            examples = [_PASS_ALL, f"{name} on {self._to_come[0].unit}", f"{name} on {_ANY}", *examples]
        key, marks = f"{stack[0].name} {' '.join(path)}", [marked(play, "path", *filter(None, path))]
        question = _question(play, live, key, f"{text}. A nuke on the way?", examples, marks)
        return read_by(question, lambda answer: self._read(answer, stack, path), lambda: None)

    def _read(self, answer: str, stack: Sequence[Piece], path: Sequence[Hex]) -> Ambush | None:
        play = self._play
        if answer in _PASSES:
            self._has_passed = answer == _PASS_ALL
            return None
        if not (match := re.fullmatch(rf"(\S+)(?:\s+(?:at\s+)?({HEX})|\s+on\s+(\S+))?", answer)):
            raise Malformed(
                f"{quoted(answer)} is no answer. Say pass, or the nuke and the mover's hex: n1 at {path[1]}"
            )
        nuke, movers = live_nuke(play, match[1]), [*stack, *self._to_come]
        if match[3]:
            quarry = {piece.name for piece in (movers if match[3] == _ANY else read_pieces(play, match[3]))}
            if not any(piece.name in quarry for piece in movers):
                raise Refusal(f"{match[3]} is not moving now. Choose among {label(play, movers)}.")
            self._trap = _Trap(nuke, frozenset(quarry))
            return None
        if match[2] and match[2] not in path[1:]:
            raise Refusal(f"{match[2]} is not on this move. Choose from {listed(path[1:], 'or')}.")
        return Ambush(nuke, match[2] or self._first_in_reach(nuke, path) or path[-1])
