"""Improved Tactics: a free attack, by the infantry beside a crater, on whatever comes out of it."""

import re
from collections.abc import Sequence

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted
from referee.engine.parties import side_title
from referee.engine.questions import Question
from referee.rules.ogre.asking import read_by
from referee.rules.ogre.book import GUN
from referee.rules.ogre.combat.attacks import Gun, plan, why_cannot_fire
from referee.rules.ogre.combat.damage import Target
from referee.rules.ogre.combat.resolution import resolve
from referee.rules.ogre.combat.results_table import DECLARED
from referee.rules.ogre.state import OgrePlay, Piece
from referee.rules.ogre.units.labels import label, marked, pointed_out
from referee.rules.ogre.units.pieces import enemies, profile
from referee.rules.ogre.units.positions import apart
from referee.rules.ogre.units.record_sheets import weapons
from referee.rules.ogre.vocabulary import GUNS, part_called, read_guns


def free_attacks(play: OgrePlay, piece: Piece) -> None:
    """Each squad beside it may fire once, alone or with others."""
    beside = (foe for foe in enemies(play, play.side(piece)) if apart(play, foe.hex, piece.hex) == 1)
    ready = [squad for squad in beside if profile(play, squad).is_squad and not why_cannot_fire(play, squad)]
    while ready and not play.latest(piece).fate:
        guns, declared = play.ask(_with_a_result(_who_fires(play, ready, piece)))
        if not guns:
            return
        attacks = plan(play, guns, Target((play.latest(piece),)))
        resolve(play, attacks, declared=declared, free=True, topics=["improved-tactics"])
        ready = [squad for squad in ready if all(gun.piece.name != squad.name for gun in guns)]


def _with_a_result(question: Question[list[Gun]]) -> Question[tuple[list[Gun], str]]:
    """The answer may end with the die or the result. That alone means that all of them fired."""

    def read(answer: str) -> tuple[list[Gun], str]:
        try:
            return question.read(answer), ""
        except Refusal:
            if not (match := re.fullmatch(rf"(?:(.+?)\s+)??({DECLARED})", answer)):
                raise
        return question.read(match[1] or "all"), match[2]

    return read_by(question, read, lambda: (question.default(), ""), examples=[*question.examples, "all x"])


def _who_fires(play: OgrePlay, squads: Sequence[Piece], piece: Piece) -> Question[list[Gun]]:
    everyone = [Gun(squad) for squad in squads]

    def read(answer: str) -> list[Gun]:
        if answer in ("pass", "no", "none"):
            return []
        return everyone if answer == "all" else _named_guns(play, answer, squads, piece)

    singly = [squads[0].name] if len(squads) > 1 else []
    heavy = [f"{squad.unit}.{weapon}" for squad in squads for weapon in weapons(play, squad) if weapon != GUN]
    return Question(
        key=f"free attack {piece.name} {listed(squad.name for squad in squads)}",
        text=(
            f"{side_title(play, play.side(squads[0]))}: a free attack on {pointed_out(play, [piece])}, "
            f"by {label(play, squads)}. Who fires together?"
        ),
        examples=["all", *singly, *heavy[:1], "pass"],
        read=read,
        default=lambda: everyone,
        passing="all",
        claims=lambda verb, words: words if verb == "fire" else None,
        words=["all", "pass", *(squad.name for squad in squads)],
        marks=[marked(play, "sight", squad.hex, piece.hex) for squad in squads],
        owner=play.side(squads[0]),
    )


def _named_guns(play: OgrePlay, answer: str, squads: Sequence[Piece], target: Piece) -> list[Gun]:
    """The answer may be worded like an order to fire. A squad that is named for its heavy weapon fires only that."""
    who, _, arms = answer.partition(" with ")
    who = ",".join(name for name in re.split(r"[\s,]+", who) if name not in (target.unit, target.name, target.hex))
    if not re.fullmatch(GUNS, who):
        raise Malformed(f"{quoted(answer)} is not a list of squads. Say all, pass, or some of them: {squads[0].name}")
    guns: dict[str, Gun] = {}
    for pick in read_guns(play, who):
        named = [squad for squad in squads if any(squad.name == piece.name for piece in pick.pieces)]
        if not named:
            raise Refusal(
                f"{label(play, pick.pieces)} has no free attack on {target.unit}. "
                f"Choose among {listed(squad.name for squad in squads)}, or pass."
            )
        carried = dict.fromkeys(weapon for squad in named for weapon in weapons(play, squad))
        weapon = part_called(pick.part or arms or GUN, carried)
        for squad in named:
            if weapon in weapons(play, squad) and (weapon != GUN or squad.name not in guns):
                guns[squad.name] = Gun(squad, weapon)
    return list(guns.values())
