"""A ruling is data. The log, `why` and the map's overlay are all drawn from the same one."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from referee.chance.dice import Pool, Throw
from referee.common.errors import Refusal
from referee.common.frozen import Frozen
from referee.engine.audience import PUBLIC
from referee.geometry.notation import Spot
from referee.geometry.points import Point

MarkKind = Literal[
    "sight",
    "blocked",
    "path",
    "arrow",
    "ring",
    "template",
    "victim",
    "loss",
    "cross",
    "ghost",
    "ruler",
    "flag",
    "mine",
    "area",
    "tunnel",
    "toll",
]
Tone = Literal["plain", "order", "heading", "loss", "warning", "refusal", "card", "note"]


@dataclass(frozen=True, slots=True)
class Mark:
    """Something to draw on the map: a line through its points, or a ring or a sign at the first."""

    kind: MarkKind
    points: tuple[Spot, ...]
    radius: float = 0
    label: str = ""

    @property
    def is_line(self) -> bool:
        return self.kind in ("sight", "arrow", "ruler", "blocked", "path", "area")

    @property
    def dashed(self) -> bool:
        return self.kind in ("blocked", "path", "area", "ring")


SIGNS: dict[MarkKind, str] = {"flag": "⚑", "cross": "╳", "mine": "¤", "loss": "✗"}
"""The marks that are drawn as one character."""


def mark(kind: MarkKind, *points: Point, radius: float = 0, label: str = "") -> Mark:
    return Mark(kind, points, radius, label)


@dataclass(frozen=True, slots=True)
class Measurement:
    what: str
    value: float
    limit: float | None = None
    unit: str = '"'
    ends: tuple[str, ...] = ()
    """The two models between whose centres a tape could check it."""


def measured(what: str, value: float, limit: float | None = None, ends: tuple[str, ...] = ()) -> Measurement:
    return Measurement(what, value, limit, ends=ends)


@dataclass(frozen=True, slots=True)
class Modifier:
    who: str
    effect: str
    rule: str


@dataclass(frozen=True, slots=True)
class Roll:
    what: str
    """If it starts with the name of a model or a unit, a high roll is lucky for that side."""
    pool: str
    total: int
    faces: tuple[int, ...] = ()


def rolled(what: str, pool: Pool, throw: Throw) -> Roll:
    return Roll(what, str(pool), throw.total, throw.faces)


class Ruling(Frozen):
    verdict: str
    rules: tuple[str, ...] = ()
    """Topics in the ruleset, which give the basis."""
    measurements: tuple[Measurement, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    rolls: tuple[Roll, ...] = ()
    marks: tuple[Mark, ...] = ()


class NoShot(NamedTuple):
    """Why an attack cannot be made."""

    reason: str
    rules: tuple[str, ...]
    marks: tuple[Mark, ...] = ()
    measurements: tuple[Measurement, ...] = ()


class Entry(NamedTuple):
    """A line of the log."""

    text: str
    tone: Tone = "plain"
    audience: str = PUBLIC
    ruling: Ruling | None = None
    is_outcome: bool = False
    """Whether the table must act on it. The rest is detail."""


class Breach(Refusal):
    """Against the rules. The table outranks the laptop, so a trailing ! overrides it."""

    def __init__(self, ruling: Ruling, cure: str = "", doubt: str = "") -> None:
        super().__init__(f"{ruling.verdict} {doubt or (cure + ', or add' if cure else 'Add') + ' ! to override.'}")
        self.ruling = ruling
        self.forced_line = ""
        """The whole line again, with a ! on the order that was refused."""

    @property
    def cause(self) -> str:
        return self.ruling.verdict
