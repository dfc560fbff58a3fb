"""What comes back through the door."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from referee.engine.audience import may_see
from referee.engine.questions import Question
from referee.engine.rulings import Entry, Mark


@dataclass(frozen=True, slots=True)
class OpenQuestion:
    """The open question, as one viewer may see it."""

    text: str
    examples: Sequence[str] = ()
    optional: bool = False
    owner: str = ""
    words: Sequence[str] = ()
    marks: Sequence[Mark] = ()
    default: str = "the program decides"

    @classmethod
    def of(cls, question: Question[Any], viewer: str) -> "OpenQuestion":
        if not may_see(viewer, question.audience):
            return cls("A secret question is waiting for its answer.")
        return cls(
            text=question.text,
            examples=question.examples,
            optional=question.passing is not None,
            owner=question.owner,
            words=list(question.words),
            marks=question.marks,
            default="pass" if question.passes_by_default else "the program decides",
        )

    def as_text(self) -> str:
        default = "= alone passes" if self.default == "pass" else "= alone leaves it to the program"
        examples = " or ".join(f"'= {example}'" for example in self.examples)
        return f"{self.text}\nAnswer like {examples}; {default}." if examples else self.text


@dataclass(frozen=True, slots=True)
class Reply:
    ok: bool
    """False when the line was refused; it has then changed nothing."""
    entries: Sequence[Entry]
    question: OpenQuestion | None
    data: dict[str, Any] = field(default_factory=dict)
    changed: bool = False
    secret: bool = False
    """Whether the line itself must be kept from the players."""
    misread: bool = False
    """It was refused for how it was typed, and so is worth mending."""
    requests: Sequence[Any] = ()
    """What the line wants of the screen that sent it, in order."""
    read_as: str = ""
    """An accepted line in its plain form, masked as the log would mask it."""

    @property
    def text(self) -> str:
        return "\n".join(entry.text for entry in self.entries if entry.tone != "order")

    @property
    def marks(self) -> list[Mark]:
        marks = [mark for entry in self.entries if entry.ruling for mark in entry.ruling.marks]
        return [*marks, *(self.question.marks if self.question else ())]

    def as_data(self) -> dict[str, Any]:
        """The JSON reply of `referee run --json`."""
        question = self.question and {
            "text": self.question.text,
            "examples": list(self.question.examples),
            "optional": self.question.optional,
            "owner": self.question.owner,
        }
        read_as = {"read_as": self.read_as} if self.ok else {}
        return {"ok": self.ok, **read_as, "text": self.text, "question": question, "data": self.data}
