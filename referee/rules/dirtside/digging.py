"""Digging tunnels, being heard at it, and opening new holes."""

import math
from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.activations import require_one_unit
from referee.engine.commands import Kind, command
from referee.engine.layout import lay_fixture, replace_fixture
from referee.engine.names import Place, on_the_table, spare_name
from referee.engine.parties import names
from referee.engine.rulings import Mark, Measurement, Ruling, mark
from referee.rules.dirtside.activation import activate, free_to_act, take_action
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.discovery import find_holes, notice_use, place_hole
from referee.rules.dirtside.elements import change_unit, humans, is_bug, on_layer, with_role
from referee.rules.dirtside.holes import is_hidden, surface
from referee.rules.dirtside.knowledge import announce, reveal
from referee.rules.dirtside.network import by_berth, hole_at, join_holes, lay_tunnel, network, put_below, split
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import Battle, Digging, Element, Tunnel
from referee.rules.dirtside.underground import as_far_as_it_can, berth_of, crawl, way_to
from referee.rules.dirtside.words import Target, Who
from referee.table.geometry import Point, Vector, closest_point, off_axis, within
from referee.table.notation import compass, inches
from referee.table.routes import Route
from referee.table.tunnels import JOINED, Berth

_STRAIGHT_ON = 22.5
"""A direction this near to a dead end's own is taken to mean it."""
_EDGE = 0.5


@command(
    Kind.ORDER,
    "dig WHO stop",
    "dig WHO to TARGET [with workers:N]",
    "dig WHO VECTOR [with workers:N]",
    "dig WHO [heading:DIR] [with workers:N]",
    examples=["dig w1 s", "dig w1 to 40,12", "dig w1 with 8", "dig w1 stop"],
    secret=True,
)
def dig(
    battle: Battle,
    who: Who,
    *,
    target: Target | None = None,
    vector: Vector | None = None,
    heading: float | None = None,
    workers: int | None = None,
    stop: bool = False,
) -> None:
    """Dig from a hole in any direction, or straight on from a dead end. This is a standing order.

    The unit digs now, and again at the end of every turn in which it is given no other order, until it
    gets there, leaves the face or is told to stop. `with` holds some workers back, to open a hole.
    """
    require_one_unit(who.models)
    name = who.models[0].unit
    if not is_bug(battle, who.models[0]):
        raise Refusal(f"Only workers dig, and {name} has none. Name a Bug unit.")
    if stop:
        change_unit(battle, name, digging=None)
        battle.say(f"{name} stops digging.", audience=BUGS)
        return
    if workers is not None and workers < 1:
        raise Refusal(f"It takes a worker to dig. To call it off, type dig {name} stop.")
    unit = on_layer(activate(battle, who), "below")
    if not unit:
        raise Refusal(f"{name} is not below ground. Go down a hole with enter.")
    start = _go_to_the_face(battle, unit, target.at if target else None, vector.bearing if vector else heading)
    goal = (
        on_the_table(battle, target.at) if target else start.at.step(vector.bearing, vector.inches) if vector else None
    )
    if goal and goal.distance(start.at) < 0.1:
        raise Refusal(f"{name} is already at {goal}. Name a point further off.")
    bearing = _bearing(battle, start, start.at.bearing(goal) if goal else heading, exact=bool(target))
    goal = goal and start.at.step(bearing, start.at.distance(goal)) if vector else goal
    change_unit(battle, name, digging=Digging(bearing=bearing, goal=goal, workers=workers))
    diggers = with_role(battle, [e for e in map(battle.latest, unit) if e.at.distance(start.at) < JOINED], "worker")
    _dig_on(battle, name, start, free_to_act(battle, diggers, f"{name}'s workers"))


def _dead_end(battle: Battle, at: Point) -> Tunnel | None:
    """The tunnel that just stops here."""
    meeting = [tunnel for tunnel in battle.state.tunnels if tunnel.section.ends_at(at)]
    return meeting[0] if len(meeting) == 1 and not hole_at(battle.state, at) else None


def _straight_on(tunnel: Tunnel, face: Point) -> float:
    return max(tunnel.at, tunnel.to, key=face.distance).bearing(face)


def _go_to_the_face(battle: Battle, unit: Sequence[Element], goal: Point | None, heading: float | None) -> Berth:
    """From part of the way along a section, it first goes to the end that suits."""
    here = max(by_berth(unit).items(), key=lambda group: len(group[1]))[0]
    section = network(battle.state).sections.get(here.section)
    if not section or section.ends_at(here.at) or battle.forced:
        return here
    aim = goal or (here.at.step(heading, 1000) if heading is not None else None)
    end = min(section.start, section.end, key=lambda end: end.distance(aim) if aim else not _dead_end(battle, end))
    face, movers = Berth(section.name, end), [element for element in unit if not element.moved]
    find = way_to(battle, unit[0], face, str(end))
    if not movers or as_far_as_it_can(battle, movers, find(here)).end.at.distance(end) >= JOINED:
        verdict = f"Digging starts from a hole or a dead end, and {unit[0].unit} cannot get to {end} this turn."
        battle.breach(verdict, "digging", cure="Move it there first")
    if not crawl(battle, movers, find):
        raise Refusal(f"{unit[0].unit} would not move to the face. Try again next turn.")
    return face


def _bearing(battle: Battle, start: Berth, wanted: float | None, *, exact: bool) -> float:
    if not (tunnel := _dead_end(battle, start.at)):
        if wanted is None:
            raise Refusal("A new tunnel needs a direction. Give one, or a point after to.")
        return wanted
    ahead = _straight_on(tunnel, start.at)
    if wanted is None or off_axis(wanted, ahead) <= (0.5 if exact else _STRAIGHT_ON):
        return ahead
    verdict = f"{tunnel.name} must go straight on, {compass(ahead)}, until it has a hole."
    battle.breach(verdict, "digging", cure="Leave out the direction")
    return wanted


def _dig_on(battle: Battle, name: str, start: Berth, workers: Sequence[Element]) -> None:
    order, rate = battle.state.units[name].digging, battle.book.rules.digging.rate
    assert order
    workers = workers[: order.workers]
    wanted = min(rate * len(workers), start.at.distance(order.goal) if order.goal else math.inf)
    length = min(wanted, _to_the_edge(battle, start.at, order.bearing))
    arrives = order.goal is not None and within(start.at.distance(order.goal), length)
    if length < 0.1:
        change_unit(battle, name, digging=None)
        battle.say(f"{name} can dig no further that way.", "warning", BUGS)
        return
    end = order.goal if order.goal and arrives else start.at.step(order.bearing, length)
    section = _extend(battle, start, end, order.bearing)
    take_action(battle, workers)
    crew = [e for e in battle.state.on_table(name) if e.layer == "below" and e.at.distance(start.at) < JOINED]
    put_below(battle, [element for element in crew if not element.immobilised], Berth(section, end))
    battle.change_all(crew, moved=True)
    if done := arrives or length < wanted:
        change_unit(battle, name, digging=None)
    ruling = Ruling(
        verdict=f"{counted(len(workers), 'worker')} of {name} dig {inches(length)} {compass(order.bearing)}, to {end}"
        + (", and stop there." if done else "."),
        rules=("digging",),
        measurements=(Measurement(what="Dug", value=length, limit=rate * len(workers)),),
        marks=(mark("arrow", start.at, end),),
    )
    battle.rule(ruling, audience=BUGS)
    _listen(battle, start.at, end)


def _to_the_edge(battle: Battle, at: Point, bearing: float) -> float:
    ground, (dx, dy) = battle.ground, Point(0, 0).step(bearing, 1)
    gaps = (
        ((size - _EDGE if speed > 0 else _EDGE) - along) / speed
        for along, speed, size in ((at.x, dx, ground.width), (at.y, dy, ground.depth))
        if speed
    )
    return max(min(gaps), 0)


def _extend(battle: Battle, start: Berth, end: Point, bearing: float) -> str:
    """Returns the section that now reaches the end."""
    tunnel = _dead_end(battle, start.at)
    if tunnel and off_axis(_straight_on(tunnel, start.at), bearing) < 0.5:
        if tunnel.to.distance(start.at) < JOINED:
            replace_fixture(battle, tunnel.name, tunnel.but(to=end))
        else:
            gained = start.at.distance(end)
            explored = tunnel.explored and (tunnel.explored[0] + gained, tunnel.explored[1] + gained)
            replace_fixture(battle, tunnel.name, tunnel.but(at=end, explored=explored))
        return tunnel.name
    section = network(battle.state).sections.get(start.section)
    if section and not section.ends_at(start.at):
        split(battle, section.name, start.at)
    return lay_tunnel(battle, start.at, end).name


def _listen(battle: Battle, start: Point, end: Point) -> None:
    """The players are told a square of the table, and neither who heard nor just where."""
    rule = battle.book.rules.digging
    nearest = ((closest_point(element.at, start, end), element.at) for element in humans(battle))
    loudest, ear = min(nearest, key=lambda pair: pair[0].distance(pair[1]), default=(start, None))
    if ear is None or not within(loudest.distance(ear), rule.heard_within):
        return
    corner = Point(*(part // rule.square * rule.square for part in loudest))
    battle.update(heard=tuple(dict.fromkeys([*battle.state.heard, corner])))
    verdict = f"Digging is heard, somewhere in the square from {corner} to {_far_corner(battle, corner)}."
    announce(battle, Ruling(verdict=verdict, rules=("digging",)), tone="warning")


def _far_corner(battle: Battle, corner: Point) -> Point:
    side = battle.book.rules.digging.square
    return battle.ground.clamp(Point(corner.x + side, corner.y + side))


def square_marks(battle: Battle, corner: Point) -> list[Mark]:
    far = _far_corner(battle, corner)
    outline = (corner, Point(far.x, corner.y), far, Point(corner.x, far.y), corner)
    return [mark("area", *outline, label="digging")]


def keep_digging(battle: Battle) -> None:
    """At the end of the turn, for each unit with a standing order that has been given no other."""
    for name, unit in battle.state.by_unit().items():
        if battle.state.units[name].digging and not any(element.activated for element in unit):
            workers = [e for e in with_role(battle, on_layer(unit, "below"), "worker") if not e.systems_down]
            berth, crew = max(by_berth(workers).items(), key=lambda group: len(group[1]), default=(None, []))
            if berth and _dead_end(battle, berth.at):
                _dig_on(battle, name, berth, crew)
            else:
                change_unit(battle, name, digging=None)
                battle.say(f"{name} is no longer at a face, and stops digging.", audience=BUGS)


@command(
    Kind.ORDER,
    "open WHO [at TARGET]",
    aliases=["breach"],
    examples=["open w1", "open w1 at 30,22"],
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
    if target:
        _go_under(battle, unit, target)
    able = [e for e in with_role(battle, map(battle.latest, unit), "worker") if not (e.acted or e.systems_down)]
    berth, crew = max(by_berth(able or map(battle.latest, unit)).items(), key=lambda group: len(group[1]))
    if len(crew) < needed or not able:
        verdict = f"A hole takes {needed} workers that have not dug or acted this turn, and {name} has {len(able)}."
        battle.breach(verdict, "holes", cure="Hold some back by digging with fewer")
    radius = battle.book.rules.holes.radius
    if there := next((h for h in battle.state.holes if h.at.distance(berth.at) < 2 * radius), None):
        raise Refusal(
            f"{there.name} is already there{'' if there.open else ', and stays closed'}. Move along the tunnel first."
        )
    hole = BugHole(name=spare_name(battle, "h"), at=berth.at, dug=True)
    lay_fixture(battle, "holes", hole)
    join_holes(battle)
    take_action(battle, crew := crew[:needed])
    change_unit(battle, name, digging=None)
    battle.rule(Ruling(verdict=f"{name} opens {hole.name} at {hole.at}.", rules=("holes",)), audience=BUGS)
    _break_through(battle, hole, crew)


def _go_under(battle: Battle, unit: Sequence[Element], target: Target) -> None:
    goal = berth_of(battle, unit[0], Place(target.name, target.at))
    if not goal:
        raise Refusal(f"No tunnel runs under {target.name}. Dig there first.")
    find, movers = way_to(battle, unit[0], goal, target.name), [element for element in unit if not element.moved]
    if unit[0].at.distance(goal.at) < JOINED:
        return
    if not movers or as_far_as_it_can(battle, movers, find(movers[0].berth)).end.at.distance(goal.at) >= JOINED:
        raise Refusal(f"{unit[0].unit} cannot get to {goal.at} this turn. Move it there first.")
    crawl(battle, movers, find)


def _break_through(battle: Battle, hole: BugHole, crew: Sequence[Element]) -> None:
    above = [e for e in battle.state.on_surface() if within(e.at.distance(hole.at), battle.book.rules.holes.radius)]
    if fallen := [element for element in above if not is_bug(battle, element)]:
        place_hole(battle, hole, f"The ground gives way under {names(fallen)}")
    put_below(battle, above, Berth("", hole.at))
    find_holes(battle, {element.name: Route([element.at]) for element in on_layer(humans(battle), "surface")})
    notice_use(battle, hole, "A hole is seen to open")
    if not fallen and not is_hidden(battle, hole):
        # They have had their action, but the unit's move may still be open.
        reveal(battle, surface(battle, [battle.latest(element) for element in crew], hole))


COMMANDS = [dig, open_hole]
