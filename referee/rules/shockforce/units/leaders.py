"""Leaders and cohesion."""

import math
from collections.abc import Sequence

from referee.geometry.points import within
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.units.figures import in_the_ranks, profile


def leader_of(play: ShockPlay, squad: Sequence[Figure]) -> Figure:
    """The officer with the best Mental; failing that, the owner's choice or the first survivor."""

    def mental(figure: Figure) -> int:
        pool = profile(play, figure).mental
        return pool.most if pool else 0

    squad, profiles = in_the_ranks(squad) or squad, play.book.profiles
    if officers := [f for f in squad if (kind := profiles[f.profile]).commands or kind.character]:
        return max(officers, key=mental) if officers[1:] else officers[0]
    return min(squad, key=lambda figure: (not figure.named_leader, figure.home != figure.unit))


def are_characters(play: ShockPlay, squad: Sequence[Figure]) -> bool:
    return all(profile(play, figure).character for figure in squad)


def command_radius(play: ShockPlay, squad: Sequence[Figure]) -> float | None:
    """None where cohesion does not apply."""
    return None if are_characters(play, squad) else profile(play, leader_of(play, squad)).command


def stragglers(play: ShockPlay, squad: Sequence[Figure], among: Sequence[Figure] = ()) -> list[Figure]:
    """The models of a unit that are out of cohesion: all of them, or those among a few."""
    if len(squad) < 2 or are_characters(play, squad):
        return []
    leader = leader_of(play, squad)
    radius = profile(play, leader).command or math.inf
    return [figure for figure in in_the_ranks(among or squad) if not within(figure.at.distance(leader.at), radius)]


def out_of_cohesion(play: ShockPlay, figure: Figure) -> bool:
    figure = play.latest(figure)
    return not figure.fate and bool(stragglers(play, play.state.on_table(figure.unit), [figure]))
