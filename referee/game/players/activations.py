"""An activation that a player has begun is his until he has nothing left to do, or ends it with `hold`."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from referee.engine.ruleset import AnyRuleset
from referee.game.position import Position
from referee.saves.history import Step


class Unfinished(NamedTuple):
    side: str
    unit: str
    ending: str
    """The line that ends it. It leaves out the models that have finished, which would lose their reserve fire."""


def unfinished(ruleset: AnyRuleset, allowed: Collection[str], position: Position) -> Unfinished | None:
    """Only a side that gives its own orders is waited for."""
    table, history = position.table, position.history
    active = [model for model in table.on_table() if model.name in table.active]
    if not active or table.result or not table.tracked or ruleset.scenario.free_play:
        return None
    unit = active[0].unit
    side, left = table.units[unit].side, [model.name for model in active if ruleset.has_more_to_do(model)]
    # An order that still waits at a question is not yet in the history.
    has_held = position.state.active == table.active and _has_held(history.done, table.active)
    if not left or has_held or side not in allowed or history.style_of(side):
        return None
    return Unfinished(side, unit, f"hold {unit if len(left) == len(table.on_table(unit)) else ','.join(left)}")


def _has_held(step: Step | None, active: Sequence[str]) -> bool:
    """Whether they have held in this activation. A history that does not go back so far holds nobody up."""
    while step:
        paths = [change["path"] for change in step.changes]
        begins = ["active"] in paths
        fields = {path[-1] for path in paths if path[0] == "models" and set(path) & set(active)}
        # A secret order is not on record by name, but a hold is the one that does nothing.
        if step.command.startswith("hold ") or not paths or (begins and fields <= {"activated"}):
            return True
        if begins:
            return False
        step = step.under
    return True
