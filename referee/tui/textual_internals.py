"""All that Referee uses of Textual beyond its public interface. Check each before raising Textual's upper bound.

- `MessagePump._dispatch_message`: a widget stops taking messages before the app hears of its error.
- `App._handle_exception`: it ends the program at the first fault.
- `linux_driver.getincrementaldecoder`: there is no setting for the keyboard's encoding.
"""

import codecs
import sys
from abc import abstractmethod
from functools import partial

from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump


class Guarded(MessagePump):
    """A widget or a screen that outlives its own faults: a handler that fails drops only its one message."""

    async def _dispatch_message(self, message: Message) -> None:
        try:
            await super()._dispatch_message(message)
        except Exception as error:
            self.report_fault(error)

    def report_fault(self, error: Exception) -> None:
        self.app._handle_exception(error)


class GuardedApp(Guarded, App[None]):
    @abstractmethod
    def survive(self, error: Exception) -> None:
        """Called while any fault is being handled, in place of ending the program."""

    def _handle_exception(self, error: Exception) -> None:
        self.survive(error)


def read_keys_as(encoding: str) -> None:
    """Outside Windows, Textual decodes all input as UTF-8, and crashes at any other byte.

    It reads the file descriptor directly, so `sys.stdin.reconfigure` has no effect.
    """
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # A terminal that claims to know only ASCII most likely sends UTF-8.
        decoder = partial(codecs.getincrementaldecoder("utf-8" if encoding == "ascii" else encoding), errors="replace")
        vars(linux_driver)["getincrementaldecoder"] = lambda _: decoder
