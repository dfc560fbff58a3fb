"""The state in which a scenario opens."""

from collections.abc import Mapping
from typing import Any

from referee.engine.book import require
from referee.engine.forces import enlist, muster, refuse_stacking, squad_of
from referee.engine.layout import lay_hole, lay_landmark, lay_terrain
from referee.engine.names import new_name, on_the_table
from referee.engine.play import AnyPlay, Play
from referee.engine.ruleset import Ruleset
from referee.engine.scenario import UnitPlan
from referee.engine.state import State


def opening_state(ruleset: Ruleset[Any, Any, Any], options: Mapping[str, str]) -> State[Any]:
    book, scenario = ruleset.book, ruleset.scenario
    chosen = dict(book.option(*option) for option in {**scenario.options, **options}.items())
    empty = ruleset.state_type(
        turn=1 if scenario.free_play else 0,
        width=scenario.table.width,
        depth=scenario.table.depth,
        options={name: option.choices[0] for name, option in book.options.items()} | chosen,
    )
    play: AnyPlay = Play(ruleset, empty)
    for piece in scenario.terrain:
        lay_terrain(play, piece)
    for hole in scenario.holes:
        lay_hole(play, hole)
    for landmark in scenario.landmarks:
        lay_landmark(play, landmark)
    for plan in scenario.units:
        _deploy(play, plan)
    ruleset.prepare(play)
    return play.finished()


def _deploy(play: AnyPlay, plan: UnitPlan) -> None:
    new_name(play, plan.name)
    if plan.squad and plan.at:
        muster(play, plan.name, squad_of(play, plan.squad), on_the_table(play, plan.at), plan.facing)
    for model in plan.models:
        require(model.profile, play.book.profiles, "profile")
        refuse_stacking(
            play, enlist(play, plan.name, model.profile, on_the_table(play, model.at), model.facing)
        )
    unit = play.state.units[plan.name]
    play.update(
        units={**play.state.units, plan.name: unit.but(title=plan.title, colour=plan.colour or unit.colour)}
    )
