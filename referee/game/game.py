"""A game: a line in, a reply out. Keyboard, script and test all come through `send`."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from copy import copy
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
from referee.game.commands.help import with_examples_for
from referee.game.commands.shared_commands import shared_commands
from referee.game.crashes import report_crash
from referee.game.executor import Bots, Executor
from referee.game.players import take_back, turns
from referee.game.players.laptop import refuse_laptop_commands
from referee.game.position import Position
from referee.game.replies import OpenQuestion, Reply
from referee.game.tutorial import Tutorial
from referee.reading.troubles import Ambiguous
from referee.saves.journal import Journal

_REMEMBERED = 100
"""So many of the log's latest entries keep their rulings in memory. The save has them all."""
_REMOTE = "the umpire's page"
"""Its key among the clients."""


class _WorkedAhead(NamedTuple):
    line: str
    start: Position
    executor: Executor
    view: View


class _Sent(NamedTuple):
    line: str
    sender: str = UMPIRE
    bare_answers: bool = False
    remote: bool = False
    """It comes from the umpire's page."""
    receipt: str = ""

    @property
    def client(self) -> str:
        return _REMOTE if self.remote else self.sender


class Game:
    def __init__(
        self, ruleset: AnyRuleset, position: Position, journal: Journal | None = None, rulings: tuple[Entry, ...] = ()
    ) -> None:
        self.ruleset, self.position, self.journal = ruleset, position, journal
        self.clients = {name: Client(name, rulings) for name in (UMPIRE, *ruleset.sides(position.table))}
        """By sender."""
        self.vocabulary = Vocabulary(map(self._in_this_game, ruleset.commands))
        self.notices: list[str] = []
        """What the umpire should know about the opening of this save."""
        self.entries: list[Entry] = []
        self.tutorial = Tutorial(ruleset.scenario.steps, position.table.turn)
        self.watchers: list[Callable[[], None]] = []
        """Called after every line, on the thread that sent it."""
        self.allowed: frozenset[str] = frozenset()
        """Those who give their own orders, from their pages."""
        self.lock = threading.RLock()
        """Held while a line is carried out, so that lines from several threads take turns."""
        self._last_lines: dict[str, take_back.LastLine] = {}
        """By side, the line that it may be able to take back."""
        self.bots: Bots | None = None
        self.extras: dict[type, Any] = {}
        """What upper layers keep for their own commands, by its type."""
        self.on_close = ExitStack()
        self._offers: dict[str, dict[str, str]] = {}
        """By sender, the readings of his last line, under the numbers that pick them."""
        self._forgotten = 0
        self._view: View | None = None
        self._ahead: _WorkedAhead | None = None
        self.learn(shared_commands(ruleset))

    def _in_this_game(self, command: Command) -> Command:
        return with_examples_for(command, self.ruleset, self.position.table)

    def learn(self, commands: Iterable[Command]) -> None:
        """Commands that are not the ruleset's own, such as an upper layer's."""
        examples = self.ruleset.examples
        shared = (replace(command, examples=examples.get(command.verb, command.examples)) for command in commands)
        extensions = {extension.verb: extension for extension in self.ruleset.extensions}
        shared = (each.extended(extensions[each.verb]) if each.verb in extensions else each for each in shared)
        self.vocabulary = Vocabulary([*self.vocabulary.commands, *map(self._in_this_game, shared)])
        self._view = self._ahead = None

    def allow(self, senders: Iterable[str]) -> None:
        self.allowed, self._view, self._ahead = frozenset(senders), None, None

    # Sending

    def send(
        self, line: str, *, by: str = UMPIRE, bare_answers: bool = False, remote: bool = False, receipt: str = ""
    ) -> Reply:
        """Carries out a line, all or nothing, and saves it before replying.

        `by` names a side, whose rights and view then apply in place of the umpire's. With `bare_answers`, an answer
        to the open question may leave out its `=`. A `remote` umpire has the umpire's view whatever the laptop shows,
        and none of the laptop's own commands. A `receipt` is saved with the line.
        """
        sent = _Sent(line, by, bare_answers, remote and by == UMPIRE, receipt)
        with self.lock:
            with self._as_remote_umpire() if sent.remote else nullcontext():
                reply = self._send(sent)
            for watcher in self.watchers:
                watcher()
            return reply

    @contextmanager
    def _as_remote_umpire(self) -> Iterator[None]:
        """The page's client takes the place of the laptop's, for one line."""

        def swap() -> None:
            page = self.clients.get(_REMOTE, Client(UMPIRE))
            self.clients, self._view = {**self.clients, UMPIRE: page, _REMOTE: self.clients[UMPIRE]}, None

        swap()
        try:
            yield
        finally:
            swap()

    def _send(self, sent: _Sent) -> Reply:
        by = sent.sender
        senders = [UMPIRE, *self.ruleset.sides(self.position.table)]
        if by not in senders:
            refusal = f"There is no sender {quoted(str(by))}. Choose {listed(senders, 'or')}."
            return Reply(False, [Entry(refusal, "refusal")], None)
        line = self._offers.pop(sent.client, {}).get(sent.line.strip(), sent.line)
        reply = self._carry_out(sent._replace(line=line))
        self.tutorial.follow(
            (reply.read_as or line) if by == UMPIRE else "",
            self.vocabulary,
            self.position.table.turn,
            accepted=reply.ok,
        )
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
            ahead = _WorkedAhead(line, source.position, executor, self._view_from(executor))
            # What an effect has checked of the world outside may not stay true.
            if not executor.effects and source.position is self.position and source.clients is self.clients:
                self._ahead = ahead

    def _run(self, executor: Executor, sent: _Sent) -> None:
        parts = executor.parse(sent.line)
        if sent.sender != UMPIRE and take_back.is_undo(parts):
            take_back.take_back_own(executor, self._last_lines.get(sent.sender))
            executor.read_as += parts
            return
        if sent.remote:
            refuse_laptop_commands(parts)
        executor.run(parts, bare_answers=sent.bare_answers)
        if sent.remote:
            # Other words may have come to the same thing.
            refuse_laptop_commands(executor.read_as)

    def _carry_out(self, sent: _Sent) -> Reply:
        line, sender = sent.line, sent.sender
        executor, ahead, self._ahead = self.executor(sender), self._ahead, None
        try:
            if ahead and ahead.start is self.position and sent == _Sent(ahead.line, bare_answers=True):
                executor, view = ahead.executor, ahead.view
                self._commit(executor, sent, view)
            else:
                self._run(executor, sent)
                # A table that cannot be shown must not be saved.
                self._commit(executor, sent, self._view_from(executor) if executor.events and self.journal else None)
            viewer, changed = executor.viewer, bool(executor.events)
            entries = effects.carry_out(executor.output, executor.data, viewer, saved=changed)
        except Refusal as refusal:
            return self._reply_to_refused(refusal, sent, executor)
        except Exception:
            # A fault in one rule must not end the game.
            entry = Entry(report_crash(line), "refusal")
            return Reply(False, [entry], self.question_for(sender), secret=executor.secret)
        shown, question = [entry for entry in entries if may_see(viewer, entry.audience)], self.question_for(sender)
        is_masked = executor.secret and viewer != sender
        read_as = in_public([part.secretly() for part in executor.read_as[:1]]) if is_masked else executor.plain_line
        return Reply(True, shown, question, executor.data, changed, executor.secret, False, executor.requests, read_as)

    def _reply_to_refused(self, refusal: Refusal, sent: _Sent, executor: Executor) -> Reply:
        """It may leave offers, which the sender's next line can take with one key."""
        entry, data, secret = self._refused(refusal, sent.line, executor), {}, executor.secret
        if isinstance(refusal, Ambiguous) and entry.text == str(refusal):
            self._offers[sent.client] = {str(number): each for number, each in enumerate(refusal.lines, start=1)}
            data["choices"] = refusal.lines
        if isinstance(refusal, Breach) and entry.text == str(refusal) and refusal.forced_line:
            self._offers[sent.client] = {"!": refusal.forced_line}
            if split_line(refusal.forced_line)[1:]:
                entry = entry._replace(text=f"{entry.text} Nothing on the line has been done.")
        misread = isinstance(refusal, Malformed) and not secret
        return Reply(False, [entry], self.question_for(sent.sender), data, secret=secret, misread=misread)

    def commit(self, executor: Executor) -> None:
        """Saves an executor's work, and only then makes it the game's."""
        self._commit(executor, _Sent(""), None)

    def _commit(self, executor: Executor, sent: _Sent, view: View | None) -> None:
        """`view` is the umpire's, if it has been made."""
        if executor.events:
            log = [*self._echo(executor, sent), *executor.log]
            if self.journal:
                record = {"turn": executor.position.table.turn, "events": executor.events}
                record |= {"receipt": sent.receipt} if sent.receipt else {}
                self.journal.append({**record, "log": [_entry_data(entry) for entry in log]})
            self._forget_old_rulings()
            self.entries += log
            self._note_last_line(executor, log)
        if executor.events or executor.clients[UMPIRE].viewer != self.viewer:
            self._view = view
        self.position, self.clients = executor.position, executor.clients
        if self.journal and executor.sender == UMPIRE:
            executor.output += (Entry(notice, "warning", executor.viewer) for notice in self.journal.take_notices())

    def _note_last_line(self, executor: Executor, log: list[Entry]) -> None:
        """A side can take back nothing once it has heard of a later line."""
        lines, sender = self._last_lines.items(), executor.sender
        kept = {side: last for side, last in lines if not any(may_see(side, entry.audience) for entry in log)}
        if sender != UMPIRE and not take_back.is_undo(executor.read_as):
            kept[sender] = take_back.LastLine.of(self.position, executor)
        self._last_lines = kept

    def _echo(self, executor: Executor, sent: _Sent) -> list[Entry]:
        line = sent.line
        was_read, sender = any(part.was_read for part in executor.read_as), executor.sender
        text = executor.plain_line if was_read else "; ".join(split_line(line))
        if sender != UMPIRE:
            text = f"{self.ruleset.sides(self.position.table)[sender].title}: {text}"
        elif sent.remote:
            text = f"Umpire: {text}"
        return [Entry(text, "order", sender if executor.secret else PUBLIC)] if line else []

    def _forget_old_rulings(self) -> None:
        for number in range(self._forgotten, len(self.entries) - _REMEMBERED):
            self.entries[number] = self.entries[number]._replace(ruling=None)
            self._forgotten = number + 1

    def _refused(self, refusal: Refusal, line: str, executor: Executor) -> Entry:
        """Keeps its working for `why`."""
        sender, keeper = executor.sender, self.ruleset.keeper
        client, ruling = self._client(sender), refusal.ruling if isinstance(refusal, Breach) else None
        text = f"{ruling.verdict} Only the umpire can override that." if ruling and sender != UMPIRE else str(refusal)
        entry = Entry(text, "refusal", client.viewer, ruling)
        if executor.secret and not may_see(client.viewer, keeper):
            kept = entry._replace(audience=keeper, ruling=(ruling or Ruling(verdict="")).but(verdict=str(refusal)))
            client, entry = client.after_secret_rulings([kept]), Entry(secrecy.REFUSED, "refusal", client.viewer)
        elif ruling:
            client = Client(client.viewer, (entry,), refused=line)
        self.clients = {**self.clients, sender: client}
        return entry

    def executor(self, sender: str = UMPIRE) -> Executor:
        """For trying things out. Nothing that it does counts until it is committed."""
        return Executor(
            self.ruleset, self.vocabulary, self.position, self.clients, sender, self.bots, self.extras, self.allowed
        )

    # Looking

    def _client(self, sender: str) -> Client:
        return self.clients.get(sender) or Client(sender)

    def looking(self, viewer: str = "") -> AnyPlay:
        return self.executor().looking(viewer)

    def copy_for(self, ruleset: AnyRuleset, viewer: str = "") -> "Game":
        """For another thread, with that thread's own ruleset, to look at and try lines on. It may have another view."""
        game = copy(self)
        game.ruleset, game.lock = ruleset, threading.RLock()
        if viewer:
            game.clients = {**self.clients, UMPIRE: Client(viewer)}
            game._view = self._view if viewer == self.viewer else None
        return game

    def can_take_back(self, side: str) -> bool:
        return not take_back.obstacle(self.executor(side), self._last_lines.get(side))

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
        with self.lock:
            self._view = self._view or self._view_from(self.executor())
            return self._view

    def _view_from(self, executor: Executor) -> View:
        umpire, verbs = executor.fork(UMPIRE), [command.verb for command in self.vocabulary.commands]
        view = view_for(umpire.looking().state, self.ruleset, umpire.viewer)
        prompt = self.bots.prompt(umpire) if self.bots else ""
        table = umpire.position.table
        if table.up and table.up == turns.unseen_side(self.ruleset, self.allowed, table):
            prompt = prompt or f"The {view.sides[table.up]} act or pass, from their own page. next ends the turn."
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
        with self.lock:
            if self.journal:
                self.journal.close()

    def take_notices(self) -> list[str]:
        """What has happened to the save's file that the umpire has not been told."""
        with self.lock:
            return self.journal.take_notices() if self.journal else []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _entry_data(entry: Entry) -> dict[str, Any]:
    data: dict[str, Any] = {"text": entry.text, "tone": entry.tone, "audience": entry.audience}
    if entry.is_outcome:
        data["is_outcome"] = True
    if entry.ruling:
        data["ruling"] = entry.ruling.model_dump(mode="json", exclude_defaults=True)
    return data
