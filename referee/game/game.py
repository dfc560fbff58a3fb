"""A game: a line in, a reply out. Keyboard, script and test all come through `send`."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any, Self

from referee.common.errors import Malformed, Refusal
from referee.engine.audience import PUBLIC, SECRETLY, UMPIRE, may_see
from referee.engine.builtin import corrections, customising, hex_layout, layout, looks, positions
from referee.engine.commands.command import Command, Kind
from referee.engine.commands.parsing import Vocabulary
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Breach, Entry, Ruling
from referee.engine.viewing import view_of
from referee.engine.views import View
from referee.game import controls, secrecy, undo
from referee.game.crashes import report_crash
from referee.game.executor import Deputy, Draft
from referee.game.lines import split_line
from referee.game.own_scenarios import save, save_with_map
from referee.game.position import Position
from referee.game.replies import OpenQuestion, Reply
from referee.game.tape import tape
from referee.game.tutorial import Tutorial
from referee.saves.journal import Journal

_MEASURED = [*corrections.MEASURED, *positions.COMMANDS, tape, *layout.COMMANDS, *customising.MEASURED]
_SHARED = [
    *looks.COMMANDS,
    *corrections.COMMANDS,
    *customising.COMMANDS,
    *undo.COMMANDS,
    *controls.COMMANDS,
]
_REMEMBERED = 100


class Game:
    def __init__(self, ruleset: AnyRuleset, position: Position, journal: Journal | None = None) -> None:
        self.ruleset, self.position, self.journal = ruleset, position, journal
        self.vocabulary = Vocabulary(ruleset.commands)
        self.notices: list[str] = []
        """What the umpire should know about the opening of this save."""
        self.entries: list[Entry] = []
        self.tutorial = Tutorial(ruleset.scenario.steps, position.table.turn)
        self.watchers: list[Callable[[], None]] = []
        """Called after every line."""
        self.deputy: Deputy | None = None
        self.on_close = ExitStack()
        self._forgotten = 0
        self._view: tuple[object, str, View] | None = None
        self._ready: tuple[Position, str, Draft, View] | None = None
        on_hexes = ruleset.scenario.ON_HEXES
        self.learn([*hex_layout.COMMANDS, *_SHARED, save_with_map] if on_hexes else [*_MEASURED, *_SHARED, save])

    def learn(self, commands: Iterable[Command]) -> None:
        """Commands that are not the ruleset's own, such as an upper layer's."""
        examples = self.ruleset.examples
        shared = (replace(command, examples=examples.get(command.verb, command.examples)) for command in commands)
        self.vocabulary = Vocabulary([*self.vocabulary.commands, *shared])
        self._view = None

    def send(self, line: str, *, bare_answers: bool = False) -> Reply:
        """Carries out a line, all or nothing, and saves it before replying.

        With `bare_answers`, an answer to the open question may leave out its `=`.
        """
        reply = self._carry_out(line, bare_answers)
        self.tutorial.follow(line, self.vocabulary, self.position.table.turn, accepted=reply.ok)
        for watcher in self.watchers:
            watcher()
        return reply

    def work_ahead(self, line: str) -> None:
        """Drafts a line that is still being typed, so that sending it has only to save it. Nothing changes or shows."""
        draft, waiting, self._ready = self.draft(), self.position.history.waiting, None
        # If the line is sent, its fault is reported then.
        with suppress(Exception):
            commands = split_line(line)
            every = [*commands, *(waiting.then if waiting else ())]
            verbs = (self.vocabulary.get(text.lstrip(SECRETLY + " ").partition(" ")[0].rstrip("!")) for text in every)
            # These reach beyond a draft, to files and the network.
            if not any(command and command.kind is Kind.GAME for command in verbs):
                draft.run(commands, bare_answers=True)
                self._ready = (self.position, line, draft, self._view_from(draft))

    def _carry_out(self, line: str, bare_answers: bool) -> Reply:
        draft, ready, self._ready = self.draft(), self._ready, None
        try:
            commands = split_line(line)
            if ready and bare_answers and ready[0] is self.position and ready[1] == line:
                draft = ready[2]
                self._view = (draft.position.table, self.viewer, ready[3])
            else:
                draft.run(commands, bare_answers=bare_answers)
                if draft.events and self.journal:
                    # A table that cannot be shown must not be saved.
                    self._view = (draft.position.table, draft.position.viewer, self._view_from(draft))
            self.adopt(draft, "; ".join(commands))
        except Refusal as refusal:
            entry, misread = self._refused(refusal, line, secret=draft.secret), isinstance(refusal, Malformed)
            return Reply(False, [entry], self.question, secret=draft.secret, misread=misread and not draft.secret)
        except Exception:
            # A fault in one rule must not end the game.
            return Reply(False, [Entry(report_crash(line), "refusal")], self.question, secret=draft.secret)
        entries = [entry for entry in draft.entries if may_see(self.viewer, entry.audience)]
        return Reply(True, entries, self.question, draft.data, changed=bool(draft.events), secret=draft.secret)

    def _refused(self, refusal: Refusal, line: str, *, secret: bool) -> Entry:
        """Keeps its working for `why`."""
        ruling = refusal.ruling if isinstance(refusal, Breach) else None
        entry, keeper = Entry(str(refusal), "refusal", self.viewer, ruling), self.ruleset.keeper
        if secret and not may_see(self.viewer, keeper):
            kept = entry._replace(audience=keeper, ruling=(ruling or Ruling(verdict="")).but(verdict=str(refusal)))
            shown = (earlier for earlier in self.position.last_rulings if may_see(self.viewer, earlier.audience))
            self.position = self.position._replace(last_rulings=(kept, *shown))
            return Entry(secrecy.REFUSED, "refusal", self.viewer)
        if ruling:
            self.position = self.position._replace(last_rulings=(entry,), ruled_on=None, refused=line)
        return entry

    def is_secret(self, line: str) -> bool:
        """Whether a line, even part-typed, should be masked from those who can see this view."""
        play, commands = self.draft().playing(), (text.lstrip() for text in line.split(";"))
        begun = (text for text in commands if " " in text or text.startswith(SECRETLY))
        return not may_see(self.viewer, self.ruleset.keeper) and any(
            secrecy.is_secret(play, self.vocabulary, text) for text in begun
        )

    def draft(self) -> Draft:
        return Draft(self.ruleset, self.vocabulary, self.position, self.deputy)

    def adopt(self, draft: Draft, line: str) -> None:
        if draft.events:
            echo = [Entry(line, "order", UMPIRE if draft.secret else PUBLIC)] if line else []
            if self.journal:
                log = [_entry_data(entry) for entry in (*echo, *draft.log)]
                self.journal.append({"turn": draft.position.table.turn, "events": draft.events, "log": log})
            self._forget_old_working()
            self.entries += [*echo, *draft.log]
        if draft.position.history.bots is not self.position.history.bots:
            self._view = None
        self.position = draft.position

    def _forget_old_working(self) -> None:
        """The save has it all. Only the latest rulings are still drawn."""
        for number in range(self._forgotten, len(self.entries) - _REMEMBERED):
            self.entries[number] = self.entries[number]._replace(ruling=None)
            self._forgotten = number + 1

    @property
    def viewer(self) -> str:
        return self.position.viewer

    @property
    def dice(self) -> str:
        return self.position.history.dice

    @property
    def question(self) -> OpenQuestion | None:
        paused = self.position.paused
        return OpenQuestion.of(paused.question, self.viewer) if paused else None

    @property
    def log(self) -> list[Entry]:
        return [entry._replace(ruling=None) for entry in self.entries if may_see(self.viewer, entry.audience)]

    @property
    def view(self) -> View:
        table = self.position.table
        if not self._view or self._view[0] is not table or self._view[1] != self.viewer:
            self._view = (table, self.viewer, self._view_from(self.draft()))
        return self._view[2]

    def _view_from(self, draft: Draft) -> View:
        view, verbs = view_of(draft.looking()), [command.verb for command in self.vocabulary.commands]
        prompt = self.deputy.prompt(draft) if self.deputy else ""
        return replace(view, prompt=prompt or view.prompt, words={**view.words, "verb": verbs})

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
