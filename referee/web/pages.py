"""What each page shows, made from that audience's view and nothing else."""

import base64
import hashlib
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from referee.engine.audience import may_see
from referee.engine.play import Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Mark
from referee.engine.viewing import view_of
from referee.game.game import Game
from referee.game.position import Position
from referee.sheets.maps import map_svg
from referee.sheets.pages import render

_TEMPLATES = Path(__file__).with_name("templates")
_LOG_LINES = 30


class Snapshot(NamedTuple):
    """The game at one moment. Nothing in it changes afterwards, so another thread may read it."""

    position: Position
    entries: Sequence[Entry]
    length: int
    """How many of the entries there were. The list is only ever added to."""

    @classmethod
    def of(cls, game: Game) -> "Snapshot":
        return cls(game.position, game.entries, len(game.entries))

    def newest_first(self) -> Iterator[Entry]:
        return (self.entries[number] for number in reversed(range(self.length)))


@cache
def _asset(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def content_policy() -> str:
    """The page may run its own script and style, and talk to this server. It can load nothing."""
    script, style = (
        base64.b64encode(hashlib.sha256(_asset(n).encode()).digest()).decode() for n in ("page.js", "page.css")
    )
    return (
        f"default-src 'none'; script-src 'sha256-{script}'; style-src 'sha256-{style}'; connect-src 'self'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )


class PageMaker:
    def __init__(self, ruleset: AnyRuleset) -> None:
        # A ruleset caches things as it works, so this thread needs one of its own.
        self._ruleset = type(ruleset)(ruleset.book, ruleset.scenario, ruleset.seed)
        self._latest: dict[str, tuple[Snapshot, str]] = {}

    def board(self, snapshot: Snapshot, audience: str) -> str:
        """The part of the page that changes. It is made once, however many are watching."""
        if audience not in self._latest or self._latest[audience][0] is not snapshot:
            self._latest[audience] = (snapshot, self._rendered_board(snapshot, audience))
        return self._latest[audience][1]

    def page(self, snapshot: Snapshot, audience: str) -> str:
        board, style, script = self.board(snapshot, audience), _asset("page.css"), _asset("page.js")
        return render(
            "page.html",
            _TEMPLATES,
            title=self._title(snapshot, audience),
            board=Markup(board),
            style=Markup(style),
            script=Markup(script),
        )

    def _title(self, snapshot: Snapshot, audience: str) -> str:
        title, side = self._ruleset.scenario.title, self._ruleset.sides(snapshot.position.table).get(audience)
        return f"{title}: {side.title}" if side else title

    def _rendered_board(self, snapshot: Snapshot, audience: str) -> str:
        ruleset, scenario, paused = self._ruleset, self._ruleset.scenario, snapshot.position.paused
        view = view_of(Play(ruleset, ruleset.known_to(snapshot.position.table, audience), viewer=audience))
        heard = (e for e in snapshot.newest_first() if e.tone != "order" and may_see(audience, e.audience))
        question = paused.question if paused and may_see(audience, paused.question.audience) else None
        return render(
            "board.html",
            _TEMPLATES,
            title=self._title(snapshot, audience),
            scenario=scenario,
            view=view,
            map=map_svg(view, [*_latest_marks(snapshot, audience), *(question.marks if question else ())]),
            question=question.text.partition("\n")[0] if question else "",
            briefings=[text for name, text in scenario.briefings.items() if may_see(audience, name)],
            badges=ruleset.badges,
            log=list(islice(heard, _LOG_LINES)),
        )


def _latest_marks(snapshot: Snapshot, audience: str) -> list[Mark]:
    """The marks of the last order that this audience heard anything of."""
    heard: list[Entry] = []
    for entry in snapshot.newest_first():
        if entry.tone == "order":
            if heard or may_see(audience, entry.audience):
                break
        elif may_see(audience, entry.audience):
            heard.append(entry)
    return [mark for entry in heard if entry.ruling for mark in entry.ruling.marks]
