"""Taking the tape's word for a distance that the laptop could only estimate."""

from referee.common.errors import Refusal
from referee.engine.audience import SECRETLY, may_see
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party
from referee.engine.drift import DRIFT
from referee.engine.rulings import Measurement
from referee.engine.state import Model
from referee.game.commands.undo import take_back
from referee.game.executor import Executor
from referee.geometry.notation import decimal
from referee.geometry.points import within


def _last_doubt(executor: Executor) -> Measurement:
    for entry in reversed(executor.client.last_rulings):
        if (ruling := entry.ruling) and DRIFT in ruling.rules and may_see(executor.viewer, entry.audience):
            for doubt in ruling.measurements:
                if all(end in executor.position.table.models for end in doubt.ends):
                    return doubt
    raise Refusal("No distance is in doubt. Name two models, like tape a.1 w1.2 11.8.")


def _ruled_on_it(executor: Executor, doubt: Measurement) -> str:
    """The last command, if it was that which raised the doubt and it moved neither model."""
    position, step = executor.position, executor.position.history.done
    moved = step and any(change["path"][1:] in ([end, "at"] for end in doubt.ends) for change in step.changes)
    if not step or moved or position.paused or executor.client.ruled_on is not step:
        return ""
    return step.command if executor.vocabulary.get(step.command.partition(" ")[0]) else ""


@command(
    Kind.GAME,
    "tape one:WHO other:WHO INCHES",
    "tape INCHES",
    aliases=["t"],
    examples=["tape 11.8", "tape a.1 w1.2 12.5"],
)
def tape(executor: Executor, inches: float, one: Party[Model] | None = None, other: Party[Model] | None = None) -> None:
    """Give the real distance between two models' centres. The one whose place is less certain is moved to agree.

    Alone with a reading, it settles the distance that was last in doubt. If that changes the ruling, the order is
    tried again, with the same dice.
    """
    again = ""
    if one and other:
        ends = [model.name for party in (one, other) for model in party.models]
        if len(ends) != 2:
            raise Refusal(f"A tape runs between two models. Name them, such as {ends[0]} and {ends[-1]}.")
    else:
        doubt = _last_doubt(executor)
        ends, again = list(doubt.ends), executor.client.refused
        flips = doubt.limit is not None and within(inches, doubt.limit) != within(doubt.value, doubt.limit)
        if not again and flips and (again := _ruled_on_it(executor, doubt)):
            take_back(executor)
    models = executor.position.table.models
    fixed, mover = sorted(ends, key=lambda name: models[name].error)
    mark = SECRETLY if executor.in_secret else ""
    executor.run(executor.parse(f"{mark}place {mover} {decimal(inches)} from {fixed}"))
    if again:
        executor.go_on(executor.parse(again))
