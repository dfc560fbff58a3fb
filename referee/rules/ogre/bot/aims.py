"""Where each stack is going, by what its side must do to win."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from referee.geometry.hexes import Hex
from referee.rules.ogre.bot import weights
from referee.rules.ogre.bot.landings import has_boats
from referee.rules.ogre.bot.outlook import Outlook, Raid, armament, first_move, plain_worth, whole_move
from referee.rules.ogre.bot.ways import way_to
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.exercise_t.command_post import standing_post
from referee.rules.ogre.setup.variants import last_turn, played_scenario
from referee.rules.ogre.state import Piece
from referee.rules.ogre.units.labels import described
from referee.rules.ogre.units.new_units import points_of
from referee.rules.ogre.units.pieces import is_ogre, is_post, profile


class Aim(NamedTuple):
    reason: str
    cost: Callable[[Hex], float]
    """What is lost by ending the move in a hex, as the time that is still needed from there."""


def is_leaving(outlook: Outlook, piece: Piece) -> bool:
    """Once the enemy's posts have fallen, in a scenario that rewards an escape."""
    army, levels = outlook.army, played_scenario(outlook.play).victory.values()
    may = army.leaves and (is_ogre(outlook.play, piece) or not army.only_ogres_leave)
    pays = any(level.at_least.keys() & {"escaped", "ogres-escaped"} for level in levels)
    return bool(may and pays and not outlook.enemy_posts)


def posts_shared_out(outlook: Outlook) -> dict[str, Hex]:
    """The enemy post that each piece is to take. The nearest choose first, and a crowd makes one seem further."""
    play, posts = outlook.play, [post.hex for post in outlook.enemy_posts]
    if len(posts) < 2:
        return {}
    waiting = [piece for piece in outlook.own if piece.hex and whole_move(play, piece)]
    turns = {
        piece.name: [outlook.ranges(post)[piece.hex] / whole_move(play, piece) for post in posts] for piece in waiting
    }
    taken, shares = Counter[int](), dict[str, Hex]()
    while turns:
        _, name, post = min(
            (time + weights.CROWD * taken[post], name, post)
            for name, times in turns.items()
            for post, time in enumerate(times)
        )
        shares[name] = posts[post]
        taken[post] += 1
        del turns[name]
    return shares


class Aims:
    """The aims that one stack might have. Each is None if it does not apply, or there is no way there."""

    def __init__(self, outlook: Outlook, stack: Sequence[Piece], hexes: Sequence[Hex]) -> None:
        play, lead = outlook.play, stack[0]
        self._outlook, self._play, self._lead, self._hexes = outlook, play, lead, hexes
        self._size = len(stack)
        arms = armament(play, lead)
        guns = [(gun, number) for gun, number in arms if not (gun.is_missile or gun.anti_personnel)] or arms
        self._is_armed = bool(arms) or is_ogre(play, lead)
        self._reach = min((gun.range for gun, _ in guns), default=0)
        self._longest = max((gun.range for gun, _ in arms), default=0)
        self._pace = max(whole_move(play, lead), 1)
        strength = sum(gun.attack * number for gun, number in guns) or profile(play, lead).size or 1
        self.urge = weights.URGE * strength * len(stack)
        """The cost of a turn's delay."""

    def best(self, post: Hex = "") -> Aim:
        """`post` is its share of the enemy's, where there are several."""
        if not self._is_armed or has_boats(self._play, self._outlook.side):
            return self._escape() or self._keep_away()
        aim = self._escape() or self._raid(post) or self._radio() or self._intercept() or self._hunt()
        return aim or self._wait()

    def _toward(self, reason: str, goals: Iterable[Hex], reach: int, urge: float) -> Aim | None:
        way = way_to(self._outlook.costs(self._lead), goals, reach)
        if not any(hex in way for hex in self._hexes):
            return None
        no_way = len(self._outlook.grid.hexes)
        return Aim(reason, lambda hex: urge * way.get(hex, no_way) / self._pace)

    def _escape(self) -> Aim | None:
        edge = self._outlook.army.leaves
        if not (edge and is_leaving(self._outlook, self._lead)):
            return None
        return self._toward(f"it is getting away to the {edge}", self._outlook.grid.edge(edge), 0, self._haste(1))

    def _haste(self, prizes: int) -> float:
        """The cost of a turn's delay in winning, which the side's pieces bear by their worth."""
        play = self._play
        share = self._size * plain_worth(play, self._lead) / math.fsum(plain_worth(play, p) for p in self._outlook.own)
        return self.urge + weights.HASTE * weights.POST * prizes * share

    def _raid(self, share: Hex) -> Aim | None:
        outlook = self._outlook
        if not outlook.enemy_posts or (outlook.posts and outlook.army.role != "attacker"):
            return None
        posts = [post.hex for post in outlook.enemy_posts]
        urge = self._haste(len(posts)) if last_turn(self._play) else self.urge
        goal = share or posts[0]
        own = self._toward(f"it is making for the command post in {goal}", [goal], self._reach, urge)
        return own or self._toward("it is making for a command post", posts, self._longest, urge)

    def _radio(self) -> Aim | None:
        """One unit beside Exercise T's post calls the reinforcements, and the rest fight round it."""
        play, outlook = self._play, self._outlook
        exercise, post = played_scenario(play).exercise, standing_post(play)
        if not (exercise and post and play.state.turn < exercise.post_turns):
            return None
        ranges = outlook.ranges(post)
        others = (p for p in outlook.own if p.layer == "surface" and p.unit != self._lead.unit)
        if any(ranges[piece.hex] == 1 and (piece.spent or piece.is_disabled) for piece in others):
            return self._hunt()
        call = math.fsum(points_of(play, mix) for mix in exercise.calls) / len(exercise.calls)
        if not (way := self._toward("it is making for the command post's radio", [post], 1, self.urge)):
            return None
        is_in_time = play.state.turn + 1 >= exercise.first_call
        prize = call * (1 + exercise.sole_times) / 2 if is_in_time else 0
        return Aim(way.reason, lambda hex: way.cost(hex) - (prize if ranges[hex] == 1 else 0))

    def _intercept(self) -> Aim | None:
        """Keeps where it can fire on a raider in each of the coming turns, which puts the slow ahead of him."""
        outlook, lead = self._outlook, self._lead
        raids = [(group, raid) for group in outlook.enemy_counters if (raid := outlook.raid(group[0]))]
        if not (raids and lead.hex):
            return None

        here = outlook.ranges(lead.hex)

        def merit(each: tuple[tuple[Piece, ...], Raid]) -> float:
            group, raid = each
            turns = max(here[raid.track[0]] - self._reach, 0) / self._pace
            return round(outlook.worth(Target(group)) / (1 + turns), 6)

        group, raid = max(raids, key=merit)
        lateness, home = self._lateness(group[0], raid), way_to(outlook.costs(lead), outlook.posts, 1)
        straight, no_way = [outlook.ranges(post) for post in outlook.posts], len(outlook.grid.hexes)

        def cost(hex: Hex) -> float:
            detour = home.get(hex, no_way) + 1 - min(ranges[hex] for ranges in straight) if lead.hex in home else 0
            return self.urge * (lateness(hex) + weights.HIGH_GROUND * max(detour - 1, 0)) / self._pace

        return Aim(f"it keeps {described(self._play, group)} within its reach, on the way to the post", cost)

    def _lateness(self, raider: Piece, raid: Raid) -> Callable[[Hex], float]:
        """The hexes by which it would miss its shot at each of the raider's next stops, the sooner counting more."""
        play, lead, costs = self._play, self._lead, self._outlook.costs(self._lead)
        # Before the first of those shots, a GEV may still have this turn's second move.
        first = first_move(play, lead) + (0 if lead.second else profile(play, lead).second_move)
        ahead = [(hex, turn, weights.SOONER**turn) for turn, hex in enumerate(raid.track[: weights.HORIZON])]
        stops = [
            (way, first + turn * self._pace, weight)
            for hex, turn, weight in ((raider.hex, 0, weights.DAWDLE), *ahead)
            if lead.hex in (way := way_to(costs, [hex], self._reach))
        ]
        no_way = len(self._outlook.grid.hexes)
        return lambda hex: math.fsum(weight * _shortfall(way.get(hex, no_way) - move) for way, move, weight in stops)

    def _hunt(self) -> Aim | None:
        foes = [foe.hex for foe in self._outlook.foes]
        return self._toward("it is closing with the enemy", foes, max(self._reach, 1), self.urge)

    def _keep_away(self) -> Aim:
        outlook = self._outlook
        foes = [outlook.ranges(group[0].hex) for group in outlook.enemy_counters if not is_post(self._play, group[0])]
        if not foes:
            return self._wait()

        def cost(hex: Hex) -> float:
            return self.urge * self._pace / max(min(ranges[hex] for ranges in foes), 1)

        return Aim("it is keeping away from the enemy", cost)

    def _wait(self) -> Aim:
        """With no enemy to go for, those that are off the map come on toward its middle."""
        if self._lead.hex:
            return Aim("it is the best ground within its reach", lambda hex: 0)
        grid = self._outlook.grid
        return Aim("it is coming on", self._outlook.ranges(grid.middle_of(grid.hexes)).__getitem__)


def _shortfall(hexes: int) -> float:
    """To be only just in reach counts as a little short, as the enemy may swerve or a friend be in the way."""
    return (hexes + math.hypot(hexes, weights.LEEWAY)) / 2
