"""Quick ways to bring the laptop back into line with the table."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from referee.common.errors import Malformed, Refusal
from referee.common.wording import counted, quoted, slug
from referee.engine.audience import PUBLIC
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.grammar import Slot, Sort
from referee.engine.commands.names import Party, Place, on_the_table
from referee.engine.commands.slots import SLOTS, read_spot, read_target
from referee.engine.drift import DRIFT, anywhere, drift_of
from referee.engine.forces import stand_clear
from referee.engine.parties import called, names
from referee.engine.play import AnyPlay
from referee.engine.questions import Question
from referee.engine.rulings import NoShot, Ruling, mark
from referee.engine.state import REMOVED, TRACKING, Model
from referee.geometry.edges import EDGES, ends, inward
from referee.geometry.notation import inches
from referee.geometry.points import Point, centre
from referee.geometry.tape import Reading, meetings

_CORNERS = {"sw": (0, 0), "se": (1, 0), "nw": (0, 1), "ne": (1, 1)}


class Datum(NamedTuple):
    """What a tape is held against."""

    name: str
    at: Point
    inward: float | None = None
    models: tuple[Model, ...] = ()


def _read_datum(play: AnyPlay, text: str) -> Datum:
    word = slug(text)
    if word not in play.known.names():
        if corner := _CORNERS.get(re.sub("orth|outh|ast|est|-", "", word)):
            return Datum(f"the {word} corner", Point(corner[0] * play.state.width, corner[1] * play.state.depth))
        if edge := next((edge for edge in EDGES if word in (edge, edge[0])), None):
            return Datum(f"the {edge} edge", ends(play.ground, edge)[0], inward(edge))
    target = read_target(play, text)
    return Datum(target.name, target.at, models=target.models if isinstance(target, Party) else ())


DATUM = Slot(
    "a corner (sw), an edge (west), a model or a landmark",
    SLOTS["TARGET"].pattern,
    _read_datum,
    lambda view: [*_CORNERS, *EDGES, *SLOTS["TARGET"].words(view)],
    takes=(Sort.NAME, Sort.POINT, Sort.DIRECTION),
)


def by_the_tape(play: AnyPlay, what: Party[Model] | Place, lengths: Sequence[float], data: Sequence[Datum]) -> Point:
    """The point on the table that fits the readings. If two do, it is the one nearer to where the thing was."""
    if isinstance(what, Party) and any(model in datum.models for datum in data for model in what.models):
        raise Refusal(f"{what.name} cannot be measured from itself. Name something else.")
    readings = [Reading(length, datum.at, datum.inward) for length, datum in zip(lengths, data, strict=True)]
    fits = meetings(*readings) if len(readings) > 1 else [readings[0].nearest(what.at)]
    if not (on_table := [point for point in fits if play.ground.holds(point)]):
        said = " and ".join(f"{inches(length)} from {datum.name}" for length, datum in zip(lengths, data, strict=True))
        raise Refusal(f"No point on the table is {said}. Check the tape.")
    for datum in data:
        if len(datum.models) == 1:
            play.errors[datum.models[0].name] = 0
    return min(on_table, key=what.at.distance)


def push_estimates_aside(play: AnyPlay, model: Model) -> None:
    """A model that has been measured keeps its spot. Any under it whose places are only estimates are moved."""
    base = play.base(model)
    others = (play.state.models[other.name] for other in play.crowd.around(base.at, base.radius))
    guessed = [other for other in others if other.error and other.name != model.name and other.name not in play.errors]
    play.errors |= {other.name: other.error for other in guessed}
    stand_clear(play, guessed)


def pull_into_range(play: AnyPlay, fault: NoShot) -> bool:
    """A declared hit shows that the laptop had the range wrong. The less certain unit is moved up to agree.

    Returns whether one was. Measured places are left alone.
    """
    if not fault.measurements or (reach := fault.measurements[0].limit) is None:
        return False
    one, other = (play.state.models[name] for name in fault.measurements[0].ends)
    mover, fixed = (one, other) if one.error >= other.error else (other, one)
    gap = mover.at.distance(fixed.at) - reach
    if not mover.error or gap <= 0 or mover.layer != "surface" or fixed.layer != "surface":
        return False
    goal = mover.at.toward(fixed.at, gap + 0.02)
    unit = [model for model in play.state.on_table(mover.unit) if model.error and model.layer == "surface"]
    unit.sort(key=lambda model: model.name != mover.name)
    stand_clear(play, [play.change(model, at=model.at.shifted(mover.at, goal)) for model in unit])
    play.errors |= {model.name: model.error for model in unit}
    if inches(gap) != inches(0):
        verdict = f"To agree with that, {called(play, unit)} is now taken to be {inches(gap)} nearer to {fixed.name}."
        play.rule(Ruling(verdict=verdict, rules=(DRIFT,), marks=(mark("arrow", mover.at, goal),)), "warning", PUBLIC)
    return True


@command(Kind.CORRECTION, "swap one:WHO other:WHO", examples=["swap a.1 a.3"])
def swap(play: AnyPlay, one: Party[Model], other: Party[Model]) -> None:
    """Exchange the places of two models, when the laptop has them the wrong way round."""
    pair = [*one.models, *other.models]
    if len(pair) != 2 or pair[0].name == pair[1].name or any(model.layer != "surface" for model in pair):
        raise Refusal(f"Name two different models on the table, such as {pair[0].home}.1 and {pair[0].home}.2.")
    swapped = [play.change(a, at=b.at, facing=b.facing, climbed=b.climbed) for a, b in (pair, pair[::-1])]
    play.errors |= {a.name: b.error for a, b in (pair, pair[::-1])}
    stand_clear(play, [model for model in swapped if len(play.crowd.around(model.at, play.base(model).radius)) > 1])
    marks = tuple(mark("victim", model.at, label=model.name) for model in swapped)
    play.rule(Ruling(verdict=f"Swapped {names(pair)}.", marks=marks))


class _Count(NamedTuple):
    models: int | None = None
    at: Point | None = None
    done: bool = False


def _count_question(play: AnyPlay, unit: str, models: Sequence[Model]) -> Question[_Count]:
    middle, most = centre(model.at for model in models), len(models) + len(_fallen(play, unit))

    def read(answer: str) -> _Count:
        if answer in ("done", "ok", "same"):
            return _Count(done=answer == "done")
        match = re.fullmatch(r"(?:([0-9]{1,4})(?:\s+(?!,)(?:at\s+)?|$))?(.*)", answer)
        assert match
        if match[1] and int(match[1]) > most:
            raise Refusal(f"{unit} has never had more than {most}. Count again, or use add afterwards.")
        try:
            spot = on_the_table(play, read_spot(play, match[2])) if match[2] else None
        except Malformed:
            raise Malformed(f"{quoted(answer)} is not a count or a place. Write it like 4 30,20.") from None
        return _Count(int(match[1]) if match[1] else None, spot)

    return Question(
        key=f"sync {unit}",
        text=f"{unit}: {_whereabouts(play, models)}. How many, and where?",
        examples=[str(max(len(models) - 1, 0)), f"{len(models)} {round(middle.x)},{round(middle.y)}", "done"],
        read=read,
        default=_Count,
        words=["done"],
        marks=[mark("victim", model.at) for model in models],
    )


def _fallen(play: AnyPlay, unit: str) -> list[Model]:
    """The unit's models that everyone saw killed or removed, the latest first."""
    lost = [m for m in play.public.models.values() if m.unit == unit and m.fate and m.layer == "surface"]
    lost = [play.latest(model) for model in lost if model.fate and (model.fate.credit or model.fate.how == REMOVED)]
    return sorted(lost, key=lambda model: -model.fate.turn)


@command(Kind.ORDER, "sync SIDE", "sync [only:WHO]", examples=["sync", "sync {side}", "sync a,b"])
def sync(play: AnyPlay, side: str | None = None, only: Party[Any] | None = None) -> None:
    """Catch up with a table that has moved on. For each unit, it asks only how many are left and roughly where.

    Enter alone leaves a unit as it is, and `done` leaves the rest. Missing models count as killed by the enemy,
    the last in the unit first. It uses no activation. If tracking is off, this turns it on.
    """
    if not play.state.tracked:
        play.update(options={**play.state.options, TRACKING: "on"})
        play.say("Tracking is on again.")
    wanted = {model.unit for model in only.models} if only else None
    units = {name: [m for m in models if m.layer == "surface"] for name, models in play.public.by_unit().items()}
    asked = [
        u for u, some in units.items() if some and side in (None, play.side(some[0])) and (not wanted or u in wanted)
    ]
    if not asked:
        raise Refusal("There is no such unit on the table. Add one with add.")
    for unit in asked:
        if models := [model for model in play.state.on_table(unit) if model.layer == "surface"]:
            count = play.ask(_count_question(play, unit, models))
            if count.done:
                break
            _bring_into_line(play, unit, models, count)
    play.say("The laptop has caught up.")


def _bring_into_line(play: AnyPlay, unit: str, models: Sequence[Model], count: _Count) -> None:
    wanted, middle = len(models) if count.models is None else count.models, centre(model.at for model in models)
    if wanted == len(models) and not count.at:
        return
    for model in models[wanted:][::-1]:
        play.ruleset.kill(play, play.latest(model))
    back = [play.change(model, fate=None, at=middle) for model in _fallen(play, unit)[: max(wanted - len(models), 0)]]
    if not (left := [*map(play.latest, models[:wanted]), *back]):
        play.say(f"{unit} is wiped out.", "loss")
        return
    start = centre(model.at for model in left)
    placed = stand_clear(play, [model.but(at=model.at.shifted(start, count.at or start)) for model in left])
    if rule := drift_of(play.book):
        play.errors |= {model.name: rule.most / 2 if count.at else max(model.error, rule.per_move) for model in placed}
    play.say(f"{unit}: {_whereabouts(play, placed)}.")


def _whereabouts(play: AnyPlay, models: Sequence[Model]) -> str:
    is_lost = all(play.errors.get(model.name, model.error) >= anywhere(play.state) for model in models)
    return counted(len(models), "model") + ("" if is_lost else f" about {centre(model.at for model in models)}")


COMMANDS = [swap, sync]
