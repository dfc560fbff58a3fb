"""Ogre's bot, which plays any side. A side that the solitaire rules play is left to those."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from referee.common.memo import by_identity
from referee.engine.bot import Bot, Choices
from referee.engine.parties import side_of
from referee.engine.questions import Question
from referee.geometry.hexes import Hex
from referee.rules.ogre.badlands.nukes import caught
from referee.rules.ogre.book import GUN, TREADS
from referee.rules.ogre.combat.attacks import Gun, guns_that_bear, plan, targets_among
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import D, X
from referee.rules.ogre.exercise_t.command_post import standing_post
from referee.rules.ogre.jump_trooper.bot_landings import has_boats, landing_ground, landings, unloadings
from referee.rules.ogre.movement.pathfinding import Pathfinder
from referee.rules.ogre.setup.variants import army_of, is_on, played_scenario
from referee.rules.ogre.state import PHASES, SECOND_MOVE, OgrePlay, OgreState, Piece
from referee.rules.ogre.turn import phases
from referee.rules.ogre.units.pieces import attack_of, enemies, is_boat, is_ogre, is_post, profile, stacks
from referee.rules.ogre.units.positions import apart, is_crater, nearest_range
from referee.rules.ogre.units.record_sheets import longest_range, value, weapon_of, weapons

_GOOD_ODDS = 0.8
_WORTH_A_NUKE = 9
"""Victory points."""
_TREADS, _TREADS_DEFENDING = 2, 5
"""The priority of treads as a target: above AP guns, and for a side with a post to defend, above secondaries too."""
_RAIDER = 10
"""Added to the worth of a target that threatens the post, which puts it before any other tank."""
_ALERT = 9
"""A defender keeps his place until an enemy is within so many hexes."""
_PERIMETER, _GUARD = 5, 3
"""Hexes round a landing ground, and round a command post."""


def _named(play: OgrePlay, names: Sequence[str]) -> str:
    """As a player would say it: a unit's name stands for all its pieces."""
    units = (pieces for pieces in play.state.by_unit().values() if all(piece.name in names for piece in pieces))
    whole = {piece.name: piece.unit for pieces in units for piece in pieces}
    return ",".join(dict.fromkeys(whole.get(name, name) for name in names))


@by_identity(4)
def _posts_of(state: OgreState, play: OgrePlay, side: str) -> list[Piece]:
    """Remembered for each state, as every enemy is measured against them."""
    return [piece for piece in side_of(play, side) if is_post(play, piece)]


class Commander(Bot[OgrePlay]):
    """Makes for the command post or the nearest enemy, keeps to its own best range, and masses its fire."""

    QUITTING = ("leave", "surrender")

    def is_due(self) -> bool:
        state = self.play.state
        return state.up in (self.side, "") and not army_of(self.play, self.side).automatic

    def ready(self) -> list[str]:
        later = PHASES[PHASES.index(self.play.state.phase) :] if self.is_due() else ()
        return list(dict.fromkeys(piece.unit for phase in later for piece in phases.able(self.play, self.side, phase)))

    def interrupt(self) -> Iterator[Choices]:
        yield (f"detonate {nuke}" for nuke in self._worth_setting_off())

    def act(self) -> Iterator[Choices]:
        """One phase."""
        for phase, orders in (("move", self._move), ("fire", self._fire), ("second", self._move_again)):
            before = self.play.state
            if self.is_due() and PHASES.index(before.phase) <= PHASES.index(phase):
                yield from orders()
            if self.play.state.models is not before.models:
                return

    def _foes(self) -> list[Piece]:
        return enemies(self.play, self.side)

    def _posts(self) -> list[Piece]:
        return _posts_of(self.play.state, self.play, self.side)

    def _worth_setting_off(self) -> Iterator[str]:
        play = self.play
        for nuke in (nuke for nuke in play.state.nukes if nuke.side == self.side and not nuke.spent):
            worths = ((value(play, piece) or 99, play.side(piece) == self.side) for piece in caught(play, nuke.hex))
            if sum(-worth if is_ours else worth for worth, is_ours in worths) >= _WORTH_A_NUKE:
                yield nuke.name

    # Moving

    def _move(self) -> Iterator[Choices]:
        play = self.play
        for gun in (p for p in side_of(play, self.side) if p.hex and p.carrier and profile(play, p).airlifted):
            yield unloadings(self.play, gun)
        movers = stacks(play, (piece for piece in phases.able(play, self.side, "move") if not piece.spent))
        foes = self._foes()
        for stack in sorted(movers, key=lambda each: nearest_range(play, each[0].hex, foes)):
            yield self._advance([self.play.latest(piece) for piece in stack])
            ogre = self.play.latest(stack[0])
            if is_ogre(play, ogre) and ogre.rams and not ogre.fate and phases.can_move(self.play, ogre):
                yield self._advance([ogre])

    def _advance(self, stack: Sequence[Piece]) -> Iterator[str]:
        play, lead, foes = self.play, stack[0], self._foes()
        name = _named(play, [piece.name for piece in stack])
        army, posts = army_of(play, self.side), [foe for foe in foes if is_post(play, foe)]
        if lead.fate:
            return
        if army.leaves and lead.hex and not posts and (is_ogre(play, lead) or not army.only_ogres_leave):
            edge = min(play.board.grid.edge(army.leaves), key=lambda hex: apart(play, lead.hex, hex))
            yield from (f"leave {name}", f"move {name} to {edge}")
            return
        if is_ogre(play, lead) and lead.hex and not is_on(play, "gev"):
            near_posts = [post for post in posts if apart(play, lead.hex, post.hex) <= 3]
            tanks = [f for f in foes if profile(play, f).kind == "armour" and apart(play, lead.hex, f.hex) <= 1]
            yield from (f"ram {name} {foe.name}" for foe in (*near_posts, *tanks))
        on_guard = army.role == "defender" and not played_scenario(play).exercise and not profile(play, lead).frail
        if on_guard and nearest_range(play, lead.hex, foes) > _ALERT and lead.hex:
            return
        if has_boats(play, self.side) and lead.hex:
            # It has a landing ground to keep clear, and chases nothing that is far from it.
            foes = [foe for foe in foes if apart(play, foe.hex, landing_ground(play, self.side)) <= _PERIMETER]
        quarry = posts if army.role == "attacker" and posts else [foe for foe in foes if self._is_a_raider(foe)]
        if hex := self._best_hex(stack, quarry or foes, foes):
            yield f"move {name} {hex}"

    def _free_hexes(self, finder: Pathfinder) -> dict[Hex, int]:
        """Where it can end its move, each with the risk of getting there. A Swarm cannot stay in its crater."""
        play, legs = self.play, finder.reach()
        taken = {piece.hex for piece in play.state.on_surface()}
        free = (hex for hex in legs if hex not in taken or finder.can_stop_in(hex))
        lowest, heights = self._lowest_ground(finder.stack[0]), play.board.heights
        return {hex: legs[hex].risk for hex in free if not is_crater(play, hex) and heights.get(hex, 0) >= lowest}

    def _lowest_ground(self, piece: Piece) -> int:
        """A post's defenders stay above the plain, and its guards keep their level: they could not climb back."""
        posts, height = self._posts(), self.play.board.heights.get(piece.hex, 0)
        if not (posts and height):
            return 0
        return height if any(apart(self.play, post.hex, piece.hex) <= _GUARD for post in posts) else 1

    def _best_hex(self, stack: Sequence[Piece], quarry: Sequence[Piece], foes: Sequence[Piece]) -> Hex:
        """A hex with its quarry just in range, or else one on the way there. Empty if it should stay where it is."""
        play, finder = self.play, Pathfinder(self.play, stack)
        lead, free, heights = finder.piece, self._free_hexes(finder), play.board.heights
        if not free:
            return ""
        start = lead.hex or next(iter(free))
        goal = min((foe.hex for foe in quarry), key=lambda hex: apart(play, start, hex), default="")
        guns = [weapon_of(play, lead, name) for name in weapons(play, lead)]
        reach = min((gun.range for gun in guns if not gun.anti_personnel), default=1)
        if (post := standing_post(play)) and (not goal or apart(play, start, goal) > finder.allowance + reach + 2):
            goal, reach = post, 1
        goal = goal or landing_ground(play, self.side)
        # Without cliffs, the distance is close enough to the cost of getting there.
        costs = finder.costs.costs_to(goal) if heights else {}

        def cost(hex: Hex) -> tuple[float, ...]:
            to_go = 0 if apart(play, hex, goal) <= reach else costs.get(hex, apart(play, hex, goal)) - reach
            gap = nearest_range(play, hex, foes)
            return to_go + 2 * free[hex] - 1.5 * (gap <= reach), -min(gap, reach), hex != lead.hex

        best = min(free, key=cost)
        return best if best != lead.hex else ""

    def _move_again(self) -> Iterator[Choices]:
        for piece in phases.able(self.play, self.side, "second"):
            if is_boat(self.play, piece):
                yield landings(self.play, piece)
            elif not (piece.second and piece.spent):
                yield self._slip_away(self.play.latest(piece).but(**SECOND_MOVE))

    def _slip_away(self, gev: Piece) -> Iterator[str]:
        """To where it can strike next turn, and is least likely to be struck first."""
        play, foes, kind = self.play, self._foes(), profile(self.play, gev)
        if nearest_range(play, gev.hex, foes) > kind.move + kind.range:
            yield from self._advance([gev])
            return
        free = self._free_hexes(Pathfinder(play, [gev]))
        gaps = {hex: min(nearest_range(play, hex, foes), kind.move + kind.range) for hex in free}
        best = min(free, key=lambda hex: (free[hex], -gaps[hex], hex != gev.hex), default=gev.hex)
        if best != gev.hex:
            yield f"move {gev.name} {best}"

    # Firing

    def _fire(self) -> Iterator[Choices]:
        for crawler in (piece for piece in side_of(self.play, self.side) if phases.can_launch(self.play, piece)):
            yield self._launches(crawler)
        while True:
            before = self.play.state
            yield self._shots()
            if self.play.state is before:
                return

    def _launches(self, crawler: Piece) -> Iterator[str]:
        play, everyone = self.play, self.play.state.on_surface()

        def worth(hex: Hex) -> int:
            ours = (p for p in everyone if play.side(p) == self.side and apart(play, p.hex, hex) <= 4)
            theirs = (p for p in self._foes() if apart(play, p.hex, hex) <= 2)
            return sum(value(play, p) for p in theirs) - sum(value(play, p) for p in ours)

        best = max((foe.hex for foe in self._foes()), key=worth, default="")
        if best and worth(best) > _WORTH_A_NUKE:
            yield f"launch {crawler.name} {best}"

    def _priority(self, target: Target) -> float:
        play, kind = self.play, profile(self.play, target.pieces[0])
        if target.part == TREADS:
            return _TREADS_DEFENDING if self._posts() else _TREADS
        if target.part:
            return play.book.weapons[target.part].attack + play.book.weapons[target.part].points / 4
        if kind.kind == "post":
            return 99
        strength = attack_of(play, target.pieces)
        return strength + 4 * target.pieces[0].is_disabled + 1 + _RAIDER * self._is_a_raider(target.pieces[0])

    def _is_a_raider(self, foe: Piece) -> bool:
        """Whether it could have this side's post in range next turn. One hit is all that it needs."""
        play, kind = self.play, profile(self.play, foe)
        posts = (post.hex for post in self._posts() if apart(play, foe.hex, post.hex) <= kind.move + kind.range)
        return any(
            apart(play, hex, post) <= kind.range
            for post in posts
            for hex in (foe.hex, *Pathfinder(play, [foe.but(spent=0, second=False, off_road=False)]).reach())
        )

    def _shots(self) -> Iterator[str]:
        """At the most pressing target that can be hurt, with as few guns as give good odds."""
        play, firers = self.play, phases.able(self.play, self.side, "fire")
        reach = {p.name: longest_range(play, p, weapons(play, p)) for p in firers}
        near = [foe for foe in self._foes() if any(apart(play, p.hex, foe.hex) <= reach[p.name] for p in firers)]
        targets = targets_among(play, [foe for foe in near if not foe.covered])
        for target in sorted(targets, key=self._priority, reverse=True):
            guns = [
                gun._replace(number=1) if gun.weapon != GUN else gun
                for p in firers
                for gun in guns_that_bear(play, p, target)
                for _ in range(1 if gun.weapon == GUN else gun.number)
            ]
            if chosen := self._enough(guns, target):
                arms = [gun.name for gun in chosen if gun.weapon != GUN]
                crews = _named(play, [gun.piece.name for gun in chosen if gun.weapon == GUN])
                who = ",".join(filter(None, [crews, *(f"{arm}*{n}" for arm, n in Counter(arms).items())]))
                yield f"fire {who} {f'{target.pieces[0].unit}.{target.part}' if target.part else target.pieces[0].name}"

    def _enough(self, guns: list[Gun], target: Target) -> list[Gun]:
        """The fewest that give good odds. Missiles are used only on a valuable target that no gun can reach."""
        play = self.play
        plain = [gun for gun in guns if not gun.stats(play).is_missile]
        guns = guns if not plain and self._priority(target) >= 4 else plain
        guns.sort(key=lambda gun: not gun.stats(play).anti_personnel)
        if target.part == TREADS or not guns:
            return guns
        telling = X if target.part else D + X
        chances = [float(plan(play, guns[: count + 1], target)[0].odds.chance(telling)) for count in range(len(guns))]
        best = min(max(chances), 0.5 if target.part else _GOOD_ODDS)
        # A poor shot at a weapon is better spent on the treads.
        if best < (0.3 if target.part else 0.1):
            return []
        return guns[: next(count for count, chance in enumerate(chances, start=1) if chance >= best)]

    def answer(self, question: Question[Any]) -> Choices:
        return ["auto"] if "auto" in question.words else []
