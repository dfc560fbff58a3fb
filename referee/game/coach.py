"""A scenario's steps: what it asks the umpire to type next."""

from collections.abc import Sequence

from referee.engine.commands import Vocabulary
from referee.engine.scenario import Step


class Coach:
    """Its place is not saved: a reopened game starts again from the first step of its turn."""

    def __init__(self, steps: Sequence[Step], turn: int) -> None:
        self._steps, self._done = steps, 0
        self._keep_up(turn)

    @property
    def step(self) -> Step | None:
        return self._steps[self._done] if self._done < len(self._steps) else None

    @property
    def advice(self) -> str:
        step = self.step
        return f"Step {self._done + 1} of {len(self._steps)}. {step.say}\nType: {step.type}" if step else ""

    def follow(self, line: str, vocabulary: Vocabulary, turn: int, *, accepted: bool) -> None:
        """An accepted line with the step's verb completes it. So does its very line, if that is meant to fail."""
        if step := self.step:
            typed, wanted = (vocabulary.get(text.strip().partition(" ")[0]) for text in (line, step.type))
            if (accepted and typed is wanted and line.strip()) or line.lower().split() == step.type.lower().split():
                self._done += 1
        self._keep_up(turn)

    def _keep_up(self, turn: int) -> None:
        while self.step and self.step.turn < turn:
            self._done += 1
