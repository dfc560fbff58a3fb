"""Badlands' buried nukes, which can go off in either side's turn."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, listed, quoted
from referee.engine.audience import PUBLIC
from referee.engine.book import require
from referee.engine.commands import Kind, command
from referee.engine.hex_layout import repaint
from referee.engine.parties import side_title
from referee.engine.questions import Question
from referee.engine.rulings import Ruling, mark
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.damage import blows_on_parts, destroy, loss_marks, rain
from referee.rules.ogre.knowledge import uncover
from referee.rules.ogre.pieces import apart, is_ogre, label, marked
from referee.rules.ogre.results import at_column
from referee.rules.ogre.state import Battle, Moment, Nuke, Piece
from referee.rules.ogre.terms import army
from referee.rules.ogre.words import WORDS
from referee.table.board import SLOPE
from referee.table.hexes import ACROSS, HEX, Hex, column_of


class Ambush(NamedTuple):
    nuke: Nuke
    hex: Hex
    """Where the mover is when it goes off."""


def may_lie_in(battle: Battle, side: str, hex: Hex) -> bool:
    line = army(battle, side).nukes_west_of
    return not line or column_of(hex) < line


def caught(battle: Battle, hex: Hex) -> list[Piece]:
    reach = battle.book.rules.nukes.reach
    near = (piece for piece in battle.state.on_table() if piece.hex and apart(battle, hex, piece.hex) <= reach)
    return sorted(near, key=lambda piece: apart(battle, hex, piece.hex))


def explode(battle: Battle, nuke: Nuke) -> None:
    rule, victims = battle.book.rules.nukes, caught(battle, nuke.hex)
    battle.update(nukes=tuple(n.but(spent=True) if n.name == nuke.name else n for n in battle.state.nukes))
    ogres = [piece for piece in victims if is_ogre(battle, piece)]
    others = [piece for piece in victims if not is_ogre(battle, piece)]
    toll = f"{label(battle, others)} destroyed" if others else "no unit is destroyed outright"
    blast = mark("template", battle.board.grid.centre(nuke.hex), radius=rule.reach * ACROSS)
    # The dead are shown, or the players' score would never agree with the umpire's.
    uncover(battle, victims)
    destroy(battle, others, nuke.side)
    verdict = f"Nuke {nuke.name} goes off in {nuke.hex}: {toll}.{_bring_down_cliffs(battle, nuke.hex)}"
    battle.rule(Ruling(verdict=verdict, rules=("nukes",), marks=(blast, *loss_marks(battle, others))), "loss", PUBLIC)
    odds = at_column(battle.book, rule.on_ogres)
    blows = [blow for ogre in ogres for blow in blows_on_parts(battle, ogre, odds, rule.tread_group)]
    rain(battle, "The blast", blows, lambda piece: nuke.side, "nukes")


def _bring_down_cliffs(battle: Battle, hex: Hex) -> str:
    """Returns a sentence to say so, if there were any."""
    state, board = battle.state, battle.board
    if not (across := [near for near in board.grid.neighbours[hex] if board.cliff(hex, near)]):
        return ""
    slopes = [each for each in (hex, *across) if board.terrain.get(each) != CRATER]
    repaint(battle, "terrain", SLOPE, slopes)
    opens = Moment(turn=state.turn + 1, side=state.up, phase=state.phase)
    battle.update(closed={**state.closed, **dict.fromkeys(slopes, opens)})
    return f" The cliff falls, making slopes in {listed(slopes)}, closed for one full turn."


def _live(battle: Battle, name: str) -> Nuke:
    nukes = {nuke.name: nuke for nuke in battle.state.nukes}
    if not nukes:
        raise Refusal("There is no buried nuke in this game. Use bury to hide one.")
    require(name, nukes, "nuke")
    if nukes[name].spent:
        raise Refusal(f"{name} has already gone off. Use undo if that was a mistake.")
    if nukes[name].hex not in battle.board.grid:
        raise Refusal(f"{name} is not on this map. Use bury to give it a hex.")
    return nukes[name]


def offer(battle: Battle, stack: Sequence[Piece], path: Sequence[Hex]) -> Ambush | None:
    """It is asked wherever a nuke could lie, so that the question says nothing of where one does.

    Nothing is asked about the end of a move, as `detonate` can follow it.
    """
    reach, grid, side = battle.book.rules.nukes.reach, battle.board.grid, battle.side(stack[0])
    live = [nuke for nuke in battle.state.nukes if not nuke.spent and nuke.side != side]
    on_the_way = path[1:-1]
    if not any(
        may_lie_in(battle, n.side, near) for n in live for hex in on_the_way for near in grid.within(hex, reach)
    ):
        return None

    def read(answer: str) -> Ambush | None:
        if answer in ("pass", "no", "none"):
            return None
        if not (match := re.fullmatch(rf"(\S+)(?:\s+(?:at\s+)?({HEX}))?", answer)):
            raise Malformed(
                f"{quoted(answer)} is no answer. Say pass, or the nuke and the mover's hex: n1 at {path[1]}"
            )
        nuke = _live(battle, match[1])
        if match[2] and match[2] not in path[1:]:
            raise Refusal(f"{match[2]} is not on this move. Choose from {listed(path[1:], 'or')}.")
        return Ambush(nuke, match[2] or next((h for h in path[1:] if apart(battle, h, nuke.hex) <= reach), path[-1]))

    owner = side_title(battle, live[0].side)
    question: Question[Ambush | None] = Question(
        key=f"nuke {stack[0].name} {' '.join(path)}",
        text=f"{label(battle, stack)} is going by {' '.join(path[1:])}. {owner}: a nuke on the way?",
        examples=["pass", live[0].name, f"{live[0].name} at {path[1]}"],
        read=read,
        default=lambda: None,
        passing="pass",
        claims=lambda verb, words: words if verb == "detonate" else None,
        words=[nuke.name for nuke in live],
        marks=[marked(battle, "path", *filter(None, path))],
        owner=live[0].side,
    )
    return battle.ask(question)


@command(Kind.ORDER, "detonate NUKE", aliases=["nuke"], examples=["detonate n1"], slots=WORDS)
def detonate(battle: Battle, nuke: str) -> None:
    """Set off a buried nuke, in either side's turn. A move that could pass one asks about it."""
    if not battle.state.turn or battle.state.result:
        raise Refusal("A nuke can go off only while the game is on. Type next to begin it, or undo to go back.")
    explode(battle, _live(battle, nuke))


@command(Kind.CORRECTION, "bury NUKE HEX [for SIDE]", examples=["bury n1 1005"], slots=WORDS, secret=True)
def bury(battle: Battle, nuke: str, hex: Hex, side: str = "") -> None:
    """Hide a nuke in a hex, or move one. The line is masked from the players."""
    old = next((other for other in battle.state.nukes if other.name == nuke), None)
    if not old and nuke in battle.state.names():
        raise Refusal(f"Something is already called {nuke}. Choose another name.")
    side = side or (old.side if old else battle.ruleset.keeper)
    if side not in battle.sides:
        raise Refusal(f"Say whose it is: bury {nuke} {hex} for {next(iter(battle.sides))}")
    orders, own = army(battle, side), [other.name for other in battle.state.nukes if other.side == side]
    if nuke not in own and len(own) >= orders.nukes and not battle.scenario.free_play:
        verdict = f"This scenario gives {side_title(battle, side)} {counted(orders.nukes, 'nuke')}."
        battle.breach(verdict, "nukes", cure=f"Name {listed(own, 'or')}" if own else "")
    if not may_lie_in(battle, side, hex):
        battle.breach(f"A nuke must lie west of column {orders.nukes_west_of:02}.", "nukes", cure="Choose another hex")
    others = (other for other in battle.state.nukes if other is not old)
    battle.update(nukes=tuple(sorted((*others, Nuke(name=nuke, side=side, hex=hex)), key=lambda each: each.name)))
    battle.say(f"{nuke} is buried in {hex}.", audience=side)


COMMANDS = [detonate, bury]
