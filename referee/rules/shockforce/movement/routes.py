"""Planning a move: each model's route."""

from collections.abc import Sequence

from referee.common.wording import listed
from referee.engine.commands.names import Party, Place
from referee.engine.parties import called
from referee.engine.rulings import Measurement, mark
from referee.engine.speech import opening, pointed_out
from referee.geometry import formations
from referee.geometry.bases import Base, nearest_first
from referee.geometry.free_spots import has_room
from referee.geometry.marching.bonds import Bond, round_leader
from referee.geometry.marching.charge import beside, can_reach
from referee.geometry.notation import inches
from referee.geometry.paths import Walker
from referee.geometry.points import Point, within
from referee.geometry.routes import Route
from referee.geometry.terrain import Feature
from referee.mechanics.holes import Hole
from referee.mechanics.moves import Move, Routes, effort_of, via_words
from referee.rules.shockforce.combat.attacks import is_spared
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.cohesion import command_radius, leader_of
from referee.rules.shockforce.units.figures import house_topics, mobility_of, move_of, profile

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
        self.goes_inside = False
        """It was sent into a building, so any on the roof come down."""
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
                mobility=((roof or figure.climbed) and profile(play, figure).climbs_as) or mobility_of(play, figure),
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
    def bond(self) -> Bond:
        """There is none unless the first mover leads the whole unit."""
        play, leader = self.play, self.movers[0]
        squad = play.state.on_table(leader.unit)
        radius = command_radius(play, squad) if leader_of(play, squad).name == leader.name else None
        return round_leader(leader.name, radius) if radius else Bond()

    def changes_floor(self, figure: Figure) -> bool:
        """Whether it goes between the inside and the roof of the building where it stands."""
        return self.goes_inside if figure.climbed else self.roof and bool(self.play.base(figure).shelter)

    def into_contact(self, targets: Sequence[Figure], *, vanish: bool = False) -> Routes:
        """Spread over as many of the targets as they can touch without losing cohesion."""
        bases, leader = [self.play.base(target) for target in targets], self.walkers[0].base
        if any(can_reach(walker, base) for walker in self.walkers for base in bases):
            return self.charging(bases, vanish=vanish)
        # With a way still to go, it keeps its formation.
        return self.toward(self.middle.shifted(leader.at, beside(leader, nearest_first(leader.at, bases)[0])))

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
        if feature.kind.shelter or feature.kind.linear:
            feature = self.play.ground.whole(feature)
        if not feature.kind.linear and feature.crossing(self.walkers[0].mobility) in ("free", "roof"):
            self.goes_inside = feature.kind.shelter and not self.roof
            return self.into(feature.shape)
        bases = (walker.base for walker in self.walkers)
        return self.to_places({b.name: feature.shape.nearest_edge(b.at).toward(b.at, b.radius + 0.01) for b in bases})

    def up_to(self, hole: Hole) -> Routes:
        """One model, until its base touches a hole."""
        return self.charging([Base(hole.name, hole.at, _HOLE_LIP)])

    def exactly(self, goal: Point) -> Routes:
        """With its middle on the goal. A move that cannot get there is a breach."""
        shift, middle = self.origin.distance(goal), self.middle
        just_arrived = all(f.head_start and within(shift, move_of(self.play, f)) for f in self.movers)
        if len(self.movers) == 1:
            walker, base = self.walkers[0], self.walkers[0].base
            if has_room(goal, base.radius, self.standing) and (route := walker.reach(goal)):
                return {base.name: route}
        elif self._most_can_reach(goal):
            return self.toward(goal)
        if just_arrived and not self.play.forced:
            return self.toward(goal)
        self._refuse(goal)
        floor, routes = formations.StandingBases(self.standing), {}
        for walker in self.walkers:
            wanted = self.play.ground.clamp(walker.base.at.shifted(middle, goal))
            spot = wanted if floor.has_room(wanted, walker.base.radius) else floor.open_spot(walker, wanted)
            routes[walker.base.name] = floor.end(
                walker, walker.route(spot) or Route([walker.base.at, *walker.via, spot])
            )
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
        under = [play.state.models[other.name] for other in self.standing if other.overlaps(base._replace(at=spot))]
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
            verdict = opening(f"{self.named(walker)} needs {needs}{because} and has {inches(walker.allowance)}{left}.")
            rules += [feature.piece.kind for feature in extras]
        elif under:
            verdict, rules = opening(f"{self.named(walker)} would stand on {pointed_out(play, under)}."), ["bases"]
        else:
            verdict = self.no_way(walker, spot)
        play.breach(
            verdict,
            *rules,
            cure=f"Go as far as possible with move {name} to {goal}{via_words(self.via)}",
            measurements=(Measurement(what="Move", value=route.cost, limit=walker.allowance),) if route else (),
            marks=(
                mark("blocked", *(route or Route([base.at, spot])).points),
                mark("ring", base.at, radius=walker.allowance),
            ),
        )


def walker(play: ShockPlay, figure: Figure) -> Walker | None:
    return ShockMove(play, [figure]).walkers[0] if move_of(play, figure) else None
