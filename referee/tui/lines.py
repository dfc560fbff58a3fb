"""The base of the table screen's panels."""

import asyncio
import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby

from rich import get_console
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.app import App
from textual.color import Color
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from referee.common.plain_signs import with_plain_signs
from referee.tui.colours import FAINT, TEXT, style
from referee.tui.textual_internals import Guarded

Row = list[Segment]
PLAIN_SIGNS_CLASS = "plain-signs"
"""While the app has it, every panel keeps to signs that no terminal draws wide."""


def use_plain_signs(app: App[None], plain: bool) -> None:
    app.set_class(plain, PLAIN_SIGNS_CLASS)
    for widget in app.screen.query(Widget):
        if isinstance(widget, Lines):
            widget.repaint()


def heading(title: str, width: int) -> Text:
    return Text.assemble((title, style(TEXT, bold=True)), (" " + "─" * max(width - len(title) - 1, 0), style(FAINT)))


def as_row(line: Text) -> Row:
    # A Text's own style is applied only when it is part of another.
    return list(Text.assemble(line).render(get_console()))


@lru_cache(maxsize=512)
def sends(line: str) -> Style:
    """Makes text a button. A line that ends in a space is only begun, for the map to finish."""
    return Style(meta={"line": line})


def _bands(rows: Iterable[int], width: int) -> Iterator[Region]:
    """Rows that adjoin make one region, as Textual does much work for each."""
    for _, run in groupby(enumerate(rows), key=lambda each: each[1] - each[0]):
        band = [row for _, row in run]
        yield Region(0, band[0], width, len(band))


class Lines(Guarded, Widget):
    """Draws all its rows at once, and repaints only those that have changed.

    Its size never depends on what it holds, so a command costs no new layout. Text goes in as `Text`, which is
    never read as markup. It paints no border or padding; leave those to a margin.
    """

    ALLOW_SELECT = False

    @dataclass
    class Chosen(Message):
        line: str

    @dataclass
    class Hovered(Message):
        line: str

    def __init__(self) -> None:
        super().__init__()
        self._hovered = ""
        self._rows: list[tuple[Row, Strip]] = []
        self._drawn_at: Size | None = None
        self._stale = False

    @cached_property
    def _paper(self) -> Color:
        return self.background_colors[1]

    @abstractmethod
    def draw_rows(self) -> list[Row]: ...

    def _button_at(self, event: events.MouseEvent) -> str:
        x = event.x
        for segment in self._rows[event.y][0] if 0 <= event.y < len(self._rows) else ():
            if (x := x - segment.cell_length) < 0:
                return str(segment.style.meta.get("line", "")) if segment.style else ""
        return ""

    def on_click(self, event: events.Click) -> None:
        if line := self._button_at(event):
            self.post_message(self.Chosen(line))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._button_at(event))

    def on_leave(self) -> None:
        self._hover("")

    def _hover(self, line: str) -> None:
        if line != self._hovered:
            self._hovered = line
            self.post_message(self.Hovered(line))

    def redraw(self) -> None:
        """However often it is asked for during one command, the drawing is done once, afterwards."""
        if not self._stale:
            self._stale = True
            # Textual's own call_next would wake the widget, which costs as much as drawing a small one.
            asyncio.get_running_loop().call_soon(self._catch_up)

    def repaint(self) -> None:
        """Even the rows that have not changed."""
        self._drawn_at = None
        self.refresh()

    def _catch_up(self) -> None:
        size = self.size
        if not self._stale and size == self._drawn_at:
            return
        before = self._rows if size == self._drawn_at else []
        rows = [*self._rows_or_none(), *[[]] * size.height][: size.height] if size.area else []
        changed = [y for y, row in enumerate(rows) if y >= len(before) or before[y][0] != row]
        painted = dict(zip(changed, self._painted([rows[y] for y in changed], size.width), strict=True))
        self._rows = [(row, painted[y]) if y in painted else before[y] for y, row in enumerate(rows)]
        self._drawn_at, self._stale = size, False
        if before and changed:
            self.refresh(*_bands(changed, size.width))

    def _rows_or_none(self) -> list[Row]:
        """A panel that cannot be drawn is left blank."""
        try:
            return self.draw_rows()
        except Exception as error:
            self.report_fault(error)
            return []

    def _painted(self, rows: list[Row], width: int) -> Iterator[Strip]:
        if not rows:
            return
        app, paper = self.app, self._paper
        plain, has_plain_signs = style(TEXT, paper.hex6.lower()), app.has_class(PLAIN_SIGNS_CLASS)
        for row in rows:
            segments = [s if s.style and s.style.bgcolor else Segment(s.text, plain + s.style) for s in row]
            if has_plain_signs:
                segments = [Segment(with_plain_signs(s.text), s.style) for s in segments]
            strip = Strip(segments, cell_len("".join([s.text for s in segments]))).adjust_cell_length(width, plain)
            # The palette has no named colours to convert, so only NO_COLOR needs a filter.
            for line_filter in app.get_line_filters() if app.no_color else ():
                strip = strip.apply_filter(line_filter, paper)
            yield strip

    def render_line(self, y: int) -> Strip:
        self._catch_up()
        return self._rows[y][1] if y < len(self._rows) else Strip.blank(self.size.width)

    def render_lines(self, crop: Region) -> list[Strip]:
        # Textual's own version restyles every line, which would be most of the cost of a command.
        self._catch_up()
        return [strip.crop(crop.x, crop.right) for _, strip in self._rows[crop.y : crop.bottom]]

    def as_rows(self, lines: Iterable[Text]) -> list[Row]:
        return list(map(as_row, lines))

    def _pieces(self, line: Text, width: int) -> list[Text]:
        """A list of items, with a dot or a comma and two spaces between them, breaks only there if its items fit."""
        breaks, start, last = [], 0, 0
        for end in [match.end() for match in re.finditer(",  |(?<!, ) · |$", line.plain)]:
            if end - start > width and last > start:
                breaks.append(start := last)
            last = end
        return [piece for part in line.divide(breaks) for piece in part.wrap(self.app.console, width)]

    def wrapped(self, text: Text, width: int | None = None) -> list[Text]:
        """Continuation lines are indented under their first."""
        width, lines = max(width or self.size.width, 8), []
        for line in text.split(allow_blank=True):
            if line.cell_len <= width:
                lines.append(line)
                continue
            indent = min(len(line.plain) - len(line.plain.lstrip()), width // 2)
            first, *rest = self._pieces(line[indent:], width - indent - 2)
            lines += [Text(" " * indent) + first, *(Text(" " * (indent + 2)) + more for more in rest)]
        return lines
