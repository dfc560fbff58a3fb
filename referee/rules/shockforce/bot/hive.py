"""The bugs' bot."""

import math
from collections.abc import Iterator
from typing import Any

from referee.engine.bot import Choice, Choices, best_first
from referee.engine.questions import Question
from referee.geometry.points import Point
from referee.mechanics.activations import units_to_act
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.bot.arrivals import bug_entries, fire_at
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.markers import shaking_marker
from referee.rules.shockforce.bot.shots import best_blast, volleys
from referee.rules.shockforce.bot.sides import Answerer, ShockBot
from referee.rules.shockforce.bot.stalking import Stalking
from referee.rules.shockforce.bot.survey import Survey
from referee.rules.shockforce.bot.waves import Attack, free_attacks, is_better_later, out_of_reach, wave
from referee.rules.shockforce.bot.ways import Way, clear_spots
from referee.rules.shockforce.combat.attacks import attacker
from referee.rules.shockforce.events.psychic import nearest_hole
from referee.rules.shockforce.units.figures import profile

_MOST_TRIED = 3
"""How many attacks are offered to the rules, before it looks for another order."""
_ESCAPES = 8
"""How many directions a Brain tries."""


class Hive(ShockBot):
    """Gathers within a charge of its prey, and attacks in one wave when the exchange is worth it."""

    def act(self) -> Iterator[Choices]:
        if self.ready():
            yield self._orders(self.survey())

    def _orders(self, survey: Survey) -> Iterator[Choice]:
        idle = [group for group in survey.bugs if group.idle]
        for group in idle:
            if group.lead.captive or profile(self.play, group.lead).controls:
                yield from _to_safety(survey, group)
                yield Choice(f"hold {group.name}", "it is as safe here as anywhere")
        for attack in free_attacks(survey, idle)[:_MOST_TRIED]:
            yield from _attack_orders(survey, attack)
        if is_better_later(survey) and (others := out_of_reach(survey, idle)):
            idle = others
        else:
            for attack in wave(survey, idle)[:_MOST_TRIED]:
                yield from _attack_orders(survey, attack)
        # Those furthest from the fight go first, so that the nearest can still answer whatever the M.I. do.
        stalking = Stalking(survey)
        idle.sort(key=stalking.distance, reverse=True)
        if units_to_act(self.play, MI):
            yield from stalking.orders(idle[0])
            yield Choice(f"hold {idle[0].name}", "it is well placed, and waits for its chance")
        else:
            # Those that would only hold are left to the end of the turn, which saves a step for each.
            for group in idle:
                yield from stalking.orders(group)

    def answerers(self) -> dict[str, Answerer]:
        return {
            **super().answerers(),
            "marker ": lambda survey, question: shaking_marker(survey),
            "entry ": bug_entries,
            "facing ": _facing,
            "choose out or stay": lambda survey, question: [Choice("stay", "the Brain cannot be harmed below")],
        }


def _to_safety(survey: Survey, group: Group) -> Iterator[Choice]:
    """For a Brain, or a warrior with a captive: down a hole, or else away from the guns."""
    play, name, middle = survey.play, group.name, group.middle
    hole = nearest_hole(play, group.lead)
    if hole and group.lead.captive:
        yield Choice(f"move {name} to {hole.name}", "its captive scores once it is down a hole")
    if not group.move:
        return

    def danger(spot: Point) -> float:
        nearest = min((human.gap(spot) for human in survey.humans), default=math.inf)
        return fire_at(survey, spot, group.spread) + group.move / (group.move + nearest)

    options = []
    if hole:
        way = Way(play, group, hole.at)
        turns = max(way.left(middle) - group.spread, 0) / group.move
        gain = 0 if turns <= 1 else -danger(way.along(group.move)) * (1 - 1 / turns)
        options.append(Choice(f"move {name} to {hole.name}", "it cannot be harmed below", gain))
    around = (middle.step(360 * i / _ESCAPES, group.move) for i in range(_ESCAPES))
    for spot in clear_spots(play, group, around):
        if danger(spot) < danger(middle):
            options.append(Choice(f"move {name} to {spot}", "it is further from the guns there", -danger(spot)))
    yield from best_first(options)


def _attack_orders(survey: Survey, attack: Attack) -> Iterator[Choice]:
    if attack.group.range:
        yield from _shooting_orders(survey, attack)
    else:
        yield Choice(f"charge {attack.group.name} {attack.prey.name}", attack.reason)


def _shooting_orders(survey: Survey, attack: Attack) -> Iterator[Choice]:
    """From where it stands if it can, since only a move draws reserve fire."""
    play, group, prey, name = survey.play, attack.group, attack.prey, attack.group.name
    weapon, turns = group.ratings[0].weapon, profile(play, group.lead).faces
    verb = "flame" if weapon == "flame" else "fire"
    if weapon and play.book.weapons[weapon].radius:
        facing = round(group.middle.bearing(prey.middle)) % 360
        if found := best_blast(survey, attacker(play, group.lead.but(facing=facing), weapon, still=True)):
            turn = f"face {name} {facing}deg; " if turns else ""
            yield Choice(f"{turn}{verb} {name} {found[0].name}", f"it expects to kill {found[1]:.1f} without moving")
    else:
        for volley in volleys(survey, group, still=True):
            yield Choice(f"fire {name} {volley.target.name}", f"it expects to kill {volley.kills:.1f}")
    if group.move:
        way = Way(play, group, prey.middle)
        spot = way.along(min(max(way.left(group.middle) - group.range + prey.spread, group.move / 2), group.move))
        facing_it = f" facing {round(spot.bearing(prey.middle)) % 360}deg" if turns else ""
        move = f"move {name} to {spot}{facing_it}"
        yield from (Choice(line, attack.reason) for line in (f"{move}; {verb} {name} {prey.name}", move))


def _facing(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    """Toward the best of what a tanker that has just come up can flame."""
    tanker = survey.play.state.models[question.key.split()[-1]]
    near = [foe for foe in survey.foes if foe.gap(tanker.at) <= survey.rating(tanker).range]
    if best := max(near, key=lambda foe: foe.worth / foe.toughness, default=None):
        yield Choice(f"{round(tanker.at.bearing(best.middle)) % 360}deg", f"{best.name} is its best target")
