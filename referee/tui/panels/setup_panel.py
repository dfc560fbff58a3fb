"""Set-up mode: in place of the roster, what is on the table and the commands that change it."""

from rich.text import Text

from referee.common.colours import UNITS, mix
from referee.engine.commands.parsing import Vocabulary
from referee.engine.views import View
from referee.geometry.points import centre
from referee.tui.colours import ACCENT, MUTED, OPENING, PATH, TEXT, style
from referee.tui.lines import Lines, Row, heading

PROMPT = "Set-up mode: click the map to type a place. save NAME keeps the result, and setup (F3) goes back."
_VERBS = (
    "table",
    "map",
    "terrain",
    "height",
    "hole",
    "landmark",
    "add",
    "place",
    "rotate",
    "remove",
    "rename",
    "colour",
    "change",
    "save",
)
"""The panel has an example of each of these that the game has."""


class SetupPanel(Lines):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self._examples = [command.examples[0] for command in map(vocabulary.get, _VERBS) if command]
        self._saves_maps = bool(vocabulary.get("map"))
        self._view: View | None = None

    def show(self, view: View) -> None:
        self._view = view
        self.redraw()

    def draw_rows(self) -> list[Row]:
        if not (view := self._view):
            return []
        width, ground = self.size.width, view.ground
        lines = [heading("Set-up mode", width)]
        for example in self._examples:
            lines.append(Text(example, style(MUTED)))
            lines[-1].highlight_regex(r"^[a-z]+", style(ACCENT))
        if self._saves_maps:
            lines.append(Text.assemble(("save map", style(ACCENT)), (" my-map", style(MUTED))))
        lines.append(heading(f"On this {view.surface.size} {view.surface.noun}", width))
        present = (unit for unit in view.units if view.surface.place_of(unit.models[0]))
        things = [
            *((u.name, UNITS[u.colour], centre(model.at for model in u.models)) for u in present),
            *((f.name, mix(view.paints[f.piece.kind].tint, TEXT), f.shape.middle) for f in ground.features),
            *((f.name, OPENING if f.is_opening else PATH, f.at) for f in view.fixtures),
        ]
        if len(lines) + len(things) <= self.size.height:
            column = max((len(name) for name, _, _ in things), default=0) + 1
            lines += [
                Text.assemble((name.ljust(column), style(ink)), (view.place(at), style(MUTED)))
                for name, ink, at in things
            ]
        else:
            lines += Text(" ").join(Text(name, style(ink)) for name, ink, _ in things).wrap(self.app.console, width)
        return self.as_rows(lines)
