"""Making a move, hex by hex, with all that can happen on the way."""

from collections.abc import Sequence
from itertools import pairwise

from referee.engine.hex_table import put
from referee.engine.parties import still_there
from referee.engine.rulings import Measurement, Ruling
from referee.rules.ogre import nukes
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.damage import destroy, lose_parts, loss_marks
from referee.rules.ogre.going import Going
from referee.rules.ogre.pieces import cargo, ground, is_ogre, marked, profile, speed, subject
from referee.rules.ogre.results import NONE, D, at_column, odds_of, roll, shown, throw
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.terms import is_on
from referee.table.hexes import Hex, hexside


def slowest(battle: Battle, stack: Sequence[Piece]) -> Piece:
    """The one that sets the pace. Marines keep to what ordinary squads can do."""
    return min(stack, key=lambda piece: (speed(battle, piece), profile(battle, piece).mobility == "marine"))


def set_down(battle: Battle, pieces: Sequence[Piece], hex: Hex) -> list[Piece]:
    """With whatever they carry."""
    for rider in (rider for piece in pieces for rider in cargo(battle, piece)):
        put(battle, rider, hex)
    return [put(battle, piece, hex, carrier="", entry="", aim="") for piece in pieces]


def walk(battle: Battle, stack: Sequence[Piece], path: Sequence[Hex]) -> bool:
    """Returns whether they got to the end of the path, and can still fight there."""
    going, trail, fallen = Going(battle, slowest(battle, stack)), [path[0]], False
    ambush = nukes.offer(battle, stack, path)
    for start, end in pairwise(path):
        step, lead = going.step(start, end), battle.latest(going.piece)
        if fallen and lead.spent + step.cost > speed(battle, lead) and not battle.forced:
            _report(battle, stack, trail)
            battle.say(f"{lead.unit} has too few treads left to go on from {start}.", "warning")
            return False
        set_down(battle, stack, end)
        off_road = lead.off_road or not step.road
        battle.change_all(stack, spent=lead.spent + step.cost, off_road=off_road, halted=step.stop, hazard=step.hazard)
        trail.append(end)
        blown_up = ambush and ambush.hex == end
        if step.fall or blown_up:
            _report(battle, stack, trail)
            trail, fallen = [end], fallen or step.fall
        unhurt = not step.fall or _takes_the_fall(battle, battle.latest(lead))
        if ambush and blown_up:
            nukes.explode(battle, ambush.nuke)
        if blown_up or not unhurt:
            return False
    _report(battle, stack, trail)
    return True


def _report(battle: Battle, stack: Sequence[Piece], trail: Sequence[Hex]) -> None:
    if len(trail) < 2:
        return
    board, lead = battle.board, battle.latest(slowest(battle, stack))
    hexes, allowance = [hex for hex in trail if hex], speed(battle, lead) + (not lead.off_road)
    by = f" by {' '.join(trail[1:-1])}" * (len(trail) > 2)
    moves = subject(battle, stack, "moves", "move") if trail[0] else subject(battle, stack, "comes on", "come on")
    stops = f", stopping in the {board.terrain.get(trail[-1])}" * lead.halted
    sides = [hexside(*pair) for pair in pairwise(hexes)]
    crossed = [
        *(board.terrain.get(hex) for hex in trail[1:]),
        *map(board.edges.get, sides),
        *map(board.routes.get, sides),
    ]
    crossed += ["cliffs" for pair in pairwise(hexes) if board.cliff(*pair)]
    battle.rule(
        Ruling(
            verdict=f"{moves}{by} to {trail[-1]}{stops} ({lead.spent} of {allowance}).",
            rules=("movement", *dict.fromkeys(filter(None, crossed))),
            measurements=(Measurement(what="Spent", value=lead.spent, limit=allowance, unit=" movement points"),),
            marks=(marked(battle, "path", *hexes),),
        )
    )


def _takes_the_fall(battle: Battle, piece: Piece) -> bool:
    """Returns whether it can go on."""
    rule, what = battle.book.rules.falls, f"Fall of {piece.unit}"
    if is_ogre(battle, piece):
        dice = roll(battle, f"{what}, treads lost", rule.ogre_dice)
        verdict = f"Down the cliff, {lose_parts(battle, piece, TREADS, dice.total)}."
        battle.rule(Ruling(verdict=verdict, rules=("falls",), rolls=(dice,)), "loss")
        return not battle.latest(piece).fate
    odds = odds_of(battle.book, rule.attack, profile(battle, piece).defence)
    if odds.is_hopeless and is_on(battle, "hard-falls"):
        odds = at_column(battle.book, rule.hard)
    (outcome,) = throw(battle, f"{what} ({odds})", [odds])
    if outcome.result == D:
        battle.change(piece, halted=True, idle=True)
    elif outcome.result != NONE:
        destroy(battle, [piece])
    fate = {NONE: "finds a way down", D: "is shaken, and can do no more this turn"}.get(outcome.result, "is destroyed")
    verdict = f"Over the cliff ({odds}){f', rolls {outcome.die}' * bool(outcome.die)}: {piece.unit} {fate}."
    ruling = Ruling(verdict=verdict, rules=("falls",), rolls=shown(what, outcome), marks=loss_marks(battle, [piece]))
    battle.rule(ruling, "plain" if outcome.result == NONE else "loss")
    return outcome.result == NONE


def roll_for_hazards(battle: Battle, pieces: Sequence[Piece]) -> None:
    for piece in (piece for piece in still_there(battle, pieces) if piece.hazard):
        terrain = battle.board.terrain.get(piece.hex, "ground")
        die = roll(battle, f"{piece.unit} in the {terrain}")
        struck = die.total <= battle.book.rules.hazards.strikes
        sticks = profile(battle, piece).mobility in ground(battle, piece.hex).sticks
        battle.change(piece, hazard=False, stuck=piece.stuck or (struck and sticks), bogged=struck and not sticks)
        fate = ("is stuck for good" if sticks else "is disabled") if struck else "is unharmed"
        ruling = Ruling(verdict=f"{die.what} rolls {die.total}, and {fate}.", rules=("hazards", terrain), rolls=(die,))
        battle.rule(ruling, "loss" if struck else "plain")
