"""Ending the game while ahead."""

import math
from statistics import pvariance

from referee.engine.bot import Choice
from referee.engine.parties import enemy_of
from referee.engine.viewing import score_totals
from referee.rules.dirtside.book import MI
from referee.rules.dirtside.bot.outlook import Outlook, most
from referee.rules.dirtside.bot.search import leads
from referee.rules.dirtside.units.elements import battle

SURE = 1.5
"""The lead must be this many standard deviations of what is still face down or hidden."""


def ending(outlook: Outlook) -> list[Choice]:
    """The order, if the side may give it and is all but sure to win."""
    if not _may_end(outlook):
        return []
    play, values, side = outlook.play, outlook.values, outlook.side
    totals, state = score_totals(play), play.state
    # These are the markers and the Brains whose worth it does not know.
    holders = [marker.holder for marker in state.markers() if marker.holder and not marker.worth]
    brains = [brain for brain in outlook.brains if not brain.worth]
    # The M.I. guess at what is hidden. Two tunnels may well point to the same hole.
    hidden = max(values.hidden_holes, len(leads(outlook)) / 2) + values.hidden_brains if side == MI else 0
    ours = sum(holder == side for holder in holders)
    theirs = len(holders) - ours + len(brains) + hidden
    lead = totals[side] - totals[enemy_of(play, side)] + (ours - theirs) * values.usual_marker
    variance = (ours + theirs) * pvariance(outlook.rules.objectives.values)
    # Each hidden marker may not be there at all, which adds the variance of a tossed coin.
    doubt = math.sqrt(variance + hidden * values.usual_marker**2 / 4)
    if lead <= SURE * doubt:
        return []
    return [Choice("end", f"it expects to lead by {max(lead, 1):.0f} when the markers are turned up")]


def _may_end(outlook: Outlook) -> bool:
    play = outlook.play
    if play.scenario.free_play:
        return False
    if attacker := battle(play).attacker:
        return attacker == outlook.side
    markers = list(play.public.objectives) or play.public.markers()
    return most([marker.holder == outlook.side for marker in markers])
