"""Jump Trooper's solitaire rules, which play the Tarantuloids. Each choice keeps its reason for `why`."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from referee.common.wording import counted, listed
from referee.engine.rulings import Mark, Modifier, Ruling
from referee.rules.ogre.attacks import Gun, defence_of, gun_fault, plan, silence, targets_among
from referee.rules.ogre.book import CRATER, TREADS
from referee.rules.ogre.damage import Target, target_name
from referee.rules.ogre.firing import resolve
from referee.rules.ogre.movement import set_down
from referee.rules.ogre.pieces import apart, enemies, forces, is_infantry, label, marked, occupants, profile
from referee.rules.ogre.results import by_lot
from referee.rules.ogre.state import Battle, Piece
from referee.rules.ogre.swarms import is_in_a_crater, swarms_of, ways_out
from referee.table.board import Board
from referee.table.hexes import Hex

T = TypeVar("T")
_FAR = 999


def _least(choices: Sequence[T], measure: Callable[[T], float]) -> list[T]:
    lowest = min(map(measure, choices))
    return [choice for choice in choices if measure(choice) == lowest]


def _nearest(battle: Battle, hex: Hex, foes: Sequence[Piece]) -> int:
    return min((apart(battle, hex, foe.hex) for foe in foes), default=_FAR)


@lru_cache(maxsize=512)
def _steps_to(board: Board, goal: Hex) -> dict[Hex, int]:
    """Round the craters. A crater has a count, as a Swarm may start in one, but no way leads through it."""
    steps, waiting = {goal: 0}, deque([goal])
    while waiting:
        hex = waiting.popleft()
        for near in (near for near in board.grid.neighbours[hex] if near not in steps):
            steps[near] = steps[hex] + 1
            if board.terrain.get(near) != CRATER:
                waiting.append(near)
    return steps


def move(battle: Battle, side: str) -> None:
    """New arrivals go first, then those nearest to a Terran, then by hex number."""
    foes, swarms = enemies(battle, side), [swarm for swarm in swarms_of(battle, side) if not swarm.spent]
    swarms.sort(key=lambda swarm: (not is_in_a_crater(battle, swarm), _nearest(battle, swarm.hex, foes), swarm.hex))
    moves, reasons, marks = list[str](), list[Modifier](), list[Mark]()
    for swarm in swarms:
        hex, reason = _step(battle, swarm, foes)
        reasons.append(Modifier(who=swarm.unit, effect=reason, rule="solitaire-moves"))
        if hex:
            set_down(battle, [battle.change(swarm, spent=1)], hex)
            moves.append(f"{swarm.unit} {swarm.hex}→{hex}")
            marks.append(marked(battle, "path", swarm.hex, hex))
    if swarms:
        verdict = f"Swarms move: {' · '.join(moves)}." if moves else "No Swarm moves."
        battle.rule(Ruling(verdict=verdict, rules=("solitaire-moves",), modifiers=tuple(reasons), marks=tuple(marks)))


def _step(battle: Battle, swarm: Piece, foes: Sequence[Piece]) -> tuple[Hex, str]:
    """Where it goes, if anywhere, and why."""
    here, must = swarm.hex, is_in_a_crater(battle, swarm)
    distance = _nearest(battle, here, foes)
    closest = [foe for foe in foes if apart(battle, here, foe.hex) == distance]
    quarry, free = label(battle, closest), [hex for hex in ways_out(battle, swarm) if not occupants(battle, hex)]
    if not must and (distance <= 1 or not foes):
        return "", f"stays, beside {quarry}" if foes else "stays, with no enemy on the map"
    onward = [hex for hex in free if any(_leads_to(battle, here, hex, foe.hex) for foe in closest)]
    reason = f"toward {quarry}, the closest, at {counted(distance, 'hex', 'hexes')}"
    if not onward and must and free:
        onward, reason = (
            _least(free, lambda hex: _nearest(battle, hex, foes)),
            "out of its crater, keeping as near as it can",
        )
    if not onward:
        return "", "has no way out of its crater" if must else f"stays: every hex on the way to {quarry} is taken"
    hex, tie = _break_tie(battle, swarm, onward, closest, foes)
    return hex, f"to {hex}, {reason}{tie}"


def _leads_to(battle: Battle, here: Hex, there: Hex, goal: Hex) -> bool:
    steps = _steps_to(battle.board, goal)
    return steps.get(there, _FAR) < steps.get(here, _FAR) and apart(battle, there, goal) <= apart(battle, here, goal)


def _break_tie(
    battle: Battle, swarm: Piece, hexes: list[Hex], closest: Sequence[Piece], foes: Sequence[Piece]
) -> tuple[Hex, str]:
    if len(hexes) == 1:
        return hexes[0], ""
    among, grid = f"; of {listed(hexes)}", battle.board.grid
    boats = [foe for foe in foes if profile(battle, foe).kind == "boat"]
    for what, prizes in (("boat", boats), ("howitzer", [foe for foe in foes if profile(battle, foe).airlifted])):
        nearness = {hex: _nearest(battle, hex, prizes) for hex in hexes}
        if len(hexes := _least(hexes, nearness.__getitem__)) == 1:
            return hexes[0], f"{among}, it is the nearest to a {what}"
    far = closest and apart(battle, swarm.hex, closest[0].hex) >= battle.book.rules.solitaire_moves.straight_from
    if far and len({foe.hex for foe in closest}) == 1:
        straightest = min(hexes, key=lambda hex: (round(grid.centre(hex).distance(closest[0].at), 4), hex))
        return straightest, f"{among}, it is the straightest"
    return by_lot(battle, f"{swarm.unit}'s move from {swarm.hex}", hexes), f"{among}, it was picked by the die"


def fire(battle: Battle, side: str) -> None:
    """Emplacements go first. Each picks its target only when its own turn comes."""
    foes = enemies(battle, side)
    armed = [piece for piece in forces(battle, side) if piece.hex and profile(battle, piece).attack]
    armed.sort(key=lambda piece: (is_infantry(battle, piece), _nearest(battle, piece.hex, foes), piece.hex))
    fired = [_fires(battle, battle.latest(piece), armed) for piece in armed]
    if not any(fired):
        battle.say("No Tarantuloid has a target.")


def _fires(battle: Battle, piece: Piece, friends: Sequence[Piece]) -> bool:
    if piece.fate or piece.fired or silence(battle, piece):
        return False
    if not (targets := _in_reach(battle, piece)):
        return False
    teams = {name: _team(battle, piece, friends, target) for name, target in targets.items()}
    alone = [targets[name] for name, team in teams.items() if len(team) == 1]
    helped = [targets[name] for name, team in teams.items() if team]
    choices = alone or helped or list(targets.values())
    target, reason = _priority(battle, piece, choices)
    name = target_name(battle, target)
    if len(choices) == 1 < len(targets):
        reason = "against no other can it reach 1-2"
    if not alone:
        reason += "; it joins others to reach 1-2" if helped else "; it cannot reach 1-2, and fires anyway"
    why = Modifier(who=piece.unit, effect=f"picks {name}: {reason}", rule="solitaire-fire")
    because = Ruling(verdict="", rules=("solitaire-fire",), modifiers=(why,))
    resolve(battle, plan(battle, teams[name] or [Gun(piece)], target), because=because)
    return True


def _in_reach(battle: Battle, piece: Piece) -> dict[str, Target]:
    """By name. An Ogre is attacked in its treads."""
    reach = profile(battle, piece).range
    near = [foe for foe in enemies(battle, battle.side(piece)) if apart(battle, foe.hex, piece.hex) <= reach]
    targets = (target for target in targets_among(battle, near) if target.part in ("", TREADS))
    return {target_name(battle, target): target for target in targets if not gun_fault(battle, Gun(piece), target)}


def _team(battle: Battle, piece: Piece, friends: Sequence[Piece], target: Target) -> list[Gun]:
    """The fewest that reach 1-2, starting with this one. Empty if even all of them do not."""
    swarms = [battle.latest(friend) for friend in friends if friend.name != piece.name and is_infantry(battle, friend)]
    able = (Gun(swarm) for swarm in swarms if not swarm.fate and not gun_fault(battle, Gun(swarm), target))
    # Emplacements never join their fire.
    helpers = list(able) if is_infantry(battle, piece) else []
    teams = ([Gun(piece), *helpers[:count]] for count in range(len(helpers) + 1))
    return next((team for team in teams if not plan(battle, team, target)[0].odds.is_hopeless), [])


def _priority(battle: Battle, piece: Piece, targets: list[Target]) -> tuple[Target, str]:
    tests: dict[str, Callable[[Target], float]] = {
        "a Retrieval Boat comes first": lambda target: profile(battle, target.pieces[0]).kind != "boat",
        "it has the highest attack": lambda target: -sum(profile(battle, each).attack for each in target.pieces),
        "of those with the highest attack, it has the lowest defence": lambda target: defence_of(battle, target),
    }
    if len(targets) == 1:
        return targets[0], "it is the only target"
    for reason, measure in tests.items():
        if len(targets := _least(targets, measure)) == 1:
            return targets[0], reason
    named = {target_name(battle, target): target for target in targets}
    return named[by_lot(battle, f"{piece.unit}'s target", list(named))], f"the die chose among {listed(named)}"
