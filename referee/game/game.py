"""A game: a line in, a reply out. Keyboard, script and test all come through `send`."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any, NamedTuple, Self

from referee.common.errors import Malformed, Refusal
from referee.common.wording import listed, quoted
from referee.engine.audience import PUBLIC, SECRETLY, UMPIRE, may_see
from referee.engine.commands.calls import in_public
from referee.engine.commands.command import Command
from referee.engine.commands.lines import split_line
from referee.engine.commands.parsing import Vocabulary
from referee.engine.play import AnyPlay
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Breach, Entry, Ruling
from referee.engine.viewing import view_for
from referee.engine.views import View
from referee.game import effects, secrecy
from referee.game.clients import Client
from referee.game.crashes import report_crash
from referee.game.executor import Bots, Executor
from referee.game.position import Position
from referee.game.replies import OpenQuestion, Reply
from referee.game.shared_commands import shared_commands
from referee.game.tutorial import Tutorial
from referee.reading.troubles import Ambiguous
from referee.saves.journal import Journal

_REMEMBERED = 100
"""So many of the log's latest entries keep their rulings in memory. The save has them all."""


class _WorkedAhead(NamedTuple):
    line: str
    executor: Executor
    view: View


class Game:
    def __init__(
        self, ruleset: AnyRuleset, position: Position, journal: Journal | None = None, rulings: tuple[Entry, ...] = ()
    ) -> None:
        self.ruleset, self.position, self.journal = ruleset, position, journal
        self.clients = {name: Client(name, rulings) for name in (UMPIRE, *ruleset.sides(position.table))}
        """By sender."""
        self.vocabulary = Vocabulary(ruleset.commands)
        self.notices: list[str] = []
        """What the umpire should know about the opening of this save."""
        self.entries: list[Entry] = []
        self.tutorial = Tutorial(ruleset.scenario.steps, position.table.turn)
        self.watchers: list[Callable[[], None]] = []
        """Called after every line."""
        self.bots: Bots | None = None
        self.on_close = ExitStack()
        self._offers: dict[str, dict[str, str]] = {}
        """By sender, the readings of his last line, under the numbers that pick them."""
        self._forgotten = 0
        self._view: View | None = None
        self._ahead: _WorkedAhead | None = None
        self.learn(shared_commands(ruleset))

    def learn(self, commands: Iterable[Command]) -> None:
        """Commands that are not the ruleset's own, such as an upper layer's."""
        examples = self.ruleset.examples
        shared = (replace(command, examples=examples.get(command.verb, command.examples)) for command in commands)
        self.vocabulary = Vocabulary([*self.vocabulary.commands, *shared])
        self._view = self._ahead = None

    # Sending

    def send(self, line: str, *, by: str = UMPIRE, bare_answers: bool = False) -> Reply:
        """Carries out a line, all or nothing, and saves it before replying.

        `by` names a side, whose rights and view then apply in place of the umpire's. With `bare_answers`, an answer
        to the open question may leave out its `=`.
        """
        senders = [UMPIRE, *self.ruleset.sides(self.position.table)]
        if by not in senders:
            refusal = f"There is no sender {quoted(str(by))}. Choose {listed(senders, 'or')}."
            return Reply(False, [Entry(refusal, "refusal")], None)
        line = self._offers.pop(by, {}).get(line.strip(), line)
        reply = self._carry_out(line, by, bare_answers)
        self.tutorial.follow(
            (reply.read_as or line) if by == UMPIRE else "",
            self.vocabulary,
            self.position.table.turn,
            accepted=reply.ok,
        )
        for watcher in self.watchers:
            watcher()
        return reply

    def work_ahead(self, line: str, copy: "Game | None" = None) -> None:
        """Works out a line that is still being typed, so that sending it has only to save it. Nothing changes.

        Another thread passes its own `copy` of the game. Its work is kept only if the game has not moved on.
        """
        source, self._ahead = copy or self, None
        executor = source.executor()
        # If the line is sent, its fault is reported then.
        with suppress(Exception):
            executor.run(executor.parse(line), bare_answers=True)
            ahead = _WorkedAhead(line, executor, self._view_from(executor))
            # What an effect has checked of the world outside may not stay true.
            if not executor.effects and source.position is self.position and source.clients is self.clients:
                self._ahead = ahead

    def _carry_out(self, line: str, sender: str, bare_answers: bool) -> Reply:
        executor, ahead, self._ahead = self.executor(sender), self._ahead, None
        try:
            if ahead and (ahead.line, UMPIRE, True) == (line, sender, bare_answers):
                executor, view = ahead.executor, ahead.view
                self.commit(executor, line, view)
            else:
                executor.run(executor.parse(line), bare_answers=bare_answers)
                # A table that cannot be shown must not be saved.
                self.commit(executor, line, self._view_from(executor) if executor.events and self.journal else None)
            viewer, changed = executor.viewer, bool(executor.events)
            entries = effects.carry_out(executor.output, executor.data, viewer, saved=changed)
        except Refusal as refusal:
            entry, misread = self._refused(refusal, line, executor), isinstance(refusal, Malformed)
            question, secret = self.question_for(sender), executor.secret
            data = {}
            if isinstance(refusal, Ambiguous) and entry.text == str(refusal):
                self._offers[sender] = {str(number): each for number, each in enumerate(refusal.lines, start=1)}
                data["choices"] = refusal.lines
            return Reply(False, [entry], question, data, secret=secret, misread=misread and not secret)
        except Exception:
            # A fault in one rule must not end the game.
            entry = Entry(report_crash(line), "refusal")
            return Reply(False, [entry], self.question_for(sender), secret=executor.secret)
        shown, question = [entry for entry in entries if may_see(viewer, entry.audience)], self.question_for(sender)
        is_masked = executor.secret and viewer != sender
        read_as = in_public([part.secretly() for part in executor.read_as[:1]]) if is_masked else executor.plain_line
        return Reply(True, shown, question, executor.data, changed, executor.secret, False, executor.requests, read_as)

    def commit(self, executor: Executor, line: str = "", view: View | None = None) -> None:
        """Saves a line's work, and only then makes it the game's. `view` is the umpire's, if it has been made."""
        if executor.events:
            log = [*self._echo(executor, line), *executor.log]
            if self.journal:
                record = {"turn": executor.position.table.turn, "events": executor.events}
                self.journal.append({**record, "log": [_entry_data(entry) for entry in log]})
            self._forget_old_rulings()
            self.entries += log
        if executor.events or executor.clients[UMPIRE].viewer != self.viewer:
            self._view = view
        self.position, self.clients = executor.position, executor.clients
        if self.journal and executor.sender == UMPIRE:
            executor.output += (Entry(notice, "warning", executor.viewer) for notice in self.journal.take_notices())

    def _echo(self, executor: Executor, line: str) -> list[Entry]:
        was_read, sender = any(part.was_read for part in executor.read_as), executor.sender
        text = executor.plain_line if was_read else "; ".join(split_line(line))
        if sender != UMPIRE:
            text = f"{self.ruleset.sides(self.position.table)[sender].title}: {text}"
        return [Entry(text, "order", sender if executor.secret else PUBLIC)] if line else []

    def _forget_old_rulings(self) -> None:
        for number in range(self._forgotten, len(self.entries) - _REMEMBERED):
            self.entries[number] = self.entries[number]._replace(ruling=None)
            self._forgotten = number + 1

    def _refused(self, refusal: Refusal, line: str, executor: Executor) -> Entry:
        """Keeps its working for `why`."""
        sender, keeper = executor.sender, self.ruleset.keeper
        client, ruling = self._client(sender), refusal.ruling if isinstance(refusal, Breach) else None
        entry = Entry(str(refusal), "refusal", client.viewer, ruling)
        if executor.secret and not may_see(client.viewer, keeper):
            kept = entry._replace(audience=keeper, ruling=(ruling or Ruling(verdict="")).but(verdict=str(refusal)))
            client, entry = client.after_secret_rulings([kept]), Entry(secrecy.REFUSED, "refusal", client.viewer)
        elif ruling:
            client = Client(client.viewer, (entry,), refused=line)
        self.clients = {**self.clients, sender: client}
        return entry

    def executor(self, sender: str = UMPIRE) -> Executor:
        """For trying things out. Nothing that it does counts until it is committed."""
        return Executor(self.ruleset, self.vocabulary, self.position, self.clients, sender, self.bots)

    # Looking

    def _client(self, sender: str) -> Client:
        return self.clients.get(sender) or Client(sender)

    def looking(self, viewer: str = "") -> AnyPlay:
        return self.executor().looking(viewer)

    def question_for(self, sender: str) -> OpenQuestion | None:
        paused = self.position.paused
        return OpenQuestion.of(paused.question, self._client(sender).viewer) if paused else None

    @property
    def dice(self) -> str:
        return self.position.history.dice

    # What the umpire's own screen shows

    @property
    def viewer(self) -> str:
        return self.clients[UMPIRE].viewer

    @property
    def question(self) -> OpenQuestion | None:
        return self.question_for(UMPIRE)

    @property
    def log(self) -> list[Entry]:
        return [entry._replace(ruling=None) for entry in self.entries if may_see(self.viewer, entry.audience)]

    @property
    def view(self) -> View:
        self._view = self._view or self._view_from(self.executor())
        return self._view

    def _view_from(self, executor: Executor) -> View:
        umpire, verbs = executor.fork(UMPIRE), [command.verb for command in self.vocabulary.commands]
        view = view_for(umpire.looking().state, self.ruleset, umpire.viewer)
        prompt = self.bots.prompt(umpire) if self.bots else ""
        return replace(view, prompt=prompt or view.prompt, words={**view.words, "verb": verbs})

    def is_secret(self, line: str) -> bool:
        """Whether a line, even part-typed, should be masked from those who can see this view."""
        play, parts = self.executor().playing(), (text.lstrip() for text in line.split(";"))
        begun = (self.vocabulary.parse(text) for text in parts if " " in text or text.startswith(SECRETLY))
        return not play.insider and any(secrecy.judged(play, self.vocabulary, part).secret for part in begun)

    def completions(self, text: str) -> list[str]:
        """The words that could finish the last word of a part-typed line."""
        command = text.rpartition(";")[2].lstrip()
        partial, question = command.lower().rpartition(" ")[2].lstrip("="), self.question
        words = [word for word in question.words if word.startswith(partial)] if question else []
        if command.startswith("=") or (words and not self.vocabulary.get(command.partition(" ")[0])):
            return words
        return self.vocabulary.completions(command, self.view)

    def close(self) -> None:
        self.on_close.close()
        if self.journal:
            self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _entry_data(entry: Entry) -> dict[str, Any]:
    data: dict[str, Any] = {"text": entry.text, "tone": entry.tone, "audience": entry.audience}
    if entry.ruling:
        data["ruling"] = entry.ruling.model_dump(mode="json", exclude_defaults=True)
    return data
