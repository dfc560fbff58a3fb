"""What a line has done and said so far, and who may hear of it."""

from collections.abc import Sequence
from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, SECRETLY, may_see
from referee.engine.commands.parsing import Order, Vocabulary
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Tone
from referee.engine.state import State
from referee.game.position import Position
from referee.game.secrecy import marked
from referee.saves.history import Step, Waiting


class Minutes:
    def __init__(self, ruleset: AnyRuleset, vocabulary: Vocabulary, position: Position) -> None:
        self.ruleset, self.vocabulary, self.position = ruleset, vocabulary, position
        self.events: list[dict[str, Any]] = []
        self.entries: list[Entry] = []
        self.log: list[Entry] = []
        """Those of the entries that belong in the game's record."""
        self.data: dict[str, Any] = {}
        self.secret = False
        """Whether the line itself must be kept from the players."""

    def update(self, **changes: Any) -> None:
        self.position = self.position._replace(**changes)

    def record(self, event: str, **details: Any) -> None:
        """`said` tells a battle report which of a line's entries belong to which of its steps."""
        self.events.append({"event": event, "said": self._said, **details})
        self.update(history=self.position.history.after(self.events[-1]), refused="")

    @property
    def _said(self) -> int:
        return sum(entry.tone != "order" for entry in self.log)

    def say(self, text: str, tone: Tone = "plain", audience: str = PUBLIC) -> None:
        self.note_down([Entry(text, tone, audience)])

    def tell(self, text: str, tone: Tone = "plain") -> None:
        """Says something to this viewer without putting it on record."""
        self.entries.append(Entry(text, tone, self.position.viewer))

    def looking(self, viewer: str = "") -> AnyPlay:
        """The table as a viewer knows it. Whatever works on this cannot give a secret away."""
        viewer = viewer or self.position.viewer
        return Play(self.ruleset, self.ruleset.known_to(self.position.table, viewer), viewer=viewer, audience=viewer)

    def playing(self, order: Order | None = None, state: State[Any] | None = None, **how: Any) -> AnyPlay:
        """The whole game, secrets and all."""
        secretly = bool(order and order.secretly)
        return Play(
            self.ruleset,
            state or self.position.table,
            viewer=self.position.viewer,
            forced=bool(order and order.forced),
            audience=self.ruleset.keeper if secretly else PUBLIC,
            insider=secretly or self._is_insider,
            **how,
        )

    @property
    def _is_insider(self) -> bool:
        return may_see(self.position.viewer, self.ruleset.keeper)

    def in_public(self, *commands: str) -> str:
        """Commands as they may be quoted in front of the players."""
        return "; ".join("a secret command" if self._is_secret(text) else text for text in commands)

    def _marked(self, text: str) -> str:
        return marked(self.playing(), self.vocabulary, text)

    def _is_secret(self, *commands: str) -> bool:
        return any(self._marked(text).startswith(SECRETLY) for text in commands)

    def _explain(self, heading: str, refusal: Refusal, commands: Sequence[str], tone: Tone) -> None:
        """Puts a refusal on record. Its cause stays with those who may know all that it could name."""
        play = self.playing()
        if self._is_secret(*commands) or (self._is_insider and play.public is not play.state):
            self.say(heading, tone)
            self.say(str(refusal), tone, self.ruleset.keeper)
        else:
            self.say(f"{heading} {refusal}", tone)

    def _take_over(self, rest: "Minutes") -> None:
        self.position, said = rest.position, self._said
        self.events += [{**event, "said": event["said"] + said} for event in rest.events]
        self.entries += rest.entries
        self.log += rest.log

    def wait(self, waiting: Waiting | None) -> None:
        self.record("wait", waiting=waiting and waiting.model_dump(mode="json"))
        if not waiting:
            self.update(paused=None)

    def note_down(self, entries: list[Entry]) -> None:
        self.entries += entries
        self.log += entries

    def _take_results(self, play: AnyPlay, step: Step | None = None) -> None:
        viewer, rulings = self.position.viewer, [entry for entry in play.entries if entry.ruling]
        if may_see(viewer, play.audience):
            self.data |= play.data
        worked = [entry for entry in rulings if entry.ruling and (entry.ruling.rules or entry.ruling.rolls)]
        if any(may_see(viewer, entry.audience) for entry in worked):
            self.update(last_rulings=tuple(rulings), ruled_on=step, refused="")
        elif worked:
            # What `why` tells this viewer must not show that there has been a secret ruling.
            shown = (entry for entry in self.position.last_rulings if may_see(viewer, entry.audience))
            self.update(last_rulings=(*(e for e in rulings if not may_see(viewer, e.audience)), *shown))
