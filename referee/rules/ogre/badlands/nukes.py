"""Badlands' buried nukes, which can go off in either side's turn."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import counted, listed, slug
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.parties import side_of, side_title
from referee.engine.rulings import Ruling
from referee.engine.speech import announce
from referee.geometry.hexes import Hex, column_of
from referee.rules.ogre.badlands.cliffs import make_slopes
from referee.rules.ogre.badlands.covers import uncover
from referee.rules.ogre.combat.blows import Credit, blows_on_parts, roll_blows
from referee.rules.ogre.combat.damage import destroy, destroyed, loss_marks
from referee.rules.ogre.combat.results_table import at_column
from referee.rules.ogre.scenario import Army
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import Moment, Nuke, OgrePlay, Piece
from referee.rules.ogre.units.labels import blast_mark, in_words
from referee.rules.ogre.units.pieces import is_ogre
from referee.rules.ogre.units.positions import apart, is_crater
from referee.rules.ogre.vocabulary import WORDS


def may_lie_in(play: OgrePlay, side: str, hex: Hex) -> bool:
    line = army_of(play, side).nukes_west_of
    return not line or column_of(hex) < line


def caught(play: OgrePlay, hex: Hex) -> list[Piece]:
    reach = play.book.rules.nukes.reach
    near = (piece for piece in play.state.on_table() if piece.hex and apart(play, hex, piece.hex) <= reach)
    return sorted(near, key=lambda piece: apart(play, hex, piece.hex))


def explode(play: OgrePlay, nuke: Nuke) -> None:
    play.update(nukes=tuple(n.but(spent=True) if n.name == nuke.name else n for n in play.state.nukes))
    blast(play, nuke.side, nuke.hex, lambda piece: nuke.side, name=f"Nuke {nuke.name}")


def blast(play: OgrePlay, side: str, hex: Hex, credit: Credit, *, name: str = "A nuke", declared: str = "") -> None:
    """`side` throws the dice."""
    rule = play.book.rules.nukes
    # Covered victims are uncovered, so that the players' score agrees with the umpire's.
    uncover(play, caught(play, hex))
    ogres = [piece for piece in caught(play, hex) if is_ogre(play, piece)]
    others = [piece for piece in caught(play, hex) if not is_ogre(play, piece)]
    if declared and not ogres:
        play.say("No Ogre is caught, so there is no roll, and the result that was given is not used.", "warning")
    toll = in_words(play, destroyed(play, others)) or "No unit is destroyed outright."
    for piece in others:
        destroy(play, [piece], credit(piece))
    verdict = f"{toll} {name} goes off in {hex}.{_bring_down_cliffs(play, hex)}"
    marks = (blast_mark(play, hex, rule.reach), *loss_marks(play, others))
    announce(play, Ruling(verdict=verdict, rules=("nukes",), marks=marks), "loss", PUBLIC)
    odds = at_column(play.book, rule.on_ogres)
    blows = [blow for ogre in ogres for blow in blows_on_parts(play, ogre, odds, rule.tread_group)]
    roll_blows(play, side, "The blast", blows, credit, "nukes", declared if ogres else "")


def _bring_down_cliffs(play: OgrePlay, hex: Hex) -> str:
    """Returns a sentence to say so, if there were any."""
    state, board = play.state, play.board
    if not (across := [near for near in board.grid.neighbours[hex] if board.cliff(hex, near)]):
        return ""
    slopes = make_slopes(play, (hex, *across))
    opens = Moment(turn=state.turn + 1, side=state.up, phase=state.phase)
    play.update(closed={**state.closed, **dict.fromkeys(slopes, opens)})
    return f" The cliff falls, making slopes in {listed(slopes)}, closed for one full turn."


def live_nuke(play: OgrePlay, name: str) -> Nuke:
    nukes = {nuke.name: nuke for nuke in play.state.nukes}
    if not nukes:
        raise Refusal("There is no buried nuke in this game. Use bury to hide one.")
    require(name, nukes, "nuke")
    if nukes[name].spent:
        raise Refusal(f"{name} has already gone off. Use undo if that was a mistake.")
    if nukes[name].hex not in play.board.grid:
        raise Refusal(f"{name} is not on this map. Use bury to give it a hex.")
    return nukes[name]


def _owner(play: OgrePlay, arguments: Mapping[str, Any]) -> str:
    sides = {nuke.side for nuke in play.known.nukes if nuke.name in chain(*arguments["nukes"])}
    return sides.pop() if len(sides) == 1 else UMPIRE


def _read_nukes(play: OgrePlay, text: str) -> list[str]:
    live = [nuke.name for nuke in play.known.nukes if not nuke.spent]
    return live if text == "all" and live else [slug(name) for name in text.split(",")]


_NUKES = replace(
    WORDS["NUKE"], about="a nuke (n1), or several (n1,n2)", pattern=rf"{NAME}(?:,{NAME})*", read=_read_nukes
)


@command(
    Kind.ORDER, "detonate nukes:NUKE...", aliases=["nuke"], examples=["detonate n1"], slots={"NUKE": _NUKES}, by=_owner
)
def detonate(play: OgrePlay, nukes: Sequence[Sequence[str]]) -> None:
    """Set off buried nukes, in either side's turn.

    An order that could take an enemy past one asks about it, and so do a ram and the first shot after moving.
    `= pass turn` silences those questions, and `detonate` still works between orders.
    """
    if not play.state.turn or play.state.result:
        raise Refusal("A nuke can go off only while the game is on. Type next to begin it, or undo to go back.")
    for nuke in [live_nuke(play, name) for name in dict.fromkeys(chain(*nukes))]:
        explode(play, nuke)


def _burier(play: OgrePlay, arguments: Mapping[str, Any]) -> str:
    """The defender hides his own nukes, until play begins."""
    keeper = play.ruleset.keeper
    is_his = arguments.get("side", keeper) == keeper and all(nuke.side == keeper for nuke in play.state.nukes)
    return keeper if is_his and not play.state.turn else UMPIRE


@command(
    Kind.CORRECTION,
    "bury NUKE HEX [for SIDE]",
    "bury NUKE off",
    examples=["bury n1 1005"],
    slots=WORDS,
    secret=True,
    by=_burier,
)
def bury(play: OgrePlay, nuke: str, hex: Hex = "", side: str = "") -> None:
    """Hide a nuke in a hex, or move one. The line is masked from the players.

    One that has gone off can be buried again, and `off` marks one as used, with no blast.
    """
    if not hex:
        used = live_nuke(play, nuke)
        play.update(nukes=tuple(each.but(spent=True, hex="") if each is used else each for each in play.state.nukes))
        play.say(f"{nuke} is used up.", audience=PUBLIC)
        return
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
