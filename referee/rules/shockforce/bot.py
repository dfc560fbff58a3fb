"""Shock Force's bots."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from referee.engine.bot import Bot, Choices
from referee.engine.commands.names import find_place
from referee.engine.parties import enemy_of, side_of
from referee.engine.questions import Question
from referee.geometry.bases import Base
from referee.geometry.points import Point, centre
from referee.geometry.sight import look
from referee.geometry.terrain import Feature
from referee.mechanics.activations import side_to_act
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.combat.attacks import immunity
from referee.rules.shockforce.combat.casualties import aboard, brain_is_dead
from referee.rules.shockforce.combat.sealing_holes import sealing_fault
from referee.rules.shockforce.events.psychic import nearest_hole
from referee.rules.shockforce.events.ship import landed_ship, on_foot
from referee.rules.shockforce.setup.amendments import amended
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import move_of, profile, weapons_of

Squad = Sequence[Figure]

_NEAR_THE_GOAL = 20
"""Inches within which a bunker is of any use."""
_POST, _ASKEW = 7.5, 45
"""The platoon waits so far from the landing point, and so many degrees off the VIPs' way to it."""
_BOX, _STRIDE, _THERE_BY = 3.5, 8, 10
"""Its squads keep so far from its middle, and it makes so many inches a turn, to be in place by this turn."""
_REMNANT = 2
"""A squad that is down to this many hides, if it can."""
_A_CHARGE = 3
"""A squad expects a charge once this many bugs are within a move of it."""
_LAST_TURN_TO_WAIT = 13
"""The last turn on which a ship with a VIP aboard will wait for more. The briefing says that time is short."""
_WORTH_A_NUKE = 2.5
"""The fewest warriors that are worth a nuke. Bigger bugs count for more, by the size of their bases."""
_STANDING_OFF = 14.5
"""Beyond a rifle's range, and within a warrior's charge."""
_GUARD = 8


class _ShockBot(Bot[ShockPlay]):
    QUITTING = ("takeoff",)

    def is_due(self) -> bool:
        return bool(self.ready()) and side_to_act(self.play) in (self.side, None)

    def _idle(self) -> list[list[Figure]]:
        """Each group that takes one order."""
        play, groups = self.play, dict[str, list[Figure]]()
        brainless = self.side == BUGS and brain_is_dead(play)
        for figure in side_of(play, self.side) if not (play.state.activations_over or brainless) else ():
            if not (figure.activated or figure.takes_no_orders or figure.maddened):
                groups.setdefault(figure.name if self._is_alone(figure) else figure.unit, []).append(figure)
        return list(groups.values())

    def _is_alone(self, figure: Figure) -> bool:
        play, together = self.play, self.play.book.rules.characters.together
        if not profile(play, figure).character:
            return bool(figure.captive)
        return any(
            other.activated or other.at.distance(figure.at) > together for other in play.state.on_table(figure.unit)
        )

    def _name(self, squad: Squad) -> str:
        return squad[0].name if self._is_alone(squad[0]) else squad[0].unit

    def ready(self) -> list[str]:
        return list(dict.fromkeys(squad[0].unit for squad in self._idle()))

    def _foes(self) -> list[Figure]:
        foes = side_of(self.play, enemy_of(self.play, self.side))
        return [foe for foe in foes if not immunity(self.play, self.side, foe)]


def _gap(squad: Squad, foes: Sequence[Figure]) -> float:
    middle = centre(figure.at for figure in squad)
    return min((middle.distance(foe.at) for foe in foes), default=999)


def _nearest_units(point: Point, foes: Sequence[Figure], reach: float) -> list[str]:
    near = sorted((distance, foe.unit) for foe in foes if (distance := point.distance(foe.at)) <= reach)
    return list(dict.fromkeys(unit for _, unit in near))


class Infantry(_ShockBot):
    """Fights its way to the VIPs' bunker or the base, and waits under cover for the ship."""

    def act(self) -> Iterator[Choices]:
        if any(due.effect == "vips" for due in self.play.state.due) and not self.play.state.activations_over:
            yield ["next"]
        elif self._should_leave():
            yield ["takeoff"]
        elif idle := self._idle():
            foes, leaving = self._foes(), bool(landed_ship(self.play))
            # Those in most danger go first, to have their reserve fire ready.
            squad = min(idle, key=lambda each: (leaving and self._boarding_order(each), _gap(each, foes)))
            yield self._orders(squad, foes)
            left = [figure for figure in map(self.play.latest, squad) if not (figure.fate or figure.attacks)]
            if any(weapons_of(self.play, figure) for figure in left) and not self.play.base(left[0]).shelter:
                yield [f"reserve {self._name(squad)}"]

    def _boarding_order(self, squad: Squad) -> int:
        """The VIPs go first, and the ship keeps its own activation to the last."""
        return 2 if profile(self.play, squad[0]).seats else int(not self._are_vips(squad))

    def _should_leave(self) -> bool:
        """The ship leaves before the bugs can attack it, once nobody else could reach it this turn."""
        play, ship = self.play, landed_ship(self.play)
        if not ship or not aboard(play) or play.state.activations_over or ship.activated:
            return False
        return not (self._worth_waiting(ship) or any(not f.activated for f in self._coming(ship)))

    def _coming(self, ship: Figure) -> list[Figure]:
        play = self.play
        return [f for f in on_foot(play) if 0.2 < play.base(f).gap(play.base(ship)) <= move_of(play, f)]

    def _worth_waiting(self, ship: Figure) -> bool:
        play = self.play
        saved, left = (any(self._are_vips([f]) for f in some) for some in (aboard(play), on_foot(play)))
        more = play.state.turn <= _LAST_TURN_TO_WAIT and len(self._coming(ship)) > len(aboard(play)) / 2
        return (left and not saved) or more

    def _are_vips(self, squad: Squad) -> bool:
        return bool(self.play.scenario.vips) and profile(self.play, squad[0]).character

    def _orders(self, squad: Squad, foes: Sequence[Figure]) -> Iterator[str]:
        play, name = self.play, self._name(squad)
        inside = all(play.base(figure).shelter for figure in squad)
        if landed_ship(play) and move_of(play, squad[0]):
            if not inside:
                yield from (f"fire {name} {unit} moving; board {name}" for unit in self._targets(squad, foes)[:1])
            yield f"board {name}"
        if inside and any(play.book.weapons[w].maddens for w in weapons_of(play, squad[0])):
            yield from (f"madden {name} {unit}" for unit in _nearest_units(squad[0].at, foes, 24)[:2])
        yield from self._wait_inside(squad) if inside else self._fight(squad, foes)
        yield from (f"reserve {name}", f"hold {name}")

    def _goal(self) -> Point:
        play = self.play
        base = find_place(play, name) if (name := amended(play).base) else None
        landing = [landmark.at for landmark in play.state.landmarks if landmark.landing]
        return base.at if base else landing[0] if landing else play.ground.middle

    def _bunker(self) -> Feature | None:
        goal = self._goal()
        near = (f for f in self.play.ground.features if f.kind.shelter and f.shape.distance(goal) < _NEAR_THE_GOAL)
        return min(near, key=lambda feature: feature.shape.distance(goal), default=None)

    def _wait_inside(self, squad: Squad) -> Iterator[str]:
        """The VIPs keep to the corner nearest the landing point, from which the ship is one dash away."""
        name, bunker = self._name(squad), self._bunker()
        if bunker and self._are_vips(squad):
            corner = bunker.shape.nearest_edge(self._goal()).toward(bunker.shape.middle, 0.8)
            if far := [vip for vip in squad if vip.at.distance(corner) > 2]:
                yield "; ".join(
                    f"move {vip.name} to {corner.toward(bunker.shape.middle, 1.05 * (vip.number - 1))}" for vip in far
                )
        yield f"search {name}"

    def _targets(self, squad: Squad, foes: Sequence[Figure]) -> list[str]:
        """Those that most of the squad has in range."""
        arms = self.play.book.weapons
        guns = ([arms[w].range or 0 for w in weapons_of(self.play, f) if not arms[w].one_shot] for f in squad)
        ranges = sorted(max(each, default=0) for each in guns)
        return _nearest_units(centre(figure.at for figure in squad), foes, ranges[len(ranges) // 2])

    def _post(self, squad: Squad) -> Point:
        """Its place in a box of squads, which moves up as one so that each covers the others."""
        play, goal, bunker = self.play, self._goal(), self._bunker()
        squads: list[Squad] = [
            some for some in play.state.by_unit().values() if play.side(some[0]) == MI and len(some) > _REMNANT
        ]
        middle = centre(figure.at for some in squads or [squad] for figure in some)
        if play.scenario.vips and bunker:
            goal = goal.step(goal.bearing(bunker.shape.middle) - _ASKEW, _POST)
        ahead = middle.toward(goal, min(middle.distance(goal), _STRIDE))
        units = [some[0].unit for some in squads]
        if squad[0].unit not in units or len(units) == 1:
            return ahead
        return play.ground.clamp(ahead.step(315 - 360 * units.index(squad[0].unit) / len(units), _BOX), 2)

    def _fight(self, squad: Squad, foes: Sequence[Figure]) -> Iterator[str]:
        """It stands for the extra die when it is in its place or about to be charged, and otherwise moves up."""
        play, name, middle = self.play, self._name(squad), centre(figure.at for figure in squad)
        bunker = self._bunker() if profile(play, squad[0]).mobility == "foot" else None
        hides = bunker and len(squad) <= _REMNANT and (self._are_vips(squad) or bunker.shape.distance(middle) < 18)
        post, pace = self._post(squad), move_of(play, squad[0])
        march = f"move {name} to {bunker.name if bunker and hides else post}"
        chargers = sum(middle.distance(foe.at) < move_of(play, foe) + 2 for foe in foes)
        late = play.state.turn + middle.distance(self._goal()) / _STRIDE > _THERE_BY
        stands = not pace or (not hides and (middle.distance(post) < 3 or (chargers >= _A_CHARGE and not late)))
        for aim in self._nukes(squad, foes):
            if not stands:
                yield f"nuke {name} {aim}; {march}"
            yield f"nuke {name} {aim}"
        targets = self._targets(squad, [foe for foe in foes if not profile(play, foe).faces] or foes)[:2]
        if stands:
            yield from (f"fire {name} {unit}" for unit in targets)
        else:
            yield from (f"fire {name} {unit} moving; {march}" for unit in targets if hides)
            yield from (f"{march}; reserve {name}", march)

    def _nukes(self, squad: Squad, foes: Sequence[Figure]) -> Iterator[str]:
        """At a clump that has no human near it, or else at a hole."""
        play = self.play
        loaded = [(f, w) for f in squad for w in weapons_of(play, f) if play.book.weapons[w].one_shot]
        if not loaded:
            return
        (firer, weapon), humans = loaded[0], side_of(play, MI)
        nuke = play.book.weapons[weapon]

        def is_safe(at: Point) -> bool:
            in_range = nuke.minimum <= firer.at.distance(at) <= (nuke.range or 0)
            return in_range and all(human.at.distance(at) > nuke.radius + 0.5 for human in humans)

        def worth(foe: Figure) -> float:
            return math.fsum(
                profile(play, other).base / 1.5 for other in foes if other.at.distance(foe.at) <= nuke.radius
            )

        clumps = sorted(((worth(foe), foe.name) for foe in foes if is_safe(foe.at)), reverse=True)
        eye, models = play.base(firer), play.state.models
        worthy = (foe for value, foe in clumps[:3] if value >= _WORTH_A_NUKE)
        yield from (foe for foe in worthy if look(play.ground, play.crowd, eye, play.base(models[foe])).visible)
        holes = (hole for hole in play.state.holes if hole.open and is_safe(hole.at))
        yield from (hole.name for hole in holes if not sealing_fault(play, firer, weapon, hole))

    def answer(self, question: Question[Any]) -> Choices:
        play, ship = self.play, landed_ship(self.play)
        movers = [play.state.models[name] for name in play.state.moving]
        if movers and all(profile(play, mover).faces for mover in movers):
            # Rifles are wasted on a tanker, and will be needed for the warriors.
            return ["pass"]
        if not ship or "go" not in question.words:
            return ()
        return ["stay" if self._worth_waiting(ship) else "go"]


class Hive(_ShockBot):
    """Gathers out of sight and beyond rifle range, charges when it has the numbers, and keeps its Brain safe."""

    def act(self) -> Iterator[Choices]:
        if idle := self._idle():
            foes = self._foes()
            yield self._orders(min(idle, key=lambda each: _gap(each, foes)), foes)

    def _orders(self, squad: Squad, foes: Sequence[Figure]) -> Iterator[str]:
        play, name, lead = self.play, self._name(squad), squad[0]
        middle, kind = centre(figure.at for figure in squad), profile(play, lead)
        # Those in a bunker are hard to get at, so they are hunted last.
        prey = [foe for foe in foes if not play.base(foe).shelter] or foes
        if lead.captive and (hole := nearest_hole(play, lead)):
            yield f"move {name} to {hole.name}"
        elif prey and kind.controls:
            away = min(prey, key=lambda foe: middle.distance(foe.at)).at.toward(middle, _gap(squad, prey) + kind.move)
            yield f"move {name} to {play.ground.clamp(away, kind.base)}"
        elif prey and kind.faces:
            for unit in _nearest_units(middle, prey, 999)[:1]:
                if _gap(squad, prey) <= kind.move + max(play.book.weapons[w].range or 0 for w in kind.weapons):
                    yield from (f"flame {name} {unit}", f"move {name} to {unit}; flame {name} {unit}")
                yield f"move {name} to {unit}"
        elif prey:
            yield from self._hunt(squad, middle, prey)
        yield f"hold {name}"

    def _hunt(self, squad: Squad, middle: Point, prey: Sequence[Figure]) -> Iterator[str]:
        play, name, reach = self.play, self._name(squad), move_of(self.play, squad[0]) + 1.5
        victim = min(prey, key=lambda foe: middle.distance(foe.at) - (6 if profile(play, foe).character else 0))
        bugs, distance = side_of(play, BUGS), min(figure.at.distance(victim.at) for figure in squad)
        brain = next((bug for bug in bugs if profile(play, bug).controls), None)
        if (
            brain
            and distance > reach
            and not any(bug.activated and 0 < bug.at.distance(brain.at) < _GUARD for bug in bugs)
        ):
            yield f"move {name} to {brain.at.toward(victim.at, _GUARD / 2)}"
        ours = sum(bug.at.distance(victim.at) <= reach + 3 for bug in bugs)
        guns = sum(foe.reserve for foe in prey if foe.at.distance(victim.at) <= _GUARD)
        if play.base(victim).shelter:
            if abs(distance - _STANDING_OFF) > 3:
                yield f"move {name} to {self._hiding_place(squad[0], middle, victim)}"
        elif distance <= reach and (ours >= guns * 2 / 3 or distance < _STANDING_OFF - 2):
            yield f"charge {name} {victim.unit}"
        elif distance > _STANDING_OFF + 1:
            yield f"move {name} to {self._hiding_place(squad[0], middle, victim)}"

    def _hiding_place(self, lead: Figure, middle: Point, victim: Figure) -> Point:
        """A place to wait that is out of the victim's sight, if there is one on this side of him."""
        play, bearing, eye = self.play, victim.at.bearing(middle), self.play.base(victim)
        spots = [play.ground.clamp(victim.at.step(bearing + turn, _STANDING_OFF), 2) for turn in (0, 25, -25)]
        if middle.distance(spots[0]) > move_of(play, lead):
            return spots[0]
        bases = (Base("", spot, 0.75, play.ground.ground_level(spot)) for spot in spots)
        return next((base.at for base in bases if not look(play.ground, play.crowd, eye, base).visible), spots[0])

    def answer(self, question: Question[Any]) -> Choices:
        return ["stay"] if "stay" in question.words else []


BOTS: dict[str, Callable[[ShockPlay, str], Bot[ShockPlay]]] = {MI: Infantry, BUGS: Hive}
