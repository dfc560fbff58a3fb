"""Whose dice they are. A player who gives his own orders is asked for the rolls that follow, and so is his enemy."""

import re
from dataclasses import replace
from typing import Any

from referee.common.fields import NAME
from referee.engine.audience import UMPIRE, may_see
from referee.engine.play import AnyPlay
from referee.engine.questions import Question
from referee.saves.history import History


def with_its_roller(question: Question[Any], play: AnyPlay, sender: str, history: History) -> Question[Any]:
    """A roll that has no owner goes to the side of the first unit that it names, or else to whoever gave the order."""
    if question.owner != UMPIRE or question.rolled is not None or sender == UMPIRE or history.style_of(sender):
        return question
    units = play.ruleset.known_to(play.state, question.audience).units
    named = (units[word].side for word in re.findall(NAME, question.text) if word in units)
    people = (side for side in (*named, sender) if may_see(side, question.audience) and not history.style_of(side))
    return replace(question, owner=next(people, UMPIRE))
