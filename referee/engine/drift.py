"""The figures move and the laptop does not see them, so a position that it works out is only an estimate.

At the far end, with tracking off, no place is known at all. `State.tracked` is then false, and the table measures.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import Field

from referee.common.errors import Refusal
from referee.common.frozen import changed_keys
from referee.engine.book import Book, Rule
from referee.engine.rulings import Measurement
from referee.engine.state import State
from referee.geometry.notation import Length, inches
from referee.geometry.points import Point

DRIFT = "drift"


class Drift(Rule):
    per_move: Length
    per_inch: Annotated[float, Field(ge=0, le=1)]
    most: Length


def drift_of(book: Book) -> Drift | None:
    """None in a game that has no such rule, such as one on hexes."""
    rule = getattr(book.rules, DRIFT, None)
    return rule if isinstance(rule, Drift) else None


def require_tracking(state: State[Any], cure: str) -> None:
    if not state.tracked:
        raise Refusal(f"Tracking is off, so the program does not know where anyone stands. {cure}, or type sync.")


def at_place(state: State[Any], point: Point, lead: str = " at") -> str:
    """Such as ` at 30,20`, to end a phrase. With tracking off it is empty, as the point is only a stand-in."""
    return f"{lead} {point}" if state.tracked else ""


def anywhere(state: State[Any]) -> float:
    """The error of a place that is not known at all."""
    return round(math.hypot(state.width, state.depth), 2)


def new_errors(
    rule: Drift, before: State[Any], after: State[Any], stated: Mapping[str, float], *, played: bool
) -> dict[str, float]:
    """The errors that a command has changed, by model. `stated` gives those that the command set itself.

    A move in play adds to the error. A correction of one model counts as measured, and of several as estimated.
    After any play with tracking off, a model could be anywhere on the table until it is given a place.
    """
    was, now = before.models, after.models
    moved = [now[name] for name in changed_keys(was, now) if name not in was or was[name].at != now[name].at]
    errors = {}
    if played and not after.tracked:
        errors, moved = {model.name: anywhere(after) for model in after.on_surface()}, []
    for model in moved:
        if model.layer != "surface":
            errors[model.name] = 0.0
        elif played and (old := was.get(model.name)) and old.layer == "surface":
            grown = old.error + rule.per_move + rule.per_inch * old.at.distance(model.at)
            errors[model.name] = min(grown, max(rule.most, old.error))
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
    if not state.tracked:
        return None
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
