"""Opening a new hole."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.engine.commands import Kind, command
from referee.engine.layout import lay_fixture
from referee.engine.names import Party, Place, spare_name
from referee.engine.parties import names
from referee.engine.rulings import Ruling
from referee.rules.dirtside.activation import activate, take_action
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.discovery import find_holes, notice_use, place_hole
from referee.rules.dirtside.elements import change_unit, humans, is_bug, load_of, on_layer, with_role
from referee.rules.dirtside.holes import is_hidden, surface
from referee.rules.dirtside.knowledge import reveal
from referee.rules.dirtside.network import join_holes, main_body, network, put_below, require_a_tunnel
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import Battle, Element
from referee.rules.dirtside.underground import berth_of, can_get_to, crawl, way_to
from referee.rules.dirtside.words import Target, Who
from referee.table.geometry import Point, within
from referee.table.routes import Route
from referee.table.tunnels import JOINED, Berth


@command(
    Kind.ORDER,
    "open WHO [at TARGET]",
    aliases=["breach"],
    examples=["open w1", "open w1 at 30,22", "open w1 at a"],
    secret=True,
)
def open_hole(battle: Battle, who: Who, target: Target | None = None) -> None:
    """Have four workers that have not dug this turn open a hole above them, or at a point of a tunnel.

    Whoever stands on the spot falls in. If a human can see the hole, the workers are set down beside it.
    """
    name, needed = who.models[0].unit, battle.book.rules.holes.workers
    unit = on_layer(activate(battle, who), "below")
    if not unit or not is_bug(battle, unit[0]):
        raise Refusal(f"Only workers below ground can open a hole, and {name} has none there. Name another unit.")
    require_a_tunnel(battle, unit)
    goal = target and _spot_under(battle, unit[0], target)
    if goal and not _go_under(battle, unit, goal):
        return
    unit = [element for element in map(battle.latest, unit) if not goal or element.at.distance(goal.at) < JOINED]
    able = [element for element in with_role(battle, unit, "worker") if not (element.acted or element.systems_down)]
    berth, crew = main_body(able) if able else (main_body(unit)[0], [])
    if len(crew) < needed:
        verdict = f"A hole takes {needed} workers that have not dug or acted this turn, and {name} has {len(crew)}."
        battle.breach(verdict, "holes", cure="Hold some back by digging with fewer")
    _require_clear_ground(battle, berth.at)
    hole = BugHole(name=spare_name(battle, "h"), at=berth.at, dug=True)
    charted = any(tunnel.section.holds(hole.at) for tunnel in battle.public.tunnels)
    lay_fixture(battle, "holes", hole)
    join_holes(battle)
    take_action(battle, crew := _pick(battle, crew, needed))
    change_unit(battle, name, digging=None)
    battle.rule(Ruling(verdict=f"{name} opens {hole.name} at {hole.at}.", rules=("holes",)), audience=BUGS)
    _break_through(battle, hole, crew, charted=charted)


def _pick(battle: Battle, workers: Sequence[Element], count: int) -> list[Element]:
    """By lot: taking the lowest numbers would show that those passed over are warriors."""
    shuffled = battle.streams.shuffled(workers, "secret")
    return sorted(shuffled, key=lambda worker: (worker.immobilised, bool(load_of(battle, worker)), worker.nuke))[:count]


def _spot_under(battle: Battle, digger: Element, target: Target) -> Berth:
    """Under a unit, the nearest of its elements that stands over a tunnel."""
    points = [element.at for element in target.models] if isinstance(target, Party) else [target.at]
    berths = [berth for point in points if (berth := berth_of(battle, digger, Place(target.name, point)))]
    if not berths:
        raise Refusal(f"No tunnel runs under {target.name}. Dig there first.")
    ways = [(way.length, berth) for berth in berths if (way := network(battle.state).way(digger.berth, berth))]
    return min(ways)[1] if ways else berths[0]


def _go_under(battle: Battle, unit: Sequence[Element], goal: Berth) -> bool:
    """Returns whether they were willing."""
    if main_body(unit)[0].at.distance(goal.at) < JOINED:
        return True
    movers = [element for element in unit if not (element.moved or element.immobilised)]
    if not can_get_to(battle, movers, goal, str(goal.at)):
        raise Refusal(f"{unit[0].unit} cannot get to {goal.at} this turn. Move it there first.")
    return crawl(battle, movers, way_to(battle, movers[0], goal, str(goal.at)))


def _require_clear_ground(battle: Battle, at: Point) -> None:
    radius = battle.book.rules.holes.radius
    if there := next((hole for hole in battle.state.holes if hole.at.distance(at) < 2 * radius), None):
        closed = "" if there.open else ", and stays closed"
        raise Refusal(f"{there.name} is already there{closed}. Move along the tunnel first.")
    for feature in battle.ground.features:
        if feature.crossing("bug") == "barred" and feature.shape.contains(at):
            verdict = f"{at} is under {feature.name}, where no bug can stand."
            battle.breach(verdict, "holes", feature.piece.kind, cure="Move along the tunnel first")


def _break_through(battle: Battle, hole: BugHole, crew: Sequence[Element], *, charted: bool) -> None:
    above = [e for e in battle.state.on_surface() if within(e.at.distance(hole.at), battle.book.rules.holes.radius)]
    if fallen := [element for element in above if not is_bug(battle, element)]:
        place_hole(battle, hole, f"The ground gives way under {names(fallen)}")
    put_below(battle, above, Berth("", hole.at))
    find_holes(battle, {element.name: Route([element.at]) for element in on_layer(humans(battle), "surface")})
    notice_use(battle, hole, "A hole is seen to open")
    if not is_hidden(battle, hole):
        if not fallen:
            # They have had their action, but the unit's move may still be open.
            reveal(battle, surface(battle, [battle.latest(element) for element in crew], hole))
    elif charted:
        place_hole(battle, hole, "A hole opens in a tunnel that the humans have explored")
