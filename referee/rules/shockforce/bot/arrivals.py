"""Where newcomers enter: the bugs' reinforcements, and the M.I.'s psychic, mechs and scouts."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from referee.engine.bot import Choice, best_first
from referee.engine.questions import Question
from referee.geometry.bases import Base
from referee.geometry.points import Point
from referee.geometry.sight import terrain_block
from referee.geometry.terrain import Ground
from referee.rules.shockforce.book import BUGS, MI
from referee.rules.shockforce.bot.aims import rallying_point
from referee.rules.shockforce.bot.survey import FORESIGHT, Survey, ramp
from referee.rules.shockforce.bot.worth import chance
from referee.rules.shockforce.events.landings import clear_ground
from referee.rules.shockforce.events.reinforcements import entrances

_AFTER_MOVING = 0.3
"""How likely a group is to move so as to get a shot."""
_UNDER_FIRE = 4
"""How many turns' march a squad of bugs would give, not to be shot as it comes up."""
_LANDINGS = 12
"""How many places round a bunker, and round the platoon, are tried for the psychic's ship."""
_EDGE_SPOTS = 12
"""How many places along an edge are tried."""


def fire_at(survey: Survey, spot: Point, spread: float) -> float:
    """How many of a group of bugs on this spot the M.I. should kill in a turn. A shot after moving counts for less."""
    ground, kills = survey.play.ground, 0.0
    for group in survey.humans:
        gap = math.dist(group.middle, spot) - spread
        if group.exposed and group.guns and gap < group.guns[-1].range + max(group.move, group.spread):
            is_seen = gap < group.guns[-1].range + group.spread and _sees(ground, group.middle, spot, round(spread))
            for guns in group.guns:
                standing = ramp(gap, guns.range + group.spread, guns.range - group.spread) if is_seen else 0
                moving = _AFTER_MOVING * ramp(gap, guns.range + group.move, guns.range)
                kills += max(standing * guns.still, moving * guns.moved)
    return kills


@lru_cache(maxsize=1024)
def _sees(ground: Ground, eye: Point, spot: Point, spread: int) -> bool:
    """Whether the terrain leaves either flank of a group on this spot in view."""
    flanks = (spot.step(eye.bearing(spot) + turn, spread) for turn in (90, -90))
    watcher = Base("", eye, 0, ground.ground_level(eye))
    return any(not terrain_block(ground, watcher, Base("", at, 0, ground.ground_level(at))) for at in flanks)


def bug_entries(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    """Nearest to the fight, unless that means coming up under fire."""
    squad, humans = survey.arrivals, [group.middle for group in survey.foes] or [rallying_point(survey)]

    def cost(at: Point) -> float:
        """In turns of the squad's service."""
        shot = min(fire_at(survey, at, 0) / len(squad), 1)
        return min(map(at.distance, humans)) / max(squad[0].move, 1) + _UNDER_FIRE * shot

    ways = [way for way in entrances(survey.play) if way.name in question.words]
    ways.sort(key=lambda way: round(cost(way.at if way.inward is None else way.at.step(way.inward, 1)), 6))
    count = int(question.key.split()[-1])
    yield Choice(" ".join(way.name for way in ways[:count]), "that is the nearest way in that is not under heavy fire")


def _danger(survey: Survey, spot: Point) -> float:
    """The chance that a lone human on this spot is killed before he can act."""
    blows = (bug.kills * ramp(bug.gap(spot), bug.range + 2 * bug.move, bug.range + bug.move / 2) for bug in survey.bugs)
    cover = fire_at(survey, spot, 0)
    return 1 - math.exp(-math.fsum(blows) / (1 + cover))


def psychic_landing(survey: Survey) -> Choice | None:
    """The best place for his ship, with a gain that is negative if he had better stay away."""
    play, plan = survey.play, survey.play.scenario.reinforcements
    kind, hull = play.book.profiles[plan.psychic], play.book.profiles[play.scenario.ship].base / 2
    psychic, usual = survey.worth.of_profile(MI, plan.psychic), survey.worth.usual_victim(MI)
    weapons = [play.book.weapons[name] for name in kind.weapons]
    best = max((chance(weapon.attack, usual[1]) for weapon in weapons if usual), default=0)
    a_turn = best * (usual[0].points + usual[0].promise) / 2 if usual else 0
    service = a_turn * min(survey.turns_left, 2 * FORESIGHT)

    def choice(spot: Point) -> Choice:
        door = spot.step(play.ground.middle.bearing(spot), hull + kind.base / 2)
        risk = 0 if play.ground.building_at(door) else _danger(survey, door)
        crushed = (
            group.worth * ramp(group.gap(spot), hull + kind.base, hull) for group in survey.humans if group.exposed
        )
        # Far from the others he would be of less use, and in more danger later.
        near = min((group.gap(door) for group in survey.humans), default=0)
        gain = service * (1 - risk) / (1 + near / max(psychic.move, 1)) - risk * psychic.points - math.fsum(crushed)
        return Choice(str(spot), f"the psychic has a {risk:.0%} chance of being caught there", gain)

    rings = [(shelter.shape.middle, shelter.shape.edge_distance(shelter.shape.middle)) for shelter in survey.shelters]
    rings += [(group.middle, group.spread) for group in survey.humans if group.exposed]
    wanted = [at.step(360 * i / _LANDINGS, inches + hull + kind.base) for at, inches in rings for i in range(_LANDINGS)]
    likely = sorted((play.ground.clamp(spot, hull) for spot in wanted), key=lambda spot: -round(choice(spot).gain, 6))
    possible = (clear_ground(play, play.scenario.ship, spot) for spot in likely[:FORESIGHT])
    return next(iter(best_first(map(choice, possible))), None)


def edge_entries(survey: Survey, question: Question[Any]) -> Iterator[Choice]:
    """For a mech or a patrol: nearest to where the M.I. are going, unless the bugs are waiting there."""
    ground, (start, end) = survey.play.ground, question.marks[0].points
    goal, usual = rallying_point(survey), survey.worth.usual_victim(BUGS)
    move = max(usual[0].move if usual else 0, 1)
    barriers = [feature.shape for feature in ground.joined if "barred" in feature.kind.crossing.values()]
    spots = (start.toward(end, start.distance(end) * (i + 0.5) / _EDGE_SPOTS) for i in range(_EDGE_SPOTS))
    clear = [spot for spot in spots if all(shape.distance(spot) > move / 2 for shape in barriers)]
    reason = "that is the nearest way in that the bugs do not cover"
    gains = (-spot.distance(goal) / move - FORESIGHT * _danger(survey, spot) for spot in clear)
    yield from best_first(Choice(str(spot), reason, gain) for spot, gain in zip(clear, gains, strict=True))[:1]
