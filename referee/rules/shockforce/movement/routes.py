"""Planning a move: each model's route."""

import math
from collections.abc import Sequence

from referee.common.wording import listed
from referee.engine.commands.names import Party, Place
from referee.engine.parties import called
from referee.engine.rulings import Measurement, mark
from referee.geometry import formations
from referee.geometry.bases import Base, nearest_first
from referee.geometry.free_spots import has_room
from referee.geometry.notation import inches
from referee.geometry.paths import Walker
from referee.geometry.points import Point, within
from referee.geometry.routes import Route
from referee.geometry.terrain import Feature
from referee.mechanics.holes import Hole
from referee.mechanics.moves import Move, Routes, effort_of, middle_of, no_way
from referee.rules.shockforce.combat.attacks import is_spared
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.cohesion import command_radius, leader_of
from referee.rules.shockforce.units.figures import house_topics, mobility_of, move_of, profile

_NEAR_ENOUGH = 1.0
_HOLE_LIP = 0.05
"""Lets a base touch a hole without touching the cliff beside it."""


class ShockMove(Move[Figure]):
    """Some models of one unit about to move. Their leader goes first."""

    play: ShockPlay

    def __init__(
        self, play: ShockPlay, figures: Sequence[Figure], *, roof: bool = False, allowance: float | None = None
    ) -> None:
        leader = leader_of(play, figures)
        super().__init__(play, [leader, *(figure for figure in figures if figure is not leader)])
        self.roof = roof
        self._spared = all(is_spared(play, figure) for figure in figures)
        self._side = play.side(leader)
        moves = [max(move_of(play, f) - f.head_start, 0) if allowance is None else allowance for f in self.movers]
        reach = max(moves) + max(self.middle.distance(f.at) + play.base(f).radius for f in self.movers) + 0.01
        near = (base for base in play.crowd.around(self.middle, reach) if base.name not in self.names)
        solids = [base for base in near if self._is_solid(base)]
        self.walkers = [
            Walker(
                play.ground,
                play.base(figure),
                mobility=mobility_of(play, figure),
                allowance=move,
                solids=solids,
                climb_within=play.book.rules.movement.climb_within,
                to_roof=roof,
                effort=effort_of(play),
            )
            for figure, move in zip(self.movers, moves, strict=True)
        ]

    def _is_solid(self, base: Base) -> bool:
        play, other = self.play, self.play.state.models[base.name]
        if play.side(other) == self._side:
            return profile(play, other).solid
        if self._spared:
            # Otherwise the pursuers could pen the VIPs in until their safety ran out.
            return False
        # Those inside a building and those on its roof are not in each other's way.
        return not base.shelter and (self.roof or not base.level or not play.ground.building_at(base.at))

    @property
    def origin(self) -> Point:
        """Where a vector starts: the entry point, for arrivals that still stand where they were set down."""
        entry = self.movers[0].entered_at
        untouched = entry and all(within(abs(entry.distance(f.at) - f.head_start), 0) for f in self.movers)
        return entry if entry and untouched else self.middle

    @property
    def command_radius(self) -> float:
        """There is no limit unless the first mover leads the whole unit."""
        play, leader = self.play, self.movers[0]
        squad = play.state.on_table(leader.unit)
        radius = command_radius(play, squad) if leader_of(play, squad).name == leader.name else None
        return radius or math.inf

    def into_contact(self, targets: Sequence[Figure], *, vanish: bool = False) -> Routes:
        """Spread over as many of the targets as they can touch without losing cohesion."""
        bases, leader = [self.play.base(target) for target in targets], self.walkers[0].base
        if not any(formations.can_reach(walker, base) for walker in self.walkers for base in bases):
            # With a way still to go, it keeps its formation.
            goal = formations.beside(leader, nearest_first(leader.at, bases)[0])
            return formations.march(self.walkers, self.standing, goal, command=self.command_radius)
        widest = routes = formations.charge(self.walkers, self.standing, bases, vanish=vanish)
        nearest, contacts = nearest_first(widest[leader.name].end, bases), self._contacts(widest, bases)
        while not all(
            within(route.end.distance(routes[leader.name].end), self.command_radius) for route in routes.values()
        ):
            nearest = nearest[: len(nearest) * 2 // 3]
            if not nearest or not contacts or self.walkers[0].effort.spent:
                return widest
            routes = formations.charge(self.walkers, self.standing, nearest, vanish=vanish)
            if self._contacts(routes, bases) < contacts:
                return widest
        return routes

    def _contacts(self, routes: Routes, targets: Sequence[Base]) -> int:
        ends = (walker.base._replace(at=routes[walker.base.name].end) for walker in self.walkers)
        gap = self.play.book.rules.assault.gap
        return sum(any(within(end.gap(target), gap) for target in targets) for end in ends)

    def to(self, target: Party[Figure] | Place) -> Routes:
        """As far as it can: into contact with models, into an area, or up to a barrier."""
        if isinstance(target, Party):
            friend = self.play.side(target.models[0]) == self._side
            if friend and len(self.movers) > 1 and not profile(self.play, target.models[0]).solid:
                return self.beside(target)
            return self.into_contact(target.models)
        feature = target.fixture
        if isinstance(feature, Hole) and len(self.movers) == 1:
            return self.up_to(feature)
        if not isinstance(feature, Feature):
            return self.toward(target.at)
        if not feature.kind.linear and feature.crossing(self.walkers[0].mobility) in ("free", "roof"):
            return formations.file_into(self.walkers, self.standing, feature.shape)
        floor, routes = formations.StandingBases(self.standing), {}
        for walker in self.walkers:
            base = walker.base
            routes[base.name] = floor.walk(
                walker, feature.shape.nearest_edge(base.at).toward(base.at, base.radius + 0.01)
            )
        return routes

    def up_to(self, hole: Hole) -> Routes:
        """One model, until its base touches a hole."""
        return formations.charge(self.walkers, self.standing, [Base(hole.name, hole.at, _HOLE_LIP)])

    def exactly(self, goal: Point) -> Routes:
        """With its middle on the goal. A move that cannot get there is a breach."""
        shift, middle = self.origin.distance(goal), self.middle
        just_arrived = all(f.head_start and within(shift, move_of(self.play, f)) for f in self.movers)
        if len(self.movers) == 1:
            walker, base = self.walkers[0], self.walkers[0].base
            if has_room(goal, base.radius, self.standing) and (route := walker.reach(goal)):
                return {base.name: route}
        elif self._most_can_reach(goal):
            return self._nearly(goal)
        if just_arrived and not self.play.forced:
            return self._nearly(goal)
        self._refuse(goal)
        floor, routes = formations.StandingBases(self.standing), {}
        for walker in self.walkers:
            wanted = self.play.ground.clamp(walker.base.at.shifted(middle, goal))
            spot = wanted if floor.has_room(wanted, walker.base.radius) else floor.open_spot(walker, wanted)
            routes[walker.base.name] = floor.end(walker, walker.route(spot) or Route([walker.base.at, spot]))
        return routes

    def _nearly(self, goal: Point) -> Routes:
        """As near to the goal as there is room for, with a warning if that is far from it."""
        routes = self.toward(goal)
        off = middle_of(routes).distance(goal)
        if off > _NEAR_ENOUGH:
            there = dict.fromkeys(self.play.state.models[b.name].unit for b in nearest_first(goal, self.standing, 5))
            cause = f"for {listed(there)}" if there else "for the terrain"
            self.play.say(f"{self.movers[0].unit} ends {inches(off)} from {goal}, making way {cause}.", "warning")
        return routes

    def _most_can_reach(self, goal: Point) -> bool:
        """A squad is not held up because a few of it would clip a corner: they fall a little short."""
        floor, middle = formations.StandingBases(self.standing), self.middle
        if not any(within(middle.distance(goal), walker.allowance) for walker in self.walkers):
            return False
        misses = 0
        for hits, walker in enumerate(self.walkers, start=1):
            misses += not walker.reach(floor.open_spot(walker, walker.base.at.shifted(middle, goal)))
            if 2 * (hits - misses) >= len(self.walkers):
                return True
        return False

    def _refuse(self, goal: Point) -> None:
        play, name, middle = self.play, called(self.play, self.movers), self.middle
        walker = next((w for w in self.walkers if not w.reach(w.base.at.shifted(middle, goal))), self.walkers[0])
        base, spot = walker.base, walker.base.at.shifted(middle, goal)
        route, barrier = walker.route(spot), walker.barrier(spot)
        under = [other.name for other in self.standing if other.overlaps(base._replace(at=spot))]
        rules = [
            "movement",
            *house_topics(play, play.state.models[base.name]),
            *([barrier.piece.kind] if barrier else []),
        ]
        if route and not within(route.cost, walker.allowance):
            extras = dict.fromkeys([*([barrier] if barrier else []), *(toll.feature for toll in route.tolls)])
            because = f", counting {listed(feature.name for feature in extras)}," if extras else ""
            needs = inches(route.cost, walker.allowance)
            left = " left from its entry point" if play.state.models[base.name].head_start else ""
            verdict = f"{base.name} needs {needs}{because} and has {inches(walker.allowance)}{left}."
            rules += [feature.piece.kind for feature in extras]
        elif under:
            verdict, rules = f"{base.name} would stand on {listed(under)}.", ["bases"]
        else:
            verdict = no_way(walker, spot, barrier.name if barrier else "the enemy")
        play.breach(
            verdict,
            *rules,
            cure=f"Go as far as possible with move {name} to {goal}",
            measurements=(Measurement(what="Move", value=route.cost, limit=walker.allowance),) if route else (),
            marks=(
                mark("blocked", *(route or Route([base.at, spot])).points),
                mark("ring", base.at, radius=walker.allowance),
            ),
        )


def walker(play: ShockPlay, figure: Figure) -> Walker | None:
    return ShockMove(play, [figure]).walkers[0] if move_of(play, figure) else None
