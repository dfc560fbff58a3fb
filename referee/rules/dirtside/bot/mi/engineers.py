"""Engineers who close holes, and the transports that teams ride in."""

from collections.abc import Iterator

from referee.engine.bot import Choice
from referee.rules.dirtside.book import BUGS
from referee.rules.dirtside.bot.aims import Aim
from referee.rules.dirtside.bot.outlook import Group, Outlook
from referee.rules.dirtside.bot.surface import way_down
from referee.rules.dirtside.units.elements import factors_left, load_of, move_factor, profile, role, with_role


def rides(outlook: Outlook, group: Group, aim: Aim | None) -> Iterator[Choice]:
    """Getting on and getting off each take half a move."""
    play, gap = outlook.play, group.middle.distance(aim.at) if aim else 0
    if group.has_moved or any(2 * element.spent > move_factor(play, element) for element in group.body):
        return
    aboard = [load for element in group.elements for load in load_of(play, element) if role(play, load) != "brain"]
    teams = [element for element in group.body if profile(play, element).infantry]
    transports = [profile(play, element) for element in group.body if profile(play, element).seats]
    if aboard and gap <= profile(play, aboard[0]).move:
        yield Choice(f"unload {group.name}", "its passengers can walk from here")
    elif teams and gap and sum(kind.seats for kind in transports) >= len(teams) and not group.is_activated:
        riding = 1 + gap / min(kind.move for kind in transports)
        # It must save a whole turn, to be worth the trouble.
        if riding + 1 < gap / group.pace:
            yield Choice(f"load {group.name}", "it is quicker to ride")


def demolitions(outlook: Outlook, group: Group, aim: Aim | None) -> Iterator[Choice]:
    """A closed hole keeps its marker for good, so the marker is taken first."""
    play, rim = outlook.play, outlook.rules.holes.radius
    teams = with_role(play, group.body, "engineer")
    if not (aim and aim.task == "close" and teams and (hole := aim.hole)) or group.has_acted:
        return
    team = min(teams, key=lambda team: team.at.distance(hole.at))
    gap, left = team.at.distance(hole.at) - rim, factors_left(play, team)
    if hole.holder == BUGS and not hole.dug:
        if gap <= left and (line := way_down(outlook, group, hole, aim)):
            yield Choice(line, f"it takes the marker before it closes {hole.name}")
        return
    is_pinned = outlook.state.units[group.name].under_fire
    would_bury_friends = any(friend.below and friend.middle.distance(hole.at) < rim for friend in outlook.friends)
    if gap <= play.base(team).radius + (0 if team.moved else left) and not would_bury_friends and not is_pinned:
        yield Choice(f"demolish {group.name} {hole.name}", f"the Bugs could never use {hole.name} again")
