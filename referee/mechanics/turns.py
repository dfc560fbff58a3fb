"""Beginning a turn, ending the game, and saying what to do next."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from referee.common.errors import Refusal
from referee.engine.audience import PUBLIC
from referee.engine.parties import side_title
from referee.engine.play import AnyPlay
from referee.engine.rulings import Ruling
from referee.engine.state import Model
from referee.engine.viewing import score_totals


def require_game_on(play: AnyPlay) -> None:
    if play.state.result:
        raise Refusal("The game is over. Type score for the result, or undo to go back.")
    if not play.state.turn:
        raise Refusal("The game has not begun. Type next to start turn 1.")


def reset(play: AnyPlay, models: Iterable[Model], fresh: Mapping[str, Any]) -> None:
    """Gives the models these values. Only those that differ are changed, which keeps the save small."""
    play.change_all((m for m in models if any(getattr(m, field) != value for field, value in fresh.items())), **fresh)


def begin_turn(play: AnyPlay, audience: str = "", **changes: Any) -> None:
    """Counts and announces a new turn, with any other changes to the state."""
    play.update(turn=play.state.turn + 1, **changes)
    play.say(f"Turn {play.state.turn}", "heading", audience)


def turn_limit(play: AnyPlay, usual: int | None = None) -> int | None:
    """The last turn: the number in the `turns` option, or else the usual one. None if there is no limit."""
    option = play.state.options.get("turns", "")
    return (int(option) or None) if option.isdecimal() else usual


def has_reached(play: AnyPlay, last: int | None) -> bool:
    """Whether this is the last turn, or a later one: the limit can be lowered in mid-game."""
    return last is not None and play.state.turn >= last


def standing(play: AnyPlay) -> tuple[str, int, int]:
    """The title of the side with most points (empty in a draw), its points, and those of the next side."""
    (leader, best), (_, second), *_ = sorted(score_totals(play).items(), key=lambda item: -item[1])
    return side_title(play, leader) if best > second else "", best, second


def declare_result(play: AnyPlay, ruling: Ruling, cause: str = "", audience: str = PUBLIC) -> None:
    """Ends the game, with the ruling's verdict as its result. A cause is announced before it."""
    play.update(result=ruling.verdict)
    play.rule(ruling.but(verdict=f"{cause}. {ruling.verdict}") if cause else ruling, "heading", audience)


def end_on_points(play: AnyPlay, why: str, *rules: str) -> None:
    winner, best, second = standing(play)
    outcome = f"the {winner} win" if winner else "a draw"
    play.update(active=())
    declare_result(play, Ruling(verdict=f"{why}: {outcome}, {best} to {second}.", rules=rules))


def general_prompt(play: AnyPlay, *, set_up: str, first_unit: str, orders: str) -> str:
    """The prompt before the game, after it, or in free play. Empty while the sides are taking turns."""
    if play.state.result:
        return f"{play.state.result} Type score for the details."
    if not play.state.turn:
        return f"Set-up: {set_up}"
    if not play.scenario.free_play:
        return ""
    if not play.state.on_table():
        return f"Free play: put {first_unit}. Type help for more."
    return f"Free play: any unit may {orders}. Type next for a new turn."


def call_to_act(play: AnyPlay, side: str, units: Sequence[str], most: int = 8) -> str:
    return f"{side_title(play, side)} to act: {' '.join(units[:most])}{' ...' if len(units) > most else ''}."
