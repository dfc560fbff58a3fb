"""The choices of a Bug unit below ground: to fight there, to take a hole back, to come up, or to get nearer."""

import math
from collections.abc import Callable, Iterator

from referee.engine.bot import Choice
from referee.geometry.tunnels import JOINED, TunnelSpot
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.bot.aims import Aim
from referee.rules.dirtside.bot.blasts import bomb_gain, doomed_below, has_a_nuke
from referee.rules.dirtside.bot.bugs.burrows import Burrow, Way
from referee.rules.dirtside.bot.bugs.escorts import escapes
from referee.rules.dirtside.bot.fights import fight_gain
from referee.rules.dirtside.bot.outlook import Group, Outlook, gainful
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.turn.objectives import is_guarded
from referee.rules.dirtside.underground.holes import room_at
from referee.rules.dirtside.units.elements import factors_left, on_layer, profile

SECRET = 0.3
"""Letting the M.I. see where a starting hole is costs this share of what it would cost to lose it."""
INTRUDERS, BOMBERS = 0.5, 2
"""The markers that are expected to be saved by fighting humans in a tunnel, and by fighting those who have a nuke."""


class Sally:
    def __init__(self, outlook: Outlook, group: Group, burrow: Burrow) -> None:
        self._outlook, self._group, self._burrow, self._play = outlook, group, burrow, outlook.play
        self._above = [element for element in on_layer(group.elements, "surface") if not element.immobilised]

    def orders(self, aim_of: Callable[[Group], Aim | None]) -> Iterator[Choice]:
        outlook, group = self._outlook, self._group
        yield from self._retaking()
        if group.has_moved:
            yield from self._recall()
            return
        if self._burrow.here.section in doomed_below(outlook):
            yield from escapes(outlook, group, self._burrow)
        aim = aim_of(group)
        way = self._burrow.best_way(aim, least_turns=1) if aim else None
        yield from gainful([*self._fights(), *self._ways_up(aim, way)])
        yield from self._recall()
        if aim and not self._above and factors_left(self._play, group.body[0]):
            yield from self._approach(aim, way)

    def _hole_here(self) -> BugHole | None:
        holes = (hole for hole in self._outlook.state.holes if hole.open and room_at(self._play, hole))
        return next((hole for hole in holes if hole.at.distance(self._burrow.here.at) < JOINED), None)

    def _retaking(self) -> Iterator[Choice]:
        """The cheapest bug goes up, and takes the marker back."""
        hole, group = self._hole_here(), self._group
        able = [element for element in group.body if not element.acted and factors_left(self._play, element)]
        if hole and hole.holder != BUGS and not hole.dug and able and not is_guarded(self._play, hole):
            runner = min(able, key=lambda element: (element.nuke, self._outlook.worth(element)))
            yield Choice(f"exit {runner.name} {hole.name}", f"one bug is enough to take back the marker at {hole.name}")

    def _recall(self) -> Iterator[Choice]:
        """Those of it that are on the surface go back down."""
        if not (hole := self._hole_here()):
            return
        rim, free = self._outlook.rules.holes.radius, (e for e in self._above if not (e.moved or e.acted))
        if any(element.at.distance(hole.at) - rim <= factors_left(self._play, element) for element in free):
            yield Choice(f"enter {self._group.name} {hole.name}", "the rest of it is staying below")

    def _approach(self, aim: Aim, way: Way | None) -> Iterator[Choice]:
        """It stays below, and walks or digs toward its aim."""
        name, reason = self._group.name, f"it is on its way to {aim.purpose}"
        if aim.task == "enter" and (turns := self._burrow.turns_to(TunnelSpot("", aim.at))) < math.inf:
            if turns:
                yield Choice(f"move {name} to {aim.name}", reason)
        elif way and way.line and not self._group.has_acted:
            yield Choice(way.line, reason)
        elif way and way.hole and way.up.distance(self._burrow.here.at) >= JOINED:
            yield Choice(f"move {name} to {way.hole.name}", reason)

    def _fights(self) -> Iterator[Choice]:
        """Humans who are driven out of a hole cannot hold it, fire a nuke there, or go on to a Brain."""
        outlook, group = self._outlook, self._group
        for foe in outlook.foes_near(group.middle, below=True) if group.guns and not group.has_acted else ():
            if self._burrow.turns_to(foe.body[0].tunnel_spot) <= 1:
                saved = outlook.values.usual_marker * (BOMBERS if has_a_nuke(outlook, foe) else INTRUDERS)
                reason = f"it may drive {foe.title} out of the tunnels"
                yield Choice(f"assault {group.name} {foe.name}", reason, fight_gain(outlook, group, foe) + saved)

    def _ways_up(self, aim: Aim | None, later: Way | None) -> Iterator[Choice]:
        """By each hole in reach, or by a new one. The gain is over its best plan that stays below this turn."""
        outlook, group, burrow = self._outlook, self._group, self._burrow
        if any(element.acted and profile(self._play, element).weapons for element in group.body):
            return
        if aim and aim.task == "enter" and burrow.turns_to(TunnelSpot("", aim.at)) < math.inf:
            return
        # A hole is worth using only if most of those who could get through it in a turn still can.
        half = min(len(group.body), outlook.rules.holes.traffic) / 2
        ways = [
            w for w in burrow.holes if w.hole and w.hole.open and w.turns < 1 and room_at(self._play, w.hole) > half
        ]
        if self._above:
            ways = [way for way in ways if not way.turns]
        elif aim and (best := burrow.best_way(aim)) and not (best.hole or best.line):
            ways.append(best)
        waiting = burrow.value(aim, later) if aim and later else 0
        for way in ways:
            line = f"exit {group.name} {way.hole.name}" if way.hole else f"open {group.name}"
            gain = (burrow.value(aim, way) if aim else 0) - waiting + self._exchange(aim, way) - self._secret(way)
            yield Choice(line, f"it does better to come up now, to {aim.purpose if aim else 'fire'}", gain)

    def _exchange(self, aim: Aim | None, way: Way) -> float:
        """The fire that it would give on coming up, less what it would take where its move ends."""
        outlook, group = self._outlook, self._group
        end = way.up.toward(aim.at, min((1 - way.turns) * group.pace, way.up.distance(aim.at))) if aim else way.up
        fire = outlook.fire_from(group, way.up, moving=way.turns > 0.5)
        return fire + bomb_gain(outlook, group, end) - outlook.danger_at(group, end)

    def _secret(self, way: Way) -> float:
        """The cost of giving a hidden hole away."""
        outlook, hole = self._outlook, way.hole
        if not hole or hole.found or hole.dug or outlook.values.turns_left == 1:
            return 0
        is_watched = any(outlook.sees(hole.at, foe.middle) for foe in outlook.foes_near(hole.at))
        return SECRET * outlook.values.swing(hole) if is_watched else 0
