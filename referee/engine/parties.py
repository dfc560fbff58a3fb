"""Picking out models, and naming them in replies."""

from collections.abc import Iterable

from referee.common.wording import listed, natural
from referee.engine.book import Book
from referee.engine.play import AnyPlay, Play
from referee.engine.scenario import Scenario
from referee.engine.state import M, Model, State

_MOST_NAMED = 5
"""More models of one unit than this are given by their numbers."""


def side_of(play: Play[State[M], Book, Scenario], side: str) -> list[M]:
    units = play.state.units
    return [model for model in play.state.on_table() if units[model.unit].side == side]


def enemy_of(play: AnyPlay, side: str) -> str:
    """In a game of two sides."""
    return next(other for other in play.book.sides if other != side)


def side_title(play: AnyPlay, side: str) -> str:
    return play.sides[side].title


def still_there(play: AnyPlay, models: Iterable[M]) -> list[M]:
    """The models as they are now, less any that have left the table."""
    return [model for model in map(play.latest, models) if not model.fate]


def names(models: Iterable[Model]) -> str:
    return listed(model.name for model in models)


def numbered(models: Iterable[Model]) -> str:
    """A long list in short: `w1.1-4,7 and c.2`."""
    runs: dict[str, list[list[int]]] = {}
    for model in sorted(models, key=lambda model: natural(model.name)):
        own = runs.setdefault(model.home, [])
        if own and own[-1][-1] == model.number - 1:
            own[-1].append(model.number)
        else:
            own.append([model.number])
    return listed(
        f"{unit}." + ",".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in own)
        for unit, own in runs.items()
    )


def called(play: AnyPlay, models: Iterable[Model]) -> str:
    """The shortest name for these models. A unit's name stands for them if they are all of it that the players see."""
    units: dict[str, list[Model]] = {}
    for model in models:
        units.setdefault(model.unit, []).append(model)

    def is_whole(unit: str, some: list[Model]) -> bool:
        named = {model.name for model in some}
        if not some[0].fate and all(model.name in named for model in play.state.on_table(unit)):
            return True
        wanted = play.public.on_table(unit) or play.state.on_table(unit)
        return not some[0].fate and all(model.name in named for model in wanted)

    def parts(unit: str, some: list[Model]) -> list[str]:
        return [unit] if is_whole(unit, some) else [numbered(some)] if some[_MOST_NAMED:] else [m.name for m in some]

    return listed(name for unit, some in units.items() for name in parts(unit, some))
