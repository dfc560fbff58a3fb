"""Who in a unit has a shot, and at whom."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from referee.common.errors import Refusal
from referee.common.wording import counted
from referee.engine.rulings import NoShot
from referee.geometry.bases import Crowd
from referee.geometry.points import TOLERANCE
from referee.geometry.sight import surely_hidden
from referee.mechanics.losses import rank_and_file_first
from referee.rules.shockforce.combat.attacks import Aim, Attacker, aim
from referee.rules.shockforce.state import Figure, ShockPlay
from referee.rules.shockforce.turn.activation import attacks_left

_MOST_PAIRS = 2500
"""Up to two of the largest squads, every firer is tried against every target."""
_SHORTLIST = 6
"""Beyond that, each firer keeps only this many legal targets."""


def aims_by_firer(
    play: ShockPlay, attackers: Sequence[Attacker], targets: Sequence[Figure], crowd: Crowd | None = None
) -> list[list[Aim]]:
    """Each firer's aims, legal or not, with the one of its weapons that suits best. Every target is among them."""
    tried: Iterable[list[Aim]]
    if not play.state.tracked:
        tried = _shared_evenly(play, attackers, sorted(targets, key=rank_and_file_first(play)))
    elif len(attackers) * len(targets) > _MOST_PAIRS:
        tried = _shortlists(play, attackers, targets, crowd or play.crowd)
    else:
        tried = ([aim(play, who, t, crowd=crowd) for t in targets if t.name != who.name] for who in attackers)
    choices: dict[str, list[list[Aim]]] = {}
    for aims in filter(None, tried):
        choices.setdefault(aims[0].attacker.name, []).append(aims)

    def suitability(aims: list[Aim]) -> tuple[bool, int]:
        pool = aims[0].attacker.pool
        return any(not a.fault for a in aims), pool.most + pool.count

    if not choices:
        raise Refusal("A model cannot attack itself. Name another target.")
    return [max(weapons, key=suitability) for weapons in choices.values()]


def _shared_evenly(play: ShockPlay, attackers: Sequence[Attacker], targets: Sequence[Figure]) -> Iterator[list[Aim]]:
    """With no places to go by, anyone may attack anyone. Only huge units are cut into shares, to save time."""
    shares = min(math.ceil(len(attackers) * len(targets) / _MOST_PAIRS), len(attackers), len(targets))
    for number, who in enumerate(attackers):
        yield [aim(play, who, target) for target in targets[number % shares :: shares] if target.name != who.name]


def _shortlists(
    play: ShockPlay, attackers: Sequence[Attacker], targets: Sequence[Figure], crowd: Crowd
) -> Iterator[list[Aim]]:
    """For each attacker: a few legal targets that few others have, its nearest, and those to which it is nearest."""
    eyes, bases = [play.base(play.state.models[who.name]) for who in attackers], list(map(play.base, targets))
    apart = np.linalg.norm(np.array([eye.at for eye in eyes])[:, None] - np.array([b.at for b in bases]), axis=2)
    apart[np.equal.outer([eye.name for eye in eyes], [base.name for base in bases])] = np.inf
    hidden, nearest_firer = surely_hidden(play.ground, eyes, bases), apart.argmin(axis=0)
    radii, taken = np.array([base.radius for base in bases]), np.zeros(len(bases))
    columns = {base.name: column for column, base in enumerate(bases)}
    for row, (who, eye) in enumerate(zip(attackers, eyes, strict=True)):
        weapon = play.book.weapons[who.weapon]
        reach = weapon.range or eye.radius + radii + play.book.rules.assault.gap
        likely = np.flatnonzero(apart[row] <= reach + TOLERANCE)
        if weapon.range and not weapon.maddens:
            in_view = [bases[column] for column in likely[~hidden[row, likely]]]
            likely = np.array([columns[b.name] for b in in_view and crowd.unscreened(eye, in_view)], dtype=int)
        tried = (
            aim(play, who, targets[c], crowd=crowd) for c in likely[np.lexsort((apart[row, likely], taken[likely]))]
        )
        legal = {columns[a.target.name]: a for a in islice((a for a in tried if not a.fault), _SHORTLIST)}
        taken[list(legal)] += 1
        wanted = sorted({*legal, int(apart[row].argmin()), *np.flatnonzero(nearest_firer == row).tolist()})
        yield [legal.get(c) or aim(play, who, targets[c], crowd=crowd) for c in wanted if apart[row, c] < np.inf]


def is_template(play: ShockPlay, aims: Sequence[Aim]) -> bool:
    return bool(play.book.weapons[aims[0].attacker.weapon].radius)


def nearest_fault(firers: Sequence[Sequence[Aim]]) -> NoShot | None:
    """None if anybody has a legal shot. Otherwise, what stops the one who is nearest to being in range."""
    aims = [a for aims in firers for a in aims]
    if any(not a.fault for a in aims):
        return None
    return min(aims, key=lambda a: a.measurement.value - (a.measurement.limit or 0)).fault


def no_shot(play: ShockPlay, attackers: Sequence[Attacker], targets: Sequence[Figure]) -> NoShot | None:
    """A quicker `nearest_fault`: it first tries the nearest firer and target, who nearly always have a shot."""
    pairs = [(who.figure.at.distance(target.at), who, target) for who in attackers if who.figure for target in targets]
    _, who, target = min(pairs, key=lambda pair: pair[0])
    return aim(play, who, target).fault and nearest_fault(aims_by_firer(play, attackers, targets))


def shots_of(play: ShockPlay, who: Attacker) -> int:
    """How many attacks it makes in this volley."""
    left = who.figure and attacks_left(play, who.figure, who.weapon)
    return who.shots or left or play.book.weapons[who.weapon].attacks


def limited_to(play: ShockPlay, firers: Sequence[list[Aim]], shots: int | None) -> list[list[Aim]]:
    """The firers who make only so many attacks: of those with a shot, the rank and file, and then the nearest."""
    if shots is None:
        return list(firers)
    most = sum(shots_of(play, aims[0].attacker) for aims in firers)
    if not 1 <= shots <= most:
        raise Refusal(f"They have {counted(most, 'attack')} to make. Give shots from 1 to {most}, or leave it out.")
    rank = rank_and_file_first(play)

    def preference(aims: list[Aim]) -> tuple[object, ...]:
        firer = play.state.models[aims[0].attacker.name]
        return all(a.fault for a in aims), rank(firer), min(a.measurement.value for a in aims)

    chosen: dict[str, Attacker] = {}
    for who in (aims[0].attacker for aims in sorted(firers, key=preference)):
        if own := min(shots_of(play, who), shots):
            chosen[who.name], shots = who._replace(shots=own), shots - own
    kept = (aims for aims in firers if aims[0].attacker.name in chosen)
    return [[a._replace(attacker=chosen[a.attacker.name]) for a in aims] for aims in kept]
