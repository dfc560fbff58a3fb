"""Putting a line of sight into words and on the map."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from referee.common.wording import listed
from referee.engine.commands.names import Party, Place
from referee.engine.drift import error_between
from referee.engine.parties import numbered
from referee.engine.play import AnyPlay
from referee.engine.rulings import Mark, Measurement, NoShot, Ruling, mark
from referee.geometry.bases import Base
from referee.geometry.notation import inches
from referee.geometry.points import Point
from referee.geometry.sight import Block, Sight


def sight_marks(eye: Base, target: Base, block: Block | None) -> tuple[Mark, ...]:
    if not block:
        return (mark("sight", eye.at, target.at),)
    stop = eye.at.toward(target.at, eye.at.distance(block.at))
    return (mark("sight", eye.at, stop), mark("blocked", stop, target.at), mark("cross", stop, label=block.name))


def no_sight(eye: Base, target: Base, block: Block, wording: str) -> NoShot:
    reason = f"sight from {eye.name} to {target.name} is {wording}"
    return NoShot(reason, tuple(filter(None, ["sight", block.kind])), sight_marks(eye, target, block))


def report_all_seen(play: AnyPlay, looker: Party[Any] | Place, lines: Iterable[tuple[Base, Base]]) -> None:
    """Of these clear lines, reports the nearest to each enemy unit. From a place, every unit counts."""
    models, own = play.state.models, play.side(looker.models[0]) if isinstance(looker, Party) else None
    units: dict[str, dict[str, tuple[Base, Base]]] = {}
    for eye, target in sorted(lines, key=lambda line: line[0].at.distance(line[1].at)):
        if play.side(models[target.name]) != own:
            units.setdefault(models[target.name].unit, {}).setdefault(target.name, (eye, target))
    nearest = [next(iter(seen.values())) for seen in units.values()]
    found = " · ".join(
        f"{numbered(models[name] for name in seen)} ({inches(eye.at.distance(target.at))})"
        for seen, (eye, target) in zip(units.values(), nearest, strict=True)
    )
    marks = [mark("victim", target.at) for seen in units.values() for _, target in seen.values()]
    marks += [mark("sight", eye.at, target.at) for eye, target in nearest]
    play.rule(
        Ruling(verdict=f"In sight of {looker.name}: {found or 'no enemy'}.", rules=("sight",), marks=tuple(marks))
    )
    play.data = {"seen": [name for seen in units.values() for name in seen]}


def report_sight(
    play: AnyPlay,
    lines: Sequence[tuple[Base, Base, Sight]],
    blocked: Callable[[Block], str],
    *,
    measured_to: Point | None = None,
) -> None:
    """Reports the nearest clear line or, if all are blocked, the nearest of those."""
    eye, target, best = min(lines, key=lambda line: (not line[2].visible, line[2].distance))
    distance = eye.at.distance(measured_to) if measured_to else best.distance
    seen = blocked(best.block) if best.block else f"clear, soft cover from {best.cover.name}" if best.cover else "clear"
    verdict = f"{eye.name} to {target.name}: {inches(distance, round(distance))}, {seen}."
    if error := error_between(play.state, (eye.name, target.name)):
        verdict += f" That is an estimate, within {inches(error)}."
    seers = list(dict.fromkeys(eye.name for eye, _, line in lines if line.visible))
    if len(lines) > 1 and seers:
        verdict += f" With a clear line: {listed(seers) if len(seers) <= 8 else len(seers)}."
    play.rule(
        Ruling(
            verdict=verdict,
            rules=(
                "sight",
                *(["levels"] if eye.level != target.level else []),
                *([best.block.kind] if best.block and best.block.kind else []),
                *([best.cover.piece.kind, "cover"] if best.cover else []),
            ),
            measurements=(
                Measurement(what="Centre to centre", value=distance),
                *(Measurement(what=f"Level of {end.name}", value=end.level, unit="") for end in (eye, target)),
            ),
            marks=(*sight_marks(eye, target, best.block), mark("victim", target.at, label=inches(distance))),
        )
    )
    play.data = {
        "distance": round(distance, 9),
        "error": round(error, 2),
        "visible": best.visible,
        "cover": best.cover is not None,
        "blocked_by": best.block.name if best.block else None,
        "from": eye.name,
        "to": target.name,
    }
