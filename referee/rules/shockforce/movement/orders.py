"""The orders that move or turn a unit."""

from collections.abc import Sequence

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.parties import still_there
from referee.geometry.notation import compass
from referee.geometry.points import Point, Vector
from referee.mechanics.holes import Hole
from referee.mechanics.move_replies import refuse_going_nowhere
from referee.mechanics.moves import Destination, move_usage, moved_in_set_up, refuse_move_to_itself
from referee.rules.shockforce.events.brain import burrow, is_a_brain
from referee.rules.shockforce.events.ship import go_aboard
from referee.rules.shockforce.movement.moves import make_move
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.movement.untracked import note_move
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import activate, free_to_move
from referee.rules.shockforce.units.figures import in_contact, profile
from referee.rules.shockforce.vocabulary import Target, Who


@command(
    Kind.ORDER,
    *move_usage("[via corners:POINT...] [facing facing:DIR] [roof]"),
    aliases=["m"],
    examples=[
        "move a 9e",
        "move a ne",
        "move a.mg 30,20",
        "move w1 to a",
        "move a 13,14 via 13,10",
        "move v to bunker",
    ],
)
def move_unit(
    play: ShockPlay,
    who: Who,
    *,
    target: Target | None = None,
    point: Point | None = None,
    vector: Vector | None = None,
    heading: float | None = None,
    corners: Sequence[Point] = (),
    facing: float | None = None,
    roof: bool = False,
) -> None:
    """Move a unit or a model. A unit keeps its formation and goes round obstacles.

    A point or a vector is refused if it is too far; a squad makes way for others who stand there.
    A direction alone, or `to`, goes as far as it can: into contact with an enemy, into a bunker, or
    aboard the ship. `via` gives your own route, which reserve fire then follows. `roof` climbs on to a bunker
    instead of going in, and `to` the bunker comes back inside. A move that gets nowhere is not spent.
    During set-up, a move is free.
    """
    where = Destination(target, point, vector, heading, corners)
    if not moved_in_set_up(play, who, where, facing, roof=roof):
        order_move(play, who, where, facing, roof=roof, on_its_own=True)


def order_move(
    play: ShockPlay,
    who: Who,
    where: Destination,
    facing: float | None = None,
    *,
    roof: bool = False,
    on_its_own: bool = False,
) -> None:
    """A move `on_its_own`, unlike one that is part of a charge, is refused if it can get nowhere."""
    refuse_move_to_itself(who, where)
    if isinstance(target := where.target, Party):
        ship = target.models[0]
        if profile(play, ship).seats and play.side(ship) == play.side(who.models[0]):
            if where.via:
                raise Refusal("A run for the ship takes the shortest way. Move to a point beside it, then type board.")
            go_aboard(play, who, ship)
            return
    elif target and isinstance(hole := target.fixture, Hole) and hole.open and is_a_brain(play, who) and not where.via:
        burrow(play, who, hole.name)
        return
    if not play.state.tracked:
        note_move(play, who, where)
        return
    move = ShockMove(play, free_to_move(play, who, activate(play, who)), roof=roof)
    routes = move.routes_to(where)
    if on_its_own and facing is None and not any(move.changes_floor(figure) for figure in move.movers):
        refuse_going_nowhere(move, routes)
    if facing is None and isinstance(target, Party):
        facing = routes[move.movers[0].name].end.bearing(target.at)
    make_move(move, routes, facing=facing)
    if isinstance(target, Party):
        _report_contacts(play, move.movers, target)


def _report_contacts(play: ShockPlay, movers: list[Figure], target: Who) -> None:
    targets = still_there(play, target.models)
    pairs = [(m, t) for m in still_there(play, movers) for t in targets if in_contact(play, m, t)]
    if contacts := {mover.name: other.name for mover, other in reversed(pairs)}:
        play.say(f"In contact: {listed(f'{mover} with {contacts[mover]}' for mover in reversed(contacts))}.")


@command(Kind.ORDER, "face WHO facing:DIR", examples=["face t1 nw"])
def face(play: ShockPlay, who: Who, facing: float) -> None:
    """Turn a tanker, as part of its move."""
    turning = [figure for figure in who.models if profile(play, figure).faces]
    if not turning:
        raise Refusal(f"{who.name} has no facing. Only tankers do.")
    if play.state.turn:
        activate(play, who)
    for figure in turning:
        if figure.stopped:
            play.breach(f"{figure.name} was stopped, and keeps its heading.", "stopping-bugs")
        elif figure.move_ended:
            verdict = f"{figure.name} has moved and then attacked, so it can turn no further."
            play.breach(verdict, "actions", figure.profile, cure="Turn it next turn")
        play.change(figure, facing=facing)
    play.say(f"{who.name} faces {compass(facing)}.")
