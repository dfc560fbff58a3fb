"""The score, and the tallies by which scenarios are won. All are counted afresh from the pieces."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from referee.engine.state import REMOVED
from referee.engine.views import ScoreLine
from referee.rules.ogre.combat.attacks import is_soft, targets_among
from referee.rules.ogre.scenario import Tally
from referee.rules.ogre.setup.variants import army_of
from referee.rules.ogre.state import DESTROYED, ESCAPED, SURRENDERED, Loss, OgrePlay, Piece
from referee.rules.ogre.units.pieces import attack_of, enemies, is_ogre, is_post, profile
from referee.rules.ogre.units.positions import apart, craters
from referee.rules.ogre.units.record_sheets import is_wrecked, parts_left, speed, value, weapon_of, weapons


def _with_role(play: OgrePlay, role: str) -> list[Piece]:
    """The attackers' or the defenders' pieces, in play or not, except those that the umpire removed."""
    sides = {side for side in play.state.players if army_of(play, side).role == role}
    pieces = (piece for piece in play.state.models.values() if play.side(piece) in sides)
    return [piece for piece in pieces if not (piece.fate and piece.fate.how == REMOVED)]


def _is_stranded(play: OgrePlay, piece: Piece) -> bool:
    """An Ogre that cannot move, and has nothing in reach."""
    if not is_ogre(play, piece) or not piece.hex or (speed(play, piece) and not piece.stuck):
        return False
    return not any(
        apart(play, piece.hex, target.hex) <= weapon.range and (is_soft(play, target) or not weapon.anti_personnel)
        for weapon in (weapon_of(play, piece, name) for name in weapons(play, piece))
        for target in targets_among(play, enemies(play, play.side(piece)))
    )


def _craters_covered(play: OgrePlay, attackers: list[Piece]) -> int:
    guns = [p for p in attackers if profile(play, p).airlifted and p.layer == "surface" and not p.is_disabled]
    return sum(any(apart(play, gun.hex, hex) <= profile(play, gun).range for gun in guns) for hex in craters(play))


def tally_title(tally: Tally) -> str:
    return tally.replace("-", " ").capitalize()


def tallies(play: OgrePlay) -> dict[Tally, int]:
    attackers, defenders = _with_role(play, "attacker"), _with_role(play, "defender")
    fighting = [piece for piece in attackers if not piece.fate and not _is_stranded(play, piece)]
    escaped = [piece for piece in attackers if piece.fate and piece.fate.how == ESCAPED]
    beaten = (p for p in attackers if p.fate and p.fate.how == DESTROYED and p.fate.credit not in ("", play.side(p)))
    standing, posts = [p for p in defenders if not p.fate], [p for p in defenders if is_post(play, p)]
    return {
        "attackers": len(fighting),
        "escaped": len(escaped),
        "ogres": sum(is_ogre(play, piece) for piece in fighting),
        "ogres-escaped": sum(is_ogre(play, piece) for piece in escaped),
        "defenders": len(standing),
        "defence-strength": attack_of(play, standing),
        "posts": sum(not post.fate for post in posts),
        "posts-destroyed": sum(bool(post.fate) for post in posts),
        "strength-destroyed": sum(profile(play, piece).worth or profile(play, piece).attack for piece in beaten),
        "craters-covered": _craters_covered(play, fighting),
    }


class _Earning(NamedTuple):
    side: str
    what: str
    number: int
    each: int


def _kills(play: OgrePlay, piece: Piece) -> Iterator[_Earning]:
    """An Ogre scores part by part. Parts that are left on a wreck, such as an empty rack, score nothing."""
    killer = piece.fate.credit if piece.fate and piece.fate.how == DESTROYED else ""
    if not is_ogre(play, piece):
        yield _Earning(killer, profile(play, piece).title, 1, value(play, piece))
        return
    losses = list(piece.losses)
    if killer and not is_wrecked(play, piece):
        losses += [Loss(part=part, count=count, credit=killer) for part, count in parts_left(play, piece).items()]
    for loss in losses:
        part = play.book.weapons[loss.part]
        yield _Earning(loss.credit, part.title, loss.count, part.points)


def _earnings(play: OgrePlay, piece: Piece) -> Iterator[_Earning]:
    """A side loses what it surrenders, and what it destroys of its own."""
    if piece.fate and piece.fate.how == SURRENDERED:
        yield _Earning(piece.fate.credit, f"{profile(play, piece).title} surrendered", 1, -value(play, piece))
    for kill in _kills(play, piece):
        if kill.side == play.side(piece):
            yield kill._replace(what=f"{kill.what}, its own", each=-kill.each)
        elif kill.side:
            yield kill


def score(play: OgrePlay) -> list[ScoreLine]:
    """A side whose scenario scores it by a tally has that in place of points."""
    by_tally = {side: tally for side in play.state.players if (tally := army_of(play, side).scores)}
    numbers = Counter[tuple[str, str, int]]()
    for piece in (piece for piece in play.state.models.values() if piece.fate or piece.losses):
        for side, what, number, each in _earnings(play, piece):
            if number and each and side not in by_tally:
                numbers[side, what, each] += number
    counts = tallies(play) if by_tally else {}
    return [
        *(ScoreLine(side, what, number, each) for (side, what, each), number in numbers.items()),
        *(ScoreLine(side, tally_title(tally), counts[tally], 1) for side, tally in by_tally.items()),
    ]
