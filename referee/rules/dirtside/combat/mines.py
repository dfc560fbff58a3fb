"""Mines that the Bugs have ordered to go off in the middle of a move.

The order is given beforehand, as a question during the move would give the mine away.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from referee.engine.builtin.layout import replace_fixture
from referee.engine.rulings import Ruling
from referee.geometry.routes import Route
from referee.geometry.tunnels import TunnelRoute
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.combat.nuke_blasts import surface_burst, tunnel_burst
from referee.rules.dirtside.scenario import Mine
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import network, tunnel_spot_near
from referee.rules.dirtside.units.elements import is_bug, with_role


class Ambush(NamedTuple):
    mine: Mine
    along: float
    """How many inches into the move it goes off."""


def _idle_brains(play: DirtPlay) -> list[Element]:
    return [brain for brain in with_role(play, play.state.on_table(), "brain") if not brain.activated]


def _lying_in_wait(play: DirtPlay, mover: Element, *, below: bool) -> list[tuple[Mine, float]]:
    """Each mine that this mover could set off, and from how far."""
    mines = [(mine, mine.trigger) for mine in play.state.mines if mine.trigger and mine.below == below]
    return mines if mines and not is_bug(play, mover) and _idle_brains(play) else []


def _first(ambushes: Iterable[Ambush]) -> Ambush | None:
    return min(ambushes, key=lambda ambush: ambush.along, default=None)


def ambush_above(play: DirtPlay, mover: Element, routes: Sequence[Route]) -> Ambush | None:
    """The first mine that a move on the surface sets off."""
    return _first(
        Ambush(mine, start)
        for mine, reach in _lying_in_wait(play, mover, below=False)
        for route in routes
        if route.length
        for start, _ in route.stretches_within(mine.at, reach)
    )


def ambush_below(play: DirtPlay, mover: Element, way: TunnelRoute) -> Ambush | None:
    """The first mine that a move below sets off. It waits until they are in its own section."""
    found, gone = list[Ambush](), 0.0
    for leg in way.legs:
        for mine, reach in _lying_in_wait(play, mover, below=True):
            if network(play.state).sections[leg.name].holds(mine.at):
                near = Route([leg.start, leg.end]).stretches_within(mine.at, reach)
                found += [Ambush(mine, gone + start) for start, _ in near]
        gone += leg.length
    return _first(found)


def spring(play: DirtPlay, ambush: Ambush) -> None:
    """The Brain spends its activation without ending the mover's."""
    mine = ambush.mine
    play.change(_idle_brains(play)[0], activated=True)
    replace_fixture(play, mine.name, None)
    verdict = "The Bugs set off a nuke in mid-move. Any who survive have the rest of their move."
    announce(play, Ruling(verdict=verdict, rules=("bug-nukes",)), tone="warning")
    if mine.below and (tunnel_spot := tunnel_spot_near(play.state, mine.at)):
        tunnel_burst(play, tunnel_spot, BUGS)
    else:
        surface_burst(play, mine.at, BUGS)
