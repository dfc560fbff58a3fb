"""Choosing a stack's move: each hex is priced by its shots, its danger and its place on the way."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from referee.engine.bot import Choice, best_first
from referee.geometry.hexes import Hex
from referee.rules.ogre.book import TREADS
from referee.rules.ogre.bot import weights
from referee.rules.ogre.bot.aims import Aims, is_leaving
from referee.rules.ogre.bot.outlook import Outlook, armament, whole_move
from referee.rules.ogre.bot.prospects import Danger, Firepower
from referee.rules.ogre.bot.targets import share_lost_to_a_d
from referee.rules.ogre.bot.wording import named
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.results_table import AttackOdds, D, X, at_column
from referee.rules.ogre.movement.pathfinding import RISK, Leg, Pathfinder
from referee.rules.ogre.movement.ramming import ram_fault
from referee.rules.ogre.setup.variants import is_on
from referee.rules.ogre.state import Piece
from referee.rules.ogre.units.labels import described
from referee.rules.ogre.units.pieces import counters, is_infantry, is_ogre, profile
from referee.rules.ogre.units.positions import has_room, is_crater
from referee.rules.ogre.units.record_sheets import parts_left

_TRIES = 3
_WORTH_MOVING = 0.01
"""A smaller gain is not worth picking up the counter."""


def caution(outlook: Outlook) -> float:
    """It halves in the time that the slowest would take to cross the map, so that no stand-off lasts."""
    grid = outlook.grid
    return float(weights.CAUTION[outlook.army.role] * 0.5 ** (outlook.play.state.turn / max(grid.rows, grid.columns)))


class Manoeuvre:
    def __init__(self, outlook: Outlook, stack: Sequence[Piece], post: Hex = "") -> None:
        self._outlook, self._play, self._stack, self._lead = outlook, outlook.play, stack, stack[0]
        self._name, self._finder = named(outlook.play, stack), Pathfinder(outlook.play, stack)
        self._legs = self._finder.reach()
        self._post = post
        self._taken = {piece.hex for piece in outlook.own if piece.layer == "surface"}

    def choices(self) -> list[Choice]:
        """Those that are better than staying where it is, the best first."""
        outlook, lead, hexes = self._outlook, self._lead, list(self._legs)
        if not hexes:
            return []
        if self._can_leave():
            return [Choice(f"leave {self._name}", "it has done what it came for, and can get away")]
        aims = Aims(outlook, self._stack, hexes)
        self._aim, self._urge = aims.best(self._post), aims.urge
        self._fire, self._danger = Firepower(outlook, self._stack, hexes), Danger(outlook, self._stack, hexes)
        self._caution = caution(outlook)
        self._worth = cache(self._worth_of)
        may_stay = (
            lead.hex and not lead.carrier and not (is_crater(self._play, lead.hex) and profile(self._play, lead).frail)
        )
        staying = self._worth(lead.hex) + _WORTH_MOVING if may_stay else float("-inf")
        gains = {hex: self._worth(hex) - self._risk(leg) for hex, leg in self._legs.items() if self._is_free(hex)}
        best = sorted((hex for hex in gains if hex != lead.hex), key=lambda hex: -round(gains[hex], 6))[:_TRIES]
        moves = (Choice(f"move {self._name} {hex}", self._reason(hex), gains[hex]) for hex in best)
        return best_first(
            choice for choice in (*moves, *self._rams(), *self._sacrifices(gains)) if choice.gain > staying
        )

    def _can_leave(self) -> bool:
        edge = self._outlook.army.leaves
        if not (edge and self._lead.hex and is_leaving(self._outlook, self._lead)):
            return False
        legs = (self._legs.get(hex) for hex in self._outlook.grid.edge(edge))
        return any(leg and self._finder.can_go_on(leg) for leg in legs)

    def _is_free(self, hex: Hex) -> bool:
        if hex in self._finder.foes or is_crater(self._play, hex):
            return False
        return hex not in self._taken or has_room(self._play, hex, self._stack)

    def _worth_of(self, hex: Hex, rammed: Piece | None = None) -> float:
        return self._fire.at(hex, rammed) - self._caution * self._danger.at(hex) - self._aim.cost(hex)

    def _risk(self, leg: Leg) -> float:
        """A fall or a swamp costs as much as the longest detour that the rules' own routes take to avoid one."""
        return self._urge * RISK * leg.risk / max(whole_move(self._play, self._lead), 1)

    def _reason(self, hex: Hex) -> str:
        here = self._lead.hex
        if self._fire.at(hex) > (self._fire.at(here) if here else 0):
            return f"from there it has its best shot, and {self._aim.reason}"
        if here and self._danger.at(hex) < self._danger.at(here):
            safety = "less fire can reach it there" if self._danger.at(hex) else "no fire can reach it there"
            return f"{safety}, and {self._aim.reason}"
        return self._aim.reason

    # Rams

    def _sacrifices(self, gains: Mapping[Hex, float]) -> Iterator[Choice]:
        """With the post about to fall, a tank rams the Ogre if that takes off more treads than its gun would."""
        play, lead, kind = self._play, self._lead, profile(self._play, self._lead)
        if kind.kind != "armour" or kind.massive or is_on(play, "gev"):
            return
        for ogre in (foe for foe in self._outlook.foes if is_ogre(play, foe) and foe.hex in self._legs):
            raid, treads = self._outlook.raid(ogre), parts_left(play, ogre)[TREADS]
            # It is too late once the Ogre need not move to have its shot.
            if raid and raid.turns == 1 and raid.track[0] != ogre.hex and not ram_fault(play, lead, ogre):
                taken = min(kind.ram_damage, treads) * self._outlook.worth(Target((ogre,), TREADS))
                if (more := taken - max(map(self._fire.at, gains), default=0)) > _WORTH_MOVING:
                    reason = f"the post is about to fall, and a ram is sure to take treads off {ogre.unit}"
                    yield Choice(f"ram {self._name} {ogre.unit}", reason, max(gains.values(), default=0) + more)

    def _rams(self) -> Iterator[Choice]:
        """Each is worth its victim, less the treads that it costs, and the best hex that can be reached afterwards."""
        play, lead, finder = self._play, self._lead, self._finder
        if not is_ogre(play, lead):
            return
        for hex in (hex for hex in finder.foes if hex in self._legs):
            victims, leg = counters(play, finder.foes[hex])[0], self._legs[hex]
            if hex == lead.hex:
                leg = leg._replace(spent=leg.spent + 1)
            if ram_fault(play, lead, victims[0]) or (hex != lead.hex and not has_room(play, hex, [lead])):
                continue
            halts = is_ogre(play, victims[0]) or finder.costs.step(leg.path[-2:][0], hex).stop
            onward = () if halts else (each.path[-1] for each in finder.legs(leg._replace(stopped=False)))
            ends = [hex, *filter(self._is_free, onward)]
            rammed = None if victims[1:] or is_ogre(play, victims[0]) else victims[0]
            after = max(self._worth_of(end, rammed) for end in ends if end in self._legs)
            gain = self._gain_by_ramming(victims) + after - self._risk(leg)
            yield Choice(f"ram {self._name} {named(play, victims[:1])}", self._why_ram(victims), gain)

    def _why_ram(self, victims: Sequence[Piece]) -> str:
        if is_infantry(self._play, victims[0]):
            return f"{described(self._play, victims)} is in its way, and rolling over it costs no treads"
        return f"{described(self._play, victims)} is worth more than the treads that the ram will cost"

    def _gain_by_ramming(self, victims: tuple[Piece, ...]) -> float:
        play, victim, rule = self._play, victims[0], self._play.book.rules.ramming
        kind, tread = profile(play, victim), play.book.weapons[TREADS].points
        if kind.kind == "ogre":
            size = profile(play, self._lead).size
            dice = max((count for least, count in rule.ogre_dice.items() if size >= least), default=1)
            taken = min(3.5 * dice, parts_left(play, victim)[TREADS])
            toll = rule.larger_toll if kind.size > size else rule.ogre_toll
            return taken * self._outlook.worth(Target(victims, TREADS)) - toll * tread
        worth, lost_to_a_d = self._outlook.worth(Target(victims)), share_lost_to_a_d(play, Target(victims))
        if kind.kind == "infantry":
            return worth * lost_to_a_d if any(gun.anti_personnel for gun, _ in armament(play, self._lead)) else 0
        if kind.kind == "post":
            return worth - kind.defence * tread
        odds = at_column(play.book, rule.massive) if kind.massive else AttackOdds("", rule.victim)
        loss = float(odds.chance(X)) + float(odds.chance(D)) * lost_to_a_d if kind.move else 1
        return worth * loss - kind.ram_toll * tread * weights.TREAD
