"""The Brain comes out of a hole, and goes back down one."""

from referee.common.errors import Refusal
from referee.engine.book import require
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import spare_name
from referee.engine.commands.slots import SLOTS
from referee.engine.drift import at_place
from referee.engine.forces import stand_clear
from referee.engine.rulings import Ruling, mark
from referee.engine.speech import announce
from referee.geometry.bases import Base
from referee.geometry.marching.charge import charge
from referee.geometry.notation import inches
from referee.geometry.points import Point, within
from referee.mechanics.holes import Hole
from referee.mechanics.turns import require_game_on
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.combat.casualties import take_off_table
from referee.rules.shockforce.combat.reserve_fire import offer_fire_at_arrivals
from referee.rules.shockforce.events.reinforcements import Entrance, bring_on, entrance_of
from referee.rules.shockforce.movement.moves import make_move
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.state import BELOW, Figure, ShockPlay, ShockState
from referee.rules.shockforce.turn.activation import activate, free_to_move
from referee.rules.shockforce.units.figures import profile
from referee.rules.shockforce.vocabulary import Who

_HOLE = {"HOLE": SLOTS["NAME"]}
_AT_THE_MOUTH = 0.5
"""A base this near to a hole can go down it. A cliff may keep it from touching."""


def _gone_below(state: ShockState) -> list[Figure]:
    return [figure for figure in state.models.values() if figure.fate and figure.fate.how == BELOW]


def bring_brain(play: ShockPlay, hole: Entrance) -> list[Figure]:
    """The one that went below, or else the one that has never been out."""
    if brains := _gone_below(play.state)[:1]:
        mouth = hole.at if hole.inward is None else hole.at.step(hole.inward, play.base(brains[0]).radius + 0.05)
        brains = stand_clear(play, [play.change(brains[0], fate=None, at=mouth)], via=play.ground.clamp(mouth))
        play.change(brains[0], entered_at=hole.at, head_start=brains[0].at.distance(hole.at))
    elif plan := play.scenario.vips:
        unit = spare_name(play, play.book.profiles[plan.brain].prefix, bare_first=True)
        brains = bring_on(play, plan.brain, hole, unit)
    else:
        raise Refusal("No Brain is waiting below. Use add to bring on a model.")
    play.update(brain_below=hole.name if _gone_below(play.state) else "")
    announce(play, f"The Brain comes out of {hole.name}{at_place(play.state, brains[0].at, ', at')}.")
    return brains


def follow_the_brain(play: ShockPlay, before: ShockState) -> None:
    """After any command: a Brain that a correction has brought up is no longer waiting."""
    if play.state.brain_below and _gone_below(before) and not _gone_below(play.state):
        play.update(brain_below="")


def is_a_brain(play: ShockPlay, who: Who) -> bool:
    return not who.models[1:] and profile(play, who.models[0]).controls


def _hole_called(play: ShockPlay, name: str) -> Hole:
    holes = {hole.name: hole for hole in play.state.holes}
    require(name, holes, "hole")
    if not holes[name].open:
        play.breach(f"{name} is sealed.", "sealing-holes", cure="Name an open hole")
    return holes[name]


@command(Kind.ORDER, "emerge [HOLE]", examples=["emerge", "emerge h2"], slots=_HOLE, by=BUGS)
def emerge(play: ShockPlay, hole: str = "") -> None:
    """Bring out a Brain that is below, by its own hole or another."""
    require_game_on(play)
    if not play.state.brain_below:
        raise Refusal("No Brain is waiting below. Use add to bring on a model.")
    offer_fire_at_arrivals(play, bring_brain(play, entrance_of(_hole_called(play, hole or play.state.brain_below))))


@command(Kind.ORDER, "burrow WHO [HOLE]", examples=["burrow brain", "burrow brain h2"], slots=_HOLE)
def burrow(play: ShockPlay, who: Who, hole: str = "") -> None:
    """Send the Brain to a hole, by default the nearest. If it gets there, it goes below, out of harm's way.

    `move brain to h1` does the same.
    """
    if not is_a_brain(play, who):
        raise Refusal(f"{who.name} cannot go below. Name the Brain.")
    open_holes = sorted((each for each in play.state.holes if each.open), key=lambda each: each.at.distance(who.at))
    if not (hole or open_holes):
        raise Refusal("No hole is open. Give the Brain another order.")
    way, (brain,) = _hole_called(play, hole) if hole else open_holes[0], activate(play, who)
    radius = play.base(brain).radius

    def is_there(spot: Point) -> bool:
        return not play.state.tracked or within(spot.distance(way.at), radius + _AT_THE_MOUTH)

    if not is_there(brain.at):
        move = ShockMove(play, free_to_move(play, who, [brain]))
        # Its own side make room for it at the mouth.
        routes = charge(move.walkers, [], [Base(way.name, way.at, 0.05)], move.bond).routes
        if is_there(routes[brain.name].end):
            make_move(move, routes, leaving=[brain.name])
        else:
            make_move(move, move.up_to(way))
    brain = play.latest(brain)
    if brain.fate or brain.stopped:
        return
    if not is_there(brain.at):
        play.say(f"The Brain is still {inches(brain.at.distance(way.at) - radius)} from {way.name}.")
        return
    take_off_table(play, play.change(brain, moved=True), BELOW)
    play.update(brain_below=way.name)
    verdict = f"The Brain goes down {way.name}: take it off. Type emerge to bring it out again."
    announce(play, Ruling(verdict=verdict, rules=("going-below",), marks=(mark("ring", way.at, radius=radius),)))
