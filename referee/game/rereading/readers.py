"""A reader for one sender, which tries its readings on the table as he knows it."""

from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE, may_see
from referee.engine.commands.calls import Call, Typed
from referee.engine.commands.command import Kind
from referee.engine.commands.names import find_place
from referee.engine.commands.parsing import Vocabulary
from referee.engine.play import AnyPlay, Play
from referee.engine.rulings import Breach
from referee.engine.state import State
from referee.game.position import Position
from referee.game.recent import recent_orders
from referee.game.steps import StepRunner
from referee.reading.choosing import Legality, Trial
from referee.reading.known import names_in
from referee.reading.reader import Reader
from referee.saves.history import History


def reader_for(runner: StepRunner, vocabulary: Vocabulary, part: Typed, state: State[Any] | None = None) -> Reader:
    viewer = runner.clients[UMPIRE].viewer if part.sender == UMPIRE else part.sender
    if part.secret and not may_see(viewer, runner.ruleset.keeper):
        viewer = runner.ruleset.keeper
    known = runner.ruleset.known_to(state or runner.position.table, viewer)
    play: AnyPlay = Play(runner.ruleset, known, viewer=viewer, audience=viewer)

    def attempt(line: str) -> Trial:
        """On what the sender knows, and only as far as the first die."""
        trial, outcomes = StepRunner(runner.ruleset, Position(play.state, History()), runner.clients, part.sender), []
        has_a_warning = False
        try:
            for call in map(vocabulary.as_call, vocabulary.parse_line(line, part.sender)):
                if call.command.kind is Kind.GAME:
                    return Trial(Legality.LEGAL, line)
                done, question = trial.attempt(call, sealed=True)
                trial.update(state=done.state)
                # Two orders that stop at the same question may yet end differently.
                to_come = (question.key, _named_in(call, done)) if question else None
                outcomes.append((done.state, to_come, [entry.text for entry in done.entries]))
                has_a_warning |= any(entry.tone == "warning" for entry in done.entries)
        except Breach as breach:
            return Trial(Legality.BREACH, (line.partition(" ")[0], str(breach)))
        except Refusal:
            return Trial(Legality.IMPOSSIBLE, line)
        return Trial(Legality.LEGAL, outcomes, has_a_warning)

    return Reader(vocabulary, play, attempt, lambda: (each.call for each in recent_orders(runner.position, vocabulary)))


def _named_in(call: Call, play: AnyPlay) -> list[str]:
    """The places. Whatever turns on the models is in the question's key."""
    return [name for name in names_in(call) if find_place(play, name)]


def plain_parts(vocabulary: Vocabulary, line: str, typed: Typed) -> list[Typed]:
    return [part.as_reading_of(typed) for part in vocabulary.parse_line(line, typed.sender)]
