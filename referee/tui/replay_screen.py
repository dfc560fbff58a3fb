"""The replay screen: a saved game, one step at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import ClassVar

from rich.segment import Segment
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Input

from referee.common.errors import Unusable
from referee.common.wording import counted
from referee.engine.rulings import Entry
from referee.saves.branching import free_branch_path, write_branch
from referee.saves.scenes import Scene
from referee.saves.timeline import Timeline
from referee.tui.colours import ACCENT, FAINT, MUTED, TEXT, style
from referee.tui.lines import Lines, Row, sends
from referee.tui.panels.log import Log
from referee.tui.panels.roster_board import RosterBoard
from referee.tui.panels.sidebar import Sidebar
from referee.tui.panels.title_bar import TitleBar
from referee.tui.screen_commands import LAYERS
from referee.tui.surfaces import PANELS
from referee.tui.textual_internals import Guarded

_BARS = 3
"""The title bar, the slider and the keys take a row each."""
_KEYS = (
    ("← →", "order"),
    ("↑ ↓", "turn"),
    ("w", "why"),
    ("b", "branch"),
    ("q", "quit"),
    ("+ -", "zoom"),
    ("l", "layer"),
)
_BRANCHING = (("Enter", "writes a new save of the game up to this step"), ("Esc", "cancels"))


class Slider(Lines):
    """Where the step lies in the game, with a tick for each turn. The keys are beneath it."""

    def __init__(self, turns: Sequence[int]) -> None:
        super().__init__()
        self._turns, self.step = turns, 0
        self.keys: Sequence[tuple[str, str]] = _KEYS

    def draw_rows(self) -> list[Row]:
        last = len(self._turns) - 1
        count = f"Step {self.step:>{len(str(last))}} of {last} "
        width = max(self.size.width - len(count) - 1, 2)
        steps = [round(column * last / (width - 1)) for column in range(width)]
        here = round(self.step * (width - 1) / max(last, 1))
        bar = [Segment(count, style(TEXT, bold=True))]
        for column, step in enumerate(steps):
            new_turn = column > 0 and self._turns[step] != self._turns[steps[column - 1]]
            sign = "█" if column == here else "┼" if new_turn else "━" if column < here else "─"
            bar.append(Segment(sign, style(ACCENT if column <= here else FAINT) + sends(f"step {step}")))
        keys = (Text.assemble((key, style(ACCENT, bold=True)), (f" {does}", style(MUTED))) for key, does in self.keys)
        return [bar, *self.as_rows([Text("   ").join(keys)])]


class ReplayScreen(Guarded, Screen[None]):
    AUTO_FOCUS = ""
    DEFAULT_CSS = """
    ReplayScreen Slider { height: 2; }
    ReplayScreen Input { display: none; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space,n", "by_order(1)", "Next order"),
        Binding("left,backspace,p", "by_order(-1)", "Last order"),
        Binding("down,right_square_bracket", "next_turn", "Next turn"),
        Binding("up,left_square_bracket", "last_turn", "Last turn"),
        Binding("home", "to_end(0)", "Start"),
        Binding("end", "to_end(-1)", "End"),
        Binding("w,y", "why", "Why"),
        Binding("b", "branch", "Branch"),
        Binding("l,f4", "layer", "Map layer"),
        Binding("plus", "zoom(1.5)", "Zoom in"),
        Binding("minus", "zoom(0.66)", "Zoom out"),
        Binding("shift+up", "pan(0)", "Pan up"),
        Binding("shift+right", "pan(90)", "Pan right"),
        Binding("shift+down", "pan(180)", "Pan down"),
        Binding("shift+left", "pan(270)", "Pan left"),
        Binding("pageup", "scroll_log(1)", "Earlier"),
        Binding("pagedown", "scroll_log(-1)", "Later"),
        Binding("escape", "put_away", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, timeline: Timeline, scenes: Sequence[Scene], step: int, branches: list[Path]) -> None:
        """Each save that is branched off is added to `branches`."""
        super().__init__()
        self._timeline, self._scenes, self.step, self._branches = timeline, scenes, step, branches
        self._turns = [scene.state.turn for scene in scenes]
        self.map = PANELS[timeline.ruleset.surface_type]()
        self.title_bar, self.sidebar, self.log_panel = TitleBar(), Sidebar(self.map), Log()
        self.slider, self.file_name = Slider(self._turns), Input(compact=True)
        self._upper = Horizontal(self.map, self.sidebar)
        self.rosters = RosterBoard()
        self._reading = False
        """The working has the whole screen."""
        self._shares: tuple[int, int, bool] | None = None

    def compose(self) -> ComposeResult:
        yield from (self.title_bar, self._upper, self.rosters, self.log_panel, self.file_name, self.slider)

    def on_mount(self) -> None:
        self.go_to(self.step)
        if damaged := self._timeline.damaged:
            lines = counted(damaged, "line")
            self.log_panel.add_to_reply(
                Entry(f"The save is damaged, and {lines} at its end could not be used.", "warning")
            )

    def on_resize(self) -> None:
        self._share_out_space()

    def go_to(self, step: int) -> None:
        self.step = self.slider.step = step = min(max(step, 0), len(self._scenes) - 1)
        scene = self._scenes[step]
        # The close-up tells who has left the table by comparing it with the one shown before.
        self.map.show(self._scenes[max(step - 1, 0)].view)
        self.map.show(view := scene.view, scene.marks)
        self.title_bar.show(view, self._timeline.dice, self.map.shown)
        card = next((entry.text for entry in reversed(scene.entries) if entry.tone == "card"), "")
        self.sidebar.show(view, card)
        self.rosters.show(view, card)
        self.log_panel.replace([])
        self.log_panel.add(self._told(scene), from_the_top=True)
        self.slider.redraw()
        self._share_out_space()

    def _told(self, scene: Scene) -> list[Entry]:
        if not self.step:
            return [Entry(f"{self._timeline.ruleset.scenario.summary} This is the table as the game began.".strip())]
        order = [Entry(scene.order, "order")] if scene.order else []
        why = [Entry("Why", "heading"), Entry(working)] if (working := scene.why) else []
        return [*order, *scene.entries, *why]

    def _share_out_space(self) -> None:
        width, height = self.app.size.width, self.app.size.height - _BARS
        least_sidebar = 30 if width >= 76 else 22
        columns, rows = self.map.room_wanted(width - least_sidebar, height - min(height // 5 + 1, 9))
        rows, sidebar = 0 if self._reading else max(rows, 0), min(max(width - columns, least_sidebar), 44) - 2
        tracked = self._scenes[self.step].view.tracked
        # Setting a style, even to the same value, costs a new layout.
        if self._shares != (rows, sidebar, tracked):
            self._shares = (rows, sidebar, tracked)
            self._upper.display, self.rosters.display = rows > 0 and tracked, rows > 0 and not tracked
            self._upper.styles.height = self.rosters.styles.height = rows
            self.sidebar.styles.width = sidebar

    def on_lines_chosen(self, event: Lines.Chosen) -> None:
        verb, _, word = event.line.partition(" ")
        if verb == "step":
            self.go_to(int(word))
        elif verb == "select" and self.map.view:
            self.map.selected = [model.name for model in self.map.view.models if word in (model.name, model.unit)]
            self.map.redraw()

    # Keys

    def action_by_order(self, steps: int) -> None:
        self.go_to(self.step + steps)

    def action_next_turn(self) -> None:
        self.go_to(bisect_right(self._turns, self._turns[self.step]))

    def action_last_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        self.go_to(bisect_left(self._turns, self._turns[max(self.step - 1, 0)]))

    def action_to_end(self, end: int) -> None:
        self.go_to(end % len(self._scenes))

    def action_why(self) -> None:
        self._reading = not self._reading
        self.go_to(self.step)

    def action_layer(self) -> None:
        self.map.shown = LAYERS[(LAYERS.index(self.map.shown) + 1) % len(LAYERS)]
        self.go_to(self.step)

    def action_zoom(self, factor: float) -> None:
        self.map.zoom_by(factor)

    def action_pan(self, bearing: int) -> None:
        self.map.pan(bearing)

    def action_scroll_log(self, pages: int) -> None:
        self.log_panel.scroll_pages(pages)

    def action_put_away(self) -> None:
        """First the branch's name, then the working, and then the replay itself."""
        if self.file_name.display:
            self._ask_for_name(asking=False)
        elif self._reading:
            self.action_why()
        else:
            self.app.exit()

    # Branching

    def action_branch(self) -> None:
        self.file_name.value = str(free_branch_path(self._timeline))
        self._ask_for_name(asking=True)

    def _ask_for_name(self, *, asking: bool) -> None:
        self.file_name.display, self.slider.keys = asking, _BRANCHING if asking else _KEYS
        self.set_focus(self.file_name if asking else None)
        self.slider.redraw()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        path = Path(event.value.strip())
        try:
            write_branch(self._timeline, self._scenes[self.step].steps_done, path)
        except Unusable as fault:
            self.log_panel.add([Entry(str(fault), "refusal")])
            return
        self._branches.append(path)
        self._ask_for_name(asking=False)
        self.log_panel.add([Entry(f'Branched at step {self.step}. Play on with: referee play "{path}"', "note")])
