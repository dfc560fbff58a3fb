"""Showing the rules one part of a crowded table at a time.

A move or an attack looks at every model in the state. With thousands of bugs acting in one command, that would cost
the square of their number, so each is given a state with only the models that it could meet.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product

from referee.geometry.points import Point
from referee.rules.shockforce.state import ABOARD, CARRIED, Figure, ShockPlay
from referee.rules.shockforce.units.figures import profile

CROWDED = 200
"""A game with no more models than this is always shown whole."""
_CELL = 8
"""The side of the squares into which the models are sorted, in inches."""


def _cell(at: Point) -> tuple[int, int]:
    return int(at.x // _CELL), int(at.y // _CELL)


class Surroundings:
    def __init__(self, play: ShockPlay) -> None:
        self._play, self._models = play, dict(play.state.models)
        self._order = {name: number for number, name in enumerate(self._models)}
        self._cells: dict[tuple[int, int], set[str]] = defaultdict(set)
        self._units: dict[str, list[str]] = defaultdict(list)
        self._always: list[str] = []
        """Those that matter wherever they are: Brains, passengers, captives and those on reserve."""
        for name, figure in self._models.items():
            self._cells[_cell(figure.at)].add(name)
            self._units[figure.unit].append(name)
            is_carried = figure.fate and figure.fate.how in (ABOARD, CARRIED)
            if is_carried or figure.reserve or profile(play, figure).controls:
                self._always.append(name)

    def _catch_up(self) -> None:
        for name, figure in self._play.state.models.items():
            if figure is not (old := self._models[name]):
                self._cells[_cell(old.at)].discard(name)
                self._cells[_cell(figure.at)].add(name)
                self._models[name] = figure

    def latest(self, figure: Figure) -> Figure:
        return self._play.state.models.get(figure.name) or self._models[figure.name]

    def near(self, spot: Point, reach: float) -> Iterator[Figure]:
        """The models on the table whose centres are within reach."""
        self._catch_up()
        (west, south), (east, north) = (_cell(Point(spot.x + way, spot.y + way)) for way in (-reach, reach))
        cells = (self._cells.get(cell, ()) for cell in product(range(west, east + 1), range(south, north + 1)))
        figures = (self._models[name] for names in cells for name in names)
        return (figure for figure in figures if not figure.fate and figure.at.distance(spot) <= reach)

    def show(self, figures: Iterable[Figure]) -> None:
        """Leaves only these models' units in the state."""
        if len(self._models) > CROWDED:
            self._catch_up()
            units = {figure.unit for figure in (*figures, *map(self._models.__getitem__, self._always))}
            names = sorted((name for unit in units for name in self._units[unit]), key=self._order.__getitem__)
            self._play.update(models={name: self._models[name] for name in names})
            # Pointing a figure out would otherwise search the whole table as it was.
            self._play.last_told = self._play.state

    def show_all(self) -> None:
        self._catch_up()
        self._play.update(models=dict(self._models))


@contextmanager
def part_by_part(play: ShockPlay) -> Iterator[Surroundings]:
    """The state is whole again afterwards, even at a question. No model may arrive meanwhile."""
    table = Surroundings(play)
    try:
        yield table
    finally:
        table.show_all()
