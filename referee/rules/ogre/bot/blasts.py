"""When a buried nuke or a cruise missile is worth its one use."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from referee.engine.bot import Choice, best_first
from referee.engine.questions import Question
from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.nukes import caught
from referee.rules.ogre.bot import weights
from referee.rules.ogre.bot.outlook import Outlook, plain_worth
from referee.rules.ogre.bot.targets import share_lost_to_a_d
from referee.rules.ogre.combat.blasts import column_for
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import D, X, at_column
from referee.rules.ogre.state import Nuke, Piece
from referee.rules.ogre.units.labels import label
from referee.rules.ogre.units.pieces import counters, is_ogre, stacks


def _gain(outlook: Outlook, piece: Piece, column: str = "") -> float:
    """Of a blast at these odds, or with none, of one that destroys. It is below zero for a friend."""
    play, target = outlook.play, Target((piece,))
    is_a_friend = play.side(piece) == outlook.side
    worth = -plain_worth(play, piece) if is_a_friend else outlook.worth(target)
    if not column:
        return worth
    odds, lost_to_a_d = at_column(play.book, column), 0 if is_ogre(play, piece) else share_lost_to_a_d(play, target)
    return worth * (float(odds.chance(X)) + float(odds.chance(D)) * lost_to_a_d)


def _price(outlook: Outlook, weapons_left: int) -> float:
    """What one is worth unused. That falls as the enemy runs out of counters on which to use them."""
    play = outlook.play
    foes = counters(play, (piece for piece in play.state.on_table() if play.side(piece) != outlook.side))
    worths = [math.fsum(plain_worth(play, piece) for piece in group) for group in foes]
    ordinary = [worth for worth, group in zip(worths, foes, strict=True) if not is_ogre(play, group[0])] or worths
    whole = math.fsum(ordinary)
    return min(weights.NUKE * whole / max(len(ordinary), 1), whole / (weapons_left + 1))


def _live_nukes(outlook: Outlook) -> list[Nuke]:
    own = (nuke for nuke in outlook.play.state.nukes if nuke.side == outlook.side)
    return [nuke for nuke in own if not nuke.spent and nuke.hex in outlook.grid]


def _setting_off(outlook: Outlook, line: str, victims: Sequence[Piece]) -> Iterator[Choice]:
    """Nothing, unless the catch is worth more than the nuke."""
    play = outlook.play
    on_ogres = play.book.rules.nukes.on_ogres
    gain = math.fsum(_gain(outlook, piece, on_ogres if is_ogre(play, piece) else "") for piece in victims)
    if gain > 0 and gain > _price(outlook, len(_live_nukes(outlook))):
        foes = (piece for piece in victims if play.side(piece) != outlook.side)
        yield Choice(line, f"it catches {label(play, foes)}, and is unlikely to do better", gain)


def detonations(outlook: Outlook, verb: str = "detonate ") -> list[Choice]:
    """On those who stand by a nuke now."""
    nukes = _live_nukes(outlook)
    return best_first(c for n in nukes for c in _setting_off(outlook, verb + n.name, caught(outlook.play, n.hex)))


def ambushes(outlook: Outlook, question: Question[Any]) -> list[Choice]:
    """The answers to a question about nukes, if any is better than passing."""
    play = outlook.play
    paths = [mark for mark in question.marks if mark.kind == "path"]
    if not paths:
        return detonations(outlook, verb="")
    path, mover = [outlook.grid.hex_at(point) for point in paths[0].points], play.state.models[question.key.split()[1]]
    unit = stacks(play, play.state.on_table(mover.unit))
    stack = next(stack for stack in unit if mover in stack)
    return best_first(choice for nuke in _live_nukes(outlook) for choice in _on_the_way(outlook, nuke, stack, path))


def _on_the_way(outlook: Outlook, nuke: Nuke, stack: Sequence[Piece], path: Sequence[Hex]) -> Iterable[Choice]:
    """Only for a mover that will not stop within its reach. One that does may be joined by more."""
    play, ranges = outlook.play, outlook.ranges(nuke.hex)
    near = [hex for hex in path if hex != stack[0].hex and ranges[hex] <= play.book.rules.nukes.reach]
    if not near or path[-1] in near:
        return ()
    # The mover is priced by the harm that he could do from where he is going.
    movers = [piece.but(hex=path[-1]) for piece in stack]
    others = [piece for piece in caught(play, nuke.hex) if piece not in stack]
    return _setting_off(Outlook(play, outlook.side), f"{nuke.name} at {near[0]}", [*movers, *others])


def launches(outlook: Outlook, crawler: Piece) -> list[Choice]:
    play, choices = outlook.play, []
    everyone, price = play.state.on_surface(), _price(outlook, 1)
    for hex in dict.fromkeys(foe.hex for foe in outlook.foes):
        columns = ((piece, "" if piece.hex == hex else column_for(play, piece, hex)) for piece in everyone)
        gain = math.fsum(_gain(outlook, piece, column) for piece, column in columns if column or piece.hex == hex)
        if gain > price:
            choices.append(Choice(f"launch {crawler.unit} {hex}", "the blast will do the most harm there", gain))
    return best_first(choices)
