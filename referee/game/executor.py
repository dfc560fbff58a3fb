"""One line being carried out. Nothing in a draft counts until the game has saved and adopted it."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, SECRETLY, may_see
from referee.engine.commands.command import Kind
from referee.engine.commands.parsing import Order, Vocabulary
from referee.engine.drift import drift_of, new_errors
from referee.engine.play import AnyPlay
from referee.engine.questions import Answer, Pause, Question
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Entry
from referee.engine.state import State
from referee.game.lines import split_line
from referee.game.position import Paused, Position
from referee.game.transaction import Minutes
from referee.saves.diffs import difference
from referee.saves.history import Waiting


class Deputy(Protocol):
    """Whoever plays the sides that have been handed to the program."""

    def take_the_step(self, draft: "Draft") -> bool:
        """Returns whether it has used a `next` for an activation of its own."""

    def answers(self, draft: "Draft", question: Question[Any], table: State[Any]) -> Iterable[str]:
        """None, unless the question is for one of its sides."""

    def prompt(self, draft: "Draft") -> str: ...


class Draft(Minutes):
    def __init__(
        self, ruleset: AnyRuleset, vocabulary: Vocabulary, position: Position, deputy: Deputy | None = None
    ) -> None:
        super().__init__(ruleset, vocabulary, position)
        self.deputy = deputy
        self._restarted = self._by_a_bot = False

    # Taking commands

    def run(self, commands: list[str], *, bare_answers: bool = False) -> None:
        """Carries out a chain. One of its own commands that asks a question makes the rest wait."""
        if commands and commands[0].startswith(SECRETLY):
            commands = [SECRETLY + text.lstrip(SECRETLY + " ") for text in commands]
        # Settled first, as the line is echoed even if its secret part waits or is never reached.
        self.secret = self._is_secret(*commands)
        for text in commands[1:]:
            # A misspelt verb should not wait to be found until after a question.
            if not _is_answer(text):
                self.vocabulary.order(text)
        for number, text in enumerate(commands):
            asked_before, self._restarted = self.position.history.waiting, False
            self._take(self._marked(text), bare_answers and number == 0)
            waiting, rest = self.position.history.waiting, commands[number + 1 :]
            asked_anew = waiting is not asked_before and not self._restarted
            if rest and waiting and asked_anew and not _is_answer(rest[0]):
                self.wait(waiting.but(then=(*waiting.then, *map(self._marked, rest))))
                return

    def _take(self, text: str, bare_answer: bool) -> None:
        self.secret |= text.startswith(SECRETLY)
        if _is_answer(text):
            sign, _, answer = text.partition("=")
            self._answer(sign.strip() + answer.strip())
        elif bare_answer and self.position.paused and not self._is_plainly_a_command(text):
            self._answer_or_command(text)
        else:
            self._command(text)

    def _is_plainly_a_command(self, text: str) -> bool:
        """`c w1 a` is a whole charge order, though it would also pass as units that answer the question."""
        try:
            order = self.vocabulary.order(text)
            order.command.read(self.playing(order), order.words)
        except Refusal:
            return False
        optional = self.position.paused and self.position.paused.question.passing is not None
        return order.command.verb == "undo" or bool(order.command.kind is Kind.ORDER and order.words and optional)

    def _answer_or_command(self, text: str) -> None:
        """A unit may share its name with a verb, as `c` does, so the question has first claim."""
        try:
            self._answer(text)
        except Refusal as refusal:
            verb, paused = text.lstrip(SECRETLY + " ").partition(" ")[0].rstrip("!").lower(), self.position.paused
            if not self.vocabulary.get(verb):
                raise
            try:
                self._command(text)
            except Refusal:
                if paused and verb in paused.question.words:
                    raise refusal from None
                raise

    def _command(self, text: str) -> None:
        order = self.vocabulary.order(text)
        kind, paused = order.command.kind, self.position.paused
        if kind is Kind.GAME:
            order.command.run(self, self.looking(), order.words)
        elif kind is Kind.LOOK:
            self._look(order)
        elif not paused:
            deputy = self.deputy if order.command.verb == "next" and not self._by_a_bot else None
            if not (deputy and deputy.take_the_step(self)):
                self._attempt(Waiting(command=text))
        elif kind is Kind.CORRECTION:
            self._correct(text, order)
        elif (claimed := paused.question.claims(order.command.verb, order.words)) is not None:
            self._answer(SECRETLY * order.secretly + claimed + "!" * order.forced)
        else:
            self._pass_questions_for(text, order, paused.question)

    def _look(self, order: Order) -> None:
        play = self.looking()
        order.command.run(play, play, order.words)
        self.entries += play.entries
        self._take_results(play)

    def _correct(self, text: str, order: Order) -> None:
        """Corrects the table as it was before the waiting command, and then starts that again."""
        # Only one question can be open, so the program rolls any loose dice.
        play = self.playing(order, self.position.state)
        try:
            order.command.run(play, play, order.words)
        except Refusal:
            if not self._works_mid_command(order):
                raise
            raise Refusal("That depends on the waiting command. Answer its question first, or undo it.") from None
        self._commit(text, play, [])
        self.restart()

    def _works_mid_command(self, order: Order) -> bool:
        play = self.playing(order)
        try:
            order.command.run(play, play, order.words)
        except Refusal:
            return False
        return True

    def _pass_questions_for(self, text: str, order: Order, question: Question[Any]) -> None:
        if question.passing is None:
            raise Refusal("Answer the question first: = alone takes the default, and undo cancels the command.")
        self._answer(question.passing)
        waiting, paused = self.position.history.waiting, self.position.paused
        if waiting and paused and paused.question.passing is None:
            # Passing led to a required question, so the command waits behind it, if it can be read.
            order.command.read(self.playing(order), order.words)
            self.wait(waiting.but(then=(*waiting.then, text)))
        else:
            self._command(text)

    def _answer(self, text: str) -> None:
        waiting, paused = self.position.history.waiting, self.position.paused
        if not waiting or not paused:
            raise Refusal("No question is waiting for an answer. Type a command, or help.")
        try:
            self._attempt(waiting.but(answers=(*waiting.answers, Answer(key=waiting.asks, text=text))))
        except Refusal as refusal:
            if text.strip(SECRETLY):
                raise
            # The default always answers, so it is the command that is at fault. Left waiting, it would be a dead end.
            self._drop(waiting, refusal)

    def _drop(self, waiting: Waiting, refusal: Refusal) -> None:
        self.wait(None)
        dropped = [waiting.command, *waiting.then]
        self._explain(f"'{self.in_public(*dropped)}' no longer stands, and is dropped.", refusal, dropped, "warning")

    def restart(self) -> None:
        """Runs the waiting command again, keeping the answers to questions that have not changed."""
        if waiting := self.position.history.waiting:
            self._restarted = True
            try:
                self._attempt(waiting)
            except Refusal as refusal:
                self._drop(waiting, refusal)

    # Running one of them

    def rehearse(self, waiting: Waiting) -> tuple[AnyPlay, Question[Any] | None]:
        position, order, failed = self.position, self.vocabulary.order(waiting.command), list[Answer]()

        def advice(question: Question[Any], table: State[Any]) -> Iterator[str]:
            answers = self.deputy.answers(self, question, table) if self.deputy else ()
            return (text for text in answers if Answer(key=question.key, text=text) not in failed)

        while True:
            play = self.playing(
                order,
                position.state,
                table_dice=position.history.dice == "table",
                answers=waiting.answers,
                adviser=advice,
            )
            try:
                order.command.run(play, play, order.words)
            except Pause as pause:
                return play, pause.question
            except Refusal:
                if not play.advised:
                    raise
                # A bot's answer that leads nowhere must not cost another player his order.
                failed.append(play.advised)
            else:
                return play, None

    def _attempt(self, waiting: Waiting) -> None:
        play, question = self.rehearse(waiting)
        shown = self.position.paused.entries if self.position.paused else []
        if question:
            self.wait(waiting.but(answers=tuple(play.answers), asks=question.key))
            self.update(paused=Paused(question, play.state, play.entries))
            self.note_down(_news(shown, play.entries))
            self._take_results(play)
            return
        if self.position.paused:
            self.wait(None)
        self._commit(waiting.command, play, shown)
        if waiting.then:
            self.go_on(list(waiting.then))

    def _commit(self, text: str, play: AnyPlay, shown: list[Entry]) -> None:
        before = self.position.state
        self._estimate(self.vocabulary.order(text), play)
        self.ruleset.settle(play, before)
        after = play.finished()
        answers = [answer.text for answer in play.answers]
        if play.entries and all(entry.audience != PUBLIC for entry in play.entries):
            # If the players may hear nothing of what it did, they should not read the order either.
            text, self.secret = SECRETLY + text, True
        self.record("do", command=self.in_public(text), answers=answers, changes=difference(before, after))
        self.update(state=after)
        self.note_down(_news(shown, play.entries))
        viewer = self.position.viewer
        if not any(may_see(viewer, audience) for audience in (play.audience, *(e.audience for e in play.entries))):
            self.tell("Done in secret.")
        self._take_results(play, self.position.history.done)

    def _estimate(self, order: Order, play: AnyPlay) -> None:
        if rule := drift_of(play.book):
            played = order.command.kind is Kind.ORDER and bool(self.position.state.turn)
            errors = new_errors(rule, self.position.state, play.state, play.errors, played=played)
            play.change_each({name: {"error": error} for name, error in errors.items()})

    def go_on(self, commands: list[str]) -> None:
        """The rest of a chain. If it is refused, the answer that released it still stands."""
        rest = Draft(self.ruleset, self.vocabulary, self.position, self.deputy)
        try:
            rest.run(commands)
        except Refusal as refusal:
            self.data["refused"] = self.in_public(*commands)
            self._explain(f"Not done: {self.data['refused']}.", refusal, commands, "refusal")
            return
        self.data |= rest.data
        self._take_over(rest)

    def play_for(self, side: str, line: str) -> bool:
        """A line from a side's bot, which may name all that the side knows. Returns whether it was accepted."""
        viewer = self.position.viewer
        rest = Draft(self.ruleset, self.vocabulary, self.position._replace(viewer=side), self.deputy)
        rest._by_a_bot = True
        try:
            rest.run(split_line(line))
        except Refusal:
            return False
        audience = self.ruleset.keeper if rest.secret else PUBLIC
        self.note_down(
            [Entry(f"{self.ruleset.sides(self.position.table)[side].title} (bot): {line}", "order", audience)]
        )
        if may_see(viewer, audience):
            self.data["bot"] = [*self.data.get("bot", ()), line]
        self._take_over(rest)
        self.update(viewer=viewer)
        return True


def _is_answer(text: str) -> bool:
    return text.lstrip(SECRETLY + " ").startswith("=")


def _news(shown: list[Entry], entries: list[Entry]) -> list[Entry]:
    """A command that runs again repeats itself up to where it paused."""
    pairs = enumerate(zip(shown, entries, strict=False))
    return entries[next((i for i, (old, new) in pairs if old.text != new.text), min(len(shown), len(entries))) :]
