"""Whether the bugs should attack now, all together, or wait for more."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from referee.rules.shockforce.bot.clash import Clash, Swarm
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import FORESIGHT, Survey, ramp
from referee.rules.shockforce.bot.ways import Way

_SECOND_VOLLEY = 0.5
"""The share of its fire that a squad which has yet to act should add, by going back on reserve during the wave."""
_PATIENCE = 1.5
"""What a bug adds to a later, larger wave, as a multiple of its promise. Only so many of a wave can be shot."""


class Attack(NamedTuple):
    group: Group
    prey: Group
    reason: str


class _Wave(NamedTuple):
    focus: Group
    gain: float
    reason: str


def free_attacks(survey: Survey, idle: Sequence[Group]) -> list[Attack]:
    """One that need not move draws no reserve fire. The best is first."""
    pairs = ((group, prey) for prey in survey.foes for group in idle if group.kills and _is_on_top_of(group, prey))
    return _best_first(Attack(group, prey, "it is on top of them already") for group, prey in pairs)


def wave(survey: Survey, idle: Sequence[Group]) -> list[Attack]:
    """Each group's part in the best wave, if that should gain more than waiting does. The best is first.

    Squads that cover each other share their reserve fire, so attacks on any of them make one wave.
    """
    in_reach = [
        Attack(g, prey, "") for prey in survey.foes for g in idle if g.kills and _is_within(g, prey, _reach(g, prey))
    ]
    waves = {focus: [each for each in in_reach if _are_together(focus, each.prey)] for focus in survey.foes}
    waves = {focus: parts for focus, parts in waves.items() if parts and not _is_hopeless(survey, focus, parts)}
    if not (hopeful := _best_paying(survey, waves)):
        return []
    # Path-finding is slow, so it is kept for a wave that would pay on open ground.
    parts: dict[Group, Attack] = {}
    for attack in _best_first(waves[hopeful.focus]):
        if attack.group not in parts and _has_a_way(survey, attack.group, attack.prey):
            parts[attack.group] = attack
    real = _best_paying(survey, {hopeful.focus: list(parts.values())})
    return [attack._replace(reason=real.reason) for attack in parts.values()] if real else []


def is_better_later(survey: Survey) -> bool:
    """Squads that have yet to act could fire their reserve at a wave, and then fire again. A ship will not wait."""
    idle = [group for group in survey.foes if group.idle]
    held = math.fsum([halts for group in idle for _, halts in group.reserves()])
    renewed = math.fsum([guns.still for group in idle for guns in group.guns])
    return held + _SECOND_VOLLEY * renewed > renewed and not survey.ship


def out_of_reach(survey: Survey, idle: Sequence[Group]) -> list[Group]:
    """Those that could have no part in a wave this turn."""
    return [group for group in idle if not any(_is_within(group, prey, _reach(group, prey)) for prey in survey.foes)]


def _best_first(attacks: Iterable[Attack]) -> list[Attack]:
    return sorted(attacks, key=lambda attack: -round(_blow(attack.group, attack.prey), 6))


def _are_together(one: Group, other: Group) -> bool:
    return math.dist(one.middle, other.middle) <= min(one.range, other.range) or one is other


def _is_hopeless(survey: Survey, focus: Group, parts: Sequence[Attack]) -> bool:
    """While more bugs are to come, a wave that the reserves could halt altogether need not be weighed."""
    held = (halts for foe in survey.foes if _are_together(focus, foe) for _, halts in foe.reserves())
    groups = list(dict.fromkeys(attack.group for attack in parts))
    return math.fsum(held) > math.fsum(group.toughness for group in groups) and _more_to_come(survey, groups) == 1


def _is_on_top_of(group: Group, prey: Group) -> bool:
    return _is_within(group, prey, group.range or group.radius + prey.radius + group.spread)


def _is_within(group: Group, prey: Group, inches: float) -> bool:
    return math.dist(group.middle, prey.middle) <= inches + prey.spread and prey.gap(group.middle) <= inches


def _blow(group: Group, prey: Group) -> float:
    """What it would do if it all got through. The nearer it is, the less fire it meets."""
    nearness = 1 / (1 + prey.gap(group.middle) / (group.move + 1))
    return min(group.kills, prey.toughness) * prey.worth / prey.toughness * (1 + nearness)


def _reach(group: Group, prey: Group) -> float:
    return group.move + (group.range or group.radius + prey.radius)


def _has_a_way(survey: Survey, group: Group, prey: Group) -> bool:
    victim = min(prey.exposed, key=lambda figure: figure.at.distance(group.middle))
    way = Way(survey.play, group, victim.at)
    return bool(way.gets_there or group.range) and way.left(group.middle) <= _reach(group, prey)


def _best_paying(survey: Survey, waves: Mapping[Group, Sequence[Attack]]) -> _Wave | None:
    """Of the waves round each focus, the one that should cost the M.I. most more than it costs the bugs."""
    attackers = {focus: list(dict.fromkeys(each.group for each in parts)) for focus, parts in waves.items() if parts}
    if not attackers:
        return None
    clash = Clash(survey.foes, [_swarm(survey, groups, focus) for focus, groups in attackers.items()])
    # The first charge is over before anyone can go back on reserve.
    again = _SECOND_VOLLEY * (1 - 1 / max(map(len, attackers.values())))
    outcome = clash.as_they_stand([_fire(clash, group, again) for group in survey.foes], np.eye(len(attackers)))
    best = None
    for row, (focus, groups) in enumerate(attackers.items()):
        at = row, survey.foes.index(focus)
        if (gain := round(float(outcome.human_loss[at] - outcome.bug_loss[at]), 6)) > (best.gain if best else 0):
            count, kills = sum(len(group.figures) for group in groups), outcome.casualties[at]
            reason = f"a wave of {count} should kill {kills:.1f}, with {outcome.halted[at]:.0%} of it shot or stopped"
            best = _Wave(focus, gain, reason)
    return best


def _swarm(survey: Survey, groups: Sequence[Group], prey: Group) -> Swarm:
    more, ratings = _more_to_come(survey, groups), [rating for group in groups for rating in group.ratings]
    # In a game with no known end, points are no reason to wait for ever.
    points = math.fsum(rating.points for rating in ratings) if more or survey.turns_left < math.inf else 0
    price = points + _PATIENCE * more * math.fsum(rating.promise for rating in ratings)
    toughness, kills = math.fsum(group.toughness for group in groups), math.fsum(group.kills for group in groups)
    return Swarm(prey.middle, _reach(groups[0], prey), 1, toughness, kills, price)


def _fire(clash: Clash, group: Group, again: float) -> list[float]:
    """What it holds in reserve, and this share of a new reserve if it has yet to act."""
    held = clash.fire(group, "as it is")
    if not group.idle:
        return held
    return [now + again * later for now, later in zip(held, clash.fire(group, "still"), strict=True)]


def _more_to_come(survey: Survey, present: Sequence[Group]) -> float:
    """From 0 to 1. Waiting pays only while more bugs are on their way, and the prey is not about to fly out."""
    turns = 0 if survey.ship else min(survey.turns_left, FORESIGHT)
    marching = math.fsum(group.kills for group in survey.bugs if group not in present and group.move) if turns else 0
    arriving = turns * survey.squads_a_turn * math.fsum(rating.kills for rating in survey.arrivals)
    return ramp(marching + arriving, 0, math.fsum(group.kills for group in present) / 2)
