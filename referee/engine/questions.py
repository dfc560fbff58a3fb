"""What a rule asks for: a roll, a choice, a point."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar

from referee.chance.dice import Pool, Throw, read_throw
from referee.chance.scatter import Deviation, roll_scatter
from referee.chance.streams import Streams
from referee.common.errors import Malformed
from referee.common.frozen import Frozen
from referee.common.wording import counted, listed, quoted, slug, suggestion
from referee.engine.audience import PUBLIC, SECRETLY, UMPIRE
from referee.engine.rulings import Mark
from referee.geometry.notation import DIRECTION, read_direction

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Question(Generic[T]):
    key: str
    """What exactly is asked. A recorded answer is used again only for the same key."""
    text: str
    examples: Sequence[str]
    read: Callable[[str], T]
    default: Callable[[], T]
    rolled: bool | None = False
    """Whether the program answers by itself: never, always, or (None) unless the table rolls the dice."""
    passes_by_default: bool = False
    passing: str | None = None
    """The answer given by typing another command. Without one, the question is required."""
    claims: Callable[[str, str], str | None] = lambda verb, rest: None
    """Turns a command that amounts to an answer into that answer."""
    words: Iterable[str] = ()
    marks: Sequence[Mark] = ()
    owner: str = UMPIRE
    audience: str = PUBLIC
    is_a_place: bool = False
    """It asks only where something stands or faces, so with tracking off it is not asked."""
    event: str = ""
    """What it is a part of. Its answer may go on to the next questions of the same event."""


class Answer(Frozen):
    key: str
    text: str
    """As it was typed, with any / before it and any ! after. Empty for the default."""

    @classmethod
    def of(cls, question: Question[Any], text: str, *, secret: bool = False) -> Self:
        return cls(key=question.key, text=SECRETLY + text if secret else text)

    @property
    def secret(self) -> bool:
        return self.text.startswith(SECRETLY)

    @property
    def forced(self) -> bool:
        return self.text.endswith("!")

    @property
    def words(self) -> str:
        return " ".join(self.text.lstrip(SECRETLY).rstrip("! ").lower().split())


class Pause(Exception):
    """Stops a command at a question that has no answer yet."""

    def __init__(self, question: Question[Any]) -> None:
        self.question = question


def roll_question(streams: Streams, what: str, pool: Pool, stream: str = "dice") -> Question[Throw]:
    middling = [min(pool.sides, 5 - i % 4) for i in range(pool.count)]
    # One number for one die is read as its face, so the total is no example there.
    total = [str(pool.total(middling))] if pool.count > 1 else []
    return Question(
        key=f"roll {what} {pool}",
        text=f"{what}: roll {pool.in_words}.",
        examples=[" ".join(map(str, middling)), *total],
        read=lambda answer: read_throw(answer, pool),
        default=lambda: streams.roll(pool, stream),
        rolled=None,
    )


def rolls_question(streams: Streams, what: str, pools: Sequence[Pool]) -> Question[list[Throw]]:
    """The same roll for each of several."""
    return Question(
        key=f"roll {what} {len(pools)}",
        text=f"{what}: roll {pools[0].in_words}{' for each' if pools[1:] else ''}.",
        examples=[" ".join(str(pool.most - i % 4) for i, pool in enumerate(pools))],
        read=lambda answer: read_throws(answer, pools),
        default=lambda: [streams.roll(pool) for pool in pools],
        rolled=None,
    )


def read_throws(answer: str, pools: Sequence[Pool]) -> list[Throw]:
    """Several rolls: set apart by commas, or just all the totals, or all the faces, in order."""
    if len(pools) == 1:
        return [read_throw(answer, pools[0])]
    groups, numbers = re.split(r"[,/]", answer), re.split(r"[\s,/]+", answer.strip())
    if len(groups) != len(pools) and len(numbers) == len(pools):
        groups = numbers
    elif len(groups) != len(pools) and len(numbers) == sum(pool.count for pool in pools):
        groups = [" ".join(numbers.pop(0) for _ in range(pool.count)) for pool in pools]
    if len(groups) != len(pools):
        raise Malformed(f"That is not {counted(len(pools), 'roll')}. Give each total, or its faces, in order.")
    return [read_throw(group, pool) for group, pool in zip(groups, pools, strict=True)]


def read_deviation(answer: str, read_distance: Callable[[str], int]) -> Deviation:
    if re.fullmatch(r"hit[ 0-9]*", answer):
        return Deviation()
    if match := re.fullmatch(rf"({DIRECTION})[\s,]+([0-9][0-9 ,+]*)", answer):
        return Deviation(read_direction(match[1]), read_distance(match[2]))
    if match := re.fullmatch(rf"([0-9]+)(?:\s*@\s*|\s+|(?=[a-z]))({DIRECTION})", answer):
        return Deviation(read_direction(match[2]), read_distance(match[1]))
    raise Malformed(f"{quoted(answer)} is not a scatter roll. Say hit, or the arrow and the distance: ne 7.")


def scatter_question(
    streams: Streams, what: str, hit_faces: int, distance: Pool, stream: str = "dice"
) -> Question[Deviation]:
    return Question(
        key=f"scatter {what}",
        text=f"{what}: roll the scatter die and {distance.in_words}.",
        examples=["hit", "2h 7", "ne 7"],
        read=lambda answer: read_deviation(answer, lambda text: read_throw(text, distance).total),
        default=lambda: roll_scatter(streams, hit_faces=hit_faces, distance=distance, stream=stream),
        rolled=None,
        words=["hit"],
    )


def choice_question(
    text: str, choices: Mapping[str, T], default: str, *, owner: str = UMPIRE, optional: bool = False
) -> Question[T]:
    def read(answer: str) -> T:
        if slug(answer) not in choices:
            raise Malformed(f"{quoted(answer)} is not a choice here. {suggestion(slug(answer), choices)}")
        return choices[slug(answer)]

    return Question(
        key=f"choose {listed(choices, 'or')}",
        text=text,
        examples=list(choices)[:6],
        read=read,
        default=lambda: choices[default],
        passing="" if optional else None,
        words=choices,
        owner=owner,
    )
