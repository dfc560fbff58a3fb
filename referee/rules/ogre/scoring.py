"""The score, and the tallies by which scenarios are won. All are counted afresh from the pieces."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.state import REMOVED
from referee.engine.views import ScoreLine
from referee.rules.ogre.attacks import is_soft, targets_among
from referee.rules.ogre.damage import is_wrecked
from referee.rules.ogre.pieces import (
    apart,
    craters,
    enemies,
    is_ogre,
    parts_left,
    profile,
    speed,
    value,
    weapon_of,
    weapons,
)
from referee.rules.ogre.scenario import Tally
from referee.rules.ogre.state import DESTROYED, ESCAPED, SURRENDERED, Battle, Loss, Piece
from referee.rules.ogre.terms import army


def _with_role(battle: Battle, role: str) -> list[Piece]:
    """Whatever has become of them, unless the umpire removed them."""
    sides = {side for side in battle.state.players if army(battle, side).role == role}
    pieces = (piece for piece in battle.state.models.values() if battle.side(piece) in sides)
    return [piece for piece in pieces if not (piece.fate and piece.fate.how == REMOVED)]


def _is_stranded(battle: Battle, piece: Piece) -> bool:
    """An Ogre that cannot move, and has nothing in reach."""
    if not is_ogre(battle, piece) or not piece.hex or (speed(battle, piece) and not piece.stuck):
        return False
    return not any(
        apart(battle, piece.hex, target.hex) <= weapon.range and (is_soft(battle, target) or not weapon.anti_personnel)
        for weapon in (weapon_of(battle, piece, name) for name in weapons(battle, piece))
        for target in targets_among(battle, enemies(battle, battle.side(piece)))
    )


def _craters_covered(battle: Battle, attackers: list[Piece]) -> int:
    guns = [p for p in attackers if profile(battle, p).airlifted and p.layer == "surface" and not p.is_disabled]
    return sum(
        any(apart(battle, gun.hex, hex) <= profile(battle, gun).range for gun in guns) for hex in craters(battle)
    )


def tally_title(tally: Tally) -> str:
    return tally.replace("-", " ").capitalize()


def tallies(battle: Battle) -> dict[Tally, int]:
    attackers, defenders = _with_role(battle, "attacker"), _with_role(battle, "defender")
    fighting = [piece for piece in attackers if not piece.fate and not _is_stranded(battle, piece)]
    escaped = [piece for piece in attackers if piece.fate and piece.fate.how == ESCAPED]
    beaten = (p for p in attackers if p.fate and p.fate.how == DESTROYED and p.fate.credit not in ("", battle.side(p)))
    standing, posts = [p for p in defenders if not p.fate], [p for p in defenders if profile(battle, p).kind == "post"]
    return {
        "attackers": len(fighting),
        "escaped": len(escaped),
        "ogres": sum(is_ogre(battle, piece) for piece in fighting),
        "ogres-escaped": sum(is_ogre(battle, piece) for piece in escaped),
        "defenders": len(standing),
        "defence-strength": sum(profile(battle, piece).attack for piece in standing),
        "posts": sum(not post.fate for post in posts),
        "posts-destroyed": sum(bool(post.fate) for post in posts),
        "strength-destroyed": sum(profile(battle, piece).worth or profile(battle, piece).attack for piece in beaten),
        "craters-covered": _craters_covered(battle, fighting),
    }


class _Earning(NamedTuple):
    side: str
    what: str
    number: int
    each: int


def _kills(battle: Battle, piece: Piece) -> Iterator[_Earning]:
    """An Ogre goes part by part. What is left on a wreck, such as an empty rack, is no prize for the last blow."""
    killer = piece.fate.credit if piece.fate and piece.fate.how == DESTROYED else ""
    if not is_ogre(battle, piece):
        yield _Earning(killer, profile(battle, piece).title, 1, value(battle, piece))
        return
    losses = list(piece.losses)
    if killer and not is_wrecked(battle, piece):
        losses += [Loss(part=part, count=count, credit=killer) for part, count in parts_left(battle, piece).items()]
    for loss in losses:
        part = battle.book.weapons[loss.part]
        yield _Earning(loss.credit, part.title, loss.count, part.points)


def _earnings(battle: Battle, piece: Piece) -> Iterator[_Earning]:
    """A side loses what it surrenders, and what it destroys of its own."""
    if piece.fate and piece.fate.how == SURRENDERED:
        yield _Earning(piece.fate.credit, f"{profile(battle, piece).title} surrendered", 1, -value(battle, piece))
    for kill in _kills(battle, piece):
        if kill.side == battle.side(piece):
            yield kill._replace(what=f"{kill.what}, its own", each=-kill.each)
        elif kill.side:
            yield kill


def score(battle: Battle) -> list[ScoreLine]:
    """A side whose scenario scores it by a tally has that in place of points."""
    by_tally = {side: tally for side in battle.state.players if (tally := army(battle, side).scores)}
    numbers = Counter[tuple[str, str, int]]()
    for piece in (piece for piece in battle.state.models.values() if piece.fate or piece.losses):
        for side, what, number, each in _earnings(battle, piece):
            if number and each and side not in by_tally:
                numbers[side, what, each] += number
    counts = tallies(battle) if by_tally else {}
    return [
        *(ScoreLine(side, what, number, each) for (side, what, each), number in numbers.items()),
        *(ScoreLine(side, tally_title(tally), counts[tally], 1) for side, tally in by_tally.items()),
    ]
