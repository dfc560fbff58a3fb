"""What a close assault is expected to gain."""

import math
from collections.abc import Sequence

from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.bot.odds import chance_to_pass, harm_of_draw
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.combat.damage import ALL_COLOURS, Draw
from referee.rules.dirtside.morale.confidence import has_morale
from referee.rules.dirtside.state import ROUTED

_LONGEST_FIGHT = 6
"""Rounds. Later ones are too unlikely to count."""


def fight_gain(outlook: Outlook, ours: Group, theirs: Group) -> float:
    """Round by round, until one side is dead or the humans' nerve fails, which costs them a level of confidence."""
    play, rule = outlook.play, outlook.rules.close_assault
    dealt, taken = _blows(outlook, ours, theirs), _blows(outlook, theirs, ours)
    if not dealt:
        return -ours.worth
    humans = ours if outlook.side == MI else theirs
    has_nerve = has_morale(play, humans.name)
    holds = chance_to_pass(play, humans.name, rule.after_round) if has_nerve else 1
    # Only a defender tests before the first round.
    going_on = chance_to_pass(play, humans.name, rule.stand) if has_nerve and humans is theirs else 1
    gain, failures = 0.0, 1 - going_on
    their_worths, our_worths = list(theirs.worths.values()), list(ours.worths.values())
    for number in range(_LONGEST_FIGHT):
        gain += going_on * (_lost(their_worths, number, dealt) - _lost(our_worths, number, taken))
        if (number + 1) * dealt >= len(their_worths) or (number + 1) * taken >= len(our_worths):
            break
        failures += going_on * (1 - holds)
        going_on *= holds
    # Each failure is one of the steps that are left before they rout, when they are as good as lost.
    steps_left = ROUTED - outlook.state.units[humans.name].confidence
    shaken = failures * humans.worth / steps_left if steps_left else 0
    return gain + (shaken if humans is theirs else -shaken)


def _lost(worths: Sequence[float], round_number: int, each_round: float) -> float:
    """The worth of those that fall in one round, if the best fall first."""
    start, end = round_number * each_round, (round_number + 1) * each_round
    return math.fsum(worth * max(min(end, i + 1) - max(start, i), 0) for i, worth in enumerate(worths))


def _blows(outlook: Outlook, strikers: Group, targets: Group) -> float:
    """The elements that they are expected to put out of action in a round."""
    play, rule, ranks = outlook.play, outlook.rules.close_assault, outlook.rules.tunnel_fights
    kind, harms = play.book.profiles[targets.best_target.profile], []
    # In a tunnel, only the front rank has room to fight.
    room: float = len(strikers.elements)
    if strikers.below:
        room = ranks.bugs if outlook.state.units[strikers.name].side == BUGS else ranks.humans
    for gun, count in strikers.guns.items():
        if chits := play.book.profiles[gun.profile].assault_chits:
            on_armour = Draw(rule.chits, rule.valid_on_apfc if kind.apfc else rule.valid, kind.armour)
            draw = Draw(chits, ALL_COLOURS, kind.armour, infantry=True) if kind.infantry else on_armour
            harms.append(min(count, room) * harm_of_draw(play, draw))
            room -= min(count, room)
    return math.fsum(harms)
