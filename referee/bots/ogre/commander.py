"""Ogre's bot, which plays any side. A side that the solitaire rules play is left to those."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from referee.bots.bot import Bot, Choices
from referee.bots.ogre.landings import has_boats, landing_ground, landings, unloadings
from referee.engine.questions import Question
from referee.rules.ogre import phases
from referee.rules.ogre.attacks import Gun, guns_that_bear, plan, targets_among
from referee.rules.ogre.book import CRATER, GUN, TREADS
from referee.rules.ogre.damage import Target
from referee.rules.ogre.entries import gates
from referee.rules.ogre.going import Going
from referee.rules.ogre.movement import slowest
from referee.rules.ogre.nukes import caught
from referee.rules.ogre.pieces import (
    apart,
    enemies,
    forces,
    has_room,
    is_ogre,
    profile,
    stacks,
    standing_post,
    value,
    weapon_of,
    weapons,
)
from referee.rules.ogre.results import D, X
from referee.rules.ogre.state import PHASES, Battle, Piece
from referee.rules.ogre.terms import army, is_on, terms
from referee.table.hexes import Hex

_GOOD_ODDS = 0.8
_WORTH_A_NUKE = 9
"""Victory points."""
_TREADS, _TREADS_AT_BAY = 2, 5
"""As targets, treads outrank AP guns; and secondaries too, for those who must stop an Ogre short of their post."""
_RAIDER = 10
"""Added to the worth of a target that threatens the post, which puts it before any other tank."""
_ALERT = 9
"""A defender keeps his place until an enemy is within so many hexes."""
_PERIMETER, _GUARD = 5, 3
"""Hexes round a landing ground, and round a command post."""


def _named(battle: Battle, names: Sequence[str]) -> str:
    """As a player would say it: a unit's name stands for all its pieces."""
    units = (pieces for pieces in battle.state.by_unit().values() if all(piece.name in names for piece in pieces))
    whole = {piece.name: piece.unit for pieces in units for piece in pieces}
    return ",".join(dict.fromkeys(whole.get(name, name) for name in names))


class Commander(Bot[Battle]):
    """Makes for the command post or the nearest enemy, keeps to its own best range, and masses its fire."""

    QUITTING = ("leave", "surrender")

    def is_due(self) -> bool:
        state = self.battle.state
        return state.up in (self.side, "") and not army(self.battle, self.side).automatic

    def ready(self) -> list[str]:
        later = PHASES[PHASES.index(self.battle.state.phase) :] if self.is_due() else ()
        return list(
            dict.fromkeys(piece.unit for phase in later for piece in phases.able(self.battle, self.side, phase))
        )

    def interrupt(self) -> Iterator[Choices]:
        yield (f"detonate {nuke}" for nuke in self._worth_setting_off())

    def act(self) -> Iterator[Choices]:
        """One phase."""
        for phase, orders in (("move", self._move), ("fire", self._fire), ("second", self._move_again)):
            before = self.battle.state
            if self.is_due() and PHASES.index(before.phase) <= PHASES.index(phase):
                yield from orders()
            if self.battle.state.models is not before.models:
                return

    def _foes(self) -> list[Piece]:
        return enemies(self.battle, self.side)

    def _posts(self) -> list[Piece]:
        return [piece for piece in forces(self.battle, self.side) if profile(self.battle, piece).kind == "post"]

    def _worth_setting_off(self) -> Iterator[str]:
        battle = self.battle
        for nuke in (nuke for nuke in battle.state.nukes if nuke.side == self.side and not nuke.spent):
            worth = sum(
                (value(battle, p) or 99) * (-1 if battle.side(p) == self.side else 1) for p in caught(battle, nuke.hex)
            )
            if worth >= _WORTH_A_NUKE:
                yield nuke.name

    # Moving

    def _move(self) -> Iterator[Choices]:
        battle = self.battle
        for gun in (p for p in forces(battle, self.side) if p.hex and p.carrier and profile(battle, p).airlifted):
            yield unloadings(self.battle, gun)
        movers = stacks(battle, (piece for piece in phases.able(battle, self.side, "move") if not piece.spent))
        foes = self._foes()
        for stack in sorted(movers, key=lambda each: self._gap(each[0].hex, foes)):
            yield self._advance([self.battle.latest(piece) for piece in stack])
            ogre = self.battle.latest(stack[0])
            if is_ogre(battle, ogre) and ogre.rams and not ogre.fate and phases.can_move(self.battle, ogre):
                yield self._advance([ogre])

    def _gap(self, hex: Hex, foes: Sequence[Piece]) -> int:
        return min((apart(self.battle, hex, foe.hex) for foe in foes if hex), default=99)

    def _advance(self, stack: Sequence[Piece]) -> Iterator[str]:
        battle, lead, foes = self.battle, stack[0], self._foes()
        name = _named(battle, [piece.name for piece in stack])
        orders, posts = army(battle, self.side), [foe for foe in foes if profile(battle, foe).kind == "post"]
        if lead.fate:
            return
        if orders.leaves and lead.hex and not posts and (is_ogre(battle, lead) or not orders.only_ogres_leave):
            edge = min(battle.board.grid.edge(orders.leaves), key=lambda hex: apart(battle, lead.hex, hex))
            yield from (f"leave {name}", f"move {name} to {edge}")
            return
        if is_ogre(battle, lead) and lead.hex and not is_on(battle, "gev"):
            prey = (
                foe
                for foe in foes
                if profile(battle, foe).kind in ("post", "armour")
                and apart(battle, lead.hex, foe.hex) <= 1 + 2 * (foe in posts)
            )
            yield from (f"ram {name} {foe.name}" for foe in sorted(prey, key=lambda foe: foe not in posts))
        on_guard = orders.role == "defender" and not terms(battle).exercise and not profile(battle, lead).frail
        if on_guard and self._gap(lead.hex, foes) > _ALERT and lead.hex:
            return
        if has_boats(battle, self.side) and lead.hex:
            # It has a landing ground to keep clear, and chases nothing that is far from it.
            foes = [foe for foe in foes if apart(battle, foe.hex, landing_ground(battle, self.side)) <= _PERIMETER]
        quarry = posts if orders.role == "attacker" and posts else [foe for foe in foes if self._is_a_raider(foe)]
        if hex := self._best_hex(stack, quarry or foes, foes):
            yield f"move {name} {hex}"

    def _free_hexes(self, going: Going, stack: Sequence[Piece]) -> dict[Hex, int]:
        """With the risks of getting to each. A Swarm cannot stay in its crater."""
        battle, legs = self.battle, going.reach(gates(self.battle, stack[0]) if not stack[0].hex else ())
        taken = {piece.hex for piece in battle.state.on_surface()}
        free = (hex for hex in legs if hex not in taken or (hex not in going.foes and has_room(battle, hex, stack)))
        lowest, heights = self._lowest_ground(stack[0]), battle.board.heights
        return {
            hex: legs[hex].risk
            for hex in free
            if battle.board.terrain.get(hex) != CRATER and heights.get(hex, 0) >= lowest
        }

    def _lowest_ground(self, piece: Piece) -> int:
        """A post's defenders stay above the plain, and its guards keep their level: they could not climb back."""
        posts, height = self._posts(), self.battle.board.heights.get(piece.hex, 0)
        if not (posts and height):
            return 0
        return height if any(apart(self.battle, post.hex, piece.hex) <= _GUARD for post in posts) else 1

    def _best_hex(self, stack: Sequence[Piece], quarry: Sequence[Piece], foes: Sequence[Piece]) -> Hex:
        """Where it has its quarry, or on the way an enemy, just in range. Empty if that is where it is."""
        battle, lead = self.battle, slowest(self.battle, stack)
        going = Going(battle, lead)
        free, heights = self._free_hexes(going, stack), battle.board.heights
        if not free:
            return ""
        start = lead.hex or next(iter(free))
        goal = min((foe.hex for foe in quarry), key=lambda hex: apart(battle, start, hex), default="")
        guns = [weapon_of(battle, lead, name) for name in weapons(battle, lead)]
        reach = min((gun.range for gun in guns if not gun.anti_personnel), default=1)
        if (post := standing_post(battle)) and (not goal or apart(battle, start, goal) > going.allowance + reach + 2):
            goal, reach = post, 1
        goal = goal or landing_ground(battle, self.side)
        # Only cliffs make the way round much longer than the crow's.
        costs = going.costs_to(goal) if heights else {}

        def cost(hex: Hex) -> tuple[float, ...]:
            to_go = 0 if apart(battle, hex, goal) <= reach else costs.get(hex, apart(battle, hex, goal)) - reach
            gap = self._gap(hex, foes)
            return to_go + 2 * free[hex] - 1.5 * (gap <= reach), -min(gap, reach), hex != lead.hex

        best = min(free, key=cost)
        return best if best != lead.hex else ""

    def _move_again(self) -> Iterator[Choices]:
        for piece in phases.able(self.battle, self.side, "second"):
            if profile(self.battle, piece).kind == "boat":
                yield landings(self.battle, piece)
            elif not (piece.second and piece.spent):
                yield self._slip_away(self.battle.latest(piece).but(second=True, spent=0, off_road=False))

    def _slip_away(self, gev: Piece) -> Iterator[str]:
        """To where it can strike next turn, and is least likely to be struck first."""
        battle, foes, kind = self.battle, self._foes(), profile(self.battle, gev)
        if self._gap(gev.hex, foes) > kind.move + kind.range:
            yield from self._advance([gev])
            return
        free = self._free_hexes(Going(battle, gev), [gev])
        best = min(
            free,
            key=lambda hex: (free[hex], -min(self._gap(hex, foes), kind.move + kind.range), hex != gev.hex),
            default=gev.hex,
        )
        yield from [f"move {gev.name} {best}"] * (best != gev.hex)

    # Firing

    def _fire(self) -> Iterator[Choices]:
        for crawler in (piece for piece in forces(self.battle, self.side) if phases.can_launch(self.battle, piece)):
            yield self._launches(crawler)
        while True:
            before = self.battle.state
            yield self._shots()
            if self.battle.state is before:
                return

    def _launches(self, crawler: Piece) -> Iterator[str]:
        battle, everyone = self.battle, self.battle.state.on_surface()

        def worth(hex: Hex) -> int:
            ours = (p for p in everyone if battle.side(p) == self.side and apart(battle, p.hex, hex) <= 4)
            theirs = (p for p in self._foes() if apart(battle, p.hex, hex) <= 2)
            return sum(value(battle, p) for p in theirs) - sum(value(battle, p) for p in ours)

        best = max((foe.hex for foe in self._foes()), key=worth, default="")
        return iter([f"launch {crawler.name} {best}"] * (bool(best) and worth(best) > _WORTH_A_NUKE))

    def _priority(self, target: Target) -> float:
        battle, kind = self.battle, profile(self.battle, target.pieces[0])
        if target.part == TREADS:
            return _TREADS_AT_BAY if self._posts() else _TREADS
        if target.part:
            return battle.book.weapons[target.part].attack + battle.book.weapons[target.part].points / 4
        if kind.kind == "post":
            return 99
        strength = sum(profile(battle, piece).attack for piece in target.pieces)
        return strength + 4 * target.pieces[0].is_disabled + 1 + _RAIDER * self._is_a_raider(target.pieces[0])

    def _is_a_raider(self, foe: Piece) -> bool:
        """Whether it could have this side's post in range next turn. One hit is all that it needs."""
        battle, kind = self.battle, profile(self.battle, foe)
        posts = (post.hex for post in self._posts() if apart(battle, foe.hex, post.hex) <= kind.move + kind.range)
        return any(
            apart(battle, hex, post) <= kind.range
            for post in posts
            for hex in (foe.hex, *Going(battle, foe.but(spent=0, second=False, off_road=False)).reach())
        )

    def _shots(self) -> Iterator[str]:
        """At the most pressing target that can be hurt, with as few guns as give good odds."""
        battle, firers = self.battle, phases.able(self.battle, self.side, "fire")
        reach = {
            p.name: max((weapon_of(battle, p, name).range for name in weapons(battle, p)), default=0) for p in firers
        }
        near = [foe for foe in self._foes() if any(apart(battle, p.hex, foe.hex) <= reach[p.name] for p in firers)]
        for target in sorted(
            targets_among(battle, [foe for foe in near if not foe.covered]), key=self._priority, reverse=True
        ):
            guns = [
                gun._replace(number=1) if gun.weapon != GUN else gun
                for p in firers
                for gun in guns_that_bear(battle, p, target)
                for _ in range(1 if gun.weapon == GUN else gun.number)
            ]
            if chosen := self._enough(guns, target):
                arms = [f"{gun.piece.unit}.{gun.weapon}" for gun in chosen if gun.weapon != GUN]
                crews = _named(battle, [gun.piece.name for gun in chosen if gun.weapon == GUN])
                who = ",".join(filter(None, [crews, *(f"{arm}*{n}" for arm, n in Counter(arms).items())]))
                yield f"fire {who} {f'{target.pieces[0].unit}.{target.part}' if target.part else target.pieces[0].name}"

    def _enough(self, guns: list[Gun], target: Target) -> list[Gun]:
        """Missiles are kept for what the guns cannot reach, and for what is worth one."""
        battle = self.battle
        plain = [gun for gun in guns if not weapon_of(battle, gun.piece, gun.weapon).is_missile]
        guns = plain or guns * (self._priority(target) >= 4)
        guns.sort(key=lambda gun: not weapon_of(battle, gun.piece, gun.weapon).anti_personnel)
        if target.part == TREADS or not guns:
            return guns
        telling = X if target.part else D + X
        chances = [float(plan(battle, guns[: count + 1], target)[0].odds.chance(telling)) for count in range(len(guns))]
        best = min(max(chances), 0.5 if target.part else _GOOD_ODDS)
        # A poor shot at a weapon is better spent on the treads.
        worth_it = best >= (0.3 if target.part else 0.1)
        return guns[: next(count for count, chance in enumerate(chances, start=1) if chance >= best)] * worth_it

    def answer(self, question: Question[Any]) -> Choices:
        return ["auto"] * ("auto" in question.words)
