"""Whether M.I. reserves fire at a move, or wait for a better target."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from referee.engine.bot import Choice
from referee.engine.questions import Question
from referee.rules.shockforce.bot.clash import Clash, swarm_of
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.shots import blast, loaded, worth_of_keeping
from referee.rules.shockforce.bot.survey import Survey, ramp
from referee.rules.shockforce.combat.attacks import attacker
from referee.rules.shockforce.state import Figure

_UNCERTAIN = 0.9
"""A charge that may come counts for this share of one that is under way."""


def reserve_fire(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    """A shot that finds its target dead is not used up, so all fire together or not at all."""
    play = survey.play
    movers = [mover for name in play.state.moving if not (mover := play.state.models[name]).fate]
    offered = [group for group in survey.humans if group.lead.unit in question.words]
    if not (movers and offered):
        return
    yield from _nukes(survey, offered, movers)
    now = max(survey.value_of(mover) / (survey.rating(mover).toughness or math.inf) for mover in movers)
    if now < _best_of_the_rest(survey) and now < _worth_of_waiting(survey, offered, movers):
        yield Choice("pass", "its shots will do more against those that have yet to move")
    else:
        yield Choice("", "no better target is likely")


def _nukes(survey: Survey, offered: Sequence[Group], movers: Sequence[Figure]) -> Iterator[Choice]:
    """The movers stand where the first shot would find them, which is as near to the nuke's as can be known."""
    play = survey.play
    for figure, weapon in loaded(survey, [figure for group in offered for figure in group.figures if figure.reserve]):
        arms, who = play.book.weapons[weapon], attacker(play, figure, weapon, still=False)
        if all(figure.at.distance(mover.at) >= arms.minimum for mover in movers):
            kills, gain = blast(survey, who, movers[0])
            if gain > worth_of_keeping(survey, weapon):
                yield Choice(f"{figure.name} with {weapon}", f"the {weapon} should kill {kills:.1f}")


def _best_of_the_rest(survey: Survey) -> float:
    return _UNCERTAIN * max((bug.worth / bug.toughness for bug in survey.bugs if bug.idle and bug.toughness), default=0)


def _worth_of_waiting(survey: Survey, offered: Sequence[Group], movers: Sequence[Figure]) -> float:
    """What a shot would do against the bugs still to act, by how likely it is that every shot will be needed."""
    waiting = [bug for bug in survey.bugs if bug.idle and bug.lead.unit != movers[0].unit and bug.toughness]
    if not waiting:
        return 0
    clash = Clash(survey.humans, [swarm_of(bug, bug.spread, bug.worth) for bug in waiting])
    outcome = clash.as_they_stand([clash.fire(group, "as it is") for group in survey.humans])
    column = max((survey.humans.index(group) for group in offered), key=lambda each: outcome.attackers[0, each])
    attackers, halted = float(outcome.attackers[0, column]), float(outcome.halted[0, column])
    if not attackers * halted:
        return 0
    return float(outcome.bug_loss[0, column]) / (attackers * halted) * ramp(halted, 1, 0.5) * _UNCERTAIN
