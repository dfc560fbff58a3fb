"""Carrying out a line: its chain of commands, and how they meet an open question."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.commands.calls import Call, Response, Typed, in_public
from referee.engine.commands.command import Kind
from referee.engine.commands.parsing import Vocabulary
from referee.engine.commands.rights import require_right
from referee.engine.questions import Answer, Question
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import State
from referee.game import secrecy
from referee.game.clients import Client
from referee.game.position import Paused, Position
from referee.game.steps import StepRunner


class Bots(Protocol):
    """Whoever plays the sides that have been handed to the program."""

    def take_the_step(self, executor: "Executor") -> bool:
        """Returns whether it has used a `next` for an activation of its own."""

    def answers(self, executor: "Executor", question: Question[Any], table: State[Any]) -> Iterable[str]:
        """None, unless the question is for one of its sides."""

    def prompt(self, executor: "Executor") -> str: ...


class Executor(StepRunner):
    """Sending, previews and bots all go through one of these."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        vocabulary: Vocabulary,
        position: Position,
        clients: Mapping[str, Client],
        sender: str = UMPIRE,
        bots: Bots | None = None,
    ) -> None:
        super().__init__(ruleset, position, clients, sender)
        self.vocabulary, self.bots = vocabulary, bots
        self._for_a_bot = False
        """A bot sends as its side, but with the rights of the umpire who handed it that side."""

    def fork(self, sender: str = "", position: Position | None = None) -> "Executor":
        """Another that starts from here. Its work counts only if this one takes it over."""
        position, sender = position or self.position, sender or self.sender
        fork = Executor(self.ruleset, self.vocabulary, position, self.clients, sender, self.bots)
        fork.planned = dict(self.planned)
        return fork

    def advice(self, question: Question[Any], table: State[Any]) -> Iterable[str]:
        return self.bots.answers(self, question, table) if self.bots else ()

    # A chain of commands

    def parse(self, line: str) -> list[Typed]:
        return self.vocabulary.parse_line(line, self.sender)

    def run(self, parts: Sequence[Typed], *, bare_answers: bool = False) -> None:
        """Carries out a chain. If one of its own commands asks a question, the rest wait behind that."""
        # Settled first, as the line is echoed even if its secret part waits or is never reached.
        self.secret = any(self._judged(part).secret for part in parts)
        for part in parts[1:]:
            # A misspelt verb should not wait to be found until after a question.
            self.vocabulary.require_known(part)
        for number, part in enumerate(parts):
            # An earlier command may have hidden what this one names.
            part = self._judged(part)
            self.secret |= part.secret
            asked = self._take(part, bare_answer=bare_answers and number == 0)
            rest = parts[number + 1 :]
            if asked and rest and not isinstance(rest[0], Response):
                self._defer(rest)
                return

    def _judged(self, part: Typed) -> Typed:
        return secrecy.judged(self.playing(part), part, trusted=self._for_a_bot)

    def _defer(self, parts: Sequence[Typed]) -> None:
        paused = self._paused()
        self.wait(replace(paused, then=(*paused.then, *map(self._judged, parts))))

    def _take(self, part: Typed, *, bare_answer: bool) -> bool:
        """Returns whether it has left a new question open."""
        before = self.position.paused
        if isinstance(part, Response):
            self._answer(part, part.answer)
        elif bare_answer and before and not self._is_plainly_a_command(part, before.question):
            if not self._answer_or_command(part, before.question):
                return False
        elif not self._command(self.vocabulary.as_call(part)):
            return False
        return self.position.paused is not None and self.position.paused is not before

    def _is_plainly_a_command(self, part: Typed, question: Question[Any]) -> bool:
        """`c w1 a` is a whole charge order, though it would also pass as units that answer the question."""
        if not isinstance(part, Call):
            return False
        try:
            part.arguments(self.playing(part))
        except Refusal:
            return False
        is_an_order = part.command.kind is Kind.ORDER and bool(part.words)
        return part.command.verb == "undo" or (is_an_order and question.passing is not None)

    def _answer_or_command(self, part: Typed, question: Question[Any]) -> bool:
        """A unit may share its name with a verb, as `c` does, so the question has first claim."""
        try:
            self._answer(part, part.text)
        except Refusal as refusal:
            if not isinstance(part, Call):
                raise
            try:
                return self._command(part)
            except Refusal:
                if part.text.partition(" ")[0].rstrip("!").lower() in question.words:
                    raise refusal from None
                raise
        return True

    def go_on(self, parts: Sequence[Typed]) -> None:
        """The rest of a chain. If it is refused, the answer that released it still stands."""
        rest = self.fork()
        try:
            rest.run(parts)
        except Refusal as refusal:
            self.data["refused"] = in_public(parts)
            self.explain(f"Not done: {in_public(parts)}.", refusal, parts, "refusal")
            return
        self.data |= rest.data
        self.take_over(rest)

    def play_for(self, side: str, line: str) -> bool:
        """A line from a side's bot. Returns whether it was accepted."""
        bot = self.fork(side)
        bot._for_a_bot = True
        try:
            bot.run(bot.parse(line))
        except Refusal:
            return False
        audience = self.ruleset.keeper if bot.secret else PUBLIC
        self.say(f"{self.ruleset.sides(self.position.table)[side].title} (bot): {line}", "order", audience)
        if may_see(self.viewer, audience):
            self.data["bot"] = [*self.data.get("bot", ()), line]
        self.take_over(bot)
        return True

    # One command

    def _command(self, call: Call) -> bool:
        """Returns whether it was play. A question that anything else meets again is not a new one."""
        kind, paused = call.command.kind, self.position.paused
        claimed = paused.question.claims(call.command.verb, call.words) if paused and kind is Kind.ORDER else None
        if claimed is not None:
            self._answer(call, f"{claimed}!" if call.forced else claimed)
            return True
        if not self._for_a_bot:
            require_right(self.playing(call), call)
        if kind in (Kind.GAME, Kind.LOOK):
            self._consult(call)
            return not paused
        if not paused:
            is_the_bots_step = call.command.verb == "next" and not self._for_a_bot
            if not (is_the_bots_step and self.bots and self.bots.take_the_step(self)):
                self._advance(call)
        elif kind is Kind.CORRECTION:
            self._correct(call)
            return False
        else:
            return self._pass_questions_for(call, paused.question)
        return True

    def _consult(self, call: Call) -> None:
        """A command that does not play on the table."""
        if call.sender != self.sender:
            # It has waited behind a question, and its reply is not for whoever answered that.
            own = self.fork(call.sender)
            own._consult(call)
            own.output, own.requests = [*own.log, *(queued.silenced() for queued in own.effects)], []
            self.take_over(own)
        elif call.command.kind is Kind.LOOK:
            self.look(call)
        else:
            self._doing = call.in_public
            call.run(self, self.looking())

    def _advance(self, call: Call, answers: Sequence[Answer] = ()) -> None:
        """Runs a new command, or the waiting one again, as far as it can go."""
        (play, question), paused = self.attempt(call, answers), self.position.paused
        then, already_said = (paused.then, paused.entries) if paused else ((), [])
        if question:
            self.wait(Paused(call, tuple(play.answers), then, question, play.state, play.entries))
            self.report(play, already_said)
            return
        if paused:
            self.wait(None)
        self.finish(call, play, already_said)
        if then:
            self.go_on(then)

    def _correct(self, call: Call) -> None:
        """Corrects the table as it was before the waiting command, and then starts that again."""
        # Only one question can be open, so the program rolls any loose dice.
        play = self.playing(call, self.position.state)
        try:
            call.run(play, play)
        except Refusal:
            if not self._works_mid_command(call):
                raise
            raise Refusal("That depends on the waiting command. Answer its question first, or undo it.") from None
        self.finish(call, play)
        self.restart()

    def _works_mid_command(self, call: Call) -> bool:
        play = self.playing(call)
        try:
            call.run(play, play)
        except Refusal:
            return False
        return True

    # The open question

    def _paused(self) -> Paused:
        if not self.position.paused:
            raise Refusal("No question is waiting for an answer. Type a command, or help.")
        return self.position.paused

    def _answer(self, part: Typed, text: str) -> None:
        paused = self._paused()
        if not self._for_a_bot:
            _require_right_to_answer(part.sender, paused.question, forced=text.endswith("!"))
        try:
            self._advance(paused.call, (*paused.answers, Answer.of(paused.question, text, secret=part.secret)))
        except Refusal as refusal:
            if text:
                raise
            # The default always answers, so it is the command that is at fault. Left waiting, it would be a dead end.
            self._drop(paused, refusal)

    def _pass_questions_for(self, call: Call, question: Question[Any]) -> bool:
        if question.passing is None:
            _require_right_to_answer(call.sender, question)
            raise Refusal("Answer the question first: = alone takes the default, and undo cancels the command.")
        self._answer(Typed(text="", sender=call.sender), question.passing)
        paused = self.position.paused
        if not paused or paused.question.passing is not None:
            return self._command(call)
        # Passing led to a required question, so the command waits behind it, if it can be read.
        call.arguments(self.playing(call))
        self._defer([call])
        return True

    def restart(self) -> None:
        """Runs the waiting command again, keeping the answers to questions that have not changed."""
        if paused := self.position.paused:
            try:
                self._advance(paused.call, paused.answers)
            except Refusal as refusal:
                self._drop(paused, refusal)

    def _drop(self, paused: Paused, refusal: Refusal) -> None:
        self.wait(None)
        dropped = [paused.call, *paused.then]
        self.explain(f"'{in_public(dropped)}' no longer stands, and is dropped.", refusal, dropped, "warning")


def _require_right_to_answer(sender: str, question: Question[Any], *, forced: bool = False) -> None:
    if sender not in (UMPIRE, question.owner):
        raise Refusal("The game is waiting for someone else to answer a question. Try again after that.")
    if forced and sender != UMPIRE:
        raise Refusal("Only the umpire can override the rules. Leave out the !, or ask the umpire.")
