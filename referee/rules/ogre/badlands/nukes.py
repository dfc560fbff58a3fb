"""Badlands' buried nukes, which can go off in either side's turn."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_of, side_title
from referee.engine.questions import Question
from referee.engine.rulings import Ruling
from referee.geometry.hexes import HEX, Hex, column_of
from referee.rules.ogre.badlands.cliffs import make_slopes
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.combat.damage import blows_on_parts, destroy, loss_marks, roll_blows
from referee.rules.ogre.combat.results_table import at_column
from referee.rules.ogre.scenario import Army
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import Moment, Nuke, OgrePlay, Piece
from referee.rules.ogre.units.labels import blast_mark, label, marked
from referee.rules.ogre.units.pieces import is_ogre
from referee.rules.ogre.units.positions import apart, is_crater
from referee.rules.ogre.vocabulary import WORDS


class Ambush(NamedTuple):
    nuke: Nuke
    hex: Hex
    """Where the mover is when it goes off."""


def may_lie_in(play: OgrePlay, side: str, hex: Hex) -> bool:
    line = army_of(play, side).nukes_west_of
    return not line or column_of(hex) < line


def caught(play: OgrePlay, hex: Hex) -> list[Piece]:
    reach = play.book.rules.nukes.reach
    near = (piece for piece in play.state.on_table() if piece.hex and apart(play, hex, piece.hex) <= reach)
    return sorted(near, key=lambda piece: apart(play, hex, piece.hex))


def explode(play: OgrePlay, nuke: Nuke) -> None:
    rule, victims = play.book.rules.nukes, caught(play, nuke.hex)
    play.update(nukes=tuple(n.but(spent=True) if n.name == nuke.name else n for n in play.state.nukes))
    ogres = [piece for piece in victims if is_ogre(play, piece)]
    others = [piece for piece in victims if not is_ogre(play, piece)]
    toll = f"{label(play, others)} destroyed" if others else "no unit is destroyed outright"
    blast = blast_mark(play, nuke.hex, rule.reach)
    # Covered victims are uncovered, so that the players' score agrees with the umpire's.
    uncover(play, victims)
    destroy(play, others, nuke.side)
    verdict = f"Nuke {nuke.name} goes off in {nuke.hex}: {toll}.{_bring_down_cliffs(play, nuke.hex)}"
    play.rule(Ruling(verdict=verdict, rules=("nukes",), marks=(blast, *loss_marks(play, others))), "loss", PUBLIC)
    odds = at_column(play.book, rule.on_ogres)
    blows = [blow for ogre in ogres for blow in blows_on_parts(play, ogre, odds, rule.tread_group)]
    roll_blows(play, "The blast", blows, lambda piece: nuke.side, "nukes")


def _bring_down_cliffs(play: OgrePlay, hex: Hex) -> str:
    """Returns a sentence to say so, if there were any."""
    state, board = play.state, play.board
    if not (across := [near for near in board.grid.neighbours[hex] if board.cliff(hex, near)]):
        return ""
    slopes = make_slopes(play, (hex, *across))
    opens = Moment(turn=state.turn + 1, side=state.up, phase=state.phase)
    play.update(closed={**state.closed, **dict.fromkeys(slopes, opens)})
    return f" The cliff falls, making slopes in {listed(slopes)}, closed for one full turn."


def _live(play: OgrePlay, name: str) -> Nuke:
    nukes = {nuke.name: nuke for nuke in play.state.nukes}
    if not nukes:
        raise Refusal("There is no buried nuke in this game. Use bury to hide one.")
    require(name, nukes, "nuke")
    if nukes[name].spent:
        raise Refusal(f"{name} has already gone off. Use undo if that was a mistake.")
    if nukes[name].hex not in play.board.grid:
        raise Refusal(f"{name} is not on this map. Use bury to give it a hex.")
    return nukes[name]


def ask_for_ambush(play: OgrePlay, stack: Sequence[Piece], path: Sequence[Hex]) -> Ambush | None:
    """Asks whether a nuke goes off during this move.

    It asks wherever a nuke could be, so that the question gives nothing away. It does not ask about a move's last
    hex, as `detonate` can be typed afterwards.
    """
    reach, grid, side = play.book.rules.nukes.reach, play.board.grid, play.side(stack[0])
    live = [nuke for nuke in play.state.nukes if not nuke.spent and nuke.side != side]
    on_the_way = path[1:-1]
    if not any(may_lie_in(play, n.side, near) for n in live for hex in on_the_way for near in grid.within(hex, reach)):
        return None

    def read(answer: str) -> Ambush | None:
        if answer in ("pass", "no", "none"):
            return None
        if not (match := re.fullmatch(rf"(\S+)(?:\s+(?:at\s+)?({HEX}))?", answer)):
            raise Malformed(
                f"{quoted(answer)} is no answer. Say pass, or the nuke and the mover's hex: n1 at {path[1]}"
            )
        nuke = _live(play, match[1])
        if match[2] and match[2] not in path[1:]:
            raise Refusal(f"{match[2]} is not on this move. Choose from {listed(path[1:], 'or')}.")
        return Ambush(nuke, match[2] or next((h for h in path[1:] if apart(play, h, nuke.hex) <= reach), path[-1]))

    owner = side_title(play, live[0].side)
    question: Question[Ambush | None] = Question(
        key=f"nuke {stack[0].name} {' '.join(path)}",
        text=f"{label(play, stack)} is going by {' '.join(path[1:])}. {owner}: a nuke on the way?",
        examples=["pass", live[0].name, f"{live[0].name} at {path[1]}"],
        read=read,
        default=lambda: None,
        passing="pass",
        claims=lambda verb, words: words if verb == "detonate" else None,
        words=[nuke.name for nuke in live],
        marks=[marked(play, "path", *filter(None, path))],
        owner=live[0].side,
    )
    return play.ask(question)


def _owner(play: OgrePlay, arguments: Mapping[str, Any]) -> str:
    return next((nuke.side for nuke in play.known.nukes if nuke.name == arguments["nuke"]), UMPIRE)


@command(Kind.ORDER, "detonate NUKE", aliases=["nuke"], examples=["detonate n1"], slots=WORDS, by=_owner)
def detonate(play: OgrePlay, nuke: str) -> None:
    """Set off a buried nuke, in either side's turn. A move that could pass one asks about it."""
    if not play.state.turn or play.state.result:
        raise Refusal("A nuke can go off only while the game is on. Type next to begin it, or undo to go back.")
    explode(play, _live(play, nuke))


def _burier(play: OgrePlay, arguments: Mapping[str, Any]) -> str:
    """The defender hides his own nukes, until play begins."""
    keeper = play.ruleset.keeper
    is_his = arguments.get("side", keeper) == keeper and all(nuke.side == keeper for nuke in play.state.nukes)
    return keeper if is_his and not play.state.turn else UMPIRE


@command(Kind.CORRECTION, "bury NUKE HEX [for SIDE]", examples=["bury n1 1005"], slots=WORDS, secret=True, by=_burier)
def bury(play: OgrePlay, nuke: str, hex: Hex, side: str = "") -> None:
    """Hide a nuke in a hex, or move one. The line is masked from the players."""
    old = next((other for other in play.state.nukes if other.name == nuke), None)
    if not old and nuke in play.state.names():
        raise Refusal(f"Something is already called {nuke}. Choose another name.")
    side = side or (old.side if old else play.ruleset.keeper)
    if side not in play.sides:
        raise Refusal(f"Say whose it is: bury {nuke} {hex} for {next(iter(play.sides))}")
    army, own = army_of(play, side), [other.name for other in play.state.nukes if other.side == side]
    if nuke not in own and len(own) >= army.nukes and not play.scenario.free_play:
        verdict = f"This scenario gives {side_title(play, side)} {counted(army.nukes, 'nuke')}."
        play.breach(verdict, "nukes", cure=f"Name {listed(own, 'or')}" if own else "")
    if not may_lie_in(play, side, hex):
        play.breach(f"A nuke must lie west of column {army.nukes_west_of:02}.", "nukes", cure="Choose another hex")
    others = (other for other in play.state.nukes if other is not old)
    play.update(nukes=tuple(sorted((*others, Nuke(name=nuke, side=side, hex=hex)), key=lambda each: each.name)))
    play.say(f"{nuke} is buried in {hex}.", audience=side)


def _hiding_places(play: OgrePlay, side: str, army: Army) -> Sequence[Hex]:
    """For nukes with no hex of their own: those that the scenario offers, or else just clear of the side's units."""
    board, own = play.board, {piece.hex for piece in side_of(play, side) if piece.hex}
    legal = [hex for hex in board.grid.hexes if may_lie_in(play, side, hex) and not is_crater(play, hex)]
    just_clear = play.book.rules.nukes.reach + 1
    near = [hex for hex in legal if own and min(board.grid.distance(hex, each) for each in own) == just_clear]
    return [hex for hex in legal if hex in army.nukes_among] or near or legal or board.grid.hexes


def bury_at_set_up(play: OgrePlay, side: str, army: Army) -> None:
    hexes = [play.board.grid.checked(hex) for hex in army.nukes_at]
    if more := max(army.nukes - len(hexes), 0):
        choices = _hiding_places(play, side, army)
        hexes += [choices[play.streams.below(len(choices), "secret")] for _ in range(more)]
    start = len(play.state.nukes) + 1
    nukes = (Nuke(name=f"n{number}", side=side, hex=hex) for number, hex in enumerate(hexes, start))
    play.update(nukes=(*play.state.nukes, *nukes))
