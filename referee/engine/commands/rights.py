"""Who may give a command. The umpire may give any; this is about the sides."""

from collections.abc import Mapping
from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC, UMPIRE
from referee.engine.commands.calls import Call
from referee.engine.commands.names import Party, Place
from referee.engine.play import AnyPlay
from referee.engine.state import Model

LAPTOP = "the laptop"
"""As a command's `by`: it touches the laptop's files, screen or settings, so not even the umpire's page may give it."""


def acting_side(play: AnyPlay, arguments: Mapping[str, Any]) -> str:
    """The side of the models named as `who`, or else of those in the activation under way."""
    active = [model for model in play.known.on_table() if model.name in play.state.active]
    sides = set(map(play.side, _models_in(arguments.get("who", active))))
    return sides.pop() if len(sides) == 1 else UMPIRE


def _models_in(named: object) -> list[Model]:
    """A ruleset's own slot may give them in lists or tuples, in place of a `Party`."""
    if isinstance(named, Party):
        return list(named.models)
    if isinstance(named, list | tuple):
        return [model for each in named for model in _models_in(each)]
    return [named] if isinstance(named, Model) else []


def side_to_play(play: AnyPlay, arguments: Mapping[str, Any]) -> str:
    return play.state.up or UMPIRE


def keeper_in_set_up(play: AnyPlay, arguments: Mapping[str, Any]) -> str:
    """Until play begins, the side that has secrets lays them out for itself. It may name only what is its own."""
    keeper, in_sight = play.ruleset.keeper, play.public.names()
    are_own = all(play.side(model) == keeper for model in _models_in(list(arguments.values())))
    is_hidden = not any(isinstance(each, Place) and each.name in in_sight for each in arguments.values())
    return keeper if are_own and is_hidden and not play.state.turn else UMPIRE


def require_right(play: AnyPlay, call: Call) -> None:
    if call.sender == UMPIRE:
        return
    if call.forced:
        raise Refusal("Only the umpire can override the rules. Leave out the !, or ask the umpire.")
    by = call.command.by
    allowed = by(play, call.arguments(play)) if callable(by) else by
    if allowed in (UMPIRE, LAPTOP):
        raise Refusal(f"Only the umpire can give that {call.command.verb} command. Ask the umpire.")
    if allowed not in (PUBLIC, call.sender):
        raise Refusal(f"That order is for {play.sides[allowed].title} to give. Order one of your own units.")
