"""The program's entry: it readies the process, and turns any fault into one line."""

import errno
import io
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from referee.cli.commands import referee
from referee.common import collector
from referee.common.errors import Refusal, Unusable
from referee.common.plain_signs import PLAIN_SIGNS
from referee.common.wording import printable, reason

_PIPE_CLOSED = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def _start_lightly() -> None:
    """Saves a quarter of the time to the first frame."""
    collector.collect_seldom()
    # The arrays are too small to gain from threads, and no plug-in is used.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")


def main() -> None:
    _start_lightly()
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # Python leaves one that was closed as None.
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=PLAIN_SIGNS)
    try:
        referee(prog_name="referee")
    except (Unusable, Refusal) as fault:
        _fail(str(fault))
    except Exception as error:
        if isinstance(error, OSError) and error.filename:
            _fail(f"Cannot use {error.filename}: {reason(error)}. Check that it can be read and written.")
        if isinstance(error, OSError) and error.errno in (*_PIPE_CLOSED, errno.ENOSPC):
            _stop_writing(error)
        from referee.game.crashes import report_crash

        _fail(report_crash(" ".join(sys.argv)))


def _stop_writing(error: OSError) -> NoReturn:
    # Stops Python from complaining again as it flushes on the way out.
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno in _PIPE_CLOSED:
        sys.exit(1)
    _fail(f"Cannot write the output: {reason(error)}. Free some space, or send it somewhere else.")


def _fail(message: str) -> NoReturn:
    with suppress(OSError):
        click.echo(f"referee: {printable(message)}", err=True)
    sys.exit(2)
