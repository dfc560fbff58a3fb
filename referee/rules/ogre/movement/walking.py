"""Making a move, hex by hex, with all that can happen on the way."""

from collections.abc import Sequence
from itertools import pairwise

from referee.common.wording import agreeing
from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.engine.speech import opening
from referee.geometry.hexes import Hex, hexside
from referee.rules.ogre.asking import die_question, roll_for_each, thrown
from referee.rules.ogre.badlands import nukes
from referee.rules.ogre.badlands.ambushes import Lookout
from referee.rules.ogre.badlands.cliffs import takes_the_fall
from referee.rules.ogre.movement.pathfinding import Pathfinder, slowest
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import Effect, described, marked, pointed_out, report_effects, rolls_in_words
from referee.rules.ogre.units.pieces import profile
from referee.rules.ogre.units.positions import set_down, terrain_rule
from referee.rules.ogre.units.record_sheets import move_spent, speed


def walk(play: OgrePlay, stack: Sequence[Piece], path: Sequence[Hex], lookout: Lookout) -> bool:
    """Returns whether they got to the end of the path, and can still fight there."""
    finder, trail, fallen = Pathfinder(play, stack), [path[0]], False
    ambush = lookout.on_the_way(stack, path)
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
    via = f" via {' '.join(trail[1:-1])}" if len(trail) > 2 else ""
    mover = described(play, stack)
    moves = (
        f"From {trail[0]}, {agreeing(mover, 'moves', 'move')}" if trail[0] else agreeing(mover, "comes on", "come on")
    )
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
            verdict=f"{opening(moves)} to {trail[-1]}{via}{stops} ({move_spent(play, lead)}).",
            rules=("movement", *dict.fromkeys(filter(None, crossed))),
            measurements=(Measurement(what="Movement points spent", value=lead.spent, limit=allowance, unit=""),),
            marks=(marked(play, "path", *hexes),),
        )
    )


def roll_for_hazards(play: OgrePlay, pieces: Sequence[Piece]) -> None:
    strikes, at_risk = play.book.rules.hazards.strikes, [piece for piece in still_there(play, pieces) if piece.hazard]
    grounds = [play.board.terrain.get(piece.hex, "ground") for piece in at_risk]
    questions = {
        piece.name: die_question(
            play,
            play.side(piece),
            f"{piece.unit} in the {ground}",
            f"{pointed_out(play, [piece])}, in the {ground}. It is caught on {strikes} or less",
            outcomes={"caught": strikes, "safe": strikes + 1},
        )
        for piece, ground in zip(at_risk, grounds, strict=True)
    }
    dice = roll_for_each(play, questions, "Units have entered bad ground", ("caught", "safe"))
    for piece, ground, die in zip(at_risk, grounds, dice, strict=True):
        struck = die.total <= strikes
        sticks = profile(play, piece).mobility in terrain_rule(play, piece.hex).sticks
        play.change(piece, hazard=False, stuck=piece.stuck or (struck and sticks), bogged=struck and not sticks)
        fate = Effect(piece, f"{piece.unit} is {'stuck for good' if sticks else 'disabled'}")
        verdict = f"{die.what}{rolls_in_words(each.total for each in thrown(die))}."
        ruling = Ruling(verdict=verdict, rules=("hazards", ground), rolls=thrown(die))
        report_effects(play, [fate] if struck else [], ruling)


def roll_at_once(play: OgrePlay, who: Sequence[Piece]) -> None:
    """Hazards are rolled when the first movement phase ends. At any other time they are rolled at once."""
    if play.scenario.free_play or play.state.phase != "move":
        roll_for_hazards(play, who)
