"""The M.I.'s bot."""

import math
from collections.abc import Iterator
from typing import Any

from referee.engine.bot import Choice, Choices, best_first
from referee.engine.questions import Question
from referee.geometry.points import Point
from referee.rules.shockforce.bot.aims import is_a_squad, rallying_point
from referee.rules.shockforce.bot.arrivals import edge_entries, psychic_landing
from referee.rules.shockforce.bot.evacuation import best_departure, door_orders, reason_to_leave
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.manoeuvres import Manoeuvres, Plan
from referee.rules.shockforce.bot.markers import air_marker
from referee.rules.shockforce.bot.reserves import reserve_fire
from referee.rules.shockforce.bot.shots import mind_attacks, nukes
from referee.rules.shockforce.bot.sides import Answerer, ShockBot
from referee.rules.shockforce.bot.survey import Survey
from referee.rules.shockforce.bot.worth import chance
from referee.rules.shockforce.combat.casualties import aboard
from referee.rules.shockforce.events.relief import offered, put_off
from referee.rules.shockforce.events.ship import waiting_to_leave
from referee.rules.shockforce.state import Figure
from referee.rules.shockforce.units.figures import weapons_of

_MOST_TRIED = 3
"""How many of its best orders are offered to the rules, before it settles for staying where it is."""


class Infantry(ShockBot):
    """Makes for the scenario's goal under cover of its own reserve fire, and takes shelter from a swarm."""

    def act(self) -> Iterator[Choices]:
        if not self.ready():
            return
        survey = self.survey()
        if survey.due("vips"):
            yield [Choice("next", "the VIPs have the first activation")]
        elif (due := offered(self.play)) and due.effect == "mech":
            yield [Choice("arrive", "a mech may move and fire as it enters")]
            yield from self._carry_on(may_move=True)
        elif (due or put_off(self.play)) and (landing := self._landing(survey)):
            yield [landing._replace(line=f"arrive {landing.line}")]
        else:
            yield self._orders(survey)
            yield from self._carry_on(may_move=False)

    def _landing(self, survey: Survey) -> Choice | None:
        """The psychic comes last, when the others have taken their places."""
        landing = psychic_landing(survey) if len(self.ready()) == 1 else None
        return landing if landing and landing.gain > 0 else None

    def _orders(self, survey: Survey) -> Iterator[Choice]:
        idle = [group for group in survey.humans if group.idle]
        if ship := survey.ship:
            departure = best_departure(survey, ship)
            if not departure.boarders and waiting_to_leave(self.play) and not ship.activated:
                yield Choice("takeoff", reason_to_leave(survey))
            for group in dict.fromkeys(each.group for each in departure.boarders if not each.turns):
                yield from self._boarding(group, departure.survival)
            # The ship keeps its activation to the last, to leave with.
            idle = [group for group in idle if group.lead.name != ship.name] or idle
        goal = rallying_point(survey)
        group = min(idle, key=lambda each: _precedence(survey, each, goal))
        yield from _orders_for(survey, group)
        yield Choice(f"hold {group.name}", "it has nothing better to do")

    def _boarding(self, group: Group, survival: float) -> Iterator[Choice]:
        """The rules say who would really get there, as bugs may be in the way."""
        line = f"board {group.name}"
        if (after := self.look_ahead(self.play, line)) and (count := len(aboard(after)) - len(aboard(self.play))):
            yield Choice(line, f"{count} can get aboard, and the ship has a {survival:.0%} chance of getting away")

    def _carry_on(self, *, may_move: bool) -> Iterator[Choices]:
        """The rest of an activation, for those who have an attack left."""
        play = self.play
        active = [figure for name in play.state.active if not (figure := play.state.models[name]).fate]
        if any(_has_an_attack(self, figure) for figure in active) and play.side(active[0]) == self.side:
            survey = self.survey()
            group = next(group for group in survey.humans if active[0] in group.figures)
            if may_move or not any(figure.attacks for figure in active):
                yield _orders_for(survey, group, may_move=may_move)
            else:
                yield [Choice(f"reserve {group.name}", "those with no shot hold their fire")]
            if may_move:
                yield from self._carry_on(may_move=False)

    def answerers(self) -> dict[str, Answerer]:
        return {
            **super().answerers(),
            "reserve ": reserve_fire,
            "marker ": lambda survey, question: air_marker(survey),
            "psychic's landing": _psychic,
            "the mech on ": edge_entries,
            "the patrol on ": edge_entries,
            "choose go or stay": _go_or_stay,
            "choose ": _item_to_drop,
        }


def _has_an_attack(bot: ShockBot, figure: Figure) -> bool:
    return not (figure.attacks or bot.play.base(figure).shelter) and bool(weapons_of(bot.play, figure))


def _precedence(survey: Survey, group: Group, goal: Point) -> tuple[object, ...]:
    """Guns go first, while they still have a crew. Squads go before characters, who can then keep among them.

    Acting gives up any reserve, so those that have used theirs are next. Then the hindmost close up.
    """
    held = sum(bool(figure.reserve) for figure in group.figures) / len(group.figures)
    is_helpless = bool(group.exposed) and not group.kills
    tags_along = bool(group.exposed) and not is_a_squad(survey, group)
    behind = group.middle.distance(goal)
    return not is_helpless, bool(group.move), tags_along, round(held, 1), -round(behind, 6)


def _orders_for(survey: Survey, group: Group, *, may_move: bool = True) -> Iterator[Choice]:
    special = best_first([*nukes(survey, group), *mind_attacks(survey, group)])[:1]
    options = Manoeuvres(survey, group, may_move=may_move).choices()
    # A nuke may leave a volley with no target.
    options = [option for option in options if not (special and option[0].volley)]
    ranked = sorted(options, key=lambda option: -round(option[1].gain, 6))[:_MOST_TRIED]
    for plan, choice in [*ranked, options[0]]:
        if plan.shelter and not plan.move:
            yield from door_orders(survey, group)
            yield from special
            yield choice._replace(line=f"search {group.name}")
            continue
        reserve = f"reserve {group.name}" if _goes_on_reserve(survey, group, plan, after=special) else ""
        for first in special:
            for last in dict.fromkeys([reserve, ""]):
                yield Choice(_chain(first.line, choice.line, last), f"{first.reason}; {choice.reason}")
        for last in dict.fromkeys([reserve, ""]):
            if line := _chain(choice.line, last):
                yield choice._replace(line=line)


def _chain(*parts: str) -> str:
    return "; ".join(filter(None, parts))


def _goes_on_reserve(survey: Survey, group: Group, plan: Plan, after: list[Choice]) -> bool:
    """As part of the same line. After a move that may bring a target into range, it looks again before it decides."""
    armed = sum(bool(rating.weapon) for rating in group.ratings) - len(after)
    if plan.shelter or armed <= (len(plan.volley.firers) if plan.volley else 0):
        return False
    is_settled = after or not plan.move
    return bool(is_settled) or all(foe.gap(plan.spot) > group.range + group.spread for foe in survey.foes)


def _psychic(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    landing = psychic_landing(survey)
    if not landing or landing.gain <= 0:
        yield Choice("later", "the psychic would not be safe anywhere")
    if landing:
        yield landing


def _go_or_stay(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    if survey.ship and (departure := best_departure(survey, survey.ship)).boarders:
        yield Choice("stay", f"more can board, and the ship has a {departure.survival:.0%} chance of lasting")
    else:
        yield Choice("go", reason_to_leave(survey))


def _item_to_drop(survey: Survey, question: Question[Any]) -> list[Choice]:
    """The weapon that kills fewest. Armour is kept."""
    book, usual = survey.play.book, survey.worth.usual_victim(survey.side)

    def kills(item: str) -> float:
        weapon = book.weapons.get(book.items[item].weapon or "")
        return weapon.attacks * weapon.victims * chance(weapon.attack, usual[1]) if weapon and usual else math.inf

    items = list(question.words)
    if not all(item in book.items for item in items):
        return []
    return [Choice(min(items, key=kills), "it is the least useful")]
