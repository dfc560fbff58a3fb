"""What the SVG maps of tables and of hexes have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar, NamedTuple
from xml.etree.ElementTree import Element

from markupsafe import Markup

from referee.engine.rulings import Mark
from referee.engine.views import ModelView, View
from referee.geometry.points import Point
from referee.sheets.svg import add, markup, number, root
from referee.sheets.themes import Theme


class Sign(NamedTuple):
    """A line of the legend."""

    picture: Markup
    meaning: str


class Drawing(ABC):
    """It takes the game's points, whose Y runs north, while SVG's runs down the page."""

    PAGE: ClassVar[tuple[float, float]]
    """The inches that it may take up, across and down, within the margins of both A4 and Letter."""
    SCALES: ClassVar[Sequence[int]]
    box: tuple[float, float, float, float]
    """The left, top, width and height of the whole picture."""
    svg: Element
    layer: Element
    """The part of the picture that shapes are added to."""
    is_live = False
    """A live page moves parts of the picture, and so needs them grouped and named."""

    def __init__(self, view: View, theme: Theme) -> None:
        self.view, self.theme = view, theme
        self.width, self.depth = view.ground.width, view.ground.depth
        self.signs: dict[str, Sign] = {}
        """The legend, by meaning, once it has been drawn."""

    @abstractmethod
    def draw(self, marks: Sequence[Mark]) -> None: ...

    @abstractmethod
    def draw_preview(self, marks: Sequence[Mark]) -> None:
        """Only the marks, to be laid over the map."""

    @abstractmethod
    def draw_legend(self, meanings: Mapping[str, str]) -> None:
        """Draws a sample of each sign on the map, just as the map does. `meanings` has those of profiles and marks."""

    @contextmanager
    def _sample(self, meaning: str, about: Point, reach: float) -> Iterator[None]:
        """What is drawn within reach of the point goes in the legend, and not on the map."""
        outer, (x, y) = self.layer, self._xy(about)
        self.layer = root((x - reach, y - reach, 2 * reach, 2 * reach), meaning, class_="sign", text_anchor="middle")
        yield
        self.signs.setdefault(meaning, Sign(markup(self.layer), meaning))
        self.layer = outer

    @contextmanager
    def _group(self, **attributes: object) -> Iterator[None]:
        outer = self.layer
        if self.is_live:
            self.layer = add(outer, "g", **attributes)
        yield
        if self.is_live and not len(self.layer):
            outer.remove(self.layer)
        self.layer = outer

    def _piece(self, model: ModelView, **attributes: object) -> AbstractContextManager[None]:
        at = " ".join(map(number, (*self._xy(model.at), model.radius)))
        return self._group(data_piece=model.name, data_side=model.side, data_at=at, **attributes)

    def _marking(self, mark: Mark) -> AbstractContextManager[None]:
        return self._group(class_="marker" if mark in self.view.markers else f"fresh {mark.kind}")

    def _xy(self, point: Point) -> tuple[float, float]:
        return float(point.x), float(self.depth - point.y)

    def _circle(self, at: Point, radius: float, **look: object) -> Element:
        x, y = self._xy(at)
        return add(self.layer, "circle", cx=x, cy=y, r=float(radius), **look)

    def _path(self, runs: Iterable[Sequence[Point]], **look: object) -> None:
        steps = ("M" + "L".join(",".join(map(number, self._xy(point))) for point in run) for run in runs)
        if joined := "".join(steps):
            add(self.layer, "path", d=joined, **{"fill": "none", **look})

    def _text(self, at: Point, text: str, size: float, ink: str, down: float = 0, **look: object) -> None:
        x, y = self._xy(at)
        add(self.layer, "text", text, x=x, y=y + down + 0.35 * size, font_size=size, fill=ink, **look)

    def _mark_ink(self, mark: Mark) -> str:
        return self.theme.bad if mark.kind in ("blocked", "loss", "mine", "toll") else self.theme.accent

    def _toll(self, mark: Mark) -> None:
        self._circle(mark.points[0], mark.radius, fill=self._mark_ink(mark), fill_opacity=0.55)
