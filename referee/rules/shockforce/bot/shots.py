"""The attacks that a group could make from where it stands, each with its real odds."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.chance.dice import Pool
from referee.engine.bot import Choice
from referee.geometry.bases import Crowd
from referee.geometry.points import Point, within
from referee.geometry.sight import look
from referee.mechanics.holes import Hole
from referee.rules.shockforce.book import MI
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.survey import FORESIGHT, Survey, ramp
from referee.rules.shockforce.bot.worth import chance
from referee.rules.shockforce.combat.attacks import Attacker, aim, attack_dice, attacker, in_cover, reach_of
from referee.rules.shockforce.combat.sealing_holes import sealing_fault
from referee.rules.shockforce.combat.templates import victims
from referee.rules.shockforce.events.psychic import carriers, nearest_hole
from referee.rules.shockforce.events.reinforcements import entrances
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import attacks_left
from referee.rules.shockforce.units.figures import defence_of, weapons_of

_SHORTLIST = 3
"""How many of the likeliest targets are checked for line of sight."""
_A_GOOD_SHOT = 0.65
"""A one-shot weapon is kept until it can do this share of its best."""
_FAR_OFF = 0.5
"""The share of its worth that a bug lacks as a template's target, while it is two moves from attacking."""
_MADNESS = 0.5
"""The share of a bug's promise that it loses by going mad."""


class Volley(NamedTuple):
    target: Group
    kills: float
    firers: Sequence[Figure]


def volleys(survey: Survey, group: Group, *, still: bool) -> list[Volley]:
    """At the few units that look most worth it."""
    longest = max(rating.range for rating in group.ratings)
    near = (foe for foe in survey.foes if foe.gap(group.middle) <= longest + group.spread + foe.spread)
    likely = sorted(near, key=lambda foe: foe.gap(group.middle) * foe.toughness / foe.worth)[: _SHORTLIST - 1]
    return [volley for foe in likely if (volley := _volley(survey, group, foe, still=still)).firers]


def _volley(survey: Survey, group: Group, foe: Group, *, still: bool) -> Volley:
    play, chances, firers = survey.play, [], []
    gap, crowd = math.dist(group.middle, foe.middle) - group.spread - foe.spread, play.crowd
    for figure, rating in zip(group.figures, group.ratings, strict=True):
        shots = attacks_left(play, figure, rating.weapon) if rating.weapon and rating.range >= gap else 0
        if shots and (defence := _first_defence(play, crowd, figure, rating.weapon, foe.exposed)):
            dice = attack_dice(play, figure.profile, rating.weapon, still=still and not figure.moved)
            chances += [chance(dice, defence)] * shots
            firers.append(figure)
    return Volley(foe, _kills(chances, len(foe.exposed)), firers)


def _first_defence(play: ShockPlay, crowd: Crowd, firer: Figure, weapon: str, targets: Sequence[Figure]) -> Pool | None:
    """The dice of the nearest target that is in range and in sight, if there is one."""
    eye, arms = play.base(firer), play.book.weapons[weapon]
    for target in sorted(targets, key=lambda each: math.dist(firer.at, each.at))[:_SHORTLIST]:
        base = play.base(target)
        if not within(math.dist(eye.at, base.at), reach_of(play, arms, eye, base)):
            break
        if (sight := look(play.ground, crowd, eye, base)).visible and (defence := defence_of(play, target)):
            return in_cover(play, target.name, defence)[0] if sight.cover else defence
    return None


def _kills(chances: Sequence[float], targets: int) -> float:
    """The mean, given that an attack whose target is dead passes to another."""
    dead = [1.0] + [0.0] * min(targets, len(chances))
    for hit in chances:
        for count in reversed(range(len(dead) - 1)):
            dead[count + 1] += dead[count] * hit
            dead[count] *= 1 - hit
    return math.fsum(count * share for count, share in enumerate(dead))


def blast(survey: Survey, who: Attacker, target: Figure) -> tuple[float, float]:
    """The enemies that a template on this target should kill, and its gain once any friends are paid for."""
    play, kills, gain = survey.play, 0.0, 0.0
    for victim in victims(play, who, target.at, target.name):
        hit = chance(who.pool, defence) if (defence := defence_of(play, victim)) else 0
        if play.side(victim) == who.side:
            gain -= hit * survey.value_of(victim)
        else:
            kills, gain = kills + hit, gain + hit * survey.value_of(victim) * _urgency(survey, victim)
    return kills, gain


def _urgency(survey: Survey, victim: Figure) -> float:
    """A bug that is still far off may yet be killed more cheaply."""
    if survey.side != MI or not (reach := (rating := survey.rating(victim)).move + rating.range) or not rating.kills:
        return 1
    gap = min((human.gap(victim.at) for human in survey.humans if human.exposed), default=math.inf)
    return 1 - _FAR_OFF * ramp(gap, reach, 2 * reach) * ramp(survey.turns_left, 0, FORESIGHT)


def best_blast(survey: Survey, who: Attacker, least: float = 0) -> tuple[Figure, float, float] | None:
    """The legal target for a template that gains most, if that is more than the least. With its kills and gain."""
    assert who.figure
    play, at, weapon = survey.play, who.figure.at, survey.play.book.weapons[who.weapon]
    near = [foe for foe in survey.foes if foe.gap(at) <= (weapon.range or 0)]

    def crowding(foe: Group) -> float:
        return math.fsum(other.worth for other in near if math.dist(foe.middle, other.middle) <= weapon.radius)

    best = None
    for foe in sorted((foe for foe in near if crowding(foe) > least), key=crowding, reverse=True)[:_SHORTLIST]:
        in_range = (f for f in foe.exposed if weapon.minimum <= math.dist(at, f.at) <= (weapon.range or 0))
        likely = sorted(in_range, key=lambda f: (-survey.value_of(f), math.dist(at, f.at)))[:_SHORTLIST]
        if target := next((figure for figure in likely if not aim(play, who, figure).fault), None):
            kills, gain = blast(survey, who, target)
            best, least = ((target, kills, gain), gain) if gain > least else (best, least)
    return best


def loaded(survey: Survey, figures: Sequence[Figure]) -> list[tuple[Figure, str]]:
    """Those with a one-shot weapon."""
    play = survey.play
    return [(f, weapon) for f in figures for weapon in weapons_of(play, f) if play.book.weapons[weapon].one_shot]


def worth_of_keeping(survey: Survey, weapon: str) -> float:
    """What a one-shot weapon should gain on a later turn."""
    arms, usual = survey.play.book.weapons[weapon], survey.worth.usual_victim(survey.side)
    if not usual:
        return 0
    rating, defence = usual
    best = arms.victims * chance(arms.attack, defence) * survey.value(rating)
    return _A_GOOD_SHOT * best * ramp(survey.turns_left, 0, FORESIGHT)


def nukes(survey: Survey, group: Group) -> Iterator[Choice]:
    """Those that are worth more than keeping the nuke."""
    play = survey.play
    for figure, weapon in loaded(survey, [f for f in group.figures if not (f.attacks or play.base(f).shelter)])[:1]:
        keeping, order = worth_of_keeping(survey, weapon), f"fire {figure.name} {{}} with {weapon}"
        order = f"nuke {group.name} {{}}" if weapon == "nuke" else order
        if found := best_blast(survey, attacker(play, figure, weapon, still=False), keeping):
            target, kills, gain = found
            yield Choice(order.format(target.name), f"the {weapon} should kill {kills:.1f}", gain - keeping)
        for hole in play.state.holes if play.book.weapons[weapon].seals_holes else ():
            gain = _worth_of_sealing(survey, hole, group.middle) - keeping if hole.open else 0
            if gain > 0 and not sealing_fault(play, figure, weapon, hole):
                yield Choice(order.format(hole.name), f"sealing {hole.name} is worth more than the nuke", gain)


def _worth_of_sealing(survey: Survey, hole: Hole, defended: Point) -> float:
    """The reinforcements that it would shut out or delay, and any captive that it would save."""
    play = survey.play
    rescued = [carrier for carrier in carriers(play) if nearest_hole(play, carrier) == hole]
    rescue = math.fsum(map(survey.value_of, rescued)) / 2
    if not (survey.arrivals and survey.turns_left):
        return rescue
    turns, ways = min(survey.turns_left, 2 * FORESIGHT), entrances(play)
    others = min((way.at.distance(defended) for way in ways if way.name != hole.name), default=math.inf)
    delay = (others - hole.at.distance(defended)) / max(survey.arrivals[0].move, 1)
    squads = survey.squads_a_turn * min(max(delay, 0), turns) / len(ways)
    return rescue + squads * math.fsum(map(survey.value, survey.arrivals))


def mind_attacks(survey: Survey, group: Group) -> Iterator[Choice]:
    """They need no sight, so they can be made from a bunker."""
    play = survey.play
    minds = ((f, w) for f in group.figures for w in weapons_of(play, f) if play.book.weapons[w].maddens)
    for figure, weapon in minds:
        who = attacker(play, figure, weapon, still=False)
        for foe in survey.foes:
            target = min(foe.exposed, key=lambda bug: figure.at.distance(bug.at))
            if not (found := aim(play, who, target)).fault:
                hit, rating = chance(who.pool, found.defence), survey.rating(target)
                gain = survey.worth.scored(MI, "maddened", target.profile) + _MADNESS * rating.promise
                reason = f"it has a {hit:.0%} chance of driving {target.name} mad"
                yield Choice(f"madden {figure.name} {target.name}", reason, hit * gain)
