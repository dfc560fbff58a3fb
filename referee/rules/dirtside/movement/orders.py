"""The orders that move a unit, above ground or below it."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import agreeing
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place, on_the_table
from referee.engine.rulings import Ruling
from referee.geometry.notation import compass
from referee.geometry.points import Point, Vector, centre, within
from referee.mechanics.move_replies import refuse_going_nowhere
from referee.mechanics.moves import Destination, Routes, middle_of, move_usage, moved_in_set_up, refuse_move_to_itself
from referee.rules.dirtside.combat.casualties import take_off_table
from referee.rules.dirtside.movement.moves import make_move
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.state import CAPTURED, WITHDRAWN, DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, free_to_move, hurry, name_and_verb
from referee.rules.dirtside.underground.holes import (
    appearance_text,
    best_way_up,
    come_up,
    is_hidden,
    stop_beside,
)
from referee.rules.dirtside.underground.knowledge import announce, audience_for
from referee.rules.dirtside.underground.tunnel_moves import crawl, tunnel_spot_of, way_heading, way_to
from referee.rules.dirtside.units.elements import (
    baseline_point,
    force,
    from_baseline,
    is_bug,
    load_of,
    move_factor,
    on_layer,
    profile,
    role,
)
from referee.rules.dirtside.units.integrity import Chain
from referee.rules.dirtside.vocabulary import Target, Who


@command(
    Kind.ORDER,
    *move_usage("[via corners:POINT...] [facing facing:DIR] [travel] [evading]"),
    aliases=["m"],
    examples=[
        "move a 9n",
        "move a ne",
        "move w1 to a",
        "move a 13,17 via 10,17",
        "move t 20,9 travel",
        "/move w2 to h1",
    ],
)
def move_unit(
    play: DirtPlay,
    who: Who,
    *,
    target: Target | None = None,
    point: Point | None = None,
    vector: Vector | None = None,
    heading: float | None = None,
    corners: Sequence[Point] = (),
    facing: float | None = None,
    travel: bool = False,
    evading: bool = False,
) -> None:
    """Move a unit or an element. A unit keeps its formation, or closes up if it is disorganised.

    A point or a vector is refused if it is too far. A direction alone, or `to`, goes as far as it can.
    `via` gives your own route, which opportunity fire then follows. A move that gets nowhere is not spent.
    Below ground, a direction follows the tunnel that leads that way; a target on the surface brings the
    unit up the best hole. `travel` gains from easy going, and gives up firing. During set-up, a move is free.
    """
    where = Destination(target, point, vector, heading, corners)
    if not moved_in_set_up(play, who, where, facing):
        order_move(play, who, where, facing, travel=travel, evading=evading, on_its_own=True)


def order_move(
    play: DirtPlay,
    who: Who,
    where: Destination,
    facing: float | None = None,
    *,
    travel: bool = False,
    evading: bool = False,
    on_its_own: bool = False,
) -> None:
    """A move `on_its_own`, unlike one that is part of a charge, is refused if it can get nowhere."""
    refuse_move_to_itself(who, where)
    target, point, vector, heading, _ = where
    unit = activate(play, who)
    movers = free_to_move(play, hurry(play, unit) if point or vector else unit, who.name)
    goal = target or (Place(str(point), on_the_table(play, point)) if point else None)
    if not on_layer(movers, "surface") and _stays_below(play, movers, goal, vector, heading):
        return
    all_above = not on_layer(movers, "below")
    movers, from_hidden_hole = _gather_on_the_surface(play, movers, goal.at if goal else None)
    if not movers:
        return
    if travel and (force(play, movers[0]).under_fire or any(mover.acted for mover in movers)):
        play.breach(f"{who.name} cannot use travel mode after firing, or Under Fire.", "movement")
    move = DirtMove(play, movers, travel=travel)
    routes = move.routes_to(where)
    if on_its_own and all_above and facing is None:
        refuse_going_nowhere(move, routes)
    end = middle_of(routes)
    if facing is None and isinstance(target, Party):
        facing = end.bearing(target.at)
    if evading:
        _evade(move, routes)
    make_move(move, routes, facing=facing, told=appearance_text(play, movers, end) if from_hidden_hole else "")


def _stays_below(
    play: DirtPlay, movers: list[Element], goal: Target | None, vector: Vector | None, heading: float | None
) -> bool:
    """Makes the move, if it is one along the tunnels."""
    if goal is None:
        distance = vector.inches if vector else None
        bearing = vector.bearing if vector else heading or 0
        crawl(play, movers, way_heading(play, movers[0], bearing, distance), wanted=distance)
    elif tunnel_spot := tunnel_spot_of(play, movers[0], goal):
        crawl(play, movers, way_to(play, movers[0], tunnel_spot, goal.name))
    else:
        return False
    return True


def _gather_on_the_surface(play: DirtPlay, movers: list[Element], goal: Point | None) -> tuple[list[Element], bool]:
    """Brings up any that are below. Returns those that go on, and whether their hole is still a secret."""
    above, below = on_layer(movers, "surface"), on_layer(movers, "below")
    if not below:
        return above, False
    try:
        hole = best_way_up(play, below, centre(element.at for element in above) if above else goal)
        up = come_up(play, below, hole, goal)
    except Refusal:
        if not above:
            raise
        # Those on the surface can still go, and a refusal would tell the players of the rest.
        return above, False
    if len(up) < len(below):
        # Going on would break the chain that runs through the hole.
        stop_beside(play, up, hole)
        return ([], False) if up or not above else (above, False)
    return [*above, *up], is_hidden(play, hole) and not above


def _evade(move: DirtMove, routes: Routes) -> None:
    play, share = move.play, move.play.book.rules.evading.share
    for mover, walker in zip(move.movers, move.walkers, strict=True):
        route = walker.price(routes[mover.name].points)
        if not profile(play, mover).evades or mover.acted:
            play.breach(f"{mover.name} cannot evade: only fast transports that have not fired can.", "evading")
        elif not within(share * move_factor(play, mover), route.factors) or any(s.rate > 1 for s in route.stretches):
            play.breach(f"To evade, {mover.name} must use {share:.0%} of its move, in good going.", "evading")
    play.change_all(move.movers, evading=True)


@command(Kind.ORDER, "close WHO", examples=["close a"])
def close(play: DirtPlay, who: Who) -> None:
    """Close up a disorganised unit about its middle, as after a drop."""
    movers = on_layer(free_to_move(play, activate(play, who), who.name), "surface")
    if not movers or not Chain(play, movers).breaks:
        raise Refusal(f"{who.name} has no gap to close on the surface. Give it another order.")
    move = DirtMove(play, movers)
    make_move(move, move.toward(move.middle))


@command(Kind.ORDER, "face WHO facing:DIR", "face WHO TARGET", examples=["face a nw", "face a w1"])
def face(play: DirtPlay, who: Who, facing: float | None = None, target: Target | None = None) -> None:
    """Turn suits or transports, as part of their move. It costs nothing."""
    turning = [element for element in who.models if profile(play, element).faces]
    if not turning:
        raise Refusal(f"{who.name} has no facing, and fires all round.")
    if play.state.turn:
        activate(play, who)
        if done := [e for e in map(play.latest, turning) if e.moved and e.acted and (e.spent or e.turned)]:
            play.breach(f"{name_and_verb(play, done, 'has', 'have')} moved and fired, so can turn no further.", "arcs")
    bearings = {e.name: e.at.bearing(target.at) if target else facing or 0 for e in turning}
    play.change_each({name: {"facing": round(b, 6), "turned": bool(play.state.turn)} for name, b in bearings.items()})
    announce(play, f"{agreeing(who.name, 'faces', 'face')} {compass(bearings[turning[0].name])}.", turning)


@command(Kind.ORDER, "withdraw WHO", aliases=["retreat"], examples=["withdraw a", "withdraw a.3"])
def withdraw(play: DirtPlay, who: Who) -> None:
    """Make for the unit's own edge, and leave the table there. A suit that takes a Brain with it has captured it."""
    movers = on_layer(free_to_move(play, activate(play, who), who.name), "surface")
    if not movers:
        raise Refusal(f"{who.name} is below ground. Come up first, with exit.")
    side, brains = play.side(movers[0]), [e for m in movers for e in load_of(play, m) if role(play, e) == "brain"]
    if brains and is_bug(play, movers[0]) and play.scenario.brains != "anywhere":
        play.breach(
            "In this scenario, no Brain may leave the table by choice.", "brains", cure="Put it down with release"
        )
    move = DirtMove(play, movers)
    routes = {w.base.name: w.toward(baseline_point(play, side, w.base.at)) for w in move.walkers}
    leaving = {name for name, route in routes.items() if within(from_baseline(play, side, route.end), 0.01)}
    if len(leaving) < len(routes):
        staying = DirtMove(play, [mover for mover in movers if mover.name not in leaving])
        routes |= staying.toward(baseline_point(play, side, staying.middle))
    if gone := [element for element in make_move(move, routes, leaving=leaving) if element.name in leaving]:
        _leave_the_table(play, gone)


def _leave_the_table(play: DirtPlay, gone: Sequence[Element]) -> None:
    side = play.side(gone[0])
    play.say(f"{name_and_verb(play, gone, 'leaves', 'leave')} the table.", audience=audience_for(play, gone))
    for element in gone:
        for load in load_of(play, element):
            if role(play, load) != "brain":
                take_off_table(play, load, WITHDRAWN)
            elif play.side(load) == side:
                play.change(load, carrier="", off_table=True)
            else:
                take_off_table(play, load, CAPTURED, side)
                verdict = f"{load.name} is captured. Its marker is worth {load.worth}."
                announce(play, Ruling(verdict=verdict, rules=("capture",)), tone="loss")
        take_off_table(play, element, WITHDRAWN)
