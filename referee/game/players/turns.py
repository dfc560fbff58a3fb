"""Taking turns with a side whose units act out of sight.

Nobody may know whether it has units left to activate. So once it gives its own orders, it is waited for every time,
until it acts or passes.
"""

from collections.abc import Collection
from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import State
from referee.game.position import Position


def unseen_side(ruleset: AnyRuleset, allowed: Collection[str], table: State[Any]) -> str:
    """The side that is waited for in this way, if the game has one."""
    is_under_way = table.turn and not table.result and not ruleset.scenario.free_play
    return ruleset.keeper if is_under_way and ruleset.acts_unseen and ruleset.keeper in allowed else ""


def require_turn(ruleset: AnyRuleset, allowed: Collection[str], sender: str, start: Position, end: Position) -> None:
    """Refuses a line that has begun an activation while that side was being waited for."""
    before, after = start.table, end.table
    unseen = unseen_side(ruleset, allowed, before)
    if not unseen or sender in (unseen, UMPIRE) or set(after.active) <= set(before.active):
        return
    idle = {model.name for model in before.on_table() if not model.activated}
    begun = {model.unit for model in after.on_table() if model.activated and model.name in idle}
    # An answer may use up activations out of turn, as opportunity fire does.
    if before.up == unseen or (len(begun) > 1 and not start.paused):
        raise Refusal(f"The {ruleset.sides(before)[unseen].title} act or pass before your next unit. Wait for them.")
