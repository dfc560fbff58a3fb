"""The rolls to hit of a volley: all at once, a shot at a time, or just its result."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from referee.chance.dice import Pool, Throw
from referee.common.errors import Malformed
from referee.common.wording import counted, quoted
from referee.engine.questions import Question, read_throws
from referee.engine.rulings import Roll, mark, rolled
from referee.engine.speech import opening, to_roll
from referee.mechanics.declared_results import Declared, any_hit
from referee.rules.dirtside.combat.attacks import Shot
from referee.rules.dirtside.state import DirtPlay
from referee.rules.dirtside.underground.knowledge import in_sight, in_turn
from referee.rules.dirtside.vocabulary import OUTCOMES


@dataclass(frozen=True)
class Rolled:
    shots: int = 0
    """How many have been settled."""
    hits: list[Shot] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)


def roll_to_hit(play: DirtPlay, headline: str, shots: Sequence[Shot], example: str) -> Rolled | Declared:
    """A result stands for the whole volley, except that a miss leaves alone any hits already entered."""
    so_far = Rolled()
    while left := shots[so_far.shots :]:
        answer = play.ask(_question(play, headline, left, example))
        if not isinstance(answer, Rolled):
            return so_far if so_far.hits and not any_hit(answer) else answer
        so_far = Rolled(so_far.shots + answer.shots, [*so_far.hits, *answer.hits], [*so_far.rolls, *answer.rolls])
    return so_far


def instructions(play: DirtPlay, shots: Sequence[Shot]) -> str:
    """A line for each run of shots that take the same dice and chits."""
    lines = []
    for _, run in groupby(shots, key=lambda shot: (shot.weapon, shot.die, shot.against, shot.draw)):
        first, *others = alike = list(run)
        firers = in_sight(play, [shot.firer for shot in alike])
        targets = first.target.name if first.draw.structure else in_turn(play, [shot.target for shot in alike])
        weapon, each = play.book.weapons[first.weapon].title or first.weapon, "each " if others else ""
        steps = f"{each}roll {first.dice_in_words}. A hit draws" if first.die else f"{each}draw"
        mount = " The target rolls once against all the barrels of a mount." if alike[-1].shares_defence else ""
        weapon = f"{len(alike)} {weapon}" if any(shot.barrel for shot in alike) else weapon
        lines.append(f"  {opening(firers)}, {weapon} at {targets}: {steps} {first.draw.in_words}.{mount}")
    return "\n".join(lines)


def _question(play: DirtPlay, headline: str, shots: Sequence[Shot], example: str) -> Question[Rolled | Declared]:
    def read(answer: str) -> Rolled | Declared:
        if match := re.fullmatch(r"(?:hits?(?![a-z])|h(?=[0-9]))(.*)|([0-9]+) ?hits?", answer):
            return _read_hits((match[1] or match[2] or "").replace(",", " ").split(), shots)
        return OUTCOMES.read_answer(play, answer) or _read_rolls(answer, shots)

    each = " · ".join(f"{shot.firer.name} {shot.weapon} at {shot.target.name} {shot.dice}" for shot in shots)
    side = play.side(shots[0].firer)
    return Question(
        key=f"to hit {each}",
        text=f"{to_roll(play, side)} {headline}. Give the result, or each roll to hit.\n{instructions(play, shots)}",
        examples=[example, "miss", "hit 1", ", ".join(["4 v 2", "3 v 3"][: len(shots)])],
        read=read,
        default=lambda: _judged(shots, [[play.streams.roll(pool) for pool in _pools(shot)] for shot in shots]),
        rolled=None,
        words=["hit", *OUTCOMES.words],
        marks=[mark("sight", shot.firer.at, shot.target.at) for shot in shots],
        owner=side,
    )


def _judged(shots: Sequence[Shot], throws: Sequence[Sequence[Throw]]) -> Rolled:
    """For each of the first shots, the firer's throw and then the target's."""
    hits, rolls, defence = [], [], list[Throw]()
    for shot, (attack, *fresh) in zip(shots, throws, strict=False):
        defence = defence if shot.shares_defence and defence else fresh
        if attack.total > max(throw.total for throw in defence):
            hits.append(shot)
        rolls.append(rolled(f"{shot.firer.name}'s {shot.weapon}", Pool(1, shot.die or 0), attack))
        rolls += [rolled(f"  {shot.target.name}", Pool(1, s), t) for s, t in zip(shot.against, defence, strict=False)]
    return Rolled(len(throws), hits, rolls)


def _pools(shot: Shot) -> list[Pool]:
    return [Pool(1, sides) for sides in (shot.die or 0, *shot.against)]


def _read_rolls(answer: str, shots: Sequence[Shot]) -> Rolled:
    """`7 v 2 6, 9 v 3`. The better of a target's two dice will do for both."""
    # Rolls that are each one word, as in 8v5 3v9, need no commas.
    chunks = answer.split() if re.fullmatch(r"(?:[0-9]+v[0-9]+ ?)+", answer) else re.split("[,/]", answer)
    pairs = [re.split(r"vs?\.?", chunk) for chunk in chunks]
    if len(shots) == 1 and re.fullmatch("[0-9]+ [0-9]+", answer):
        pairs = [answer.split()]
    if len(pairs) > len(shots) or any(len(pair) != 2 for pair in pairs):
        raise Malformed(
            f"{quoted(answer)} is not {counted(len(shots), 'roll')} to hit. Give each like 7 v 3, with commas "
            "between them; or the hits, like hit 2; or just the result, like kill 1."
        )
    throws = []
    for shot, (attack, defence) in zip(shots, pairs, strict=False):
        own, *theirs = _pools(shot)
        theirs = theirs if len(defence.split()) > 1 else [Pool(1, max(shot.against))]
        throws.append([*read_throws(attack, [own]), *read_throws(defence, theirs)])
    return _judged(shots, throws)


def _read_hits(words: list[str], shots: Sequence[Shot]) -> Rolled:
    if len(words) <= 1 and (number := "".join(words) or "1").isdecimal():
        if int(number[:4]) > len(shots):
            raise Malformed(f"There {'is' if len(shots) == 1 else 'are'} only {counted(len(shots), 'shot')} to roll.")
        return Rolled(len(shots), list(shots[: int(number)]))
    hits = [shot for shot in shots if shot.barrel < words.count(shot.firer.name)]
    if len(hits) != len(words):
        raise Malformed(f"After hit, give a number, or the firers that hit: hit {shots[0].firer.name}.")
    return Rolled(len(shots), hits)
