"""The orders that an M.I. group could be given, weighed by how the whole platoon would then stand."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from referee.engine.bot import Choice
from referee.geometry.points import Point, centre
from referee.geometry.terrain import Feature
from referee.rules.shockforce.bot.aims import aim_of, base_stake, is_a_squad
from referee.rules.shockforce.bot.clash import Array, Clash, Stance, Swarm, swarm_of
from referee.rules.shockforce.bot.groups import Group
from referee.rules.shockforce.bot.markers import hazard
from referee.rules.shockforce.bot.shots import Volley, loaded, volleys, worth_of_keeping
from referee.rules.shockforce.bot.survey import Survey, ramp
from referee.rules.shockforce.bot.ways import Way, clear_spots
from referee.rules.shockforce.events.reinforcements import entrances

_RASHNESS = 0.5
"""How likely the bugs are to make an attack that would go badly for them."""
_ELBOW_ROOM = 0.3
"""The share of a group's fire that is lost when it stands in among another."""
_FUSS = 0.02
"""A move must gain this share of the group's worth, so that figures are not shuffled about for nothing."""
_PENNED = 0.4
"""The share of its hope of flying out that a squad gives up in a bunker, where bugs can gather and pen it in."""
_DOORSTEP = 3
"""How far into a bunker a squad's last figure may have to go to find room, in halves of a base."""
_TURNS_ASIDE = (-35, 35)
"""Degrees off the straight way at which other moves are tried."""


class Plan(NamedTuple):
    spot: Point
    stance: Stance
    move: str = ""
    """What follows `to` in its order, if it moves."""
    shelter: Feature | None = None
    """Where it ends, if that is indoors."""
    volley: Volley | None = None
    """What it fires first."""


def swarms_facing(survey: Survey) -> list[Swarm]:
    """The bugs on the table, and next turn's arrivals. Those that need two moves to attack count in part."""
    if not survey.turns_left:
        return [
            swarm_of(group, group.spread, group.worth)._replace(kills=group.kills if group.idle else 0)
            for group in survey.bugs
        ]
    swarms = [swarm_of(group, group.move, group.worth) for group in survey.bugs]
    if (squad := survey.arrivals) and (ways := entrances(survey.play)):
        totals = [
            math.fsum(each) for each in zip(*((r.toughness, r.kills, survey.value(r)) for r in squad), strict=True)
        ]
        share, move = survey.squads_a_turn / len(ways), squad[0].move
        swarms += [Swarm(way.at, move + squad[0].range, move, *(share * each for each in totals)) for way in ways]
    return swarms


def _waits_for_the_ship(survey: Survey, group: Group) -> bool:
    """Characters who are safe indoors have no reason to come out before its card is drawn."""
    is_to_come = bool(survey.landing) and not survey.ship_is_here
    return is_to_come and group.sheltered and not is_a_squad(survey, group)


class Manoeuvres:
    def __init__(self, survey: Survey, group: Group, *, may_move: bool) -> None:
        self.survey, self.group, self.aim = survey, group, aim_of(survey, group)
        self._may_move = may_move and bool(group.move) and not _waits_for_the_ship(survey, group)
        self._friends = [other for other in survey.humans if other is not group]
        self._way: Way | None = None
        if self.aim and self._may_move:
            self._way = Way(survey.play, group, self.aim.goal)

    def choices(self) -> list[tuple[Plan, Choice]]:
        plans = list(self._plans())
        if len(plans) == 1 and plans[0].shelter:
            return [(plans[0], Choice("", self._reason(plans[0], 0, 0)))]
        safety, losses = self._safety(plans)
        gains = [self._gain(plan) + float(each) for plan, each in zip(plans, safety, strict=True)]
        return [
            (plan, Choice(self._line(plan), self._reason(plan, float(loss), float(losses[0])), gain - gains[0]))
            for plan, gain, loss in zip(plans, gains, losses, strict=True)
        ]

    # What it could do

    def _plans(self) -> Iterator[Plan]:
        """The first is to stay as it is."""
        survey, group = self.survey, self.group
        inside = survey.shelter_near(group.middle) if group.sheltered else None
        stance: Stance = "moved" if any(figure.moved for figure in group.figures) else "still"
        yield Plan(group.middle, stance, shelter=inside)
        shots = [] if inside else volleys(survey, group, still=True)
        yield from (Plan(group.middle, stance, volley=volley) for volley in shots)
        if not self._may_move:
            return
        yield from (Plan(spot, "moved", order) for spot, order in self._spots() if not self._is_indoors(spot))
        if not inside and (shelter := self._shelter_for(group)):
            parting = max(volleys(survey, group, still=False) if shots else [], key=_worth_of, default=None)
            yield Plan(_door(shelter, group), "spent", shelter.name, shelter, parting)

    def _is_indoors(self, spot: Point) -> bool:
        """A group is in a building or clear of it, as one that stood half inside would fight in two halves."""
        return any(shelter.shape.distance(spot) < self.group.spread / 2 for shelter in self.survey.shelters)

    def _shelter_for(self, group: Group) -> Feature | None:
        """One that all of it can get into with this move, with room to pass those at the door."""
        play, shelter = self.survey.play, self.survey.shelter_near(group.middle)
        if not shelter or shelter.shape.distance(group.middle) > group.move:
            return None
        depth = group.radius * min(len(group.figures), _DOORSTEP)
        if any(shelter.shape.distance(figure.at) + depth > group.move for figure in group.figures):
            return None
        can_enter = all(shelter.crossing(play.book.profiles[f.profile].mobility) == "free" for f in group.figures)
        return shelter if can_enter else None

    def _spots(self) -> Iterator[tuple[Point, str]]:
        group, way, aim = self.group, self._way, self.aim
        middle, tries = group.middle, list[Point]()
        if way and aim and (needed := way.left(middle) - aim.slack) > 0:
            ahead = way.along(min(needed, group.move))
            yield ahead, str(ahead if way.gets_there else way.goal)
            tries += [
                middle.toward(ahead, middle.distance(ahead) / 2),
                *(ahead.turned(middle, t) for t in _TURNS_ASIDE),
            ]
        if outside := [friend.middle for friend in self._friends if not friend.sheltered]:
            nearest = min(outside, key=middle.distance)
            tries += [friend.toward(middle, 2 * group.spread) for friend in (nearest, centre(outside))]
        dangers = [due.at for due in self.survey.play.state.due if due.at]
        if foes := self.survey.foes:
            foe = min(foes, key=lambda bug: bug.gap(middle))
            dangers.append(foe.middle)
            tries.append(foe.middle.toward(middle, group.range - group.spread))
        tries += [middle.toward(danger, -group.move * share) for danger in dangers for share in (0.5, 1)]
        if shelter := self.survey.shelter_near(middle):
            door = shelter.shape.nearest_edge(aim.goal if aim and group.sheltered else middle)
            tries.append(door.toward(shelter.shape.middle, -group.spread))
        spots = clear_spots(
            self.survey.play, group, (spot for spot in tries if spot.distance(middle) > group.spread / 2)
        )
        yield from ((spot, str(spot)) for spot in spots if spot.distance(middle) > group.spread / 2)

    # What would come of it

    def _progress(self, spot: Point) -> float:
        """In inches, toward its aim."""
        if not (self._way and self.aim):
            return 0
        before, after = (max(self._way.left(at), self.aim.slack) for at in (self.group.middle, spot))
        return before - after

    def _gain(self, plan: Plan) -> float:
        """Apart from what the bugs may do about it."""
        survey, group = self.survey, self.group
        gain = _worth_of(plan.volley) if plan.volley else 0.0
        if self._way and self.aim:
            gain += self._progress(plan.spot) * self.aim.rate(self._way.left(group.middle), group.move)
        if survey.base and survey.base.encloses(plan.spot) and self._is_needed_in_the_base():
            gain += base_stake(survey) / (min(survey.turns_left, len(survey.humans) + 2) + 1)
        if plan.shelter:
            penned = _PENNED * self.aim.stake if self.aim and survey.landing and is_a_squad(survey, group) else 0
            return gain + self._rearming() - penned - (_FUSS * group.worth if plan.move else 0)
        gain -= hazard(survey, group, plan.spot) + (_FUSS * group.worth if plan.move else 0)
        if usual := survey.worth.usual_victim(survey.side):
            others = (friend for friend in self._friends if not (friend.sheltered or friend.idle))
            overlaps = (ramp(plan.spot.distance(f.middle), f.spread + group.spread, 0) for f in others)
            gain -= _ELBOW_ROOM * group.kills * survey.value(usual[0]) * math.fsum(overlaps)
        return gain

    def _is_needed_in_the_base(self) -> bool:
        survey, base = self.survey, self.survey.base
        holders = (friend for friend in self._friends if friend.sheltered and is_a_squad(survey, friend))
        is_held = base and any(base.encloses(holder.middle) for holder in holders)
        return is_a_squad(survey, self.group) and not is_held

    def _rearming(self) -> float:
        """A nuke found in a bunker takes a turn to find and another to bring out, so it counts for less."""
        survey, profiles = self.survey, self.survey.play.book.profiles
        carried = {figure.profile for figure in self.group.figures}
        found = (w for kind in profiles.values() if kind.unloaded in carried for w in kind.weapons)
        weapon = next((w for w in found if survey.play.book.weapons[w].one_shot), None)
        return worth_of_keeping(survey, weapon) / 4 if weapon and not loaded(survey, self.group.figures) else 0

    def _safety(self, plans: Sequence[Plan]) -> tuple[Array, Array]:
        """For each plan, what the bugs' next attack should gain the M.I., and how many of them it should kill.

        The groups that have yet to act are taken to do as this one does, or none would ever be the first to move.
        """
        survey, group = self.survey, self.group
        swarms = swarms_facing(survey)
        clash, shape = Clash([group, *self._friends], swarms), (len(plans), 1 + len(self._friends))
        places, exposed = np.empty((*shape, 2)), np.empty(shape)
        fire, strength = np.empty((*shape, len(clash.ranges))), np.ones((len(plans), len(swarms)))
        places[:, 0], exposed[:, 0] = [tuple(plan.spot) for plan in plans], [not plan.shelter for plan in plans]
        stances = {stance: clash.fire(group, stance) for stance in {plan.stance for plan in plans}}
        for row, plan in enumerate(plans):
            fire[row, 0] = stances[plan.stance]
            if volley := plan.volley:
                fire[row, 0] *= 1 - len(volley.firers) / len(group.figures)
                strength[row, survey.bugs.index(volley.target)] -= volley.kills / len(volley.target.figures)
        paces = np.array([max(self._progress(plan.spot), 0) / group.move if plan.move else 0 for plan in plans])
        gains, leads = np.zeros(len(plans)), self._may_move and is_a_squad(survey, group)
        for column, friend in enumerate(self._friends, start=1):
            places[:, column], exposed[:, column] = friend.middle, len(friend.exposed) / len(friend.figures)
            fire[:, column] = clash.fire(friend, "still" if friend.idle else "as it is")
            if leads and friend.idle and friend.move and friend.kills:
                gains += self._follow(
                    clash, friend, plans, paces, (places[:, column], fire[:, column], exposed[:, column])
                )
        outcome = clash.outcome(places, fire, exposed, strength)
        net = outcome.bug_loss - outcome.human_loss
        gains += (np.minimum(net, _RASHNESS * net) * outcome.share).sum(axis=1)
        return gains, outcome.casualties[:, 0] * outcome.share[:, 0]

    def _follow(
        self, clash: Clash, friend: Group, plans: Sequence[Plan], paces: Array, own: tuple[Array, Array, Array]
    ) -> Array:
        """Sets a friend's place, fire and exposure under each plan. Returns what its own progress gains."""
        (places, fire, exposed), aim, gains = own, aim_of(self.survey, friend), np.zeros(len(plans))
        if friend.sheltered:
            comes_out = np.array([self.group.sheltered and not plan.shelter for plan in plans])
            places[comes_out] = np.array([tuple(plan.spot) for plan in plans])[comes_out]
            fire[comes_out], exposed[comes_out] = clash.fire(friend, "moved"), 1
            return gains
        if aim and (away := friend.middle.distance(aim.goal)) > aim.slack:
            inches = np.minimum(paces * friend.move, away - aim.slack)
            places += np.outer(inches / away, np.subtract(aim.goal, friend.middle))
            fire[inches > 0] = clash.fire(friend, "moved")
            gains = inches * aim.rate(away, friend.move)
        if self._shelter_for(friend):
            exposed[[bool(plan.shelter) for plan in plans]] = 0
        return gains

    # In words

    def _line(self, plan: Plan) -> str:
        """Without the order to go on reserve, which depends on who has an attack left."""
        name, parts = self.group.name, []
        if plan.volley:
            parts.append(f"fire {name} {plan.volley.target.name}" + (" moving" if plan.move else ""))
        if plan.move:
            parts.append(f"move {name} to {plan.move}")
        return "; ".join(parts)

    def _reason(self, plan: Plan, loss: float, loss_in_place: float) -> str:
        if plan.volley and not plan.move:
            return f"it expects to kill {plan.volley.kills:.1f}"
        if plan.move and plan.shelter:
            return f"it is safe inside, and would expect to lose {loss_in_place:.1f} in the open"
        risk = f", and expects to lose {loss:.1f}" if round(loss, 1) else ""
        if plan.move and self.aim and (inches := self._progress(plan.spot)) >= 1:
            return f'it gets {inches:.0f}" nearer to {self.aim.name}{risk}'
        if plan.move:
            return f"it is better placed there{risk}"
        return "it is safe inside" if plan.shelter else f"it holds its fire for a charge{risk}"


def _worth_of(volley: Volley) -> float:
    return volley.kills * volley.target.worth / len(volley.target.figures)


def _door(shelter: Feature, group: Group) -> Point:
    return shelter.shape.nearest_edge(group.middle).toward(shelter.shape.middle, group.spread / 2)
