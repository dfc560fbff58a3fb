"""Carrying out a line: its chain of commands, and how they meet an open question."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Protocol

from referee.common.errors import Malformed, Refusal
from referee.engine.audience import PUBLIC, SECRETLY, UMPIRE, may_see
from referee.engine.commands.calls import Call, Response, Typed, in_public
from referee.engine.commands.command import Kind
from referee.engine.commands.parsing import Vocabulary
from referee.engine.commands.rights import require_right
from referee.engine.questions import Answer, Question
from referee.engine.ruleset import AnyRuleset
from referee.engine.rulings import Breach
from referee.engine.state import State
from referee.game import running_on, secrecy, standing
from referee.game.clients import Client
from referee.game.players.turns import require_turn
from referee.game.position import Paused, Position
from referee.game.rereading.as_answers import REST
from referee.game.rereading.as_commands import each_with_what_follows, is_plain_command
from referee.game.rereading.refused import plain_form
from referee.game.steps import StepRunner, Unknowable
from referee.reading.troubles import Ambiguous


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
        extras: Mapping[type, Any] | None = None,
        allowed: Collection[str] = (),
    ) -> None:
        super().__init__(ruleset, position, clients, sender)
        self.vocabulary, self.bots, self.extras = vocabulary, bots, extras or {}
        self.allowed = allowed
        """Those who give their own orders, and so must take turns."""
        self.read_as: list[Typed] = []
        """The line so far, in its plain form."""
        self._for_a_bot = False
        """A bot sends as its side, but with the rights of the umpire who handed it that side."""

    def fork(self, sender: str = "", position: Position | None = None) -> "Executor":
        """Another that starts from here. Its work counts only if this one takes it over."""
        position, sender = position or self.position, sender or self.sender
        fork = Executor(
            self.ruleset, self.vocabulary, position, self.clients, sender, self.bots, self.extras, self.allowed
        )
        fork.planned, fork.blind_as = dict(self.planned), self.blind_as
        return fork

    def advice(self, question: Question[Any], table: State[Any]) -> Iterable[str]:
        by_a_bot = self.bots.answers(self, question, table) if self.bots else ()
        return by_a_bot or standing.answers(self, question, table.turn)

    # A chain of commands

    def parse(self, line: str) -> list[Typed]:
        return self.vocabulary.parse_line(line, self.sender)

    @property
    def plain_line(self) -> str:
        return _line(self.read_as)

    def run(self, parts: Sequence[Typed], *, bare_answers: bool = False) -> None:
        """Carries out a chain. If one of its own commands asks a question, the rest wait behind that.

        A refusal takes back the whole chain, so it must not tell of anything that the chain would have revealed.
        """
        start = self.fork()
        try:
            self._run(parts, bare_answers)
        except Refusal:
            if self._for_a_bot or self.blind_as or self.secret or not start.has_secrets_to_keep:
                raise
            # The line may have changed the view, which a refusal changes back.
            self.secret = may_see(self.viewer, self.ruleset.keeper)
            if self.has_played and not self.secret:
                raise start._refusal_when_blind(parts, bare_answers) from None
            raise

    def _refusal_when_blind(self, parts: Sequence[Typed], bare_answers: bool) -> Refusal:
        self.blind_as, self.bots = self.viewer, None
        try:
            self._run(parts, bare_answers)
        except Refusal as refusal:
            # The first command was really accepted, whatever it looks like from here.
            if self.has_played:
                return refusal
        except Unknowable:
            pass
        return Refusal(secrecy.TOO_SOON)

    def _run(self, parts: Sequence[Typed], bare_answers: bool) -> None:
        on_screen = bare_answers
        # Settled first, as the line is echoed even if its secret part waits or is never reached.
        self.secret = any(self._judged(part).secret for part in parts)
        waiting = list(parts)
        while waiting:
            # An earlier command may have hidden what this one names.
            part = self._judged(waiting.pop(0))
            self.secret |= part.secret
            try:
                with self.all_or_nothing():
                    asked = self._take(part, bare_answer=bare_answers, on_screen=on_screen)
            except Refusal as refusal:
                waiting[:0] = self._reread(part, refusal, waiting, bare_answer=bare_answers)
                asked = False
            bare_answers = bool(on_screen and asked and waiting and self._can_only_be_an_answer(waiting[0]))
            if asked and waiting and not (bare_answers or isinstance(waiting[0], Response)):
                self.read_as += self._defer(waiting)
                return

    def _can_only_be_an_answer(self, part: Typed) -> bool:
        """As `pass` is in `n; pass`."""
        if isinstance(part, Call | Response):
            return False
        try:
            self.fork().for_trials()._respond(part, part.text)
        except (Refusal, Unknowable):
            return False
        return True

    def _reread(self, part: Typed, refusal: Refusal, rest: Sequence[Typed], *, bare_answer: bool) -> list[Typed]:
        """The plain form of a part that has been refused, if that was for its wording."""
        try:
            if self._for_a_bot:
                raise refusal
            plain = plain_form(self, self.vocabulary, part, refusal, bare_answer=bare_answer)
            return each_with_what_follows(self, plain, rest)
        except Breach as breach:
            breach.forced_line = _line([*self.read_as, replace(part, text=f"{part.text}!"), *rest])
            raise
        except Ambiguous as ambiguous:
            ambiguous.lines = [_line([*self.read_as, replace(part, text=each), *rest]) for each in ambiguous.choices]
            raise

    def _judged(self, part: Typed) -> Typed:
        return secrecy.judged(self.playing(part), self.vocabulary, part, trusted=self._for_a_bot)

    def _defer(self, parts: Sequence[Typed]) -> list[Typed]:
        """Their wording is read now, so that a misspelt verb is not found only after the question."""
        plain: list[Typed] = []
        for part in map(self._judged, parts):
            try:
                if not isinstance(part, Response):
                    self.vocabulary.as_call(part).arguments(self.playing(part))
                plain.append(part)
            except Refusal as refusal:
                # What a command names may yet arrive.
                with suppress(*([Refusal] if isinstance(part, Call) else [])):
                    plain += map(self._judged, self._reread(part, refusal, (), bare_answer=False))
                    continue
                plain.append(part)
        paused = self._paused()
        self.wait(replace(paused, then=(*paused.then, *plain)))
        return plain

    def _take(self, part: Typed, *, bare_answer: bool, on_screen: bool) -> bool:
        """Returns whether it has left a new question open."""
        before, was_play = self.position.paused, True
        if on_screen and isinstance(part, Call) and part.needs_confirming:
            raise Ambiguous([f"{part.command.verb} the game", "next"], "That would end the whole game.")
        if isinstance(part, Response):
            self._respond(part, part.answer)
        elif bare_answer and before and not self._is_plainly_a_command(part, before.question):
            part, was_play = self._answer_or_command(part, before.question)
        else:
            was_play = self._command(self.vocabulary.as_call(part))
        self.read_as.append(part)
        return was_play and self.position.paused is not None and self.position.paused is not before

    def _is_plainly_a_command(self, part: Typed, question: Question[Any]) -> bool:
        """`c w1 a` is a whole charge order, though it would also pass as units that answer the question."""
        if not isinstance(part, Call) or not is_plain_command(self, part):
            return False
        is_an_order = part.command.kind is Kind.ORDER and bool(part.words)
        return part.command.verb == "undo" or (is_an_order and question.passing is not None)

    def _answer_or_command(self, part: Typed, question: Question[Any]) -> tuple[Typed, bool]:
        """A unit may share its name with a verb, as `c` does, so the question has first claim."""
        try:
            self._respond(part, part.text)
        except Refusal as refusal:
            if not isinstance(part, Call):
                raise
            try:
                return part, self._command(part)
            except Refusal:
                if part.text.partition(" ")[0].rstrip("!").lower() in question.words:
                    raise refusal from None
                raise
        return replace(part, text=f"= {part.text}"), True

    def go_on(self, parts: Sequence[Typed]) -> None:
        """The rest of a chain. If it is refused, the answer that released it still stands."""
        rest = self.fork()
        try:
            rest.run(parts)
        except Refusal as refusal:
            self.data["refused"] = in_public(parts)
            self.secret_refusal = refusal if rest.secret else None
            self.explain(f"Not done: {in_public(parts)}.", refusal, parts, "refusal")
            return
        self.data |= rest.data
        self.take_over(rest)

    def run_aside(self, line: str) -> None:
        """A line that one command has made up. It is no part of what the sender typed."""
        aside = self.fork()
        aside.run(aside.parse(line))
        self.data |= aside.data
        self.take_over(aside)

    def give(self, call: Call, answers: Sequence[Answer]) -> None:
        """An order, with the answers that it has already had. Any that are not asked for again are dropped."""
        judged = self._judged(call)
        assert isinstance(judged, Call)
        self.secret |= judged.secret
        self._advance(judged, answers)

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
            with self.doing(call):
                call.run(self, self.looking())

    def _advance(self, call: Call, answers: Sequence[Answer] = (), rest_by: str = "") -> None:
        """Runs a new command, or the waiting one again, as far as it can go."""
        (play, question), paused = self.attempt(call, answers, rest_by=rest_by), self.position.paused
        if not self._for_a_bot:
            require_turn(self.ruleset, self.allowed, call.sender, self.position, play.state)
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
            if self.blind_as:
                raise Unknowable
            raise Refusal("No question is waiting for an answer. Type a command, or help.")
        return self.position.paused

    def _respond(self, part: Typed, text: str) -> None:
        """An answer as it is typed, which may be for more than this one question."""
        paused = self._paused()
        try:
            with self.all_or_nothing():
                self._answer(part, text)
        except Refusal as refusal:
            if lasting := standing.split(text, paused.question):
                _require_right_to_answer(part.sender, paused.question)
                is_private = part.secret or part.sender == self.ruleset.keeper != UMPIRE
                standing.begin(self, paused.question, *lasting, self.ruleset.keeper if is_private else PUBLIC)
                self._answer(part, lasting[0])
            elif text.lower() == REST:
                self._answer(part, "", rest_by=part.sender)
            elif isinstance(refusal, Malformed) and (answers := running_on.split(self, paused, text)) != [text]:
                for answer in answers:
                    self._answer(part, answer)
            else:
                raise

    def _answer(self, part: Typed, text: str, rest_by: str = "") -> None:
        paused = self._paused()
        if not self._for_a_bot:
            _require_right_to_answer(part.sender, paused.question, forced=text.endswith("!"))
        try:
            answer = Answer.of(paused.question, text, secret=part.secret)
            self._advance(paused.call, (*paused.answers, answer), rest_by)
        except Refusal as refusal:
            if text:
                self.secret |= refusal is self.secret_refusal and self.has_secrets_to_keep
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


def _line(parts: Sequence[Typed]) -> str:
    return "; ".join(SECRETLY + part.text if part.marked else part.text for part in parts)


def _require_right_to_answer(sender: str, question: Question[Any], *, forced: bool = False) -> None:
    if sender not in (UMPIRE, question.owner):
        raise Refusal("The game is waiting for someone else to answer a question. Try again after that.")
    if forced and sender != UMPIRE:
        raise Refusal("Only the umpire can override the rules. Leave out the !, or ask the umpire.")
