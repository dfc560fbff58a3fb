"""Making a move, hex by hex, with all that can happen on the way."""

from collections.abc import Sequence
from itertools import pairwise

from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.geometry.hexes import Hex, hexside
from referee.rules.ogre.badlands import nukes
from referee.rules.ogre.badlands.cliffs import takes_the_fall
from referee.rules.ogre.combat.results_table import roll
from referee.rules.ogre.movement.pathfinding import Pathfinder, slowest
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import marked, subject
from referee.rules.ogre.units.pieces import profile
from referee.rules.ogre.units.positions import set_down, terrain_rule
from referee.rules.ogre.units.record_sheets import speed


def walk(play: OgrePlay, stack: Sequence[Piece], path: Sequence[Hex]) -> bool:
    """Returns whether they got to the end of the path, and can still fight there."""
    finder, trail, fallen = Pathfinder(play, stack), [path[0]], False
    ambush = nukes.ask_for_ambush(play, stack, path)
    for start, end in pairwise(path):
        step, lead = finder.costs.step(start, end), play.latest(finder.piece)
        if fallen and lead.spent + step.cost > speed(play, lead) and not play.forced:
            _report(play, stack, trail)
            play.say(f"{lead.unit} has too few treads left to go on from {start}.", "warning")
            return False
        set_down(play, stack, end)
        off_road = lead.off_road or not step.road
        play.change_all(stack, spent=lead.spent + step.cost, off_road=off_road, halted=step.stop, hazard=step.hazard)
        trail.append(end)
        blown_up = ambush and ambush.hex == end
        if step.fall or blown_up:
            _report(play, stack, trail)
            trail, fallen = [end], fallen or step.fall
        unhurt = not step.fall or takes_the_fall(play, play.latest(lead))
        if ambush and blown_up:
            nukes.explode(play, ambush.nuke)
        if blown_up or not unhurt:
            return False
    _report(play, stack, trail)
    return True


def _report(play: OgrePlay, stack: Sequence[Piece], trail: Sequence[Hex]) -> None:
    if len(trail) < 2:
        return
    board, lead = play.board, play.latest(slowest(play, stack))
    hexes, allowance = [hex for hex in trail if hex], speed(play, lead) + (not lead.off_road)
    by = f" by {' '.join(trail[1:-1])}" if len(trail) > 2 else ""
    moves = subject(play, stack, "moves", "move") if trail[0] else subject(play, stack, "comes on", "come on")
    stops = f", stopping in the {board.terrain.get(trail[-1])}" if lead.halted else ""
    sides = [hexside(*pair) for pair in pairwise(hexes)]
    crossed = [
        *(board.terrain.get(hex) for hex in trail[1:]),
        *map(board.edges.get, sides),
        *map(board.routes.get, sides),
    ]
    crossed += ["cliffs" for pair in pairwise(hexes) if board.cliff(*pair)]
    play.rule(
        Ruling(
            verdict=f"{moves}{by} to {trail[-1]}{stops} ({lead.spent} of {allowance}).",
            rules=("movement", *dict.fromkeys(filter(None, crossed))),
            measurements=(Measurement(what="Spent", value=lead.spent, limit=allowance, unit=" movement points"),),
            marks=(marked(play, "path", *hexes),),
        )
    )


def roll_for_hazards(play: OgrePlay, pieces: Sequence[Piece]) -> None:
    for piece in (piece for piece in still_there(play, pieces) if piece.hazard):
        terrain = play.board.terrain.get(piece.hex, "ground")
        die = roll(play, f"{piece.unit} in the {terrain}")
        struck = die.total <= play.book.rules.hazards.strikes
        sticks = profile(play, piece).mobility in terrain_rule(play, piece.hex).sticks
        play.change(piece, hazard=False, stuck=piece.stuck or (struck and sticks), bogged=struck and not sticks)
        fate = ("is stuck for good" if sticks else "is disabled") if struck else "is unharmed"
        ruling = Ruling(verdict=f"{die.what} rolls {die.total}, and {fate}.", rules=("hazards", terrain), rolls=(die,))
        play.rule(ruling, "loss" if struck else "plain")


def roll_at_once(play: OgrePlay, who: Sequence[Piece]) -> None:
    """Hazards are rolled when the first movement phase ends. At any other time they are rolled at once."""
    if play.scenario.free_play or play.state.phase != "move":
        roll_for_hazards(play, who)
