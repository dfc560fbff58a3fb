"""The top line: turn, score, and whose view this is."""

from rich.text import Text

from referee.engine.audience import PUBLIC
from referee.engine.views import View
from referee.tui.colours import ACCENT, BAD, MUTED, TEXT, style
from referee.tui.lines import Lines, Row


class TitleBar(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._view: View | None = None
        self._dice = self._layers = ""

    def show(self, view: View, dice: str, layers: str) -> None:
        self._view, self._dice, self._layers = view, dice, layers
        self.redraw()

    def draw_rows(self) -> list[Row]:
        if not (view := self._view):
            return []
        turn = "GAME OVER" if view.result else f"TURN {view.turn}" if view.turn else "SET-UP"
        left = Text.assemble((f" {turn} ", style(ACCENT, bold=True, reverse=True)), " ")
        # Any view but the public one must be hard to overlook.
        secret = style(BAD, bold=True, reverse=True)
        right = Text.assemble(
            ("" if self._layers == "both" else f"{self._layers} only ", style(ACCENT)),
            ("" if view.tracked else "tracking off  ", style(MUTED)),
            (f"{self._dice} dice ", style(MUTED)),
            (" public view ", style(MUTED)) if view.viewer == PUBLIC else (f" {view.viewer.upper()} VIEW ", secret),
        )
        # Among many players, the leaders come first, and those who do not fit are left to the roster.
        for side in sorted(view.sides, key=lambda side: -view.score[side]) if len(view.sides) > 2 else view.sides:
            score = Text.assemble(
                (f" {view.sides[side]} ", style(MUTED)), (f"{view.score[side]} ", style(TEXT, bold=True))
            )
            if len(view.sides) <= 2 or left.cell_len + score.cell_len + right.cell_len <= self.size.width:
                left += score
        title = Text.assemble((view.title, style(TEXT, bold=True)))
        room = max(self.size.width - left.cell_len - right.cell_len, 0)
        title.truncate(max(room - 2, 0), overflow="ellipsis")
        title.align("center", room)
        return self.as_rows([left + title + right])
