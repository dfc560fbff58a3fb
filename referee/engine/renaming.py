"""Giving a unit or a fixture another name. Its ruleset's `settle` then mends whatever referred to the old one."""

from typing import Any, TypeVar

from referee.engine.state import Model, State

S = TypeVar("S", bound=State[Any])


def renamed(state: S, old: str, new: str) -> S:
    """It keeps its place in its list."""
    if old in state.units:
        models = (_with_unit_renamed(model, old, new) for model in state.models.values())
        units = {new if name == old else name: unit for name, unit in state.units.items()}
        return state.but(units=units, models={model.name: model for model in models})
    sort = next(sort for sort in ("terrain", *state.FIXTURES) if any(each.name == old for each in getattr(state, sort)))
    return state.but(**{sort: tuple(each.but(name=new) if each.name == old else each for each in getattr(state, sort))})


def _with_unit_renamed(model: Model, old: str, new: str) -> Model:
    name = f"{new}.{model.number}" if model.home == old else model.name
    return model.but(name=name, unit=new if model.unit == old else model.unit)
