"""The figures that take one order together, and their strength as a body."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import median_high
from typing import NamedTuple

from referee.engine.parties import enemy_of, side_of
from referee.geometry.points import Point, centre, within
from referee.rules.shockforce.book import BUGS
from referee.rules.shockforce.bot.worth import Rating
from referee.rules.shockforce.combat.attacks import immunity
from referee.rules.shockforce.combat.casualties import brain_is_dead
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import spread_of
from referee.rules.shockforce.units.cohesion import are_characters


def parties(play: ShockPlay, squad: Sequence[Figure]) -> dict[str, list[Figure]]:
    """A unit's figures, under the names by which they are given orders."""
    found: dict[str, list[Figure]] = {}
    apart = are_characters(play, squad) and _act_apart(play, squad)
    for figure in squad:
        found.setdefault(figure.name if apart or figure.captive or figure.maddened else figure.unit, []).append(figure)
    return found


def _act_apart(play: ShockPlay, characters: Sequence[Figure]) -> bool:
    some_have_acted = len({figure.activated for figure in characters}) > 1
    return some_have_acted or not within(spread_of(characters), play.book.rules.characters.together)


def takes_orders(figure: Figure) -> bool:
    return not (figure.activated or figure.takes_no_orders or figure.maddened)


def units_waiting(play: ShockPlay, side: str) -> list[str]:
    if play.state.activations_over or (side == BUGS and brain_is_dead(play)):
        return []
    return list(dict.fromkeys(figure.unit for figure in side_of(play, side) if takes_orders(figure)))


class Guns(NamedTuple):
    """A group's guns of one range, and how many chargers they should halt after moving, or after standing still."""

    range: float
    moved: float
    still: float


@dataclass(frozen=True, eq=False, slots=True)
class Group:
    name: str
    figures: Sequence[Figure]
    ratings: Sequence[Rating]
    middle: Point
    spread: float
    """From its middle to the edge of its outermost base."""
    radius: float
    """Of its first figure's base."""
    move: float
    idle: bool
    """It has yet to be given its order this turn."""
    exposed: Sequence[Figure]
    """Those that the enemy can attack."""
    sheltered: bool
    worth: float
    """Of all its figures, like its kills and its toughness."""
    kills: float
    toughness: float
    range: float
    """Within which at least half of it can shoot."""
    guns: Sequence[Guns]
    """The shortest range first."""

    @property
    def lead(self) -> Figure:
        return self.figures[0]

    def reserves(self) -> list[tuple[float, float]]:
        """For each gun that is on reserve, its range and how many chargers it should halt."""
        armed = zip(self.figures, self.ratings, strict=True)
        return [(gun.range, f.reserve * gun.halts[f.steady]) for f, gun in armed if gun.range and f.reserve]

    def gap(self, point: Point) -> float:
        """From the centre of its nearest figure."""
        return min([math.dist(figure.at, point) for figure in self.figures])


def group_of(play: ShockPlay, name: str, figures: Sequence[Figure], ratings: tuple[Rating, ...], worth: float) -> Group:
    middle, bases = centre([figure.at for figure in figures]), [play.base(figure) for figure in figures]
    enemy = enemy_of(play, play.side(figures[0]))
    outside = [figure for figure, base in zip(figures, bases, strict=True) if not base.shelter]
    move, kills, toughness, median_range, guns = _strength(ratings)
    return Group(
        name,
        figures,
        ratings,
        middle,
        spread=max([math.dist(middle, base.at) + base.radius for base in bases]),
        radius=bases[0].radius,
        move=move,
        idle=any(map(takes_orders, figures)),
        exposed=[figure for figure in outside if not immunity(play, enemy, figure)],
        sheltered=not outside,
        worth=worth,
        kills=kills,
        toughness=toughness,
        range=median_range,
        guns=guns,
    )


@lru_cache(maxsize=256)
def _strength(ratings: tuple[Rating, ...]) -> tuple[float, float, float, float, list[Guns]]:
    ranges = [rating.range for rating in ratings]
    return (
        min(rating.move for rating in ratings),
        math.fsum(rating.kills for rating in ratings),
        math.fsum(rating.toughness for rating in ratings),
        median_high(ranges),
        [_guns(ratings, inches) for inches in sorted(set(ranges)) if inches],
    )


def _guns(ratings: Sequence[Rating], inches: float) -> Guns:
    alike = [rating for rating in ratings if rating.range == inches]
    moved, still = (math.fsum([rating.attacks * rating.halts[stood] for rating in alike]) for stood in (False, True))
    return Guns(inches, moved, still)
