"""Jump Trooper's solitaire rules, which play the Tarantuloids. Each choice keeps its reason for `why`."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from referee.common.wording import counted, listed
from referee.engine.merged import part_of
from referee.engine.parties import side_of
from referee.engine.rulings import Mark, Modifier, Ruling
from referee.engine.speech import announce
from referee.geometry.hex_map import Board
from referee.geometry.hexes import Hex
from referee.rules.ogre.asking import by_lot
from referee.rules.ogre.book import CRATER, TREADS
from referee.rules.ogre.combat.attacks import Gun, defence_of, gun_fault, plan, targets_among, why_cannot_fire
from referee.rules.ogre.combat.damage import Target, target_name
from referee.rules.ogre.combat.resolution import resolve
from referee.rules.ogre.jump_trooper.swarms import swarms_of, ways_out
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked
from referee.rules.ogre.units.pieces import attack_of, enemies, is_boat, is_infantry, profile
from referee.rules.ogre.units.positions import FAR, apart, is_crater, nearest_range, occupants, set_down

T = TypeVar("T")
_MORE_DICE = "More dice on the same line go to the next rolls, ties included."


def _least(choices: Sequence[T], measure: Callable[[T], float]) -> list[T]:
    lowest = min(map(measure, choices))
    return [choice for choice in choices if measure(choice) == lowest]


@lru_cache(maxsize=512)
def _steps_to(board: Board, goal: Hex) -> dict[Hex, int]:
    """The steps from each hex, going round craters. A Swarm may start in a crater, but never passes through one."""
    steps, waiting = {goal: 0}, deque([goal])
    while waiting:
        hex = waiting.popleft()
        for near in (near for near in board.grid.neighbours[hex] if near not in steps):
            steps[near] = steps[hex] + 1
            if board.terrain.get(near) != CRATER:
                waiting.append(near)
    return steps


@part_of("solitaire moves", _MORE_DICE)
def move(play: OgrePlay, side: str) -> None:
    """New arrivals go first, then those nearest to a Terran, then by hex number."""
    foes, swarms = enemies(play, side), [swarm for swarm in swarms_of(play, side) if not swarm.spent]
    swarms.sort(key=lambda swarm: (not is_crater(play, swarm.hex), nearest_range(play, swarm.hex, foes), swarm.hex))
    moves, reasons, marks = list[str](), list[Modifier](), list[Mark]()
    for swarm in swarms:
        hex, reason = _step(play, swarm, foes)
        reasons.append(Modifier(who=swarm.unit, effect=reason, rule="solitaire-moves"))
        if hex:
            set_down(play, [play.change(swarm, spent=1)], hex)
            moves.append(f"{swarm.unit} from {swarm.hex} to {hex}")
            marks.append(marked(play, "path", swarm.hex, hex))
    if swarms:
        verdict = f"Swarms move: {' · '.join(moves)}." if moves else "No Swarm moves."
        announce(
            play, Ruling(verdict=verdict, rules=("solitaire-moves",), modifiers=tuple(reasons), marks=tuple(marks))
        )


def _step(play: OgrePlay, swarm: Piece, foes: Sequence[Piece]) -> tuple[Hex, str]:
    """Where it goes, if anywhere, and why."""
    here, must = swarm.hex, is_crater(play, swarm.hex)
    distance = nearest_range(play, here, foes)
    closest = [foe for foe in foes if apart(play, here, foe.hex) == distance]
    quarry, free = label(play, closest), [hex for hex in ways_out(play, swarm) if not occupants(play, hex)]
    if not must and (distance <= 1 or not foes):
        return "", f"stays, beside {quarry}" if foes else "stays, with no enemy on the map"
    onward = [hex for hex in free if any(_leads_to(play, here, hex, foe.hex) for foe in closest)]
    reason = f"toward {quarry}, the closest, at {counted(distance, 'hex', 'hexes')}"
    if not onward and must and free:
        onward = _least(free, lambda hex: nearest_range(play, hex, foes))
        reason = "out of its crater, keeping as near as it can"
    if not onward:
        return "", "has no way out of its crater" if must else f"stays: every hex on the way to {quarry} is taken"
    hex, tie = _break_tie(play, swarm, onward, closest, foes)
    return hex, f"to {hex}, {reason}{tie}"


def _leads_to(play: OgrePlay, here: Hex, there: Hex, goal: Hex) -> bool:
    steps = _steps_to(play.board, goal)
    return steps.get(there, FAR) < steps.get(here, FAR) and apart(play, there, goal) <= apart(play, here, goal)


def _break_tie(
    play: OgrePlay, swarm: Piece, hexes: list[Hex], closest: Sequence[Piece], foes: Sequence[Piece]
) -> tuple[Hex, str]:
    if len(hexes) == 1:
        return hexes[0], ""
    among, grid = f"; of {listed(hexes)}", play.board.grid
    boats = [foe for foe in foes if is_boat(play, foe)]
    for what, prizes in (("boat", boats), ("howitzer", [foe for foe in foes if profile(play, foe).airlifted])):
        nearness = {hex: nearest_range(play, hex, prizes) for hex in hexes}
        if len(hexes := _least(hexes, nearness.__getitem__)) == 1:
            return hexes[0], f"{among}, it is the nearest to a {what}"
    far = closest and apart(play, swarm.hex, closest[0].hex) >= play.book.rules.solitaire_moves.straight_from
    if far and len({foe.hex for foe in closest}) == 1:
        straightest = min(hexes, key=lambda hex: (round(grid.centre(hex).distance(closest[0].at), 4), hex))
        return straightest, f"{among}, it is the straightest"
    return by_lot(
        play, play.side(swarm), f"{swarm.unit}'s move from {swarm.hex}", hexes
    ), f"{among}, it was picked by the die"


@part_of("solitaire fire", _MORE_DICE)
def fire(play: OgrePlay, side: str) -> None:
    """Emplacements go first. Each picks its target only when its own turn comes."""
    foes = enemies(play, side)
    armed = [piece for piece in side_of(play, side) if piece.hex and profile(play, piece).attack]
    armed.sort(key=lambda piece: (is_infantry(play, piece), nearest_range(play, piece.hex, foes), piece.hex))
    fired = [_fires(play, play.latest(piece), armed) for piece in armed]
    if not any(fired):
        play.say("No Tarantuloid has a target.")


def _fires(play: OgrePlay, piece: Piece, friends: Sequence[Piece]) -> bool:
    if piece.fate or piece.fired or why_cannot_fire(play, piece):
        return False
    if not (targets := _in_reach(play, piece)):
        return False
    teams = {name: _team(play, piece, friends, target) for name, target in targets.items()}
    alone = [targets[name] for name, team in teams.items() if len(team) == 1]
    helped = [targets[name] for name, team in teams.items() if team]
    choices = alone or helped or list(targets.values())
    target, reason = _priority(play, piece, choices)
    name = target_name(play, target)
    if len(choices) == 1 < len(targets):
        reason = "against no other can it reach 1-2"
    if not alone:
        reason += "; it joins others to reach 1-2" if helped else "; it cannot reach 1-2, and fires anyway"
    why = Modifier(who=piece.unit, effect=f"picks {name}: {reason}", rule="solitaire-fire")
    resolve(play, plan(play, teams[name] or [Gun(piece)], target), topics=["solitaire-fire"], reasons=[why])
    return True


def _in_reach(play: OgrePlay, piece: Piece) -> dict[str, Target]:
    """By name. An Ogre is attacked in its treads."""
    reach = profile(play, piece).range
    near = [foe for foe in enemies(play, play.side(piece)) if apart(play, foe.hex, piece.hex) <= reach]
    targets = (target for target in targets_among(play, near) if target.part in ("", TREADS))
    return {target_name(play, target): target for target in targets if not gun_fault(play, Gun(piece), target)}


def _team(play: OgrePlay, piece: Piece, friends: Sequence[Piece], target: Target) -> list[Gun]:
    """The fewest that reach 1-2, starting with this one. Empty if even all of them do not."""
    swarms = [play.latest(friend) for friend in friends if friend.name != piece.name and is_infantry(play, friend)]
    able = (Gun(swarm) for swarm in swarms if not swarm.fate and not gun_fault(play, Gun(swarm), target))
    # Emplacements never join their fire.
    helpers = list(able) if is_infantry(play, piece) else []
    teams = ([Gun(piece), *helpers[:count]] for count in range(len(helpers) + 1))
    return next((team for team in teams if not plan(play, team, target)[0].odds.is_hopeless), [])


def _priority(play: OgrePlay, piece: Piece, targets: list[Target]) -> tuple[Target, str]:
    tests: dict[str, Callable[[Target], float]] = {
        "a Retrieval Boat comes first": lambda target: not is_boat(play, target.pieces[0]),
        "it has the highest attack": lambda target: -attack_of(play, target.pieces),
        "of those with the highest attack, it has the lowest defence": lambda target: defence_of(play, target),
    }
    if len(targets) == 1:
        return targets[0], "it is the only target"
    for reason, measure in tests.items():
        if len(targets := _least(targets, measure)) == 1:
            return targets[0], reason
    named = {target_name(play, target): target for target in targets}
    return named[
        by_lot(play, play.side(piece), f"{piece.unit}'s target", list(named))
    ], f"the die chose among {listed(named)}"
