"""The figures move and the laptop does not see them, so a position that it works out is only an estimate."""

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from referee.common.frozen import changed_keys
from referee.engine.book import Book, Rule
from referee.engine.rulings import Measurement
from referee.engine.state import State
from referee.geometry.notation import Length, inches

DRIFT = "drift"


class Drift(Rule):
    per_move: Length
    per_inch: Annotated[float, Field(ge=0, le=1)]
    most: Length


def drift_of(book: Book) -> Drift | None:
    """None in a game that has no such rule, such as one on hexes."""
    rule = getattr(book.rules, DRIFT, None)
    return rule if isinstance(rule, Drift) else None


def new_errors(
    rule: Drift, before: State[Any], after: State[Any], stated: Mapping[str, float], *, played: bool
) -> dict[str, float]:
    """The errors that a command has changed, by model. `stated` gives those that the command set itself.

    A move in play adds to the error. A correction of one model counts as measured, and of several as estimated.
    """
    was, now = before.models, after.models
    moved = [now[name] for name in changed_keys(was, now) if name not in was or was[name].at != now[name].at]
    errors = {}
    for model in moved:
        if model.layer != "surface":
            errors[model.name] = 0.0
        elif played and (old := was.get(model.name)) and old.layer == "surface":
            errors[model.name] = min(old.error + rule.per_move + rule.per_inch * old.at.distance(model.at), rule.most)
        else:
            errors[model.name] = rule.per_move if played or len(moved) > 1 else 0.0
    return {name: round(e, 2) for name, e in {**errors, **stated}.items() if round(e, 2) != after.models[name].error}


def error_between(state: State[Any], ends: Iterable[str]) -> float:
    """Models of one unit were moved together, and so are out by much the same."""
    models = [state.models[name] for name in ends if name in state.models]
    errors = [model.error for model in models]
    return max(errors) / 2 if len(models) == 2 and models[0].unit == models[1].unit else math.hypot(*errors)


def doubtful(state: State[Any], measurements: Iterable[Measurement]) -> Measurement | None:
    """The measurement that is nearest to its limit, if it is so near that the error could change the verdict."""
    close = [
        (abs(measure.value - measure.limit), number, measure)
        for number, measure in enumerate(measurements)
        if measure.ends and measure.limit is not None
        if abs(measure.value - measure.limit) < error_between(state, measure.ends)
    ]
    return min(close)[2] if close else None


def doubt_text(measure: Measurement) -> str:
    ends = " to ".join(measure.ends)
    limit = f", against {inches(measure.limit)}" if measure.limit else ""
    return f"{ends} is about {inches(measure.value)}{limit}: check the tape. If it differs, type tape and its reading."
