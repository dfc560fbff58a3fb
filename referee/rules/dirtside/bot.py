"""Dirtside II's bots."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from referee.engine.bot import Bot, Choices
from referee.engine.questions import Question
from referee.geometry.points import Point, centre, off_axis
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.state import DirtPlay, Element
from referee.rules.dirtside.turn.activation import side_due, units_due
from referee.rules.dirtside.units.elements import battle, profile, role, with_role

Unit = Sequence[Element]

_CLUMP, _CLUMP_SIZE, _SAFE = 4, 8, 9
"""So many bugs within so many inches are worth a nuke, if no human is this near."""
_LANE, _PACE = 9, 8
"""Inches between one sweep for holes and the next, and along it in a turn."""
_HOLD = 8
"""A defending squad with bugs this near will give up its move to fire first."""
_AMBUSH = 14
"""Bugs stay below until a human is this near to one of their holes."""
_BREAKOUT, _ABREAST = 6, 60
"""Diggers come up when their goal is within so many inches, or so many degrees off their line."""
_DIGGERS = 12
_CHARGE, _SHOT = 12, 36
"""Inches within which an enemy is worth leaving a marker for, and worth shooting at."""


def _middle(unit: Unit) -> Point:
    return centre(element.at for element in unit)


class _DirtBot(Bot[DirtPlay]):
    QUITTING = ("withdraw",)

    def is_due(self) -> bool:
        return bool(self.ready()) and side_due(self.play, self.play.public) in (self.side, None)

    def ready(self) -> list[str]:
        """Called fire leaves the Bugs one activation, and the M.I. none."""
        state = self.play.state
        if any(strike.due or self.side != BUGS for strike in state.strikes):
            return []
        return [unit for unit in units_due(self.play, state, self.side) if not state.on_table(unit)[0].off_table]

    def _foes(self) -> list[Element]:
        return [element for element in self.play.state.on_surface() if self.play.side(element) != self.side]

    def _nearest_units(self, point: Point, reach: float) -> list[str]:
        around = (self.play.state.models[base.name] for base in self.play.crowd.around(point, reach))
        foes = (element for element in around if self.play.side(element) != self.side)
        near = sorted((distance, foe.unit) for foe in foes if (distance := point.distance(foe.at)) <= reach)
        return list(dict.fromkeys(unit for _, unit in near))

    def _markers_to_take(self) -> list[Point]:
        return [marker.at for marker in self.play.state.objectives if marker.holder != self.side]

    def answer(self, question: Question[Any]) -> Choices:
        """Opportunity fire uses up an activation, so it is left to those who are content where they are."""
        if question.passing is None or "all" not in question.words:
            return ()
        offered = [unit for unit in question.words if self.play.state.on_table(unit)]
        return [*(unit for unit in offered if self._would_stand(unit)), "pass"]

    @abstractmethod
    def _would_stand(self, name: str) -> bool: ...


class Infantry(_DirtBot):
    """Shoots, and then goes for markers: those on the surface, and those down the holes that it sweeps for."""

    def act(self) -> Iterator[Choices]:
        state = self.play.state
        acting = [e for e in state.on_table() if e.name in state.active and self.play.side(e) == MI]
        if acting and not state.strikes and not any(element.spent or element.moved for element in acting):
            # It fired, and a question about the table's dice came before it could move.
            yield self._moves(acting[0].unit)
        if ready := self.ready():
            name = min(ready, key=lambda unit: len(self._nearest_units(_middle(state.on_table(unit)), _CHARGE)) == 0)
            yield self._actions(name)
            # A squad that has called fire down stays where it knows that it is safe.
            if self.play.state.on_table(name) and not self.play.state.strikes:
                yield self._moves(name)
            if (unit := self.play.state.on_table(name)) and not any(element.acted for element in unit):
                yield (f"face {name} {foe}; fire {name} {foe}" for foe in self._targets(_middle(unit)))
            if not any(element.activated for element in self.play.state.on_table(name)):
                yield [f"hold {name}"]

    def _actions(self, name: str) -> Iterator[str]:
        play, unit = self.play, self.play.state.on_table(name)
        holes = [hole for hole in play.state.holes if hole.open]
        if play.state.units[name].dropped:
            yield f"close {name}"
        if with_role(play, unit, "engineer"):
            yield from (f"demolish {name} {hole.name}" for hole in holes if _middle(unit).distance(hole.at) < 3)
            return
        if self._has_a_nuke(unit):
            yield from (f"nuke {name} {at}" for at in islice(self._clumps(), 2))
            yield from (f"nuke {name} {hole.name}" for hole in holes if hole.holder == MI and self._is_safe(hole.at))
        elif play.state.options["ortillery"] != "off" and play.state.turn not in play.state.missions:
            yield from (f"ortillery {name} {at}" for at in islice(self._clumps(), 1))
        yield from (f"fire {name} {foe}" for foe in self._targets(_middle(unit)))

    def _targets(self, at: Point) -> Iterator[str]:
        """Warriors that have shown themselves, as workers can do a suit no harm. Then whoever is nearest."""
        warriors = with_role(self.play, self._foes(), "warrior")
        units = self._nearest_units(at, _SHOT)
        known = ([warrior.name for warrior in warriors if warrior.unit == unit] for unit in units)
        yield from [",".join(names) for names in known if names][:2]
        yield from units[:3]

    def _would_stand(self, name: str) -> bool:
        unit, defends = self.play.state.on_table(name), battle(self.play).attacker == BUGS
        return defends and not self._has_a_nuke(unit) and bool(self._nearest_units(_middle(unit), _HOLD))

    def _has_a_nuke(self, unit: Unit) -> bool:
        return any(profile(self.play, element).nukes > element.nukes_fired for element in unit)

    def _is_safe(self, at: Point) -> bool:
        return not any(math.dist(e.at, at) <= _SAFE and self.play.side(e) == MI for e in self.play.state.on_table())

    def _clumps(self) -> Iterator[Point]:
        foes, units = self._foes(), self.play.state.by_unit()
        middles = [_middle(units[unit]) for unit in dict.fromkeys(foe.unit for foe in foes)]
        names, crowd = {foe.name for foe in foes}, self.play.crowd
        near = {at: [base.at for base in crowd.around(at, _CLUMP) if base.name in names] for at in middles}
        counts = {at: sum(math.dist(place, at) <= _CLUMP for place in near[at]) for at in middles}
        largest = sorted((at for at, count in counts.items() if count >= _CLUMP_SIZE), key=lambda at: -counts[at])
        return filter(self._is_safe, largest)

    def _moves(self, name: str) -> Iterator[str]:
        play, unit = self.play, self.play.state.on_table(name)
        middle, is_engineer = _middle(unit), bool(with_role(play, unit, "engineer"))
        if any(element.below for element in unit):
            yield f"exit {name}"
            return
        # Engineers close the holes whose markers have been taken.
        holes = [h for h in play.state.holes if h.open and (h.holder == MI or h.dug) == is_engineer]
        hole = min(holes, key=lambda hole: middle.distance(hole.at), default=None)
        prize = min(self._markers_to_take(), key=middle.distance, default=None)
        if (
            hole
            and (not prize or middle.distance(hole.at) < middle.distance(prize))
            and self._is_nearest(name, hole.at)
        ):
            if not is_engineer:
                yield f"enter {name} {hole.name}"
            yield f"move {name} to {hole.name}"
        elif prize and not is_engineer and (battle(play).attacker != BUGS or self._is_nearest(name, prize)):
            yield f"move {name} to {prize}"
        elif battle(play).attacker != BUGS:
            yield f"move {name} to {self._sweep(name)}"

    def _is_nearest(self, name: str, at: Point) -> bool:
        """Among the units that do the same work. One is enough for a marker."""
        play, units = self.play, self.play.state.by_unit()
        alike = (
            u
            for u, some in units.items()
            if play.side(some[0]) == MI and role(play, some[0]) == role(play, units[name][0])
        )
        return min(alike, key=lambda unit: _middle(units[unit]).distance(at)) == name

    def _sweep(self, name: str) -> Point:
        """Each unit goes up a lane of its own, and comes back down the next."""
        state = self.play.state
        units = [unit for unit in state.units if state.units[unit].side == MI]
        start = (units.index(name) + 0.25) * state.width / len(units)
        lap, along = divmod(state.turn * _PACE, state.depth - _LANE / 2)
        ahead = state.depth - _LANE / 2 - along / 2 if lap % 2 else along + _PACE
        return self.play.ground.clamp(Point((start + lap * _LANE) % state.width, ahead), 2)


class Hive(_DirtBot):
    """Waits below until the humans are near a hole, digs toward what they hold, and never brings a Brain up."""

    def act(self) -> Iterator[Choices]:
        yield self._blasts()
        state = self.play.state
        for name in sorted(self.ready(), key=lambda unit: not any(e.layer == "surface" for e in state.on_table(unit))):
            yield self._orders(name)
            if self.play.state.active != state.active:
                return

    def _would_stand(self, name: str) -> bool:
        return any(e.layer == "surface" for e in with_role(self.play, self.play.state.on_table(name), "warrior"))

    def _blasts(self) -> Iterator[str]:
        state, foes = self.play.state, self._foes()
        charges = [
            *((mine.name, mine.at) for mine in state.mines),
            *((e.name, e.at) for e in state.on_surface() if e.nuke),
        ]
        return (f"detonate {name}" for name, at in charges if sum(foe.at.distance(at) <= _CLUMP for foe in foes) >= 3)

    def _orders(self, name: str) -> Iterator[str]:
        unit = self.play.state.on_table(name)
        prize = min(self._markers_to_take(), key=_middle(unit).distance, default=None)
        above = any(element.layer == "surface" for element in unit)
        return self._above(name, _middle(unit), prize) if above else self._below(name, unit, prize)

    def _above(self, name: str, middle: Point, prize: Point | None) -> Iterator[str]:
        yield from (f"charge {name} {foe}" for foe in self._nearest_units(middle, _CHARGE if prize else 999)[:1])
        if prize:
            yield from (f"move {name} to {prize}; fire {name} {foe}" for foe in self._nearest_units(middle, _SHOT)[:1])
            yield f"move {name} to {prize}"
        yield f"hold {name}"

    def _below(self, name: str, unit: Unit, prize: Point | None) -> Iterator[str]:
        state, middle = self.play.state, _middle(unit)
        goal = prize or min((foe.at for foe in self._foes()), key=middle.distance, default=None)
        holes = sorted((hole for hole in state.holes if hole.open), key=lambda hole: hole.at.distance(middle))
        near = [hole for hole in holes if hole.at.distance(middle) < _BREAKOUT]
        arrived = bool(self._nearest_units(middle, _BREAKOUT) or (prize and prize.distance(middle) < _BREAKOUT))
        if order := state.units[name].digging:
            # A tunnel cannot bend, so it comes up once it gets no nearer.
            if not (arrived or (goal and off_axis(middle.bearing(goal), order.bearing) > _ABREAST)):
                return
            yield f"open {name}"
        elif arrived and not near:
            yield f"open {name}"
        ways_up = (hole for hole in holes if hole.at.distance(middle) < 2 * _AMBUSH)
        yield from [f"charge {name} {foe}" for hole in ways_up for foe in self._nearest_units(hole.at, _AMBUSH)][:1]
        yield from (f"exit {name} {hole.name}" for hole in near if hole.holder == MI)
        if goal and self._digs(name, unit) and not (prize and near):
            yield from (f"dig {name} to {goal}", f"dig {name}")
        if prize:
            yield f"move {name} to {prize}"
            diggers = (other for other, force in state.units.items() if force.digging and state.on_table(other))
            behind = sorted(diggers, key=lambda other: _middle(state.on_table(other)).distance(middle))
            yield from (f"move {name} to {other}" for other in behind[:1])

    def _digs(self, name: str, unit: Unit) -> bool:
        """An attacker digs with all who have the workers for it. A defender keeps every other unit at home."""
        has_workers = len(with_role(self.play, unit, "worker")) >= _DIGGERS
        return has_workers and (battle(self.play).attacker == BUGS or not list(self.play.state.units).index(name) % 2)


BOTS: dict[str, Callable[[DirtPlay, str], Bot[DirtPlay]]] = {MI: Infantry, BUGS: Hive}
