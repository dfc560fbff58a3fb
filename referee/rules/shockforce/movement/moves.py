"""Moves: planning each model's route, and carrying the move out under the enemy's reserve fire."""

import math
from collections.abc import Collection, Sequence

from referee.common.wording import agreeing, listed
from referee.engine.commands.names import Party, Place
from referee.engine.parties import called
from referee.engine.rulings import Measurement, Modifier, Ruling, mark, measured
from referee.geometry import formations
from referee.geometry.bases import Base, nearest_first
from referee.geometry.free_spots import has_room
from referee.geometry.notation import compass, inches
from referee.geometry.paths import Walker
from referee.geometry.points import Point, centre, within
from referee.geometry.routes import Route
from referee.geometry.terrain import Feature
from referee.mechanics.holes import Hole
from referee.rules.shockforce.combat.attacks import is_spared
from referee.rules.shockforce.combat.reserve_fire import run_the_gauntlet
from referee.rules.shockforce.movement.fences import crush_fences
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import house_topics, mobility_of, move_of, profile
from referee.rules.shockforce.units.leaders import command_radius, leader_of

Routes = dict[str, Route]

_NEAR_ENOUGH = 1.0
_HOLE_LIP = 0.05
"""Lets a base touch a hole without touching the cliff beside it."""


class Move:
    """Some models of one unit about to move. The first of them leads."""

    def __init__(
        self, play: ShockPlay, figures: Sequence[Figure], *, roof: bool = False, allowance: float | None = None
    ) -> None:
        leader = leader_of(play, figures)
        self.play, self.roof = play, roof
        self.figures = [leader, *(figure for figure in figures if figure is not leader)]
        moving = {figure.name for figure in figures}
        self.standing = [base for base in play.crowd if base.name not in moving]
        self._spared = all(is_spared(play, figure) for figure in figures)
        self._side = play.side(leader)
        solids = [base for base in self.standing if self._is_solid(base)]
        self.walkers = [
            Walker(
                play.ground,
                play.base(figure),
                mobility=mobility_of(play, figure),
                allowance=max(move_of(play, figure) - figure.head_start, 0) if allowance is None else allowance,
                solids=solids,
                climb_within=play.book.rules.movement.climb_within,
                to_roof=roof,
            )
            for figure in self.figures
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
    def middle(self) -> Point:
        return centre(figure.at for figure in self.figures)

    @property
    def origin(self) -> Point:
        """Where a vector starts: for arrivals that still stand where they were set down, their entry point."""
        entry = self.figures[0].entered_at
        untouched = entry and all(within(abs(entry.distance(f.at) - f.head_start), 0) for f in self.figures)
        return entry if entry and untouched else self.middle

    @property
    def _command(self) -> float:
        """How far the rest may end from the first: no limit, unless it leads their unit."""
        play, leader = self.play, self.figures[0]
        squad = play.state.on_table(leader.unit)
        radius = command_radius(play, squad) if leader_of(play, squad).name == leader.name else None
        return radius or math.inf

    def toward(self, goal: Point) -> Routes:
        """In formation, with its middle as near to the goal as it can get."""
        lead = self.figures[0].at.shifted(self.middle, goal)
        return formations.march(self.walkers, self.standing, lead, command=self._command)

    def heading(self, bearing: float) -> Routes:
        return self.toward(self.middle.step(bearing, min(walker.allowance for walker in self.walkers)))

    def into_contact(self, targets: Sequence[Figure], *, vanish: bool = False) -> Routes:
        """Spread over as many of the targets as they can touch without losing cohesion."""
        bases, leader = [self.play.base(target) for target in targets], self.walkers[0].base
        if not any(formations.can_reach(walker, base) for walker in self.walkers for base in bases):
            # With a way still to go, it keeps its formation.
            goal = formations.beside(leader, nearest_first(leader.at, bases)[0])
            return formations.march(self.walkers, self.standing, goal, command=self._command)
        widest = routes = formations.charge(self.walkers, self.standing, bases, vanish=vanish)
        nearest, contacts = nearest_first(widest[leader.name].end, bases), self._contacts(widest, bases)
        while not all(within(route.end.distance(routes[leader.name].end), self._command) for route in routes.values()):
            nearest = nearest[: len(nearest) * 2 // 3]
            if not nearest or not contacts:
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
            if friend and len(self.figures) > 1 and not profile(self.play, target.models[0]).solid:
                return self.toward(target.at.toward(self.middle, min(4, target.at.distance(self.middle))))
            return self.into_contact(target.models)
        feature = target.fixture
        if isinstance(feature, Hole) and len(self.figures) == 1:
            return self.up_to(feature)
        if not isinstance(feature, Feature):
            return self.toward(target.at)
        if not feature.kind.linear and feature.crossing(self.walkers[0].mobility) in ("free", "roof"):
            return formations.file_into(self.walkers, self.standing, feature.shape)
        floor, routes = formations.Floor(self.standing), {}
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
        just_arrived = all(f.head_start and within(shift, move_of(self.play, f)) for f in self.figures)
        if len(self.figures) == 1:
            walker, base = self.walkers[0], self.walkers[0].base
            if has_room(goal, base.radius, self.standing) and (route := walker.reach(goal)):
                return {base.name: route}
        elif self._most_can_reach(goal):
            return self._nearly(goal)
        if just_arrived and not self.play.forced:
            return self._nearly(goal)
        self._refuse(goal)
        floor, routes = formations.Floor(self.standing), {}
        for walker in self.walkers:
            wanted = self.play.ground.clamp(walker.base.at.shifted(middle, goal))
            spot = wanted if floor.has_room(wanted, walker.base.radius) else floor.open_spot(walker, wanted)
            routes[walker.base.name] = floor.end(walker, walker.route(spot) or Route([walker.base.at, spot]))
        return routes

    def _nearly(self, goal: Point) -> Routes:
        """An exact move that others, or the terrain, leave no room for says how far off it ends."""
        routes = self.toward(goal)
        off = centre(route.end for route in routes.values()).distance(goal)
        if off > _NEAR_ENOUGH:
            there = dict.fromkeys(self.play.state.models[b.name].unit for b in nearest_first(goal, self.standing, 5))
            cause = f"for {listed(there)}" if there else "for the terrain"
            self.play.say(f"{self.figures[0].unit} ends {inches(off)} from {goal}, making way {cause}.", "warning")
        return routes

    def _most_can_reach(self, goal: Point) -> bool:
        """A squad is not held up because a few of it would clip a corner: they fall a little short."""
        floor, middle = formations.Floor(self.standing), self.middle
        if not any(within(middle.distance(goal), walker.allowance) for walker in self.walkers):
            return False
        misses = 0
        for hits, walker in enumerate(self.walkers, start=1):
            misses += not walker.reach(floor.open_spot(walker, walker.base.at.shifted(middle, goal)))
            if 2 * (hits - misses) >= len(self.walkers):
                return True
        return False

    def _refuse(self, goal: Point) -> None:
        play, name, middle = self.play, called(self.play, self.figures), self.middle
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
            left = " left from its entry point" * bool(play.state.models[base.name].head_start)
            verdict = f"{base.name} needs {needs}{because} and has {inches(walker.allowance)}{left}."
            rules += [feature.piece.kind for feature in extras]
        elif under:
            verdict, rules = f"{base.name} would stand on {listed(under)}.", ["bases"]
        else:
            verdict = f"{base.name} has no way to {spot}: {barrier.name if barrier else 'the enemy'} is in the way."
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

    def make(self, routes: Routes, *, facing: float | None = None, leaving: Collection[str] = ()) -> None:
        """Carries out the move. Those `leaving` are about to quit the table, so they need no room at the end."""
        play = self.play
        play.change_each(
            {f.name: {"moved": True, "steady": False, "climbed": f.climbed or self.roof} for f in self.figures}
        )
        made = run_the_gauntlet(play, routes, lambda watched: play.rule(self._ruling(routes, watched=watched)))
        floor = formations.Floor(base for base in self.standing if not play.state.models[base.name].fate)
        walkers = {walker.base.name: walker for walker in self.walkers}
        # The stopped stand where they were hit, and their mates make room.
        for name in sorted(made, key=lambda name: made[name] is routes[name]):
            leaves = name in leaving and not play.state.models[name].stopped
            route = made[name] if leaves else floor.end(walkers[name], made[name])
            self._arrive(play.state.models[name], route, facing)

    def _arrive(self, figure: Figure, route: Route, facing: float | None) -> None:
        play = self.play
        if not profile(play, figure).faces:
            facing = figure.facing
        elif facing is not None and not figure.stopped:
            facing = round(facing, 6)
        else:
            heading = route.at(max(route.length - 0.01, 0)).bearing(route.end) if route.length else figure.facing
            facing = round(heading, 6)
        climbed = figure.climbed and play.ground.building_at(route.end) is not None
        crush_fences(play, play.change(figure, at=route.end, facing=facing, climbed=climbed), route)

    def _head_starts(self) -> list[Modifier]:
        return [
            Modifier(
                who=f.name, effect=f"{inches(f.head_start)} already gone from its entry point", rule="reinforcements"
            )
            for f in self.figures
            if f.head_start
        ]

    def _ruling(self, routes: Routes, *, watched: bool) -> Ruling:
        play, end = self.play, centre(route.end for route in routes.values())
        name, gone = called(play, self.figures), self.middle.distance(end)
        # Under reserve fire, it may not get there.
        moves = agreeing(name, "is heading", "are heading") if watched else agreeing(name, "moves", "move")
        verdict = f"{moves} {inches(gone)} {compass(self.middle.bearing(end))} to {end}."
        if self.origin != self.middle:
            verdict = f"{verdict[:-1]}, {inches(self.origin.distance(end))} from its entry point."
        tolls = [(name, toll) for name, route in routes.items() for toll in route.tolls]
        if slowed := dict.fromkeys(toll.feature.name for _, toll in tolls):
            verdict = f"{verdict[:-1]}, slowed by {listed(slowed)}."
        return Ruling(
            verdict=verdict if gone > 0.05 else f"{agreeing(name, 'gets', 'get')} no further than {end}.",
            rules=("movement", *(topic for figure in self.figures for topic in house_topics(play, figure))),
            measurements=tuple(
                measured(f"{w.base.name} to {routes[w.base.name].end}", routes[w.base.name].cost, float(w.allowance))
                for w in self.walkers
            ),
            modifiers=(
                *self._head_starts(),
                *(
                    Modifier(
                        who=name, effect=f"{inches(t.inches)} more for {t.feature.name}", rule=t.feature.piece.kind
                    )
                    for name, t in tolls
                ),
            ),
            marks=tuple(mark("path", *route.points) for route in routes.values()),
        )
