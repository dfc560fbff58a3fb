"""All that one link's page shows. It is made from that viewer's view and log, and nothing else."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple
from zlib import crc32

from pydantic_core import to_json

from referee.bots.roster import bot_for
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Mark
from referee.engine.viewing import view_for
from referee.engine.views import UnitView, View
from referee.game.game import Game
from referee.game.players.activations import unfinished
from referee.game.players.turns import unseen_side
from referee.game.position import Position
from referee.saves.history import History
from referee.sheets.pages import tally

_LOG_LINES, _RULING_LINES = 30, 3
_CHIEF = ("loss", "card")
"""Like outcomes, these are shown before any detail."""
_DIGESTS = 1_000_000


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The game at one moment. Nothing in it changes afterwards, so any thread may read it."""

    game: Game
    length: int
    """How many entries the log had. The list is only ever added to."""
    said: Counter[str]
    """How many of those were for each audience, leaving out the orders."""
    copies: dict[str, Game] = field(default_factory=dict)
    """The latest for each viewer."""
    outlooks: dict[str, "Outlook"] = field(default_factory=dict)

    @classmethod
    def of(cls, game: Game, earlier: "Snapshot | None" = None) -> "Snapshot":
        start, said = (earlier.length, earlier.said) if earlier else (0, Counter[str]())
        if earlier and earlier.game.position is game.position and earlier.game.allowed == game.allowed:
            return earlier
        news = Counter(entry.audience for entry in game.entries[start:] if entry.tone != "order")
        return cls(game.copy_for(game.ruleset), len(game.entries), said + news)

    def newest_first(self) -> Iterator[Entry]:
        return (self.game.entries[number] for number in reversed(range(self.length)))

    def seen_by(self, viewer: str, ruleset: AnyRuleset) -> Game:
        """A copy for the thread whose ruleset this is. It has the view already, if an earlier copy has built it."""
        self.copies[viewer] = game = self.copies.get(viewer, self.game).copy_for(ruleset, viewer)
        return game

    def outlook(self, viewer: str, ruleset: AnyRuleset) -> "Outlook":
        """It is worked out once, with the ruleset of whichever thread first wants it."""
        if viewer not in self.outlooks:
            self.outlooks[viewer] = Outlook(self, self.seen_by(viewer, ruleset))
        return self.outlooks[viewer]


class Turn(NamedTuple):
    side: str
    """Who the game is waiting for: a side, the umpire, or nobody."""
    text: str
    ready: Sequence[str] = ()
    """The viewer's units that could be given an order."""
    is_mid_activation: bool = False
    ending: str = ""
    """The line with which the viewer can end the activation that he has begun."""


class Outlook:
    """Whatever needs the rules is worked out at once, so that the rest can be read from any thread."""

    def __init__(self, snapshot: Snapshot, game: Game) -> None:
        ruleset, table, viewer = game.ruleset, game.position.table, game.viewer
        self.viewer, self.scenario, self.question = viewer, ruleset.scenario, game.question
        self.may_order = viewer in game.allowed
        self.view = game.view
        keeps_secrets = ruleset.keeper != UMPIRE and may_see(viewer, ruleset.keeper)
        self._public = snapshot.seen_by(PUBLIC, ruleset).view if keeps_secrets else None
        self.keeper = ruleset.keeper
        self.turn = _turn(game, self.view)
        self.prompt = self.view.prompt if viewer == UMPIRE else ""
        if self.turn.side == viewer != UMPIRE:
            # The rules' own, without what the game adds for the umpire about bots and pages.
            self.prompt = view_for(ruleset.known_to(table, viewer), ruleset, viewer).prompt
        self.heard = sum(count for audience, count in snapshot.said.items() if may_see(viewer, audience))
        heard = (entry for entry in snapshot.newest_first() if may_see(viewer, entry.audience))
        self.log = list(islice((entry for entry in heard if self.may_order or entry.tone != "order"), _LOG_LINES))
        latest = _latest_reply(snapshot, viewer)
        # The page's own heading gives the turn.
        news = [entry for entry in latest if entry.tone != "heading" or entry.ruling] or latest
        chief = sorted(news, key=lambda entry: not (entry.is_outcome or entry.tone in _CHIEF))[:_RULING_LINES]
        self.ruling = sorted(chief, key=latest.index)
        self.marks: list[Mark] = [mark for entry in latest if entry.ruling for mark in entry.ruling.marks]
        self.marks += self.question.marks if self.question else ()

    @property
    def title(self) -> str:
        return f"{self.view.title}: {self.owner}" if self.owner else self.view.title

    @property
    def owner(self) -> str:
        return {UMPIRE: "Umpire", **self.view.sides}.get(self.viewer, "")

    @property
    def card(self) -> str:
        return "" if self.view.result else self.view.card

    @property
    def briefings(self) -> list[str]:
        return [text for name, text in self.scenario.briefings.items() if may_see(self.viewer, name)]

    @property
    def is_awaited(self) -> bool:
        return self.turn.side == self.viewer

    @property
    def last_order(self) -> str:
        """The latest line that this viewer has heard, without his own name."""
        orders = (entry.text for entry in self.log if entry.tone == "order")
        return next(orders, "").removeprefix(f"{self.owner}: ")

    def make_up(self, unit: UnitView) -> str:
        return tally(model.profile or "unknown" for model in unit.models)

    def enemy_knows(self, unit: UnitView) -> str:
        """Of a unit that could have secrets. Empty for any other."""
        if not self._public or unit.side != self.keeper:
            return ""
        seen = next((each.models for each in self._public.units if each.name == unit.name), ())
        if not seen:
            return "unseen"
        known = sum(bool(model.profile) for model in seen)
        types = "known" if known == len(seen) else f"{known} identified" if known else "types unknown"
        return f"{'seen' if len(seen) == len(unit.models) else f'{len(seen)} seen'}, {types}"

    @property
    def secrets(self) -> dict[str, str]:
        """What else he has laid out, by name, and whether the enemy has found it."""
        if not self._public:
            return {}
        public = _laid_out(self._public)
        found = {name: "found" if name in public else "hidden" for name in _laid_out(self.view)}
        openings = {each.name for each in self.view.fixtures if each.is_opening}
        tunnels = {mark.label for mark in self.view.underground}
        return {name: how for name, how in found.items() if how == "hidden" or name in openings | tunnels}

    @cached_property
    def _shown(self) -> dict[str, Any]:
        view, question, data = self.view, self.question, self.view.as_data()
        for unit, more in zip(view.units, data["units"], strict=True):
            more |= {"title": unit.title, "make_up": self.make_up(unit), "lost": unit.lost, "note": unit.note}
            more |= {"badges": [badge.text for badge in unit.badges], "enemy_knows": self.enemy_knows(unit)}
        return data | {
            "title": view.title,
            "viewer": self.viewer,
            "sides": dict(view.sides),
            "may_order": self.may_order,
            "waiting_for": self.turn.side,
            "status": self.turn.text,
            "prompt": self.prompt,
            "question": question
            and {
                "text": question.text,
                "examples": list(question.examples),
                "optional": question.optional,
                "owner": question.owner,
            },
            "card": self.card,
            "secrets": self.secrets,
            "briefings": self.briefings,
            "ruling": [entry.text for entry in self.ruling],
            "marks": [asdict(mark) for mark in (*view.markers, *view.underground, *self.marks)],
            "log": [{"text": entry.text, "tone": entry.tone} for entry in self.log],
            "heard": self.heard,
        }

    @cached_property
    def step(self) -> int:
        """It comes from what is shown and nothing else, so it tells of no secret and outlasts a restart.

        It grows with the log. Its last digits are a checksum, for the changes of which the log says nothing.
        """
        return self.heard * _DIGESTS + crc32(to_json(self._shown)) % _DIGESTS

    def as_data(self) -> dict[str, Any]:
        return {"step": self.step, **self._shown}


def _laid_out(view: View) -> list[str]:
    marks = (mark for mark in (*view.underground, *view.markers) if mark.kind in ("tunnel", "mine"))
    return [*(fixture.name for fixture in view.fixtures), *(mark.label for mark in marks)]


def _latest_reply(snapshot: Snapshot, viewer: str) -> list[Entry]:
    """What this viewer heard of the last order that he heard anything of. A note is no ruling."""
    heard: list[Entry] = []
    for entry in snapshot.newest_first():
        if entry.tone == "order":
            if heard:
                break
        elif entry.tone != "note" and may_see(viewer, entry.audience):
            heard.append(entry)
    return heard[::-1]


def _turn(game: Game, view: View) -> Turn:
    viewer, titles, question = game.viewer, view.sides, game.question
    if view.result:
        return Turn("", view.result)
    if question:
        side = question.owner if question.owner in titles else UMPIRE
        return Turn(side, "Your answer" if side == viewer else f"{titles.get(side, 'Umpire')} to answer")
    if not view.turn:
        return Turn(UMPIRE, "Set-up")
    if acting := unfinished(game.ruleset, game.allowed, game.position):
        if acting.side == viewer:
            return Turn(viewer, f"Finish {acting.unit}'s go", [acting.unit], True, acting.ending)
        return Turn(acting.side, f"{titles[acting.side]} to act", (), True)
    known = game.looking().state
    executor = game.executor().fork(position=Position(known, History()))
    bots = {side: bot_for(executor, side) for side in sorted(titles, key=lambda side: side != known.up)}
    if game.ruleset.scenario.free_play:
        return Turn("", "Free play", bots[viewer].ready() if viewer in bots else ())
    side = next((side for side, bot in bots.items() if bot.is_due()), UMPIRE)
    unseen = unseen_side(game.ruleset, game.allowed, known)
    if unseen and (known.up == unseen or (side == UMPIRE and not may_see(viewer, unseen))):
        side = unseen
    if side == UMPIRE:
        return Turn(side, "Your step" if viewer == UMPIRE else "Umpire's step")
    text = "Your go" if side == viewer else f"{titles[side]} to act"
    return Turn(side, text, bots[side].ready() if may_see(viewer, side) else ())
