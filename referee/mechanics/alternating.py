"""A ready-made game in which two sides take turns to give one unit one order. A ruleset adds its combat and score."""

from typing import Any

from referee.chance.dice import D6
from referee.common.wording import agreeing
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place
from referee.engine.play import AnyPlay
from referee.engine.ruleset import P, Ruleset
from referee.engine.rulings import Ruling, mark
from referee.engine.state import M, Model
from referee.engine.views import Situation
from referee.geometry.paths import Walker
from referee.geometry.points import Point, Vector
from referee.mechanics.activations import (
    alternate,
    initiative,
    report_idle,
    require_one_unit,
    roll_initiative,
    side_to_act,
    units_to_act,
)
from referee.mechanics.moves import (
    Destination,
    Move,
    displacement,
    middle_of,
    move_usage,
    moved_in_set_up,
    refuse_move_to_itself,
)
from referee.mechanics.turns import (
    begin_turn,
    call_to_act,
    end_on_points,
    general_prompt,
    has_reached,
    require_game_on,
    reset,
    turn_limit,
)


class AlternatingRuleset(Ruleset[P]):
    """Its game lasts for as many turns as the book's `turns` option says, and then most points win."""

    def move_of(self, model: Model) -> float:
        """In inches."""
        return 0

    def walker(self, play: Any, model: Model, /) -> Walker:
        mobility = self.book.profiles[model.profile].mobility
        enemies = (play.base(other) for other in play.state.on_surface() if play.side(other) != play.side(model))
        return Walker(play.ground, play.base(model), mobility=mobility, allowance=self.move_of(model), solids=enemies)

    def situation(self, play: Any) -> Situation:
        set_up = "match the real table with place, add and terrain. Then type next."
        if prompt := general_prompt(play, set_up=set_up, first_unit="a unit on the table with add", orders="act"):
            return Situation(prompt)
        if side := side_to_act(play):
            return Situation(f"{call_to_act(play, side, units_to_act(play, side))} Give an order, or type next.")
        return Situation("All done. Type next to go on.")


def activate(play: AnyPlay, who: Party[M]) -> list[M]:
    """Every order starts with this. It uses the activation of the party's unit, and returns the party's models."""
    require_game_on(play)
    require_one_unit(who.models)
    unit = play.state.on_table(who.models[0].unit)
    if not play.scenario.free_play:
        if all(model.activated for model in unit):
            play.breach(f"{unit[0].unit} has already had its order this turn.", cure="Type next")
        alternate(play, unit, side_to_act(play))
    play.change_all(unit, activated=True)
    play.update(active=tuple(model.name for model in unit))
    return [play.latest(model) for model in who.models]


@command(Kind.ORDER, "next", aliases=["n"])
def next_step(play: AnyPlay) -> None:
    """End the turn and start another. Units yet to act do nothing."""
    if play.state.turn:
        require_game_on(play)
        report_idle(play, units_to_act(play))
    if has_reached(play, turn_limit(play)):
        end_on_points(play, f"Turn {play.state.turn} was the last")
        return
    reset(play, play.state.on_table(), {"activated": False})
    begin_turn(play, up="", active=())
    if not play.scenario.free_play:
        roll_initiative(play, D6)


@command(Kind.ORDER, *move_usage(), aliases=["m"], examples=["move a 6e", "move a ne", "move a to b"])
def move_unit(
    play: AnyPlay,
    who: Party[Model],
    target: Party[Model] | Place | None = None,
    point: Point | None = None,
    vector: Vector | None = None,
    heading: float | None = None,
) -> None:
    """Move a unit or a model. A unit keeps its formation and goes round obstacles.

    A point or a vector is refused if it is too far. A direction alone, or `to`, goes as far as it can.
    During set-up, a move is free.
    """
    where = Destination(target, point, vector, heading)
    if moved_in_set_up(play, who, where):
        return
    refuse_move_to_itself(who, where)
    move = Move(play, activate(play, who))
    move.walkers = [walker for model in move.movers if (walker := play.ruleset.walker(play, model))]
    routes = move.routes_to(where)
    play.change_each({name: {"at": route.end} for name, route in routes.items()})
    verdict = f"{agreeing(who.name, 'moves', 'move')} {displacement(move.middle, middle_of(routes))}."
    play.rule(Ruling(verdict=verdict, marks=tuple(mark("path", *route.points) for route in routes.values())))


@command(Kind.ORDER, "hold WHO", examples=["hold a"])
def hold(play: AnyPlay, who: Party[Model]) -> None:
    """Use a unit's activation to do nothing."""
    activate(play, who)
    play.say(f"{agreeing(who.name, 'holds', 'hold')}.")


@command(Kind.ORDER, "end", deliberate=True)
def end(play: AnyPlay) -> None:
    """Stop the game by agreement, and count the points."""
    require_game_on(play)
    end_on_points(play, "The game is called")


COMMANDS = (next_step, move_unit, hold, end, initiative)
