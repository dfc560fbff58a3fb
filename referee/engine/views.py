"""What one viewer may see. A view is built field by field, never by deleting from the full state."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from referee.engine.audience import PUBLIC
from referee.engine.rulings import Mark
from referee.engine.state import FORMAT_1_LISTS, TRACKING, Layer
from referee.engine.surfaces.surface import Surface
from referee.geometry.points import Point
from referee.geometry.terrain import Ground

Activation = Literal["ready", "active", "done"]
BadgeTone = Literal["good", "caution", "bad"]


class ModelView(NamedTuple):
    name: str
    unit: str
    side: str
    profile: str | None
    at: Point
    radius: float
    level: int
    layer: Layer
    error: float
    facing: float | None
    glyph: str
    status: tuple[str, ...]
    hex: str = ""


class Badge(NamedTuple):
    """A few characters on the roster and the map that say something about a unit."""

    text: str
    tone: BadgeTone


class Track(NamedTuple):
    """A row of boxes on a unit's record sheet."""

    name: str
    left: int
    most: int
    note: str = ""
    used: int = 0
    """Of those left, how many have had their use this turn."""


class UnitView(NamedTuple):
    name: str
    side: str
    title: str
    colour: str
    models: Sequence[ModelView]
    lost: int
    activation: Activation
    badges: Sequence[Badge]
    record: Sequence[Track] = ()
    note: str = ""

    def on(self, layer: Layer) -> list[ModelView]:
        return [model for model in self.models if model.layer == layer]


class FixtureView(NamedTuple):
    name: str
    at: Point
    kind: str = "marker"
    sign: str = "◊"
    """On the screen."""
    look: Literal["point", "target", "opening", "closed"] = "point"
    """Its shape and colour. The last two are ways into the ground."""
    summary: str = ""
    """What `state` calls it. Without this, `state` does not list it."""
    facing: float | None = None
    hidden: bool = False
    """It is not on the real table."""

    @property
    def is_opening(self) -> bool:
        return self.look in ("opening", "closed")


@dataclass(frozen=True, slots=True)
class ScoreLine:
    side: str
    what: str
    count: int
    each: int

    @property
    def points(self) -> int:
        return self.count * self.each


class Owed(NamedTuple):
    text: str
    audience: str = PUBLIC


@dataclass(frozen=True, slots=True)
class UnitStatus:
    badges: Sequence[Badge]
    models: dict[str, tuple[str, ...]]
    """Words for the state of each model, by name."""
    title: str = ""
    """Shown if the unit has no title of its own."""
    record: Sequence[Track] = ()
    activation: Activation | None = None
    """Set only by a game whose units do not take turns to be activated."""
    note: str = ""
    """A few more words, for where there is room."""


@dataclass(frozen=True, slots=True)
class Situation:
    """The state of the turn."""

    prompt: str
    drawn: Sequence[str] = ()
    card: str = ""
    markers: Sequence[Mark] = ()
    words: dict[str, Sequence[str]] = field(default_factory=dict)
    underground: Sequence[Mark] = ()
    unseen: Collection[str] = ()
    """The names of the fixtures that are not on the real table."""
    data: dict[str, Any] = field(default_factory=dict)
    """More fields for the reply to `state`."""


class Paint(NamedTuple):
    """How a kind of terrain is drawn."""

    glyph: str
    tint: str
    outlined: bool = False


@dataclass(frozen=True, kw_only=True)
class View:
    viewer: str
    title: str
    turn: int
    result: str
    sides: Mapping[str, str]
    """Their titles, by name."""
    score: Mapping[str, int]
    surface: Surface
    paints: Mapping[str, Paint]
    fixtures: Sequence[FixtureView]
    units: Sequence[UnitView]
    markers: Sequence[Mark]
    underground: Sequence[Mark]
    more: Mapping[str, Any]
    """The ruleset's own fields in the reply to `state`."""
    drawn: Sequence[str]
    card: str
    """This turn's card: its title, and on the next line what it does."""
    owed: Sequence[str]
    prompt: str
    """What to do next."""
    options: Mapping[str, str]
    words: Mapping[str, Sequence[str]]
    """Names from the rules that this viewer may be offered, by sort."""

    @property
    def tracked(self) -> bool:
        """If not, nobody's place is known, and none should be shown."""
        return self.options.get(TRACKING) != "off"

    @cached_property
    def models(self) -> Sequence[ModelView]:
        return [model for unit in self.units for model in unit.models]

    @property
    def ground(self) -> Ground:
        return self.surface.ground

    def place(self, point: Point) -> str:
        return self.surface.name(point)

    def stacks(self) -> dict[str, list[UnitView]]:
        """The units in each hex. Each has only the models that are in that hex."""
        stacks: dict[str, list[UnitView]] = {}
        for unit in self.units:
            models = unit.on("surface")
            for hex in dict.fromkeys(model.hex for model in models):
                stacks.setdefault(hex, []).append(unit._replace(models=[m for m in models if m.hex == hex]))
        return stacks

    def as_data(self) -> dict[str, Any]:
        """The reply to `state`."""
        return {
            "turn": self.turn,
            "over": bool(self.result),
            "result": self.result,
            "score": dict(self.score),
            "drawn": list(self.drawn),
            "owed": list(self.owed),
            "table": {"width": self.ground.width, "depth": self.ground.depth},
            "options": dict(self.options),
            "terrain": [piece.model_dump(mode="json", exclude_defaults=True) for piece in self.ground.pieces],
            **{key: [] for key in FORMAT_1_LISTS},
            "units": [_unit_data(unit) for unit in self.units],
            "models": [_model_data(model) | self.surface.model_data(model) for model in self.models],
            **self.surface.data(),
            **self.more,
        }


def _unit_data(unit: UnitView) -> dict[str, Any]:
    record = {"record": {track.name: track.left for track in unit.record}} if unit.record else {}
    return {"name": unit.name, "side": unit.side, "activation": unit.activation, **record}


def _model_data(model: ModelView) -> dict[str, Any]:
    return {
        "name": model.name,
        "unit": model.unit,
        "side": model.side,
        "profile": model.profile,
        **xy(model.at),
        "radius": model.radius,
        "level": model.level,
        "layer": model.layer,
        "error": model.error,
        "facing": model.facing,
        "status": list(model.status),
    }


def xy(point: Point) -> dict[str, float]:
    return {"x": round(point.x, 9), "y": round(point.y, 9)}
