"""The Bugs' bot."""

import math
from collections.abc import Iterator

from referee.engine.bot import Choice, Choices
from referee.geometry.tunnels import JOINED, TunnelSpot
from referee.rules.dirtside.bot.aims import Aim, gap_to, value_of
from referee.rules.dirtside.bot.blasts import detonations, standing_orders
from referee.rules.dirtside.bot.bugs import escorts, sallies
from referee.rules.dirtside.bot.bugs.burrows import Burrow
from referee.rules.dirtside.bot.commander import Commander
from referee.rules.dirtside.bot.outlook import Group, gainful
from referee.rules.dirtside.bot.shooting import fire_orders
from referee.rules.dirtside.bot.surface import Manoeuvre
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.underground.holes import room_at
from referee.rules.dirtside.units.elements import on_layer


class Hive(Commander):
    def __init__(self, play: DirtPlay, side: str) -> None:
        super().__init__(play, side)
        self._burrows: dict[Group, Burrow] = {}

    def _burrow(self, group: Group) -> Burrow:
        if group not in self._burrows:
            self._burrows[group] = Burrow(self.outlook, group)
        return self._burrows[group]

    def prospect(self, group: Group, aim: Aim) -> float:
        if not group.below:
            return value_of(self.outlook, group, aim, gap_to(aim, group.middle) / group.pace)
        burrow = self._burrow(group)
        if aim.task == "enter" and (turns := burrow.turns_to(TunnelSpot("", aim.at))) < math.inf:
            return value_of(self.outlook, group, aim, turns)
        way = burrow.best_way(aim)
        return burrow.value(aim, way) if way else 0

    def act(self) -> Iterator[Choices]:
        """A mine's standing order is free. Setting off a nuke is the side's activation."""
        if self.play.state.mines:
            yield standing_orders(self.outlook)
        before = self.play.state
        if not self.is_waiting_for_a_strike():
            yield gainful(detonations(self.outlook))
        if self.play.state is before:
            yield from super().act()

    def orders_for(self, group: Group) -> list[Choice]:
        outlook = self.outlook
        if not group.pace:
            return fire_orders(outlook, group, turning=True)
        if brain := escorts.brain_with(outlook, group):
            return list(escorts.orders_for_bearer(outlook, group, self._burrow(group), brain))
        rescues = list(escorts.rescues(outlook, group, self._burrow(group)))
        if group.below:
            return [*rescues, *sallies.Sally(outlook, group, self._burrow(group)).orders(self.aim_of)]
        manoeuvre = Manoeuvre(outlook, group, None if group.has_moved else self.aim_of(group))
        waiting = [element for element in on_layer(group.elements, "below") if not element.immobilised]
        holes = (hole for hole in outlook.state.holes if hole.open)
        if not (hole := next((h for h in holes if any(e.at.distance(h.at) < JOINED for e in waiting)), None)):
            return [*rescues, *manoeuvre.orders()]
        # Going on without those who are waiting below would break the unit's chain.
        if room_at(self.play, hole) and not all(element.moved for element in waiting):
            return [Choice(f"exit {group.name} {hole.name}", "the rest of it is on the surface")]
        return manoeuvre.standing_still()
