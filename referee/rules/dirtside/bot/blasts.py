"""Nukes, mines and ortillery: what each would gain, and when to use it."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import product

from referee.engine.bot import Choice
from referee.geometry.points import Point, within
from referee.geometry.tunnels import TunnelSpot
from referee.rules.dirtside.book import BUGS, MI
from referee.rules.dirtside.bot.odds import harm_of_draw
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.bot.search import hole_along, tunnels_from
from referee.rules.dirtside.bot.values import CHANGES_HANDS
from referee.rules.dirtside.combat.nuke_blasts import (
    buried_by,
    holes_closed_by,
    holes_on,
    nuke_draw,
    radii,
    sections_at,
)
from referee.rules.dirtside.combat.nukes import nukes_left
from referee.rules.dirtside.combat.ortillery import shell_draw
from referee.rules.dirtside.scenario import BugHole
from referee.rules.dirtside.state import Element, Strike
from referee.rules.dirtside.underground.network import tunnel_spot_near
from referee.rules.dirtside.units.elements import profile, with_role

SPARE_NUKE = 0.08
"""With the whole game to play, a nuke that is kept is worth at least this share of all the markers."""
CATCH = 0.4
"""Sooner or later, a nuke should catch this share of the enemy's best unit."""
DODGED = 0.4
"""A unit that has yet to activate gets out from under called fire this often."""
_ZONES = ("inner", "middle", "outer")
_BEARINGS = (0, 90, 180, 270)
"""These stand for every direction of scatter."""
_MOST_AIMS = 3
"""Called fire is weighed against only so many units, the most valuable."""


# What a blast does


def _gain_if_killed(outlook: Outlook, element: Element) -> float:
    return outlook.worth(element) * (-1 if outlook.play.side(element) == outlook.side else 1)


def nuke_harm(outlook: Outlook, element: Element, distance: float) -> float:
    zone = next((zone for zone, limit in zip(_ZONES, radii(outlook.play), strict=True) if within(distance, limit)), "")
    return harm_of_draw(outlook.play, nuke_draw(outlook.play, element, zone)) if zone else 0


def burst_gain(outlook: Outlook, at: Point) -> float:
    """Of a nuke on the surface. A marker in its crater can never change hands again."""
    values, reach = outlook.values, radii(outlook.play)[-1]
    near = (element for element in outlook.exposed if element.at.distance(at) <= reach)
    gains = [
        _gain_if_killed(outlook, element) * nuke_harm(outlook, element, element.at.distance(at)) for element in near
    ]
    for marker in outlook.state.objectives:
        if marker.at.distance(at) < outlook.rules.craters.core - outlook.rules.objectives.taken_within:
            gains.append(CHANGES_HANDS * values.swing(marker) * (1 if marker.holder == outlook.side else -1))
    return math.fsum([*gains, *(_closing(outlook, hole) for hole in holes_closed_by(outlook.play, at))])


def _closing(outlook: Outlook, hole: BugHole) -> float:
    gain = outlook.values.closing(hole.holder) if hole.open and not hole.dug else 0
    return gain if outlook.side == MI else -gain


def collapse_gain(outlook: Outlook, tunnel_spot: TunnelSpot) -> float:
    """Of a nuke below ground, to those who can see all that it would bury."""
    sections = sections_at(outlook.play, tunnel_spot)
    holes = holes_on(outlook.play, sections, tunnel_spot.at)
    buried = (_gain_if_killed(outlook, element) for element in buried_by(outlook.play, sections, holes))
    return math.fsum([*buried, *(_closing(outlook, hole) for hole in holes)])


def gain_of_nuke_below(outlook: Outlook, hole: BugHole, firers: Group) -> float:
    """To the M.I., of a nuke at the foot of a hole. It takes the tunnels from there, and the holes at their ends."""
    play, values, legs = outlook.play, outlook.values, tunnels_from(outlook, hole)
    ends = [hole_along(outlook, leg) for leg in legs] if hole.entered else [None] * outlook.rules.tunnels.links
    # This is the share of the nest's tunnels that it takes, and so of the hidden Brains.
    unseen_share = min(len(ends) * outlook.rules.tunnels.at_start / values.bug_units, 1)
    buried = buried_by(play, sections_at(play, TunnelSpot("", hole.at)), [hole])
    gains = (
        0 if hole.dug else values.closing(MI),
        *(_closing(outlook, end) if end else values.closing(BUGS) * min(values.hidden_holes, 1) for end in ends),
        unseen_share * values.hidden_brains * 2 * values.usual_marker,
        *(_gain_if_killed(outlook, element) for element in buried if element.unit != firers.name),
    )
    return math.fsum(gains) - spare_nuke(outlook)


def spare_nuke(outlook: Outlook) -> float:
    """What is given up by using a nuke now, and not at a better moment."""
    values = outlook.values
    share_left = (values.turns_left - 1) / values.last_turn if values.last_turn else 1
    return max(SPARE_NUKE * values.all_markers, _usual_catch(outlook)) * share_left


def _usual_catch(outlook: Outlook) -> float:
    """What a nuke can be expected to destroy, given time."""
    return CATCH * max((foe.worth for foe in outlook.foes), default=0)


def _shell_gain(outlook: Outlook, at: Point) -> float:
    """Over all the places where the shells might scatter to."""
    play, rule, scatter = outlook.play, outlook.rules.ortillery, outlook.rules.scatter
    near = (element for element in outlook.exposed if element.at.distance(at) <= scatter.far + rule.radius)
    losses = [
        (element.at, _gain_if_killed(outlook, element) * (1 - (1 - harm_of_draw(play, draw)) ** rule.guns))
        for element in near
        if (draw := shell_draw(play, element, "mak"))
    ]
    # Scatter is one die less another. This counts the ways to roll each distance.
    rolls = Counter(max(far - back, 0) for far, back in product(range(scatter.far), range(scatter.back)))
    landings = ((at.step(bearing, inches), ways) for inches, ways in rolls.items() for bearing in _BEARINGS)
    gains = (loss * ways for spot, ways in landings for place, loss in losses if spot.distance(place) <= rule.radius)
    return math.fsum(gains) / rolls.total() / len(_BEARINGS)


def loss_under_strikes(outlook: Outlook, group: Group, at: Point) -> float:
    """From the called fire that is about to land on the surface, if the unit stood there."""
    return math.fsum(
        outlook.worth(element) * _harm_of_strike(outlook, strike, element, element.at.shifted(group.middle, at))
        for strike in outlook.state.strikes
        if strike.tunnel is None
        for element in group.body
    )


def _harm_of_strike(outlook: Outlook, strike: Strike, element: Element, at: Point) -> float:
    if strike.shell == "nuke":
        return nuke_harm(outlook, element, at.distance(strike.at))
    draw, reach = shell_draw(outlook.play, element, strike.shell), 2 * outlook.rules.ortillery.radius
    return harm_of_draw(outlook.play, draw) * max(1 - at.distance(strike.at) / reach, 0) if draw else 0


def doomed_below(outlook: Outlook) -> set[str]:
    """The sections that a nuke which has been called is about to destroy."""
    spots = (TunnelSpot(strike.tunnel, strike.at) for strike in outlook.state.strikes if strike.tunnel is not None)
    return {section.name for tunnel_spot in spots for section in sections_at(outlook.play, tunnel_spot)}


# The M.I.'s calls


def has_a_nuke(outlook: Outlook, group: Group) -> bool:
    return any(nukes_left(outlook.play, element) for element in group.elements)


def calls(outlook: Outlook, group: Group) -> Iterator[Choice]:
    """The nukes and the ortillery that a unit on the surface could call. The spotter gives up his own shot."""
    play, state, rule = outlook.play, outlook.state, outlook.rules.spotting
    idle = (element for element in group.elements if element.layer == "surface" and not element.acted)
    spotter = next((element for element in idle if profile(play, element).commands and not element.systems_down), None)
    if not spotter or state.strikes or not group.guns:
        return
    die, offers = rule.dice[state.units[group.name].leadership - 1], []
    if nukes_left(play, spotter) and not spotter.spent:
        offers += [(nuke, rule.nuke_needs) for nuke in _nukes(outlook, group, spotter)]
    if _has_shells(outlook):
        offers += [(shelling, rule.ortillery_needs) for shelling in _shellings(outlook, group, spotter)]
    for choice, needs in offers:
        own_shot = outlook.fire_from(group, group.middle) / math.fsum(group.guns.values())
        yield choice._replace(gain=choice.gain * _chance_to_roll(die, needs) - own_shot)


def _has_shells(outlook: Outlook) -> bool:
    allowed, missions = outlook.state.options["ortillery"], outlook.state.missions
    has_any_left = len(missions) < int(allowed) if allowed.isdecimal() else allowed == "on"
    return has_any_left and outlook.state.turn not in missions


def _spotted(outlook: Outlook, spotter: Element) -> Iterator[tuple[Group, float]]:
    """The best units in sight, each with the chance that it is still there when the fire lands."""
    foes = [foe for foe in outlook.foes_near(spotter.at) if outlook.sees(spotter.at, foe.middle)]
    for foe in sorted(foes, key=lambda foe: -foe.worth)[:_MOST_AIMS]:
        yield foe, 1 if foe.is_activated or outlook.state.options["called-fire"] == "at-once" else 1 - DODGED


def _nukes(outlook: Outlook, group: Group, spotter: Element) -> Iterator[Choice]:
    spare, values = spare_nuke(outlook), outlook.values
    for foe, stays in _spotted(outlook, spotter):
        reason = f"a nuke on {foe.title} now should do more than one kept for later"
        yield Choice(f"nuke {group.name} {foe.middle}", reason, stays * burst_gain(outlook, foe.middle) - spare)
    for hole in outlook.state.holes:
        if hole.open and outlook.sees(spotter.at, hole.at):
            # The nuke may do more at the hole's foot: that takes a turn to go down, and another to fire.
            from_below = max(gain_of_nuke_below(outlook, hole, group), 0) * values.share_after(2, values.turns_left)
            gain = burst_gain(outlook, hole.at) - spare - from_below
            yield Choice(f"nuke {group.name} {hole.name}", f"a nuke would close {hole.name} for good", gain)


def _shellings(outlook: Outlook, group: Group, spotter: Element) -> Iterator[Choice]:
    for foe, stays in _spotted(outlook, spotter):
        reason = f"shells on {foe.title} should do more than the spotter's own shot"
        yield Choice(f"ortillery {group.name} {foe.middle}", reason, stays * _shell_gain(outlook, foe.middle))


def _chance_to_roll(die: int, needs: int) -> float:
    return max(die - needs + 1, 0) / die


# The Bugs' nukes


def detonations(outlook: Outlook) -> Iterator[Choice]:
    """Of each mine, and each nuke that a worker carries."""
    state = outlook.state
    if all(brain.activated for brain in with_role(outlook.play, state.on_table(), "brain")):
        return
    bombs = [(mine.name, mine.at, mine.below) for mine in state.mines]
    bombs += [(element.name, element.at, element.below) for element in state.on_table() if element.nuke]
    for name, at, below in bombs:
        if not below:
            gain = burst_gain(outlook, at)
        elif any(foe.below for foe in outlook.foes) and (tunnel_spot := tunnel_spot_near(state, at)):
            gain = collapse_gain(outlook, tunnel_spot)
        else:
            continue
        yield Choice(
            f"detonate {name}", "it should do more harm now than if it were kept for later", gain - spare_nuke(outlook)
        )


def bomb_gain(outlook: Outlook, group: Group, at: Point) -> float:
    """For a unit whose worker carries a nuke: what setting it off there would gain."""
    if not any(element.nuke for element in group.elements):
        return 0
    reach = radii(outlook.play)[-1]
    foes = (e for foe in outlook.foes_near(at) for e in foe.body if e.at.distance(at) <= reach)
    harms = [outlook.worth(element) * nuke_harm(outlook, element, element.at.distance(at)) for element in foes]
    return max(math.fsum(harms) - group.worth - spare_nuke(outlook), 0)


def standing_orders(outlook: Outlook) -> Iterator[Choice]:
    """A mine is left to go off in mid-move, except while it would cost more than it is likely to catch."""
    catch = _usual_catch(outlook)
    for mine in outlook.state.mines:
        is_wanted = not mine.below and catch + burst_gain(outlook, mine.at) > 0
        if is_wanted and not mine.trigger:
            reason = "humans who pass that near are unlikely to live"
            yield Choice(f"detonate {mine.name} within {radii(outlook.play)[1]:g}", reason)
        elif mine.trigger and not (is_wanted or mine.below):
            yield Choice(f"detonate {mine.name} cancel", "the blast would cost the Bugs too much")
