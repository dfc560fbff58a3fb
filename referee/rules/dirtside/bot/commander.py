"""What the two sides' bots have in common: which unit goes next, and when to take opportunity fire."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any

from referee.engine.bot import Bot, Choice, Choices, best_first
from referee.engine.play import Play
from referee.engine.questions import Question
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.bot.aims import Aim, assign, gap_to, value_of
from referee.rules.dirtside.bot.blasts import doomed_below, loss_under_strikes
from referee.rules.dirtside.bot.ending import ending
from referee.rules.dirtside.bot.outlook import Group, Outlook, nearest
from referee.rules.dirtside.bot.shooting import best_volley, firers_of
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.turn.activation import ready_units, side_due, units_due

FIRST_SHOT = 1.3
"""A shot at a unit on the move counts this many times over, as the mover may shoot first or get out of sight."""
PROGRESS = 0.25
"""In choosing which unit goes next, a move toward its aim counts this much against a shot, as it can usually wait."""
_MOST_ORDERS = 8
"""In one activation."""
_MOST_IDLE = 40
"""A unit with nothing to do is passed over, but only so many are looked at, so that a huge table takes no longer."""


class Commander(Bot[DirtPlay]):
    QUITTING = ("withdraw",)

    def __init__(self, play: DirtPlay, side: str) -> None:
        super().__init__(play, side)
        self._outlook = Outlook(play, side)
        self._aims: dict[str, Aim] | None = None

    @property
    def outlook(self) -> Outlook:
        if self._outlook.play is not self.play:
            self._outlook, self._aims = Outlook(self.play, self.side), None
        return self._outlook

    def aim_of(self, group: Group) -> Aim | None:
        outlook = self.outlook
        if self._aims is None:
            self._aims = assign(outlook, self.prospect)
        return self._aims.get(group.name)

    @abstractmethod
    def prospect(self, group: Group, aim: Aim) -> float:
        """What the aim is worth to this unit, given how long it would take."""

    @abstractmethod
    def orders_for(self, group: Group) -> list[Choice]:
        """The unit's next order, the best first. There is none when it has nothing more to gain this turn."""

    # Whose turn it is

    def is_due(self) -> bool:
        return bool(self.ready()) and side_due(self.play, self.play.public) in (self.side, None)

    def ready(self) -> list[str]:
        if self.is_waiting_for_a_strike():
            return []
        return list(filter(self._is_here, units_due(self.play, self.play.state, self.side)))

    def is_waiting_for_a_strike(self) -> bool:
        """Called fire leaves the Bugs one activation, and the M.I. none."""
        return any(strike.due or self.side != BUGS for strike in self.play.state.strikes)

    def _is_here(self, unit: str) -> bool:
        return not self.play.state.on_table(unit)[0].off_table

    # Activating a unit

    def interrupt(self) -> Iterator[Choices]:
        """The rest of an activation that was held up by a question for the players."""
        state = self.play.state
        for unit in dict.fromkeys(state.models[name].unit for name in state.active if name in state.models):
            if state.units[unit].side == self.side:
                yield from self._activation(unit)

    def act(self) -> Iterator[Choices]:
        """Units that have nothing to do keep their activations, for opportunity fire or for later in the turn."""
        if self.is_waiting_for_a_strike():
            return
        before, outlook = self.play.state, self.outlook
        yield ending(outlook)
        idle = [outlook.groups[name] for name in ready_units(self.play, before, self.side) if self._is_here(name)]
        for group in sorted(idle, key=lambda group: -round(self._urgency(group), 6))[:_MOST_IDLE]:
            yield from self._activation(group.name)
            if self.play.state is not before:
                yield ending(self.outlook)
                return
        pinned = (group.name for group in idle if before.units[group.name].under_fire)
        yield [Choice(f"hold {name}", "it sheds its Under Fire marker") for name in pinned]
        watchers = [name for name in self.ready() if name in self.play.public.by_unit()]
        if watchers and self.play.state is before:
            yield [
                Choice(f"reserve {','.join(watchers)}", "there is nothing better to do than wait for opportunity fire")
            ]

    def _activation(self, unit: str) -> Iterator[Choices]:
        for _ in range(_MOST_ORDERS):
            before = self.play.state
            if not (group := self.outlook.groups.get(unit)) or not (orders := self.orders_for(group)):
                return
            yield self._checked_before_repairs(group, orders)
            if self.play.state == before:
                return

    def _checked_before_repairs(self, group: Group, orders: list[Choice]) -> Choices:
        """The players roll for repairs before an order is judged. So that no roll is for nothing, each is tried first.

        An order that was refused after its roll would leave the game as it was, and be given again for ever.
        """
        if group.is_activated or not any(element.systems_down and not element.below for element in group.elements):
            return orders
        state = self.play.state
        no_repairs: DirtPlay = Play(self.play.ruleset, state.but(options={**state.options, "repairs": "off"}))
        return (order for order in orders if self.look_ahead(no_repairs, order.line))

    def _urgency(self, group: Group) -> float:
        """A shot or an escape cannot wait. A marker can, and on the last turn it is better taken late."""
        outlook = self.outlook
        if group.below:
            pressing = group.worth if group.body[0].tunnel in doomed_below(outlook) else 0
        else:
            pressing = outlook.fire_from(group, group.middle) + loss_under_strikes(outlook, group, group.middle)
        progress = self._progress(group)
        return pressing + (PROGRESS * progress if outlook.values.turns_left > 1 else -progress)

    def _progress(self, group: Group) -> float:
        """What it would lose by not moving this turn: nothing, if it is out to attack and can already fire."""
        if not (aim := self.aim_of(group)):
            return 0
        outlook, turns = self.outlook, gap_to(aim, group.middle) / group.pace
        if aim.task == "attack" and not group.below and outlook.fire_from(group, group.middle):
            return 0
        soonest = max(turns, 1) if aim.task in ("guard", "attack") else turns
        return value_of(outlook, group, aim, soonest) - value_of(outlook, group, aim, turns + 1)

    # Opportunity fire

    def answer(self, question: Question[Any]) -> Choices:
        """A unit fires if that gains more than its own activation would."""
        is_about_opportunity_fire = question.passing == "pass" and "all" in question.words
        if not is_about_opportunity_fire:
            return ()
        outlook, state, answers = self.outlook, self.play.state, []
        movers = [element for element in outlook.exposed if element.name in state.active]
        offered = (outlook.groups[word] for word in question.words if word in outlook.groups)
        for group in nearest(offered, movers[0].at) if movers else ():
            if firers := firers_of(outlook, group):
                volley = best_volley(outlook, firers, movers, turning=False)
                gain = FIRST_SHOT * volley.gain - outlook.fire_from(group, group.middle)
                if gain > 0 and gain > self._progress(group):
                    answers.append(
                        Choice(
                            f"{group.name} {volley.names}",
                            f"nothing else that {group.title} could do is worth as much as this shot",
                            gain,
                        )
                    )
        return [*best_first(answers), Choice("pass", "no shot now is worth a unit's whole activation")]
