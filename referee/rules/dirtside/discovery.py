"""What the humans find: holes on the surface, and tunnels and bugs below it."""

from collections.abc import Iterable, Mapping, Sequence

from referee.engine.layout import replace_fixture
from referee.engine.rulings import Measurement, Ruling, mark
from referee.rules.dirtside.elements import humans, is_bug, on_layer
from referee.rules.dirtside.knowledge import announce
from referee.rules.dirtside.network import hole_at, network
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.sighting import any_sees
from referee.rules.dirtside.state import Battle, Element
from referee.table.geometry import Point, within
from referee.table.routes import Route
from referee.table.tunnels import Berth, Section


def place_hole(battle: Battle, hole: BugHole, how: str, *measurements: Measurement) -> None:
    """It goes on the real table."""
    replace_fixture(battle, hole.name, hole.but(found=True))
    verdict = f"{how}: put {'hole' if hole.open else 'closed hole'} {hole.name} at {hole.at}."
    marks = (mark("template", hole.at, radius=1.5),)
    announce(battle, Ruling(verdict=verdict, rules=("holes",), measurements=measurements, marks=marks), tone="warning")


def find_holes(battle: Battle, routes: Mapping[str, Route]) -> None:
    """Anywhere along these moves by humans on the surface."""
    reach, finds = battle.book.rules.holes.found_within, []
    for hole in battle.state.holes:
        if not hole.found:
            near = [(s[0][0], name) for name, route in routes.items() if (s := route.stretches_within(hole.at, reach))]
            finds += [(*min(near), hole)] if near else []
    for along, name, hole in sorted(finds, key=lambda find: find[:2]):
        spot = routes[name].at(along)
        gap = Measurement(what=f"{name} to {hole.name}", value=spot.distance(hole.at), limit=reach)
        place_hole(battle, hole, f"Found by {name} from {spot}", gap)


def notice_use(battle: Battle, hole: BugHole, how: str) -> None:
    """Bugs give a hole away by using it in the sight of any human."""
    hole = next(latest for latest in battle.state.holes if latest.name == hole.name)
    if not hole.found and any_sees(battle, humans(battle), hole.at):
        place_hole(battle, hole, how)


def find_from_below(battle: Battle, finder: Element, at: Point) -> None:
    if (hole := hole_at(battle.state, at)) and not hole.found:
        place_hole(battle, hole, f"Found from below by {finder.name}")


def explore(battle: Battle, legs: Iterable[Section]) -> None:
    """Humans have seen these parts of tunnels."""
    for leg in legs:
        tunnel = next(tunnel for tunnel in battle.state.tunnels if tunnel.name == leg.name)
        marks = [round(tunnel.at.distance(end), 9) for end in (leg.start, leg.end)] + list(tunnel.explored or ())
        if (min(marks), max(marks)) != tunnel.explored:
            replace_fixture(battle, tunnel.name, tunnel.but(explored=(min(marks), max(marks))))


def look_about(battle: Battle) -> None:
    """Whatever the humans can make out from where they now are."""
    everyone, rules = humans(battle), battle.book.rules
    if any(not hole.found for hole in battle.state.holes):
        find_holes(battle, {element.name: Route([element.at]) for element in on_layer(everyone, "surface")})
    tunnels, lamps = network(battle.state), {element.berth: element for element in everyone if element.below}
    for berth, element in lamps.items():
        explore(battle, tunnels.around(berth, rules.tunnels.lamp))
        find_from_below(battle, element, berth.at)
    _meet_bugs(battle, list(lamps))


def _meet_bugs(battle: Battle, lamps: Sequence[Berth]) -> None:
    """Those below are seen only while they are within a lamp's reach."""
    tunnels, rules = network(battle.state), battle.book.rules
    buried = [
        element for element in battle.state.on_table() if (element.below or element.seen) and is_bug(battle, element)
    ]
    lit = {
        berth
        for berth in {element.berth for element in buried if element.below}
        if any(within(berth.at.distance(lamp.at), rules.tunnels.lamp) for lamp in lamps)
        and any(tunnels.distance(lamp, berth, rules.tunnels.lamp) is not None for lamp in lamps)
    }
    met = [element for element in buried if element.below and element.berth in lit and not element.seen]
    battle.change_all(
        [element for element in buried if element.seen and not (element.below and element.berth in lit)], seen=False
    )
    battle.change_all(met, seen=True)
    for unit in dict.fromkeys(element.unit for element in met):
        first = next(element for element in met if element.unit == unit)
        announce(battle, f"The humans below can see {unit}, at {first.at}.", tone="warning")
