"""Leaders and cohesion."""

import math
from collections.abc import Sequence

from referee.rules.shockforce.figures import in_the_ranks, profile
from referee.rules.shockforce.state import Battle, Figure
from referee.table.geometry import within


def leader_of(battle: Battle, squad: Sequence[Figure]) -> Figure:
    """The officer with the best Mental; failing that, the owner's choice or the first survivor."""

    def mental(figure: Figure) -> int:
        pool = profile(battle, figure).mental
        return pool.most if pool else 0

    squad, profiles = in_the_ranks(squad) or squad, battle.book.profiles
    if officers := [f for f in squad if (kind := profiles[f.profile]).commands or kind.character]:
        return max(officers, key=mental) if officers[1:] else officers[0]
    return min(squad, key=lambda figure: (not figure.named_leader, figure.home != figure.unit))


def are_characters(battle: Battle, squad: Sequence[Figure]) -> bool:
    return all(profile(battle, figure).character for figure in squad)


def command_radius(battle: Battle, squad: Sequence[Figure]) -> float | None:
    """None where cohesion does not apply."""
    return None if are_characters(battle, squad) else profile(battle, leader_of(battle, squad)).command


def stragglers(battle: Battle, squad: Sequence[Figure], among: Sequence[Figure] = ()) -> list[Figure]:
    """The models of a unit that are out of cohesion: all of them, or those among a few."""
    if len(squad) < 2 or are_characters(battle, squad):
        return []
    leader = leader_of(battle, squad)
    radius = profile(battle, leader).command or math.inf
    return [figure for figure in in_the_ranks(among or squad) if not within(figure.at.distance(leader.at), radius)]


def out_of_cohesion(battle: Battle, figure: Figure) -> bool:
    figure = battle.latest(figure)
    return not figure.fate and bool(stragglers(battle, battle.state.on_table(figure.unit), [figure]))
