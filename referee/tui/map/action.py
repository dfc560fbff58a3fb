"""What the latest order, question or ruling is about: the figures that the close-up must show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from referee.engine.rulings import Mark
from referee.engine.views import ModelView, View
from referee.geometry.points import Point

_CONTACT = 2.0
"""Enemies whose bases are within this many inches of the acting unit's are in its fight."""
_BIGGEST_MELEE = 30
_NEARBY = 4.0
_WIDEST_RING = 10.0
"""A wider one is a weapon's range, which the whole table shows better."""
_ON_TABLE = ("surface", "below")


class Disc(NamedTuple):
    centre: Point
    radius: float


@dataclass(frozen=True, eq=False)
class Action:
    view: View
    marks: Sequence[Mark]
    figures: Sequence[ModelView]
    """Those who take part, and are still in play."""
    fallen: Sequence[ModelView]
    """Those who have just left play, where they last stood."""
    shots: Sequence[tuple[ModelView, ModelView]]
    """Each firer, and the target."""

    @property
    def has_template(self) -> bool:
        return any(mark.kind == "template" for mark in self.marks)

    @property
    def is_quiet(self) -> bool:
        """Whether it is only a move, with no enemy near."""
        is_a_move = all(mark.kind in ("path", "ghost", "ruler") for mark in self.marks)
        return is_a_move and not self.fallen and len({model.side for model in self.figures}) < 2

    @property
    def victims(self) -> list[ModelView]:
        """Those whom a mark picks out."""
        labels = {(mark.points[0], mark.label) for mark in self.marks if mark.kind == "victim"}
        # In a tunnel many stand at one place, so a mark that names one is for that one alone.
        names = {model.name for model in self.figures}
        places = {at for at, label in labels if label not in names}
        return [model for model in self.figures if model.at in places or (model.at, model.name) in labels]

    @property
    def extent(self) -> list[Disc]:
        """All that must be in view."""
        discs = [Disc(model.at, model.radius) for model in (*self.figures, *self.fallen, *self._comrades())]
        for mark in self.marks:
            # Where a move began matters less than where it ends.
            points = mark.points[-1:] if mark.kind in ("path", "ruler") else mark.points
            discs += [Disc(point, mark.radius) for point in points]
        return discs

    def _comrades(self) -> list[ModelView]:
        """A figure on the real table is found by its place among those of its unit that stand near it."""
        places: dict[str, list[Point]] = {}
        for model in (*self.figures, *self.fallen):
            places.setdefault(model.unit, []).append(model.at)
        units = (unit for unit in self.view.units if unit.name in places)
        standing = (model for unit in units for model in unit.on("surface"))
        return [m for m in standing if any(m.at.distance(place) <= _NEARBY for place in places[m.unit])]


def action_of(view: View, marks: Sequence[Mark], before: View | None) -> Action | None:
    """`before` is the table before the order, if one has just been given or is waiting for an answer."""
    if not marks and not before:
        return None
    marks = [mark for mark in dict.fromkeys(marks) if mark.kind != "ring" or mark.radius <= _WIDEST_RING]
    present = [model for model in view.models if model.layer in _ON_TABLE]
    fallen = _fallen(before, view, marks) if before else []
    marked = {point for mark in marks for point in (mark.points[0], mark.points[-1])}
    figures = [model for model in present if model.at in marked]
    acting = {unit.name for unit in view.units if unit.activation == "active"} if before else set()
    # A unit that acted earlier may still count as active, so it is left out of what happens elsewhere.
    if (marks or fallen) and not any(model.unit in acting for model in figures):
        acting = {m.unit for m in _in_contact([m for m in present if m.unit in acting], [*fallen, *figures])}
    actors = [model for model in present if model.unit in acting]
    if foes := _in_contact([*present, *fallen], actors):
        figures += _melee([*actors, *(foe for foe in foes if foe not in fallen)], present)
    figures += _in_contact(present, fallen)
    if not (marks or figures or fallen):
        return None
    at = {model.at: model for model in (*figures, *fallen)}
    lines = (mark.points for mark in marks if mark.kind == "sight" and len(mark.points) == 2)
    shots = [(at[start], at[end]) for start, end in lines if start in at and end in at and start != end]
    return Action(view, marks, list({model.name: model for model in figures}.values()), fallen, shots)


def _melee(fighters: list[ModelView], present: Sequence[ModelView]) -> list[ModelView]:
    """With those who are fighting them in turn, and so on, for as long as all could still be named."""
    while len(fighters) < _BIGGEST_MELEE:
        names = {model.name for model in fighters}
        more = _in_contact([model for model in present if model.name not in names], fighters)
        if not more or len(fighters) + len(more) > _BIGGEST_MELEE:
            break
        fighters = [*fighters, *more]
    return fighters


def _fallen(before: View, view: View, marks: Sequence[Mark]) -> list[ModelView]:
    """A figure that has left the surface must come off the real table, wherever it has gone."""
    now = {model.name: model for model in view.models}
    earlier = {model.name: model for model in before.models}
    renamed = {model.at for model in now.values() if model.name not in earlier}
    losses = {mark.label: mark.points[0] for mark in marks if mark.kind == "loss"}
    lost_at = {mark.points[0] for mark in marks if mark.kind == "loss"}

    def has_gone(model: ModelView) -> bool:
        if model.layer == "surface":
            return now[model.name].layer != "surface" if model.name in now else model.at not in renamed
        return model.layer == "below" and model.name not in now and (model.name in losses or model.at in lost_at)

    return [model._replace(at=losses.get(model.name, model.at)) for model in filter(has_gone, earlier.values())]


def _in_contact(models: Iterable[ModelView], others: Sequence[ModelView]) -> list[ModelView]:
    """Those of the models that are close to an enemy among the others."""
    if not others:
        return []
    reach = _CONTACT + max(other.radius for other in others)
    (xs, ys), sides = zip(*(other.at for other in others), strict=True), {other.side for other in others}
    west, east, south, north = min(xs) - reach, max(xs) + reach, min(ys) - reach, max(ys) + reach
    return [
        model
        for model in models
        if west - model.radius <= model.at.x <= east + model.radius
        and south - model.radius <= model.at.y <= north + model.radius
        and sides != {model.side}
        and any(
            (other.side != model.side and other.layer == model.layer)
            and other.at.distance(model.at) - other.radius - model.radius <= _CONTACT
            for other in others
        )
    ]


def in_brief(models: Iterable[ModelView]) -> list[str]:
    """Their names as they can be typed, with runs of numbers joined: w1.2-4, w1.7."""
    names = {(home, int(number)) for home, _, number in (m.name.rpartition(".") for m in models) if number.isdecimal()}
    runs = groupby(enumerate(sorted(names)), key=lambda each: (each[1][0], each[1][1] - each[0]))
    brief = []
    for (home, _), run in runs:
        first, *rest = (number for _, (_, number) in run)
        brief += [f"{home}.{first}-{rest[-1]}"] if len(rest) > 1 else [f"{home}.{n}" for n in (first, *rest)]
    return brief
