"""The base of the table screen's panels."""

from abc import abstractmethod
from collections.abc import Iterable

from rich.text import Text
from textual.strip import Strip
from textual.widget import Widget

from referee.tui.colours import FAINT, TEXT, style


def heading(title: str, width: int) -> Text:
    return Text.assemble((title, style(TEXT, bold=True)), (" " + "─" * max(width - len(title) - 1, 0), style(FAINT)))


class Lines(Widget):
    """Draws all its lines at once, and only when they are next shown.

    Its size never depends on what it holds, so a command costs a repaint and never a new layout. Text
    goes in as `Text`, which is never read as markup.
    """

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._drawn: tuple[object, list[Strip]] | None = None

    @abstractmethod
    def draw_lines(self) -> list[Strip]: ...

    def redraw(self) -> None:
        self._drawn = None
        self.refresh()

    @property
    def strips(self) -> list[Strip]:
        if not self._drawn or self._drawn[0] != self.size:
            self._drawn = (self.size, self.draw_lines())
        return self._drawn[1]

    def render_line(self, y: int) -> Strip:
        strip = self.strips[y] if y < len(self.strips) else Strip([])
        return strip.adjust_cell_length(self.size.width).apply_style(self.rich_style)

    def as_strips(self, lines: Iterable[Text]) -> list[Strip]:
        console = self.app.console
        # A Text's own style is applied only when it is part of another.
        return [Strip(Text.assemble(line).render(console)) for line in lines]

    def wrapped(self, text: Text, width: int | None = None) -> list[Text]:
        """Continuation lines are indented under their first."""
        width, lines = max(width or self.size.width, 8), []
        for line in text.split(allow_blank=True):
            if line.cell_len <= width:
                lines.append(line)
                continue
            indent = min(len(line.plain) - len(line.plain.lstrip()), width // 2)
            first, *rest = line[indent:].wrap(self.app.console, width - indent - 2)
            lines += [Text(" " * indent) + first, *(Text(" " * (indent + 2)) + more for more in rest)]
        return lines
