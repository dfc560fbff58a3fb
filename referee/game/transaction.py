"""What a line has done and said so far. None of it counts until the game has saved it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from typing import Any, Self

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.commands.calls import Call, Typed
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry, Tone
from referee.engine.state import State
from referee.game.clients import Client
from referee.game.effects import Effect, Queued
from referee.game.position import Paused, Position
from referee.saves.history import Waiting


class Transaction:
    def __init__(self, ruleset: AnyRuleset, position: Position, clients: Mapping[str, Client], sender: str) -> None:
        self.ruleset, self.position, self.sender = ruleset, position, sender
        self.clients = {sender: Client(sender), **clients}
        self.events: list[dict[str, Any]] = []
        """For the save."""
        self.log: list[Entry] = []
        """For the game's record."""
        self.output: list[Entry | Queued] = []
        """For the reply, in order."""
        self.data: dict[str, Any] = {}
        self.requests: list[Any] = []
        """For the screen that sent the line."""
        self.planned: dict[object, Any] = {}
        """What the effects so far will have made true, for the line's later commands to check."""
        self.secret = False
        """Whether the line itself must be kept from the players."""
        self.has_played = False
        """Whether a command has been carried out, or has got as far as a question, even if that was then dropped."""
        self.secret_refusal: Refusal | None = None
        """The last refusal, if it was worded for those who know the secrets."""
        self._doing, self._audience = "", PUBLIC

    # Who is asking

    @property
    def client(self) -> Client:
        return self.clients[self.sender]

    @client.setter
    def client(self, client: Client) -> None:
        self.clients[self.sender] = client

    @property
    def viewer(self) -> str:
        return self.client.viewer

    @property
    def has_secrets_to_keep(self) -> bool:
        """Whether the sender's view lacks something on the table or in the umpire's notes."""
        ruleset, table = self.ruleset, self.position.table
        return not may_see(self.viewer, ruleset.keeper) and ruleset.played_by(table, self.viewer) is not table

    def looking(self, viewer: str = "") -> AnyPlay:
        """The table as a viewer knows it. Whatever works on this cannot give a secret away."""
        viewer = viewer or self.viewer
        return Play(self.ruleset, self.ruleset.known_to(self.position.table, viewer), viewer=viewer, audience=viewer)

    def playing(self, part: Typed | None = None, state: State[Any] | None = None, **how: Any) -> AnyPlay:
        """The whole game, secrets and all, for a command to work on."""
        sender, secret = (part.sender, part.secret) if part else (self.sender, False)
        viewer = self.clients[UMPIRE].viewer if sender == UMPIRE else sender
        if not may_see(self.viewer, self.ruleset.keeper):
            # A waiting command may be another's, but its refusals are read by whoever releases it.
            viewer = self.viewer
        return Play(
            self.ruleset,
            state or self.position.table,
            viewer=viewer,
            forced=isinstance(part, Call) and part.forced,
            audience=self.ruleset.keeper if secret else PUBLIC,
            insider=secret or may_see(viewer, self.ruleset.keeper),
            **how,
        )

    # Doing

    def update(self, **changes: Any) -> None:
        self.position = self.position._replace(**changes)

    def record(self, event: str, **details: Any) -> None:
        """`said` tells a battle report which of a line's entries belong to which of its steps."""
        self.events.append({"event": event, "said": self._said, **details})
        self.update(history=self.position.history.after(self.events[-1]))
        self.clients = {name: client._replace(refused="") for name, client in self.clients.items()}

    def wait(self, paused: Paused | None) -> None:
        self.record("wait", waiting=paused and _stored(paused).model_dump(mode="json"))
        self.update(paused=paused)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Puts everything back as it was if there is a refusal."""
        before = {name: copy(value) if isinstance(value, list | dict) else value for name, value in vars(self).items()}
        try:
            yield
        except Refusal:
            vars(self).update(before, secret=self.secret, has_played=self.has_played)
            raise

    def later(self, effect: Effect) -> None:
        self.output.append(Queued(self._doing, effect))

    @property
    def effects(self) -> list[Queued]:
        return [item for item in self.output if isinstance(item, Queued)]

    def take_over(self, inner: Self) -> None:
        """Adds the work of a transaction that began where this one stands."""
        self.position, self.clients, said = inner.position, inner.clients, self._said
        self.events += [{**event, "said": event["said"] + said} for event in inner.events]
        self.log += inner.log
        self.output += inner.output
        self.requests += inner.requests
        self.planned |= inner.planned
        self.has_played |= inner.has_played

    # Saying

    @property
    def _said(self) -> int:
        return sum(entry.tone != "order" for entry in self.log)

    def note_down(self, entries: Sequence[Entry]) -> None:
        self.output += entries
        self.log += entries

    def say(self, text: str, tone: Tone = "plain", audience: str = "") -> None:
        self.note_down([Entry(text, tone, audience or self._audience)])

    @contextmanager
    def doing(self, call: Call) -> Iterator[None]:
        """For a command about the game itself. If it is secret, so is whatever it says to nobody in particular."""
        before, said = (self._doing, self._audience), len(self.output)
        self._doing, self._audience = call.in_public, self.ruleset.keeper if call.secret else PUBLIC
        yield
        self._doing, self._audience = before
        news = self.output[said:]
        if news and all(isinstance(item, Entry) and not may_see(self.viewer, item.audience) for item in news):
            self.tell("Done in secret.")

    @property
    def in_secret(self) -> bool:
        """Whether the command in hand is a secret one."""
        return self._audience != PUBLIC

    def tell(self, text: str, tone: Tone = "plain") -> None:
        """Says something to the sender without putting it on record."""
        self.output.append(Entry(text, tone, self.viewer))

    def explain(self, heading: str, refusal: Refusal, parts: Sequence[Typed], tone: Tone) -> None:
        """Puts a refusal on record. Its cause stays with those who may know all that it could name."""
        play = self.playing()
        is_secret = refusal is self.secret_refusal and not play.insider
        if is_secret or any(part.secret for part in parts) or (play.insider and play.public is not play.state):
            self.say(heading, tone)
            self.say(str(refusal), tone, self.ruleset.keeper)
        else:
            self.say(f"{heading} {refusal}", tone)


def _stored(paused: Paused) -> Waiting:
    senders = tuple(part.sender for part in (paused.call, *paused.then))
    return Waiting(
        command=paused.call.stored,
        answers=paused.answers,
        asks=paused.question.key,
        then=tuple(part.stored for part in paused.then),
        senders=senders if set(senders) != {UMPIRE} else (),
    )
