"""Commands that make the laptop agree with the table. They spend no activation."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from referee.common.errors import Refusal
from referee.common.wording import listed, quoted, slug, suggestion
from referee.engine.audience import PUBLIC, UMPIRE, may_see
from referee.engine.builtin.layout import clear_fixture, shift_fixture
from referee.engine.builtin.positions import DATUM, Datum, by_the_tape, push_estimates_aside
from referee.engine.commands.command import Kind
from referee.engine.commands.declaring import command
from referee.engine.commands.names import Party, Place, new_name, on_the_table
from referee.engine.commands.rights import keeper_in_set_up
from referee.engine.drift import at_place
from referee.engine.forces import enlist, muster, refuse_stacking, squad_of, stand_clear
from referee.engine.play import AnyPlay
from referee.engine.rulings import Ruling, mark
from referee.engine.state import REMOVED, Award, Fate, Fixture, Model
from referee.geometry.points import Point, Vector

_NO_REASON = "umpire's award"

_LATEST_TURN = 999


@command(Kind.CORRECTION, "add UNIT PROFILE POINT [facing facing:DIR]", examples=["add e {profile} 4,4"])
def add(play: AnyPlay, unit: str, profile: str, point: Point, facing: float = 0) -> None:
    """Add one model, or a ready-made squad, making the unit if it is new."""
    on_the_table(play, point)
    if unit not in play.known.units:
        new_name(play, unit)
    state = play.state
    if (
        not state.turn
        and unit in state.units
        and all(m.fate for m in state.models.values() if unit in (m.unit, m.home))
    ):
        # A unit that was removed during set-up starts afresh.
        play.update(
            units={name: other for name, other in state.units.items() if name != unit},
            models={name: model for name, model in state.models.items() if unit not in (model.unit, model.home)},
        )
    if profile in play.book.squads:
        models = muster(play, unit, squad_of(play, profile), point, facing)
        play.say(f"Added {listed(model.name for model in models)} about {point}.")
    else:
        model = enlist(play, unit, profile, point, facing)
        refuse_stacking(play, model)
        play.say(f"Added {model.name}, {profile}, at {point}.")


@command(
    Kind.CORRECTION,
    "place what:TARGET POINT [facing facing:DIR] [roof]",
    "place what:TARGET VECTOR [of origin:TARGET] [facing facing:DIR] [roof]",
    "place what:TARGET lengths:INCHES from data:DATUM [lengths:INCHES from data:DATUM] [facing facing:DIR] [roof]",
    aliases=["p"],
    examples=["place a 30,20", "place a.2 2n", "place a.2 3ne of a.1", "place a.2 14 from sw 60 from se"],
    slots={"DATUM": DATUM},
)
def place(
    play: AnyPlay,
    what: Party[Model] | Place,
    point: Point | None = None,
    vector: Vector | None = None,
    facing: float | None = None,
    roof: bool = False,
    *,
    origin: Party[Model] | Place | None = None,
    lengths: Sequence[float] = (),
    data: Sequence[Datum] = (),
) -> None:
    """Put a unit, a model, terrain or anything else with a name where it really is.

    Give a point; a vector, from where it is or `of` something else; or one or two tape readings `from` a corner
    (sw), an edge (west), a model or a landmark. One reading keeps its bearing. A unit keeps its formation about
    the point. `roof` puts models on top of a building, not inside it.
    """
    if lengths:
        goal = by_the_tape(play, what, lengths, data)
    else:
        goal = on_the_table(
            play, (origin or what).at.step(vector.bearing, vector.inches) if vector else point or what.at
        )
    if isinstance(what, Place):
        shift_fixture(play, what, goal, facing)
    else:
        turned = {} if facing is None else {"facing": facing}
        placed = [play.change(m, at=m.at.shifted(what.at, goal), climbed=roof, **turned) for m in what.models]
        if len(placed) == 1:
            play.errors[placed[0].name] = 0
            if lengths or origin:
                push_estimates_aside(play, placed[0])
        _stand(play, placed)
    play.rule(Ruling(verdict=f"Placed {what.name} at {goal}.", marks=(mark("path", what.at, goal),)))


def _stand(play: AnyPlay, models: list[Model]) -> None:
    """A single model goes exactly where it is put; several make room for themselves."""
    if len(models) == 1:
        refuse_stacking(play, models[0])
    elif not play.forced or not all(play.ground.holds(model.at) for model in models):
        stand_clear(play, models)


def _own_secret(play: AnyPlay, arguments: Mapping[str, Any]) -> str:
    """A side may clear away what it has laid out in secret, but not its forces."""
    is_laid_out = isinstance(what := arguments.get("what"), Place) and isinstance(what.fixture, Fixture)
    return keeper_in_set_up(play, arguments) if is_laid_out else UMPIRE


@command(
    Kind.CORRECTION,
    "remove what:TARGET [killed]",
    aliases=["x"],
    examples=["remove w1.2", "remove a.3 killed"],
    by=_own_secret,
)
def remove(play: AnyPlay, what: Party[Model] | Place, killed: bool = False) -> None:
    """Take a unit, a model, terrain or anything else with a name off the table.

    It scores nothing, unless `killed` says that the enemy did it.
    """
    if isinstance(what, Place):
        clear_fixture(play, what)
    else:
        for model in what.models:
            if killed:
                play.ruleset.kill(play, play.latest(model))
            else:
                play.change(model, fate=Fate(how=REMOVED, turn=play.state.turn))
    play.say(f"Removed {what.name}{', killed by the enemy' if killed and isinstance(what, Party) else ''}.")


@command(Kind.CORRECTION, "revive who:FALLEN [POINT]", examples=["revive a.3", "revive a.3 30,20"])
def revive(play: AnyPlay, who: Party[Model], point: Point | None = None) -> None:
    """Bring a unit or a model back, where it fell or at a point. Any points for it are taken back."""
    if who.whole and (removed := tuple(m for m in who.models if m.fate and m.fate.how == REMOVED)):
        # This takes back a `remove`, and leaves the unit's real losses alone.
        who = replace(who, models=removed)
    goal = on_the_table(play, point or who.at)
    models = [play.change(model, fate=None, at=model.at.shifted(who.at, goal)) for model in who.models]
    if point:
        _stand(play, models)
    elif any(len(play.crowd.around(m.at, play.base(m).radius)) > 1 for m in models):
        stand_clear(play, models)
    play.say(f"Revived {listed(model.name + at_place(play.state, play.latest(model).at) for model in models)}.")


@command(Kind.CORRECTION, "award SIDE points:N [TEXT]", examples=["award {side} 5 Best last stand"])
def award(play: AnyPlay, side: str, points: int, text: str = _NO_REASON) -> None:
    """Give a side points of your own, or take some away. With a /, the score does not show the reason."""
    reason = text if play.audience == PUBLIC else _NO_REASON
    play.update(awards=(*play.state.awards, Award(side=side, points=points, reason=reason)))
    play.say(f"{play.sides[side].title} {points:+}: {text}")


def _names_secret_option(play: AnyPlay, words: str) -> bool:
    option = play.book.options.get(slug(words.partition(" ")[0]))
    return option is not None and option.audience != PUBLIC


@command(Kind.CORRECTION, "set turn number:N", "set OPTION VALUE", examples=["set turn 2"], secret=_names_secret_option)
def set_option(play: AnyPlay, option: str = "", value: str = "", number: int | None = None) -> None:
    """Switch an optional rule for this game. `options` lists them.

    `set turn 5` corrects the turn's number, and changes nothing else.
    """
    if number is not None:
        _set_turn(play, number)
        return
    if option not in play.ruleset.options:
        known = [name for name, other in play.ruleset.options.items() if may_see(play.viewer, other.audience)]
        raise Refusal(f"There is no option {quoted(option)}. {suggestion(option, known)}")
    name, value = play.book.option(option, value)
    play.update(options={**play.state.options, name: value})
    audience = play.book.options[name].audience
    play.say(f"{name} is now {value}.", audience=audience)


def _set_turn(play: AnyPlay, number: int) -> None:
    if not play.state.turn:
        raise Refusal("The game has not begun. Type next to start turn 1.")
    if not 1 <= number <= _LATEST_TURN:
        raise Refusal(f"There is no turn {number}. Give one from 1 to {_LATEST_TURN}, or undo to go back to set-up.")
    play.update(turn=number)
    play.say(f"It is turn {number}.")


MEASURED = [add, place, remove, revive]
COMMANDS = [award, set_option]
