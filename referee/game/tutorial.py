"""A scenario's steps: what it asks the umpire to type next."""

from collections.abc import Sequence

from referee.engine.commands.parsing import Vocabulary
from referee.engine.scenario import TutorialStep


class Tutorial:
    """Its place is not saved: a reopened game starts again from the first step of its turn."""

    def __init__(self, steps: Sequence[TutorialStep], turn: int) -> None:
        self._steps, self._done, self._turn = steps, 0, turn
        self._keep_up(turn)

    @property
    def step(self) -> TutorialStep | None:
        """The next step or, if that belongs to a later turn, how to get there."""
        step = self._steps[self._done] if self._done < len(self._steps) else None
        if step and step.turn > self._turn:
            say = f"This step is in turn {step.turn}. Play on until then, and answer any question with = alone."
            return step.but(say=say, type="next")
        return step

    @property
    def advice(self) -> str:
        step = self.step
        return f"Step {self._done + 1} of {len(self._steps)}. {step.say}\nType: {step.type}" if step else ""

    def follow(self, line: str, vocabulary: Vocabulary, turn: int, *, accepted: bool) -> None:
        """An accepted line with the step's verb completes it. So does its very line, if that is meant to fail."""
        if (step := self.step) and step.turn <= self._turn:
            typed, wanted = (vocabulary.get(text.strip().partition(" ")[0]) for text in (line, step.type))
            if (accepted and typed is wanted and line.strip()) or line.lower().split() == step.type.lower().split():
                self._done += 1
                # Setting the turn's steps again after an undo that was asked for would go round for ever.
                self._turn = min(self._turn, turn)
        self._keep_up(turn)

    def _keep_up(self, turn: int) -> None:
        """Skips the steps of past turns, and sets again those of a turn that was undone."""
        undone, self._turn = turn < self._turn, turn
        while undone and self._done and self._steps[self._done - 1].turn > turn:
            self._done -= 1
        while self.step and self.step.turn < turn:
            self._done += 1
