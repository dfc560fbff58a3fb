"""The keys that stand for commands, and the keypad."""

from typing import NamedTuple

from textual import events


class Shortcut(NamedTuple):
    """Terminals keep some keys for themselves, so a key is never shown without the line that does the same."""

    line: str
    key: str
    does: str


SHORTCUTS = (
    Shortcut("undo", "Ctrl+Z", "Takes back the last command"),
    Shortcut("help", "F1", "Lists the commands"),
    Shortcut("quit", "Ctrl+Q", "Leaves the program. The game is already saved"),
    Shortcut("view umpire", "F2", "Shows the secrets. Again, or view public, hides them"),
    Shortcut("setup", "F3", "Goes in or out of set-up mode"),
    Shortcut("pages", "F6", "Shows the links to the players' pages"),
    Shortcut("overlay", "F5", "Shades what a model can see and reach"),
    Shortcut("layer", "F4", "Shows the surface, the tunnels or both"),
    Shortcut("zoom in", "+", "Closes in. zoom out, or -, draws back"),
    Shortcut("pan n", "Shift+Up", "Slides a zoomed map. Any direction or arrow will do"),
    Shortcut("camera", "F7", "Opens the page for photographs of the table"),
    Shortcut("redo", "Ctrl+Y", "Does again what undo took back"),
)
"""The most useful come first, as the bottom line shows only as many as fit."""

_KEYPAD = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "separator": ",", "equal": "="}


def with_keypad_text(event: events.Key) -> events.Key:
    """Under the kitty protocol, the keypad's signs can arrive as names with no text."""
    sign = _KEYPAD.get(event.key.removeprefix("shift+"))
    return events.Key(event.key, sign) if sign and not event.character else event
