"""Reading what happened at the table: a declared result, or the dice of opposed rolls."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.chance.dice import Pool, Throw, read_throw
from referee.common.errors import Malformed
from referee.common.wording import counted
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import find_party
from referee.engine.play import AnyPlay
from referee.engine.questions import read_throws

_MODEL = r"[^\W\d_][\w-]*\.[\w-]+"

Opposed = tuple[Throw, Throw]


@dataclass(frozen=True, slots=True)
class Tally:
    """How many had one outcome, and any of them that were named."""

    count: int = 0
    named: tuple[str, ...] = ()


Declared = Mapping[str, Tally]
"""A declared result: a tally for each of the game's outcomes."""


def any_hit(declared: Declared | None) -> bool:
    return any(tally.count for tally in (declared or {}).values())


class Outcomes:
    """The words in which a game's results are declared, such as `kill 2 stop 1`, or `k2 s1` for short."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        """Each outcome has a pattern for its spellings. Its first letter is its short form."""
        self.words = [*spellings, "miss"]
        self._spellings = spellings
        long, short = "|".join(spellings.values()), "".join(word[0] for word in spellings)
        self._part = rf"(?:(?:{long})(?:\s*[0-9]{{1,3}}|(?:[\s,]+{_MODEL})+)?|[{short}]\s*[0-9]{{1,3}})"
        self._pattern = rf"miss(?:ed)?|{self._part}(?:[\s,]*{self._part}){{0,{len(spellings) - 1}}}"

    def read_answer(self, play: AnyPlay, answer: str) -> Declared | None:
        """None if the answer is something else, such as dice."""
        return self._read(play, answer) if re.fullmatch(self._pattern, answer) else None

    def _read(self, play: AnyPlay, text: str) -> Declared:
        tallies: dict[str, Tally] = {}
        for part in [] if text.startswith("miss") else re.findall(self._part, text):
            spelt = (word for word, spelling in self._spellings.items() if re.match(spelling, part))
            outcome = next(spelt, None) or next(word for word in self._spellings if word[0] == part[0])
            if outcome in tallies:
                raise Malformed(f"Give {outcome} once, with the number in all: {outcome} 2.")
            named = tuple(dict.fromkeys(find_party(play, name).models[0].name for name in re.findall(_MODEL, part)))
            number = re.search(r"[0-9]+$", part)
            tallies[outcome] = Tally(len(named) or (int(number[0]) if number else 1), named)
        everyone = [name for tally in tallies.values() for name in tally.named]
        if len(set(everyone)) < len(everyone):
            raise Malformed("A model has one result, not two. Name it once.")
        return dict.fromkeys(self._spellings, Tally()) | tallies

    def slot(self) -> Slot:
        first, second = self.words[:2]
        return Slot(
            f"a result ({first} 2 {second} 1, miss)",
            self._pattern,
            self._read,
            lambda view: self.words,
            takes=(Sort.RESULT,),
        )


def models_named(play: AnyPlay, answer: str) -> list[str]:
    """The names of the models that a list of units and models stands for, each once."""
    words = answer.replace(",", " ").split()
    return list(dict.fromkeys(model.name for word in words for model in find_party(play, word).models))


def read_opposed(answer: str, pools: Sequence[tuple[Pool, Pool]]) -> list[Opposed]:
    """`13 v 12, 9 v 10` shot by shot, or `13 9 v 12 10` side by side; totals or faces."""
    chunks = re.split(r"vs?\.?", answer)
    if len(chunks) == 2:
        if len(pools) > 1 and len(re.findall("[0-9]+", chunks[0])) in {1, pools[0][0].count} - {len(pools)}:
            raise Malformed(
                f"That is one roll, and there are {len(pools)} attacks. Give them all, like 13 v 12, 7 v 9, "
                "or just the result, like kill 1."
            )
        attacks, defences = (read_throws(chunks[i], [pair[i] for pair in pools]) for i in (0, 1))
        return list(zip(attacks, defences, strict=True))
    if len(chunks) != len(pools) + 1:
        raise Malformed(
            f"That is not {counted(len(pools), 'opposed roll')}. Give attack v defence for each, such as "
            "13 v 12, or just the result: kill 1, stop 1 or miss."
        )
    rolls = [chunks[0]]
    for chunk, (_, defence), (attack, _) in zip(chunks[1:], pools, pools[1:], strict=False):
        rolls += _split_between_shots(chunk, defence, attack)
    rolls.append(chunks[-1])
    return [(read_throw(rolls[2 * i], a), read_throw(rolls[2 * i + 1], d)) for i, (a, d) in enumerate(pools)]


def _split_between_shots(chunk: str, defence: Pool, attack: Pool) -> list[str]:
    """The text between two v's holds one shot's defence, and then the next shot's attack."""
    if len(halves := re.split("[,/]", chunk)) == 2:
        return halves
    numbers = re.split(r"[\s,/]+", chunk.strip())
    if len(numbers) not in (2, defence.count + attack.count):
        raise Malformed(f"Put a comma between the shots in '{chunk.strip()}'.")
    split = 1 if len(numbers) == 2 else defence.count
    return [" ".join(numbers[:split]), " ".join(numbers[split:])]
