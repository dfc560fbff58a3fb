"""Taking turns. A player who gives his own orders is refused where the umpire would only be warned.

Nobody may know whether a side that acts out of sight has units left to activate. So once it gives its own orders, it is
waited for every time, until it acts or passes.
"""

from collections.abc import Collection
from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import UMPIRE
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import AnyRuleset
from referee.engine.state import State
from referee.game.players.activations import unfinished
from referee.game.position import Position
from referee.mechanics.activations import units_to_act


def unseen_side(ruleset: AnyRuleset, allowed: Collection[str], table: State[Any]) -> str:
    """The side that is waited for in this way, if the game has one."""
    is_under_way = table.turn and not table.result and not ruleset.scenario.free_play
    return ruleset.keeper if is_under_way and ruleset.acts_unseen and ruleset.keeper in allowed else ""


def still_acting(title: str) -> str:
    """It names no unit, as that may be out of sight."""
    return f"The {title} have not finished their activation. Wait until they press Done."


def require_turn(
    ruleset: AnyRuleset, allowed: Collection[str], sender: str, start: Position, after: State[Any]
) -> None:
    """Refuses a player's command that has begun an activation out of turn, or has ended another player's."""
    before = start.table
    if sender == UMPIRE or ruleset.scenario.free_play or not before.tracked or start.history.style_of(sender):
        return
    sides, was_active = ruleset.sides(before), _active_units(before)
    own = {unit for unit in _active_units(after) - was_active if after.units[unit].side == sender}
    has_passed = bool(was_active) and not after.active and not start.paused and after.up != before.up
    if (own or has_passed) and (other := unfinished(ruleset, allowed, start)) and other.side != sender:
        raise Refusal(still_acting(sides[other.side].title))
    if not own:
        return
    unseen = unseen_side(ruleset, allowed, before)
    if unseen not in ("", sender) and before.up == unseen:
        raise Refusal(f"The {sides[unseen].title} act or pass before your next unit. Wait for them.")
    if sender not in allowed:
        return
    if all(model.activated for model in before.on_table() if model.name in after.active):
        raise Refusal(f"{min(own)}'s activation has ended. Order a unit that has yet to act.")
    if before.up not in ("", sender) and _is_due(ruleset, before, sender):
        raise Refusal(f"The {sides[before.up].title} act before your next unit. Wait for them.")


def _active_units(table: State[Any]) -> set[str]:
    return {table.models[name].unit for name in table.active if name in table.models}


def _is_due(ruleset: AnyRuleset, table: State[Any], viewer: str) -> bool:
    """Whether the side that is up has a unit to activate, as far as the viewer knows."""
    play: AnyPlay = Play(ruleset, ruleset.known_to(table, viewer), viewer=viewer, audience=viewer)
    bot = ruleset.bot(play, table.up)
    return bot.is_due() if bot else bool(units_to_act(play, table.up))
