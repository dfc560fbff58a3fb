"""The command line: history, completion, and a hint line that says what fits next."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import takewhile

from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.widgets import Input

from referee.engine.audience import PUBLIC, SECRETLY, UMPIRE
from referee.engine.commands.lines import LONGEST_LINE, one_line
from referee.game.game import Game
from referee.game.previews import Preview
from referee.game.replies import Reply
from referee.tui.colours import ACCENT, BAD, MUTED, PATH, TEXT, style
from referee.tui.keys import SHORTCUTS
from referee.tui.lines import Lines, Row, as_row, sends
from referee.tui.textual_internals import Guarded

SUBMIT = "\n"
"""What the button for Enter sends."""

_EDITING = {
    **{b.key: b.action for b in Binding.make_bindings(Input.BINDINGS) if b.key != "ctrl+c"},
    "up": "recall(-1)",
    "down": "recall(1)",
    "tab": "complete",
    "escape": "screen.put_away",
    "f7": "screen.send('camera')",
}


class CommandLine(Guarded, Input):
    def __init__(self, game: Game, send: Callable[[str], Reply | None], warn: Callable[[str], None]) -> None:
        super().__init__(max_length=LONGEST_LINE, select_on_focus=False, compact=True)
        self.cursor_blink = False
        self._game, self._send, self._warn = game, send, warn
        self._history = [entry.text for entry in game.log if entry.tone == "order"][-200:]
        self._recalled = len(self._history)
        self._cycle: list[str] = []
        self._refused = False
        self._choices: list[str] = []
        """The keys that would pick a reading of the last line."""

    @property
    def content_width(self) -> int:
        """Never less than the line's own width, or each key would cost a new layout."""
        return max(super().content_width, self.size.width)

    async def on_key(self, event: events.Key) -> None:
        """Textual runs a key's binding later than it inserts a letter, so fast typing could overtake it."""
        if self._refused:
            self._start_over_or_mend(event)
        choices, self._choices = self._choices, []
        if event.key == "enter":
            self.submit()
        elif event.character in choices:
            self.retype(event.character)
            self.submit()
        elif event.character in ("+", "-") and not self.value:
            self._send("zoom in" if event.character == "+" else "zoom out")
        elif action := _EDITING.get(event.key):
            await self.run_action(action)
        else:
            return
        event.stop()
        event.prevent_default()

    def on_paste(self, event: events.Paste) -> None:
        """Textual would keep only the first line, control characters and all."""
        event.stop()
        event.prevent_default()
        room = LONGEST_LINE - len(self.value) + len(self.selected_text)
        if len(event.text) > LONGEST_LINE or len(text := one_line(event.text)) > room:
            self._warn(f"That is too much to paste: a line holds {LONGEST_LINE} characters. Paste it in parts.")
        else:
            self._refused = False
            self.replace(text, *self.selection)

    def _start_over_or_mend(self, event: events.Key) -> None:
        """A refused order is shown selected. A letter replaces it, and any other key keeps it."""
        self._refused = False
        if not (event.is_printable and ((event.character or "").isalpha() or event.character == SECRETLY)):
            self.cursor_position = len(self.value)

    def submit(self) -> None:
        line = self.value.strip()
        reply = self._send(line)
        if not reply:
            return
        if line and not (reply.secret or line.isdigit()) and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)
        # A refused line stays, to be mended.
        if reply.ok:
            self.retype(reply.data.get("refused", ""))
        self._choices = [str(number) for number, _ in enumerate(reply.data.get("choices", ()), 1)]
        if self.value:
            self._refused = True
            self.select_all()

    def retype(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def hide_secrets(self) -> None:
        """Players may be reading over the umpire's shoulder."""
        self.password = self._game.is_secret(self.value)

    def action_recall(self, step: int) -> None:
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        self.retype([*self._history, ""][self._recalled])

    def action_complete(self) -> None:
        """Completes as far as the choices agree. Pressed again, it goes through them."""
        if self.value in self._cycle:
            self.retype(self._cycle[(self._cycle.index(self.value) + 1) % len(self._cycle)])
            return
        words, start = self._game.completions(self.value), re.sub(r"[^\s;=]*$", "", self.value)
        columns = takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))
        agreed = start + "".join(letters[0] for letters in columns)
        self._cycle = []
        if len(words) == 1:
            self.retype(agreed + " ")
        elif len(agreed) > len(self.value):
            self.retype(agreed)
        elif words:
            self._cycle = [start + word for word in words]
            self.retype(self._cycle[self._cycle[0] == self.value])


class Hints(Lines):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game, self._typed = game, ""
        self._foreseen: Text | None = None

    def show(self, typed: str) -> None:
        self._typed, self._foreseen = typed, None
        self.redraw()

    def foresee(self, preview: Preview | None, line: str) -> None:
        """What the typed line would do, or the `line` that the mouse is making."""
        foreseen = None
        if preview and preview.text:
            foreseen = Text.assemble((f"{line}: " if line else "", style(TEXT, bold=True)))
            foreseen.append(preview.text if preview.ok else f"⊘ {preview.text}", style(PATH if preview.ok else BAD))
        if foreseen != self._foreseen:
            self._foreseen = foreseen
            self.redraw()

    def draw_rows(self) -> list[Row]:
        typing, width = bool(self._typed.strip()), self.size.width
        line = self._for_typing() if typing else self._foreseen and self._foreseen.copy()
        if not (typing or line):
            return [_resting_row(self._game.viewer, width)]
        line = line or _keys(self._game.viewer, width)
        enter = Text(" Enter ", style(ACCENT, reverse=True) + sends(SUBMIT)) if typing else Text()
        line.truncate(max(width - enter.cell_len, 0), overflow="ellipsis", pad=typing)
        return [as_row(line + enter)]

    def _for_typing(self) -> Text:
        verb, space, _ = self._typed.rpartition(";")[2].lstrip().partition(" ")
        command, words = self._game.vocabulary.get(verb), self._game.completions(self._typed)
        line = Text()
        if words and (len(words) > 1 or not self._foreseen) and not (self._foreseen and self._typed.endswith(" ")):
            shown = " ".join([*words[:10], "..."] if len(words) > 10 else words)
            line += Text.assemble(("Tab ", style(ACCENT)), (f"{shown}   ", style(TEXT)))
        if self._foreseen:
            line += self._foreseen
        elif command and (space or len(words) < 2):
            line.append("e.g. " + " · ".join(command.examples), style(MUTED))
        elif command and verb != command.verb:
            line.append(f"({verb} is short for {command.verb})", style(MUTED))
        return line


def _keys(viewer: str, width: int) -> Text:
    """As many as fit, and always the way to the rest."""
    other_view = f"view {UMPIRE if viewer == PUBLIC else PUBLIC}"
    shortcuts = [(other_view if each.key == "F2" else each.line, each.key) for each in SHORTCUTS]
    line, last = Text(), Text("keys", style(TEXT) + sends("keys"))
    for typed, key in [("next", "n"), *shortcuts]:
        hint = Text.assemble((typed, style(TEXT)), (f" ({key.replace('Ctrl+', '^')})  ", style(MUTED)))
        hint.stylize(sends(typed))
        if line.cell_len + hint.cell_len + last.cell_len <= width:
            line += hint
    return line + last


@lru_cache(maxsize=4)
def _resting_row(viewer: str, width: int) -> Row:
    return as_row(_keys(viewer, width))
