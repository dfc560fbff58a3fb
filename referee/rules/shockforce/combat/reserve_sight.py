"""A move as the enemy's reserves see it: who could fire, at which mover, and from where on its path."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from referee.geometry.bases import Base, Crowd
from referee.geometry.first_sight import first_glimpse
from referee.geometry.points import centre
from referee.geometry.routes import Route
from referee.geometry.terrain import Ground
from referee.mechanics.interrupting_fire import Checked, WatchedMove
from referee.rules.shockforce.book import Weapon
from referee.rules.shockforce.combat.attacks import Aim, Attacker, aim, immunity, range_fault, reach_of
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import crewman_of
from referee.rules.shockforce.units.figures import profile, reserve_weapons


@dataclass(frozen=True)
class Offer:
    """A unit's chance to fire, and how far into the move it first comes."""

    firers: list[Figure]
    along: float
    only_with: str | None
    """The one-shot weapon, if nothing else can reach."""


@lru_cache(maxsize=1)
def _glimpses_among(bystanders: Crowd, ground: Ground, rules: Hashable) -> dict[Hashable, float | None]:
    """The glimpses worked out so far, by all else that they depend on. They outlast a pause at a question."""
    return {}


class SeenMove(WatchedMove[Figure, Route, Offer, Checked]):
    """Real figures move one at a time, so the movers never hide each other."""

    play: ShockPlay

    def __init__(self, play: ShockPlay, routes: dict[str, Route]) -> None:
        super().__init__(play, routes)
        self.gone = dict.fromkeys(routes, 0.0)
        """How far along its route each has been shot at. Later fire cannot come before that."""
        self._bases: dict[tuple[str, float], Base] = {}
        self._bystanders = play.crowd.without(routes)
        self._glimpses = _glimpses_among(self._bystanders, play.ground, play.ruleset)
        self._out_of_range: set[tuple[str, str]] = set()
        """Each watcher and weapon that can reach no part of the move."""
        self._middle = centre(point for route in routes.values() for point in route.points)
        self._spread = max(self._middle.distance(point) for route in routes.values() for point in route.points)

    def base_at(self, mover: Figure, along: float) -> Base:
        route = self.routes[mover.name]
        if (key := (mover.name, along if along < route.length else route.length)) not in self._bases:
            at, kind = route.at(along), profile(self.play, mover)
            level, shelter = self.play.ground.footing(at, kind.mobility, climbed=mover.climbed)
            self._bases[key] = Base(mover.name, at, kind.base / 2, level, shelter)
        return self._bases[key]

    def pause_at(self, along: float) -> dict[str, float]:
        """Stands the movers this far into their move. Returns how far that is for each."""
        reached = {m.name: min(max(along, self.gone[m.name]), self.routes[m.name].length) for m in self.movers}
        for mover in self.movers:
            self.play.change(mover, at=self.routes[mover.name].at(reached[mover.name]))
        return reached

    def watchers(self) -> list[Figure]:
        play = self.play
        waiting = (f for f in play.state.on_table() if f.reserve and play.side(f) != self.side)
        return [figure for figure in waiting if not profile(play, figure).crewed or self._is_manned(figure)]

    def _is_manned(self, gun: Figure) -> bool:
        """A trooper who is holding a shot of his own is not at the gun."""
        crewman = crewman_of(self.play, gun)
        return crewman is not None and not crewman.reserve

    def offers(self) -> dict[str, Offer]:
        units: dict[str, list[Figure]] = {}
        for watcher in self.watchers():
            if watcher.name not in self.answered:
                units.setdefault(watcher.unit, []).append(watcher)
        offers = {u: self._offer(some, one_shot=False) or self._offer(some, one_shot=True) for u, some in units.items()}
        return {unit: offer for unit, offer in offers.items() if offer}

    def _offer(self, watchers: list[Figure], *, one_shot: bool) -> Offer | None:
        firers, first, used, movers = {}, math.inf, "", self.movers
        for watcher in watchers:
            weapons = (w for w in reserve_weapons(self.play, watcher) if self.play.book.weapons[w].one_shot == one_shot)
            for weapon in (weapon for weapon in weapons if (watcher.name, weapon) not in self._out_of_range):
                if (along := self._soonest(watcher, weapon, movers, first)) is not None:
                    firers[watcher.name], first, used = watcher, min(first, along), weapon
        return Offer(list(firers.values()), first, used if one_shot else None) if firers else None

    def glimpse(self, watcher: Figure, weapon: str, mover: Figure, after: float = 0) -> float | None:
        """The first point of the mover's path, no sooner than `after`, at which this weapon could hit it."""
        after, route = max(after, self.gone[mover.name]), self.routes[mover.name]
        if immunity(self.play, self.play.side(watcher), mover):
            return None
        key = (self.play.base(watcher), watcher.facing, weapon, mover.profile, mover.climbed, after, route.points)
        if key not in self._glimpses:
            self._glimpses[key] = self._watch(watcher, weapon, mover, after)
        return self._glimpses[key]

    def _watch(self, watcher: Figure, weapon: str, mover: Figure, after: float) -> float | None:
        play, route, eye = self.play, self.routes[mover.name], self.play.base(watcher)
        arms = play.book.weapons[weapon]
        reach, restricted = self._reach(arms, eye, mover), arms.minimum or arms.arc < 360
        if not route.stretches_within(eye.at, reach):
            return None
        return first_glimpse(
            play.ground,
            self._bystanders,
            eye,
            route,
            partial(self.base_at, mover),
            reach=reach,
            after=after,
            wanted=lambda base: not (restricted and range_fault(play, watcher, weapon, base)),
        )

    def _reach(self, arms: Weapon, eye: Base, mover: Figure) -> float:
        return arms.range or reach_of(self.play, arms, eye, self.base_at(mover, 0))

    def _soonest(self, watcher: Figure, weapon: str, movers: Sequence[Figure], to_beat: float) -> float | None:
        """Its first glimpse of any mover. To save time, one that comes after `to_beat` may not be the first."""
        eye, arms, starts = self.play.base(watcher), self.play.book.weapons[weapon], []
        too_far = arms.range and eye.at.distance(self._middle) > arms.range + self._spread + 0.01
        for mover in () if too_far else movers:
            if stretches := self.routes[mover.name].stretches_within(eye.at, self._reach(arms, eye, mover)):
                starts.append((stretches[0][0], mover))
        if not starts:
            self._out_of_range.add((watcher.name, weapon))
        found: list[float] = []
        for start, mover in sorted(starts, key=lambda pair: pair[0]):
            if found and start >= min(to_beat, *found):
                break
            if (along := self.glimpse(watcher, weapon, mover)) is not None:
                found.append(along)
        return min(found, default=None)

    def aim_at(self, who: Attacker, mover: Figure, along: float, *, in_sight: bool = False) -> Aim:
        along = min(max(along, self.gone[mover.name]), self.routes[mover.name].length)
        base = self.base_at(mover, along)
        return aim(self.play, who, mover, at=base, crowd=self._bystanders, along=along, in_sight=in_sight)

    def aims(self, who: Attacker, targets: Sequence[Figure], after: float) -> list[Aim]:
        """Its first legal aim at each target that offers one."""
        assert who.figure
        glimpses = ((target, self.glimpse(who.figure, who.weapon, target, after)) for target in targets)
        aims = (self.aim_at(who, target, along, in_sight=True) for target, along in glimpses if along is not None)
        return [aim for aim in aims if not aim.fault]
