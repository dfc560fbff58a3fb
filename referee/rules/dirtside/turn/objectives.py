"""Objective markers: drawing their values, and taking them."""

from collections import Counter
from collections.abc import Mapping

from referee.engine.builtin.layout import replace_fixture
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling, mark
from referee.geometry.routes import Route
from referee.geometry.tunnels import TunnelSpot
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import in_contact_below
from referee.rules.dirtside.units.elements import humans, on_layer, with_role


def _draw(play: DirtPlay) -> int:
    """From those left in the pool. A table that needs more starts a second pool."""
    state, pool = play.state, Counter(play.book.rules.objectives.values)
    worths = (
        *(h.worth for h in state.holes),
        *(o.worth for o in state.objectives),
        *(e.worth for e in state.models.values()),
    )
    left = list((pool - Counter(worths)).elements()) or list(pool.elements())
    return left[play.streams.below(len(left), "markers")]


def deal_markers(play: DirtPlay) -> None:
    """To each starting hole, surface objective and Brain on the table that lacks one."""
    state = play.state
    for hole in state.holes:
        if not (hole.worth or hole.dug):
            replace_fixture(play, hole.name, hole.but(worth=_draw(play)))
    for marker in state.objectives:
        if not marker.worth:
            replace_fixture(play, marker.name, marker.but(worth=_draw(play)))
    for brain in with_role(play, state.on_table(), "brain"):
        if bool(brain.worth) == brain.off_table:
            play.change(brain, worth=0 if brain.off_table else _draw(play))


def take_objectives(play: DirtPlay, side: str, routes: Mapping[str, Route]) -> None:
    reach = play.book.rules.objectives.taken_within
    for marker in play.state.objectives:
        if marker.holder != side and any(route.stretches_within(marker.at, reach) for route in routes.values()):
            seen_by = tuple(dict.fromkeys([*marker.seen_by, *filter(None, [marker.holder])]))
            replace_fixture(play, marker.name, marker.but(holder=side, seen_by=seen_by))
            verdict = f"The {side_title(play, side)} take {marker.name}."
            announce(play, Ruling(verdict=verdict, rules=("objectives",), marks=(mark("victim", marker.at),)))
            play.say(f"{marker.name} is worth {marker.worth}.", audience=side)


def is_guarded(play: DirtPlay, hole: BugHole) -> bool:
    """Whether there are humans at its foot."""
    foot = TunnelSpot("", hole.at)
    return any(in_contact_below(play, human.tunnel_spot, foot) for human in on_layer(humans(play), "below"))


def take_hole(play: DirtPlay, hole: BugHole, side: str) -> None:
    """Its marker goes to whoever last went through it, but the Bugs must first drive off any guard."""
    hole = next(latest for latest in play.state.holes if latest.name == hole.name)
    if hole.dug or hole.holder == side:
        return
    if side == BUGS and is_guarded(play, hole):
        verdict = f"The Bugs cannot take the marker at {hole.name} while humans hold its foot."
        announce(play, Ruling(verdict=verdict, rules=("holes",)))
        return
    replace_fixture(play, hole.name, hole.but(holder=side, entered=hole.entered or side != BUGS))
    verdict = f"The {side_title(play, side)} take the marker at {hole.name}, worth {hole.worth}."
    announce(play, Ruling(verdict=verdict, rules=("objectives", "holes")))
