"""What the humans find: holes on the surface, and tunnels and bugs below it."""

from collections.abc import Iterable, Mapping, Sequence

from referee.engine.builtin.layout import replace_fixture
from referee.engine.rulings import Measurement, Ruling, mark
from referee.geometry.points import Point, within
from referee.geometry.routes import Route
from referee.geometry.tunnels import Section, TunnelSpot
from referee.rules.dirtside.combat.sighting import any_sees
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.underground.knowledge import announce, in_sight
from referee.rules.dirtside.underground.network import hole_at, network
from referee.rules.dirtside.underground.numbering import number_in_turn
from referee.rules.dirtside.units.elements import humans, is_bug, on_layer


def place_hole(play: DirtPlay, hole: BugHole, how: str, *measurements: Measurement) -> None:
    """It goes on the real table."""
    replace_fixture(play, hole.name, hole.but(found=True))
    verdict = f"{how}: put {'hole' if hole.open else 'closed hole'} {hole.name} at {hole.at}."
    marks = (mark("template", hole.at, radius=1.5),)
    announce(play, Ruling(verdict=verdict, rules=("holes",), measurements=measurements, marks=marks), tone="warning")


def find_holes(play: DirtPlay, routes: Mapping[str, Route]) -> None:
    """Anywhere along these moves by humans on the surface."""
    reach, finds = play.book.rules.holes.found_within, []
    for hole in play.state.holes:
        if not hole.found:
            near = [(s[0][0], name) for name, route in routes.items() if (s := route.stretches_within(hole.at, reach))]
            finds += [(*min(near), hole)] if near else []
    for along, name, hole in sorted(finds, key=lambda find: find[:2]):
        spot = routes[name].at(along)
        gap = Measurement(what=f"{name} to {hole.name}", value=spot.distance(hole.at), limit=reach)
        place_hole(play, hole, f"Found by {in_sight(play, play.state.models[name])} from {spot}", gap)


def notice_use(play: DirtPlay, hole: BugHole, how: str) -> None:
    """Bugs give a hole away by using it in the sight of any human."""
    hole = next(latest for latest in play.state.holes if latest.name == hole.name)
    if not hole.found and any_sees(play, humans(play), hole.at):
        place_hole(play, hole, how)


def find_from_below(play: DirtPlay, finder: Element, at: Point) -> None:
    if (hole := hole_at(play.state, at)) and not hole.found:
        place_hole(play, hole, f"Found from below by {finder.name}")


def explore(play: DirtPlay, legs: Iterable[Section]) -> None:
    """Humans have seen these parts of tunnels."""
    for leg in legs:
        tunnel = next(tunnel for tunnel in play.state.tunnels if tunnel.name == leg.name)
        marks = [round(tunnel.at.distance(end), 9) for end in (leg.start, leg.end)] + list(tunnel.explored or ())
        if (min(marks), max(marks)) != tunnel.explored:
            replace_fixture(play, tunnel.name, tunnel.but(explored=(min(marks), max(marks))))


def make_discoveries(play: DirtPlay) -> None:
    """Whatever the humans can make out from where they now are."""
    everyone, rules = humans(play), play.book.rules
    if any(not hole.found for hole in play.state.holes):
        find_holes(play, {element.name: Route([element.at]) for element in on_layer(everyone, "surface")})
    tunnels, lamps = network(play.state), {element.tunnel_spot: element for element in everyone if element.below}
    for tunnel_spot, element in lamps.items():
        explore(play, tunnels.around(tunnel_spot, rules.tunnels.lamp))
        find_from_below(play, element, tunnel_spot.at)
    _meet_bugs(play, list(lamps))


def _meet_bugs(play: DirtPlay, lamps: Sequence[TunnelSpot]) -> None:
    """Those below are seen only while they are within a lamp's reach."""
    tunnels, rules = network(play.state), play.book.rules
    buried = [element for element in play.state.on_table() if (element.below or element.seen) and is_bug(play, element)]
    lit = {
        tunnel_spot
        for tunnel_spot in {element.tunnel_spot for element in buried if element.below}
        if any(within(tunnel_spot.at.distance(lamp.at), rules.tunnels.lamp) for lamp in lamps)
        and any(tunnels.distance(lamp, tunnel_spot, rules.tunnels.lamp) is not None for lamp in lamps)
    }
    met = [element for element in buried if element.below and element.tunnel_spot in lit and not element.seen]
    play.change_all(
        [element for element in buried if element.seen and not (element.below and element.tunnel_spot in lit)],
        seen=False,
    )
    met = number_in_turn(play, met)
    play.change_all(met, seen=True)
    for unit in dict.fromkeys(element.unit for element in met):
        first = next(element for element in met if element.unit == unit)
        announce(play, f"The humans below can see {unit}, at {first.at}.", tone="warning")
