"""The M.I.'s bot."""

from collections.abc import Iterator
from typing import Any

from referee.engine.bot import Choice, Choices
from referee.engine.questions import Question
from referee.rules.dirtside.bot.aims import Aim, value_of
from referee.rules.dirtside.bot.blasts import calls
from referee.rules.dirtside.bot.commander import Commander
from referee.rules.dirtside.bot.mi import engineers, hunting
from referee.rules.dirtside.bot.mi.drops import drop_answers
from referee.rules.dirtside.bot.outlook import Group, gainful
from referee.rules.dirtside.bot.shooting import fire_orders
from referee.rules.dirtside.bot.surface import Manoeuvre
from referee.rules.dirtside.morale.reaction import owed_move
from referee.rules.dirtside.state import BROKEN, LEVELS, SHAKEN
from referee.rules.dirtside.units.elements import with_role


class Infantry(Commander):
    def prospect(self, group: Group, aim: Aim) -> float:
        if self.play.state.units[group.name].confidence >= BROKEN:
            return 0
        return value_of(self.outlook, group, aim, hunting.turns_to(self.outlook, group, aim))

    def answer(self, question: Question[Any]) -> Choices:
        if question.key.startswith("drop ") and (group := self.outlook.groups.get(question.key.removeprefix("drop "))):
            return drop_answers(self.outlook, group, self.aim_of(group), may_march="march" in question.words)
        return super().answer(question)

    def orders_for(self, group: Group) -> list[Choice]:
        outlook = self.outlook
        if duties := [*self._rallying(group), *self._retreat(group)]:
            return duties
        has_work = not group.has_moved or with_role(self.play, group.elements, "engineer")
        aim = self.aim_of(group) if has_work else None
        if group.below:
            return [*hunting.captures(outlook, group), *hunting.orders_below(outlook, group, aim)]
        return [
            *hunting.stragglers(outlook, group, aim),
            *hunting.captures(outlook, group),
            *gainful(calls(outlook, group)),
            *engineers.rides(outlook, group, aim),
            *engineers.demolitions(outlook, group, aim),
            *Manoeuvre(outlook, group, aim).orders(),
        ]

    def _rallying(self, group: Group) -> Iterator[Choice]:
        """It takes the whole activation, so a unit that is only Shaken would rather fire."""
        outlook, units = self.outlook, self.play.state.units
        level = units[group.name].confidence
        if level < SHAKEN or group.is_activated or outlook.values.turns_left == 1:
            return
        has_commander = any(units[other.name].headquarters for other in outlook.friends if other is not group)
        if has_commander and (level >= BROKEN or not outlook.fire_from(group, group.middle)):
            yield Choice(f"rally {group.name}", f"it is {LEVELS[level].title()}, and of little use until it rallies")

    def _retreat(self, group: Group) -> Iterator[Choice]:
        """The move that a Broken or Routed unit owes, after a parting shot if it may take one."""
        if move := owed_move(self.play, group.elements):
            level = LEVELS[self.play.state.units[group.name].confidence].title()
            yield from fire_orders(self.outlook, group, turning=False, moving=True)
            yield Choice(move, f"it is {level}, and owes this move")
