"""Digging tunnels, and being heard at it."""

import math
from collections.abc import Iterable, Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.builtin.layout import replace_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import on_the_table
from referee.engine.rulings import Mark, Measurement, Ruling, mark
from referee.geometry.notation import compass, inches
from referee.geometry.points import Point, Vector, closest_point, off_axis, within
from referee.geometry.tunnels import JOINED, Section, TunnelSpot
from referee.mechanics.activations import require_one_unit
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.state import Digging, DirtPlay, Element, Tunnel
from referee.rules.dirtside.turn.activation import activate, free_to_act, take_action
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import (
    hole_at,
    join_at,
    lay_tunnel,
    main_body,
    network,
    put_below,
    require_a_new_line,
    require_a_tunnel,
    split,
)
from referee.rules.dirtside.underground.new_holes import open_hole
from referee.rules.dirtside.underground.tunnel_moves import can_get_to, crawl, way_to
from referee.rules.dirtside.units.elements import change_unit, humans, is_bug, move_factor, on_layer, with_role
from referee.rules.dirtside.vocabulary import Target, Who

_STRAIGHT_ON = 22.5
"""A direction this near to a dead end's own is taken to mean it."""
_SAME_LINE = 0.5
"""Degrees."""
_EDGE = 0.5
_SHORTEST = 0.1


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
    play: DirtPlay,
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
    Digging `to` a hole or another tunnel joins it.
    """
    require_one_unit(who.models)
    name = who.models[0].unit
    if not is_bug(play, who.models[0]):
        raise Refusal(f"Only workers dig, and {name} has none. Name a Bug unit.")
    if stop:
        change_unit(play, name, digging=None)
        play.say(f"{name} stops digging.", audience=BUGS)
        return
    if workers is not None and workers < 1:
        raise Refusal(f"It takes a worker to dig. To call it off, type dig {name} stop.")
    unit = on_layer(activate(play, who), "below")
    if not unit:
        raise Refusal(f"{name} is not below ground. Go down a hole with enter.")
    require_a_tunnel(play, unit)
    if not with_role(play, unit, "worker"):
        raise Refusal(f"{name} has no worker below ground. Name another unit.")
    goal, heading = on_the_table(play, target.at) if target else None, vector.bearing if vector else heading
    if start := _go_to_the_face(play, unit, goal, heading):
        order = _order(play, name, start, goal, heading, vector.inches if vector else None)
        change_unit(play, name, digging=order.but(workers=workers))
        crew = free_to_act(play, with_role(play, _crew(play, name, start), "worker"), name)
        _report_noises(play, [_dig_on(play, name, start, crew)])


def _order(
    play: DirtPlay, name: str, start: TunnelSpot, goal: Point | None, heading: float | None, length: float | None
) -> Digging:
    distance = goal.distance(start.at) if goal else length
    if distance is not None and distance < _SHORTEST:
        raise Refusal(f"{name} is already there. Name a point further off.")
    if play.state.units[name].has_dug and not _dead_end(play, start.at):
        play.breach(f"{name} has dug this turn, and its workers all dig one way.", "digging", cure="Wait a turn")
    bearing = _bearing(play, start, start.at.bearing(goal) if goal else heading, exact=bool(goal))
    require_a_new_line(play, start.at, start.at.step(bearing, _SHORTEST))
    if goal and distance and off_axis(start.at.bearing(goal), bearing) < 1e-3:
        return Digging(bearing=bearing, goal=goal)
    return Digging(bearing=bearing, goal=start.at.step(bearing, distance) if distance else None)


def _crew(play: DirtPlay, name: str, tunnel_spot: TunnelSpot) -> list[Element]:
    return [e for e in on_layer(play.state.on_table(name), "below") if e.at.distance(tunnel_spot.at) < JOINED]


def _dead_end(play: DirtPlay, at: Point) -> Tunnel | None:
    """The tunnel that just stops here."""
    meeting = [tunnel for tunnel in play.state.tunnels if tunnel.section.ends_at(at)]
    return meeting[0] if len(meeting) == 1 and not hole_at(play.state, at) else None


def _straight_on(tunnel: Tunnel, face: Point) -> float:
    return max(tunnel.at, tunnel.to, key=face.distance).bearing(face)


def _is_a_face(play: DirtPlay, at: Point) -> bool:
    """A dead end with room to go on."""
    tunnel = _dead_end(play, at)
    return tunnel is not None and _to_the_edge(play, at, _straight_on(tunnel, at)) >= _SHORTEST


def _go_to_the_face(
    play: DirtPlay, unit: Sequence[Element], goal: Point | None, heading: float | None
) -> TunnelSpot | None:
    """From part of the way along a section, it first goes to the end that suits. None if it would not move."""
    here, name = main_body(with_role(play, unit, "worker"))[0], unit[0].unit
    section = network(play.state).sections.get(here.section)
    if not section or play.forced:
        return here
    ends = [section.start, section.end]
    if aim := goal or (here.at.step(heading, 1000) if heading is not None else None):
        stays = section.ends_at(here.at) and (_is_a_face(play, here.at) or not _dead_end(play, here.at))
        end = min(ends, key=(here.at if stays else aim).distance)
        if heading is not None and not stays:
            end = _start_for(play, section, here.at, heading) or end
    else:
        end = min(ends, key=lambda end: (not _is_a_face(play, end), here.at.distance(end)))
    if end.distance(here.at) < JOINED:
        return here
    face, movers = TunnelSpot(section.name, end), [e for e in unit if not (e.moved or e.immobilised)]
    if not can_get_to(play, movers, face, str(end)):
        verdict = f"Digging starts from a hole or a dead end, and {name} cannot get to {end} this turn."
        play.breach(verdict, "digging", cure="Move it there first")
    return face if crawl(play, movers, way_to(play, movers[0], face, str(end))) else None


def _start_for(play: DirtPlay, section: Section, here: Point, heading: float) -> Point | None:
    """The dead end that points this way, or else the nearer end from which a new tunnel could."""
    ends = sorted([section.start, section.end], key=here.distance)
    faces = {end: _straight_on(tunnel, end) for end in ends if (tunnel := _dead_end(play, end))}
    ahead = [end for end, bearing in faces.items() if off_axis(heading, bearing) <= _STRAIGHT_ON]
    new_lines = (Section("", end, end.step(heading, _SHORTEST)) for end in ends if end not in faces)
    free = [line.start for line in new_lines if not any(t.section.overlaps(line) for t in play.state.tunnels)]
    return next(iter([*ahead, *free]), None)


def _bearing(play: DirtPlay, start: TunnelSpot, wanted: float | None, *, exact: bool) -> float:
    if not (tunnel := _dead_end(play, start.at)):
        if wanted is None:
            raise Refusal("A new tunnel needs a direction. Give one, or a point after to.")
        return wanted
    ahead = _straight_on(tunnel, start.at)
    if wanted is None or off_axis(wanted, ahead) <= (_SAME_LINE if exact else _STRAIGHT_ON):
        return ahead
    verdict = f"{tunnel.name} must go straight on, {compass(ahead)}, until it has a hole."
    play.breach(verdict, "digging", cure="Leave out the direction")
    return wanted


def _dig_on(play: DirtPlay, name: str, start: TunnelSpot, workers: Sequence[Element]) -> Point | None:
    """Returns the square in which it is heard, if it is."""
    order, rate = play.state.units[name].digging, play.book.rules.digging.rate
    assert order
    workers = workers[: order.workers]
    wanted = min(rate * len(workers), start.at.distance(order.goal) if order.goal else math.inf)
    length = min(wanted, _to_the_edge(play, start.at, order.bearing))
    arrives = order.goal is not None and within(start.at.distance(order.goal), length)
    if length < _SHORTEST:
        change_unit(play, name, digging=None)
        play.say(f"{name} can dig no further that way.", "warning", BUGS)
        return None
    end = order.goal if order.goal and arrives else start.at.step(order.bearing, length)
    section = _extend(play, start, end, order.bearing)
    take_action(play, workers)
    crew = _crew(play, name, start)
    put_below(play, [element for element in crew if not element.immobilised], TunnelSpot(section, end))
    play.change_each({e.name: {"moved": True, "spent": move_factor(play, e)} for e in crew})
    change_unit(play, name, has_dug=True)
    if arrives:
        join_at(play, end)
    if done := arrives or length < wanted:
        change_unit(play, name, digging=None)
    stretch = f"{inches(length)} {compass(order.bearing)} with {counted(len(workers), 'worker')}"
    ruling = Ruling(
        verdict=f"{name} digs {stretch}, to {end}{', and stops there' if done else ''}.",
        rules=("digging",),
        measurements=(Measurement(what="Dug", value=length, limit=rate * len(workers)),),
        marks=(mark("arrow", start.at, end),),
    )
    play.rule(ruling, audience=BUGS)
    return _square_heard(play, start.at, end)


def _to_the_edge(play: DirtPlay, at: Point, bearing: float) -> float:
    ground, (dx, dy) = play.ground, Point(0, 0).step(bearing, 1)
    gaps = (
        ((size - _EDGE if speed > 0 else _EDGE) - along) / speed
        for along, speed, size in ((at.x, dx, ground.width), (at.y, dy, ground.depth))
        if speed
    )
    return max(min(gaps), 0)


def _extend(play: DirtPlay, start: TunnelSpot, end: Point, bearing: float) -> str:
    """Returns the section that now reaches the end."""
    tunnel = _dead_end(play, start.at)
    if tunnel and off_axis(_straight_on(tunnel, start.at), bearing) < _SAME_LINE:
        if tunnel.to.distance(start.at) < JOINED:
            replace_fixture(play, tunnel.name, tunnel.but(to=end))
        else:
            gained = start.at.distance(end)
            explored = tunnel.explored and (tunnel.explored[0] + gained, tunnel.explored[1] + gained)
            replace_fixture(play, tunnel.name, tunnel.but(at=end, explored=explored))
        return tunnel.name
    section = network(play.state).sections.get(start.section)
    if section and not section.ends_at(start.at):
        split(play, section.name, start.at)
    return lay_tunnel(play, start.at, end).name


def _square_heard(play: DirtPlay, start: Point, end: Point) -> Point | None:
    """The players are told a square of the table, and neither who heard nor just where."""
    rule = play.book.rules.digging
    nearest = ((closest_point(element.at, start, end), element.at) for element in humans(play))
    loudest, ear = min(nearest, key=lambda pair: pair[0].distance(pair[1]), default=(start, None))
    if ear is None or not within(loudest.distance(ear), rule.heard_within):
        return None
    return Point(*(part // rule.square * rule.square for part in play.ground.clamp(loudest, JOINED)))


def _report_noises(play: DirtPlay, squares: Iterable[Point | None]) -> None:
    """Once a turn for each square, and from west to east, so that the reports neither count nor name the diggers."""
    for corner in sorted({corner for corner in squares if corner and corner not in play.state.reported}):
        play.update(heard=tuple(dict.fromkeys([*play.state.heard, corner])), reported=(*play.state.reported, corner))
        verdict = f"Digging is heard, somewhere in the square from {corner} to {_far_corner(play, corner)}."
        announce(play, Ruling(verdict=verdict, rules=("digging",)), tone="warning")


def _far_corner(play: DirtPlay, corner: Point) -> Point:
    side = play.book.rules.digging.square
    return play.ground.clamp(Point(corner.x + side, corner.y + side))


def square_marks(play: DirtPlay, corner: Point) -> list[Mark]:
    far = _far_corner(play, corner)
    outline = (corner, Point(far.x, corner.y), far, Point(corner.x, far.y), corner)
    return [mark("area", *outline, label="digging")]


def keep_digging(play: DirtPlay) -> None:
    """At the end of the turn, for each unit with a standing order that has been given no other."""
    squares = []
    for name, unit in play.state.by_unit().items():
        if (order := play.state.units[name].digging) and not any(element.activated for element in unit):
            if face := _catch_up(play, name, order):
                squares.append(_dig_on(play, name, face, _fit_workers(play, _crew(play, name, face))))
            else:
                change_unit(play, name, digging=None)
                play.say(f"{name} has no face to work at, and stops digging.", audience=BUGS)
    _report_noises(play, squares)


def _fit_workers(play: DirtPlay, elements: Sequence[Element]) -> list[Element]:
    return [element for element in with_role(play, elements, "worker") if not element.systems_down]


def _catch_up(play: DirtPlay, name: str, order: Digging) -> TunnelSpot | None:
    """Brings the unit to the end of the tunnel ahead of it, which another unit may have dug further."""
    if not (workers := _fit_workers(play, on_layer(play.state.on_table(name), "below"))):
        return None
    here = main_body(workers)[0]
    if not (section := network(play.state).sections.get(here.section)):
        return None
    face = TunnelSpot(section.name, min(section.start, section.end, key=here.at.step(order.bearing, 1000).distance))
    tunnel = _dead_end(play, face.at)
    if not tunnel or off_axis(_straight_on(tunnel, face.at), order.bearing) > _SAME_LINE:
        return None
    if order.goal and (section.holds(order.goal) or off_axis(face.at.bearing(order.goal), order.bearing) > 90):
        return None
    if face.at.distance(here.at) >= JOINED:
        movers = [element for element in _crew(play, name, here) if not element.immobilised]
        if not (_fit_workers(play, movers) and can_get_to(play, movers, face, str(face.at))):
            return None
        put_below(play, movers, face)
    return face


COMMANDS = [dig, open_hole]
