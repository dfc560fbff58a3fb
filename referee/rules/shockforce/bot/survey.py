"""The table as a bot sizes it up before an order: the forces, the clock, and what is on its way."""

import math
from functools import cached_property
from operator import is_
from statistics import fmean

from referee.common.memo import by_identity
from referee.engine.forces import squad_of
from referee.geometry.points import Point, centre
from referee.geometry.terrain import Feature, Ground, Terrain
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.bot.groups import Group, group_of, parties
from referee.rules.shockforce.bot.worth import Rating, Worth, worth_in
from referee.rules.shockforce.combat.casualties import aboard
from referee.rules.shockforce.events.ship import landed_ship
from referee.rules.shockforce.state import Due, Figure, ShockPlay
from referee.rules.shockforce.units.figures import profile

FORESIGHT = 3
"""How many turns ahead a bot counts on what is still to come."""


def ramp(value: float, none_at: float, full_at: float) -> float:
    """Runs evenly from 0 to 1 between two limits, so that an inch never turns a judgement over."""
    if none_at == full_at:
        return float(value == full_at)
    share = (value - none_at) / (full_at - none_at)
    return 0.0 if share < 0 else 1.0 if share > 1 else share


@by_identity(8)
def _groups_under(worth: Worth, ground: Ground, future: float) -> dict[str, tuple[list[Figure], list[Group]]]:
    """Each unit's figures and groups. An order changes few units, so the rest need not be sized up again."""
    return {}


class Survey:
    def __init__(self, play: ShockPlay, side: str) -> None:
        self.play, self.side, self.worth = play, side, worth_in(play)
        self.turns_left = self._last_turn() - play.state.turn
        """After this one. Infinite, if the side knows of no end."""
        self._future = ramp(self.turns_left + 1, 0, FORESIGHT)
        self._due: dict[str, Due] = {due.effect: due for due in play.state.due if due.effect not in play.state.settled}

    def _last_turn(self) -> float:
        """As the scenario has it. The umpire's `turns` option is his secret, and the missile is kept from the bugs."""
        scenario = self.play.scenario
        last = scenario.turns or (len(scenario.cards) + 1 if scenario.cards else 0)
        is_known = last >= self.play.state.turn and not (scenario.missile and self.side == BUGS)
        return last if is_known else math.inf

    def rating(self, figure: Figure) -> Rating:
        return self.worth.of(self.play.side(figure), figure, self.play.state.models.get(figure.captive))

    def value(self, rating: Rating) -> float:
        return rating.points + self._future * rating.promise

    def value_of(self, figure: Figure) -> float:
        """What its death is worth to its enemy."""
        own = self.value(self.rating(figure))
        if not profile(self.play, figure).seats:
            return own
        # With the ship go those aboard, and the hopes of those who are not.
        hopes = (self.worth.scored(MI, "evacuated", f.profile) for f in self.play.state.on_table())
        return own + math.fsum([*map(self.passenger_value, aboard(self.play)), *hopes])

    def passenger_value(self, figure: Figure) -> float:
        """The difference between flying it out and losing it."""
        return self.worth.scored(MI, "evacuated", figure.profile) + self.worth.scored(BUGS, "killed", figure.profile)

    def _groups(self, side: str) -> list[Group]:
        play, groups = self.play, list[Group]()
        kept = _groups_under(self.worth, play.ground, self._future)
        for unit, squad in play.state.by_unit().items():
            if play.state.units[unit].side == side:
                figures, found = kept.get(unit, ([], []))
                if len(figures) != len(squad) or not all(map(is_, figures, squad)):
                    found = [self._group(name, party) for name, party in parties(play, squad).items()]
                    # A ship's worth and a VIP's safety turn on more than their own figures.
                    if not (profile(play, squad[0]).seats or any(figure.escaped_on for figure in squad)):
                        kept[unit] = squad, found
                groups += found
        return groups

    def _group(self, name: str, figures: list[Figure]) -> Group:
        ratings = tuple(map(self.rating, figures))
        worth = math.fsum(map(self.value, ratings) if ratings[0].move else map(self.value_of, figures))
        return group_of(self.play, name, figures, ratings, worth)

    @cached_property
    def humans(self) -> list[Group]:
        return self._groups(MI)

    @cached_property
    def bugs(self) -> list[Group]:
        return self._groups(BUGS)

    @cached_property
    def foes(self) -> list[Group]:
        """Those that can be attacked."""
        return [group for group in (self.bugs if self.side == MI else self.humans) if group.exposed]

    @cached_property
    def arrivals(self) -> list[Rating]:
        """One squad of the bugs' reinforcements."""
        plan = self.play.scenario.reinforcements
        return (
            [self.worth.of_profile(BUGS, kind) for kind in squad_of(self.play, plan.squad).models] if plan.table else []
        )

    @property
    def squads_a_turn(self) -> float:
        return fmean(self.play.scenario.reinforcements.table or [0])

    def due(self, effect: str) -> Due | None:
        return self._due.get(effect)

    @cached_property
    def ship(self) -> Figure | None:
        return landed_ship(self.play)

    @property
    def ship_is_here(self) -> bool:
        """It has landed, or will at the end of this turn."""
        return bool(self.ship or self.due("ship"))

    @cached_property
    def turns_to_the_ship(self) -> int | None:
        """Until the first turn in which its card could be drawn. None if no ship is to come."""
        state, first = self.play.state, 2
        if self.ship_is_here:
            return 0
        for section in self.play.scenario.events if "ship" not in state.events.drawn else ():
            if "ship" in section:
                return max(first - state.turn, 0)
            first += len(section)
        return None

    @cached_property
    def landing(self) -> Point | None:
        """Where the ship stands, or is expected."""
        if self.turns_to_the_ship is None:
            return None
        if known := self.ship or self.due("ship"):
            return known.at
        return centre([mark.at for mark in self.play.state.landmarks if mark.landing] or [self.play.ground.middle])

    @property
    def hull(self) -> float:
        """The ship's radius."""
        return self.play.book.profiles[self.ship.profile if self.ship else self.play.scenario.ship].base / 2

    @cached_property
    def base(self) -> Terrain | None:
        name = self.play.state.amendments.base or self.play.scenario.base
        return next((piece for piece in self.play.state.terrain if piece.name == name), None)

    @cached_property
    def shelters(self) -> list[Feature]:
        return [feature for feature in self.play.ground.joined if feature.kind.shelter]

    def shelter_near(self, point: Point) -> Feature | None:
        if len(self.shelters) == 1:
            return self.shelters[0]
        return min(self.shelters, key=lambda feature: feature.shape.distance(point), default=None)
