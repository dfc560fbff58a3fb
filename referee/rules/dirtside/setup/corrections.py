"""Setting up and correcting what only Dirtside has: markers, the Bugs' secrets and objectives."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.fields import NAME
from referee.common.wording import agreeing, counted, listed
from referee.engine.audience import UMPIRE
from referee.engine.book import require
from referee.engine.builtin.layout import lay_fixture, replace_fixture
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot
from referee.engine.commands.names import Party, Place, new_name, on_the_table, spare_name, spare_name_in_sight
from referee.engine.commands.rights import keeper_in_set_up
from referee.engine.forces import enlist, mixed_squad, muster, stand_clear
from referee.engine.parties import called, names
from referee.geometry.points import Point
from referee.geometry.tunnels import TunnelSpot
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.scenario import BugHole, Mine, Objective
from referee.rules.dirtside.state import DirtPlay, Element, Tunnel
from referee.rules.dirtside.underground.discovery import place_hole
from referee.rules.dirtside.underground.knowledge import announce
from referee.rules.dirtside.underground.network import (
    NOWHERE,
    join_at,
    lay_tunnel,
    network,
    put_below,
    require_a_new_line,
    roomiest,
    tunnel_spot_near,
)
from referee.rules.dirtside.underground.numbering import keep_typed_numbers, number_in_turn
from referee.rules.dirtside.units.elements import by_unit, is_bug, profile, role
from referee.rules.dirtside.vocabulary import Target, Who


@command(
    Kind.CORRECTION,
    "swarm UNIT workers:N armed:N unarmed:N POINT",
    "swarm UNIT workers:N armed:N POINT",
    "swarm UNIT workers:N armed:N [unarmed:N]",
    examples=["swarm w11 12 6 2 30,40", "swarm w12 12 8"],
    secret=True,
)
def swarm(play: DirtPlay, unit: str, workers: int, armed: int, unarmed: int = 0, point: Point | None = None) -> None:
    """Add a Bug unit of so many workers, armed warriors and unarmed warriors, in shuffled order.

    With no point, it starts in a tunnel that has room.
    """
    if min(workers, armed, unarmed) < 0 or not workers + armed + unarmed:
        raise Refusal("A swarm needs some bugs. Give how many workers, armed warriors and unarmed warriors.")
    squad = mixed_squad(play, {"worker": workers, "armed-warrior": armed, "unarmed-warrior": unarmed})
    new_name(play, unit)
    if point:
        muster(play, unit, squad, on_the_table(play, point))
    else:
        profiles = play.ruleset.order_of_arrival(play, squad.models)
        bugs = [enlist(play, unit, name, NOWHERE.at) for name in profiles]
        section = roomiest(play, network(play.state).sections.values())
        put_below(play, bugs, TunnelSpot(section.name, section.start) if section else NOWHERE)
    play.say(f"Added {unit}, {counted(len(squad.models), 'bug')}, {f'about {point}' if point else 'below ground'}.")


@command(
    Kind.CORRECTION,
    "tunnel start:TARGET end:TARGET [named NAME]",
    examples=["tunnel h1 h2", "tunnel h1 40,30"],
    by=keeper_in_set_up,
    secret=True,
)
def tunnel(play: DirtPlay, start: Target, end: Target, name: str = "") -> None:
    """Lay a straight tunnel between two holes, or to a point as a dead end.

    Tunnels that cross do not join. One that ends on another does.
    """
    if isinstance(start, Party) or isinstance(end, Party):
        raise Refusal("A tunnel runs between holes or points. Name two of those.")
    require_a_new_line(play, on_the_table(play, start.at), on_the_table(play, end.at))
    laid = lay_tunnel(play, start.at, end.at, name and new_name(play, name))
    join_at(play, laid.at, laid.to)
    play.say(f'Added {laid.name}, from {start.name} to {end.name}: {laid.section.length:.1f}".')


@command(
    Kind.CORRECTION,
    "bury WHO TARGET",
    examples=["bury w1 tun2", "bury w1 h1", "bury b1 40,38"],
    secret=True,
    by=keeper_in_set_up,
)
def bury(play: DirtPlay, who: Who, target: Target) -> None:
    """Put a unit below ground: in the middle of a tunnel, at the foot of a hole, or at a point of a tunnel."""
    fixture = target.fixture if isinstance(target, Place) else None
    if isinstance(fixture, Tunnel):
        tunnel_spot: TunnelSpot | None = TunnelSpot(fixture.name, fixture.middle)
    elif isinstance(fixture, BugHole):
        section = roomiest(play, network(play.state).meeting_at(fixture.at))
        tunnel_spot = TunnelSpot(section.name if section else "", fixture.at)
    else:
        tunnel_spot = tunnel_spot_near(play.state, target.at)
    if not tunnel_spot:
        raise Refusal(f"There is no tunnel at {target.name}. Name a tunnel or a hole, or lay one with tunnel.")
    keep_typed_numbers(play, who)
    put_below(play, who.models, tunnel_spot)
    play.change_all(who.models, carrier="")
    inside = f", in {tunnel_spot.section}" if tunnel_spot.section else ""
    play.say(f"{agreeing(who.name, 'is', 'are')} below ground at {tunnel_spot.at}{inside}.")


@command(Kind.CORRECTION, "unearth WHO [POINT]", examples=["unearth w1 30,20"], by=keeper_in_set_up)
def unearth(play: DirtPlay, who: Who, point: Point | None = None) -> None:
    """Put a unit that is below ground on the surface, above where it is or about a point."""
    if not (buried := [element for element in who.models if element.below]):
        raise Refusal(f"{who.name} is not below ground. Use place to move it.")
    at = on_the_table(play, point or buried[0].at)
    keep_typed_numbers(play, who)
    buried = number_in_turn(play, buried)
    play.change_all(buried, below=False, tunnel="", carrier="", at=at)
    stand_clear(play, [play.latest(element) for element in buried])
    announce(play, f"{agreeing(who.name if who.whole else names(buried), 'is', 'are')} on the surface, about {at}.")


@command(
    Kind.CORRECTION,
    "mine POINT [below] [named NAME]",
    examples=["mine 30,24", "mine 40,38 below"],
    secret=True,
    by=keeper_in_set_up,
)
def mine(play: DirtPlay, point: Point, below: bool = False, name: str = "") -> None:
    """Bury a nuke for the Bugs: just under the surface or, with `below`, in a tunnel."""
    tunnel_spot = tunnel_spot_near(play.state, point) if below else TunnelSpot("", point)
    if not tunnel_spot:
        raise Refusal(f"There is no tunnel at {point}. Give a point on one, or leave out below.")
    laid = Mine(name=new_name(play, name) if name else spare_name(play, "mine"), at=tunnel_spot.at, below=below)
    lay_fixture(play, "mines", laid)
    play.say(f"Added {laid.name} at {laid.at}.")


@command(Kind.CORRECTION, "arm WHO [off]", examples=["arm a", "/arm w1", "/arm w1 off"], by=keeper_in_set_up)
def arm(play: DirtPlay, who: Who, off: bool = False) -> None:
    """Give a squad's command suit a pack of nukes, or a nuke to a worker of a Bug unit. `off` takes it back."""
    for unit in by_unit(who.models):
        if is_bug(play, unit[0]):
            worker = arm_a_worker(play, unit, on=not off)
            play.say(f"{worker.name} {'no longer carries' if off else 'carries'} a nuke.")
        else:
            suit = swap_pack(play, unit, on=not off)
            play.say(f"{suit.name} {'has its missiles back' if off else 'carries a pack of nukes'}.")


def swap_pack(play: DirtPlay, squad: Sequence[Element], *, on: bool) -> Element:
    """A pack takes the place of the command suit's missiles."""
    suit = next((element for element in squad if profile(play, element).commands), None)
    wanted = (name for name, kind in play.book.profiles.items() if kind.commands and bool(kind.nukes) == on)
    if not suit or not (swap := next(wanted, None)):
        raise Refusal(f"{called(play, squad)} has no command suit. Name a squad that has.")
    return play.change(suit, profile=swap, nukes_fired=0)


def arm_a_worker(play: DirtPlay, bugs: Sequence[Element], *, on: bool) -> Element:
    """From here on, only the Bugs hear of the command."""
    if not play.insider:
        raise Refusal("Which bug carries a nuke is a secret. Start the line with /.")
    chosen = [element for element in bugs if element.nuke != on and role(play, element) == "worker"]
    if not chosen:
        raise Refusal(f"{called(play, bugs)} has no worker {'without' if on else 'with'} a nuke. Name another.")
    play.audience = BUGS
    return play.change(chosen[play.streams.below(len(chosen), "secret")], nuke=on)


def _gives_worth(play: DirtPlay, words: str) -> bool:
    return "worth" in words.lower().split()


@command(
    Kind.CORRECTION,
    "objective POINT [worth worth:N] [held SIDE] [named NAME]",
    "objective what:TARGET [worth worth:N] [held SIDE]",
    examples=["objective 30,24", "objective o1 held mi", "objective h1 worth 3"],
    slots={"SIDE": Slot("a side", NAME, words=lambda view: view.sides)},
    secret=_gives_worth,
)
def objective(
    play: DirtPlay,
    *,
    point: Point | None = None,
    what: Target | None = None,
    worth: int | None = None,
    side: str | None = None,
    name: str = "",
) -> None:
    """Place a face-down objective marker, or correct who holds one or what it is worth.

    Its worth is drawn from the pool unless you give it. Holes and Brains have markers too.
    """
    if worth is not None and not 1 <= worth <= 1000:
        raise Refusal("A marker is worth 1 to 1000. Give one of those.")
    if side:
        require(side, play.book.sides, "side")
    if point:
        name = new_name(play, name) if name else spare_name_in_sight(play, "o")
        lay_fixture(play, "objectives", marker := Objective(name=name, at=point))
        what = Place(name, point, marker)
    if not what or not (point or worth or side):
        raise Refusal("Give a point for a new marker. Or name a marker, a hole or a Brain, and then worth or held.")
    _correct_marker(play, what, worth, side)
    facts = {f"at {point}": point, f"held by {side}": side, f"worth {worth}": worth}
    play.say(
        f"{what.name}: {listed(fact for fact, given in facts.items() if given)}.", audience=UMPIRE if worth else ""
    )


def _correct_marker(play: DirtPlay, what: Target, worth: int | None, side: str | None) -> None:
    if isinstance(what, Party):
        if role(play, brain := what.models[0]) != "brain" or brain.off_table or side:
            raise Refusal(
                "Among units, only a Brain on the table has a marker, and it never changes hands. Give its worth."
            )
        play.change(brain, worth=worth)
        return
    marker = next((marker for marker in play.state.markers() if marker.name == what.name), None)
    if not marker:
        raise Refusal(f"{what.name} has no marker. Name an objective, a starting hole or a Brain.")
    marker = marker.but(worth=worth or marker.worth, holder=side or marker.holder)
    if isinstance(marker, BugHole) and side == MI:
        marker = marker.but(entered=True, found=True)
    replace_fixture(play, marker.name, marker)


@command(Kind.CORRECTION, "reveal what:TARGET", examples=["/reveal h2", "reveal w1.4"])
def reveal(play: DirtPlay, what: Target) -> None:
    """Show the players a hole, or the types of some bugs."""
    if isinstance(what, Party):
        play.change_all(what.models, revealed=True)
        announce(play, f"Revealed {what.name}.", what.models)
    elif isinstance(what.fixture, BugHole):
        place_hole(play, what.fixture, "Revealed by the umpire")
    else:
        raise Refusal(f"{what.name} has nothing to reveal. Name a hole or some bugs.")


COMMANDS = [swarm, tunnel, bury, unearth, mine, arm, objective, reveal]
