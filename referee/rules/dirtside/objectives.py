"""Objective markers: drawing their values, and taking them."""

from collections import Counter
from collections.abc import Mapping

from referee.engine.layout import replace_fixture
from referee.engine.parties import side_title
from referee.engine.rulings import Ruling, mark
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.elements import with_role
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import Battle
from referee.table.routes import Route


def _draw(battle: Battle) -> int:
    """From those left in the pool. A table that needs more starts a second pool."""
    state, pool = battle.state, Counter(battle.book.rules.objectives.values)
    worths = (
        *(h.worth for h in state.holes),
        *(o.worth for o in state.objectives),
        *(e.worth for e in state.models.values()),
    )
    left = list((pool - Counter(worths)).elements()) or list(pool.elements())
    return left[battle.streams.below(len(left), "markers")]


def deal_markers(battle: Battle) -> None:
    """To each starting hole, surface objective and Brain on the table that lacks one."""
    state = battle.state
    for hole in state.holes:
        if not (hole.worth or hole.dug):
            replace_fixture(battle, hole.name, hole.but(worth=_draw(battle)))
    for marker in state.objectives:
        if not marker.worth:
            replace_fixture(battle, marker.name, marker.but(worth=_draw(battle)))
    for brain in with_role(battle, state.on_table(), "brain"):
        if bool(brain.worth) == brain.off_table:
            battle.change(brain, worth=0 if brain.off_table else _draw(battle))


def take_objectives(battle: Battle, side: str, routes: Mapping[str, Route]) -> None:
    reach = battle.book.rules.objectives.taken_within
    for marker in battle.state.objectives:
        if marker.holder != side and any(route.stretches_within(marker.at, reach) for route in routes.values()):
            seen_by = tuple(dict.fromkeys([*marker.seen_by, *filter(None, [marker.holder])]))
            replace_fixture(battle, marker.name, marker.but(holder=side, seen_by=seen_by))
            verdict = f"The {side_title(battle, side)} take {marker.name}."
            announce(battle, Ruling(verdict=verdict, rules=("objectives",), marks=(mark("victim", marker.at),)))
            battle.say(f"{marker.name} is worth {marker.worth}.", audience=side)


def take_hole(battle: Battle, hole: BugHole, side: str) -> None:
    """Its marker goes to whoever last went through it."""
    hole = next(latest for latest in battle.state.holes if latest.name == hole.name)
    if hole.dug or hole.holder == side:
        return
    replace_fixture(battle, hole.name, hole.but(holder=side, entered=hole.entered or side != BUGS))
    verdict = f"The {side_title(battle, side)} take the marker at {hole.name}, worth {hole.worth}."
    announce(battle, Ruling(verdict=verdict, rules=("objectives", "holes")))
