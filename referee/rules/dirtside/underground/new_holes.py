"""Opening a new hole."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.builtin.layout import lay_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place, spare_name
from referee.engine.parties import names
from referee.engine.rulings import Ruling
from referee.geometry.points import Point, within
from referee.geometry.routes import Route
from referee.geometry.tunnels import JOINED, TunnelSpot
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, take_action
from referee.rules.dirtside.underground.discovery import find_holes, notice_use, place_hole
from referee.rules.dirtside.underground.holes import is_hidden, surface
from referee.rules.dirtside.underground.knowledge import reveal
from referee.rules.dirtside.underground.network import join_holes, main_body, network, put_below, require_a_tunnel
from referee.rules.dirtside.underground.tunnel_moves import can_get_to, crawl, tunnel_spot_of, way_to
from referee.rules.dirtside.units.elements import change_unit, humans, is_bug, load_of, on_layer, with_role
from referee.rules.dirtside.vocabulary import Target, Who


@command(
    Kind.ORDER,
    "open WHO [at TARGET]",
    aliases=["breach"],
    examples=["open w1", "open w1 at 30,22", "open w1 at a"],
    secret=True,
)
def open_hole(play: DirtPlay, who: Who, target: Target | None = None) -> None:
    """Have four workers that have not dug this turn open a hole above them, or at a point of a tunnel.

    Whoever stands on the spot falls in. If a human can see the hole, the workers are set down beside it.
    """
    name, needed = who.models[0].unit, play.book.rules.holes.workers
    unit = on_layer(activate(play, who), "below")
    if not unit or not is_bug(play, unit[0]):
        raise Refusal(f"Only workers below ground can open a hole, and {name} has none there. Name another unit.")
    require_a_tunnel(play, unit)
    goal = target and _spot_under(play, unit[0], target)
    if goal and not _go_under(play, unit, goal):
        return
    unit = [element for element in map(play.latest, unit) if not goal or element.at.distance(goal.at) < JOINED]
    able = [element for element in with_role(play, unit, "worker") if not (element.acted or element.systems_down)]
    tunnel_spot, crew = main_body(able) if able else (main_body(unit)[0], [])
    if len(crew) < needed:
        verdict = f"A hole takes {needed} workers that have not dug or acted this turn, and {name} has {len(crew)}."
        play.breach(verdict, "holes", cure="Hold some back by digging with fewer")
    _require_clear_ground(play, tunnel_spot.at)
    hole = BugHole(name=spare_name(play, "h"), at=tunnel_spot.at, dug=True)
    charted = any(tunnel.section.holds(hole.at) for tunnel in play.public.tunnels)
    lay_fixture(play, "holes", hole)
    join_holes(play)
    take_action(play, crew := _pick(play, crew, needed))
    change_unit(play, name, digging=None)
    play.rule(Ruling(verdict=f"{name} opens {hole.name} at {hole.at}.", rules=("holes",)), audience=BUGS)
    _break_through(play, hole, crew, charted=charted)


def _pick(play: DirtPlay, workers: Sequence[Element], count: int) -> list[Element]:
    """By lot, from those that are least needed below."""
    shuffled = play.streams.shuffled(workers, "secret")
    return sorted(shuffled, key=lambda worker: (worker.immobilised, bool(load_of(play, worker)), worker.nuke))[:count]


def _spot_under(play: DirtPlay, digger: Element, target: Target) -> TunnelSpot:
    """Under a unit, the nearest of its elements that stands over a tunnel."""
    points = [element.at for element in target.models] if isinstance(target, Party) else [target.at]
    tunnel_spots = [
        tunnel_spot for point in points if (tunnel_spot := tunnel_spot_of(play, digger, Place(target.name, point)))
    ]
    if not tunnel_spots:
        raise Refusal(f"No tunnel runs under {target.name}. Dig there first.")
    ways = [
        (way.length, tunnel_spot)
        for tunnel_spot in tunnel_spots
        if (way := network(play.state).way(digger.tunnel_spot, tunnel_spot))
    ]
    return min(ways)[1] if ways else tunnel_spots[0]


def _go_under(play: DirtPlay, unit: Sequence[Element], goal: TunnelSpot) -> bool:
    """Returns False if they fail their reaction test."""
    if main_body(unit)[0].at.distance(goal.at) < JOINED:
        return True
    movers = [element for element in unit if not (element.moved or element.immobilised)]
    if not can_get_to(play, movers, goal, str(goal.at)):
        raise Refusal(f"{unit[0].unit} cannot get to {goal.at} this turn. Move it there first.")
    return crawl(play, movers, way_to(play, movers[0], goal, str(goal.at)))


def _require_clear_ground(play: DirtPlay, at: Point) -> None:
    radius = play.book.rules.holes.radius
    if there := next((hole for hole in play.state.holes if hole.at.distance(at) < 2 * radius), None):
        closed = "" if there.open else ", and stays closed"
        raise Refusal(f"{there.name} is already there{closed}. Move along the tunnel first.")
    for feature in play.ground.features:
        if feature.crossing("bug") == "barred" and feature.shape.contains(at):
            verdict = f"{at} is under {feature.name}, where no bug can stand."
            play.breach(verdict, "holes", feature.piece.kind, cure="Move along the tunnel first")


def _break_through(play: DirtPlay, hole: BugHole, crew: Sequence[Element], *, charted: bool) -> None:
    above = [e for e in play.state.on_surface() if within(e.at.distance(hole.at), play.book.rules.holes.radius)]
    if fallen := [element for element in above if not is_bug(play, element)]:
        place_hole(play, hole, f"The ground gives way under {names(fallen)}")
    put_below(play, above, TunnelSpot("", hole.at))
    find_holes(play, {element.name: Route([element.at]) for element in on_layer(humans(play), "surface")})
    notice_use(play, hole, "A hole is seen to open")
    if not is_hidden(play, hole):
        if not fallen:
            # They have had their action, but the unit's move may still be open.
            reveal(play, surface(play, [play.latest(element) for element in crew], hole))
    elif charted:
        place_hole(play, hole, "A hole opens in a tunnel that the humans have explored")
