"""The reply to `cohesion`, in a game whose units must keep together."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.engine.commands.names import Party
from referee.engine.play import AnyPlay
from referee.engine.rulings import Ruling
from referee.engine.state import M


def report_cohesion(
    play: AnyPlay,
    who: Party[M] | None,
    stragglers: Callable[[list[M]], Sequence[M]],
    ruling_on: Callable[[Any, list[M]], Ruling],
    all_well: Ruling,
) -> None:
    """Rules on the units named or, with none named, on each unit that has stragglers."""
    units = play.state.by_unit()
    play.data = {"out": []}
    for name in dict.fromkeys(model.unit for model in who.models) if who else units:
        out = [model.name for model in stragglers(units[name])]
        play.data["out"] += out
        if who or out:
            play.rule(ruling := ruling_on(play, units[name]))
            play.check_the_tape(ruling.measurements)
    if not play.entries:
        play.rule(all_well)
