"""What a page sends for a touch, and what it is shown in return. The server remembers nothing between the two."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, ConfigDict, Field

from referee.engine.commands.lines import LONGEST_LINE
from referee.engine.rulings import Mark
from referee.geometry.notation import LONGEST
from referee.geometry.points import Point

_Text = Annotated[str, Field(max_length=LONGEST_LINE)]
_Inches = Annotated[float, Field(ge=-100 * LONGEST, le=100 * LONGEST)]


class Draft(BaseModel):
    """An order in the making."""

    model_config = ConfigDict(frozen=True)

    who: _Text = ""
    """The unit or model that has been picked."""
    target: _Text = ""
    line: _Text = ""
    stem: _Text = ""
    """If there is one, touching the map puts a name or a place after this, and so makes the line."""
    correcting: bool = False
    """The umpire's drags put figures down, and do not move them."""

    def but(self, **changes: str | bool) -> "Draft":
        return self.model_copy(update=changes)


class Gesture(BaseModel):
    draft: Draft = Draft()
    points: Annotated[list[tuple[_Inches, _Inches]], Field(max_length=500)] = []
    """On the table: one for a tap, and more for a drag. With none, the draft is only shown."""
    finger: Annotated[float, Field(ge=0, le=LONGEST)] = 0.5
    """How far a fingertip reaches, in inches, at the map's present zoom."""
    held: _Text = ""
    """The model on which a drag began."""
    moving: bool = False
    """The finger is still down."""

    @property
    def path(self) -> list[Point]:
        return [Point(*point) for point in self.points]


class Button(NamedTuple):
    label: str
    draft: Draft
    does: Literal["draft", "send", "type", "open"] = "draft"
    """It becomes the draft; or its line is sent at once, is added to what has been typed, or names a page to open."""
    hint: str = ""


Style = Literal["plain", "major", "minor", "keys", "folded"]


class Group(NamedTuple):
    heading: str
    buttons: Sequence[Button]
    style: Style = "plain"


@dataclass
class Panel:
    draft: Draft
    title: str = ""
    text: list[str] = field(default_factory=list)
    is_refused: bool = False
    is_ready: bool = False
    """The line is whole, and nothing is known against it."""
    groups: list[Group] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)

    def offer(self, heading: str, buttons: Sequence[Button], style: Style = "plain") -> None:
        if buttons:
            self.groups.append(Group(heading, buttons, style))


def keypad(more: str = "") -> list[Button]:
    keys = [Button(key, Draft(line=key), "type") for key in "1234567890"]
    spaced = [Button(key, Draft(line=", " if key == "," else f" {key} "), "type") for key in more]
    return [*keys, *spaced, Button("space", Draft(line=" "), "type"), Button("⌫", Draft(line="\b"), "type", "Delete")]
