"""Planning a move on the surface: each element's route, and what it costs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial

from referee.common.errors import Refusal
from referee.common.wording import listed
from referee.engine.commands.names import Party, Place
from referee.engine.parties import called
from referee.engine.rulings import Measurement, mark
from referee.engine.speech import opening, pointed_out
from referee.geometry import formations
from referee.geometry.bases import Base, nearest_first
from referee.geometry.marching.bonds import Bond, Places
from referee.geometry.marching.charge import can_reach
from referee.geometry.marching.march import march
from referee.geometry.movement_factors import FactorRoute, FactorWalker, cut_through
from referee.geometry.paths import Walker
from referee.geometry.points import Point, within
from referee.geometry.terrain import Feature, Ground
from referee.mechanics.moves import Move, Routes, effort_of, via_words
from referee.rules.dirtside.combat.sighting import kind_of
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.units.elements import acts_damaged, factors_left, move_factor, profile
from referee.rules.dirtside.units.integrity import Chain

_ARRIVED = 0.001
_SNUG = 0.85
"""A unit that closes up aims for links of this share of its integrity distance."""


def _rate(play: DirtPlay, mobility: str, least: float, terrain: Sequence[Feature]) -> tuple[float, str]:
    """A road counts whatever it crosses. Otherwise the worst going does."""
    rule = play.book.rules.movement
    underfoot = [f for f in terrain if kind_of(f).paved] or [f for f in terrain if kind_of(f).going]
    grades = [(kind_of(f).going.get(mobility, "normal"), f.name) for f in underfoot]
    rate, name = max(
        (getattr(rule, grade), name) for grade, name in grades or [(rule.open.get(mobility, "normal"), "")]
    )
    return (rate, name) if rate >= least else (least, "")


@lru_cache(maxsize=16)
def _with_roads(ground: Ground, mobility: str) -> Ground:
    """A road opens a way through ground that is too hard going, but not through a building, a fire or a crater."""
    barred = [f for f in ground.joined if f.crossing(mobility) == "barred" and kind_of(f).going]
    return cut_through(ground, barred, [f for f in ground.joined if kind_of(f).paved])


@lru_cache(maxsize=16)
def _with_fittings(ground: Ground, mobility: str, amphibious: bool, sealed: bool) -> Ground:
    """The ground as it is to a vehicle that can swim, or is proof against fallout."""

    def opened(feature: Feature) -> Feature:
        kind = kind_of(feature)
        if amphibious and kind.amphibious_going and feature.crossing(mobility) == "barred":
            return replace(feature, kind=kind.but(crossing={}, going={mobility: kind.amphibious_going}))
        return replace(feature, kind=kind.but(crossing={})) if sealed and kind.admits_sealed else feature

    return ground.with_joined([opened(feature) for feature in ground.joined]) if amphibious or sealed else ground


def _trekker(play: DirtPlay, element: Element, factors: float, *, travel: bool) -> FactorWalker:
    rules, kind = play.book.rules, profile(play, element)
    mobility = kind.mobility
    # Easy going counts only in travel mode.
    best = getattr(rules.movement, rules.worker_contact.going if element.held else "easy" if travel else "normal")
    return FactorWalker(
        _with_roads(_with_fittings(play.ground, mobility, kind.amphibious, kind.sealed), mobility),
        play.base(element),
        mobility=mobility,
        factors=factors,
        rate=partial(_rate, play, mobility, best),
        best=best,
        effort=effort_of(play),
    )


class DirtMove(Move[Element]):
    """Some elements of one unit, about to move on the surface."""

    play: DirtPlay
    walkers: Sequence[FactorWalker]

    def __init__(
        self,
        play: DirtPlay,
        movers: Sequence[Element],
        *,
        travel: bool = False,
        factors: Callable[[DirtPlay, Element], float] = factors_left,
    ) -> None:
        super().__init__(play, movers)
        self.travel, self.factors = travel, factors
        self.walkers = [_trekker(play, element, factors(play, element), travel=travel) for element in movers]
        self.standing = formations.in_the_way(self.walkers, self.standing)
        # The movers may be linked only through others of their unit, so both chains must be broken.
        self.scattered = all(Chain(play, some).breaks for some in (movers, play.state.on_table(movers[0].unit)))

    def _keeps_integrity(self, routes: Routes) -> bool:
        return not Chain(self.play, self.movers, {name: route.end for name, route in routes.items()}).breaks

    @property
    def bond(self) -> Bond:
        """There is none for those that are linked only through others of their unit."""
        if Chain(self.play, self.movers).breaks and not self.scattered:
            return Bond()
        return Bond(max(profile(self.play, mover).integrity for mover in self.movers), strays=self._strays)

    def _strays(self, places: Places) -> list[str]:
        return [e.name for e in Chain(self.play, [e for e in self.movers if e.name in places], places).out]

    @property
    def pace(self) -> float:
        return max(walker.allowance for walker in self.walkers)

    def places(self, goal: Point, scale: float = 1) -> dict[str, Point]:
        ground, middle = self.play.ground, self.middle
        places = [middle.toward(e.at, middle.distance(e.at) * scale).shifted(middle, goal) for e in self.movers]
        # The whole formation stops at the table's edge, and is not flattened against it.
        xs, ys = [place.x for place in places], [place.y for place in places]
        dx = max(-min(xs), 0) + min(ground.width - max(xs), 0)
        dy = max(-min(ys), 0) + min(ground.depth - max(ys), 0)
        return {e.name: ground.clamp(Point(x + dx, y + dy)) for e, (x, y) in zip(self.movers, places, strict=True)}

    def toward(self, goal: Point, bearing: float | None = None) -> Routes:
        """In formation, at the pace of the slowest if the unit would otherwise come apart."""
        return self._closing_up(goal) if self.scattered else super().toward(goal, bearing)

    def _closing_up(self, goal: Point) -> Routes:
        """It goes only as far as lets it regain its integrity."""
        links = Chain(self.play, self.movers).links
        scale = min(_SNUG * limit / gap for _, _, gap, limit in links if gap > limit)
        furthest = min(self.middle.distance(goal), *(walker.allowance for walker in self.walkers))
        for share in (1, 0.5, 0):
            places = self.places(self.middle.toward(goal, furthest * share), scale)
            self.plan = march(self.walkers, self.standing, places, self.bond, exact=True)
            if not self._strays({n: r.end for n, r in self.plan.routes.items() if n not in self.plan.cut_off}):
                break
        return self.plan.routes

    def in_step(self, goal: Point) -> Routes:
        """Each keeps its place in the formation, whether or not that has integrity."""
        return march(self.walkers, self.standing, self.places(goal), Bond(), exact=True).routes

    def _if_it_closes_up(self, routes: Routes, goal: Point) -> Routes:
        return self._closing_up(goal) if self.scattered and not self._keeps_integrity(routes) else routes

    def into_contact(self, targets: Sequence[Base]) -> Routes:
        """Spread over as many of the targets as they can touch without losing integrity."""
        nearest = nearest_first(self.middle, targets)
        if not any(can_reach(walker, base) for walker in self.walkers for base in targets):
            return self.toward(nearest[0].at)
        return self._if_it_closes_up(self.charging(targets), nearest[0].at)

    def to(self, target: Party[Element] | Place) -> Routes:
        """As far as it can: into contact with an enemy, up to a friend, or into an area."""
        play = self.play
        if isinstance(target, Party):
            if not (above := tuple(element for element in target.models if not (element.below or element.off_table))):
                raise Refusal(f"{target.name} is not on the surface. Go down a hole with enter.")
            if len(self.movers) > 1 and play.side(above[0]) == play.side(self.movers[0]):
                return self.beside(replace(target, models=above))
            return self.into_contact([play.base(element) for element in above])
        if not isinstance(feature := target.fixture, Feature):
            return self.toward(target.at)
        edge = feature.shape.nearest_edge(self.middle)
        kind = profile(play, self.movers[0])
        ground = _with_fittings(play.ground, kind.mobility, kind.amphibious, kind.sealed)
        barred = ground.whole(feature).crossing(kind.mobility) == "barred"
        if barred or feature.shape.distance(self.middle) > self.walkers[0].allowance:
            return self.toward(edge.toward(self.middle, 0.1))
        return self._if_it_closes_up(self.into(feature.shape), edge)

    def exactly(self, goal: Point) -> Routes:
        """With its middle on the goal. That is a breach unless half of it can get there; the rest fall short."""
        if self.scattered and not self.play.forced:
            return self._closing_up(goal)
        places, models = self.places(goal), self.play.state.models
        short = [w for w in self.walkers if w.toward(places[w.base.name]).end.distance(places[w.base.name]) > _ARRIVED]
        under = [models[base.name] for base in self.standing if base.overlaps(self.walkers[0].base._replace(at=goal))]
        if 2 * len(short) > len(places):
            self._refuse(short[0], places[short[0].base.name], goal)
            return self._whatever_it_costs(places)
        if len(places) == 1 and under:
            verdict = f"{self.named(self.walkers[0])} would stand on {pointed_out(self.play, under)}."
            self.play.breach(opening(verdict), "bases")
        bond = Bond() if self.scattered else self.bond
        self.plan = march(self.walkers, self.standing, places, bond, exact=True)
        return self.plan.routes

    def _whatever_it_costs(self, places: Places) -> Routes:
        floor, routes = formations.StandingBases(self.standing), {}
        for walker in self.walkers:
            place = places[walker.base.name]
            spot = place if floor.has_room(place, walker.base.radius) else floor.open_spot(walker, place)
            route = walker.route(spot) or walker.price([walker.base.at, *walker.via, spot])
            routes[walker.base.name] = floor.end(walker, route)
        return routes

    def _refuse(self, walker: FactorWalker, place: Point, goal: Point) -> None:
        play, name = self.play, walker.base.name
        element = next(mover for mover in self.movers if mover.name == name)
        route, barrier = walker.route(place), walker.barrier(place)
        rules = ["movement", *([barrier.piece.kind] if barrier else [])]
        if isinstance(route, FactorRoute):
            causes = {
                "a worker's grip": element.held,
                "its damage": acts_damaged(play, element),
                "its shot at full die": element.steady and not within(route.factors, walker.factors),
                **{stretch.name: stretch.rate > 1 for stretch in route.stretches if stretch.name},
                **({barrier.name: True} if barrier else {}),
            }
            hindrances = [cause for cause, true in causes.items() if true]
            because = f", counting {listed(hindrances)}," if hindrances else ""
            needs = f"needs {round(route.factors, 2):g} movement factors{because}"
            verdict = opening(f"{self.named(walker)} {needs} and has {walker.factors:.3g}.")
            rules += ["worker-contact"] if element.held else []
            rules += ["damage"] if element.damaged or element.immobilised else []
        else:
            verdict = self.no_way(walker, place)
        play.breach(
            verdict,
            *rules,
            cure=f"Go as far as possible with move {called(play, self.movers)} to {goal}{via_words(self.via)}",
            measurements=(Measurement(what="Distance", value=route.length),) if route else (),
            marks=(
                mark("blocked", *(route.points if route else (element.at, place))),
                mark("ring", element.at, radius=walker.allowance),
            ),
        )


def walker(play: DirtPlay, element: Element) -> Walker | None:
    mobile = element.layer == "surface" and move_factor(play, element)
    return DirtMove(play, [element], factors=move_factor).walkers[0] if mobile else None
