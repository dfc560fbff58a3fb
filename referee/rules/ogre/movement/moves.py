"""Making a move, hex by hex, with all that can happen on the way."""

from collections.abc import Sequence
from itertools import pairwise

from referee.engine.hex_table import put
from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.geometry.hexes import Hex, hexside
from referee.rules.ogre.badlands import nukes
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.combat.damage import destroy, lose_parts, loss_marks
from referee.rules.ogre.combat.results_table import NONE, D, at_column, odds_of, roll, shown, throw
from referee.rules.ogre.movement.costs import Going
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.pieces import cargo, ground, is_ogre, marked, profile, speed, subject


def slowest(play: OgrePlay, stack: Sequence[Piece]) -> Piece:
    """The one that sets the pace. Marines keep to what ordinary squads can do."""
    return min(stack, key=lambda piece: (speed(play, piece), profile(play, piece).mobility == "marine"))


def set_down(play: OgrePlay, pieces: Sequence[Piece], hex: Hex) -> list[Piece]:
    """With whatever they carry."""
    for rider in (rider for piece in pieces for rider in cargo(play, piece)):
        put(play, rider, hex)
    return [put(play, piece, hex, carrier="", entry="", aim="") for piece in pieces]


def walk(play: OgrePlay, stack: Sequence[Piece], path: Sequence[Hex]) -> bool:
    """Returns whether they got to the end of the path, and can still fight there."""
    going, trail, fallen = Going(play, slowest(play, stack)), [path[0]], False
    ambush = nukes.offer(play, stack, path)
    for start, end in pairwise(path):
        step, lead = going.step(start, end), play.latest(going.piece)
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
        unhurt = not step.fall or _takes_the_fall(play, play.latest(lead))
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
    by = f" by {' '.join(trail[1:-1])}" * (len(trail) > 2)
    moves = subject(play, stack, "moves", "move") if trail[0] else subject(play, stack, "comes on", "come on")
    stops = f", stopping in the {board.terrain.get(trail[-1])}" * lead.halted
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


def _takes_the_fall(play: OgrePlay, piece: Piece) -> bool:
    """Returns whether it can go on."""
    rule, what = play.book.rules.falls, f"Fall of {piece.unit}"
    if is_ogre(play, piece):
        dice = roll(play, f"{what}, treads lost", rule.ogre_dice)
        verdict = f"Down the cliff, {lose_parts(play, piece, TREADS, dice.total)}."
        play.rule(Ruling(verdict=verdict, rules=("falls",), rolls=(dice,)), "loss")
        return not play.latest(piece).fate
    odds = odds_of(play.book, rule.attack, profile(play, piece).defence)
    if odds.is_hopeless and is_on(play, "hard-falls"):
        odds = at_column(play.book, rule.hard)
    (outcome,) = throw(play, f"{what} ({odds})", [odds])
    if outcome.result == D:
        play.change(piece, halted=True, idle=True)
    elif outcome.result != NONE:
        destroy(play, [piece])
    fate = {NONE: "finds a way down", D: "is shaken, and can do no more this turn"}.get(outcome.result, "is destroyed")
    verdict = f"Over the cliff ({odds}){f', rolls {outcome.die}' * bool(outcome.die)}: {piece.unit} {fate}."
    ruling = Ruling(verdict=verdict, rules=("falls",), rolls=shown(what, outcome), marks=loss_marks(play, [piece]))
    play.rule(ruling, "plain" if outcome.result == NONE else "loss")
    return outcome.result == NONE


def roll_for_hazards(play: OgrePlay, pieces: Sequence[Piece]) -> None:
    for piece in (piece for piece in still_there(play, pieces) if piece.hazard):
        terrain = play.board.terrain.get(piece.hex, "ground")
        die = roll(play, f"{piece.unit} in the {terrain}")
        struck = die.total <= play.book.rules.hazards.strikes
        sticks = profile(play, piece).mobility in ground(play, piece.hex).sticks
        play.change(piece, hazard=False, stuck=piece.stuck or (struck and sticks), bogged=struck and not sticks)
        fate = ("is stuck for good" if sticks else "is disabled") if struck else "is unharmed"
        ruling = Ruling(verdict=f"{die.what} rolls {die.total}, and {fate}.", rules=("hazards", terrain), rolls=(die,))
        play.rule(ruling, "loss" if struck else "plain")
