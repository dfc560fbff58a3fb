"""Keeps the screen alive through its own faults. Textual would end the program at the first."""

from collections.abc import Callable

from textual.message import Message
from textual.message_pump import MessagePump

from referee.tui.lines import Lines, Row


def guard(node: MessagePump, report: Callable[[Exception], None]) -> None:
    """A handler that fails drops its one message, and a panel that cannot be drawn is left blank."""
    dispatch = node._dispatch_message

    async def dispatch_safely(message: Message) -> None:
        try:
            await dispatch(message)
        except Exception as error:
            report(error)

    # Textual has no hook for this: a widget stops taking messages before the app hears of its error.
    node._dispatch_message = dispatch_safely  # type: ignore[method-assign]
    if isinstance(node, Lines):
        _guard_drawing(node, report)


def _guard_drawing(panel: Lines, report: Callable[[Exception], None]) -> None:
    draw = panel.draw_rows

    def draw_safely() -> list[Row]:
        try:
            return draw()
        except Exception as error:
            report(error)
            return []

    panel.draw_rows = draw_safely  # type: ignore[method-assign]
