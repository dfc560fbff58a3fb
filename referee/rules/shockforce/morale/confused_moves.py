"""What one confused bug does with its roll."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from referee.chance.dice import D6, Throw
from referee.chance.scatter import roll_scatter
from referee.engine.commands.names import Party
from referee.engine.parties import side_of
from referee.engine.questions import scatter_question
from referee.engine.rulings import Ruling, rolled
from referee.engine.speech import announce, opening, pointed_out
from referee.geometry.bases import nearest_first
from referee.geometry.edges import EDGES, Edge, nearest_on
from referee.geometry.formations import StandingBases
from referee.geometry.notation import exact_direction, inches
from referee.geometry.paths import Walker
from referee.geometry.points import Point, within
from referee.mechanics.holes import Hole
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.attacks import attacker, can_be_struck
from referee.rules.shockforce.combat.casualties import take_off_table
from referee.rules.shockforce.combat.shooting import attack_models, usable_weapons
from referee.rules.shockforce.combat.targeting import aims_by_firer, nearest_fault
from referee.rules.shockforce.morale.surroundings import Surroundings
from referee.rules.shockforce.movement.moves import make_move
from referee.rules.shockforce.movement.routes import ShockMove
from referee.rules.shockforce.speech import rolled_by
from referee.rules.shockforce.state import FLED, Figure, ShockPlay
from referee.rules.shockforce.turn.activation import attacks_left
from referee.rules.shockforce.units.figures import in_contact, move_of, reserve_weapons

_MARGIN = 7
"""Inches beyond a bug's move in which it may meet a base, or be the middle of a template."""
_MOST_EXITS, _MOST_SPOTS = 6, 3
"""A fleeing bug looks for a way to so many exits, and to so many spots at each."""


def act_on_roll(play: ShockPlay, table: Surroundings, bug: Figure, throw: Throw) -> None:
    rule = play.book.rules.confusion
    if throw.total <= rule.attacks_on:
        what, act, reach = "attacks", _attack, _hunting_ground(play, table, bug)
    elif throw.total <= rule.wanders_on:
        what, act, reach = "wanders", _wander, rule.wander.most
    else:
        what, act, reach = "flees", _flee, rule.flee
    table.show(table.near(bug.at, _under_the_guns(play, bug, reach) + _MARGIN))
    verdict = opening(f"{pointed_out(play, bug)} {what}, on a roll of {throw.total}.")
    play.rule(Ruling(verdict=verdict, rules=("confusion",), rolls=(rolled("Confusion", D6, throw),)))
    act(play, bug)
    play.change(bug, moved=True)


def call_out_rolls(play: ShockPlay, bugs: Sequence[Figure]) -> None:
    """Rolls for each, and leaves the players to carry that out."""
    rule, throws = play.book.rules.confusion, {bug.name: play.streams.roll(D6) for bug in bugs}
    attackers = [bug for bug in bugs if throws[bug.name].total <= rule.attacks_on]
    runners = [bug for bug in bugs if throws[bug.name].total > rule.wanders_on]
    lines = [f"Attack the nearest model, with fire: {pointed_out(play, attackers)}."] if attackers else []
    for bug in bugs:
        if rule.attacks_on < throws[bug.name].total <= rule.wanders_on:
            way = roll_scatter(play.streams, hit_faces=play.book.rules.scatter.hit_faces, distance=rule.wander)
            goes = f'wanders {way.distance}" {exact_direction(way.bearing)}' if way.distance else "stays put"
            lines.append(opening(f"{pointed_out(play, bug)} {goes}."))
    if runners:
        flight = f"Flee {inches(rule.flee)} toward the nearest edge or hole"
        lines.append(f"{flight}, and remove any that get there: {pointed_out(play, runners)}.")
    rolls = tuple(rolled("Confusion", D6, throw) for throw in throws.values())
    announce(play, Ruling(verdict="\n".join(lines), rules=("confusion",), rolls=rolls))


def _range_of(play: ShockPlay, figure: Figure) -> float:
    return max((play.book.weapons[weapon].range or 0 for weapon in reserve_weapons(play, figure)), default=0)


def _hunting_ground(play: ShockPlay, table: Surroundings, bug: Figure) -> float:
    """Far enough to take in its move, its weapon's range and the nearest model."""
    reach = max(move_of(play, bug) + _range_of(play, bug), 1)
    while reach < math.hypot(play.state.width, play.state.depth) and not any(
        other.name != bug.name and can_be_struck(play, BUGS, other) for other in table.near(bug.at, reach)
    ):
        reach *= 2
    return reach


def _under_the_guns(play: ShockPlay, bug: Figure, reach: float) -> float:
    """The reach, widened to any reserve that may have a shot, since whoever stands between can block that."""
    watchers = ((bug.at.distance(human.at), human) for human in side_of(play, MI) if human.reserve)
    return max([reach, *(apart for apart, human in watchers if apart <= reach + _range_of(play, human))])


def _attack(play: ShockPlay, bug: Figure) -> None:
    others = (play.state.models[base.name] for base in nearest_first(bug.at, play.crowd) if base.name != bug.name)
    prey = next((other for other in others if can_be_struck(play, BUGS, other)), None)
    if not prey:
        return
    if in_contact(play, bug, prey):
        play.change(bug, facing=bug.at.bearing(prey.at))
    else:
        move = ShockMove(play, [bug])
        routes = move.into_contact([prey])
        make_move(move, routes, facing=routes[bug.name].end.bearing(prey.at))
    bug, prey = play.latest(bug), play.latest(prey)
    weapons = [weapon for weapon in usable_weapons(play, bug, None) if attacks_left(play, bug, weapon)]
    attackers = [attacker(play, bug, weapon, still=False) for weapon in weapons]
    if attackers and not bug.fate and not prey.fate and not nearest_fault(aims_by_firer(play, attackers, [prey])):
        attack_models(play, attackers, Party(prey.name, (prey,), whole=False), None)


def _wander(play: ShockPlay, bug: Figure) -> None:
    hit_faces, distance = play.book.rules.scatter.hit_faces, play.book.rules.confusion.wander
    question, who = scatter_question(play.streams, f"{bug.name} wanders", hit_faces, distance), pointed_out(play, bug)
    instruction = f"the scatter die and {distance.in_words}, for where it goes"
    deviation = play.ask(rolled_by(play, BUGS, question, opening(f"{who} wanders"), instruction))
    if not deviation.distance:
        play.say(opening(f"{who} stays put, on a hit."))
        return
    move = ShockMove(play, [bug], allowance=deviation.distance)
    walker = move.walkers[0]
    route = walker.straight(bug.at.step(deviation.bearing, deviation.distance))
    make_move(move, {bug.name: StandingBases(move.standing).end(walker, route)})


def _flee(play: ShockPlay, bug: Figure) -> None:
    move = ShockMove(play, [bug], allowance=play.book.rules.confusion.flee)
    walker, who = move.walkers[0], pointed_out(play, bug)
    goal, leeway = _way_out(play, walker)
    route = walker.toward(goal)
    if not (escapes := within(route.end.distance(goal), leeway)):
        route = StandingBases(move.standing).end(walker, route)
    make_move(move, {bug.name: route}, leaving=[bug.name] if escapes else [])
    bug = play.latest(bug)
    if escapes and not bug.fate and not bug.stopped:
        take_off_table(play, bug, FLED)
        announce(play, opening(f"{who} has left the table."))


def _way_out(play: ShockPlay, walker: Walker) -> tuple[Point, float]:
    """Where it makes for, at the nearest edge or open hole that it can get to, and how near it must come."""
    start, radius = walker.base.at, walker.base.radius
    exits: list[tuple[Point, Sequence[Point], float]] = [
        (nearest_on(play.ground, edge, start), _along(play, edge, start), radius) for edge in EDGES
    ]
    holes = sorted((hole for hole in play.state.holes if hole.open), key=lambda hole: start.distance(hole.at))
    exits += [(hole.at, list(_round(hole, start, radius)), 0.0) for hole in holes[:_MOST_EXITS]]
    exits.sort(key=lambda way: start.distance(way[0]))
    for _, spots, leeway in exits[:_MOST_EXITS]:
        for spot in islice(filter(walker.can_stand, spots), _MOST_SPOTS):
            if walker.route(spot) or walker.climb(spot):
                return spot, leeway + 0.02
    return exits[0][0], radius + 0.02


def _along(play: ShockPlay, edge: Edge, start: Point) -> list[Point]:
    """The nearest spot of the edge, and then some to each side, in case terrain covers it."""
    asides = (Point(start.x + aside, start.y + aside) for aside in (0, 2, -2, 4, -4))
    return [nearest_on(play.ground, edge, aside) for aside in asides]


def _round(hole: Hole, start: Point, radius: float) -> Iterator[Point]:
    """Where a base is at the hole, nearest first. One in a cliff can be touched only from in front."""
    yield hole.at.toward(start, min(radius, start.distance(hole.at)))
    for gap in (0.1, 1):
        ring = (hole.at.step((hole.facing or 0) + turn, radius + gap) for turn in range(0, 360, 30))
        yield from sorted(ring, key=start.distance)
