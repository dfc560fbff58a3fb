"""Going down a hole, and coming up one."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import counted, natural
from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Place
from referee.engine.forces import stand_clear
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import unit_named
from referee.geometry.formations import StandingBases
from referee.geometry.points import Point, centre
from referee.geometry.tunnels import JOINED, TunnelSpot
from referee.mechanics.moves import Routes
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.combat.mines import ambush_below
from referee.rules.dirtside.morale.reaction import will_move
from referee.rules.dirtside.movement.moves import make_move
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import activate, free_to_move, name_and_verb
from referee.rules.dirtside.turn.objectives import take_hole
from referee.rules.dirtside.underground.discovery import notice_use
from referee.rules.dirtside.underground.knowledge import is_found_going_down
from referee.rules.dirtside.underground.network import by_tunnel_spot, network, put_below, require_a_tunnel
from referee.rules.dirtside.underground.numbering import number_in_turn
from referee.rules.dirtside.underground.tunnel_moves import as_far_as_it_can, crawl, go_along, rate_below, way_to
from referee.rules.dirtside.units.elements import factors_left, is_bug, load_of, on_layer, profile
from referee.rules.dirtside.vocabulary import Target, Who


def named_hole(target: Target) -> BugHole:
    if not (isinstance(target, Place) and isinstance(target.fixture, BugHole)):
        raise Refusal(f"{target.name} is not a hole. Name one, such as h1.")
    return target.fixture


def usable_holes(play: DirtPlay, mover: Element) -> list[BugHole]:
    """Those that an order may choose from without being told."""
    return [hole for hole in play.state.holes if hole.open and (hole.found or (is_bug(play, mover) and play.insider))]


def is_hidden(play: DirtPlay, hole: BugHole) -> bool:
    return not any(other.found for other in play.state.holes if other.name == hole.name)


def room_at(play: DirtPlay, hole: BugHole) -> int:
    return max(play.book.rules.holes.traffic - play.state.traffic.get(hole.name, 0), 0)


def _check(play: DirtPlay, hole: BugHole) -> None:
    if not hole.open:
        play.breach(f"{hole.name} is closed.", "holes", cure="Use another hole")
    if not room_at(play, hole):
        most = play.book.rules.holes.traffic
        play.breach(f"{most} elements have already passed through {hole.name} this turn.", "holes", cure="Wait a turn")


def _as_it_is_full(play: DirtPlay) -> str:
    return f", as a hole takes {play.book.rules.holes.traffic} a turn"


def first_in_line(play: DirtPlay, hole: BugHole, elements: Sequence[Element]) -> list[Element]:
    """As many as the hole lets through. Whatever one of them carries counts too."""
    room, through = room_at(play, hole), []
    for element in elements:
        room -= 1 + len(load_of(play, element))
        through += [element] if room >= 0 or play.forced else []
    return through


def _count_through(play: DirtPlay, hole: BugHole, elements: Sequence[Element]) -> None:
    traffic, count = play.state.traffic, sum(1 + len(load_of(play, element)) for element in elements)
    play.update(traffic={**traffic, hole.name: traffic.get(hole.name, 0) + count})
    take_hole(play, hole, play.side(elements[0]))


def go_down(play: DirtPlay, movers: Sequence[Element], hole: BugHole) -> None:
    """Those that can reach the hole go down it, and the rest get as near as they can."""
    _check(play, hole)
    if vehicles := [element for element in movers if profile(play, element).seats]:
        if len(vehicles) == len(movers):
            play.breach(
                f"{name_and_verb(play, vehicles, 'is', 'are')} too big for a hole.", "holes", cure="Unload first"
            )
        else:
            movers = [element for element in movers if element not in vehicles]
    move, rim = DirtMove(play, movers), play.book.rules.holes.radius
    routes = {
        w.base.name: w.toward(hole.at.toward(w.base.at, min(rim, hole.at.distance(w.base.at)))) for w in move.walkers
    }
    near = [element for element in movers if routes[element.name].end.distance(hole.at) <= rim + JOINED]
    going = {e.name for e in first_in_line(play, hole, sorted(near, key=lambda e: routes[e.name].length))}
    floor = StandingBases(move.standing)
    for walker in move.walkers:
        if walker.base.name not in going:
            routes[walker.base.name] = floor.walk(walker, routes[walker.base.name].end)
    bugs = is_bug(play, movers[0])
    if going and bugs and is_found_going_down(play):
        notice_use(play, hole, "Bugs are seen going down")
    secret = bugs and bool(going) and is_hidden(play, hole)
    arrived = make_move(
        move,
        routes,
        leaving=going,
        ends_move=False,
        told=f"{name_and_verb(play, movers, 'goes', 'go')} to ground, out of sight." if secret else "",
    )
    if through := [element for element in arrived if element.name in going]:
        name = name_and_verb(play, through, "goes", "go")
        waiting, short = len(near) - len(going), len(movers) - len(near)
        left = f"; {counted(waiting, 'element')} must wait{_as_it_is_full(play)}" if waiting else ""
        left += f"; {counted(short, 'element')} cannot get there this turn" if short else ""
        ruling = Ruling(verdict=f"{name} down {hole.name}{left}.", rules=("holes",), marks=(mark("victim", hole.at),))
        play.rule(ruling, audience=BUGS if secret else PUBLIC)
        put_below(play, through, TunnelSpot("", hole.at))
        _count_through(play, hole, through)
    elif not near:
        play.say(f"That is short of {hole.name}, so nobody goes down yet.", audience=BUGS if bugs else PUBLIC)


def best_way_up(play: DirtPlay, movers: Sequence[Element], goal: Point | None) -> BugHole:
    """The hole that gets them nearest to the goal soonest, or just the nearest.

    If that is full they go to another, but only to one that the humans already know.
    """
    mover = min(movers, key=lambda element: natural(element.name))
    tunnels, holes = network(play.state if is_bug(play, mover) else play.public), usable_holes(play, mover)
    require_a_tunnel(play, [mover])
    rate = rate_below(play, mover)
    ways = [(hole, way) for hole in holes if (way := tunnels.way(mover.tunnel_spot, TunnelSpot("", hole.at)))]
    if not ways:
        cure = "Make one with open" if is_bug(play, mover) else "Give a direction to explore"
        raise Refusal(f"{mover.unit} has no open hole to come up by. {cure}.")
    ways.sort(key=lambda way: way[1].length * rate + (goal.distance(way[0].at) if goal else 0))
    best = ways[0][0]
    return next((hole for hole, _ in ways if room_at(play, hole) and (hole.found or hole is best)), best)


def come_up(play: DirtPlay, movers: Sequence[Element], hole: BugHole, toward: Point | None = None) -> list[Element]:
    """Those that can reach the hole come up beside it, with the rest of their move still open."""
    find, foot = way_to(play, movers[0], TunnelSpot("", hole.at), hole.name), hole.at
    ways = {
        tunnel_spot: as_far_as_it_can(play, group, find(tunnel_spot))
        for tunnel_spot, group in by_tunnel_spot(movers).items()
    }
    audience = BUGS if is_bug(play, movers[0]) else PUBLIC
    mined = any(ambush_below(play, movers[0], way) for way in ways.values())
    if mined or all(way.end.at.distance(foot) >= JOINED for way in ways.values()):
        crawl(play, movers, find)
        if not mined:
            play.say(f"That is short of {hole.name}, so nobody comes up yet.", audience=audience)
        return []
    _check(play, hole)
    if not will_move(play, movers, dict.fromkeys((mover.name for mover in movers), foot)):
        return []
    for tunnel_spot, group in by_tunnel_spot(movers).items():
        go_along(play, group, ways[tunnel_spot], ends_move=False)
    waiting = [e for e in map(play.latest, movers) if e.at.distance(foot) < JOINED]
    through = surface(play, first_in_line(play, hole, waiting), hole, toward)
    if left := len(movers) - len(through):
        why = _as_it_is_full(play) if len(waiting) > len(through) else ""
        play.say(f"{left} of {movers[0].unit} must wait below{why}.", audience=audience)
    return through


def surface(play: DirtPlay, elements: Sequence[Element], hole: BugHole, toward: Point | None = None) -> list[Element]:
    """Sets them down round the hole. Those that are set further out have used that much of their move."""
    if not elements:
        return []
    elements = number_in_turn(play, elements) if is_bug(play, elements[0]) else elements
    _count_through(play, hole, elements)
    side = hole.at.toward(toward, min(0.75, hole.at.distance(toward))) if toward else hole.at
    play.change_all(elements, below=False, tunnel="", seen=False, at=side)
    placed = stand_clear(play, [play.latest(element) for element in elements])
    rim = play.book.rules.holes.radius
    play.change_each({e.name: {"spent": round(e.spent + max(e.at.distance(hole.at) - rim, 0), 6)} for e in placed})
    if is_bug(play, elements[0]):
        notice_use(play, hole, "Bugs are seen coming up")
    who = f"{len(placed)} of {unit_named(play, placed[0].unit)} {'come' if placed[1:] else 'comes'}"
    verdict = f"{who} up {hole.name}, about {centre(e.at for e in placed)}."
    ruling = Ruling(verdict=verdict, rules=("holes",), marks=(mark("victim", hole.at),))
    play.rule(ruling, audience=BUGS if is_hidden(play, hole) else PUBLIC)
    return [play.latest(element) for element in placed]


@command(Kind.ORDER, "enter WHO [hole:TARGET]", aliases=["down"], examples=["enter a h1", "enter a; move a n"])
def enter(play: DirtPlay, who: Who, hole: Target | None = None) -> None:
    """Move to a hole and go down it. By default, the nearest. The rest of the move can be made below."""
    movers = on_layer(_able_to_go_on(play, who), "surface")
    if not movers:
        raise Refusal(f"{who.name} is already below. Use move or exit.")
    middle = centre(mover.at for mover in movers)
    nearest = min(usable_holes(play, movers[0]), key=lambda known: known.at.distance(middle), default=None)
    if not (chosen := named_hole(hole) if hole else nearest):
        raise Refusal("No open hole is known. One is found by passing near it.")
    go_down(play, movers, chosen)


@command(Kind.ORDER, "exit WHO [hole:TARGET]", aliases=["up", "emerge"], examples=["exit a", "/exit w1 h2"])
def exit_(play: DirtPlay, who: Who, hole: Target | None = None) -> None:
    """Come up a hole and stop beside it. By default, the nearest. The rest of the move can be made above."""
    movers = on_layer(_able_to_go_on(play, who), "below")
    if not movers:
        raise Refusal(f"{who.name} has nobody below ground. Use move or enter.")
    chosen = named_hole(hole) if hole else best_way_up(play, movers, None)
    stop_beside(play, come_up(play, movers, chosen), chosen)


def _able_to_go_on(play: DirtPlay, who: Who) -> list[Element]:
    """A move that stopped with factors to spare may go on through a hole, which it may only just have found."""
    unit = activate(play, who)
    play.change_all([e for e in unit if e.moved and e.spent and not e.acted and factors_left(play, e)], moved=False)
    return free_to_move(play, [play.latest(element) for element in unit], who.name)


def stop_beside(play: DirtPlay, up: Sequence[Element], hole: BugHole) -> None:
    """Coming up is a move that the enemy may fire at, though it goes nowhere."""
    if up:
        move = DirtMove(play, up)
        stay: Routes = {walker.base.name: walker.price([walker.base.at]) for walker in move.walkers}
        told = appearance_text(play, up, move.middle) if is_hidden(play, hole) else None
        make_move(move, stay, ends_move=False, willing=True, told=told)


def appearance_text(play: DirtPlay, movers: Sequence[Element], at: Point) -> str:
    return f"{name_and_verb(play, movers, 'appears', 'appear')} about {at}: {counted(len(movers), 'element')}."
