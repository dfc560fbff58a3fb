"""The score, and the tallies by which scenarios are won. All are counted afresh from the pieces."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.state import REMOVED
from referee.engine.views import ScoreLine
from referee.rules.ogre.attacks import is_soft, targets_among
from referee.rules.ogre.book import CRATER
from referee.rules.ogre.pieces import apart, enemies, is_ogre, parts_left, profile, speed, value, weapon_of, weapons
from referee.rules.ogre.scenario import Tally
from referee.rules.ogre.state import DESTROYED, ESCAPED, SURRENDERED, Battle, Piece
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
    craters = (hex for hex, kind in battle.board.terrain.items() if kind == CRATER)
    return sum(any(apart(battle, gun.hex, hex) <= profile(battle, gun).range for gun in guns) for hex in craters)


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


def _earnings(battle: Battle, piece: Piece) -> Iterator[tuple[str, str, int, int]]:
    """Who scores, for what, how many, and the points for each. A side loses what it destroys of its own."""
    fate, kind = piece.fate, profile(battle, piece)
    if fate and fate.how == SURRENDERED:
        yield fate.credit, f"{kind.title} surrendered", 1, -value(battle, piece)
    found = []
    if kind.kind == "ogre":
        parts = [(loss.credit, loss.part, loss.count) for loss in piece.losses]
        if fate and fate.how == DESTROYED:
            parts += [(fate.credit, part, count) for part, count in parts_left(battle, piece).items()]
        found = [(side, battle.book.weapons[p].title, count, battle.book.weapons[p].points) for side, p, count in parts]
    elif fate and fate.how == DESTROYED:
        found = [(fate.credit, kind.title, 1, value(battle, piece))]
    for side, what, count, each in found:
        own = side == battle.side(piece)
        if side and count and each:
            yield side, f"{what}{', its own' * own}", count, -each if own else each


def score(battle: Battle) -> list[ScoreLine]:
    counts, shown = Counter[tuple[str, str, int]](), {side: army(battle, side).scores for side in battle.state.players}
    for piece in battle.state.models.values():
        for side, what, count, each in _earnings(battle, piece) if piece.fate or piece.losses else ():
            counts[side, what, each] += count
    lines = [ScoreLine(side, what, count, each) for (side, what, each), count in counts.items() if not shown.get(side)]
    counted = tallies(battle) if any(shown.values()) else {}
    return lines + [
        ScoreLine(side, name.replace("-", " ").capitalize(), counted[name], 1) for side, name in shown.items() if name
    ]
