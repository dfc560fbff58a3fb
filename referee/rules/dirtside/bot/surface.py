"""Where a unit on the surface could go, and what each place is worth to it."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.bot import Choice
from referee.geometry.movement_factors import FactorRoute, FactorWalker
from referee.geometry.points import Point, within
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.bot.aims import ON_FOOT, Aim, gap_to, value_of
from referee.rules.dirtside.bot.blasts import bomb_gain, loss_under_strikes
from referee.rules.dirtside.bot.fights import fight_gain
from referee.rules.dirtside.bot.outlook import Group, Outlook, gainful
from referee.rules.dirtside.bot.shooting import fire_orders, firers_of
from referee.rules.dirtside.combat.sighting import footing
from referee.rules.dirtside.movement.routes import DirtMove
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import BROKEN, SHAKEN
from referee.rules.dirtside.turn.objectives import is_guarded
from referee.rules.dirtside.underground.holes import room_at
from referee.rules.dirtside.units.elements import factors_left, move_factor, profile, with_role
from referee.rules.dirtside.units.integrity import Chain
from referee.rules.dirtside.units.taking_cover import has_ground_to_use

INERTIA = 0.02
"""A move that gets no nearer to the aim must gain this share of the unit's worth, to spare the players the trouble."""
DUG_IN = 0.1
"""A unit that is dug in gives up this share of its worth by moving, as it can never dig in again."""
_AROUND = range(0, 360, 60)
_MOST_SHELTERS = 2
_MOST_TRIES = 3
_ALONGSIDE = 2
"""Inches. A unit that is this near to the middle of another can get no nearer."""


class Step(NamedTuple):
    line: str
    reason: str
    at: Point
    turns: float
    """Until the unit reaches its aim, if it takes this step."""
    factors: float = 0
    below: bool = False
    """It ends out of harm's way."""
    stays: bool = False
    """It is no move at all, so the unit keeps whatever cover it has."""


class Manoeuvre:
    """The choices of a unit that is on the surface."""

    def __init__(self, outlook: Outlook, group: Group, aim: Aim | None) -> None:
        self._outlook, self._group, self._aim, self._play = outlook, group, aim, outlook.play
        self._can_fire = bool(firers_of(outlook, group))
        left = (factors_left(self._play, element) for element in group.body if not element.moved)
        self._factors = min(left) if group.pace and not group.has_moved else 0

    def orders(self) -> list[Choice]:
        """Its next order. Should the rules refuse every move, it fires from where it is."""
        steps = {step.line: step for step in self._steps()} if self._factors >= 1 else {}
        if not steps:
            return self.standing_still()
        options = [*(Choice(s.line, s.reason, self._step_value(s)) for s in steps.values()), *self._assaults()]
        staying = self._value_of_staying()
        if not (moves := gainful(option._replace(gain=option.gain - staying) for option in options)):
            return self.standing_still()
        first = self._fire_before(steps[moves[0].line]) if moves[0].line in steps else []
        return [*first, *moves[:_MOST_TRIES], *(self.standing_still() if self._can_fire else [])]

    def _fire_before(self, step: Step) -> list[Choice]:
        """It fires first, unless the move gives it a better shot, or most of it is facing the wrong way."""
        before, after = self._shots(step)
        if not before or before < after:
            return []
        orders = fire_orders(self._outlook, self._group, turning=False, moving=self._is_hurried(step))
        return [order for order in orders if order.gain >= after / 2]

    def standing_still(self) -> list[Choice]:
        """It fires, and then makes what use it can of the ground."""
        outlook, group = self._outlook, self._group
        upright = [e for e in group.body if not (e.hull_down or e.dug_in or profile(self._play, e).infantry)]
        can_duck = any(has_ground_to_use(self._play, e.at) and not e.systems_down for e in upright)
        orders = fire_orders(outlook, group, turning=True)
        if can_duck and outlook.danger_at(group, group.middle, covered=True) < outlook.danger_at(group, group.middle):
            orders.append(Choice(f"posture {group.name} hull-down", "it is harder to hit hull down"))
        return orders

    def _must_close_up(self) -> bool:
        return self._outlook.state.units[self._group.name].dropped and bool(Chain(self._play, self._group.body).breaks)

    # What a place is worth

    def _turns_from(self, at: Point) -> float:
        """This turn goes on getting there."""
        return 1 + gap_to(self._aim, at) / self._group.pace if self._aim else 0

    def _is_hurried(self, step: Step) -> bool:
        return step.factors > self._group.pace / 2

    def _shots(self, step: Step) -> tuple[float, float]:
        """The gain of firing before the step, and after it. Firing ends a move that has begun."""
        if not self._can_fire:
            return 0, 0
        outlook, group, moving = self._outlook, self._group, self._is_hurried(step)
        has_begun = any(element.spent for element in group.body)
        return (
            0 if has_begun else outlook.fire_from(group, group.middle, moving=moving),
            0 if step.below else outlook.fire_from(group, step.at, moving=moving),
        )

    def _step_value(self, step: Step) -> float:
        bother = 0 if step.turns < self._turns_from(self._group.middle) else INERTIA * self._group.worth
        return self._place_value(step) + max(self._shots(step)) - bother

    def _value_of_staying(self) -> float:
        group = self._group
        stay = Step("", "", group.middle, self._turns_from(group.middle), stays=True)
        value = self._place_value(stay) + max(self._shots(stay))
        if self._must_close_up():
            return value - group.worth
        return value + (DUG_IN * group.worth if any(element.dug_in for element in group.body) else 0)

    def _place_value(self, step: Step) -> float:
        outlook, group = self._outlook, self._group
        progress = value_of(outlook, group, self._aim, step.turns) if self._aim else 0
        if step.below:
            return progress
        keeps_cover = step.stays and group.best_target.covered
        covered = keeps_cover or (bool(outlook.foes) and has_ground_to_use(self._play, step.at))
        danger = outlook.danger_at(group, step.at, covered=covered) + loss_under_strikes(outlook, group, step.at)
        return progress + bomb_gain(outlook, group, step.at) - danger

    # Where it could go

    def _steps(self) -> Iterator[Step]:
        outlook, group = self._outlook, self._group
        if outlook.state.units[group.name].confidence >= BROKEN:
            return
        if self._must_close_up():
            reason = "it must close up after the drop"
            yield Step(f"close {group.name}", reason, group.middle, self._turns_from(group.middle))
        if self._aim:
            yield from self._toward(self._aim)
        if outlook.state.strikes or any(not foe.below for foe in outlook.foes):
            yield from self._sidesteps()
            yield from self._dives()

    def _walker(self) -> FactorWalker:
        """One element that stands for them all."""
        group = self._group
        slowest = min(group.body, key=lambda element: move_factor(self._play, element)).but(at=group.middle)
        return DirtMove(self._play, [slowest], factors=lambda play, element: self._factors).walkers[0]

    def _toward(self, aim: Aim) -> Iterator[Step]:
        group, rules, reason = self._group, self._outlook.rules, f"it is on its way to {aim.purpose}"
        hole = aim.hole
        target = hole.at if hole else aim.at
        # Whoever is nearest has to get there, and the rest keep their places.
        nearest = min(group.body, key=lambda element: element.at.distance(target))
        goal = self._play.ground.clamp(group.middle.shifted(nearest.at, target)) if aim.task == "take" else target
        route = self._walker().toward(goal)
        assert isinstance(route, FactorRoute)
        reach = rules.holes.radius if hole else rules.objectives.taken_within
        arrives = within(route.end.distance(goal), reach) and bool(hole or aim.task == "take")
        if arrives and hole and aim.task != "close" and (line := way_down(self._outlook, group, hole, aim)):
            yield Step(line, f"it is going down to {aim.purpose}", hole.at, 0, route.factors)
            return
        if aim.task == "attack" and nearest.at.distance(target) < _ALONGSIDE:
            return
        place = goal if aim.task in ("take", "look") else (hole or aim).name
        line = f"move {group.name} to {place}"
        # A way round an obstacle is progress, though it may end no nearer.
        detour = 1 + max(gap_to(aim, group.middle) - route.factors, 0) / group.pace
        if arrives and aim.task == "take":
            yield Step(line, f"it can {aim.purpose} this turn", route.end, 0, route.factors)
        elif route.length >= 1:
            yield Step(line, reason, route.end, min(self._turns_from(route.end), detour), route.factors)
        # Half a move costs nothing in its fire.
        if route.factors > group.pace / 2 >= 1:
            half = route.paid_with(group.pace / 2)
            yield Step(f"move {group.name} to {half.end}", reason, half.end, self._turns_from(half.end), half.factors)

    def _sidesteps(self) -> Iterator[Step]:
        """A ring of places round it, and the nearest hills, woods and towns."""
        group, ground = self._group, self._play.ground
        reach = self._factors if self._outlook.state.strikes else min(self._factors, group.pace / 2)
        spots = [group.middle.step(bearing, reach) for bearing in _AROUND]
        shelters = (f.shape for f in ground.joined if f.kind.raised or f.kind.sight == "screen")
        edges = sorted((shape.nearest_edge(group.middle) for shape in shelters), key=group.middle.distance)
        spots += [edge for edge in edges[:_MOST_SHELTERS] if 1 <= edge.distance(group.middle) <= self._factors]
        for at in spots:
            if ground.holds(at, 1):
                yield Step(
                    f"move {group.name} to {at}",
                    self._why_go_to(at),
                    at,
                    self._turns_from(at),
                    at.distance(group.middle),
                )

    def _why_go_to(self, at: Point) -> str:
        outlook, group = self._outlook, self._group
        if loss_under_strikes(outlook, group, at) < loss_under_strikes(outlook, group, group.middle):
            return "it is getting out from under the fire that has been called"
        if self._can_fire and outlook.fire_from(group, at) > outlook.fire_from(group, group.middle):
            return "it has a better shot from there"
        return "it is better placed there against the enemy's fire"

    def _dives(self) -> Iterator[Step]:
        """Bugs can go back to ground."""
        group, play = self._group, self._play
        if self._outlook.side == MI or any(e.spent or profile(play, e).mobility not in ON_FOOT for e in group.body):
            return
        for hole in play.state.holes:
            furthest = max(element.at.distance(hole.at) for element in group.body)
            has_room = hole.open and room_at(play, hole) >= len(group.body)
            if has_room and furthest <= self._factors and self._can_all_reach(hole):
                line, turns = f"enter {group.name} {hole.name}", self._turns_from(hole.at)
                yield Step(line, "nothing can shoot at it below ground", hole.at, turns, furthest, below=True)

    def _can_all_reach(self, hole: BugHole) -> bool:
        """Over the real ground. If only some got down, they would have to come up again for the rest."""
        last = max(self._group.body, key=lambda element: element.at.distance(hole.at))
        route = DirtMove(self._play, [last]).walkers[0].toward(hole.at)
        return within(route.end.distance(hole.at), self._outlook.rules.holes.radius + self._play.base(last).radius)

    def _assaults(self) -> Iterator[Choice]:
        outlook, group = self._outlook, self._group
        if not self._can_fire or outlook.state.units[group.name].confidence >= SHAKEN:
            return
        for foe in outlook.foes_near(group.middle):
            # The charge may be twice the move, but one that falls short achieves nothing.
            is_near = foe.middle.distance(group.middle) <= self._factors + group.pace / 2
            # Bugs cannot assault suits in the open.
            in_the_open = (e for e in foe.body if not footing(self._play.ground, e.at).deep)
            is_barred = outlook.side == BUGS and with_role(self._play, in_the_open, "suit") == foe.body
            if is_near and not is_barred:
                line, reason = f"assault {group.name} {foe.name}", f"a close assault on {foe.title} is worth the risk"
                there = self._place_value(Step(line, reason, foe.middle, self._turns_from(foe.middle)))
                yield Choice(line, reason, there + fight_gain(outlook, group, foe))


def way_down(outlook: Outlook, group: Group, hole: BugHole, aim: Aim) -> str:
    """The order to go down. If the hole has no room for all to go down and up, one is enough to take the marker."""
    room, walkers = room_at(outlook.play, hole), [e for e in group.body if not profile(outlook.play, e).seats]
    # Bugs have to stay and deal with a guard.
    stays = aim.stays_below or (outlook.side == BUGS and is_guarded(outlook.play, hole))
    if room >= len(walkers) * (1 if stays else 2):
        return f"enter {group.name} {hole.name}"
    nearest = min(walkers, key=lambda element: element.at.distance(hole.at))
    return f"enter {nearest.name} {hole.name}" if room and not stays else ""
