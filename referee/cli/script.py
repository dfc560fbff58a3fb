"""`referee run`: the game over standard input and output."""

import codecs
import io
import json
import sys
from collections.abc import Iterator

import click

from referee.common.wording import printable
from referee.files.documents import decoded
from referee.game.game import Game

_THREAD_SLICE = 0.0005
"""Seconds that drawing a page may keep a phone's line waiting. That happens many times for each line."""


def _lines() -> Iterator[str]:
    """Read as bytes, so that neither the locale nor one bad byte can stop a game."""
    for raw in sys.stdin.buffer:
        if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            # UTF-16 cannot be split into lines until it is decoded, so all of it is read at once.
            yield from io.StringIO(decoded(raw + sys.stdin.buffer.read()))
        else:
            yield raw.decode("ascii") if raw.isascii() else decoded(raw)


def run_script(game: Game, *, as_json: bool) -> bool:
    """Replies to each line as it comes, and then closes the game. Returns whether all were accepted."""
    _tell(game.notices)
    sys.setswitchinterval(_THREAD_SLICE)
    try:
        with game:
            return _reply_to_lines(game, as_json=as_json)
    finally:
        _tell(game.take_notices())


def _tell(notices: list[str]) -> None:
    for notice in notices:
        click.echo(printable(notice), err=True)


def _reply_to_lines(game: Game, *, as_json: bool) -> bool:
    if not as_json and game.question:
        click.echo(game.question.as_text())
    elif not as_json and sys.stdin.isatty():
        click.echo(game.view.prompt)
    all_accepted, advice = True, ""
    lines = _lines()
    while True:
        if not as_json and game.tutorial.advice != advice:
            advice = game.tutorial.advice
            if advice:
                click.echo(advice)
        if (line := next(lines, None)) is None:
            return all_accepted
        reply = game.send(line)
        all_accepted &= reply.ok and "refused" not in reply.data
        question = reply.question.as_text() if reply.question else ""
        if as_json:
            click.echo(json.dumps(reply.as_data()))
        elif text := "\n".join(filter(None, [reply.text, question])):
            click.echo(printable(text))
