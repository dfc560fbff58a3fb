"""One line may answer several questions of one event, such as the card, the reinforcements and initiative."""

import re
from collections.abc import Sequence
from typing import Any

from referee.common.errors import Malformed
from referee.common.wording import quoted
from referee.engine.questions import Answer, Question
from referee.game.position import Paused
from referee.game.steps import StepRunner

_MOST_WORDS = 40


def split(runner: StepRunner, paused: Paused, text: str) -> list[str]:
    """An answer for each question in turn. Each takes as many of the words as still leave sense for the next."""
    words, forced = text.rstrip("! ").replace(" / ", " ").split(), "!" if text.endswith("!") else ""
    if not paused.question.event or not 1 < len(words) <= _MOST_WORDS:
        return [text]
    dead_ends: dict[tuple[str, int], Malformed] = {}

    def share_out(question: Question[Any], given: Sequence[Answer], start: int) -> list[str]:
        own_trouble = later_trouble = dead_ends.get((question.key, start))
        for end in () if own_trouble else range(len(words), start, -1):
            part = " ".join(words[start:end]).strip(",") + forced
            try:
                play, following = runner.attempt(paused.call, (*given, Answer.of(question, part)))
            except Malformed as trouble:
                own_trouble = own_trouble or trouble
                continue
            rest = " ".join(words[end:])
            # Who starts is not asked while one side has nobody to act.
            if not rest or (not following and rest in play.sides):
                return [part]
            try:
                if not following or following.event != question.event:
                    raise Malformed(f"Nothing more is asked after {quoted(part)}. Leave out {quoted(rest)}.")
                return [part, *share_out(following, play.answers, end)]
            except Malformed as trouble:
                later_trouble = later_trouble or _with_its_place(trouble, rest)
        assert own_trouble
        raise dead_ends.setdefault((question.key, start), later_trouble or own_trouble)

    return share_out(paused.question, paused.answers, 0)


def _with_its_place(trouble: Malformed, rest: str) -> Malformed:
    """A question that the umpire has not yet seen may have come between, so say which words met it."""
    if "'" in str(trouble) or rest.split()[0] in re.findall(r"\w+", str(trouble)):
        return trouble
    return Malformed(f"Another question comes before {quoted(rest)}. Leave that out, and it will be asked in its turn.")
