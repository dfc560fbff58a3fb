"""Running one command, until it finishes as a step of the game or stops to ask a question."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple, Self

from referee.chance.streams import Streams
from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.commands.calls import Call, Typed
from referee.engine.commands.command import Kind
from referee.engine.drift import drift_of, new_errors
from referee.engine.play import AnyPlay
from referee.engine.questions import Answer, Pause, Question
from referee.engine.rulings import Entry
from referee.engine.speech import outcome_first
from referee.engine.state import State
from referee.game.players.dice import with_its_roller
from referee.game.transaction import Transaction
from referee.saves.diffs import difference
from referee.saves.history import Step


class Attempt(NamedTuple):
    play: AnyPlay
    question: Question[Any] | None = None
    """The one at which it stopped."""


class Unknowable(Exception):
    """The rest turns on chance."""


class _Sealed(Streams):
    def below(self, limit: int, stream: str = "dice") -> int:
        raise Unknowable


class StepRunner(Transaction):
    blind_as = ""
    """If it is set, commands run on the game as this viewer knows it, and each stops at its first die or card."""

    def playing(self, part: Typed | None = None, state: State[Any] | None = None, **how: Any) -> AnyPlay:
        if not self.blind_as:
            return super().playing(part, state, **how)
        play = super().playing(part, self.ruleset.played_by(state or self.position.table, self.blind_as), **how)
        play.streams = _Sealed(0, {})
        return play

    def for_trials(self) -> Self:
        """One whose attempts show the sender nothing that is kept from him.

        If nothing on the table is hidden and the players draw their own cards, its questions are all asked aloud.
        """
        table, has_real_cards = self.position.table, self.position.history.dice == "table"
        if not self.has_secrets_to_keep or (has_real_cards and self.ruleset.known_to(table, self.viewer) is table):
            return self
        blind = copy(self)
        blind.blind_as = self.viewer
        return blind

    def advice(self, question: Question[Any], table: State[Any]) -> Iterable[str]:
        """A bot's answers to a question, the best first. None if it is for a person."""
        return ()

    def attempt(
        self, call: Call, answers: Sequence[Answer] = (), *, sealed: bool = False, rest_by: str = ""
    ) -> Attempt:
        """Runs a command on a copy of the game. If `sealed`, it also stops at the first die or card.

        `rest_by` is a sender who has left his further questions to the program.
        """
        if self.blind_as:
            return self._attempt_blind(call, answers)
        return self._attempt(call, answers, sealed=sealed, rest_by=rest_by)

    def _attempt_blind(self, call: Call, answers: Sequence[Answer]) -> Attempt:
        """Whatever the viewer cannot follow to its end counts as finished where he last saw it."""
        as_it_stands, history = Attempt(self.playing(call)), self.position.history
        if call.secret or any(answer.secret for answer in answers):
            return as_it_stands
        play, question = self._attempt(call, answers, sealed=True)
        if len(play.answers) < len(answers):
            return as_it_stands
        is_rolled = question and question.rolled is None and history.dice != "table"
        return Attempt(play, None if is_rolled or (question and history.style_of(question.owner)) else question)

    def _attempt(self, call: Call, answers: Sequence[Answer], *, sealed: bool, rest_by: str = "") -> Attempt:
        failed = list[Answer]()

        def advice(question: Question[Any], table: State[Any]) -> Iterator[str]:
            return (text for text in self.advice(question, table) if Answer.of(question, text) not in failed)

        def is_left(question: Question[Any]) -> bool:
            return rest_by in (UMPIRE, with_its_roller(question, play, call.sender, self.position.history).owner)

        table_dice = sealed or self.position.history.dice == "table"
        while True:
            play = self.playing(call, self.position.state, table_dice=table_dice, answers=answers, adviser=advice)
            if rest_by:
                play.takes_default = is_left
            if sealed:
                play.streams = _Sealed(0, {})
            try:
                call.run(play, play)
            except Pause as pause:
                return Attempt(play, with_its_roller(pause.question, play, call.sender, self.position.history))
            except Unknowable:
                pass
            except Refusal as refusal:
                if not play.advised:
                    self.secret_refusal = refusal if play.insider else None
                    raise
                # A bot's answer that leads nowhere must not cost another player his order.
                failed.append(play.advised)
                continue
            return Attempt(play)

    def finish(self, call: Call, play: AnyPlay, already_said: Sequence[Entry] = ()) -> None:
        """Makes a command's work a step of the game."""
        before = self.position.state
        self._add_drift(call, play)
        if not self.blind_as:
            play.settle()
        after = play.finished()
        if play.entries and all(entry.audience != PUBLIC for entry in play.entries):
            # If the players may hear nothing of what it did, they should not read the order either.
            call, self.secret = call.secretly(), True
        answers = [answer.text for answer in play.answers]
        self.record("do", command=call.in_public, answers=answers, changes=difference(before, after))
        self.update(state=after)
        self.report(play, already_said, self.position.history.done)
        self.client = self.client._replace(last_answers=(self.position.history.done, tuple(play.answers)))
        audiences = (play.audience, *(entry.audience for entry in play.entries))
        if not any(may_see(self.viewer, audience) for audience in audiences):
            self.tell("Done in secret.")

    def _add_drift(self, call: Call, play: AnyPlay) -> None:
        if rule := drift_of(play.book):
            played = call.command.kind is Kind.ORDER and bool(self.position.state.turn)
            errors = new_errors(rule, play.settled, play.state, play.errors, played=played)
            play.change_each({name: {"error": error} for name, error in errors.items()})

    def report(self, play: AnyPlay, already_said: Sequence[Entry], step: Step | None = None) -> None:
        """A command that runs again repeats itself up to where it paused, so only the rest is news."""
        pairs = enumerate(zip(already_said, play.entries, strict=False))
        repeated = next((number for number, (old, new) in pairs if old.text != new.text), len(already_said))
        # An order to several units or figures need not give the same warning for each.
        news: list[Entry] = []
        for entry in play.entries[repeated:]:
            if entry.tone != "warning" or entry not in (*self.output, *news):
                news.append(entry)
        self.note_down(outcome_first(news))
        self.has_played = True
        if may_see(self.viewer, play.audience):
            self.data |= play.data
        self.clients = {name: client.after_rulings(play.entries, step) for name, client in self.clients.items()}

    def look(self, call: Call) -> None:
        play = self.looking()
        call.run(play, play)
        self.output += play.entries
        self.data |= play.data
        self.requests += play.requests
        self.client = self.client.after_rulings(play.entries)
