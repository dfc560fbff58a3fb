"""The log, with what to do next pinned beneath it."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.segment import Segment
from rich.text import Text
from textual import events

from referee.common.memo import by_identity
from referee.common.wording import printable
from referee.engine.rulings import Entry, Tone
from referee.game.replies import OpenQuestion
from referee.tui.colours import ACCENT, BAD, GOOD, MUTED, PAPER, PATH, TEXT, style
from referee.tui.lines import Lines, Row, as_row, sends

# Each tone has its sign, for terminals without colour.
_LOOKS: dict[Tone, tuple[str, str, bool]] = {
    "plain": ("  ", TEXT, False),
    "order": ("> ", MUTED, False),
    "heading": ("■ ", ACCENT, True),
    "loss": ("✗ ", TEXT, True),
    "warning": ("! ", ACCENT, False),
    "refusal": ("⊘ ", BAD, True),
    "card": ("▣ ", PAPER, True),
    "note": ("✎ ", PATH, False),
}
_KEPT = ("loss", "heading", "card", "refusal")
"""These stay in view as outcomes do."""


class _Pin(NamedTuple):
    question: OpenQuestion | None
    prompt: str
    advice: str


class Log(Lines):
    def __init__(self) -> None:
        super().__init__()
        self._wrapped_entry = lru_cache(maxsize=256)(self._wrap_entry)
        self._wrapped_pin = by_identity(4)(self._wrap_pin)
        self._entries: list[Entry] = []
        self._latest = 0
        """Where the last reply's entries begin."""
        self._pinned: _Pin | None = None
        self._back: int | None = 0
        """Lines scrolled back from the end; None shows the last reply from its start."""

    def replace(self, entries: Sequence[Entry]) -> None:
        self._entries, self._latest = list(entries), len(entries)

    def add(self, entries: Sequence[Entry], *, from_the_top: bool = False) -> None:
        """A refusal stays only until the next reply."""
        if self._entries and self._entries[-1].tone == "refusal":
            with_its_order = self._latest == len(self._entries) - 2 and self._entries[-2].tone == "order"
            del self._entries[-2 if with_its_order else -1 :]
        self._latest, self._back = len(self._entries), None if from_the_top else 0
        # Their working is not shown here, and a day's worth of it would fill the memory.
        self._entries += (entry._replace(ruling=None) for entry in entries)
        self.redraw()

    def add_to_reply(self, entry: Entry) -> None:
        self._entries.append(entry)
        self._back = 0
        self.redraw()

    def pin(self, question: OpenQuestion | None, prompt: str, advice: str) -> None:
        self._pinned = _Pin(question, prompt, advice)
        self.redraw()

    def height_wanted(self, *, with_reply: bool) -> int:
        """Enough for what is pinned and a line of log, or for the whole of the last reply too."""
        return len(self._pinned_lines()) + max(self._reply_height() if with_reply else 0, 1)

    def scroll_lines(self, lines: int) -> None:
        """Scrolls back, or forward for a negative number."""
        self._back = max(self._scrolled_back() + lines, 0)
        self.redraw()

    def scroll_pages(self, pages: int) -> None:
        self.scroll_lines(pages * max(self._room() - 2, 1))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.scroll_lines(2)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.scroll_lines(-2)

    def draw_rows(self) -> list[Row]:
        room, back = self._room(), self._scrolled_back()
        lines: list[Row] = []
        for entry in reversed(self._entries):
            lines[:0] = self._lines(entry)
            if len(lines) >= room + back:
                break
        back = min(back, max(len(lines) - room, 0))
        if self._back is not None:
            self._back = back
        shown = lines[max(len(lines) - back - room, 0) : len(lines) - back]
        # With room for one line, the note would be all that was ever seen.
        if back and shown[1:]:
            shown[-1] = [Segment(f"  ▼ {back + 1} more lines: PgDn", style(PATH))]
        elif room > 1 and self._reply_height() - room > 1:
            shown = self._shortened_reply(room)
        return [*([] for _ in range(len(shown), room)), *shown, *self._pinned_lines()][-self.size.height :]

    def _shortened_reply(self, room: int) -> list[Row]:
        """Outcomes stay in view, the earliest first. Any room that is left goes to the end of the detail."""
        reply = [(entry, line) for entry in self._entries[self._latest :] for line in self._lines(entry)]
        outcomes = [place for place, (entry, _) in enumerate(reply) if entry.is_outcome or entry.tone in _KEPT]
        detail = [place for place in reversed(range(len(reply))) if place not in outcomes]
        kept = sorted([*outcomes, *detail][: room - 1])
        lines = [reply[place][1] for place in kept]
        # The note stands where the last of the hidden lines would be.
        last_hidden = max(set(range(len(reply))) - set(kept))
        note = [Segment(f"  ▲ {len(reply) - len(kept)} more lines: PgUp", style(PATH))]
        lines.insert(bisect(kept, last_hidden), note)
        return lines

    def _room(self) -> int:
        return max(self.size.height - len(self._pinned_lines()), 0)

    def _scrolled_back(self) -> int:
        return max(self._reply_height() - self._room(), 0) if self._back is None else self._back

    def _reply_height(self) -> int:
        return sum(len(self._lines(entry)) for entry in self._entries[self._latest :])

    def _pinned_lines(self) -> list[Row]:
        return self._wrapped_pin(self._pinned, self.size.width) if self._pinned else []

    def _wrap_pin(self, pin: _Pin, width: int) -> list[Row]:
        return [as_row(line) for text in _pinned_texts(pin, width) for line in self.wrapped(text, width)]

    def _lines(self, entry: Entry) -> list[Row]:
        return self._wrapped_entry(entry, self.size.width)

    def _wrap_entry(self, entry: Entry, width: int) -> list[Row]:
        return [as_row(line) for text in _texts(entry) for line in self.wrapped(text, width)]


def _pinned_texts(pin: _Pin, width: int) -> list[Text]:
    """A scenario's advice takes the place of the prompt, or of the examples for the question that it answers."""
    question, prompt, advice = pin
    asked = [Text(f"? {question.text}", style(ACCENT, bold=True))] if question else []
    if advice and (not question or "Type: =" in advice):
        # What is to be typed has a line to itself, unless all fits on one.
        lesson = Text("▶ " + advice.replace("\n", "  " if len(advice) < width - 3 else "\n  "), style(GOOD))
        lesson.highlight_regex(r"(?<=Type: ).*", style(TEXT, bold=True))
        return [*asked, lesson]
    if not question:
        return [Text(f"▶ {prompt}", style(GOOD))]
    hint = Text.assemble(("  e.g. ", style(MUTED)))
    for number, example in enumerate(question.examples):
        hint += Text.assemble(
            (" or " if number else "", style(MUTED)),
            (example, style(TEXT, bold=True) + sends("" if "..." in example else f"= {example}")),
        )
    hint.append("   ").append(f"Enter alone: {question.default}", style(MUTED) + sends("="))
    hint.append("; another command passes." if question.optional else ".", style(MUTED))
    return [*asked, hint] if question.examples else asked


def _texts(entry: Entry) -> Iterator[Text]:
    sign, ink, bold = _LOOKS.get(entry.tone, _LOOKS["plain"])
    # A card's words are on its face, beside the map.
    lines = printable(entry.text).split("\n")[: 1 if entry.tone == "card" else None]
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True)):
        heads_a_list = not line.startswith(" ") and following.startswith(" ")
        text = Text((sign if number == 0 else "  ") + line, style(ink, bold=bold or heads_a_list))
        text.highlight_regex(r"\[(conversion|base|house|yours)[a-z, ]*\]", style(ACCENT))
        yield text
